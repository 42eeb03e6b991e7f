"""Reading the `markdown` export as its consumer does, and finding what is wrong with a page."""

import re
from collections import Counter
from copy import deepcopy
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from generator.core.geometry import Rect, around

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_KINDS = {"heading", "paragraph", "table", "thead", "tbody", "tr", "th", "td", "inline"}
_INLINE = {"text", "hardbreak", "strong_open", "strong_close", "s_open", "s_close", "html_inline"}
_TAG = re.compile(r"zq(\d+)qz")


class Spot(NamedTuple):
    """A heading, a paragraph or a cell, as plain text."""

    tag: str
    text: str
    row: tuple[str, ...] = ()  # the cells up to this one
    heading: str = ""  # of its column
    place: tuple[int, int, int] | None = None  # table, row and column


def spots(markdown):
    """Fails on any markup that the export does not mean to write, such as a list or a link."""
    found, tables, rows = [], 0, []
    tokens = PARSER.parse(markdown)
    for opening, token in pairwise([None, *tokens]):
        assert token.type.removesuffix("_open").removesuffix("_close") in _KINDS, token
        if token.type == "table_open":
            tables, rows = tables + 1, []
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            assert {child.type for child in token.children} <= _INLINE, token.content
            html = {child.content for child in token.children if child.type == "html_inline"}
            assert html <= {"<br>"}
            parts = (child.content if child.type == "text" else " " for child in token.children)
            text = " ".join("".join(parts).split())
            if opening.tag in ("th", "td"):
                rows[-1].append(text)
                place = tables, len(rows), len(rows[-1])
                found.append(Spot(opening.tag, text, tuple(rows[-1]), rows[0][place[2] - 1], place))
            else:
                found.append(Spot(opening.tag, text))
    return found


def plain(markdown):
    return " ".join(spot.text for spot in spots(markdown) if spot.text)


def tokens(text):
    """Words, and each other character: a comb, or a dollar sign, may be joined to its neighbour."""
    return Counter(re.findall(r"[^\W\d_]+|[^\s.{}☐☒▒]", text))


def blocks_of(geometry):
    bounds = pairwise([*geometry.blocks, len(geometry.words)])
    return [geometry.words[start:end] for start, end in bounds]


def _text(words):
    return " ".join(word.text for word in words if word.text.strip(".{}"))


def is_tick(key, name, mark):
    return mark.text == "X" and name in key.fields and key.fields[name].type == "checkbox"


def word_faults(markdown, key, page, words):
    """Every static word and every value stands once, and nothing else does."""
    marks = [(name, mark) for name, mark in key.named_marks() if mark.page == page.number]
    texts = [word.text for word in words]
    texts += [mark.text + mark.suffix for name, mark in marks if not is_tick(key, name, mark)]
    wanted, found = tokens(" ".join(texts)), tokens(plain(markdown))
    if wanted != found:
        yield f"lost {dict(wanted - found)}, invented {dict(found - wanted)}"
    if markdown.count("☒") != sum(is_tick(key, *each) for each in marks):
        yield "wrong number of ticks"


def prose_faults(markdown, geometry):
    """Long paragraphs are whole, and in the order in which they were set."""
    text, at = plain(markdown), 0
    for block in (_text(block) for block in blocks_of(geometry) if len(block) > 24):
        if (at := text.find(block, at)) < 0:
            yield f"broken or out of order: {block[:60]}"
            return


def located(write, key, page):
    """Each value's name, mark and spot. Values repeat, so each is first given a text of its own."""
    key = deepcopy(key)
    marks = [(name, mark) for name, mark in key.named_marks() if mark.page == page.number]
    ticks = [(name, mark) for name, mark in marks if is_tick(key, name, mark)]
    marks = [each for each in marks if each not in ticks]
    for number, (_, mark) in enumerate(marks):
        mark.text = f"zq{number}qz"
    whole = spots(write(key, page))
    found = [(*marks[int(number)], spot) for spot in whole for number in _TAG.findall(spot.text)]
    for name, mark in ticks:
        mark.page = 0
        without = spots(write(key, page))
        mark.page = page.number
        [spot] = [a for a, b in zip(whole, without, strict=True) if a.text != b.text]
        found.append((name, mark, spot))
    return found


def _captions(name, ink, geometry):
    blocks = blocks_of(geometry)
    for caption in geometry.captions:
        names, rect = geometry.boxes[caption.box]
        if name in names and caption.field in (None, name) and rect.contains(ink, 3):
            yield blocks[caption.block]


def caption_faults(found, page, geometry):
    """Each value stands with the captions that its layout records, which are known to be right."""
    for name, mark, spot in found:
        ink = page.in_register(page.flat(mark.quad))
        for block in _captions(name, ink, geometry):
            context = " ".join((spot.heading, *spot.row, spot.text))
            if tokens(_text(block)) - tokens(context):
                yield f"{name} lacks its caption {_text(block)!r}: {context[:200]!r}"


def number_faults(found, key):
    """A value stands with the number that its field's box has, wherever that is printed."""
    for name, _, spot in found:
        if (field := key.fields.get(name)) and field.box and field.type == "money":
            context = " ".join((spot.heading, *spot.row, spot.text)).lower()
            if not re.search(rf"(?<!\w){re.escape(field.box.lower())}(?!\d)", context):
                yield f"{name} is not with its number {field.box}: {context[:200]!r}"


def cell_faults(found, page):
    """Values in one row are level on the page, and values in one column stand over each other."""
    cells = {}
    for _, mark, spot in found:
        if spot.place:
            cells.setdefault(spot.place, []).append(page.flat(mark.quad))
    inks = sorted((place, around(rects)) for place, rects in cells.items())
    for ((table, row, _), a), ((other, next_row, _), b) in pairwise(inks):
        if table == other and not _in_order(a, b, row == next_row):
            yield f"cells out of order at {a}"


def _in_order(a: Rect, b: Rect, in_one_row):
    if in_one_row:
        return a.right <= b.left + 1 and a.top < b.bottom + 12 and b.top < a.bottom + 12
    return a.top < b.top and a.bottom < b.bottom
