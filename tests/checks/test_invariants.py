"""Each rule is seen to fail on a corpus that breaks it."""

import copy
import dataclasses
import json
import shutil

import pymupdf
import pytest

import generator
from generator.capture import files
from generator.checks.blanks import KnownBlanks
from generator.forms import f1098_e
from generator.layout.blank_file import BlankFile
from generator.layout.official import prepare_official
from generator.pdf.writer import assemble
from generator.planning.hard_cases import HARD_CASES
from generator.plugin.registry import Registry
from tests.support.tampering import Tampering


def interest_form(key):
    return (key.form, key.layout, key.condition) == ("1099-int", "builtin", "clean")


def add_widget(t):
    widget = pymupdf.Widget()
    widget.field_type, widget.field_name = pymupdf.PDF_WIDGET_TYPE_TEXT, "a"
    widget.rect = pymupdf.Rect(10, 700, 60, 720)
    t.pdf[0].add_widget(widget)


def add_script(t):
    script = "<</JavaScript<</Names[(a)<</S/JavaScript/JS(1)>>]>>>>"
    t.pdf.xref_set_key(t.pdf.pdf_catalog(), "Names", script)


def swap_tins(t):
    one, other = t.mark("issuer.tin"), t.mark("recipient.tin")
    one.quad, other.quad = other.quad, one.quad


def blank_out(t):
    field = t.key.fields["interest_income"]
    field.value, field.printed, field.marks = None, None, []


def withhold_too_much(t):
    t.key.fields["federal_tax_withheld"] = copy.deepcopy(t.key.fields["interest_income"])


@pytest.mark.parametrize(
    ("rule", "tamper"),
    [
        ("flat-pdf", add_widget),
        ("flat-pdf", add_script),
        ("flat-pdf", lambda t: t.pdf.new_page()),
        ("text-layer", lambda t: t.pdf[0].add_text_annot((9, 700), "note")),
        ("text-layer", lambda t: t.pdf[0].insert_text((50, 700), "1,234.56")),
        ("text-layer", lambda t: t.erase(t.box("recipient.name"))),
        ("text-layer", lambda t: t.erase((0, 0, 612, 42))),
        ("marks-in-place", lambda t: t.move("interest_income", 30, 0)),
        ("marks-in-place", lambda t: t.move("interest_income", 900, 0)),
        ("marks-in-place", lambda t: t.move("issuer.street", 0, -8)),
        ("text-in-place", swap_tins),
        ("ink", lambda t: t.erase(t.box("interest_income"))),
        ("ink", blank_out),
        ("key-matches-marks", lambda t: setattr(t.key.fields["interest_income"], "value", "1.00")),
        ("key-matches-marks", lambda t: setattr(t.mark("interest_income"), "text", "1.00")),
        ("key-matches-marks", lambda t: t.key.fields["interest_income"].accept.append("1.00")),
        ("key-matches-marks", lambda t: setattr(t.key.fields["fatca"], "value", True)),
        ("money-ink", lambda t: setattr(t.mark("interest_income"), "ink", "text")),
        ("identities", withhold_too_much),
        ("relations", lambda t: setattr(t.key, "counts", False)),
        ("relations", lambda t: setattr(t.key, "split", "test")),
        ("relations", lambda t: setattr(t.key, "twin_of", t.keys[0].id)),
        ("questions", lambda t: t.rewrite("interest_income", "1.00")),
        ("questions", lambda t: setattr(t.questions[0], "documents", [t.key.id])),
        ("questions", lambda t: t.questions[0].must_not_contain.extend(t.questions[0].accept)),
    ],
)
def test_a_broken_document_breaks_its_rule(rule, tamper, starter):
    tampering = Tampering(starter, interest_form)
    tamper(tampering)
    assert rule in tampering.broken()


def test_a_blank_s_own_ink_does_not_pass_for_a_value(build, mirror):
    folder = build(forms=["1099-int"], templates="official", layouts=["official"], count=4)
    official = Tampering(folder, lambda key: key.value("interest_income"))
    assert official.broken() == set()
    [caption, *_] = official.corpus.geometry(official.key.pages[0]).words
    official.mark("interest_income").quad = caption.rect.quad
    assert "ink" in official.broken()


def test_an_untouched_document_breaks_nothing(starter):
    assert Tampering(starter, interest_form).broken() == set()


def test_a_scan_may_have_no_text_and_must_have_ink(starter):
    scan = Tampering(starter, lambda key: key.condition == "scan")
    scan.pdf[0].insert_text((50, 700), "hidden", render_mode=3)
    assert scan.broken() == {"text-layer"}
    scan.pdf[0].draw_rect((0, 0, 612, 200), fill=(1, 1, 1), color=None)
    assert "ink" in scan.broken()


