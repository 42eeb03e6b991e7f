"""`crop`: the form, or one copy of it, fills the picture. No value is lost by it.

The piece is taken from the flat sheet, as if it were torn off, so no device shows a sliver of
the copy beside it.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from generator.capture.bare_sheet import bare_sheet
from generator.capture.free_space import boxes_of, words_of
from generator.capture.identity import titles_in
from generator.capture.raster import Picture
from generator.core.geometry import Rect, around, in_hundredths
from generator.core.keys import Box, Word
from generator.core.stream import Stream
from generator.layout.paper import Paper
from generator.layout.sheet import PlacedMark, Sheet

_LEAST_GAP = 5.0  # points between two copies
_SAME_GAP = 3.0  # gaps that differ by less are equally likely to be where copies part
_FAR = 40.0
_MARGINS = (8, 18)
_LEAST_SIDE = 120  # a line or two of print still comes on a piece of paper
_SHARE_OF_A_COPY = 0.9  # of a sheet's fields; a legend such as CORRECTED is printed only once


class _Part(NamedTuple):
    """Some of a sheet, and how far the paper reaches before it is another part's."""

    limit: Rect
    marks: list[PlacedMark]
    boxes: list[Box]
    words: list[Word]

    def rects(self) -> list[Rect]:
        return [each.rect for group in (self.marks, self.boxes, self.words) for each in group]

    def within(self, limit: Rect) -> "_Part":
        return _Part(
            limit,
            [mark for mark in self.marks if limit.overlaps(mark.rect)],
            [box for box in self.boxes if limit.overlaps(box.rect)],
            [word for word in self.words if limit.overlaps(word.rect)],
        )

    def names(self) -> set[str]:
        return {name for box in self.boxes for name in box.fields}

    def says(self, paper: Paper) -> tuple[object, ...]:
        """Two parts for which this is equal tell a reader the same."""
        values = {(mark.name, word) for mark in self.marks for word in mark.text.split()}
        return values, self.names(), titles_in(paper, self.words)


def _halves(part: _Part) -> Iterator[tuple[float, Rect, Rect]]:
    """Each empty band right across the part or right down it: its width, and its two sides."""
    limit = part.limit
    for low, high in ((0, 2), (1, 3)):
        spans = sorted((rect[low], rect[high]) for rect in part.rects())
        reach = spans[0][1]
        for start, end in spans:
            if start - reach >= _LEAST_GAP:
                line = (start + reach) / 2
                if low:
                    yield start - reach, limit._replace(bottom=line), limit._replace(top=line)
                else:
                    yield start - reach, limit._replace(right=line), limit._replace(left=line)
            reach = max(reach, end)


def _one_copy(paper: Paper, part: _Part, stream: Stream) -> _Part:
    """Halved while both halves hold a copy, and one of them says all that the whole did."""
    least = _SHARE_OF_A_COPY * len(part.names())

    def holds_copy(side: Rect) -> bool:
        inside = (box for box in part.boxes if side.overlaps(box.rect))
        return len({name for box in inside for name in box.fields}) >= least

    partings = [(gap, sides) for gap, *sides in _halves(part) if all(map(holds_copy, sides))]
    widest = max((gap for gap, _ in partings), default=0)
    limits = [side for gap, sides in partings if gap > widest - _SAME_GAP for side in sides]
    for half in map(part.within, stream.shuffled(limits)):
        if half.says(paper) == part.says(paper):
            return _one_copy(paper, half, stream)
    return part


def _without_foot(paper: Paper, part: _Part) -> _Part:
    """Less a footer or an address panel that stands far below the form and adds no value."""
    for gap, above, _ in _halves(part):
        is_foot = gap >= _FAR and above.right == part.limit.right
        if is_foot and (form := part.within(above)).says(paper) == part.says(paper):
            return form
    return part


def crop_window(paper: Paper, sheet: Sheet, stream: Stream) -> Rect:
    """The part of the flat sheet that the picture keeps."""
    whole = _Part(
        Rect(0, 0, sheet.width, sheet.height), sheet.marks, boxes_of(sheet), words_of(sheet)
    )
    if not whole.rects():
        return whole.limit
    copy = _without_foot(paper, _one_copy(paper, whole, stream)) if whole.boxes else whole
    content, limit = around(copy.rects()), copy.limit
    content = content.inset(
        min(content.width - _LEAST_SIDE, 0) / 2, min(content.height - _LEAST_SIDE, 0) / 2
    )
    return Rect(
        max(content.left - stream.between(*_MARGINS), limit.left),
        max(content.top - stream.between(*_MARGINS), limit.top),
        min(content.right + stream.between(*_MARGINS), limit.right),
        min(content.bottom + stream.between(*_MARGINS), limit.bottom),
    )


def cropped(flat: Picture, sheet: Sheet, window: Rect) -> tuple[Picture, Sheet]:
    """The window as a sheet of its own, with places from its top left. It is of whole pixels."""
    across, down = flat.scale
    left, top = int(window.left * across), int(window.top * down)
    pixels = flat.pixels[top : ceil(window.bottom * down), left : ceil(window.right * across)]
    x, y = left / across, top / down

    def moved(rect: Rect) -> Rect:
        return in_hundredths(rect.left - x, rect.top - y, rect.right - x, rect.bottom - y)

    marks = [m._replace(rect=moved(m.rect)) for m in sheet.marks if window.overlaps(m.rect)]
    piece = bare_sheet(sheet, sheet.whole_geometry(), marks, window.overlaps, window.overlaps)
    piece.width, piece.height = round(pixels.shape[1] / across, 2), round(len(pixels) / down, 2)
    piece.words = [Word(text, moved(rect)) for text, rect in piece.words]
    piece.signs = [sign._replace(rect=moved(sign.rect)) for sign in piece.signs]
    piece.boxes = [Box(names, moved(rect)) for names, rect in piece.boxes]
    piece.regions = [replace(each, rect=moved(each.rect)) for each in piece.regions]
    return Picture(pixels.copy(), piece.width, piece.height), piece
