"""Passing over empty paper gives what working on every pixel would."""

import cv2
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.capture.ink_bands import ink_bands
from generator.capture.noise import random_bytes
from generator.capture.perspective import camera_warp, flat_places, project
from generator.capture.raster import Picture, blank, blurred
from generator.capture.settings import CaptureSettings, levels
from generator.capture.skew import skewed
from generator.core.geometry import Rect
from generator.core.stream import Stream
from generator.layout.sheet import Sheet

ROWS, COLUMNS = 803, 301
seeds = st.integers(0, 2**32)
some = settings(max_examples=25)


def patchy(seed, colour, margin=0):
    """Dots, lines and blocks. Without a margin, some touch the edges."""
    stream, pixels = Stream.of(seed), blank((ROWS, COLUMNS, 3) if colour else (ROWS, COLUMNS))
    inner = pixels[margin : ROWS - margin, margin : COLUMNS - margin]
    for _ in range(stream.below(7)):
        top, left = (stream.pick((0, stream.below(side), side - 1)) for side in inner.shape[:2])
        patch = inner[top:, left:][: stream.pick((1, 9, 700)), : stream.pick((1, 9, 300))]
        patch[:] = random_bytes(stream, *patch.shape)
    return pixels


def looked_up(pixels, seen):
    """Every pixel, from where the warp says that it came. Both have two pixels to a point."""
    rows, columns = np.indices(seen.pixels.shape[:2])
    places = seen.warp.invert((columns / 2 + 0.25, rows / 2 + 0.25))
    x, y = (np.float32(2 * each - 0.5) for each in places)
    return cv2.remap(pixels, x, y, cv2.INTER_LINEAR, borderValue=(255,) * 3).astype(int)


@some
@given(seeds, st.booleans(), st.integers(0, 10))
def test_bands_hold_once_every_pixel_that_is_near_ink(seed, colour, spread):
    pixels, times = patchy(seed, colour), np.zeros((ROWS, COLUMNS), int)
    for band in ink_bands(pixels, spread):
        times[band.with_neighbours][band.own, band.columns] += 1
    near = cv2.erode(pixels, np.ones((2 * spread + 1,) * 2, np.uint8))
    assert times.max() <= 1
    assert times[np.atleast_3d(near).min(axis=2) < 255].all()


@some
@given(seeds, st.booleans(), st.floats(-10, 10), st.sampled_from([0, 18]))
def test_a_skewed_page_has_its_ink_where_its_warp_says(seed, colour, degrees, head):
    pixels, size = patchy(seed, colour, margin=6), (COLUMNS / 2, ROWS / 2)
    page = skewed(Picture(pixels, *size), Sheet(*size), degrees, 0.5, head)
    wanted = looked_up(blurred(pixels, 1), page)
    # An eighth of a pixel each way, on the steepest edge that this blur leaves.
    assert abs(page.pixels - wanted)[2:-2].max() < 36
    assert abs((page.pixels - wanted).mean()) < 0.2


@some
@given(seeds)
def test_a_photo_loses_no_ink_to_the_cells_that_it_passes_over(seed):
    flat, frame = Picture(patchy(seed, True), COLUMNS / 2, ROWS / 2), Rect(0, 0, 200, 400)
    level = levels(CaptureSettings(strength=1, curl=0, folds=0), ("photo",))
    warp = camera_warp(Rect(0, 0, flat.width, flat.height), frame, level, Stream.of(seed))
    view = Picture(blank((800, 400, 3)), 200, 400, warp)
    project(flat, list(ink_bands(flat.pixels, 0)), *flat_places(view), view.pixels)
    assert abs(view.pixels - looked_up(flat.pixels, view)).max() < 16
