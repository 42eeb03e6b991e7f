"""Measuring a line of text, and drawing it as real text or as outlines."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from weakref import WeakValueDictionary

from generator.core.errors import DrawError
from generator.core.keys import Gap
from generator.core.stream import digest
from generator.pdf.faces import Face
from generator.pdf.glyphs import EM, Extent, FontFile, Glyph, filled_path
from generator.pdf.subset import TO_UNICODE_AT, font_objects, packed, to_unicode
from generator.pdf.writer import Resource

_BASIC = frozenset([*map(chr, range(0x20, 0x7F)), *"§·–—‘’“”•†"])
_WESTERN = _BASIC | frozenset(map(chr, range(0xA1, 0x100)))
# Two threads may make the same subset at once. They must share one, or a file would embed both.
_subsets: WeakValueDictionary[str, "Subset"] = WeakValueDictionary()
_subsets_lock = threading.Lock()


@dataclass(frozen=True, eq=False, kw_only=True)
class Subset(Resource):
    letters: str
    is_bold: bool

    def spelled(self, text: str) -> str:
        """The text as a PDF string, in this font's codes."""
        return f"<{text.encode('utf-16-be').hex()}>"

    def misread(self, reading: Callable[[str], str]) -> Resource:
        """The same glyphs, in a font that tells a reader to take each for another letter."""
        objects = list(self.objects)
        objects[TO_UNICODE_AT] = to_unicode((ord(c), ord(c), reading(c)) for c in self.letters)
        return Resource(self.category, self.name, objects)


class Font:
    def __init__(self, face: Face) -> None:
        self._face = face
        self._file = FontFile(face)
        self.glyph = cache(self._glyph)
        self._extents: dict[str, tuple[float, ...]] = {}  # plain tuples unpack fastest
        self.extent = lru_cache(maxsize=4096)(self._extent)
        self.words = lru_cache(maxsize=4096)(self._words)
        self.gaps = lru_cache(maxsize=4096)(self._gaps)
        self.path = cache(self._path)
        self._packed = cache(lambda character: packed(self.glyph(character)))
        self._shared_subset = cache(self._make_subset)
        self._own_subset = lru_cache(maxsize=64)(self._make_subset)
        self.cap_height = self.extent("H").top

    def has(self, text: str) -> bool:
        return all(character in self._file.names for character in text)

    def _glyph(self, character: str) -> Glyph:
        if character not in self._file.names or not character.isprintable():
            raise DrawError(
                f"the font {self._face.file} has no glyph for {character!r} "
                f"(U+{ord(character):04X}); spell the value without it"
            )
        return self._file.glyph(character)

    def _extent(self, text: str) -> Extent:
        extents = self._extents
        x = right = 0.0
        left = bottom = 1e9
        top = -1e9
        for character in text:
            if character not in extents:
                extents[character] = tuple(self.glyph(character).extent)
            advance, x0, y0, x1, y1 = extents[character]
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
        return Extent(x, left, bottom, right, top) if top > bottom else Extent(x, 0, 0, 0, 0)

    def _words(self, text: str) -> list[tuple[str, float, Extent]]:
        """Each word of a line, with where it starts and its own extent."""
        space = self.extent(" ").advance
        words, offset = [], 0.0
        for word in text.split(" "):
            extent = self.extent(word)
            if word:
                words.append((word, offset, extent))
            offset += extent.advance + space
        return words

    def _gaps(self, text: str, size: float) -> tuple[Gap, ...]:
        """Where the ink stops and starts again between words, in points from its left."""
        left, scale = self.extent(text).left, size / EM
        gaps = []
        for (_, x, before), (_, next_x, after) in pairwise(self.words(text)):
            start, end = (x + before.right - left) * scale, (next_x + after.left - left) * scale
            gaps.append((round(10 * start) / 10, round(10 * end) / 10))  # faster than round(_, 1)
        return tuple(gaps)

    def _path(self, character: str) -> str:
        """Paints the glyph, then moves the origin past it."""
        glyph = self.glyph(character)
        return f"{filled_path(glyph.outline)} 1 0 0 1 {glyph.extent.advance} 0 cm\n"

    def resource(self, text: str) -> Subset:
        """Nearly every line uses one of two shared subsets. Any other gets its own."""
        if text.isascii() or _BASIC.issuperset(text):
            return self._shared_subset(_BASIC)
        if _WESTERN.issuperset(text):
            return self._shared_subset(_WESTERN)
        return self._own_subset(frozenset(text))

    def _make_subset(self, letters: frozenset[str]) -> Subset:
        present = sorted(c for c in letters if c in self._file.names and c.isprintable())
        code = digest(*map(str, self._face), *present)
        tag = "".join(chr(ord("A") + int(digit, 16)) for digit in code[:6])
        family = "".join(filter(str.isalnum, self._face.file.split("[")[0].removesuffix(".ttf")))
        name = f"{tag}+{family}{'-Bold' if (self._face.weight or 0) >= 600 else ''}"
        glyphs = {ord(character): self._packed(character) for character in present}
        objects, is_bold = font_objects(name, glyphs), name.endswith("Bold")
        subset = Subset("Font", f"F{code[:8]}", objects, letters="".join(present), is_bold=is_bold)
        with _subsets_lock:
            return _subsets.setdefault(code, subset)


font = cache(Font)
