"""One person's handwriting: a face, an ink, and letters that differ each time they are written."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import replayRecording

from generator.core.geometry import Rect, around
from generator.core.keys import Gap
from generator.core.stream import Stream
from generator.pdf.faces import Colour, Face
from generator.pdf.fonts import font
from generator.pdf.glyphs import Outline, filled_path

_CAVEAT = Face("fontpkg_caveat", "Caveat[wght].ttf")
_KALAM_LIGHT = Face("fontpkg_kalam", "Kalam-Light.ttf")
_KALAM = Face("fontpkg_kalam", "Kalam-Regular.ttf")
_INDIE = Face("fontpkg_indie_flower", "IndieFlower-Regular.ttf")
_SHADOWS = Face("fontpkg_shadows_into_light", "ShadowsIntoLight.ttf")
# How much each face's strokes are widened to look like a ballpoint's, in thousandths of an em.
_WIDENING = {_CAVEAT: 2, _KALAM_LIGHT: 26, _KALAM: 4, _INDIE: 12, _SHADOWS: 22}
FACES = tuple(_WIDENING)
# A character that can pass for another on a poor copy is taken from a face that writes it plainly.
_BORROWED = {
    (_CAVEAT, "1"): _KALAM,  # passes for a 7
    (_CAVEAT, "4"): _INDIE,  # for a 9
    (_CAVEAT, "9"): _KALAM_LIGHT,  # for a 1
    (_KALAM_LIGHT, "4"): _SHADOWS,  # for a 9
    (_KALAM_LIGHT, "5"): _SHADOWS,  # for an S
    (_KALAM, "4"): _INDIE,  # for a 9
    (_KALAM, "5"): _CAVEAT,  # for an S
    (_INDIE, "0"): _SHADOWS,  # for an O
    (_INDIE, "1"): _SHADOWS,  # for a 4
    (_INDIE, "7"): _KALAM_LIGHT,  # for a 3
    (_INDIE, "."): _KALAM,  # for a comma
    (_SHADOWS, "2"): _CAVEAT,  # for a 2 and a point
    (_SHADOWS, "6"): _KALAM_LIGHT,  # for a 4
    (_SHADOWS, "9"): _INDIE,  # for a 4
    (_SHADOWS, "&"): _KALAM_LIGHT,  # for a +
}
_INKS: tuple[Colour, ...] = ((0.06, 0.12, 0.5), (0.1, 0.1, 0.13), (0.05, 0.2, 0.58))
_VARIANTS = 16
_SPACE = 0.5  # lengths here are in digit heights
_HEIGHTS = {"$": 1.35, "1": 0.9}  # a taller 1 passes for a vertical bar
# Clear paper between characters. A fax or a copier closes a narrower gap, and two are read as one.
_LETTER_GAP, _FIGURE_GAP = 0.08, 0.2


class Letter(NamedTuple):
    path: str
    x: float
    y: float  # downward from the baseline
    scale: float


class Writing(NamedTuple):
    """One rendering of a text, with digits about one unit high."""

    letters: Sequence[Letter]
    ink: Rect  # without the suffix
    whole: Rect
    gaps: Sequence[Gap]  # between words, from the left of `ink`


def _outline(face: Face, character: str) -> Outline:
    if character != "$":
        return font(face).glyph(character).outline
    # A writer strikes a long stem through an S. The faces' own stems are short, and blur into an 8.
    sides = [("lineTo", (corner,)) for corner in ((295, 870), (335, 870), (245, -170))]
    stem = [("moveTo", ((205, -170),)), *sides, ("closePath", ())]
    return [*font(_KALAM_LIGHT).glyph("S").outline, *stem]


@lru_cache(maxsize=8192)
def _variant(face: Face, character: str, number: int, wobble: float) -> tuple[str, Rect]:
    """The glyph leant, tipped and bowed in one of several fixed ways, and its exact bounds."""
    stream = Stream.of("letter", character, number)

    lean, tip, bow, width = (stream.between(-100, 100) * wobble / 100 for _ in range(4))
    is_narrow = character == "$" or (character.isdigit() and face in (_CAVEAT, _SHADOWS))
    breadth = 1.25 if is_narrow else 1  # so that its loops stay open when the ink spreads

    def moved(x: int, y: int) -> tuple[int, int]:
        rise = y - 330
        across = x * (breadth + 0.14 * width) + 0.18 * lean * rise + 0.0003 * bow * rise * rise
        return round(across), round(y + 0.14 * tip * (x - 220))

    outline: Outline = [
        (verb, tuple(point and moved(*point) for point in points))
        for verb, points in _outline(face, character)
    ]
    pen = BoundsPen(None)
    replayRecording(outline, pen)
    left, bottom, right, top = pen.bounds
    widened = f"{_WIDENING[face]} w 1 j 1 J {filled_path(outline).removesuffix('f')}b"
    return widened, Rect(left, -top, right, -bottom).inset(-_WIDENING[face] / 2)


class Pen(NamedTuple):
    face: Face
    colour: Colour
    height: float  # of a digit, in points, where there is room
    wobble: float

    def can_write(self, text: str) -> bool:
        face = font(self.face)
        inks = (face.extent(character) for character in text if character != " ")
        return face.has(text) and all(ink.right > ink.left for ink in inks)

    def write(self, text: str, suffix: str, stream: Stream) -> Writing:
        letters, rects, x, y = list[Letter](), list[Rect](), 0.0, 0.0
        for character in text + suffix:
            if character == " ":
                x = max(x, rects[-1].right if rects else 0) + _SPACE
                continue
            face = _BORROWED.get((self.face, character), self.face)
            measure = font(face)

            path, ink = _variant(face, character, stream.below(_VARIANTS), self.wobble)
            size, drift, gap = (stream.between(-100, 100) * self.wobble / 100 for _ in range(3))
            scale, y = (1 + 0.12 * size) / measure.extent("358").top, 0.6 * y + 0.09 * drift
            baseline = y
            if character.isdigit() or character == "$":
                # Some faces have digits of two sizes, and the small ones would clog.
                scale = (1 + 0.12 * size) * _HEIGHTS.get(character, 1) / ink.height
                baseline -= 0.5 + (ink.top + ink.bottom) / 2 * scale
            elif character == ".":
                baseline -= ink.bottom * scale + 0.05  # any lower, and it would be a comma
            if rects:
                least_gap = _LETTER_GAP if character.isalpha() else _FIGURE_GAP
                x = max(x, rects[-1].right + least_gap - ink.left * scale)
            letters.append(Letter(path, x, baseline, scale))
            left, top, right, bottom = (side * scale for side in ink)
            rects.append(Rect(x + left, baseline + top, x + right, baseline + bottom))
            x += measure.extent(character).advance * scale + 0.03 + 0.05 * gap
        edges = pairwise(accumulate(map(len, text.split()), initial=0))
        words = [around(rects[start:end]) for start, end in edges]
        ink = around(words)
        gaps = [(one.right - ink.left, other.left - ink.left) for one, other in pairwise(words)]
        return Writing(letters, ink, around(rects), gaps)

    @property
    def rgb(self) -> str:
        return " ".join(map(str, self.colour))


def pen_for(text: str, wobble: float, stream: Stream) -> Pen:
    """A writer whose face has every letter of `text`, if any has."""

    colour, height = stream.pick(_INKS), stream.between(74, 92) / 10
    pens = [Pen(face, colour, height, wobble) for face in stream.shuffled(FACES)]
    return next((pen for pen in pens if pen.can_write(text)), pens[0])
