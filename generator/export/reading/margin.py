"""The right margin of a form such as a 1099, whose title and notice belong to no box."""

import re
from collections.abc import Sequence

from generator.export.reading.numbering import by_number
from generator.export.reading.pieces import Piece, Slot, extent
from generator.layout.nearness import middle
from generator.pdf.phrases import BOX_NUMBER

_COPY = re.compile(r"Copy [BC2](?: |$)")
_FOOTER = "Department of the Treasury"
_OVERHANG = 30.0  # points by which the form's number may start before its OMB number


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
    # A legend or a mailing address may lie below the form, so the last box need not end it.
    footers = [piece.rect.top for piece in ordered if piece.text.startswith(_FOOTER)]
    end = min((top for top in footers if top > copy.bottom), default=extent(boxes).bottom)
    margin = copy._replace(bottom=end)
    title, body, notice, below = (list[Piece]() for _ in range(4))
    for piece in ordered:
        is_text = piece not in boxes
        if middle(piece.rect) > margin.bottom:
            below.append(piece)
        elif is_text and piece.rect.top < copy.top - 1:
            (title if piece.rect.left > number.left - _OVERHANG else body).append(piece)
        else:
            (notice if is_text and margin.overlaps(piece.rect) else body).append(piece)
    return [*title, *by_number(body), *notice, *below]
