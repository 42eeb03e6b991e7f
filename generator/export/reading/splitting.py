"""Splitting a page's geometry into pieces."""

from collections.abc import Sequence, Set
from itertools import pairwise

from generator.core.fields import split_row
from generator.core.geometry import Rect, around
from generator.core.keys import Geometry, Region, Word
from generator.export.reading.pieces import Piece, Slot
from generator.layout.found_blocks import is_ornament
from generator.layout.nearness import holds

_LEVELS = {"title": 1, "heading": 2}
_LONGEST_HEADING = 20  # words
_LARGEST_TICK = 16.0
_DASHES = ("-", "\N{EN DASH}")
_SIGN_REACH = 14.0
_STRIP = 16  # points; slots are looked up by the strips of the page that they touch


def _level(rect: Rect, headings: Sequence[Region]) -> int:
    for each in headings:
        if not each.rect.overlaps(rect):
            continue
        # A blank's heading of two lines may have other words beside its second.
        edges = abs(each.rect.left - rect.left), abs(each.rect.top - rect.top)
        if min(edges) < 6 or holds(rect, each.rect):
            return _LEVELS[each.kind]
    return 0


def _slots(geometry: Geometry, checkboxes: Set[str]) -> list[Slot]:
    """The boxes in one widget, such as the cells of a comb, are one slot."""
    widgets = [
        Slot(rect.inset(0.5, 1), [], is_tick=kind == "checkbox", is_widget=True)
        for kind, rect in ((region.kind, region.rect) for region in geometry.regions)
        if kind in ("checkbox", "entry")
    ]
    slots = []
    for at, (names, rect) in enumerate(geometry.boxes):
        if widget := next((each for each in widgets if holds(each.rect, rect)), None):
            widget.boxes.append(at)
            widget.names += tuple(name for name in names if name not in widget.names)
            continue
        # A checkbox may also have a larger box, for a legend such as CORRECTED.
        is_small = max(rect.width, rect.height) < _LARGEST_TICK
        is_tick = is_small and any(split_row(name)[0] in checkboxes for name in names)
        slots.append(Slot(rect, [at], names, is_tick))
    for widget in widgets:
        if widget.boxes:
            widget.rect = around([geometry.boxes[at].rect for at in widget.boxes])
    return slots + widgets


def _strips(rect: Rect) -> range:
    return range(int(rect.top // _STRIP), int(rect.bottom // _STRIP) + 1)


def _takes(slot: Slot, word: Word) -> bool:
    left, top, right, bottom = slot.rect
    is_sideways = word.text == "Code" and word.rect.height > word.rect.width
    is_separator = word.text in _DASHES and slot.is_widget  # as between the parts of an SSN
    if (word.text in ("$", "(") or is_sideways or is_separator) and not slot.is_tick:
        above = _SIGN_REACH if is_sideways else 2
        return holds(Rect(left - _SIGN_REACH, top - above, right, bottom + 2), word.rect)
    if word.text in (")", "%") and not slot.is_tick:
        return holds(Rect(left, top - 2, right + _SIGN_REACH, bottom + 2), word.rect)
    return bool(slot.boxes) and holds(slot.rect, word.rect)


def _with_slots_worded(texts: Sequence[Piece], slots: Sequence[tuple[Piece, Slot]]) -> list[Piece]:
    """Moves the words that stand in a box, and the signs beside one, into its slot."""
    by_strip: dict[int, list[tuple[Piece, Slot]]] = {}
    for piece, slot in slots:
        for strip in _strips(piece.rect):
            by_strip.setdefault(strip, []).append((piece, slot))
    for text in texts:
        reach, words = text.rect.inset(-_SIGN_REACH, -4), text.words
        pairs = (pair for strip in _strips(reach) for pair in by_strip.get(strip, ()))
        near = [pair for pair in pairs if reach.overlaps(pair[1].rect)]
        for word in words if near else ():
            if takers := [pair for pair in near if _takes(pair[1], word)]:
                piece, slot = (min if word.text in ")%" else max)(takers, key=lambda t: t[1].rect)
                piece.rect = around([piece.rect, word.rect])
                slot.words.append(word)
                text.parts.remove(word)
        if 0 < len(text.parts) < len(words):
            text.rect = around([word.rect for word in text.words])
    return [*(text for text in texts if text.parts), *(piece for piece, _ in slots)]


def pieces_of(geometry: Geometry, checkboxes: Set[str]) -> list[Piece]:
    """`checkboxes` are the form's fields of that type, by pattern."""
    headings = [region for region in geometry.regions if region.kind in _LEVELS]
    texts: dict[int, Piece] = {}  # by block
    for block, (start, end) in enumerate(pairwise([*geometry.blocks, len(geometry.words)])):
        if words := [word for word in geometry.words[start:end] if not is_ornament(word)]:
            text = texts[block] = Piece(around([word.rect for word in words]), [*words], start)
            text.has_leader = any(word.text == "." for word in geometry.words[end - 1 : end + 1])
            if len(words) <= _LONGEST_HEADING:
                text.level = _level(text.rect, headings)
    slots = _slots(geometry, checkboxes)
    by_box = {box: slot for slot in slots for box in slot.boxes}
    for caption in geometry.captions:
        slot, text = by_box[caption.box], texts[caption.block]
        if caption.field is None and text not in slot.captions:
            slot.captions.append(text)
    boxes = [(Piece(s.rect, [s], level=_level(s.rect, headings)), s) for s in slots]
    return _with_slots_worded([*texts.values()], boxes)
