"""Measuring a line of text, and drawing it as real text or as outlines."""

import threading
from array import array
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache, partial
from typing import TypeAlias
from weakref import WeakValueDictionary

from msgspec import Struct

from generator.core.errors import DrawError
from generator.core.keys import Gap
from generator.core.stream import digest
from generator.pdf.faces import Face
from generator.pdf.font_cache import kept
from generator.pdf.font_files import font_bytes
from generator.pdf.glyphs import EM, Extent, FontFile, Glyph, filled_path
from generator.pdf.subset import Subset as Subset
from generator.pdf.subset import embedded, packed
from generator.pdf.writer import PdfObject

_BASIC = frozenset([*map(chr, range(0x20, 0x7F)), *"§·–—‘’“”•†"])
_WESTERN = _BASIC | frozenset(map(chr, range(0xA1, 0x100)))
_FIGURES = "0123456789,.$-()"  # nearly all that is drawn as outlines
_KEPT_EXTENTS = 2048  # of each font
# Two threads may make the same subset at once. They must share one, or a file would embed both.
_subsets: WeakValueDictionary[str, Subset] = WeakValueDictionary()
_subsets_lock = threading.Lock()
_extent_of: Callable[[tuple[float, ...]], Extent] = partial(tuple.__new__, Extent)


# A word, and the left, bottom, right and top of its ink, from where its line starts.
WordInk: TypeAlias = tuple[str, float, float, float, float]


class Line(Struct, frozen=True, gc=False):
    """A line of static text, in thousandths of an em."""

    text: str
    advance: float
    subset: Subset
    string: str  # as the subset spells it
    count: int  # of its words
    edges: "array[float]"  # four for each word, which is far smaller than an object for each

    def words(self) -> Iterator[WordInk]:
        edge = iter(self.edges)
        return zip(self.text.split(), edge, edge, edge, edge)  # noqa: B905 (a keyword is slow)


class _Letters(Struct):
    """Some of a font's letters, measured and embedded."""

    extents: dict[str, tuple[float, ...]]  # plain tuples unpack fastest
    code: str  # a hash of the face and the letters
    is_bold: bool
    objects: list[PdfObject]
    code_bytes: int


class _Measured(dict[str, Extent]):
    """Extents by text. A hit costs far less than in an `lru_cache`, and a page has hundreds."""

    def __init__(self, measure: Callable[[str], Extent]) -> None:
        self._measure = measure

    def __missing__(self, text: str) -> Extent:
        if len(self) >= _KEPT_EXTENTS:
            self.clear()
        extent = self[text] = self._measure(text)
        return extent


