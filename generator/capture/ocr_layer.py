"""The invisible text of a searchable scan, with the mistakes that OCR makes."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from math import sqrt
from typing import Any

from generator.capture.free_space import words_of
from generator.capture.raster import Picture
from generator.core.geometry import Rect
from generator.core.keys import Word
from generator.core.stream import Stream
from generator.core.warp import Warp
from generator.layout.sheet import Sheet
from generator.pdf.faces import SANS
from generator.pdf.fonts import font
from generator.pdf.glyphs import EM
from generator.pdf.phrases import lines, phrases
from generator.pdf.writer import PdfPage

# Pairs of printed>read.
_SLIPS = """
    0>O 0>8 1>l 1>I 1>7 2>Z 3>8 4>A 5>S 5>6 6>5 6>G 7>1 8>B 8>3 9>0 ,>. .>, .> $>S ->~
    m>rn rn>m cl>d l>1 I>l O>0 S>5 B>8 e>c c>e h>b i>l n>ri u>v t>f a>o w>vv X>K
"""
_CONFUSIONS = [pair.split(">") for pair in _SLIPS.split()]
_PLAIN = str.maketrans("’‘“”–—ĐđŁłØøı", "''\"\"--DdLlOoi")


def _plain(text: str) -> str:
    """An engine set to English reads no accents."""
    bare = unicodedata.normalize("NFKD", text.translate(_PLAIN)).encode("ascii", "ignore").decode()
    return "".join(filter(str.isprintable, bare))


def misread(word: str, stream: Stream) -> str:
    slips = [
        (at, seen, read)
        for seen, read in _CONFUSIONS
        for at in range(len(word))
        if word.startswith(seen, at)
    ]
    if not slips:
        return word
    at, seen, read = stream.pick(slips)
    return word[:at] + read + word[at + len(seen) :]


def _invisible(text: str, suffix: str, rect: Rect, warp: Warp, page_height: float) -> str:
    """Text stretched so that its unseen ink fills the rectangle, wherever that was moved."""
    _, left, bottom, right, top = font(SANS).extent(text)
    if right <= left:
        return ""
    wide = max(rect.width, 0.5) / (right - left)
    # A dash or a period is too short to scale by its height, so its width is used.
    tall = rect.height / (top - bottom) if top - bottom > 400 else wide
    x, y = rect.left - left * wide, rect.bottom + bottom * tall
    (x0, y0), (x1, y1) = warp.apply((x, y)), warp.apply((x + 1, y))
    length = sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
    cos, sin = (x1 - x0) * EM / length, (y0 - y1) * EM / length
    string = font(SANS).resource("").spelled(f"{text}{suffix} ")
    return (
        f"{cos * wide:.3f} {sin * wide:.3f} {-sin * tall:.3f} {cos * tall:.3f} {x0:.2f} "
        f"{page_height - y0:.2f} Tm{string}Tj\n"
    )


def _reading_order(static: Sequence[Word], values: Sequence[Word]) -> Iterator[Word]:
    """As an engine reads: line by line across the page, with captions and values mixed."""
    for line in lines([*phrases(static), *phrases(values)]):
        for phrase in sorted(line, key=lambda each: each.rect.left):
            yield from phrase.words


def with_text_layer(
    page: PdfPage,
    sheet: Sheet,
    seen: Picture,
    errors: float,
    hidden: Collection[str],
    stream: Stream,
) -> tuple[PdfPage, list[dict[str, Any]]]:
    """The searchable page, and each mark that its text has wrong."""
    shown = (mark for mark in sheet.marks if mark.name not in hidden and seen.shows(mark.rect))
    marks = {Word(mark.text, mark.rect): mark for mark in shown}
    operators, wrong = [], []
    for word in _reading_order(words_of(sheet), list(marks)):
        (text, rect), mark = word, marks.get(word)
        name, suffix = (mark.name, mark.suffix) if mark else (None, "")

        words = _plain(text).split(" ")
        read = " ".join(misread(w, stream) if stream.chance(100 * errors) else w for w in words)
        if name and read != text:
            wrong.append({"name": name, "text": text, "read": read})
        operators.append(_invisible(read, _plain(suffix), rect, seen.warp, page.height))
    face = font(SANS).resource("")
    content = f"{page.content}BT 3 Tr/{face.name} 1 Tf\n{''.join(operators)}ET\n"
    return replace(page, content=content, resources=[*page.resources, face]), wrong
