import re
from collections import Counter

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

import generator
from generator.core.geometry import Rect
from generator.core.keys import Mark, Word
from generator.export.reading.outline import outline
from generator.export.reading.pages import page_markdown
from generator.export.reading.values import Values
from generator.export.reading.writing import PageWriter, escaped, paragraph
from generator.forms import PACKAGES
from generator.layout.found_blocks import whole_words
from generator.layout.mailing.backs import _art
from generator.pdf.faces import ARIMO
from generator.plugin.registry import Registry
from generator.store.folder import CorpusFolder
from tests.export.markdown.pages import first, listed, pages_of
from tests.support.markdown import (
    caption_faults,
    cell_faults,
    is_tick,
    located,
    number_faults,
    plain,
    prose_faults,
    spots,
    tokens,
    word_faults,
)


def test_drawn_pages_have_each_word_once_and_each_value_with_its_caption(drawn):
    pages = pages_of(drawn)
    assert {key.form for key, *_ in pages} == set(PACKAGES)
    for key, page, markdown, geometry, write in pages:
        found = located(write, key, page)
        assert len(found) == sum(mark.page == page.number for _, mark in key.named_marks())
        faults = [
            *word_faults(markdown, key, page, geometry.words),
            *caption_faults(found, page, geometry),
            *cell_faults(found, page),
            *(
                ()
                if key.layout == "builtin" and geometry.boxes
                else prose_faults(markdown, geometry)
            ),
        ]
        assert not faults, (key.form, key.layout, page.number)


def test_official_pages_have_each_word_once_and_each_amount_with_its_number(official):
    for key, page, markdown, geometry, write in pages_of(official):
        found = located(write, key, page)
        # In a table, and in a K-1's lettered items, one number stands over many values.
        own = [each for each in found if not each[2].place and not each[0].startswith("capital.")]
        faults = [
            *word_faults(markdown, key, page, geometry.words),
            *number_faults(own, key),
            *cell_faults(found, page),
            *(() if geometry.boxes else prose_faults(markdown, geometry)),
        ]
        assert not faults, (key.form, page.number)


@pytest.mark.parametrize("corpus", ["drawn", "official"])
def test_another_reader_finds_the_same_letters_and_digits(corpus, request):
    folder = request.getfixturevalue(corpus)
    for key, page, markdown, *_ in pages_of(folder):
        with pymupdf.open(folder / key.path) as pdf:
            theirs = Counter(filter(str.isalnum, pdf[page.number - 1].get_text()))
        ours = Counter(filter(str.isalnum, plain(markdown).replace("☒", "X")))
        assert ours == theirs, (key.form, key.layout, page.number)


def test_a_lists_rows_are_a_tables_rows(drawn):
    key, page, _, _, write = first(pages_of(drawn), "bank-statement", "bank-columns")
    rows, columns = {}, {}
    for name, _, spot in located(write, key, page):
        if row := re.fullmatch(r"transactions\.(\d+)\.(\w+)", name):
            rows.setdefault(row[1], set()).add(spot.place[:2])
            columns.setdefault(row[2], set()).add(spot.heading)
    assert len(rows) > 5
    for groups in (rows, columns):
        assert all(len(places) == 1 for places in groups.values())
        assert len(set().union(*groups.values())) == len(groups)


@pytest.mark.parametrize(
    ("form", "name", "heading", "label"),
    [
        ("1095-a", "months.0.premium", "A. Monthly enrollment", "21 January"),
        ("k-1", "profit_share.ending", "Ending", "Profit"),
        ("1099-nec", "states.0.income", "7 State income", "$"),
        ("w-2c", "correct.wages", "Correct information", "1 Wages"),
        ("w-2c", "previous.wages", "Previously reported", "1 Wages"),
    ],
)
def test_the_irss_grids_are_tables(official, form, name, heading, label):
    folder = CorpusFolder(official)
    key = next(key for key in folder.keys() if key.form == form)  # noqa: SIM118
    boxes = ((page, box) for page in key.pages for box in folder.geometry(page).boxes)
    page, box = next((page, box) for page, box in boxes if name in box.fields)
    key.fields[name].marks = [Mark(page.number, "1.00", "text", box.rect.quad)]
    [spot] = [spot for own, _, spot in located(page_markdown(folder), key, page) if own == name]
    assert spot.heading.startswith(heading)
    assert spot.row[0].startswith(label)


def test_the_checks_see_a_page_that_is_wrong(drawn):
    key, page, markdown, geometry, write = first(pages_of(drawn), "w-2", "builtin", "Wages")
    for wrong in (markdown.replace("Medicare", "", 1), markdown + "\nWages\n", markdown + "\n☒\n"):
        assert list(word_faults(wrong, key, page, geometry.words))

    def swapped(key, page):
        a, b = (key.fields[name].marks[0].text for name in ("wages", "medicare_wages"))
        return write(key, page).replace(a, "\0").replace(b, a).replace("\0", b)

    found = located(swapped, key, page)
    assert list(caption_faults(found, page, geometry))
    assert list(number_faults(found, key))


