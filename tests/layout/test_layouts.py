"""The layouts that serve every family, and the hard cases that they draw."""

from dataclasses import replace
from datetime import date

import pytest

from generator.forms.f1099_int import FAMILY
from generator.forms.f1099_int.bank import BANK
from generator.layout.builtin import prepare_builtin
from generator.layout.lookalike.cover import add_cover
from generator.layout.lookalike.flow import start_flow
from generator.layout.lookalike.house import house_style
from generator.pdf.writer import assemble
from generator.plugin import COMPACT, CORRECTED, Field, Heading, Rect, Statement, party_fields
from generator.plugin.registry import Registry
from tests.layout.drawing import blank_paper, drawn, faults, issue_for, marks_of, spans, words_of

STAMP = Rect(196, 10, 416, 40)
SAMPLES = {
    "money": -98_765_432_10,
    "date": date(2025, 12, 28),
    "year": "2025",
    "number": "1,234.5678",
    "identifier": "WW-0000-000000-00",
    "text": "A long description of something, which has to wrap in a narrow box",
    "checkbox": True,
}


def family_of(fields, values):
    heading = Heading("X-1", "notes {a}", "0000-0000")
    return replace(FAMILY, heading=heading, fields=fields, draw=lambda case: Statement(values))


def unplaced(paper):
    placed = {name for sheet in paper.sheets for box in sheet.boxes for name in box.fields}
    return set(paper.table.listed(paper.values)) - placed


@pytest.mark.parametrize(
    "family",
    [f for f in map(Registry().family, Registry().ids()) if COMPACT in f.layouts and not f.amends],
    ids=lambda family: family.id,
)
def test_compact_draws_every_family_that_lists_it(family):
    for seed in range(4):
        tags = ["long-names", *sorted(family.hard_cases), *COMPACT.tags[: seed % 3]]
        year = family.years[seed % len(family.years)]
        paper = drawn(family, COMPACT, seed, tags, year, held_out=seed % 2 == 1)
        assert faults(paper) == []
        assert not unplaced(paper)


@pytest.mark.parametrize("seed", range(10))
def test_compact_draws_any_field_table(seed):
    """Every type, alone and in rows, under captions that look like box texts, and no parties."""
    labels = ["d", "{x} of {y", "A caption that runs on " * 6]
    fields, values = [], {}
    for number, (kind, value) in enumerate(list(SAMPLES.items()) * 4):
        box = (f"{number}", "a", None)[number % 3]
        fields.append(Field(f"f{number}", kind, box, labels[number % 3]))
        values[f"f{number}"] = value
    for group, kinds in (("wide", list(SAMPLES)), ("narrow", list(SAMPLES)[:6])):
        fields += [Field(f"{group}.*.{kind}", kind, "9", kind, rows=2) for kind in kinds]
        values |= {f"{group}.{row}.{kind}": SAMPLES[kind] for row in range(5) for kind in kinds}
    tags = COMPACT.tags[: seed % 3]
    paper = drawn(family_of(fields, values), COMPACT, seed, tags, held_out=seed % 2 == 1)
    assert faults(paper) == []
    assert not unplaced(paper)
    assert "notes {a}" in words_of(paper.sheets[0])


def test_compact_invents_no_change_on_an_amendment():
    names = [f"{side}.{box}" for side in ("previous", "correct") for box in ("wages", "tips")]
    fields = [*party_fields(), CORRECTED, *(Field(name, "money", "1", "Pay") for name in names)]
    family = family_of(fields, {"previous.wages": 100, "correct.wages": 200})
    for seed in range(10):
        paper = drawn(family, COMPACT, seed)
        [before], [after] = marks_of(paper, "previous.wages"), marks_of(paper, "correct.wages")
        assert before.rect.right < after.rect.left
        assert before.rect.top == pytest.approx(after.rect.top, abs=1)
        assert "correct.tips" not in paper.values
        assert not unplaced(paper)


@pytest.mark.parametrize("layout", [COMPACT, BANK], ids=lambda layout: layout.name)
class TestEachLayout:
    def test_the_worst_values_fit_in_every_house(self, layout):
        for seed in range(30):
            tags = ["long-names", *FAMILY.hard_cases, *("prior-year", "footnote")[: seed % 3]]
            changes = {"corrected": seed % 2 == 0, "foreign_country": "United Kingdom"}
            paper = drawn(FAMILY, layout, seed, tags, changes=changes, held_out=seed % 4 == 0)
            assert faults(paper) == []
            assert not unplaced(paper)
            first = paper.sheets[0]
            others = [*first.words, *(mark for mark in first.marks if mark.text != "CORRECTED")]
            assert not any(STAMP.overlaps(each.rect) for each in others)
            amount = paper.printed["interest_income"]
            assert all(span["size"] >= 6 for span in spans(paper) if amount in span["text"])

    def test_the_form_names_itself(self, layout):
        for seed in range(5):
            words = words_of(drawn(FAMILY, layout, seed).sheets[0])
            for text in ("2025 Form 1099-INT", "OMB No. 1545-0112", "furnished to the IRS"):
                assert text in words

    def test_the_same_statement_gives_the_same_bytes(self, layout):
        def file(seed):
            return assemble([sheet.pdf_page() for sheet in drawn(FAMILY, layout, seed).sheets])

        assert file(1) == file(1) != file(2)

    def test_a_footnote_alone_carries_the_real_value(self, layout):
        for seed in range(10):
            paper = drawn(FAMILY, layout, seed, ["footnote"])
            kind, _, shown = paper.asides["footnoted.interest_income"]
            assert kind == "footnoted"
            assert shown not in paper.values.values()
            [real] = marks_of(paper, "interest_income")
            sheet = next(sheet for sheet in paper.sheets if real in sheet.marks)
            stars = [word for word in sheet.words if word.text == "*"]
            assert len(stars) == 2
            assert abs(stars[1].rect.top - real.rect.top) < 4

    def test_last_years_figure_stands_beside_this_years(self, layout):
        for seed in range(10):
            paper = drawn(FAMILY, layout, seed, ["prior-year"])
            assert all(aside.value not in paper.values.values() for aside in paper.asides.values())
            [before] = marks_of(paper, "prior_year.interest_income")
            now = marks_of(paper, "interest_income")[-1]
            assert abs(before.rect.top - now.rect.top) < 2
            assert "(2024)" in " ".join(map(words_of, paper.sheets))
            assert not drawn(FAMILY, layout, seed).asides

    def test_a_correction_to_zero_takes_both_traps(self, layout):
        paper, issue = blank_paper(FAMILY, 1, ["prior-year", "footnote"])
        paper.values |= {name: 0 for name, x in paper.values.items() if type(x) is int}
        layout.draw(paper, issue)
        assert {aside.kind for aside in paper.asides.values()} == {"prior-year", "footnoted"}
        assert all(aside.value for aside in paper.asides.values())
        assert faults(paper) == []


