"""Places on a page, in points from its top left."""

from collections.abc import Callable, Iterable
from functools import partial
from math import floor
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Quad: TypeAlias = tuple[Point, Point, Point, Point]


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Rect":
        xs, ys = zip(*points, strict=True)
        return rect_of((min(xs), min(ys), max(xs), max(ys)))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def quad(self) -> Quad:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return rect_of((self[0] + across, self[1] + down, self[2] - across, self[3] - down))

    def moved(self, across: float, down: float) -> "Rect":
        return rect_of((self[0] + across, self[1] + down, self[2] + across, self[3] + down))

    def rounded(self) -> "Rect":
        return in_hundredths(*self)

    def overlaps(self, other: "Rect") -> bool:
        return (
            self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]
        )

    def contains(self, other: "Rect", slack: float = 0) -> bool:
        return (
            self[0] - slack <= other[0]
            and self[1] - slack <= other[1]
            and other[2] <= self[2] + slack
            and other[3] <= self[3] + slack
        )


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


# These two run for every word. `Rect(...)` and `round(_, 2)` each cost several times as much.
rect_of: Callable[[tuple[float, float, float, float]], Rect] = partial(tuple.__new__, Rect)


def in_hundredths(left: float, top: float, right: float, bottom: float) -> Rect:
    return rect_of(
        (
            floor(100 * left + 0.5) / 100,
            floor(100 * top + 0.5) / 100,
            floor(100 * right + 0.5) / 100,
            floor(100 * bottom + 0.5) / 100,
        )
    )
