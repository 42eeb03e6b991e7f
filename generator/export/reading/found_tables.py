"""Tables that no layout recorded, as on the IRS's forms: their headings, row labels and rows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from generator.core.geometry import Rect, around
from generator.export.reading.columns import Column, aligned_columns
from generator.export.reading.pieces import Piece, extent, first_order
from generator.export.reading.tables import Grid
from generator.layout.nearness import are_level, holds, middle, shared_width

_HEADING_GAP, _LINE_GAP, _TICK_MARGIN = 80.0, 7.0, 30.0  # points
_OVERHANG = 20.0  # a heading may start over the rows' numbers
_MOST_BETWEEN = 5  # texts drawn between two headings of one table
_LEAST_WITHOUT_HEADINGS = 5  # rows


def _bands(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """Parted wherever a line can be drawn across."""
    bands: list[list[Piece]] = []
    reach = -inf
    for piece in sorted(pieces, key=lambda piece: piece.rect.top):
        if piece.rect.top > reach - 1.5:
            bands.append([])
        bands[-1].append(piece)
        reach = max(reach, piece.rect.bottom)
    return bands


def _spans(table: Sequence[Column]) -> list[Rect]:
    """Each column with its share of the space between. A checkbox is narrower than its cell."""
    rects = [extent(each).inset(-_TICK_MARGIN if each[0].is_tick else -3, 0) for each in table]
    edges = []
    for (before, a), (after, b) in pairwise(zip(table, rects, strict=True)):
        if before[0].is_tick == after[0].is_tick:
            edges.append((a.right + b.left) / 2)
        else:
            edges.append(b.left if before[0].is_tick else a.right)
    whole = around(rects)
    return [whole._replace(left=a, right=b) for a, b in pairwise([whole.left, *edges, whole.right])]


def _may_head(piece: Piece) -> bool:
    return bool(piece.words) and not piece.level and not piece.text.startswith("Note:")


def _headings_of(column: Column, span: Rect, pieces: Sequence[Piece]) -> list[Piece]:
    """The column's recorded caption, or else the texts that stand over it and no other column."""
    if column[0].headings and not column[0].is_widget:
        return column[0].headings
    found: list[Piece] = []
    top = span.top
    over = [p for p in pieces if shared_width(p.rect, span) > 2 and middle(p.rect) < top]
    for band in reversed(_bands(over)):
        rect = extent(band)
        is_near = top - rect.bottom < (_LINE_GAP if found else _HEADING_GAP)
        is_within = span.left - _OVERHANG < rect.left and rect.right < span.right + 8
        if not (is_near and is_within and all(map(_may_head, band))):
            break
        found, top = found + band, rect.top
        if band[0].box_number and not band[0].is_number:
            break  # a box's caption starts with its number
    return found


def _row_captions(row: Sequence[Piece]) -> list[Piece]:
    """A caption that a built-in layout has recorded for the whole row."""
    first = min(row, key=lambda piece: piece.rect.left)
    captions = slot.captions if (slot := first.slot) and not slot.is_widget else []
    return [text for text in captions if text.rect.right < first.rect.left and len(row) > 1]


def _labels(
    rows: Sequence[Rect], left: float, heads: Sequence[Piece], pieces: Sequence[Piece]
) -> list[Piece]:
    """The texts to the left of the rows. A form draws them right after the headings."""
    last = max(text.order or 0 for text in heads)
    later = sorted((p for p in pieces if (p.order or 0) > last), key=lambda p: p.order or 0)
    top, labels = extent(heads).bottom, []
    for text in later:
        if top < middle(text.rect) < rows[-1].bottom + 2:
            labels.append(text)
        elif labels or middle(text.rect) > top:
            break
    captions = {text for piece in pieces if piece.rect.right < left + 2 for text in piece.headings}
    labels = [text for text in labels if text.rect.left < left and text not in captions]
    labelled = sum(any(are_level(row, text.rect) for text in labels) for row in rows)
    return labels if labelled > len(rows) / 2 else []


def _with_rows_of_ticks(rect: Rect, spans: Sequence[Rect], pieces: Sequence[Piece]) -> Rect:
    """A table goes on through the rows below it that have checkboxes in every column."""
    below = rect._replace(top=rect.bottom, bottom=inf)
    for band in _bands([piece for piece in pieces if holds(below, piece.rect)]):
        ticks = [piece.rect for piece in band if piece.is_tick]
        is_full = all(any(shared_width(span, tick) > 2 for tick in ticks) for span in spans)
        if len(spans) < 2 or not is_full or extent(band).top - rect.bottom > _LINE_GAP:
            break
        rect = rect._replace(bottom=extent(band).bottom)
    return rect


