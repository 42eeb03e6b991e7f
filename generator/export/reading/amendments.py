"""An amending form's pairs of columns, where each cell has a caption of its own."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from generator.core.geometry import Rect
from generator.export.reading.pieces import Piece
from generator.export.reading.tables import Grid
from generator.layout.nearness import are_level, holds, shared_width

_BEFORE, _AFTER = "previous.", "correct."
_HEADING = "previously reported"
_LEAST_ROW = 7.0  # points


def amendment_grids(pieces: Sequence[Piece]) -> Iterator[Grid]:
    named = {name: piece for piece in pieces for name in piece.names}
    pairs = [
        (piece, named[twin].rect)
        for name, piece in named.items()
        if name.startswith(_BEFORE) and (twin := _AFTER + name.removeprefix(_BEFORE)) in named
    ]
    heads = [piece.rect for piece in pieces if pairs and piece.text.lower() == _HEADING]
    for head in heads:
        end = min((other.top for other in heads if other.top > head.bottom), default=inf)
        rows = [(a, b) for a, b in pairs if head.top < a.rect.top < end and are_level(a.rect, b)]
        under = [(a, b) for a, b in rows if shared_width(a.rect, head) > 0]
        if not any(piece.headings for piece, _ in under):
            continue  # the captions have a column to themselves, as in any table
        width = max(b.left - a.rect.left for a, b in under)
        right, bottom = max(b.right for _, b in under), max(b.bottom for _, b in under)
        rect = Rect(right - 2 * width, head.top, right, bottom)
        bottoms = sorted({b.bottom for _, b in rows if holds(rect, b)})
        tops = [head.bottom, *(a for a, b in pairwise(bottoms) if b - a > _LEAST_ROW)]
        yield Grid(rect, [rect.left, rect.left + width], tops)
