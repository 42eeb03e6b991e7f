"""Tables: those that a layout recorded, and how pieces are dealt into any table's cells."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from generator.core.geometry import Rect, around
from generator.core.keys import Region
from generator.export.reading.pieces import Piece, first_order
from generator.layout.nearness import holds, middle

_MARGIN = 2.0  # points that a cell's words keep from its edges


class Grid(NamedTuple):
    """Where a table's cells are. A piece is in the column in which it starts."""

    rect: Rect
    lefts: Sequence[float]  # of the columns
    tops: Sequence[float]  # of the rows below the headings
    headings: Mapping[Piece, float] = {}  # those outside `rect`, and where each counts as starting
    shared_headings: Sequence[Piece] = ()  # those of `headings` that stand over several columns


def drawn_grids(regions: Sequence[Region]) -> Iterator[Grid]:
    tables: list[list[Region]] = []
    for region in regions:
        if region.kind == "head":
            tables.append([region])
        elif region.kind == "row" and tables:
            tables[-1].append(region)
    for head, *rows in tables:
        lefts = [head.rect.left + offset for offset in head.columns]
        yield Grid(around([r.rect for r in (head, *rows)]), lefts, [row.rect.top for row in rows])


def _by_cell(piece: Piece, grid: Grid) -> list[Piece]:
    """A block may cover several cells. It is cut where white space spans an edge."""
    if len(piece.parts) < 2:
        return [piece]
    words, lefts, tops = piece.words, grid.lefts, grid.tops
    cells = [[words[0]]]
    for (_, before), word in pairwise(words):
        is_across = bisect(lefts, before.right + _MARGIN) < bisect(lefts, word.rect.left - _MARGIN)
        if is_across or bisect(tops, middle(before)) != bisect(tops, middle(word.rect)):
            cells.append([])
        cells[-1].append(word)
    if len(cells) == 1:
        return [piece]
    return [Piece(around([word.rect for word in cell]), [*cell], piece.order) for cell in cells]


def with_table(pieces: list[Piece], grid: Grid) -> list[Piece]:
    """The pieces, with one table in place of those that are in the grid."""
    rows: list[list[list[Piece]]] = [[[] for _ in grid.lefts] for _ in range(len(grid.tops) + 1)]
    outside, lead = [], []

    def column(left: float) -> int:
        return max(bisect(grid.lefts, left + 1) - 1, 0)

    for piece in pieces:
        if piece in grid.shared_headings:
            lead.append(piece)
        elif piece in grid.headings:
            rows[0][column(grid.headings[piece])].append(piece)
        elif holds(grid.rect, piece.rect) and not piece.rows:
            for part in _by_cell(piece, grid):
                rows[bisect(grid.tops, middle(part.rect))][column(part.rect.left)].append(part)
        else:
            outside.append(piece)
    inside = [piece for row in rows for cell in row for piece in cell]
    if not inside:
        return pieces
    rect = around([piece.rect for piece in inside])
    return [*outside, Piece(rect, [], first_order(inside), rows=rows, lead=lead)]
