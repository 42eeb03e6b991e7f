"""Tables that no layout recorded: slots in rows and columns, as on the IRS's forms."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from generator.core.geometry import Rect, around
from generator.export.reading.captions import headings_of, is_number
from generator.export.reading.pieces import (
    Piece,
    Slot,
    are_level,
    first_order,
    holds,
    middle,
    shared_width,
)
from generator.export.reading.tables import Grid

_Column = list[Piece]  # slots, from the top down

_ROW_GAP, _COLUMN_GAP, _HEADING_GAP, _LINE_GAP = 80.0, 90.0, 64.0, 7.0
_TICK_MARGIN = 30.0
_MOST_BETWEEN = 5  # texts drawn between two headings of one table
_BEFORE, _AFTER = "previous.", "correct."


def _slot(piece: Piece) -> Slot:
    assert piece.slot
    return piece.slot


def _extent(pieces: Sequence[Piece]) -> Rect:
    return around([piece.rect for piece in pieces])


def _follows(upper: Piece, lower: Piece, texts: Sequence[Piece]) -> bool:
    a, b = upper.rect, lower.rect
    if _slot(upper).is_tick != _slot(lower).is_tick or not -2 < b.top - a.bottom < _ROW_GAP:
        return False
    own, other = headings_of(upper), headings_of(lower)
    if own and other and own != other:
        return False
    between = Rect(max(a.left, b.left) + 1, middle(a), min(a.right, b.right) - 1, middle(b))
    return not any(between.overlaps(text.rect) for text in texts)


def _is_as_wide(a: Rect, b: Rect) -> bool:
    return shared_width(a, b) > 0.6 * max(a.width, b.width)


def _columns(slots: Sequence[Piece], texts: Sequence[Piece]) -> list[_Column]:
    columns: list[_Column] = []
    for piece in sorted(slots, key=lambda piece: piece.rect.top):
        over = (column for column in columns if _is_as_wide(column[-1].rect, piece.rect))
        column = max(over, key=lambda column: column[-1].rect.bottom, default=None)
        if column and _follows(column[-1], piece, texts):
            column.append(piece)
        else:
            columns.append([piece])
    columns = [c for c in columns if len(c) > 1]
    return sorted(columns, key=lambda column: column[0].rect.left)


def _shared_rows(column: _Column, other: _Column) -> list[tuple[Rect, Rect]]:
    return [(a.rect, b.rect) for a in column for b in other if are_level(a.rect, b.rect)]


def _extends(table: Sequence[_Column], column: _Column, texts: Sequence[Piece]) -> bool:
    if not -2 < column[0].rect.left - table[-1][0].rect.right < _COLUMN_GAP:
        return False
    names = {name for each in table for piece in each for name in _slot(piece).names}
    if any(name in names for piece in column for name in _slot(piece).names):
        return False  # another copy of the form
    gaps = [Rect(a.right, a.top, b.left, a.bottom) for a, b in _shared_rows(table[-1], column)]
    worded = sum(any(holds(gap, text.rect) for text in texts) for gap in gaps)
    return len(gaps) > 1 and worded <= len(gaps) / 4


def _aligned(slots: Sequence[Piece], texts: Sequence[Piece]) -> Iterator[list[_Column]]:
    tables: list[list[_Column]] = []
    for column in _columns(slots, texts):
        if table := next((table for table in tables if _extends(table, column, texts)), None):
            table.append(column)
        else:
            tables.append([column])
    for table in tables:
        if len(table) == 1:
            yield table
            continue
        # A column of amounts may run on past the table, beside ordinary lines.
        every = [piece for column in table for piece in column]
        paired = [a for a in every if any(a is not b and are_level(a.rect, b.rect) for b in every)]
        rect = _extent(paired)
        yield [[piece for piece in column if holds(rect, piece.rect)] for column in table]


def _bands(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """Parted wherever a line can be drawn across."""
    bands: list[list[Piece]] = []
    reach = float("-inf")
    for piece in sorted(pieces, key=lambda piece: piece.rect.top):
        if piece.rect.top > reach - 1.5:
            bands.append([])
        bands[-1].append(piece)
        reach = max(reach, piece.rect.bottom)
    return bands


def _heading_of(column: _Column, span: Rect, pieces: Sequence[Piece]) -> list[Piece]:
    """The column's recorded caption, or else the texts that stand over it and no other column."""
    if not _slot(column[0]).is_widget:
        return headings_of(column[0])
    found: list[Piece] = []
    top = span.top
    over = [p for p in pieces if shared_width(p.rect, span) > 2 and middle(p.rect) < top]
    for band in reversed(_bands(over)):
        rect = _extent(band)
        is_near = top - rect.bottom < (_LINE_GAP if found else _HEADING_GAP)
        is_within = span.left - 8 < rect.left and rect.right < span.right + 8
        if not (is_near and is_within) or any(
            p.slot or p.rows or p.level or p.text.startswith("Note:") for p in band
        ):
            break
        found, top = found + band, rect.top
    return found