@pytest.mark.parametrize("seed", range(8))
def test_a_cover_names_the_parties_and_changes_nothing(seed):
    paper, issue = blank_paper(FAMILY, seed, ["long-names"], held_out=seed % 2 == 1)
    [page] = prepare_builtin(FAMILY.layouts_in(2025)["builtin"], paper.heading, paper.table, 2025)
    page.draw(paper, set(paper.values))
    [form], before = paper.sheets, (dict(paper.values), paper.formats, dict(paper.printed))
    add_cover(paper, issue)
    assert (paper.values, paper.formats, paper.printed) == before
    cover, second = paper.sheets
    assert second is form
    names = {mark.name for mark in cover.marks}
    assert {"issuer.name", "recipient.name"} <= names
    assert {paper.lookup(name)[0] for name in names} <= {"text", "identifier"}
    paper.sheets, paper.values = [cover], {}
    assert faults(paper) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_compact_w2c_numbers_the_lines_that_it_uses_and_lists_no_other(seed):
    paper = drawn(Registry().family("w-2c"), COMPACT, seed, year=2026)
    words = " ".join(map(words_of, paper.sheets)).lower()
    assert faults(paper) == []
    for row in (0, 1):
        assert (f"state, line {row + 1}" in words) == (
            f"correct.states.{row}.state" in paper.values
        )


def test_a_country_ends_its_address_and_has_no_row_of_its_own():
    countries = {"issuer.country": None, "recipient.country": "US"}
    paper = drawn(Registry().family("1099-nec"), COMPACT, 0, year=2026, changes=countries)
    [code], [country] = marks_of(paper, "recipient.zip"), marks_of(paper, "recipient.country")
    assert country.rect.top == pytest.approx(code.rect.top, abs=1)
    assert "country" not in words_of(paper.sheets[0]).lower()


def captions_of(paper):
    """By field, the words that were recorded as the captions of each of its boxes."""
    found = {}
    for sheet in paper.sheets:
        ends = [*sheet.blocks[1:], None]
        for caption in sheet.captions:
            words = sheet.words[sheet.blocks[caption.block] : ends[caption.block]]
            for name in [caption.field] if caption.field else sheet.boxes[caption.box].fields:
                found.setdefault(name, []).append(" ".join(word.text for word in words))
    return found


@pytest.mark.parametrize("form", ["1099-nec", "1099-misc"])
def test_compact_prints_a_shared_caption_once_over_both_values(form):
    values = {"states.0.state": "NY", "states.0.issuer_id": "00123"}
    paper = drawn(Registry().family(form), COMPACT, 1, changes=values)
    assert words_of(paper.sheets[0]).upper().count("STATE/PAYER'S") == 1
    captions = captions_of(paper)
    assert captions["states.0.state"] == captions["states.0.issuer_id"]


@pytest.mark.parametrize("seed", range(8))
def test_compact_shares_a_caption_in_a_list_or_a_grid_too(seed):
    fields = [Field(f"f{n}", "text", str(max(n, 1)), f"Label{max(n, 1)}") for n in range(6)]
    paper = drawn(family_of(fields, {field.name: "ab" for field in fields}), COMPACT, seed)
    assert words_of(paper.sheets[0]).upper().count("LABEL1") == 1
    assert faults(paper) == []


@pytest.mark.parametrize("seed", range(4))
def test_compact_leaves_room_between_a_column_of_amounts_and_one_of_text(seed):
    values = {"states.0.tax": 1234, "states.0.state": "NY"}
    paper = drawn(Registry().family("1099-r"), COMPACT, seed, changes=values)
    [tax], [state] = marks_of(paper, "states.0.tax"), marks_of(paper, "states.0.state")
    assert state.rect.left - tax.rect.right > 30


@pytest.mark.parametrize("seed", range(12))
def test_a_lookalike_records_each_field_s_own_label_as_its_caption(seed):
    paper = drawn(FAMILY, COMPACT, seed)
    captions, house = captions_of(paper), house_style(issue_for(seed))
    for name, field in paper.table.listed(paper.values).items():
        if field.box or field.type == "checkbox":
            [caption] = captions[name]
            assert caption.lower().endswith(house.worded(field.label).lower())
            assert (field.box or "") in caption.lower()


def test_words_within_a_box_caption_only_the_value_after_them():
    paper, issue = blank_paper(FAMILY, 1)
    start_flow(paper, issue).line("{recipient.name}, Payer {issuer.name} / {issuer.city}")
    assert captions_of(paper) == {"issuer.name": ["Payer"]}
