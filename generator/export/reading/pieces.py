"""What a page is arranged from: texts, and the slots where values go. Distances are in points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase

from generator.core.geometry import Rect, around
from generator.core.keys import Word
from generator.layout.nearness import are_level, shared_width
from generator.pdf.phrases import BOX_NUMBER

# What numbers a line or a box: `7`, `12 a`, `(b)`, `H1` or `•`.
_NUMBER = re.compile(r"(?:(?:\d\d?[a-z]?|[A-Za-z]\d?|\(\w\)|•)[.:]?(?: |$)){1,3}")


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
    lead: Sequence["Piece"] = ()  # of a table: headings over several columns, which come before it

    @property
    def slot(self) -> Slot | None:
        """Of a piece that is one slot and nothing else."""
        return self.parts[0] if len(self.parts) == 1 and isinstance(self.parts[0], Slot) else None

    @property
    def is_tick(self) -> bool:
        return bool((slot := self.slot) and slot.is_tick)

    @property
    def is_widget(self) -> bool:
        return bool((slot := self.slot) and slot.is_widget)

    @property
    def names(self) -> tuple[str, ...]:
        return slot.names if (slot := self.slot) else ()

    @property
    def headings(self) -> list["Piece"]:
        """A slot's recorded captions, less those that stand beside it."""
        captions = slot.captions if (slot := self.slot) else ()
        over = (
            text for text in captions if shared_width(text.rect, self.rect) > 0 or self.is_widget
        )
        return [text for text in over if not are_level(text.rect, self.rect)]

    @property
    def is_number(self) -> bool:
        is_text = len(self.parts) <= 3 and len(self.words) == len(self.parts)
        return is_text and bool(_NUMBER.fullmatch(self.text))

    @property
    def box_number(self) -> int | None:
        """Less any letter. A box of several lines is a table, numbered in its first cell."""
        holders = self.rows[0][0] if self.rows else [self]
        first = next((word.text for holder in holders for word in holder.words), "")
        digits = first.rstrip(ascii_lowercase)
        return int(digits) if BOX_NUMBER.fullmatch(first) and digits.isdecimal() else None

    @property
    def words(self) -> list[Word]:
        return [part for part in self.parts if isinstance(part, Word)]

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])


def extent(pieces: Sequence[Piece]) -> Rect:
    return around([piece.rect for piece in pieces])


def first_order(pieces: Sequence[Piece]) -> int | None:
    return min((piece.order for piece in pieces if piece.order is not None), default=None)
