"""Joining each slot to its caption, and the parts of a numbered line to each other."""

from collections import Counter
from collections.abc import Sequence

from generator.core.geometry import Rect, around
from generator.core.keys import Word
from generator.export.reading.ordering import in_reading_order
from generator.export.reading.pieces import Piece, Slot, first_order
from generator.layout.nearness import are_level, holds, middle, shared_width

_NUMBER_GAP, _LABEL_GAP, _CAPTION_GAP = 36.0, 14.0, 32.0


def _is_text(piece: Piece) -> bool:
    """What starts with a slash is the middle of a date, and labels nothing."""
    return bool(piece.parts) and isinstance(word := piece.parts[0], Word) and word.text != "/"


def _first_line(piece: Piece) -> Rect:
    return piece.parts[0].rect if piece.parts and piece.parts[0] else piece.rect


def _comes_before(slot: Rect, word: Rect) -> bool:
    return slot.left < word.left if are_level(slot, word) else slot.top < word.top


def _merged(pieces: Sequence[Piece], parts: list[Word | Slot | None]) -> Piece:
    rect = around([piece.rect for piece in pieces])
    return Piece(rect, parts, first_order(pieces), has_leader=pieces[-1].has_leader)


def _left_of(own: Piece, pieces: Sequence[Piece]) -> Piece | None:
    before = [p for p in pieces if p.rect.left < own.rect.left and are_level(p.rect, own.rect)]
    return max(before, key=lambda piece: piece.rect.right, default=None)


def _beside(own: Piece, slot: Slot, pieces: Sequence[Piece]) -> Piece | None:
    """The text that a slot with no recorded caption belongs to, by where it stands."""
    rect = own.rect
    texts = [piece for piece in pieces if _is_text(piece)]
    level = [piece for piece in pieces if piece is not own and are_level(piece.rect, rect)]
    if slot.is_tick:
        after = [p for p in level if -2 < _first_line(p).left - rect.right < _LABEL_GAP]
        taken = {text for piece in pieces for text in piece.headings}
        after = [piece for piece in after if piece in texts and piece not in taken]
        if labels := [piece for piece in after if are_level(_first_line(piece), rect)]:
            return labels[0]
    if inside := [text for text in texts if holds(text.rect.inset(0, -2), rect)]:
        return inside[-1]
    over = [p for p in pieces if shared_width(p.rect, rect) > 0 and middle(p.rect) < rect.top + 1]
    above = max(over, key=lambda piece: piece.rect.bottom, default=None)
    if above not in texts or not above or rect.top - above.rect.bottom > _CAPTION_GAP:
        above = None
    left = _left_of(own, pieces)
    if left in texts and left:
        starts_above = above and -4 < above.rect.left - rect.left < _LABEL_GAP
        is_near = rect.left - left.rect.right < _LABEL_GAP
        return above if starts_above and not is_near else left
    return above


def _labelled(text: Piece, owned: Sequence[Piece]) -> Piece:
    """A text with its slots. One that stands amid the words stays there."""
    parts, later = list(text.parts), []
    for own in in_reading_order(owned):
        is_amid = own.rect.top < text.rect.bottom - 2 and text.rect.top < own.rect.bottom - 2
        places = (
            at
            for at, part in enumerate(parts)
            if is_amid and isinstance(part, Word) and _comes_before(own.rect, part.rect)
        )
        if (at := next(places, None)) is not None:
            parts[at:at] = own.parts
        else:
            later.append(own)
    for at, own in enumerate(later):
        if own.order is not None:  # a checkbox with its own label
            starts_line = len(later) > 1
        else:
            starts_line = at > 0 and not are_level(later[at - 1].rect, own.rect)
        parts += [None, *own.parts] if starts_line else own.parts
    piece = _merged([text, *owned], parts)
    piece.has_caption = isinstance(parts[0], Word)
    piece.is_stacked = not all(are_level(text.rect, own.rect) for own in owned)
    return piece


