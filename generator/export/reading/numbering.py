"""Where the numbers of a form's boxes give a better order than their places do."""

from collections.abc import Sequence
from math import inf

from generator.export.reading.pieces import Piece
from generator.layout.nearness import shared_width

_TOUCH, _STACK_GAP = 3.0, 6.0  # points by which neighbouring boxes may overlap, or be apart


def by_number(boxes: Sequence[Piece]) -> list[Piece]:
    """The parties' boxes, which have no numbers, and then the others in the order of theirs.

    A piece with no number, such as a second checkbox, stays after the box that it is part of.
    """
    numbered = [(number, piece.rect) for piece in boxes if (number := piece.box_number)]
    parties_end = min(numbered)[1].left + _TOUCH if numbered else inf
    turns: dict[Piece, int] = {}
    last_number, last_top = 0, inf
    for piece in boxes:
        if number := piece.box_number:
            last_number, last_top = number, piece.rect.top
        goes_on = piece.rect.right > parties_end and piece.rect.top > last_top - _TOUCH
        turns[piece] = last_number if number or goes_on else 0
    return sorted(boxes, key=turns.__getitem__)


def _is_under(lower: Piece, upper: Piece) -> bool:
    gap = lower.rect.top - upper.rect.bottom
    return -_TOUCH < gap < _STACK_GAP and shared_width(lower.rect, upper.rect) > 0


def with_stacks_whole(ordered: Sequence[Piece]) -> list[Piece]:
    """Boxes of one number that stand in a stack, as 12a to 12d on a W-2, come before the next."""
    pieces: list[Piece] = []
    latest: dict[int, Piece] = {}
    for piece in ordered:
        place = len(pieces)
        if number := piece.box_number:
            if (upper := latest.get(number)) and _is_under(piece, upper):
                since = range(pieces.index(upper), place)
                place = next((at for at in since if (pieces[at].box_number or 0) > number), place)
            latest[number] = piece
        pieces.insert(place, piece)
    return pieces