def _tops(rows: Sequence[Rect], inside: Sequence[Piece]) -> Iterator[float]:
    """A row for each band, and for each row of slots where words run beside several."""
    for band in map(extent, _bands([*inside, *(Piece(row, []) for row in rows)])):
        yield band.top
        yield from [row.top for row in rows if band.top < middle(row) < band.bottom][1:]


def _heads_several(text: Piece, heads: Sequence[Piece], spans: Sequence[Rect]) -> bool:
    """Markdown has no cell for a heading over several columns, so it is read before the table."""
    below = (other.rect for other in heads if other.rect.top > text.rect.bottom - 1)
    is_wide = sum(shared_width(text.rect, span) > _OVERHANG / 2 for span in spans) > 1
    return (is_wide or text.text.endswith(":")) and any(
        shared_width(text.rect, r) > 0 for r in below
    )


def _grid(
    table: Sequence[Column], own: Sequence[list[Piece]], pieces: Sequence[Piece]
) -> Iterator[Grid]:
    """`own` has each column's headings. Nothing is given for columns that are no table."""
    slots, spans = [piece for column in table for piece in column], _spans(table)
    rows = [extent(band + _row_captions(band)) for band in _bands(slots)]
    heads = {text: span.left for texts, span in zip(own, spans, strict=True) for text in texts}
    # Columns under one caption are one, such as a state and its number.
    lefts = [s.left for at, s in enumerate(spans) if not (at and own[at - 1] == own[at] != [])]
    rest = [piece for piece in pieces if piece not in heads]
    if heads and slots[0].is_widget:
        labels = _labels(rows, extent(slots).left, [*heads], rest)
    else:
        labels = [text for band in _bands(slots) for text in _row_captions(band)]
    is_list = len(lefts) > 1 or (labels and all(text.is_number for text in labels))
    if not is_list or not (heads or len(rows) >= _LEAST_WITHOUT_HEADINGS):
        return
    rect = _with_rows_of_ticks(extent([*slots, *labels]).inset(-2, 0), spans, rest)
    if heads:  # Words between the headings are headings too.
        strip = extent([*heads])._replace(left=rect.left, right=rect.right)
        rect = rect._replace(top=min(rect.top, strip.bottom))
        heads |= {p: p.rect.left for p in rest if holds(strip.inset(-4), p.rect) and _may_head(p)}
    shared = [text for text in heads if _heads_several(text, [*heads], spans)]
    # So is a line's number that stands between two columns, lest it pass for a value.
    for (a, b), span in zip(pairwise(map(extent, table)), spans[1:], strict=True):
        gap = rect._replace(left=a.right, right=b.left)
        heads |= {text: span.left for text in rest if holds(gap, text.rect) and text.is_number}
    inside = [piece for piece in rest if holds(rect, piece.rect) and piece not in heads]
    lefts = [rect.left, *lefts] if labels else lefts
    yield Grid(rect, lefts, list(_tops(rows, inside)), heads, shared)


def _go_together(before: Sequence[Piece], after: Sequence[Piece], pieces: Sequence[Piece]) -> bool:
    """Whether two columns' headings are numbered, or were drawn, one after the other."""
    if (number := before[0].box_number) and after[0].box_number == number + 1:
        return True
    low, high = sorted(first_order(texts) or 0 for texts in (before, after))
    return sum(low < (piece.order or 0) < high for piece in pieces) <= _MOST_BETWEEN


def _grids(table: Sequence[Column], pieces: Sequence[Piece]) -> list[Grid]:
    """Columns whose headings do not go together are two tables that happen to line up."""
    own = [_headings_of(*each, pieces) for each in zip(table, _spans(table), strict=True)]
    headed = [(at, texts) for at, texts in enumerate(own) if texts]
    for (_, before), (at, after) in pairwise(headed):
        if not _go_together(before, after, pieces):
            return _grids(table[:at], pieces) + _grids(table[at:], pieces)
    return list(_grid(table, own, pieces))


def found_grids(pieces: Sequence[Piece]) -> list[Grid]:
    slots, texts = [p for p in pieces if p.slot], [p for p in pieces if not p.slot]
    return [grid for table in aligned_columns(slots, texts) for grid in _grids(table, pieces)]
