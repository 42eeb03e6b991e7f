"""Random numbers as arrays, drawn from a `Stream`, and the grain and specks made from them."""

from functools import cache
from math import prod

import cv2
import numpy as np
from numpy.typing import NDArray

from generator.capture.raster import Picture, Pixels, blurred, mix
from generator.core.stream import GAMMA, MASK, MIX_1, MIX_2, Stream

_GRAIN_WIDTH = 1021  # a prime, so that rows of the stock do not line up on a page
_GRAIN_SLACK = 1 << 20
_STRETCH = 1 << 18  # the most grain that is taken from one place in the stock


def draws(stream: Stream, count: int) -> NDArray[np.uint64]:
    """What `count` calls of `stream.next()` would give."""
    z = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(GAMMA) + np.uint64(stream.state)
    stream.state = (stream.state + count * GAMMA) & MASK
    z = (z ^ (z >> np.uint64(30))) * np.uint64(MIX_1)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(MIX_2)
    return np.asarray(z ^ (z >> np.uint64(31)))


def uniform(stream: Stream, low: float, high: float) -> float:
    return low + (high - low) * stream.below(10_001) / 10_000


def signed(stream: Stream, most: float) -> float:
    """From a third of `most` to all of it, in either direction."""
    return uniform(stream, most / 3, most) * stream.pick((-1, 1))


def random_bytes(stream: Stream, *shape: int) -> Pixels:
    count = prod(shape)
    return draws(stream, count // 8 + 1).astype("<u8").view(np.uint8)[:count].reshape(shape)


@cache
def _grain_stock() -> Pixels:
    stream, rows = Stream.of("grain"), (_GRAIN_SLACK + _STRETCH) // _GRAIN_WIDTH + 1
    first, second = (random_bytes(stream, rows, _GRAIN_WIDTH) for _ in range(2))
    return mix(first, 0.5, second, 0.5).ravel()


def _stretch_of_grain(stream: Stream, count: int) -> Pixels:
    start = stream.below(_GRAIN_SLACK)
    return _grain_stock()[start : start + count]


def grain(stream: Stream, shape: tuple[int, ...]) -> Pixels:
    """Noise around 128, with a deviation of 52: seeded stretches of a shared stock."""
    count = prod(shape)
    stretches = [_stretch_of_grain(stream, _STRETCH) for _ in range(count // _STRETCH)]
    return np.concatenate([*stretches, _stretch_of_grain(stream, count % _STRETCH)]).reshape(shape)


def add_grain(
    pixels: Pixels, stream: Stream, amount: float, gain: float = 1, plus: float = 0
) -> None:
    """At 1, noise moves a pixel by up to 128. `gain` and `plus` change the levels too."""
    rows = max(_STRETCH // pixels[0].size, 1)
    for top in range(0, len(pixels), rows):
        part = pixels[top : top + rows]
        noise = _stretch_of_grain(stream, part.size).reshape(part.shape)
        mix(part, gain, noise, amount, plus - 128 * amount, out=part)


def stretched(pixels: Pixels, shape: tuple[int, ...]) -> Pixels:
    return cv2.resize(pixels, (shape[1], shape[0]), interpolation=cv2.INTER_LINEAR_EXACT)


def clouds(stream: Stream, shape: tuple[int, ...], rows: int, columns: int) -> Pixels:
    """Smooth noise around 128, with about that many blotches down and across."""
    coarse = stretched(random_bytes(stream, rows, columns), (4 * rows, 4 * columns))
    return stretched(blurred(coarse, 1.5), shape)


def speckle(picture: Picture, stream: Stream, per_square_inch: float, darkest: int = 60) -> None:
    """Scatter dust, by index. Every speck is smaller than a decimal point."""
    pixels = picture.pixels
    rows, columns = pixels.shape[:2]
    count = round(per_square_inch * picture.width * picture.height / (72 * 72))
    # Draw order is fixed: one draw a speck holds its row, column, shade and shape.
    y, x, shade, shape = draws(stream, count).astype("<u8").view("<u2").reshape(-1, 4).T.astype(int)
    y, x = y * (rows - 1) >> 16, x * (columns - 1) >> 16
    shade = (darkest + (shade * (200 - darkest) >> 16)).astype(np.uint8)
    if pixels.ndim == 3:
        shade = shade[:, None]
    pixels[y, x] = np.minimum(pixels[y, x], shade)
    if min(picture.scale) > 2:
        # Half of them reach into a neighbouring pixel.
        y, x = y + (shape & 3 == 1), x + (shape & 3 == 2)
        pixels[y, x] = np.minimum(pixels[y, x], shade)