def _captions(own: Piece, slot: Slot, pieces: Sequence[Piece]) -> list[Piece]:
    """A widget joins its last caption, which is the nearest. With none, it goes by its place."""
    texts = [text for text in slot.captions if text in pieces]
    if not slot.is_widget:
        return texts
    return texts[-1:] or [text for text in [_beside(own, slot, pieces)] if text]


def joined_to_captions(pieces: list[Piece]) -> list[Piece]:
    """A slot joins its own caption first, and then one that it shares, such as its box's number."""
    wanted = {own: _captions(own, slot, pieces) for own in pieces if (slot := own.slot)}
    uses = Counter(text for texts in wanted.values() for text in texts)
    whole = {piece: piece for piece in pieces}  # what each has become a part of
    # The later of two captions is the nearer: a box's own is drawn before its ticks' labels.
    for text in sorted(uses, key=lambda text: (uses[text], -(text.order or 0))):
        owned = list(dict.fromkeys(whole[own] for own, texts in wanted.items() if text in texts))
        piece = _labelled(text, owned)
        whole |= {each: piece for each, part in whole.items() if each is text or part in owned}
    return _with_amounts(list(dict.fromkeys(whole.values())))


def _with_amounts(pieces: list[Piece]) -> list[Piece]:
    """An amount whose caption is only its line's number joins the words at its left."""
    for amount in sorted((p for p in pieces if len(p.parts) == 2), key=lambda p: p.rect):
        number, slot = amount.parts
        is_wide = isinstance(slot, Slot) and slot.is_widget and slot.rect.width > _NUMBER_GAP
        if not is_wide or amount.is_stacked or not Piece(amount.rect, [number]).is_number:
            continue
        if (line := _left_of(amount, pieces)) and line.words and not line.level:
            line.parts += amount.parts
            line.rect, line.is_stacked = around([line.rect, amount.rect]), False
            line.has_caption = isinstance(line.parts[0], Word)
            pieces.remove(amount)
    return pieces


def _goes_on(line: Piece, last: Piece, piece: Piece) -> bool:
    """Whether `piece` is read as the rest of `line`, which ends with `last`."""
    gap, end = piece.rect.left - last.rect.right, line.parts[-1]
    if piece.rows or not are_level(last.rect, piece.rect):
        return False
    if line.is_number and not piece.level:
        first = _first_line(piece)
        return (
            -1 < first.left - last.rect.right < _NUMBER_GAP and abs(first.top - line.rect.top) < 8
        )
    if piece.rect.left < last.rect.left:
        return False
    if line.level or piece.level:
        return bool(line.level and piece.level) and gap < _NUMBER_GAP
    if piece.text[:1] in ("/", ",", "."):
        return gap < _NUMBER_GAP
    slot = next((part for part in piece.parts if isinstance(part, Slot)), None)
    if not (slot and slot.is_widget):
        return False
    lead = Piece(piece.rect, piece.parts[: piece.parts.index(slot)])
    if isinstance(end, Slot) and not lead.parts:
        return not slot.is_tick and gap < _LABEL_GAP
    if slot.is_tick and lead.parts and gap > 2 * _NUMBER_GAP and not last.has_leader:
        return False  # another box's, across the page
    return not (piece.is_stacked or line.is_stacked) and (not lead.parts or lead.is_number)


def joined_lines(ordered: Sequence[Piece]) -> list[Piece]:
    """A line's number, its words, the number again and its amount become one piece."""
    lines: list[Piece] = []
    for at, piece in enumerate(ordered):
        if not (at and lines[-1].parts and _goes_on(lines[-1], ordered[at - 1], piece)):
            lines.append(piece)
            continue
        line = lines.pop()
        lines.append(_merged([line, piece], line.parts + piece.parts))
        lines[-1].level, lines[-1].is_stacked = line.level, piece.is_stacked
        lines[-1].has_caption = not line.level and any(isinstance(p, Slot) for p in lines[-1].parts)
    return lines
