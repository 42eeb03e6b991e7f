"""Static text: wrapping it quickly, and the passages in `wording.toml`."""

import tomllib
from array import array
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from math import floor
from typing import Any

from generator.layout.box_text import names_in
from generator.layout.fit import Piece, lines_width
from generator.layout.mailing.copies import OTHER_COPIES
from generator.pdf.faces import Face, Style
from generator.pdf.fonts import font
from generator.pdf.glyphs import EM

LEADING = 1.22


class Words(str):
    """Static text that is never read as a box text, even if it is "d" or has braces."""


def is_static(box_text: str) -> bool:
    return isinstance(box_text, Words) or not names_in(box_text)


@lru_cache(maxsize=4096)
def _word_starts(part: str, face: Face) -> "array[float]":
    """Where each word would start if all were on one line, and where one more would."""
    extent = font(face).extent
    space = extent(" ").advance
    return array(
        "d", accumulate([extent(word).advance + space for word in part.split()], initial=0)
    )


def wrapped(text: str, width: float, style: Style) -> tuple[str, ...]:
    # Advances are whole numbers, so with a whole limit these sums are exact.
    limit = floor(width * EM / style.size) + font(style.face).extent(" ").advance
    lines = []
    for part in text.split("\n"):
        words, starts, first = part.split(), _word_starts(part, style.face), 0
        while (end := max(bisect_right(starts, starts[first] + limit) - 1, first + 1)) < len(words):
            lines.append(" ".join(words[first:end]))
            first = end
        lines.append(" ".join(words[first:]))
    return tuple(lines)


def static_width(text: str, style: Style) -> tuple[float, float]:
    """Of its widest line, and of its widest word."""
    whole, least = _widths_in_font_units(text, style.face)
    return whole * style.size / EM, least * style.size / EM


@lru_cache(maxsize=8192)
def _widths_in_font_units(text: str, face: Face) -> tuple[float, float]:
    return lines_width([[Piece(line)] for line in text.split("\n")], Style(face, EM))


@cache
def wording() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "wording.toml").read_text("utf-8"))


def notice(form_number: str, copy: str = "B") -> str:
    """What a copy of a form tells its recipient about filing it, or about the IRS's copy."""
    if other := OTHER_COPIES.get(form_number, {}).get(copy):
        return other.notice
    legends: dict[str, str] = wording()["legends"]
    return next(text for start, text in legends.items() if form_number.startswith(start))