def _drawn_after(order: int, pieces: Sequence[Piece]) -> list[Piece]:
    later = [piece for piece in pieces if (piece.order or 0) > order]
    return sorted(later, key=lambda piece: piece.order or 0)


def _row_labels(
    rows: Sequence[Rect], headings: Sequence[Piece], pieces: Sequence[Piece]
) -> list[Piece]:
    """The texts to the left of the rows. A form draws them right after the headings."""
    top, labels = _extent(headings).bottom, []
    for text in _drawn_after(max(text.order or 0 for text in headings), pieces):
        if middle(text.rect) < top and not labels:
            continue
        if not top < middle(text.rect) < rows[-1].bottom + 2:
            break
        labels.append(text)
    left = min(row.left for row in rows)
    boxes = [piece for piece in pieces if piece.slot and piece.rect.right < left + 2]
    captions = {text for piece in boxes for text in headings_of(piece)}
    labels = [text for text in labels if text.rect.left < left and text not in captions]
    labelled = sum(any(are_level(row, text.rect) for text in labels) for row in rows)
    return labels if labelled > len(rows) / 2 else []


def _rows_of_ticks(rect: Rect, lefts: Sequence[float], pieces: Sequence[Piece]) -> Rect:
    """The table with the rows below it that have checkboxes in every column of slots."""
    below = rect._replace(top=rect.bottom, bottom=float("inf"))
    for band in _bands([piece for piece in pieces if holds(below, piece.rect)]):
        ticks = [piece.rect.left for piece in band if piece.slot and _slot(piece).is_tick]
        spans = pairwise([*lefts, rect.right])
        if (
            len(lefts) < 2
            or _extent(band).top - rect.bottom > _LINE_GAP
            or not all(any(left <= tick < right for tick in ticks) for left, right in spans)
        ):
            break
        rect = rect._replace(bottom=_extent(band).bottom)
    return rect


def _spans(table: Sequence[_Column]) -> list[Rect]:
    """Each column with its share of the space between. A checkbox is narrower than its cell."""
    extents = [_extent(c).inset(-_TICK_MARGIN if _slot(c[0]).is_tick else -3, 0) for c in table]
    edges = [(a.right + b.left) / 2 for a, b in pairwise(extents)]
    for at, (before, after) in enumerate(pairwise(table)):
        if _slot(before[0]).is_tick != _slot(after[0]).is_tick:
            edges[at] = extents[at + 1].left if _slot(before[0]).is_tick else extents[at].right
    whole = around(extents)
    return [whole._replace(left=a, right=b) for a, b in pairwise([whole.left, *edges, whole.right])]


def _headed(table: Sequence[_Column], pieces: Sequence[Piece]) -> Iterator[Grid]:
    """Columns whose headings were not drawn together are two tables that happen to line up."""
    spans = _spans(table)
    own = [_heading_of(column, span, pieces) for column, span in zip(table, spans, strict=True)]
    orders = [(at, first_order(texts) or 0) for at, texts in enumerate(own) if texts]
    for (_, before), (at, after) in pairwise(orders):
        low, high = sorted((before, after))
        if sum(low < (piece.order or 0) < high for piece in pieces) > _MOST_BETWEEN:
            yield from _headed(table[:at], pieces)
            yield from _headed(table[at:], pieces)
            return
    if orders:
        yield from _grid(table, spans, own, pieces)


