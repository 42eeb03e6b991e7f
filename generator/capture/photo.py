"""A phone's picture of a sheet on a table: perspective, curl, creases, uneven light and shadow."""

from itertools import chain, pairwise

import cv2
import numpy as np

from generator.capture.ink_bands import Band, ink_bands
from generator.capture.noise import add_grain, clouds, signed, stretched, uniform
from generator.capture.perspective import CELL, Plane, camera_warp, flat_places, outline, project
from generator.capture.raster import WHITE, Picture, Pixels, blurred, mix, reach_of, shaded
from generator.capture.settings import Levels
from generator.capture.skew import slope_of
from generator.capture.table_top import lay_table
from generator.core.geometry import Rect
from generator.core.stream import Stream

_LIT_AT_ONCE = 16  # rows of cells
# How far each lamp falls short of white, in levels of blue, green and red.
_LAMPS = ((29, 11, 0), (22, 9, 0), (0, 7, 13), (11, 2, 7))


def _crease(flat: Picture, y: float) -> None:
    """A faint line, too pale to pass for ink."""
    for offset, keep in ((-0.7, 0.95), (0, 0.86), (0.7, 0.96)):
        rows = flat.pixels[flat.window(Rect(0, y + offset, 0, y + offset + 0.3))[0]]
        rows[:] = mix(rows, keep, rows, 0)


def _cast_shadow(shape: tuple[int, ...], stream: Stream) -> Plane:
    """A phone and the arm that holds it, reaching in from the bottom. 1 is full shadow."""
    rows, columns = shape
    mask = np.zeros(shape, np.uint8)

    x, y = stream.below(columns), stream.between(rows * 2 // 5, rows)
    lean, size = stream.between(-columns // 3, columns // 3), columns // stream.between(5, 8)
    cv2.line(mask, (x, y + size), (x + 2 * lean, rows + 2 * size), (WHITE,), size + size // 3)
    tilt = lean // 5
    phone = [(-size, tilt - size), (size, -tilt - size), (size + tilt, size), (tilt - size, size)]
    cv2.fillConvexPoly(mask, np.array(phone, np.int32) + np.array((x, y), np.int32), (WHITE,))
    return blurred(mask, columns / stream.between(25, 70)).astype(np.float32) / WHITE


def _light(view: Picture, paper: Rect, x: Plane, y: Plane, amount: float, stream: Stream) -> Pixels:
    """How brightly the cells' corners are lit. `x` and `y` are their places on the paper."""
    dx, dy = x / paper.width - uniform(stream, 0, 1), y / paper.height - uniform(stream, 0, 0.7)
    light = 1 / (1 + (dx * dx + dy * dy) * (0.06 + 0.3 * amount))
    light *= 1 - _cast_shadow(x.shape, stream) * (uniform(stream, 0.3, 0.5) * amount)
    light *= 1 - clouds(stream, x.shape, 9, 7).astype(np.float32) * (0.06 / WHITE)

    # A phone's own processing lifts the deepest shade.
    light /= light.max()
    light += (1 - light) * (1 - light) * 0.6

    def distance_off_paper(x: Plane, y: Plane) -> Plane:
        return np.maximum(np.maximum(-x, x - paper.width), np.maximum(-y, y - paper.height))

    on_paper = np.clip(0.5 - distance_off_paper(x, y) / 3, 0, 1)
    # A part of the sheet that tilts catches more light, or less.
    for profile, place in ((view.warp.folds, y), (view.warp.curl, x)):
        if profile:
            knots = np.transpose(profile)
            tilt = (np.interp(place + 2, *knots) - np.interp(place - 2, *knots)).astype(np.float32)
            light *= 1 - on_paper * np.clip(0.03 + tilt * 0.4, 0, 0.14)
    under = np.clip(
        1 - distance_off_paper(x - signed(stream, 5), y - uniform(stream, 1, 6)) / 8, 0, 1
    )
    light *= 1 - 0.45 * under * (1 - on_paper)
    exposure = uniform(stream, 240, WHITE - 1) / float(light.max())
    return (light * exposure).astype(np.uint8)


def _shine(light: Pixels, lamp: tuple[int, int, int], pixels: Pixels) -> None:
    """Light changes slowly, so two rows of pixels share one of light."""
    tint = np.tile(np.array(lamp, np.uint8), (_LIT_AT_ONCE * CELL // 2, pixels.shape[1], 1))
    for top in range(0, len(light) - 1, _LIT_AT_ONCE):
        corners = light[top : top + _LIT_AT_ONCE + 1]
        wide = stretched(corners, (len(corners) * CELL // 2, corners.shape[1] * CELL))
        white = wide[CELL // 4 : -CELL // 4, CELL // 2 : -CELL // 2]  # from corner to corner
        tinted = cv2.subtract(cv2.cvtColor(white, cv2.COLOR_GRAY2BGR), tint[: len(white)])
        strip = pixels[top * CELL : (top + _LIT_AT_ONCE) * CELL]
        shaded(strip[0::2], tinted)
        shaded(strip[1::2], tinted)


def _blur_ink(pixels: Pixels, bands: list[Band], sigma: float) -> None:
    blurs = (blurred(pixels[band.with_neighbours, band.columns], sigma) for band in bands)
    # A band reads rows of the one before, so `pairwise` blurs it before that one is put back.
    for band, (soft, _) in zip(bands, pairwise(chain(blurs, [pixels])), strict=True):
        pixels[band.rows, band.columns] = soft[band.own]


def _frame_size(paper: Rect, level: Levels, fills: bool) -> tuple[float, float]:
    """A camera's 4 by 3, or the shape of the paper as it usually lies."""
    if fills:
        slope = slope_of(level["rotation"] * 2 / 3)
        return paper.width + slope * paper.height, paper.height + slope * paper.width
    short = min(paper.width, paper.height)
    return (short, short * 4 / 3) if paper.height >= paper.width else (short * 4 / 3, short)


def photo(flat: Picture, level: Levels, stream: Stream, fills: bool = False) -> Picture:
    paper, scale = Rect(0, 0, flat.width, flat.height), level["dpi"] / 72
    size = _frame_size(paper, level, fills)
    columns, rows = (round(side * scale / CELL) * CELL for side in size)
    frame = Rect(0, 0, columns / scale, rows / scale).rounded()

    warp = camera_warp(paper, frame, level, stream)
    for y, _ in warp.folds[1:-1]:
        _crease(flat, y)
    sigma = level["blur"] * scale
    bands = list(ink_bands(flat.pixels, reach_of(sigma)))
    _blur_ink(flat.pixels, bands, sigma)

    pixels = np.empty((rows, columns, 3), np.uint8)
    view = Picture(pixels, frame.width, frame.height, warp)
    lay_table(pixels, level["dpi"], stream)
    edge = np.rint((np.array(outline(warp, paper)) * scale - 0.5) * 16).astype(np.int32)
    cv2.fillPoly(pixels, [edge], (WHITE,) * 3, cv2.LINE_AA, shift=4)
    places = flat_places(view)
    project(flat, bands, *places, pixels)

    light = _light(view, paper, *places, level["shadow"], stream)
    _shine(light, stream.pick(_LAMPS), pixels)
    add_grain(pixels, stream, level["noise"] / 2, gain=1.06, plus=-12)  # the phone adds contrast
    return view
