"""A page's geometry as pieces to arrange: its texts, and the slots where values go."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import pairwise

from generator.core.fields import split_row
from generator.core.geometry import Rect, around
from generator.core.keys import Geometry, Region, Word

_LEVELS = {"title": 1, "heading": 2}
_LONGEST_HEADING = 20  # words
_LARGEST_TICK = 16.0
_SIGN_REACH = 14.0


@dataclass(eq=False, slots=True)
class Slot:
    """A box or a widget, whether it is filled or not."""

    rect: Rect
    boxes: list[int]  # their numbers in the geometry
    names: tuple[str, ...] = ()
    is_tick: bool = False
    is_widget: bool = False  # then its captions may not be recorded, and are looked for around it
    captions: list["Piece"] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)  # printed in it, such as a dollar sign


@dataclass(eq=False, slots=True)
class Piece:
    """Words and slots that are read in one go, or else a table."""

    rect: Rect
    parts: list["Word | Slot | None"]  # None breaks the line
    order: int | None = None  # when it was drawn, if it has static words
    level: int = 0  # of a heading
    has_leader: bool = False  # dots lead from its end to what it labels
    has_caption: bool = False  # what comes before its first slot labels it
    is_stacked: bool = False  # its caption is above or below its slots
    rows: Sequence[Sequence[list["Piece"]]] = ()  # of a table; the first has the headings

    @property
    def slot(self) -> Slot | None:
        """Of a piece that is one slot and nothing else."""
        return self.parts[0] if len(self.parts) == 1 and isinstance(self.parts[0], Slot) else None

    @property
    def text(self) -> str:
        return " ".join([part.text for part in self.parts if isinstance(part, Word)])


def middle(rect: Rect) -> float:
    return (rect[1] + rect[3]) / 2


def holds(outer: Rect, inner: Rect) -> bool:
    """Whether the centre of `inner` is in `outer`."""
    x, y = (inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2
    return outer[1] <= y <= outer[3] and outer[0] <= x <= outer[2]


def shared_width(a: Rect, b: Rect) -> float:
    """Less than 0 by the gap, if they are apart."""
    return min(a[2], b[2]) - max(a[0], b[0])


def are_level(a: Rect, b: Rect) -> bool:
    return min(a[3], b[3]) - max(a[1], b[1]) > 0.4 * min(a[3] - a[1], b[3] - b[1])


def first_order(pieces: Sequence[Piece]) -> int | None:
    return min((piece.order for piece in pieces if piece.order is not None), default=None)


def _runs_on(marked: Sequence[Rect], before: int | None, after: int, first: Word) -> bool:
    """Whether two paragraphs are one sentence, which the blank has set line by line."""
    if before is None or len(first.text) < 2 or not (first.text.isalpha() and first.text.islower()):
        return False
    upper, lower = marked[before], marked[after]
    return abs(lower.left - upper.left) < 3 and -2 < lower.top - upper.bottom < 6


def _starts(geometry: Geometry) -> Iterator[int]:
    """Where in the words each text starts. A blank's own paragraphs overrule its blocks."""
    marked = []
    if any(region.kind == "paragraph" for region in geometry.regions):
        marked = [r.rect for r in geometry.regions if r.kind in ("paragraph", *_LEVELS)]
    blocks, current = set(geometry.blocks), None
    if not marked:
        yield from geometry.blocks
        return
    for at, word in enumerate(geometry.words):
        if current is not None and holds(marked[current], word.rect):
            # Text that follows on a paragraph's short last line lies in both rectangles.
            following = marked[current + 1 : current + 2]
            if not (following and marked[current].contains(following[0], 1)):
                continue
            if not holds(following[0], word.rect):
                continue
        after = 0 if current is None else current + 1
        numbers = (*range(after, len(marked)), *range(after))
        found = next((n for n in numbers if holds(marked[n], word.rect)), None)
        if (at in blocks) if found is None else not _runs_on(marked, current, found, word):
            yield at
        current = found


def _without_ornaments(words: Sequence[Word]) -> list[Word]:
    """Leader dots and braces guide the eye, and are not read."""
    return [word for word in words if word.text.strip(".{}")]


def _level(rect: Rect, headings: Sequence[Region]) -> int:
    for each in (each for each in headings if each.rect.overlaps(rect)):
        if abs(each.rect.left - rect.left) < 6 or holds(rect, each.rect):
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


def pieces_of(geometry: Geometry, checkboxes: Set[str]) -> list[Piece]:
    """`checkboxes` are the form's fields of that type, by pattern."""
    headings = [region for region in geometry.regions if region.kind in _LEVELS]
    texts: list[Piece] = []
    text_at: list[Piece | None] = []  # by word
    for start, end in pairwise([*_starts(geometry), len(geometry.words)]):
        text = None
        if words := _without_ornaments(geometry.words[start:end]):
            text = Piece(around([word.rect for word in words]), [*words], start)
            text.has_leader = "." in [w.text for w in geometry.words[start:end][-2:]]
            if len(words) <= _LONGEST_HEADING:
                text.level = _level(text.rect, headings)
            texts.append(text)
        text_at += [text] * (end - start)
    slots = _slots(geometry, checkboxes)
    by_box = {box: slot for slot in slots for box in slot.boxes}
    bounds = [*geometry.blocks, len(geometry.words)]
    for caption in geometry.captions:
        # A block that was found on a blank may take in a neighbour, such as the box's number.
        within = Counter(text_at[bounds[caption.block] : bounds[caption.block + 1]])
        slot, text = by_box[caption.box], max(reversed(within), key=within.__getitem__)
        if text and caption.field is None and text not in slot.captions:
            slot.captions.append(text)
    return texts + [Piece(s.rect, [s], level=_level(s.rect, headings)) for s in slots]


def _takes(slot: Slot, word: Word) -> bool:
    left, top, right, bottom = slot.rect
    is_sideways = word.text == "Code" and word.rect.height > word.rect.width
    if (word.text in ("$", "(") or is_sideways) and not slot.is_tick:
        return holds(Rect(left - _SIGN_REACH, top - 2, right, bottom + 2), word.rect)
    if word.text in (")", "%") and not slot.is_tick:
        return holds(Rect(left, top - 2, right + _SIGN_REACH, bottom + 2), word.rect)
    return bool(slot.boxes) and holds(slot.rect, word.rect)


def with_slots_worded(pieces: list[Piece]) -> list[Piece]:
    """Moves the words that stand in a box, and the signs beside one, into its slot."""
    slots = [(piece, slot) for piece in pieces if (slot := piece.slot)]
    for text in [piece for piece in pieces if piece.order is not None and piece.parts]:
        reach = text.rect.inset(-_SIGN_REACH, 0)
        near = [pair for pair in slots if reach.overlaps(pair[1].rect)]
        near.sort(key=lambda pair: pair[1].rect)
        kept = []
        for word in (part for part in text.parts if near and isinstance(part, Word)):
            if takers := [pair for pair in near if _takes(pair[1], word)]:
                taker = takers[0] if word.text in ")%" else takers[-1]
                taker[0].rect = around([taker[0].rect, word.rect])
                taker[1].words.append(word)
            else:
                kept.append(word)
        if near and len(kept) < len(text.parts):
            text.parts = [*kept]
            text.rect = around([word.rect for word in kept] or [text.rect])
    return [piece for piece in pieces if piece.parts or piece.rows]
