"""The right margin of a form such as a 1099, whose title and notice belong to no box."""

import re
from collections.abc import Sequence

from generator.export.reading.pieces import Piece, Slot, extent
from generator.pdf.phrases import BOX_NUMBER

_COPY = re.compile(r"Copy [BC2](?: |$)")
_OVERHANG = 30.0  # points by which the form's number may start before its OMB number
_TITLE, _BOXES, _NOTICE, _FOOTER = range(4)


def _is_box(piece: Piece) -> bool:
    """A table, a box's number, or any box but the year's, which is part of the title."""
    slots = [part for part in piece.parts if isinstance(part, Slot)]
    has_value = any(slot.names != ("calendar_year",) for slot in slots)
    return bool(piece.rows or has_value or BOX_NUMBER.fullmatch(piece.text.partition(" ")[0]))


def with_margin_apart(ordered: Sequence[Piece]) -> list[Piece]:
    """The title is read before the boxes, and the notice of which copy this is after them."""
    boxes = [piece for piece in ordered if _is_box(piece)]
    copies = [piece.rect for piece in ordered if _COPY.match(piece.text)]
    numbers = [piece.rect for piece in ordered if piece.text.startswith("OMB No.")]
    if not (boxes and len(copies) == len(numbers) == 1 and copies[0].right > numbers[0].left):
        return list(ordered)
    [copy], [number] = copies, numbers
    margin = copy._replace(bottom=extent(boxes).bottom)

    def turn(piece: Piece) -> int:
        if piece in boxes:
            return _BOXES
        if piece.rect.top < copy.top - 1:
            return _TITLE if piece.rect.left > number.left - _OVERHANG else _BOXES
        if margin.overlaps(piece.rect):
            return _NOTICE
        return _FOOTER if piece.rect.top > margin.bottom else _BOXES

    return sorted(ordered, key=turn)
