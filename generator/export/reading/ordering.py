"""Putting pieces in reading order, by cutting the page along its empty bands.

Places alone cannot tell two columns of prose from rows of two boxes. The order of drawing can:
the best cut is the one that the pen crossed least often. Where no cut is good, as among boxes
laid like bricks, the order of drawing stands.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise, product
from math import inf
from typing import NamedTuple

from generator.export.reading.pieces import Piece, Slot, extent
from generator.layout.nearness import middle

_TOUCH = 1.0  # points by which neighbours may overlap and still be apart
_AS_WIDE = 0.6  # of the widest band; such cuts are made together
_MOST_AT_AN_EDGE = 3  # crossings; a page's header is drawn between its body and its footer
_NO_CUT = _MOST_AT_AN_EDGE + 1
_FOOTER = 16.0  # points
_LONG_COLUMN = 20  # pieces
_GUTTERS = 3.0, 12.0  # how far before its heading a column may start
_LONG_RUN = 8  # numbered boxes


class _Cuts(NamedTuple):
    """The best cuts in one direction, and how good they are."""

    crossings: int
    narrowness: float
    parts: list[list[Piece]]


def _cuts(pieces: Sequence[Piece], low: int) -> _Cuts | None:
    """`low` is the side of a `Rect` to go from: 0 cuts into columns, and 1 into rows."""
    groups: list[list[Piece]] = []
    gaps, drawn, reach = [], [], -inf
    for piece in sorted(pieces, key=lambda piece: piece.rect[low]):
        start, end = piece.rect[low], piece.rect[low + 2]
        if start > reach - _TOUCH:
            gaps.append(max(start - reach, 0.1))
            groups.append([])
        groups[-1].append(piece)
        reach = max(reach, end)
        if piece.order is not None:
            drawn.append((piece.order, len(groups) - 1))
    if len(groups) == 1:
        return None
    steps = [0] * len(groups)
    for (_, a), (_, b) in pairwise(sorted(drawn)):
        steps[min(a, b)] += 1
        steps[max(a, b)] -= 1
    bands = [(max(count, 1), -gap) for count, gap in zip(accumulate(steps), gaps[1:], strict=False)]
    for at, (count, gap) in enumerate(bands):
        if count > (_MOST_AT_AN_EDGE if at in (0, len(bands) - 1) else 1):
            bands[at] = _NO_CUT, gap
    if low and extent(groups[-1]).height < _FOOTER:  # its words may be drawn at any time
        bands[-1] = min(bands[-1][0], _MOST_AT_AN_EDGE), bands[-1][1]
    least, narrowness = min(bands)
    parts = [groups[0]]
    for (count, gap), group in zip(bands, groups[1:], strict=True):
        if count == least and gap <= _AS_WIDE * narrowness:
            parts.append(group)
        else:
            parts[-1] += group
    return _Cuts(least, narrowness, parts) if least < _NO_CUT else None


def _is_captioned_box(piece: Piece) -> bool:
    return bool(piece.rows or (piece.words and any(isinstance(p, Slot) for p in piece.parts)))


def _footer(pieces: Sequence[Piece]) -> list[Piece]:
    """The words under the last box, if they are one line."""
    bottom = max((piece.rect.bottom for piece in pieces if _is_captioned_box(piece)), default=inf)
    under = [piece for piece in pieces if piece.words and piece.rect.top > bottom - _TOUCH]
    return under if under and extent(under).height < _FOOTER else []


def _around_gutter(pieces: Sequence[Piece], x: float, y: float, start: float) -> list[list[Piece]]:
    """What is above, left, right and below, for the gutter at `x` that runs past the level `y`."""
    across = [piece.rect for piece in pieces if piece.rect.left + 2 < x < piece.rect.right - 2]
    top = max([start, *(rect.bottom for rect in across if rect.top < y)])
    bottom = min((rect.top for rect in across if rect.top >= y), default=inf)
    bottom = min([bottom, *(piece.rect.top for piece in _footer(pieces))])
    above, left, right, below = parts = [list[Piece]() for _ in range(4)]
    for piece in pieces:
        level, side = middle(piece.rect), left if piece.rect.left + 2 < x else right
        (above if level <= top else below if level >= bottom else side).append(piece)
    return parts


def _beside_a_heading(pieces: Sequence[Piece]) -> list[list[Piece]] | None:
    """A heading in mid-page opens a column, even though the pen crossed into it and back.

    That holds for a long column, and for the second of two headings that stand side by side.
    """
    headings, found = [piece.rect for piece in pieces if piece.level], []
    for heading, gutter in product(headings, _GUTTERS):
        x = heading.left - gutter
        is_paired = any(h.right < x and abs(h.top - heading.top) < 1 for h in headings)
        if not is_paired and len(pieces) < 2 * _LONG_COLUMN:
            continue
        parts = _around_gutter(pieces, x, middle(heading), heading.top - 1 if is_paired else -inf)
        _, left, right, _ = parts
        drawn = sorted((p.order, side is left) for side in (left, right) for p in side if p.order)
        crossings = sum(a != b for (_, a), (_, b) in pairwise(drawn))
        is_long = min(len(left), len(right)) >= max(_LONG_COLUMN, 3 * crossings)
        if is_long or (is_paired and crossings > _MOST_AT_AN_EDGE):
            found.append(parts)
    return max(found, key=lambda parts: len(parts[1]) + len(parts[2]), default=None)


def _numbered_columns(pieces: Sequence[Piece]) -> list[list[Piece]] | None:
    """Numbers that run down one column and on into the next overrule the pen."""
    if len(pieces) < 2 * _LONG_RUN:
        return None
    captioned = filter(_is_captioned_box, pieces)
    boxes = [(number, piece.rect) for piece in captioned if (number := piece.box_number)]
    x = max((rect.left for _, rect in boxes), default=0) - _GUTTERS[1]
    left = [number for number, rect in boxes if rect.right < x + _GUTTERS[1]]
    right = [(number, rect) for number, rect in boxes if rect.left > x]
    if min(len(left), len(right)) < _LONG_RUN or len(left) + len(right) < len(boxes):
        return None
    number, first = min(right)
    if number <= max(left):
        return None
    parts = _around_gutter(pieces, min(rect.left for _, rect in right), middle(first), -inf)
    return parts if parts[1] and parts[2] else None


def _as_drawn(pieces: Sequence[Piece]) -> list[Piece]:
    """A piece without words goes next to the nearest that has some."""
    drawn = [piece for piece in pieces if piece.order is not None]

    def place(piece: Piece) -> tuple[int, float, float]:
        def distance(other: Piece) -> float:
            across = max(other.rect.left - piece.rect.right, piece.rect.left - other.rect.right, 0)
            return across + 4 * abs(middle(other.rect) - middle(piece.rect))

        guide = piece if piece.order is not None else min(drawn, key=distance, default=piece)
        return guide.order or 0, piece.rect.left, piece.rect.top

    return sorted(pieces, key=place)


def in_reading_order(pieces: Sequence[Piece]) -> list[Piece]:
    ordered: list[Piece] = []
    waiting = [pieces]
    while waiting:
        part = waiting.pop()
        if len(part) < 2:
            ordered += part
        elif parts := _beside_a_heading(part) or _numbered_columns(part):
            waiting += reversed(parts)
        elif found := [cuts for low in (1, 0) if (cuts := _cuts(part, low))]:
            waiting += reversed(min(found, key=lambda cuts: cuts[:2]).parts)
        else:
            ordered += _as_drawn(part)
    return ordered