def _grid(
    table: Sequence[_Column],
    spans: Sequence[Rect],
    own: Sequence[list[Piece]],
    pieces: Sequence[Piece],
) -> Iterator[Grid]:
    """`own` has each column's headings."""
    slots = [piece for column in table for piece in column]
    rows = [_extent(band) for band in _bands(slots)]
    headings = {text: span.left for texts, span in zip(own, spans, strict=True) for text in texts}
    # Columns under one caption are one, such as a state and its number.
    lefts = [
        span.left for at, span in enumerate(spans) if not (at and own[at - 1] == own[at] != [])
    ]
    rest = [piece for piece in pieces if piece not in headings]
    labels = _row_labels(rows, [*headings], rest) if _slot(slots[0]).is_widget else []
    if len(lefts) == 1 and not (labels and all(map(is_number, labels))):
        return  # only a box of several lines
    rect = _rows_of_ticks(_extent([*slots, *labels]).inset(-2, 0), lefts, rest)
    rect = rect._replace(top=min(rect.top, _extent([*headings]).bottom))
    lefts = [rect.left, *lefts] if labels else lefts
    # Words between the headings are headings too, such as one over two columns.
    strip = _extent([*headings])._replace(left=rect.left, right=rect.right).inset(-4)
    between = (text for text in rest if holds(strip, text.rect) and text.order and text.parts)
    headings |= {text: text.rect.left for text in between if not text.level}
    # So is a line's number that stands between two columns, lest it pass for a value.
    for (a, b), span in zip(pairwise(map(_extent, table)), spans[1:], strict=True):
        gap = rect._replace(left=a.right, right=b.left)
        headings |= {text: span.left for text in rest if holds(gap, text.rect) and is_number(text)}
    tops = []
    for band in _bands([p for p in pieces if holds(rect, p.rect) and p not in headings]):
        reach = _extent(band)
        tops += [
            reach.top,
            *[row.top for row in rows if reach.top < middle(row) < reach.bottom][1:],
        ]
    yield Grid(rect, lefts, tops, headings)


def _amendments(slots: Sequence[Piece], pieces: Sequence[Piece]) -> Iterator[Grid]:
    """An amending form's pairs of columns. Each cell has its caption, under the same heading."""
    named = {name: piece.rect for piece in slots for name in _slot(piece).names}
    pairs = [
        (rect, named[twin])
        for name, rect in named.items()
        if name.startswith(_BEFORE) and (twin := _AFTER + name.removeprefix(_BEFORE)) in named
    ]
    texts = [piece for piece in pieces if piece.order is not None]
    heads = [text for text in texts if pairs and text.text.lower() == "previously reported"]
    for head in heads:
        lower = [other.rect.top for other in heads if other.rect.top > head.rect.bottom]
        end = min(lower, default=float("inf"))
        own = [(a, b) for a, b in pairs if head.rect.top < a.top < end and are_level(a, b)]
        under = [(a, b) for a, b in own if shared_width(a, head.rect) > 0]
        if not any(headings_of(piece) for piece in slots if piece.rect in dict(under)):
            continue  # the captions are in a column of their own, as in any table
        step = max(b.left - a.left for a, b in under)
        right = max(b.right for _, b in under)
        rect = Rect(right - 2 * step, head.rect.top, right, max(a.bottom for a, _ in under))
        bottoms = sorted({a.bottom for a, _ in own if holds(rect, a)})
        tops = [head.rect.bottom, *(a for a, b in pairwise(bottoms) if b - a > _LINE_GAP)]
        yield Grid(rect, [rect.left, rect.left + step], tops)


def found_grids(pieces: Sequence[Piece]) -> Iterator[Grid]:
    slots = [piece for piece in pieces if piece.slot]
    texts = [piece for piece in pieces if not piece.slot]
    amendments = list(_amendments(slots, pieces))
    yield from amendments
    slots = [p for p in slots if not any(holds(grid.rect, p.rect) for grid in amendments)]
    for table in _aligned(slots, texts):
        yield from _headed(table, pieces)
