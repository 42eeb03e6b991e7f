"""Static text: wrapping it quickly, and the passages in `wording.toml`."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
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


@lru_cache(maxsize=256)  # Widths differ from house to house, so only recent calls come again.
def wrapped(text: str, width: float, style: Style) -> tuple[str, ...]:
    extent = font(style.face).extent
    limit, space = width * EM / style.size, extent(" ").advance
    lines = []
    for part in text.split("\n"):
        words: list[str] = []
        used = 0.0
        for word in part.split():
            advance = extent(word).advance
            if words and used + advance > limit:
                lines.append(" ".join(words))
                words, used = [], 0.0
            words.append(word)
            used += advance + space
        lines.append(" ".join(words))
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