def test_the_checks_see_columns_that_are_swapped_or_interleaved(drawn):
    pages = pages_of(drawn)
    key, page, _, _, write = first(pages, "bank-statement", "bank-columns")

    def swapped(key, page):
        return re.sub(r"(?m)^\| (zq\w+) \| (zq[^|]+) \|", r"| \2 | \1 |", write(key, page))

    assert list(cell_faults(located(swapped, key, page), page))
    back = _art("1099-INT", Registry().family("1099-int").table(2025), 2025, ARIMO).geometry
    by_line = sorted(back.words, key=lambda word: (word.rect.bottom // 9, word.rect.left))
    assert list(prose_faults(escaped(" ".join(word.text for word in by_line)), back))
    writer = PageWriter(page, Values({}, set()))
    assert not list(prose_faults("\n\n".join(writer.blocks(outline(back, {}, False))), back))


_MARKUP = [*"\\`*_[]<>|~$#&!()-+=:.;a1", "&amp;", "&#35;", "1.", "12)", "---", "<b>", "http://a.b"]


_TEXTS = st.lists(st.sampled_from([*_MARKUP, " "]), min_size=1, max_size=8).map("".join)


@given(
    st.lists(_TEXTS.map(lambda text: " ".join(text.split())).filter(bool), min_size=1, max_size=3)
)
def test_text_stays_text(lines):
    [spot] = spots(paragraph("  \n".join(map(escaped, lines))))
    assert (spot.tag, spot.text) == ("p", " ".join(lines))
    text = escaped(lines[0])
    found = spots(f"# {text}\n\n**{text}** 1\n\n| {text} |\n| --- |\n")
    assert [spot.text for spot in found] == [lines[0], f"{lines[0]} 1", lines[0]]


def test_a_scan_has_its_originals_text(build):
    conditions = ["clean", "scan+turn90"]
    folder = build(count=4, forms=["w-2"], twins=True, conditions=conditions)
    texts = {}
    for key, page, markdown, *_ in pages_of(folder):
        texts.setdefault((key.twin_of or key.id, page.number), []).append(markdown)
    assert all(len(own) == 2 and len(set(own)) == 1 for own in texts.values())


def test_what_cannot_be_read_is_not_given_as_text(build):
    conditions = ["scan+hide", "scan+hand+struck", "scan+cut-off", "scan+crop"]
    layouts = ["builtin", "builtin", "builtin", "payroll-4up"]
    pairs = zip(conditions, layouts, strict=True)
    folder = listed(build, [{"form": "w-2", "condition": c, "layout": each} for c, each in pairs])
    pages = {each[0].condition: each for each in pages_of(folder) if each[3].boxes}

    key, page, markdown, _, write = pages["scan+hide"]
    assert markdown.count("▒") == len(key.unreadable()) > 0
    assert key.unreadable().isdisjoint(name for name, *_ in located(write, key, page))

    key, _, markdown, *_ = pages["scan+hand+struck"]
    [struck] = [each for each in key.distractors if each.kind == "struck-out"]
    right = key.fields[struck.name.removeprefix("struck.")].printed
    assert f"~~{escaped(struck.printed)}~~ {escaped(right)}" in markdown

    key, page, markdown, geometry, _ = pages["scan+cut-off"]
    picture = Rect(0, 0, page.width, page.height)
    marks = [each for each in key.named_marks() if not is_tick(key, *each)]
    gone = [mark for _, mark in marks if not picture.contains(Rect.around(mark.quad))]
    shown = tokens(" ".join(word.text for word in geometry.words))
    shown += tokens(" ".join(mark.text + mark.suffix for _, mark in marks))
    shown -= tokens(
        " ".join(min(mark.text.split(), key=len) for mark in gone if " " not in mark.text)
    )
    assert gone
    assert not tokens(plain(markdown)) - shown

    key, page, markdown, geometry, _ = pages["scan+crop"]
    assert not list(word_faults(markdown, key, page, geometry.words))
    assert (markdown.count("☐") + markdown.count("☒"), markdown.count("Form W-2")) == (3, 1)


def test_a_corpus_of_format_1_has_every_word_and_its_tables(released):
    tables = 0
    for key, page, markdown, geometry, write in pages_of(released / "corpus"):
        header = [
            Word(line, None) for line in key.capture.get("headers", ())[page.number - 1 :][:1]
        ]
        assert not list(word_faults(markdown, key, page, header + whole_words(geometry.words)))
        found = located(write, key, page)
        assert not list(cell_faults(found, page))
        assert key.layout == "lender" or not list(number_faults(found, key))
        tables += "| --- |" in markdown
    assert tables


def test_plugins_forms_need_no_plugin(released, tmp_path, run):
    files = [released / "rent.py", released / "scaffolded/family.py"]
    for number, plugin in enumerate(files):
        out = tmp_path / str(number)
        generator.build(out, plugins=[plugin], count=4, seed=1, conditions=["clean"], jobs=1)
        plugin.rename(away := plugin.with_suffix(".away"))
        try:
            assert run("export", out, "--format", "markdown", "--out", f"{out}-md").exit_code == 0
        finally:
            away.rename(plugin)
        for key, page, markdown, geometry, write in pages_of(out):
            assert not list(word_faults(markdown, key, page, geometry.words))
            assert not list(cell_faults(located(write, key, page), page))


def test_the_example_plugins_tables_hold_every_word(build):
    pytest.importorskip("eob_family")
    for key, page, markdown, geometry, write in pages_of(build(count=3, forms=["eob"])):
        found = located(write, key, page)
        assert not [*word_faults(markdown, key, page, geometry.words), *cell_faults(found, page)]
        assert not list(caption_faults(found, page, geometry))
