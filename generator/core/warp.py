"""How capture moved a page: from the flat layout to the page as displayed, and back."""

from bisect import bisect_left
from typing import TypeAlias

import msgspec

from generator.core.geometry import Point, Quad, Rect

Matrix: TypeAlias = tuple[float, float, float, float, float, float, float, float, float]
# Knots of (place, shift) in rising order, joined by straight lines and level past the ends.
Profile: TypeAlias = tuple[Point, ...]

IDENTITY: Matrix = (1, 0, 0, 0, 1, 0, 0, 0, 1)


def shift_at(profile: Profile, place: float) -> float:
    after = bisect_left(profile, (place,))
    if not 0 < after < len(profile):
        return profile[max(after - 1, 0)][1] if profile else 0
    (start, first), (end, last) = profile[after - 1 : after + 1]
    return first + (last - first) * (place - start) / (end - start)


def _bulge(profile: Profile, start: float, end: float) -> tuple[float, float]:
    """How far a bent edge strays to either side of the straight line between its ends."""
    chord = ((start, shift_at(profile, start)), (end, shift_at(profile, end)))
    strays = [0, *(shift - shift_at(chord, at) for at, shift in profile if start < at < end)]
    return min(strays), max(strays)


class Warp(msgspec.Struct, frozen=True, omit_defaults=True):
    """The paper is bent, then projected by a 3 by 3 matrix, row by row. All is in points."""

    matrix: Matrix
    curl: Profile = ()  # first, y gains the shift at x
    folds: Profile = ()  # then x gains the shift at that y

    def apply(self, point: Point) -> Point:
        a, b, c, d, e, f, g, h, i = self.matrix
        x, y = point
        if self.curl or self.folds:
            y += shift_at(self.curl, x)
            x += shift_at(self.folds, y)
        depth = g * x + h * y + i
        return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth

    def invert(self, point: Point) -> Point:
        a, b, c, d, e, f, g, h, i = self.matrix
        x, y = point
        a, b, c, d, e, f = a - g * x, b - h * x, i * x - c, d - g * y, e - h * y, i * y - f
        determinant = a * e - b * d
        x, y = (c * e - b * f) / determinant, (a * f - c * d) / determinant
        if self.curl or self.folds:
            x -= shift_at(self.folds, y)
            y -= shift_at(self.curl, x)
        return x, y

    def then(self, matrix: Matrix) -> "Warp":
        """This warp, followed by another projection."""
        m, n = matrix, self.matrix
        a, b, c, d, e, f, g, h, i = (
            round(m[row] * n[k] + m[row + 1] * n[k + 3] + m[row + 2] * n[k + 6], 10) + 0.0
            for row in (0, 3, 6)
            for k in (0, 1, 2)
        )
        return Warp((a, b, c, d, e, f, g, h, i), self.curl, self.folds)

    def quad(self, rect: Rect) -> Quad:
        """Where a rectangle of the flat layout is displayed. It takes in edges that bow outward."""
        corners = map(self.apply, self._allow_for_bends(rect, 1).quad)
        # `round(x, 2)` takes several times as long.
        p, q, r, s = [(round(100 * x) / 100, round(100 * y) / 100) for x, y in corners]
        return p, q, r, s

    def flat(self, quad: Quad) -> Rect:
        """The rectangle of the flat layout that a displayed quad came from."""
        return self._allow_for_bends(Rect.around(map(self.invert, quad)), -1)

    def _allow_for_bends(self, rect: Rect, sign: int) -> Rect:
        if not (self.curl or self.folds):
            return rect
        left, top, right, bottom = rect
        up, down = _bulge(self.curl, left, right)
        top, bottom = top + sign * up, bottom + sign * down
        # Taken from the grown rectangle in both directions, so that `flat` undoes `quad`.
        high, low = (top, bottom) if sign > 0 else (rect.top, rect.bottom)
        drop = shift_at(self.curl, (left + right) / 2)
        back, forth = _bulge(self.folds, high + drop, low + drop)
        return Rect(left + sign * back, top, right + sign * forth, bottom)
