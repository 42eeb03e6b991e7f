"""Each mail habit is on the page when the key names it, as another PDF reader sees the file."""

import json
from collections import Counter, defaultdict
from dataclasses import replace

import pymupdf
import pytest

import generator
from generator.checks.field_map import map_problems
from generator.layout.lookalike import flow
from generator.layout.mailing import stationery
from generator.layout.mailing.copies import OTHER_COPIES
from generator.layout.mailing.habits import MailHabits, mail_habits
from generator.plugin import Lookalike, Stream
from generator.plugin.registry import Registry
from generator.templates.acroform import fingerprint
from generator.templates.pins import _irs_pins, irs_pin
from tests.layout.drawing import drawn, faults

EVERY_HABIT = MailHabits("2", *[True] * 7)
NO_HABIT = MailHabits("B", *[False] * 7)
W2, STUB = Registry().family("w-2"), Registry().family("pay-stub")
PAYROLL = [
    pytest.param(family, layout, id=layout.name)
    for family in (W2, STUB)
    for layout in family.layouts
    if isinstance(layout, Lookalike)
]


@pytest.fixture
def give(monkeypatch):
    def give(habits):
        for module in (flow, stationery, generator.plugin):
            monkeypatch.setattr(module, "mail_habits", lambda house: habits)

    return give


def keys_in(folder):
    return [json.loads(line) for line in (folder / "keys.jsonl").read_text().splitlines()]


def texts(folder, key):
    with pymupdf.open(folder / key["path"]) as pdf:
        return [" ".join(pdf[page["number"] - 1].get_text().split()) for page in key["pages"]]


def asides(key):
    return {each["name"]: each["value"] for each in key["distractors"]}


@pytest.fixture(scope="module")
def payroll(build):
    return build(forms=["w-2", "pay-stub"], count=140, years=[2024, 2025], hard=0)


def test_every_habit_occurs_and_none_is_the_rule():
    issuers = [mail_habits(Stream.of(seed)) for seed in range(1000)]
    assert 650 < Counter(each.copy for each in issuers)["B"] < 820
    for name in MailHabits._fields[1:]:
        assert 70 < sum(getattr(each, name) for each in issuers) < 500


def test_the_key_names_a_habit_exactly_when_the_page_shows_it(payroll):
    seen = Counter()
    for key in keys_in(payroll):
        front, *rest = texts(payroll, key)
        shown = {
            "copy-c": "Copy C" in front,
            "copy-2": "Copy 2" in front,
            "instructions": any("Notice to Employee" in page for page in rest),
            "file-numbers": "department" in asides(key),
            "w-4-block": "w-4 dependents" in front.lower(),
        }
        if "cover-page" not in key["tags"]:
            assert shown == {name: name in key["habits"] for name in shown}
        seen.update(key["habits"])
    assert seen.keys() >= {*shown, "postal-barcode", "2d-barcode", "perforations", "captions-below"}


def test_a_w2_and_the_stubs_of_one_job_print_the_same_record(payroll):
    records = defaultdict(lambda: defaultdict(set))
    for key in keys_in(payroll):
        values = {name: field["value"] for name, field in key["fields"].items()} | asides(key)
        job = records[key["household"], values["issuer.street"], values["recipient.name"]]
        for names in (
            ("department",),
            ("file_number", "employee_id"),
            ("w4.filing_status", "filing_status"),
            ("w4.extra_withholding", "extra_withholding"),
            ("w4.two_jobs",),
        ):
            job[names[0]] |= {(key["form"], values[name]) for name in names if values.get(name)}
    compared = set()
    for job in records.values():
        for name, printed in job.items():
            assert len({value for _, value in printed}) <= 1
            compared |= {name} if len(printed) > 1 else set()
    assert compared >= {"department", "file_number", "w4.filing_status", "w4.two_jobs"}


@pytest.mark.parametrize(("family", "layout"), PAYROLL)
def test_every_habit_at_once_fits_beside_long_names(family, layout, give):
    give(EVERY_HABIT)
    for seed in range(3):
        paper = drawn(family, layout, seed, ["long-names"], 2024 + seed, held_out=seed == 1)
        assert [fault for fault in faults(paper) if not fault.startswith("vacation.")] == []
        assert paper.habits & {"file-numbers", "w-4-block"}


