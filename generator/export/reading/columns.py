"""Slots that stand in rows and columns, with no caption between them. Distances are in points."""

from collections.abc import Iterator, Sequence

from generator.core.geometry import Rect
from generator.export.reading.pieces import Piece, extent
from generator.layout.nearness import are_level, holds, middle, shared_width

Column = list[Piece]  # slots, from the top down

_ROW_GAP, _COLUMN_GAP = 80.0, 90.0


def _is_as_wide(a: Rect, b: Rect) -> bool:
    return shared_width(a, b) > 0.6 * max(a.width, b.width)


def _follows(upper: Piece, lower: Piece, texts: Sequence[Piece]) -> bool:
    a, b = upper.rect, lower.rect
    if upper.is_tick != lower.is_tick or not -2 < b.top - a.bottom < _ROW_GAP:
        return False
    if (own := upper.headings) and (other := lower.headings) and own != other:
        return False
    between = Rect(max(a.left, b.left) + 1, middle(a), min(a.right, b.right) - 1, middle(b))
    return not any(between.overlaps(text.rect) for text in texts)


def _columns(slots: Sequence[Piece], texts: Sequence[Piece]) -> list[Column]:
    columns: list[Column] = []
    for piece in sorted(slots, key=lambda piece: piece.rect.top):
        over = (column for column in reversed(columns) if _is_as_wide(column[-1].rect, piece.rect))
        column = next(over, None)
        if column and _follows(column[-1], piece, texts):
            column.append(piece)
        else:
            columns.append([piece])
    return sorted((c for c in columns if len(c) > 1), key=lambda column: column[0].rect.left)


def _extends(table: Sequence[Column], column: Column, texts: Sequence[Piece]) -> bool:
    if not -2 < column[0].rect.left - table[-1][0].rect.right < _COLUMN_GAP:
        return False
    names = {name for each in table for piece in each for name in piece.names}
    if any(name in names for piece in column for name in piece.names):
        return False  # another copy of the form
    rows = [(a.rect, b.rect) for a in table[-1] for b in column if are_level(a.rect, b.rect)]
    gaps = [Rect(a.right, a.top, b.left, a.bottom) for a, b in rows]
    worded = sum(any(holds(gap, text.rect) for text in texts) for gap in gaps)
    return len(rows) > 1 and worded <= len(rows) / 4


def _trimmed(table: Sequence[Column]) -> list[Column]:
    """A column of amounts may run on past the table, beside ordinary lines."""
    every = [piece for column in table for piece in column]
    paired = [a for a in every if any(a is not b and are_level(a.rect, b.rect) for b in every)]
    rect = extent(paired or every)
    return [[piece for piece in column if holds(rect, piece.rect)] for column in table]


def aligned_columns(slots: Sequence[Piece], texts: Sequence[Piece]) -> Iterator[list[Column]]:
    """Each set of columns that might be a table."""
    tables: list[list[Column]] = []
    for column in _columns(slots, texts):
        if table := next((table for table in tables if _extends(table, column, texts)), None):
            table.append(column)
        else:
            tables.append([column])
    return map(_trimmed, tables)
