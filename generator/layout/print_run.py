"""A print run that sits off its boxes: all of a sheet's values move together, and the form stays.

The run moves only as far as the tightest value allows. Figures and capitals stay on their own side
of every rule, though they may touch it, and no value meets a printed word.
"""

from array import array
from bisect import bisect_left
from functools import lru_cache
from math import floor

from generator.core.geometry import Point, Rect
from generator.core.keys import Geometry
from generator.core.values import MONEY_LIKE
from generator.layout.printer import NO_OFFSET
from generator.layout.sheet import Art, PlacedMark, Sheet
from generator.pdf.fonts import font
from generator.pdf.glyphs import EM

MOST_OFFSET = 3.0
_LEAST_OFFSET = 1.0  # less would not be seen
_REACH = 0.5  # past a box's edge, which is about where its rule starts
_SIDE_GAP = 0.8  # inside a box's sides: an upright rule against a figure would pass for a 1
_TICK_REACH = 1.5  # an X may cross its square
_CLEARANCE = 0.4  # from a word
_STEP = 0.25


class _Obstacles:
    """A page's boxes by field, and its static words from the top down."""

    def __init__(self, geometry: Geometry) -> None:
        self._boxes: dict[str, list[Rect]] = {}
        for names, rect in geometry.boxes:
            for name in names:
                self._boxes.setdefault(name, []).append(rect)
        # The page's own rectangles: copies with their clearance would fill a worker's memory.
        self._words = sorted((word.rect for word in geometry.words), key=lambda rect: rect.top)
        self._tops = array("d", [rect.top - _CLEARANCE for rect in self._words])
        self._tallest = max((rect.inset(-_CLEARANCE).height for rect in self._words), default=0)

    def box_of(self, mark: PlacedMark) -> Rect:
        boxes = self._boxes.get(mark.name, ())
        return next((box for box in boxes if box.contains(mark.rect, _REACH)), mark.rect)

    def words_in(self, rect: Rect) -> list[Rect]:
        """Each with its clearance."""
        left, top, right, bottom = rect
        first, end = bisect_left(self._tops, top - self._tallest), bisect_left(self._tops, bottom)
        return [
            word.inset(-_CLEARANCE)
            for word in self._words[first:end]
            if word.left - _CLEARANCE < right
            and left < word.right + _CLEARANCE
            and top < word.bottom + _CLEARANCE
        ]


@lru_cache(maxsize=128)
def _obstacles_of(art: Art) -> _Obstacles:
    return _Obstacles(art.geometry)


def _bounds(mark: PlacedMark, box: Rect) -> Rect:
    if mark.text == "X":
        return box.inset(-_TICK_REACH)
    # A decimal point must stay clear of the rule under it.
    return box.inset(_SIDE_GAP, 0 if MONEY_LIKE.search(mark.text) else -_REACH)


def _room(mark: PlacedMark, obstacles: _Obstacles, wanted: Point) -> Point:
    """How far the mark can go in the two directions of `wanted`."""
    across, down = wanted
    ink = mark.rect
    box = _bounds(mark, obstacles.box_of(mark))
    # Commas and the tails of letters may cross a rule.
    baseline = ink.bottom + font(mark.style.face).extent(mark.text).bottom * mark.style.size / EM
    sideways = box.right - ink.right if across > 0 else ink.left - box.left
    upright = box.bottom - baseline if down > 0 else ink.top - box.top
    swept = Rect(
        ink.left + min(across, 0),
        ink.top + min(down, 0),
        ink.right + max(across, 0),
        ink.bottom + max(down, 0),
    )
    for word in obstacles.words_in(swept):
        beside = word.left - ink.right if across > 0 else ink.left - word.right
        beyond = word.top - ink.bottom if down > 0 else ink.top - word.bottom
        if across and beside > -_CLEARANCE:
            sideways = min(sideways, beside)
        else:
            upright = min(upright, beyond)
    return sideways, upright


def _within(wanted: float, room: float) -> float:
    distance = floor(max(min(abs(wanted), room), 0) / _STEP) * _STEP
    return -distance if wanted < 0 < distance else distance


def shift_values(sheet: Sheet, wanted: Point) -> None:
    """Move the sheet's marks by as much of `wanted` as they have room for, and record how far."""
    if wanted == NO_OFFSET or not sheet.marks:
        return
    if sheet.art and not (sheet.words or sheet.boxes):
        obstacles = _obstacles_of(sheet.art)
    else:
        obstacles = _Obstacles(sheet.whole_geometry())
    sideways, upright = zip(*(_room(mark, obstacles, wanted) for mark in sheet.marks), strict=True)
    across, down = _within(wanted[0], min(sideways)), _within(wanted[1], min(upright))
    if max(abs(across), abs(down)) < _LEAST_OFFSET:
        return
    sheet.offset = across, down
    sheet.marks = [
        mark._replace(
            rect=mark.rect.moved(across, down).rounded(),
            strokes=tuple([stroke.moved(across, down) for stroke in mark.strokes]),
        )
        for mark in sheet.marks
    ]
