"""Pieces of a page's content, as PDF operators. Their y runs up from the foot of the page."""

from functools import lru_cache

from msgspec import Struct

from generator.pdf.faces import Colour, Style
from generator.pdf.fonts import font
from generator.pdf.glyphs import EM
from generator.pdf.writer import Resource


class Stroke(Struct, frozen=True, gc=False):
    """PDF operators, and the font that they need."""

    operators: str
    resource: Resource | None = None

    def moved(self, across: float, down: float) -> "Stroke":
        return Stroke(f"q {move(across, down)} {self.operators}Q\n", self.resource)


class _Text(Stroke, frozen=True, gc=False):
    """One line of text. It keeps its parts, so that it can be set again in another place."""

    resource: Resource
    string: str
    x: float
    y: float
    style: Style

    def moved(self, across: float, down: float) -> Stroke:
        if not (across or down):
            return self
        return text_stroke(self.resource, self.string, self.x + across, self.y - down, self.style)


def move(across: float, down: float) -> str:
    """The operator that moves all that follows it."""
    return f"1 0 0 1 {across:g} {0 - down:g} cm"


@lru_cache(maxsize=256)
def rgb(colour: Colour) -> str:
    return " ".join(f"{channel:.3g}" for channel in colour)


@lru_cache(maxsize=4096)
def _text_start(name: str, style: Style) -> str:
    return f"{rgb(style.colour)} rg BT/{name} {style.size:g} Tf "


def text_stroke(subset: Resource, string: str, x: float, y: float, style: Style) -> Stroke:
    """`string` is the text as the font's subset spells it."""
    operators = f"{_text_start(subset.name, style)}{x:.2f} {y:.2f} Td{string}Tj ET\n"
    return _Text(operators, subset, string, x, y, style)


def outline_stroke(text: str, x: float, y: float, style: Style) -> Stroke:
    scale = f"{style.size / EM:g}"
    return Stroke(
        f"{rgb(style.colour)} rg q {scale} 0 0 {scale} {x:.2f} {y:.2f} cm\n"
        f"{''.join(map(font(style.face).path, text))}Q\n"
    )
