"""Bringing a scan's or a photo's pixels to another size, in a fraction of PDFium's time."""

from math import sqrt
from typing import Any

import cv2
from numpy.typing import NDArray

# Linear interpolation blends two neighbours. Shrunk by more than this, thin strokes would fade.
_MOST_WITHOUT_BLUR = 1.4
_HALVED_FROM = 1.95  # times too large; averaging four pixels is far quicker than a blur
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}

cv2.setNumThreads(1)  # workers are processes


def _blur(shrink: float) -> tuple[int, float]:
    """The size and sigma that spread a pixel over all that it is merged with."""
    if shrink <= _MOST_WITHOUT_BLUR:
        return 1, 1
    return 2 * int(shrink) + 1, round(sqrt((shrink * shrink - 1) / 6), 2)


def fitted(pixels: NDArray[Any], turn: int, columns: int, rows: int) -> NDArray[Any]:
    """A new array, turned clockwise by `turn` degrees. Its bytes are the same on every CPU."""
    if turn % 180:
        columns, rows = rows, columns
    while min(pixels.shape[1] / columns, pixels.shape[0] / rows) >= _HALVED_FROM:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_LINEAR_EXACT)
    (across, sigma_across), (down, sigma_down) = map(
        _blur, (pixels.shape[1] / columns, pixels.shape[0] / rows)
    )
    if max(across, down) > 1:
        pixels = cv2.GaussianBlur(pixels, (across, down), sigma_across, sigmaY=sigma_down)
    pixels = cv2.resize(pixels, (columns, rows), interpolation=cv2.INTER_LINEAR_EXACT)
    return cv2.rotate(pixels, _TURNS[turn]) if turn else pixels