class Font:
    def __init__(self, face: Face) -> None:
        self._face = face
        font_bytes(face)  # checks its hash, even if all that is needed of it has been kept
        self._letters = kept(face, "letters", str, lambda: "".join(self._file.names))
        self._extents: dict[str, tuple[float, ...]] = {}
        self.glyph = partial(_kept_glyphs, self)
        self.extent = _Measured(self._extent).__getitem__
        self.line = partial(_kept_lines, self)
        self.gaps = partial(_kept_gaps, self)
        self.path = cache(self._path)
        self._packed = cache(lambda character: packed(self.glyph(character)))
        self._western = cache(partial(self._shared_subset, "western", _WESTERN))
        self._own_subset = lru_cache(maxsize=64)(lambda own: self._subset(self._embed(own)))
        self._basic = self._shared_subset("basic", _BASIC)
        self.cap_height = self.extent("H").top
        self._space = self.extent(" ").advance

    @cached_property
    def _file(self) -> FontFile:
        return FontFile(self._face)

    def has(self, text: str) -> bool:
        return all(character in self._letters for character in text)

    def _glyph(self, character: str) -> Glyph:
        if character not in self._letters or not character.isprintable():
            raise DrawError(
                f"the font {self._face.file} has no glyph for {character!r} "
                f"(U+{ord(character):04X}); spell the value without it"
            )
        return self._file.glyph(character)

    def _new_extent(self, character: str) -> tuple[float, ...]:
        if character in _WESTERN:
            self._western()
        if character not in self._extents:
            self._extents[character] = tuple(self.glyph(character).extent)
        return self._extents[character]

    def _extent(self, text: str) -> Extent:
        extents = self._extents
        x = right = 0.0
        left = bottom = 1e9
        top = -1e9
        for character in text:
            try:
                advance, x0, y0, x1, y1 = extents[character]
            except KeyError:
                advance, x0, y0, x1, y1 = self._new_extent(character)
            if x1 > x0:
                if x + x0 < left:
                    left = x + x0
                if x + x1 > right:
                    right = x + x1
                if y0 < bottom:
                    bottom = y0
                if y1 > top:
                    top = y1
            x += advance
        return _extent_of((x, left, bottom, right, top) if top > bottom else (x, 0, 0, 0, 0))

    def _word_edges(self, text: str) -> tuple[float, list[float]]:
        """The advance of a line, and the left, bottom, right and top of each word in turn."""
        extent, x, edges = self.extent, 0.0, list[float]()
        for word in text.split(" "):
            advance, left, bottom, right, top = extent(word)
            if word:
                edges += x + left, bottom, x + right, top
            x += advance + self._space
        return x - self._space, edges

    def _line(self, text: str, end: str) -> Line:
        """`end` is in its string, and is no part of its words or its advance."""
        advance, edges = self._word_edges(text)
        subset = self.resource(text + end)
        string = subset.spelled(text + end)
        return Line(text, advance, subset, string, len(edges) // 4, array("d", edges))

    def _gaps(self, text: str, size: float) -> tuple[Gap, ...]:
        """Where the ink stops and starts again between words, in points from its left."""
        left, scale, edges = self.extent(text).left, size / EM, self._word_edges(text)[1]
        gaps = []
        for stop, resume in zip(edges[2::4], edges[4::4], strict=False):
            start, end = (stop - left) * scale, (resume - left) * scale
            gaps.append((round(10 * start) / 10, round(10 * end) / 10))  # faster than round(_, 1)
        return tuple(gaps)

    def _path(self, character: str) -> str:
        """Paints the glyph, then moves the origin past it."""
        return self._figures[character] if character in _FIGURES else self._trace(character)

    @cached_property
    def _figures(self) -> dict[str, str]:
        return kept(
            self._face, "figures", dict[str, str], lambda: {c: self._trace(c) for c in _FIGURES}
        )

    def _trace(self, character: str) -> str:
        glyph = self.glyph(character)
        return f"{filled_path(glyph.outline)} 1 0 0 1 {glyph.extent.advance} 0 cm\n"

    def resource(self, text: str) -> Subset:
        """Nearly every line uses one of two shared subsets. Any other gets its own."""
        if text.isascii() or _BASIC.issuperset(text):
            return self._basic
        if _WESTERN.issuperset(text):
            return self._western()
        return self._own_subset(frozenset(text))

    def _shared_subset(self, part: str, letters: frozenset[str]) -> Subset:
        return self._subset(kept(self._face, part, _Letters, partial(self._embed, letters)))

    def _embed(self, letters: frozenset[str]) -> _Letters:
        present = sorted(c for c in letters if c in self._letters and c.isprintable())
        code = digest(*map(str, self._face), *present)
        tag = "".join(chr(ord("A") + int(digit, 16)) for digit in code[:6])
        family = "".join(filter(str.isalnum, self._face.file.split("[")[0].removesuffix(".ttf")))
        name = f"{tag}+{family}{'-Bold' if (self._face.weight or 0) >= 600 else ''}"
        extents = {c: self._extents.get(c) or tuple(self.glyph(c).extent) for c in present}
        code_bytes, objects = embedded(name, {each: self._packed(each) for each in present})
        return _Letters(extents, code, name.endswith("Bold"), objects, code_bytes)

    def _subset(self, letters: _Letters) -> Subset:
        self._extents.update(letters.extents)
        subset = Subset(
            "Font",
            f"F{letters.code[:8]}",
            letters.objects,
            letters="".join(letters.extents),
            is_bold=letters.is_bold,
            code_bytes=letters.code_bytes,
        )
        with _subsets_lock:
            return _subsets.setdefault(letters.code, subset)


# All fonts share these. With a cache for each of thirty fonts, a long build would fill 150 MB.
_kept_glyphs = lru_cache(maxsize=512)(Font._glyph)
_kept_lines = lru_cache(maxsize=4096)(Font._line)
_kept_gaps = lru_cache(maxsize=256)(Font._gaps)

font = cache(Font)
