"""Turning a page by a small angle, as one shear across and one down.

A shear moves each row or column by whole pixels, and then blends it with its neighbours for the
eighths that are left. That is several times as fast as looking up every pixel, and exact on
every CPU.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, pi, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generator.capture.ink_bands import ink_bands
from generator.capture.raster import Picture, Pixels, blank, blurred, reach_of
from generator.core.geometry import Rect, around
from generator.core.warp import Warp
from generator.layout.sheet import Art, Sheet

_STEPS = 8  # places within a pixel
_BLEND_SIGMA = 0.5  # pixels of blur, from one more eighth of each neighbour
_MARGIN = 2.0  # points kept between the content and the edge of the page


def slope_of(degrees: float) -> float:
    """The tangent of a small angle, without libm."""
    angle = degrees * pi / 180
    return round(angle + angle * angle * angle / 3, 6)


def centres(count: int, first: int = 0) -> NDArray[Any]:
    return np.arange(first, first + count) + 0.5


@lru_cache(maxsize=256)
def _art_bounds(art: Art) -> list[Rect]:
    rects = [word.rect for word in art.geometry.words] + [box.rect for box in art.geometry.boxes]
    return [around(rects)] if rects else []


def content_of(sheet: Sheet) -> Rect:
    """The bounds of the sheet's marks, boxes and words."""
    rects = [word.rect for word in sheet.words] + [box.rect for box in sheet.boxes]
    rects += [mark.rect for mark in sheet.marks] + (_art_bounds(sheet.art) if sheet.art else [])
    return around(rects or [Rect(0, 0, sheet.width, sheet.height).inset(sheet.width / 4)])


class _Shifts:
    """How each row, or each column, is to move: by whole pixels, and then by a blend."""

    def __init__(self, pixels: NDArray[Any], blurs: bool) -> None:
        steps = np.rint(pixels * _STEPS).astype(int)
        self.whole = (steps + _STEPS // 2) // _STEPS
        steps -= self.whole * _STEPS
        # Half way between two pixels, a blend is soft enough already.
        more = blurs & (steps > -_STEPS // 2)
        # The eighths that come from the neighbour before, and from the one after.
        self.shares = (np.maximum([steps, -steps], 0) + more).astype(np.uint8)
        self._changes: list[int] = (np.flatnonzero(np.diff(self.whole)) + 1).tolist()

    def runs(self, start: int, stop: int) -> Iterator[tuple[int, int, int]]:
        """The lines that move by the same whole pixels: from, to, and by how many."""
        start, stop = max(start, 0), min(stop, len(self.whole))
        if start < stop:
            changes = (at for at in self._changes if start < at < stop)
            for first, end in pairwise([start, *changes, stop]):
                yield first, end, self.whole.item(first)


def _blend(lines: Pixels, distance: int, shares: Pixels) -> None:
    """Mix into each byte some eighths of those that lie `distance` before and after it.

    Levels are divided first, so that all fits in eight bits. A negative change wraps around,
    and wraps back when it is added. Even tones stay as they are.
    """
    eighths = lines.reshape(-1) // _STEPS
    drops = np.empty(lines.size + distance, np.uint8)
    drops[:distance] = drops[-distance:] = 0
    np.subtract(eighths[:-distance], eighths[distance:], out=drops[distance:-distance])
    change = eighths.reshape(lines.shape)
    lines += np.multiply(drops[:-distance].reshape(lines.shape), shares[0], out=change)
    lines -= np.multiply(drops[distance:].reshape(lines.shape), shares[1], out=change)


def _sheared_across(soft: Pixels, top: int, rightward: _Shifts) -> tuple[Pixels, int]:
    """The rows from `top` on, in a wider band, and how far its left edge has moved."""
    (height, width), bottom = soft.shape[:2], top + len(soft)
    least, most = sorted((rightward.whole.item(top), rightward.whole.item(bottom - 1)))
    # It has a white column on each side, so that no row is blended with ink of the next.
    band = blank((height, width + most - least + 2, *soft.shape[2:]))
    for start, stop, whole in rightward.runs(top, bottom):
        rows, left = slice(start - top, stop - top), whole - least + 1
        band[rows, left : left + width] = soft[rows]
    _blend(band.reshape(height, -1), band[0, 0].size, rightward.shares[:, top:bottom, None])
    return band, least - 1


def _sheared(flat: Pixels, sigma: float, across: _Shifts, down: _Shifts, height: int) -> Pixels:
    """A blurred page of that height. The shifts are by the row of `flat` and by its own column."""
    # Spare rows take what is moved off the page.
    above, below = max(-down.whole.min(), 0), max(len(flat) + down.whole.max(), height)
    page = blank((above + below, len(down.whole), *flat.shape[2:]))
    for band in ink_bands(flat, reach_of(sigma) + 1):
        soft = blurred(flat[band.with_neighbours, band.columns], sigma)
        moved, by = _sheared_across(soft, band.with_neighbours.start, across)
        left, right = band.columns.start + by, band.columns.start + by + moved.shape[1]
        shares = down.shares.take(np.arange(left, right), axis=1, mode="clip")
        _blend(
            moved.reshape(len(moved), -1), moved[0].size, shares.repeat(moved[0, 0].size, axis=1)
        )
        own, top = moved[band.own], int(above) + band.rows.start
        for start, stop, whole in down.runs(left, right):
            rows = slice(top + whole, top + whole + len(own))
            page[rows, start:stop] = own[:, start - left : stop - left]
    return page[above : above + height]


def skewed(
    flat: Picture, sheet: Sheet, degrees: float, blur: float = 0, head: float = 0
) -> Picture:
    """Turn the sheet clockwise on white, blurred by `blur` points, under `head` blank points.

    The page grows if it must, so that no content leaves it.
    """
    slope, (across, down) = slope_of(degrees), flat.scale
    x0, y0 = flat.width / 2, flat.height / 2
    turn = Warp((1, -slope, slope * y0, 0, 1, 0, 0, 0, 1)).then(
        (1, 0, 0, slope, 1, -slope * x0, 0, 0, 1)
    )
    reach = Rect.around(map(turn.apply, content_of(sheet).quad)).inset(-_MARGIN)
    left = ceil(max(-reach.left, reach.right - flat.width, 0) * across)
    bottom = ceil(max(-reach.top, reach.bottom - flat.height, 0) * down)
    top = bottom + ceil(head * down)
    rows, columns = flat.pixels.shape[:2]
    # The blends can blur as they move, which at the usual settings leaves nothing to do.
    sigma = blur * across
    if blurs := sigma >= _BLEND_SIGMA:
        sigma = sqrt(sigma * sigma - _BLEND_SIGMA * _BLEND_SIGMA)
    x, y = centres(columns + 2 * left, -left) / across, centres(rows) / down
    rightward = _Shifts(left - slope * across * (y - y0), blurs)
    downward = _Shifts(top + slope * down * (x - x0), blurs)
    page = _sheared(flat.pixels, sigma, rightward, downward, top + rows + bottom)
    return Picture(
        page,
        round(page.shape[1] / across, 2),
        round(page.shape[0] / down, 2),
        turn.then((1, 0, left / across, 0, 1, top / down, 0, 0, 1)),
    )
