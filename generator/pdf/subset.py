"""Embedding some of a font's glyphs as a PDF font.

As in a word processor's files, Western letters have one-byte codes, which readers know without a
table and read soonest. A subset with any other letter has Unicode's two-byte codes.
"""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import replayRecording
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph as TrueTypeGlyph

from generator.pdf.glyphs import EM, Glyph
from generator.pdf.writer import PdfObject, Resource, stream_object

# Each letter's code in the PDF encoding WinAnsi.
_WIN_ANSI = {bytes([code]).decode("cp1252", "ignore"): code for code in range(0x20, 0x100)}
_ESCAPES = {
    ord(letter): letter if letter.isascii() and letter not in "()\\" else f"\\{code:03o}"
    for letter, code in _WIN_ANSI.items()
    if letter
}
_TABLE_AT = 5  # among a two-byte font's objects; a one-byte font has fewer, and no table
_STANDARD_LETTERS, _OWN_LETTERS = 32, 4  # a descriptor's flags
_BOUNDS = (-200, -300, 1200, 1100)
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <{}> <{}> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


@dataclass(frozen=True, eq=False, kw_only=True)
class Subset(Resource):
    letters: str
    is_bold: bool
    code_bytes: int

    def spelled(self, text: str) -> str:
        """The text as a PDF string, in this font's codes."""
        if self.code_bytes == 1:
            return f"({text.translate(_ESCAPES)})"
        return f"<{text.encode('utf-16-be').hex()}>"

    def misread(self, reading: Callable[[str], str]) -> Resource:
        """The same glyphs, in a font that tells a reader to take each for another letter."""
        code = _WIN_ANSI.__getitem__ if self.code_bytes == 1 else ord
        ranges = sorted((code(letter), code(letter), reading(letter)) for letter in self.letters)
        table = to_unicode(ranges, self.code_bytes)
        return Resource(self.category, self.name, _with_table(self.objects[:_TABLE_AT], table))


class PackedGlyph(NamedTuple):
    """A glyph as a TrueType file holds it. Packing is slow, so a font's subsets share these."""

    data: bytes
    advance: int
    left: int
    points: int
    contours: int


def packed(glyph: Glyph) -> PackedGlyph:
    pen = TTGlyphPen(None)
    replayRecording(glyph.outline, pen)
    shape = pen.glyph()
    left = min((x for x, _ in shape.coordinates), default=0)
    advance = int(glyph.extent.advance)
    return PackedGlyph(
        shape.compile(None), advance, left, len(shape.coordinates), shape.numberOfContours
    )


def _true_type(glyphs: Mapping[str, PackedGlyph]) -> bytes:
    named = {".notdef": PackedGlyph(b"", EM // 2, 0, 0, 0)}
    named |= {f"g{ord(letter)}": glyph for letter, glyph in glyphs.items()}
    builder = FontBuilder(EM, isTTF=True)
    builder.font.recalcBBoxes = False  # which would unpack every glyph
    bounds = dict(zip(("xMin", "yMin", "xMax", "yMax"), _BOUNDS, strict=True))
    builder.updateHead(created=0x7C259DC0, modified=0x7C259DC0, **bounds)  # 1970, so bytes repeat
    builder.setupGlyphOrder(list(named))
    builder.setupGlyf({}, calcGlyphBounds=False)
    builder.font["glyf"].glyphs = {name: TrueTypeGlyph(glyph.data) for name, glyph in named.items()}
    builder.font["maxp"].maxPoints = max(glyph.points for glyph in named.values())
    builder.font["maxp"].maxContours = max(glyph.contours for glyph in named.values())
    builder.setupHorizontalMetrics(
        {name: (each.advance, each.left) for name, each in named.items()}
    )
    widest = max(glyph.advance for glyph in named.values())
    builder.setupHorizontalHeader(ascent=905, descent=-212, advanceWidthMax=widest)
    builder.setupCharacterMap({ord(letter): f"g{ord(letter)}" for letter in glyphs})
    builder.setupPost(keepGlyphNames=False)
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def to_unicode(ranges: Iterable[tuple[int, int, str]], code_bytes: int = 2) -> PdfObject:
    """What a reader takes codes for. A range is its first and last code, and the first's text."""
    width = 2 * code_bytes
    lines = "\n".join(
        f"1 beginbfrange <{first:0{width}X}> <{last:0{width}X}> <{ord(text):04X}> endbfrange"
        for first, last, text in ranges
    )
    return stream_object("", _TO_UNICODE.format("0" * width, "F" * width, lines).encode())


def _described(name: str, glyphs: Mapping[str, PackedGlyph], flags: int) -> list[PdfObject]:
    """A font's second and third objects: its descriptor and its file."""
    program = _true_type(glyphs)
    return [
        PdfObject(
            f"<</Type/FontDescriptor/FontName/{name}/Flags {flags}"
            f"/FontBBox[{' '.join(map(str, _BOUNDS))}]"
            "/ItalicAngle 0/Ascent 905/Descent -212/CapHeight 700/StemV 80/FontFile2 {2} 0 R>>"
        ),
        stream_object(f"/Length1 {len(program)}", program),
    ]


def _with_table(objects: Sequence[PdfObject], table: PdfObject) -> list[PdfObject]:
    """The font, with a table of what its codes stand for as its last object."""
    root = PdfObject(f"{objects[0].head.removesuffix('>>')}/ToUnicode {{{len(objects)}}} 0 R>>")
    return [root, *objects[1:], table]


def _one_byte_font(name: str, glyphs: Mapping[str, PackedGlyph]) -> list[PdfObject]:
    advances = {_WIN_ANSI[letter]: glyph.advance for letter, glyph in glyphs.items()}
    first, last = min(advances), max(advances)
    widths = " ".join(str(advances.get(code, 0)) for code in range(first, last + 1))
    root = PdfObject(
        f"<</Type/Font/Subtype/TrueType/BaseFont/{name}/Encoding/WinAnsiEncoding"
        f"/FirstChar {first}/LastChar {last}/Widths[{widths}]/FontDescriptor {{1}} 0 R>>"
    )
    return [root, *_described(name, glyphs, _STANDARD_LETTERS)]


def _two_byte_font(name: str, glyphs: Mapping[str, PackedGlyph]) -> list[PdfObject]:
    codes = list(map(ord, glyphs))
    glyph_numbers = bytearray(2 * (max(codes) + 1))
    for number, code in enumerate(codes, start=1):
        glyph_numbers[2 * code : 2 * code + 2] = number.to_bytes(2)
    widths = "".join(f"{ord(letter)}[{glyph.advance}]" for letter, glyph in glyphs.items())
    return [
        PdfObject(
            f"<</Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H"
            "/DescendantFonts[{3} 0 R]>>"
        ),
        *_described(name, glyphs, _OWN_LETTERS),
        PdfObject(
            f"<</Type/Font/Subtype/CIDFontType2/BaseFont/{name}/W[{widths}]"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            "/FontDescriptor {1} 0 R/CIDToGIDMap {4} 0 R>>"
        ),
        stream_object("", bytes(glyph_numbers)),
    ]


def embedded(name: str, glyphs: Mapping[str, PackedGlyph]) -> tuple[int, list[PdfObject]]:
    """The bytes in each of the font's codes, and its objects."""
    if glyphs.keys() <= _WIN_ANSI.keys():
        return 1, _one_byte_font(name, glyphs)
    table = to_unicode((ord(letter), ord(letter), letter) for letter in glyphs)
    return 2, _with_table(_two_byte_font(name, glyphs), table)
