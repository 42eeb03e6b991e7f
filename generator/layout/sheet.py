"""One page being drawn: its static art, and the marks laid over it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple, cast

import msgspec

from generator.core.geometry import Point, Rect, in_hundredths
from generator.core.keys import (
    SMALLEST_HEADING,
    Box,
    Caption,
    Gap,
    Geometry,
    Ink,
    Region,
    Word,
    text_region,
)
from generator.layout.fit import Align, Anchor, Piece, fit
from generator.layout.geometry_file import GeometryFile, combined, geometry_id
from generator.layout.static_words import StaticWords
from generator.layout.strokes import Stroke as Stroke
from generator.layout.strokes import outline_stroke, rgb, text_stroke
from generator.layout.watermark import watermark
from generator.pdf.faces import BLACK, Colour, Style
from generator.pdf.fonts import font
from generator.pdf.glyphs import EM
from generator.pdf.writer import PdfPage

LETTER = (612.0, 792.0)
_SMALLEST_CAPTION = 4.0


class PlacedMark(NamedTuple):
    """One line of a value. Both the page and the key are written from it."""

    name: str
    text: str
    ink: Ink
    rect: Rect
    suffix: str
    style: Style
    strokes: tuple[Stroke, ...]
    after: int = 0  # how many static strokes came before it
    gaps: tuple[Gap, ...] = ()


class Sign(NamedTuple):
    """Where a habit that has no words shows, such as a barcode."""

    habit: str
    rect: Rect


@dataclass(frozen=True, eq=False)
class Art:
    """The part of a page that every document of a layout shares."""

    page: PdfPage
    geometry: Geometry
    banner: Rect | None = None  # the box kept free for a stamp

    @cached_property
    def geometry_id(self) -> str:
        return geometry_id(msgspec.msgpack.encode(self.geometry))


class Sheet:
    """Places are in points from the top left; text is placed by its baseline."""

    def __init__(self, width: float, height: float, art: Art | None = None) -> None:
        self.width, self.height, self.art = width, height, art
        self.strokes: list[Stroke] = []
        self.static_words = StaticWords([])
        self.blocks: list[int] = []
        self.boxes: list[Box] = []
        self.captions: list[Caption] = []
        self.regions: list[Region] = []
        self.marks: list[PlacedMark] = []
        self.signs: list[Sign] = []
        self.watermark: float | None = None  # its grey, on a specimen
        self.offset: Point = (0, 0)  # how far every mark sits off its box

    @property
    def words(self) -> list[Word]:
        return self.static_words.placed()

    @words.setter
    def words(self, words: list[Word]) -> None:
        self.static_words = StaticWords(words)

    def _area(self, rect: Rect) -> str:
        left, top, right, bottom = rect
        return f"{left:.2f} {self.height - bottom:.2f} {right - left:.2f} {bottom - top:.2f}"

    def shade(self, rect: Rect, colour: Colour) -> None:
        self.strokes.append(Stroke(f"{rgb(colour)} rg {self._area(rect)} re f\n"))

    def polygon(self, corners: Iterable[Point], colour: Colour) -> None:
        first, *rest = (f"{x:.2f} {self.height - y:.2f}" for x, y in corners)
        self.strokes.append(Stroke(f"{rgb(colour)} rg {first} m {' l '.join(rest)} l f\n"))

    def frame(self, rect: Rect, weight: float = 0.6, colour: Colour = BLACK) -> None:
        self.strokes.append(Stroke(f"{rgb(colour)} RG {weight:g} w {self._area(rect)} re S\n"))

    def rule(
        self, line: Rect, weight: float = 0.6, colour: Colour = BLACK, dashed: bool = False
    ) -> None:
        """From the top left of `line` to its bottom right."""
        x0, y0, x1, y1 = line
        path = f"{x0:.2f} {self.height - y0:.2f} m {x1:.2f} {self.height - y1:.2f} l S"
        path = f"[3 2] 0 d {path} [] 0 d" if dashed else path
        self.strokes.append(Stroke(f"{rgb(colour)} RG {weight:g} w {path}\n"))

    def label(
        self, text: str, x: float, y: float, style: Style, align: Align = "left", end: str = " "
    ) -> float:
        """One line of static text. Returns where it ends.

        `end` is drawn after it: without a real space, readers run close neighbours together.
        """
        face, size, _ = style
        line = font(face).line(text, end)
        width = line.advance * size / EM
        if align != "left":
            x -= width if align == "right" else width / 2
        self.strokes.append(text_stroke(line.subset, line.string, x, self.height - y, style))
        if line.count:
            self.blocks.append(len(self.static_words))
            self.static_words.add_line(line, x, y, size)
            if size >= SMALLEST_HEADING and face.is_bold:
                self.regions.append(text_region(in_hundredths(x, y - size / 2, x + width, y), size))
        return x + width

    def start_table(self, head: Rect, lefts: Iterable[float]) -> None:
        """`lefts` are where its columns start. Without headings, `head` has no height."""
        columns = tuple([round(left - head.left, 2) for left in lefts])
        self.regions.append(Region("head", head.rounded(), columns))

    def add_row(self, strip: Rect) -> None:
        self.regions.append(Region("row", strip.rounded()))

    def join_blocks(self, first: int) -> int | None:
        """Make one block of the labels drawn since `len(blocks)` was `first`.

        Returns that block, or None if they had no words.
        """
        del self.blocks[first + 1 :]
        return first if first < len(self.blocks) else None

    def link(self, *blocks: int | None) -> None:
        """Record these blocks as captions of the newest box."""
        for block in blocks:
            if block is not None:
                self.captions.append(Caption(block, len(self.boxes) - 1))

    def paragraph(
        self, text: str, rect: Rect, style: Style, align: Align = "left", anchor: Anchor = "top"
    ) -> float:
        """Static text, wrapped and shrunk to fit. Returns the bottom of its last line."""
        bottom, first = rect.top, len(self.blocks)
        lines = [[Piece(line)] for line in text.split("\n") if line.strip()]
        for piece, x, y, size, _ in fit(lines, rect, style, align, anchor, _SMALLEST_CAPTION):
            self.label(piece.text, x, y, style if size == style.size else style._replace(size=size))
            bottom = y + 0.22 * size
        self.join_blocks(first)
        return bottom

    def mark(
        self, name: str, text: str, x: float, y: float, style: Style, ink: Ink, suffix: str = " "
    ) -> None:
        """One line of a value. `suffix` is any punctuation and spaces that follow it."""
        face, size, punctuation = font(style.face), style.size, suffix.rstrip()
        if ink == "text":
            subset = face.resource(text + suffix)
            stroke = text_stroke(subset, subset.spelled(text + suffix), x, self.height - y, style)
        else:
            stroke = outline_stroke(text + punctuation, x, self.height - y, style)
        _, left, bottom, right, top = face.extent(text)
        scale = size / EM
        rect = in_hundredths(
            x + left * scale, y - top * scale, x + right * scale, y - bottom * scale
        )
        gaps = face.gaps(text, size) if " " in text else ()
        after = len(self.strokes)
        mark = PlacedMark(name, text, ink, rect, punctuation, style, (stroke,), after, gaps)
        self.marks.append(mark)

    def pdf_page(self, with_art: bool = True) -> PdfPage:
        """Without the art, it holds only what this document adds."""
        # Shapes go first, so that they cover no text. Text stays in the order it was drawn in.
        text = [(2 * at + 1, stroke) for at, stroke in enumerate(self.strokes) if stroke.resource]
        text += [(2 * mark.after, stroke) for mark in self.marks for stroke in mark.strokes]
        text.sort(key=itemgetter(0))
        strokes = [s for s in self.strokes if not s.resource]
        if self.watermark is not None:
            boxes = [*self.boxes, *(self.art.geometry.boxes if self.art else ())]
            places = [box.rect for box in boxes], [mark.rect for mark in self.marks]
            strokes.append(Stroke(watermark(self.width, self.height, self.watermark, *places)))
        strokes += [stroke for _, stroke in text]
        art = self.art.page if self.art and with_art else PdfPage(0, 0, "", ())
        resources = [*art.resources, *(s.resource for s in strokes if s.resource)]
        content = art.content + "".join([stroke.operators for stroke in strokes])
        return PdfPage(self.width, self.height, content, list(dict.fromkeys(resources)))

    def _own_geometry(self, words: list[Word]) -> Geometry:
        return Geometry(
            self.width, self.height, self.boxes, words, self.blocks, self.captions, self.regions
        )

    def whole_geometry(self) -> Geometry:
        """The boxes, static words and captions, with those of the art."""
        if self.art and not (self.static_words or self.boxes):
            return self.art.geometry
        own = self._own_geometry(self.words)
        return combined(self.art.geometry, own) if self.art else own

    def geometry_file(self) -> GeometryFile:
        art = self.art
        if art and not (self.static_words or self.boxes):
            return GeometryFile(art.geometry_id, art.geometry, b"")
        own = msgspec.json.encode(self._own_geometry(cast("list[Word]", self.static_words.plain())))
        if art:
            return GeometryFile(geometry_id(art.geometry_id.encode() + own), art.geometry, own)
        return GeometryFile(geometry_id(own), None, own)
