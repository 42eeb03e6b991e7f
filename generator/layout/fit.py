"""Fitting lines of text into a box, by shrinking and wrapping and never by clipping."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from generator.core.errors import DrawError
from generator.core.geometry import Rect
from generator.pdf.faces import Style
from generator.pdf.fonts import Font, font
from generator.pdf.glyphs import EM

Align: TypeAlias = Literal["left", "center", "right"]
Anchor: TypeAlias = Literal["top", "middle", "bottom"]

LEGIBLE_SIZE = 6.0
LINE_HEIGHT = 1.35  # of a box for one line, in ems
_LEADING = 1150
_LINE_GAP = 60
_SHRINK_BEFORE_WRAPPING = 0.85
_SHARE = {"left": 0.0, "top": 0.0, "center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}


class Piece(Struct, frozen=True, gc=False):
    """A value, or static words when `name` is None."""

    text: str
    name: str | None = None
    wraps: bool = True
    spaces_before: int = 1
    suffix: str = ""
    is_amount: bool = False


# A piece, the x and y where its baseline starts, its type size, and the spaces after it.
PlacedPiece: TypeAlias = tuple[Piece, float, float, float, int]
_Line: TypeAlias = Sequence[Piece]


def _text(line: _Line) -> str:
    if len(line) == 1:
        return line[0].text + line[0].suffix
    return "".join([" " * p.spaces_before + p.text + p.suffix for p in line]).lstrip()


def _wrap(line: _Line, measure: Font, limit: float) -> list[list[Piece]]:
    """Widths are added up word by word, which is exact, since no font is kerned."""
    rows: list[list[Piece]] = [[]]
    space, width = measure.extent(" ").advance, 0.0
    for piece in line:
        words = piece.text.split(" ") if piece.wraps else [piece.text]
        start, gap = 0, space * piece.spaces_before  # `start` is its first word in the newest row
        for at, word in enumerate(words):
            advance = measure.extent(word + piece.suffix if at == len(words) - 1 else word).advance
            if not (at or rows[-1]):
                width = advance
            elif width + gap + advance <= limit:
                width += gap + advance
            else:
                if at:
                    rows[-1].append(replace(piece, text=" ".join(words[start:at]), suffix=""))
                rows.append([])
                start, width = at, advance
            gap = space
        rows[-1].append(replace(piece, text=" ".join(words[start:])))
    return rows


class _Stack:
    """A stack of lines, measured in thousandths of an em."""

    __slots__ = ("baselines", "drop", "lines", "rise", "width", "widths")

    def __init__(self, lines: Sequence[_Line], measure: Font) -> None:
        width, _, bottom, _, self.rise = measure.extent(_text(lines[0]))
        self.lines, self.widths, self.baselines = lines, [width], [0.0]
        for line in lines[1:]:
            above = bottom
            width, _, bottom, _, top = measure.extent(_text(line))
            self.widths.append(width)
            self.baselines.append(self.baselines[-1] + max(_LEADING, top - above + _LINE_GAP))
        self.width, self.drop = max(self.widths), self.baselines[-1] - bottom

    def largest_size(self, rect: Rect) -> float:
        size = EM * min(rect.width / self.width, rect.height / max(self.rise + self.drop, 1))
        return int(size * 4) / 4


def _arrange(
    lines: Sequence[_Line], rect: Rect, style: Style, measure: Font, least: float
) -> tuple[_Stack, float]:
    stack = _Stack(lines, measure)
    size = min(style.size, stack.largest_size(rect))
    if size < style.size * _SHRINK_BEFORE_WRAPPING or size < least:
        trial = style.size
        while trial > size and trial >= least:
            limit = rect.width * EM / trial
            wrapped = _Stack(
                [row for line in lines for row in _wrap(line, measure, limit)], measure
            )
            if wrapped.largest_size(rect) >= int(trial * 4) / 4:
                return wrapped, min(trial, wrapped.largest_size(rect))
            trial = (int(trial * 4) - 1) / 4
    if size < least:
        names = ", ".join(piece.name for line in lines for piece in line if piece.name)
        raise DrawError(
            f"{names or 'the text'} ({' / '.join(map(_text, lines))[:200]!r}) does not fit its box "
            f"of {rect.width:.0f} by {rect.height:.0f} points at the legible minimum of "
            f"{least:g}; shorten the value or widen the box"
        )
    return stack, size


def fit(
    lines: Sequence[_Line],
    rect: Rect,
    style: Style,
    align: Align = "left",
    anchor: Anchor = "middle",
    least: float = LEGIBLE_SIZE,
) -> list[PlacedPiece]:
    measure, (left, top, right, bottom) = font(style.face), rect
    if len(lines) == 1 == len(lines[0]) and anchor == "middle":
        # Most boxes hold one piece with room to spare, which needs no arranging.
        piece, scale = lines[0][0], style.size / EM
        advance, _, lowest, _, highest = measure.extent(piece.text + piece.suffix)
        y = (top + bottom + measure.cap_height * scale) / 2
        spare = right - left - advance * scale
        if spare >= 0 and top <= y - highest * scale and y - lowest * scale <= bottom:
            return [(piece, left + spare * _SHARE[align], y, style.size, 1)]
    stack, size = _arrange(lines, rect, style, measure, min(least, style.size))
    scale = size / EM
    # Align by cap height, so that neighbouring boxes share a baseline. Then keep the ink inside.
    body = (measure.cap_height + stack.baselines[-1]) * scale
    margin = 0 if anchor == "middle" else 0.22 * size
    first = top + margin + (bottom - top - 2 * margin - body) * _SHARE[anchor]
    first += measure.cap_height * scale
    first = min(max(first, top + stack.rise * scale), bottom - stack.drop * scale)
    placed: list[PlacedPiece] = []
    for line, width, baseline in zip(stack.lines, stack.widths, stack.baselines, strict=True):
        x = left + (right - left - width * scale) * _SHARE[align]
        for piece, following in zip_longest(line, line[1:]):
            spaces = following.spaces_before if following else 1
            placed.append((piece, x, first + baseline * scale, size, spaces))
            if following:
                x += measure.extent(piece.text + piece.suffix + " " * spaces).advance * scale
    return placed


def text_width(text: str, style: Style) -> float:
    return font(style.face).extent(text).advance * style.size / EM


def wrapped_height(text: str, width: float, style: Style) -> float:
    """The height of a box that holds `text` at full size, anchored at the top."""
    return lines_height([[Piece(line)] for line in text.split("\n")], width, style)


def lines_height(lines: Sequence[_Line], width: float, style: Style) -> float:
    measure = font(style.face)
    limit = width * EM / style.size
    if len(lines) == 1 and measure.extent(_text(lines[0])).advance <= limit:
        return LINE_HEIGHT * style.size
    rows = [row for line in lines for row in _wrap(line, measure, limit)]
    return (_Stack(rows, measure).baselines[-1] / EM + LINE_HEIGHT) * style.size


def lines_width(lines: Sequence[_Line], style: Style) -> tuple[float, float]:
    """The width of the widest line, and of the widest part that cannot wrap."""
    extent = font(style.face).extent
    if len(lines) == 1 == len(lines[0]):
        piece = lines[0][0]
        if not piece.wraps or " " not in piece.text:
            width = extent(piece.text + piece.suffix).advance * style.size / EM
            return width, width
    whole = least = 0.0
    for line in lines:
        whole = max(whole, extent(_text(line)).advance)
        for piece in line:
            text = piece.text + piece.suffix
            for word in text.split(" ") if piece.wraps else (text,):
                least = max(least, extent(word).advance)
    return whole * style.size / EM, least * style.size / EM
