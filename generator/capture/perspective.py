"""Where a phone sees a bent sheet, and moving the pixels there."""

from functools import reduce
from math import ceil
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from generator.capture.ink_bands import Band
from generator.capture.noise import signed, uniform
from generator.capture.raster import WHITE, Picture, Pixels
from generator.capture.settings import Levels
from generator.capture.skew import centres, slope_of
from generator.core.geometry import Point, Rect
from generator.core.stream import Stream
from generator.core.warp import IDENTITY, Profile, Warp

CELL = 8  # pixels between the points at which the warp is worked out
_BATCH = 1024  # cells moved at a time, so that their map stays in the CPU's cache
_BLOCK = 4  # pixels on a side of the squares in which ink is looked for
_CURL_KNOTS = 16

Plane = NDArray[Any]


def _curl(width: float, amount: float, stream: Stream) -> Profile:
    """A gentle arch, and one side lifting off the table."""

    arch, lift, from_left = (
        signed(stream, 7 * amount),
        signed(stream, 13 * amount),
        stream.chance(50),
    )
    knots = []
    for step in range(_CURL_KNOTS + 1):
        t = step / _CURL_KNOTS
        edge = 1 - t if from_left else t
        shift = arch * 4 * t * (1 - t) + lift * edge * edge * edge * edge
        knots.append((round(width * t, 2), round(shift, 2) + 0.0))
    return tuple(knots)


def _folds(height: float, amount: float, stream: Stream) -> Profile:
    """Unfolded, or creased in half or in three for an envelope."""

    panels, rise = stream.pick((1, 2, 3, 3)), signed(stream, 9 * amount)
    if panels == 1 or not amount:
        return ()
    return tuple(
        (round(height * n / panels, 2), round(n % 2 * rise, 2) + 0.0) for n in range(panels + 1)
    )


def outline(warp: Warp, paper: Rect) -> list[Point]:
    """The displayed edge of the paper, clockwise."""
    corners, steps = paper.quad, 48
    return [
        warp.apply((x + (to_x - x) * step / steps, y + (to_y - y) * step / steps))
        for (x, y), (to_x, to_y) in zip(corners, corners[1:] + corners[:1], strict=True)
        for step in range(steps)
    ]


def camera_warp(paper: Rect, frame: Rect, level: Levels, stream: Stream) -> Warp:
    """A view from off centre that holds the whole sheet."""

    curl = _curl(paper.width, level["curl"], stream) if level["curl"] else ()
    warp = Warp(IDENTITY, curl, _folds(paper.height, level["folds"], stream))
    slope = slope_of(signed(stream, level["rotation"]))
    sideways = signed(stream, 0.1 * level["perspective"]) / paper.width
    away = -uniform(stream, 0.1, 0.24) * level["perspective"] / paper.height
    warp = warp.then((1, 0, -paper.width / 2, 0, 1, -paper.height / 2, 0, 0, 1))
    warp = warp.then((1, -slope, 0, slope, 1, 0, 0, 0, 1)).then(
        (1, 0, 0, 0, 1, 0, sideways, away, 1)
    )
    seen = Rect.around(outline(warp, paper))
    zoom = min(frame.width / seen.width, frame.height / seen.height) * uniform(stream, 0.93, 0.985)
    x = (frame.width - seen.width * zoom) * uniform(stream, 0.2, 0.8) - seen.left * zoom
    y = (frame.height - seen.height * zoom) * uniform(stream, 0.2, 0.8) - seen.top * zoom
    return warp.then((zoom, 0, x, 0, zoom, y, 0, 0, 1))


def flat_places(view: Picture) -> tuple[Plane, Plane]:
    """The x and y on the flat sheet of the cells' corners."""
    (rows, columns), (across, down) = view.pixels.shape[:2], view.scale
    seen: Any = (
        np.arange(0, columns + 1, CELL, dtype=np.float32) / across,
        np.arange(0, rows + 1, CELL, dtype=np.float32)[:, None] / down,
    )
    x, y = map(np.asarray, Warp(view.warp.matrix).invert(seen))
    if view.warp.folds:
        x -= np.interp(y, *np.transpose(view.warp.folds))
    if view.warp.curl:
        y -= np.interp(x, *np.transpose(view.warp.curl))
    return x, y


