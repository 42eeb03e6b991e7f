"""The captions found on every pinned blank, beside what the IRS tells a screen reader."""

import re
from functools import cache
from typing import NamedTuple

import pytest

from generator.capture.bare_sheet import blocks_of
from generator.core.errors import squash
from generator.core.fields import Field
from generator.core.geometry import Rect
from generator.core.keys import Box, Geometry, Word
from generator.layout.blank_file import BlankFile
from generator.layout.caption_finder import with_captions
from generator.layout.kinds import Official
from generator.layout.official import prepare_official
from generator.plugin.registry import Registry
from generator.templates.acroform import captions, open_blank


class Link(NamedTuple):
    blank: str
    field: str
    is_tick: bool
    caption: str
    before: str  # the block before the caption, which may be its number
    spoken: str


def every_layout():
    layouts = {}
    for family in map(Registry().family, Registry().ids()):
        for year in family.years:
            if isinstance(layout := family.layouts_in(year).get("official"), Official):
                for each in (layout, *layout.attachments):
                    layouts[each.pin.file, each.attachment] = each, family.table(year)
    return layouts.values()


@pytest.fixture(scope="module")
def links(mirror):
    @cache
    def read(pin):
        data = (mirror / pin.file).read_bytes()
        reader = open_blank(data)
        return [(page, captions(reader, page.number)) for page in BlankFile(data).pages(pin)]

    found = []
    for layout, table in every_layout():
        pages = read(layout.pin)
        for prepared in prepare_official(layout, [page for page, _ in pages], table):
            geometry = prepared.art.geometry
            [(page, spoken)] = [each for each in pages if each[0].regions is geometry.regions]
            texts = [" ".join(word.text for word in block) for block in blocks_of(geometry)]
            for caption in geometry.captions:
                (name, *_), rect = geometry.boxes[caption.box]
                widget = next(w for w in page.widgets.values() if w.rect.contains(rect, 3))
                own = texts[caption.block], texts[caption.block - 1], spoken[widget.short]
                found.append(Link(layout.pin.file, name, widget.is_tick, *own))
    return found


def words(text):
    return set(re.findall(r"[a-z]{2,}", text.lower()))


def agrees(link):
    """The IRS says most of the caption's words, or at least the number of its box or line."""
    letters = squash(link.spoken)  # it spells some words out, as "M S A"
    if link.is_tick:  # checkboxes share numbers, and their labels differ in a word or two
        return all(word in letters for word in words(" ".join(link.caption.split()[:4])))
    own, numbers = words(link.caption), re.findall(r"(?<!\w)(\d+[a-z]?|[a-z])\. ", link.spoken)
    is_numbered = link.caption.split()[0] in numbers or link.before in numbers
    is_bare = len(words(link.spoken)) < 3 and bool(numbers)  # as "5a. Amount."
    return is_numbered or is_bare or sum(word in letters for word in own) >= 0.6 * len(own)


def test_the_irs_agrees_with_every_link(links):
    assert len(links) > 3000
    assert not [link for link in links if not agrees(link)]


def test_the_witness_objects_to_a_neighbours_caption(links):
    by_field = {
        link.field: link
        for link in links
        if link.blank == "f1040--2024.pdf" and words(link.caption)
    }
    status = "filing_status.married_filing_"
    for own, other in [(f"{status}jointly", f"{status}separately"), ("pensions", "wages")]:
        wrong = by_field[other]._replace(spoken=by_field[own].spoken)
        assert not agrees(wrong)


def test_no_two_checkboxes_share_a_label_but_yes_or_no(links):
    fields = {}
    for link in links:
        if link.is_tick and not re.search(r"\.\d+\.|previous\.|box_[be]\.", link.field):
            fields.setdefault((link.blank, link.caption), set()).add(link.field)
    shared = {caption for (_, caption), names in fields.items() if len(names) > 1}
    assert shared <= {"Yes", "No", "Yes.", "No."}


@pytest.mark.parametrize(
    ("blank", "field", "starts"),
    [
        ("f1040--2024", "filing_status.married_filing_jointly", ["Married filing jointly"]),
        ("f1040--2024", "amount_owed", ["Subtract line 33", "37"]),
        ("f1040--2024", "third_party_designee_no", ["No"]),
        ("f1040--2025", "dependents.3.tin", ["(3) SSN"]),
        ("f1065sk1--2025", "capital.beginning", ["Beginning capital account"]),
        ("f1065sk1--2025", "section_704c.beginning", ["Beginning"]),
        ("f1099k--2024", "payment_card", ["Payment card"]),
        ("f1040se--2025", "schedule_e.partnerships.3.passive_income", ["(h) Passive income"]),
    ],
)
def test_a_box_has_its_own_caption_and_not_its_sections_title(links, blank, field, starts):
    """The IRS speaks a section's title with its first box, so it is no witness of these."""
    own = (link for link in links if (link.blank, link.field) == (f"{blank}.pdf", field))
    found = list(dict.fromkeys(link.caption for link in own))
    assert [text[: len(start)] for text, start in zip(found, starts, strict=True)] == starts


def test_a_caption_does_not_reach_past_other_words():
    fields = {"rent": Field("rent", "money", None, "Rent")}
    rent, other = Word("Rent", Rect(10, 10, 40, 18)), Word("Fees", Rect(100, 10, 130, 18))
    boxes = [Box(("rent",), Rect(140, 9, 200, 19))]
    assert with_captions(Geometry(612, 792, boxes, [rent]), fields).captions
    assert not with_captions(Geometry(612, 792, boxes, [rent, other]), fields).captions
