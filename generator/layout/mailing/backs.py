"""The notice and instructions on a form's back, in our own words. Each is drawn once, as art."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, TypeAlias

from generator.core.fields import FieldTable
from generator.layout.lookalike.prose import wrapped
from generator.layout.paper import Paper
from generator.layout.sheet import LETTER, Art, Sheet
from generator.pdf.faces import Style, Typeface

# A lead in bold and the text that runs on from it. A heading has no text.
_Passage: TypeAlias = tuple[str, str]

_MARGIN, _TOP, _GUTTER = 40.0, 48.0, 16.0
_COLUMN = (LETTER[0] - 2 * _MARGIN - _GUTTER) / 2
_SIZE, _HEADING_SIZE, _LEADING, _GAP = 7.5, 10.0, 9.0, 3.0


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "backs.toml").read_text("utf-8"))


def _boxes(names: str, table: FieldTable) -> str:
    """Such as "Boxes 1a and 1b", by this year's numbers. Empty if the year has none of them."""
    numbers = (field.box_of(name) for name in names.split() if (field := table.get(name)))
    boxes = list(dict.fromkeys(filter(None, numbers)))
    if len(boxes) < 2:
        return f"Box {boxes[0]}" if boxes else ""
    return f"Boxes {', '.join(boxes[:-1])} and {boxes[-1]}"


def passages(number: str, table: FieldTable, year: int) -> Iterator[_Passage]:
    """All that the back of this form says in this year."""
    shared = _wording()["shared"]
    for entry in _wording()[number]:
        lead, text, *since = shared[entry] if isinstance(entry, str) else entry
        if lead.startswith("="):
            lead = _boxes(lead[1:], table)
        if lead and year >= max(since, default=year):
            yield lead, text.format(year=year, next_year=year + 1)


def _lines(passage: _Passage, typeface: Typeface) -> tuple[str, ...]:
    lead, text = passage
    # The lead is measured as plain text, so the column leaves a little room for its bold.
    return wrapped(f"{lead}. {text}", _COLUMN - 8, Style(typeface.regular, _SIZE)) if text else ()


def _height(passage: _Passage, typeface: Typeface) -> float:
    return len(_lines(passage, typeface)) * _LEADING + _GAP if passage[1] else 2 * _HEADING_SIZE


def _draw(sheet: Sheet, passage: _Passage, left: float, top: float, typeface: Typeface) -> None:
    (lead, text), first = passage, len(sheet.blocks)
    if not text:
        sheet.label(lead, left, top + 1.4 * _HEADING_SIZE, Style(typeface.bold, _HEADING_SIZE))
    for number, line in enumerate(_lines(passage, typeface)):
        x, baseline = left, top + _SIZE + number * _LEADING
        if not number:
            x = sheet.label(f"{lead}.", x, baseline, Style(typeface.bold, _SIZE)) + _SIZE / 3
            line = line.removeprefix(f"{lead}.").lstrip()
        sheet.label(line, x, baseline, Style(typeface.regular, _SIZE))
    sheet.join_blocks(first)


@lru_cache(maxsize=256)
def _art(number: str, table: FieldTable, year: int, typeface: Typeface) -> Art:
    """Two columns of about the same length."""
    sheet, text = Sheet(*LETTER), list(passages(number, table, year))
    heights = [_height(passage, typeface) for passage in text]
    left, used = _MARGIN, 0.0
    for at, passage in enumerate(text):
        follows_text = at > 0 and bool(text[at - 1][1])
        if left == _MARGIN and follows_text and used + heights[at] / 2 > sum(heights) / 2:
            left, used = _MARGIN + _COLUMN + _GUTTER, 0.0
        _draw(sheet, passage, left, _TOP + used, typeface)
        used += heights[at]
    return Art(sheet.pdf_page(), sheet.whole_geometry())


def add_back(paper: Paper, art: Art) -> None:
    paper.add_sheet((art.page.width, art.page.height), art)
    paper.habits.add("instructions")


def add_own_back(paper: Paper, typeface: Typeface) -> None:
    """Nothing is added to a form that `backs.toml` does not know."""
    if paper.heading.number in _wording():
        add_back(paper, _art(paper.heading.number, paper.table, paper.year, typeface))
