"""Corpus format 1 records no regions, so they are worked out from how release 0.1.0 drew."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from generator.core.geometry import Rect, around
from generator.core.keys import Caption, Geometry, Region, Word, text_region
from generator.layout.nearness import are_level, holds, middle

_ON_THE_LINE = re.compile(r"[A-Z0-9][^gjpqyJQ(),;/]*")  # a word as tall as its capital
_CAPITAL_HEIGHT, _LARGE_TYPE = 0.72, 10.5  # in ems, and in points
_INSET = 1.5  # of a cell's box, at each side
_LEAST_GAP, _MOST_GAP, _GROUP_GAP = 0.9, 9.0, 32.0  # between the boxes of two rows
_HEADING_GAP, _LINE_GAP = 11.0, 4.5
_TICK = 9.0

_Row = list[Rect]


def headings(geometry: Geometry) -> Iterator[Region]:
    """The blocks in large type."""
    for start, end in pairwise([*geometry.blocks, len(geometry.words)]):
        words = geometry.words[start:end]
        heights = [word.rect.height for word in words if _ON_THE_LINE.fullmatch(word.text)]
        if (size := min(heights, default=0) / _CAPITAL_HEIGHT) >= _LARGE_TYPE:
            yield text_region(around([word.rect for word in words]), size)


def _rows(geometry: Geometry) -> list[_Row]:
    rows: list[_Row] = []
    for _, rect in geometry.boxes:
        if (
            rows
            and rect.left > rows[-1][-1].right
            and abs(middle(rect) - middle(rows[-1][0])) < 0.1
        ):
            rows[-1].append(rect)
        else:
            rows.append([rect])
    return rows


def _goes_on(run: Sequence[_Row], row: _Row, words: Sequence[Word]) -> bool:
    upper, lower = around([rect for each in run for rect in each]), around(row)
    gap = around([upper, lower])._replace(top=upper.bottom, bottom=lower.top)
    if gap.height < _LEAST_GAP or gap.width >= upper.width + lower.width:
        return False
    between = [word.rect for word in words if gap.contains(word.rect, 0.5)]
    if between:  # only a row that names a group, and no captions or headings
        is_alike = len(row) > 1 and [cell.left for cell in row] == [cell.left for cell in run[-1]]
        return is_alike and gap.height < _GROUP_GAP and around(between).right < row[-1].left
    has_tick = min(lower.height, run[-1][0].height) < _TICK
    return gap.height < _MOST_GAP + (_TICK if has_tick else 0)


def _runs(geometry: Geometry) -> list[list[_Row]]:
    """Rows of boxes that were drawn one under another."""
    runs: list[list[_Row]] = []
    for row in _rows(geometry):
        if runs and _goes_on(runs[-1], row, geometry.words):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


def _left_edge(rect: Rect, geometry: Geometry) -> float:
    """With the words that start the rows. They were drawn in one go, and no box comes between."""
    beside = (box.rect for box in geometry.boxes if are_level(box.rect, rect))
    limit = max((box.right for box in beside if box.right < rect.left), default=0)
    strip = rect._replace(left=limit).inset(0, -3)
    runs = groupby(geometry.words, lambda word: holds(strip, word.rect))
    lefts = [min(word.rect.left for word in words) for is_in, words in runs if is_in]
    return min(max(lefts, default=rect.left), rect.left)


def _head(rect: Rect, words: Sequence[Word], reach: float) -> Rect:
    """Headings stand within `reach` over the first row, and the last ends where the table does."""
    over = [w.rect for w in words if holds(rect._replace(top=0, bottom=rect.top), w.rect)]
    ends = [w for w in over if rect.top - w.bottom < reach and abs(rect.right - w.right) < 4]
    top = bottom = max((word.bottom for word in ends), default=rect.top)
    while ends and (
        near := [word.top for word in over if word.top < top < word.bottom + _LINE_GAP]
    ):
        top = min(near)
    return rect._replace(top=top, bottom=bottom)


def tables(geometry: Geometry) -> Iterator[Region]:
    """Of a lookalike. A blank or static cell has no box, but its neighbours give its edges."""
    for rows in _runs(geometry):
        cells = [rect for row in rows for rect in row if rect.width > _TICK]
        gaps = {round(b.left - a.right) for row in rows for a, b in pairwise(row)}
        if not cells or (len(rows) == 1 and 2 * _INSET not in gaps):
            continue
        rect = around([rect for row in rows for rect in row])
        rect = rect._replace(left=_left_edge(rect, geometry) - _INSET)
        edges = {cell.left - _INSET for cell in cells} | {cell.right + _INSET for cell in cells}
        lefts = [a for a, b in pairwise(sorted({rect.left, *edges})) if b - a > 2 * _INSET]
        if len(lefts) < 2:
            continue
        head = _head(rect, geometry.words, _GROUP_GAP if len(rows[0]) > 1 else _HEADING_GAP)
        yield Region("head", head, tuple(x - rect.left for x in lefts))
        # The space above each row is a row too, for any group's name. Empty ones are not written.
        levels = [y for row in map(around, rows) for y in (row.top - 0.4, row.bottom)]
        for top, bottom in pairwise([head.bottom, *levels]):
            yield Region("row", rect._replace(top=top, bottom=bottom))


def captions(geometry: Geometry) -> list[Caption]:
    """Less those found for a box that holds its own, as "Tax year 2025" does."""
    worded = [word.rect for word in geometry.words if word.text.isalpha()]
    return [
        caption
        for caption in geometry.captions
        if not any(map(geometry.boxes[caption.box].rect.contains, worded))
    ]
