"""Measuring a line of text, and drawing it as real text or as outlines."""

import threading
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import TypeAlias
from weakref import WeakValueDictionary

from generator.core.errors import DrawError
from generator.core.keys import Gap
from generator.core.stream import digest
from generator.pdf.faces import Face
from generator.pdf.glyphs import EM, Extent, FontFile, Glyph, filled_path
from generator.pdf.subset import Subset as Subset
from generator.pdf.subset import embedded, packed

_BASIC = frozenset([*map(chr, range(0x20, 0x7F)), *"§·–—‘’“”•†"])
_WESTERN = _BASIC | frozenset(map(chr, range(0xA1, 0x100)))
# Two threads may make the same subset at once. They must share one, or a file would embed both.
_subsets: WeakValueDictionary[str, Subset] = WeakValueDictionary()
_subsets_lock = threading.Lock()
_extent_of: Callable[[tuple[float, ...]], Extent] = partial(tuple.__new__, Extent)


# A word, and the left, bottom, right and top of its ink, from where its line starts.
WordInk: TypeAlias = tuple[str, float, float, float, float]


class Font:
    def __init__(self, face: Face) -> None:
        self._face = face
        self._file = FontFile(face)
        self.glyph = partial(_kept_glyphs, self)
        self._extents: dict[str, tuple[float, ...]] = {}  # plain tuples unpack fastest
        self.extent = partial(_kept_extents, self)
        self.line = partial(_kept_lines, self)
        self.gaps = partial(_kept_gaps, self)
        self.path = cache(self._path)
        self._packed = cache(lambda character: packed(self.glyph(character)))
        self._shared_subset = cache(self._make_subset)
        self._own_subset = lru_cache(maxsize=64)(self._make_subset)
        self.cap_height = self.extent("H").top
        self._space = self.extent(" ").advance

    def has(self, text: str) -> bool:
        return all(character in self._file.names for character in text)

    def _glyph(self, character: str) -> Glyph:
        if character not in self._file.names or not character.isprintable():
            raise DrawError(
                f"the font {self._face.file} has no glyph for {character!r} "
                f"(U+{ord(character):04X}); spell the value without it"
            )
        glyph = self._file.glyph(character)
        self._extents[character] = tuple(glyph.extent)
        return glyph

    def _extent(self, text: str) -> Extent:
        extents = self._extents
        x = right = 0.0
        left = bottom = 1e9
        top = -1e9
        for character in text:
            try:
                advance, x0, y0, x1, y1 = extents[character]
            except KeyError:
                advance, x0, y0, x1, y1 = self.glyph(character).extent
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

    def _words(self, text: str) -> tuple[float, list[WordInk]]:
        """The advance of a line, and its words."""
        extent, x, words = self.extent, 0.0, []
        for word in text.split(" "):
            advance, left, bottom, right, top = extent(word)
            if word:
                words.append((word, x + left, bottom, x + right, top))
            x += advance + self._space
        return x - self._space, words

    def _line(self, text: str, end: str) -> tuple[float, Subset, str, list[WordInk]]:
        """A static line's advance, its subset, its PDF string with `end`, and its words."""
        advance, words = self._words(text)
        subset = self.resource(text + end)
        return advance, subset, subset.spelled(text + end), words

    def _gaps(self, text: str, size: float) -> tuple[Gap, ...]:
        """Where the ink stops and starts again between words, in points from its left."""
        left, scale = self.extent(text).left, size / EM
        gaps = []
        for (_, _, _, stop, _), (_, resume, _, _, _) in pairwise(self._words(text)[1]):
            start, end = (stop - left) * scale, (resume - left) * scale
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
        glyphs = {character: self._packed(character) for character in present}
        subset = embedded(f"F{code[:8]}", name, glyphs)
        with _subsets_lock:
            return _subsets.setdefault(code, subset)


# All fonts share these. With a cache for each of thirty fonts, a long build would fill 150 MB.
_kept_glyphs = lru_cache(maxsize=512)(Font._glyph)
_kept_extents = lru_cache(maxsize=8192)(Font._extent)
_kept_lines = lru_cache(maxsize=4096)(Font._line)
_kept_gaps = lru_cache(maxsize=256)(Font._gaps)

font = cache(Font)
