"""Finding a page's ink in bands of rows, so that no work is spent on empty paper.

A band is also small enough to stay in the CPU's cache while it is worked on.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generator.capture.raster import WHITE, Pixels

STRIP = 8  # rows, as in a block of a JPEG
_BAND_ROWS = 320


class Band(NamedTuple):
    rows: slice  # which no other band has
    with_neighbours: slice  # those rows, and the ones from which ink can spread into them
    columns: slice

    @property
    def own(self) -> slice:
        """Where `rows` lie in `with_neighbours`."""
        first = self.with_neighbours.start
        return slice(self.rows.start - first, self.rows.stop - first)


def _widened(start: int, stop: int, by: int, limit: int) -> slice:
    return slice(max(start - by, 0), min(stop + by, limit))


def inked_strips(pixels: Pixels) -> NDArray[np.bool_]:
    """Whether each strip has a pixel that is not white. The last strip may be short."""
    starts = np.arange(0, pixels.size, STRIP * pixels[0].size)
    return np.minimum.reduceat(pixels.reshape(-1), starts) < WHITE


def _rows_near_ink(pixels: Pixels, spread: int) -> Iterator[slice]:
    """Runs of rows that do not overlap. Ink with little paper between is in one run."""
    tops = STRIP * np.flatnonzero(inked_strips(pixels))
    partings = np.flatnonzero(np.diff(tops) > 4 * STRIP + 2 * spread) + 1
    for run in np.split(tops, partings) if len(tops) else ():
        yield _widened(int(run[0]), int(run[-1]) + STRIP, spread, len(pixels))


def ink_bands(pixels: Pixels, spread: int) -> Iterator[Band]:
    """Between them, the bands hold every pixel that is within `spread` of ink."""
    height, width = pixels.shape[:2]
    channels = pixels[0, 0].size
    for run in _rows_near_ink(pixels, spread):
        for top in range(run.start, run.stop, _BAND_ROWS):
            rows = slice(top, min(top + _BAND_ROWS, run.stop))
            with_neighbours = _widened(rows.start, rows.stop, spread, height)
            if len(found := np.flatnonzero(pixels[with_neighbours].min(axis=0) < WHITE)):
                left, right = int(found[0]) // channels, int(found[-1]) // channels + 1
                yield Band(rows, with_neighbours, _widened(left, right, spread, width))
