import re

import pytest

from generator.core.geometry import Rect
from generator.core.keys import Geometry, Page, Word
from generator.export.reading.outline import outline
from generator.export.reading.pages import page_markdown
from generator.export.reading.values import Values
from generator.export.reading.writing import PageWriter
from generator.store.folder import CorpusFolder
from tests.export.markdown.pages import blank_markdown, first, pages_of
from tests.support.markdown import (
    spots,
)


def test_the_copies_on_a_page_are_read_one_after_another(drawn):
    markdown = first(pages_of(drawn), "w-2", "payroll-4up")[2]
    numbers = re.findall(r"^\*\*([1-6])\b", markdown, re.MULTILINE)
    assert numbers == list("123456") * 4
    assert len(re.findall(r"^#+ Form W-2", markdown, re.MULTILINE)) == 4


@pytest.mark.parametrize(("corpus", "layout"), [("drawn", "builtin"), ("official", "official")])
def test_a_k1_is_read_down_each_of_its_three_columns(corpus, layout, request):
    markdown = first(pages_of(request.getfixturevalue(corpus)), "k-1", layout, "Part III")[2]
    order = ["Part I ", "Part II ", "Ending capital", "Part III ", "Ordinary business"]
    assert sorted(order, key=markdown.index) == order
    part_3 = markdown.partition("Part III ")[2]
    numbers = [int(n) for n in re.findall(r"^(?:\*\*|\| )(\d+)", part_3, re.MULTILINE)]
    assert list(dict.fromkeys(numbers)) == list(range(1, 24))


@pytest.mark.parametrize("form", ["k-1", "ssa-1099"])
def test_a_footer_comes_after_both_columns(drawn, form):
    markdown = first(pages_of(drawn), form, "builtin", "(keep for your records)")[2]
    assert "**" not in markdown.partition("(keep for your records)")[2]


@pytest.mark.parametrize(
    ("blank", "page", "before", "heading"),
    [
        ("f8949--2025", 0, "Adjustment, if any", "(f) Code(s)"),
        ("f1040se--2025", 0, "Properties:", "Income: | A | B | C |"),
        ("f1040se--2025", 1, "Nonpassive Income and Loss", "(j) Section 179"),
        ("f1040sd--2025", 0, "## Part I Short-Term", "(d) Proceeds"),
    ],
)
def test_a_heading_over_several_columns_comes_before_its_table(
    mirror, blank, page, before, heading
):
    blocks = blank_markdown(mirror, blank, page).split("\n\n")
    table = next(at for at, block in enumerate(blocks) if f"| {heading}" in block)
    assert blocks[table - 1].startswith(before)


@pytest.mark.parametrize("corpus", ["drawn", "official"])
@pytest.mark.parametrize(
    ("form", "title"), [("1099-int", "Interest Income"), ("1098", "Mortgage Interest Statement")]
)
def test_the_title_comes_before_the_boxes_and_the_notice_after(corpus, form, title, request):
    folder = CorpusFolder(request.getfixturevalue(corpus))
    keys = (key for key in folder.keys() if key.layout in ("builtin", "official"))  # noqa: SIM118
    key = next(key for key in keys if key.form == form)
    page = next(page for page in key.pages if len(folder.geometry(page).boxes) > 15)
    markdown = page_markdown(folder)(key, page)
    boxes = [found.start() for found in re.finditer(r"(?m)^(\*\*\d|\|)", markdown)]
    assert markdown.index(title) < boxes[0] < boxes[-1] < markdown.index("Copy ")
    assert markdown.index("Copy ") < markdown.index("Department of the Treasury")


def pages_with_a_margin(folder):
    for key, _, markdown, *_ in pages_of(folder):
        is_irs_layout = key.layout in ("builtin", "official")
        if is_irs_layout and re.match("109[89]|5498", key.form) and "OMB No." in markdown:
            yield key.form, markdown


@pytest.mark.parametrize("corpus", ["drawn", "official"])
def test_the_parties_come_first_then_the_boxes_by_number_and_the_footer_last(corpus, request):
    pages = list(pages_with_a_margin(request.getfixturevalue(corpus)))
    assert len({form for form, _ in pages}) > 12
    for form, markdown in pages:
        boxes = list(re.finditer(r"(?m)^(?:\*\*|\| )(\d+)", markdown))
        numbers = [int(box[1]) for box in boxes]
        assert numbers == sorted(numbers), form
        assert not re.search(r"\*\*(City or|Account n|\S+ TIN)", markdown[boxes[0].start() :]), form
        notice = re.search(r"(?m)^(## )?Copy [BC2]", markdown).start()
        footer = re.search(r"(?i)keep for your records|www\.irs\.gov/Form", markdown).start()
        assert boxes[-1].start() < notice < footer, form


@pytest.mark.parametrize(("corpus", "layout"), [("drawn", "builtin"), ("official", "official")])
def test_a_w2s_box_12_is_read_whole_before_box_13(corpus, layout, request):
    markdown = first(pages_of(request.getfixturevalue(corpus)), "w-2", layout, "**12a")[2]
    order = [f"**{number}" for number in ("11", "12a", "12b", "12c", "12d", "13", "14")]
    assert sorted(order, key=markdown.index) == order


def test_a_lines_number_and_letter_are_one_word(mirror):
    assert "**14a Total distributions" in blank_markdown(mirror, "f8889--2024", 0)


def test_a_line_of_a_return_is_one_paragraph(official):
    key, _, markdown, *_ = first(pages_of(official), "1040", "official", "Filing Status")
    assert "\n## Filing Status\n" in markdown
    [line] = [spot.text for spot in spots(markdown) if "This is your total income" in spot.text]
    assert line.startswith("9 Add lines")
    assert line.endswith(f"total income 9 {key.fields['total_income'].printed}")


def test_a_checkbox_stays_with_its_own_label(official):
    key, _, markdown, *_ = first(pages_of(official), "1040", "official", "Filing Status")
    labels = ["Single", "Married filing jointly", "Married filing separately", "Head of household"]
    for label in labels:
        is_ticked = key.fields[f"filing_status.{label.lower().replace(' ', '_')}"].value
        assert f"\n{'☒' if is_ticked else '☐'} {label}" in markdown


def test_two_columns_are_not_interleaved_where_their_paragraphs_line_up():
    def word(text, left, top):
        return Word(text, Rect(left, top, left + 200, top + 40))

    words = [
        word(f"{side}-{row}", x, 60 * row) for side, x in (("a", 40), ("b", 250)) for row in (1, 2)
    ]
    writer = PageWriter(Page(1, 612, 792, ""), Values({}, set()))
    for order in (words, sorted(words, key=lambda word: word.rect.top)):
        pieces = outline(Geometry(612, 792, [], order, [0, 1, 2, 3]), {}, False)
        assert list(writer.blocks(pieces)) == [word.text for word in order]
