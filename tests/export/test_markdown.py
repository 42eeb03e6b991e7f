import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

import generator
from generator.core.errors import InputError
from generator.core.geometry import Rect
from generator.core.keys import Geometry, Mark, Page, Word
from generator.export.reading.outline import outline
from generator.export.reading.pages import page_markdown
from generator.export.reading.values import Values
from generator.export.reading.writing import PageWriter, escaped, paragraph
from generator.forms import PACKAGES
from generator.layout.blank_file import BlankFile
from generator.layout.found_blocks import whole_words
from generator.layout.mailing.backs import _art
from generator.pdf.faces import ARIMO
from generator.plugin.registry import Registry
from generator.store.folder import CorpusFolder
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


def pages_of(folder):
    """Each page with its Markdown, its geometry and the function that wrote it."""
    corpus = CorpusFolder(folder)
    write = page_markdown(corpus)
    return [
        (key, page, write(key, page), corpus.geometry(page), write)
        for key in corpus.keys()  # noqa: SIM118
        for page in key.pages
    ]


def listed(build, statements, **recipe):
    households = [{"statements": [each]} for each in statements]
    return build("starter", seed=11, households=households, questions_per_document=0, **recipe)


def every_layout(is_official):
    for form in PACKAGES:
        family = Registry().family(form)
        year = 2025 if 2025 in family.years else family.years[0]
        for layout in family.layouts_in(year):
            if (layout == "official") != is_official:
                continue
            statement = {"form": form, "layout": layout, "year": year, "condition": "clean"}
            if (
                form == "w-2c"
            ):  # it comes with the W-2 that it corrects, in a layout like that one's
                like = layout.replace("compact", "payroll-2up")
                statement |= {"form": "w-2", "layout": like, "tags": ["w-2c"]}
            yield statement


@pytest.fixture(scope="module")
def drawn(build):
    return listed(build, every_layout(False), money="text")


@pytest.fixture(scope="module")
def official(build, mirror):
    return listed(build, every_layout(True), money="text", templates="official")


def first(pages, form, layout, words=""):
    return next(p for p in pages if (p[0].form, p[0].layout) == (form, layout) and words in p[2])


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


def test_the_copies_on_a_page_are_read_one_after_another(drawn):
    markdown = first(pages_of(drawn), "w-2", "payroll-4up")[2]
    numbers = re.findall(r"^\*\*([1-6])\b", markdown, re.MULTILINE)
    assert numbers == list("123456") * 4
    assert len(re.findall(r"^#+ Form W-2", markdown, re.MULTILINE)) == 4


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


def blank_markdown(mirror, blank, number):
    art = BlankFile((mirror / f"{blank}.pdf").read_bytes()).static_page(number).geometry
    writer = PageWriter(Page(1, 612, 792, ""), Values({}, set()))
    return "\n\n".join(writer.blocks(outline(art, {}, False)))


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


def test_datasets_loads_a_row_for_each_page_with_its_file(mixed, exported, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    folder = exported(mixed, "markdown")
    loaded = datasets.load_dataset(str(folder), cache_dir=tmp_path)
    rows = {(row["id"], row["page"]): row for split in loaded.values() for row in split}
    assert loaded.keys() == {"train", "validation", "test"}
    assert len(rows) == mixed.manifest.counts.pages
    assert "none" in {row["form"] for row in rows.values()}
    for row in rows.values():
        assert (folder / row["markdown_file"]).read_text("utf-8") == row["markdown"]
    for key in (document.key for document in mixed):
        row = rows[key.id, key.pages[0].number]
        assert (folder / row["file"]).read_bytes() == (mixed.root / key.path).read_bytes()
        assert ("FAX 555" in row["markdown"].partition("\n")[0]) == key.condition.startswith("fax")
        if stamp := key.capture.get("stamp"):
            assert row["markdown"].endswith(f"\n{stamp['text']}\n")


def test_the_example_plugins_tables_hold_every_word(build):
    pytest.importorskip("eob_family")
    for key, page, markdown, geometry, write in pages_of(build(count=3, forms=["eob"])):
        found = located(write, key, page)
        assert not [*word_faults(markdown, key, page, geometry.words), *cell_faults(found, page)]
        assert not list(caption_faults(found, page, geometry))


def test_each_page_of_a_packet_or_a_long_document_gets_its_own_values(mixed, exported):
    folder = exported(mixed, "markdown")
    for key, page, markdown, *_ in pages_of(mixed.root):
        file = folder / key.split / f"{Path(key.path).stem}-{page.number}.md"
        assert file.read_text("utf-8") == markdown


def test_a_damaged_layout_is_named(starter, tmp_path):
    folder = shutil.copytree(starter, tmp_path / "corpus")
    for file in (folder / "layouts").rglob("*.json"):
        file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | {"captions": [[9999, 0]]}))
    with pytest.raises(InputError, match=r"layouts/.* names words or boxes that it lacks"):
        generator.export_corpus(folder, "markdown", tmp_path / "out", jobs=1)