def _inked_blocks(pixels: Pixels) -> NDArray[np.bool_]:
    """Whether each square has ink."""
    lines, width = pixels.reshape(len(pixels), -1), _BLOCK * pixels[0, 0].size
    darkest = lines[::_BLOCK].copy()
    for row in range(1, _BLOCK):
        others = lines[row::_BLOCK]
        np.minimum(darkest[: len(others)], others, out=darkest[: len(others)])
    darkest = cv2.erode(darkest, np.ones((1, width), np.uint8), anchor=(0, 0))
    return np.asarray(darkest[:, ::width] < WHITE)


def _ink_map(pixels: Pixels, bands: list[Band]) -> Pixels:
    """1 for each square of the sheet that has ink, and 0 for the others."""
    blocks = np.zeros([ceil(side / _BLOCK) for side in pixels.shape[:2]], np.uint8)
    for rows, _, columns in bands:
        top, left = rows.start // _BLOCK, columns.start // _BLOCK
        inked = _inked_blocks(pixels[top * _BLOCK : rows.stop, left * _BLOCK : columns.stop])
        blocks[top:, left:][: len(inked), : inked.shape[1]] |= inked
    return blocks


def _corners(places: Plane) -> tuple[Plane, Plane, Plane, Plane]:
    """Of each cell: top left, top right, bottom left and bottom right."""
    return places[:-1, :-1], places[:-1, 1:], places[1:, :-1], places[1:, 1:]


def _blocks_under(places: Plane, count: int) -> tuple[Plane, Plane]:
    """Along one axis, the first square that each cell takes a pixel from, and the last plus one."""
    corners = _corners(places)
    least, most = reduce(np.minimum, corners), reduce(np.maximum, corners) + 1 + _BLOCK
    return (
        np.clip(least / _BLOCK, 0, count).astype(np.int32),
        np.clip(most / _BLOCK, 0, count).astype(np.int32),
    )


def _inked_cells(blocks: Pixels, x: Plane, y: Plane) -> tuple[NDArray[np.intp], ...]:
    """The row and column of each cell that may show ink."""
    sums = cv2.integral(blocks)
    left, right = _blocks_under(x, blocks.shape[1])
    top, bottom = (row * sums.shape[1] for row in _blocks_under(y, len(blocks)))
    down_to_bottom = sums.take(bottom + right) - sums.take(bottom + left)
    return np.nonzero(down_to_bottom > sums.take(top + right) - sums.take(top + left))


def _pixel_places(places: Plane, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Plane:
    """For every pixel of these cells, with the cells side by side."""
    a, b, c, d = (corner[rows, columns] for corner in _corners(places))
    shares = (centres(CELL) / CELL).astype(np.float32)[:, None]
    top, bottom = (a + (b - a) * shares).T.ravel(), (c + (d - c) * shares).T.ravel()
    return np.asarray(top + (bottom - top) * shares)


def project(flat: Picture, bands: list[Band], x: Plane, y: Plane, onto: Pixels) -> None:
    """Lay the ink of the sheet's bands on `onto`, which must be white where the sheet lies.

    Looking up a pixel is slow, so the cells that show only paper are passed over.
    """
    across, down = flat.scale
    x, y = x * across - 0.5, y * down - 0.5
    inked_rows, inked_columns = _inked_cells(_ink_map(flat.pixels, bands), x, y)
    # One item is a cell's row of pixels, so that it is fetched and stored in one step.
    lines, per_row = onto.reshape(-1).view(f"V{CELL * 3}"), onto.shape[1] // CELL
    for first in range(0, len(inked_rows), _BATCH):
        cells = inked_rows[first : first + _BATCH], inked_columns[first : first + _BATCH]
        fine = _pixel_places(x, *cells), _pixel_places(y, *cells)
        # Only with maps of integers are the bytes the same on every CPU.
        maps = cv2.convertMaps(*fine, cv2.CV_16SC2)
        ink = cv2.remap(flat.pixels, *maps, cv2.INTER_LINEAR, borderValue=(WHITE,) * 3)
        at = (CELL * cells[0] + np.arange(CELL)[:, None]) * per_row + cells[1]
        under = lines.take(at).view(np.uint8)
        lines.put(at, np.minimum(under, ink.reshape(CELL, -1)).view(lines.dtype))