@pytest.mark.parametrize("is_below", [False, True])
def test_a_caption_is_linked_to_its_own_box_on_either_side(is_below, give):
    give(NO_HABIT._replace(captions_below=is_below))
    paper = drawn(W2, W2.layouts_in(2025)["payroll-2up"], 3)
    page = paper.sheets[0].whole_geometry()
    ends, checked = [*page.blocks[1:], len(page.words)], 0
    for caption in page.captions:
        box, words = page.boxes[caption.box], page.words[page.blocks[caption.block] :]
        if box.fields in (("wages",), ("social_security_tax",), ("medicare_tax",)):
            first, *_ = words[: ends[caption.block] - page.blocks[caption.block]]
            assert first.text.rstrip(".") == paper.table.get(box.fields[0]).box
            gap = first.rect.top - box.rect.bottom if is_below else box.rect.top - first.rect.bottom
            assert -0.5 < gap < 4
            checked += 1
    assert checked == 6 and ("captions-below" in paper.habits) == is_below


@pytest.mark.parametrize("layout", ["official", "builtin"])
def test_a_standard_page_takes_every_habit_and_verifies(layout, build, give, mirror):
    give(EVERY_HABIT)
    recipe = {
        "templates": "official",
        "forms": ["w-2", "1099-nec"],
        "layouts": [layout],
        "count": 6,
    }
    folder = build(**recipe, seed=901, hard=0)
    for key in keys_in(folder):
        front, back = texts(folder, key)
        assert "Copy 2" in front and "Instructions for" in back
        assert {"copy-2", "instructions", "postal-barcode", "2d-barcode"} <= {*key["habits"]}
        pages = {mark["page"] for field in key["fields"].values() for mark in field["marks"]}
        assert pages == {1}
        assert len(key["fields"]["recipient.street"]["marks"]) == 2  # in its box, and on the panel
    assert generator.verify(folder, jobs=1).ok


def test_a_return_is_not_mail(build, give):
    give(EVERY_HABIT)
    for key in keys_in(build(forms=["1040"], count=2, seed=902)):
        assert not {"perforations", "2d-barcode", "instructions"} & {*key["habits"]}


def test_each_pinned_copy_and_back_is_the_page_that_it_is_said_to_be(mirror):
    for pin in _irs_pins().values():
        with pymupdf.open(mirror / pin.file) as blank:
            for copy in pin.copies:
                assert f"Copy {copy.name}" in blank[copy.page].get_text()
            for back in {pin.back, *(copy.back for copy in pin.copies)} - {None}:
                assert not list(blank[back].widgets())
                assert any(w in blank[back].get_text() for w in ("Instructions", "Notice to Emp"))


def test_built_in_pages_have_the_copies_that_the_blanks_have():
    for family in map(Registry().family, Registry().ids()):
        for layout in family.layouts:
            if layout.name == "official":
                names = [copy.name for copy in layout.pin.copies]
                assert names == list(OTHER_COPIES.get(family.heading.number, ()))


def test_the_fingerprint_covers_the_copies_and_backs(mirror):
    pin = irs_pin("f1099nec--2025.pdf")
    data = (mirror / pin.file).read_bytes()
    assert pin.pages_in_use == (3, 4, 5)
    assert fingerprint(data, *pin.pages_in_use) == pin.fingerprint != fingerprint(data, pin.page)


def test_the_caption_check_names_a_copy_whose_void_box_would_be_ticked(mirror):
    family = Registry().family("1099-nec")
    layout = family.layouts_in(2025)["official"]
    wrong = layout.pin.copies[0]._replace(renamed=(("c2_1", "c2_1[0]"),), unused=("c2_1[1]",))
    layout = replace(layout, pin=replace(layout.pin, copies=(wrong,)))
    [problem] = map_problems(
        layout, lambda pin: (mirror / pin.file).read_bytes(), family.table(2025)
    )
    assert problem.startswith("on Copy 2, c2_1[0] is captioned")