def test_a_lookalike_must_have_its_amounts_as_text(starter):
    bank = Tampering(starter, lambda key: key.layout == "bank")
    bank.rewrite("accounts.0.interest_income", "987.65")
    assert {"text-layer", "identities"} <= bank.broken()


@pytest.mark.parametrize("kind", ["corrects", "amends", "duplicates"])
def test_a_relation_must_list_what_changed(kind, hard):
    follower = Tampering(hard, lambda key: key.relation and key.relation.kind == kind)
    follower.key.relation.changed.insert(0, "issuer.name")
    assert "relations" in follower.broken()


@pytest.mark.parametrize("tag", [*HARD_CASES, "w-2c"])
def test_a_tag_that_a_document_does_not_show_is_a_breach(tag, starter):
    plain = Tampering(starter, interest_form)
    plain.key.tags.append(tag)
    assert "tags" in plain.broken()


def test_two_corrections_that_the_pages_do_not_order_are_a_breach(hard):
    second = Tampering(hard, lambda key: "corrected-twice" in key.tags)
    assert "tags" not in second.broken()
    [first] = [key for key in second.keys if key.id == second.key.relation.of]
    second.key.fields["corrected"].marks = first.fields["corrected"].marks
    assert "tags" in second.broken()


def test_a_breach_stops_the_build_and_leaves_nothing(run, tmp_path, monkeypatch):
    def draw(case):
        statement = true_draw(case)
        return statement._replace(values={**statement.values, "student_loan_interest": -5_00})

    true_draw = f1098_e.FAMILY.draw
    monkeypatch.setattr(f1098_e, "FAMILY", dataclasses.replace(f1098_e.FAMILY, draw=draw))
    result = run("--forms", "1098-e", "--templates", "builtin", "--out", "made")
    assert result.exit_code == 1
    assert "breaks the rule identities" in result.stderr
    assert "Document " in result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("keys.jsonl", lambda data: data.replace(b'"2025"', b'"2024"', 1)),
        ("keys.jsonl", lambda data: data[:-200]),
        ("questions.jsonl", lambda data: b""),
        ("documents", lambda data: data[:500]),
        ("documents", None),
        ("SHA256SUMS", lambda data: data[100:]),
        ("manifest.json", lambda data: data.replace(b'"seed": 42', b'"seed": 43')),
    ],
)
def test_verify_sees_any_changed_file(name, change, starter, run, tmp_path):
    folder = shutil.copytree(starter, tmp_path / "copy")
    path = next((folder / name).iterdir()) if name == "documents" else folder / name
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    result = run("verify", folder, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"]) == (1, False)
    assert path.name in report["breaches"][0]["subject"]


def test_verify_passes_a_good_corpus_and_says_what_each_rule_covers(hard, run):
    result = run("verify", hard, "--json", "--jobs", 1)
    report = json.loads(result.stdout)
    assert (result.exit_code, report["breaches"]) == (0, [])
    assert "clean pages" in report["rules"]["ink"]


def test_a_file_that_renames_a_known_blank_s_font_is_read_whole(mirror):
    family = Registry().family("1099-int")
    layout = family.layouts_in(2025)["official"]
    blank = (mirror / layout.pin.file).read_bytes()
    [page] = prepare_official(layout, BlankFile(blank).pages(layout.pin), family.table(2025))
    known, pdf, name = KnownBlanks(), assemble([page.art.page]), page.art.geometry_id
    known.meet(page.art)
    known.learn(name)
    assert known.emptied(pdf, name)
    assert not known.emptied(pdf.replace(b"/Font<</", b"/Font<</Other"), name)


def blank_moved(pdf):
    """Lists a second content stream, which shifts the page, ahead of the blank's."""
    shift = b"999 0 obj<</Length 14>>stream\n1 0 0 1 0 9 cm\nendstream endobj\nxref"
    return pdf.replace(b"/Contents[", b"/Contents[999 0 R ").replace(b"\nxref", b"\n" + shift)


@pytest.mark.parametrize(
    "fault",
    [
        lambda page: assemble([page]).replace(b"/Contents[4 0 R", b"/Contents[     "),
        lambda page: blank_moved(assemble([page])),
        lambda page: assemble([dataclasses.replace(page, content="")]),
        lambda page: assemble([dataclasses.replace(page, resources=page.resources[1:])]),
    ],
    ids=["not drawn", "moved", "values not drawn", "not in the file"],
)
def test_a_blank_that_was_read_once_is_still_required_of_later_documents(
    fault, mirror, monkeypatch
):
    documents = generator.stream(
        count=30, forms="1099-int", layouts="official", conditions="clean", hard=0, mirror=mirror
    )
    assert documents[0].key.layout == "official"
    monkeypatch.setattr(files, "assemble", lambda pages: fault(*pages))
    with pytest.raises(generator.GenCorpusError, match="breaks the rule text-layer"):
        documents[-1]
