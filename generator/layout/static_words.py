"""A sheet's static words. They are kept as whole lines, and placed one by one only on demand.

A page has hundreds. As objects that live from drawing to writing, they crowd all else out of the
processor's caches.
"""

from math import floor
from typing import TypeAlias

from msgspec import Struct

from generator.core.geometry import rect_of
from generator.core.keys import Word
from generator.pdf.fonts import Line
from generator.pdf.glyphs import EM

# It is written to JSON just as a `Word` is, and costs far less to make.
PlainWord: TypeAlias = tuple[str, tuple[float, float, float, float]]


class _SetLine(Struct, frozen=True, gc=False):
    line: Line
    x: float
    y: float
    size: float
    across: int = 0  # how far a copy has moved it, in hundredths of a point
    down: int = 0


class StaticWords:
    def __init__(self, placed: list[Word]) -> None:
        self._placed = placed
        self._lines: list[_SetLine] = []  # their words follow those that are placed
        self._in_lines = 0

    def __len__(self) -> int:
        return len(self._placed) + self._in_lines

    def add_line(self, line: Line, x: float, y: float, size: float) -> None:
        self._lines.append(_SetLine(line, x, y, size))
        self._in_lines += line.count

    def add_copy(self, part: "StaticWords", across: float, down: float) -> None:
        if part._placed:
            self.placed().extend(
                Word(text, rect.moved(across, down).rounded()) for text, rect in part._placed
            )
        across, down = round(100 * across), round(100 * down)
        self._lines += [
            _SetLine(each.line, each.x, each.y, each.size, each.across + across, each.down + down)
            for each in part._lines
        ]
        self._in_lines += part._in_lines

    def _of_lines(self) -> list[PlainWord]:
        """Rounded as by `in_hundredths`, with what a line's words share worked out once."""
        words = []
        for each in self._lines:
            x, y, scale = 100 * each.x + 0.5, 100 * each.y + 0.5, 100 * each.size / EM
            across, down = each.across, each.down
            for text, left, bottom, right, top in each.line.words():
                x0, x1 = floor(x + left * scale) + across, floor(x + right * scale) + across
                y0, y1 = floor(y - top * scale) + down, floor(y - bottom * scale) + down
                words.append((text, (x0 / 100, y0 / 100, x1 / 100, y1 / 100)))
        return words

    def plain(self) -> list[PlainWord]:
        return [*self._placed, *self._of_lines()]

    def placed(self) -> list[Word]:
        """The list itself, so that a change to it is a change to the sheet."""
        if self._lines:
            self._placed += [Word(text, rect_of(edges)) for text, edges in self._of_lines()]
            self._lines, self._in_lines = [], 0
        return self._placed
