"""Telling pixels that need three channels from those that need one."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

_STRIP_ROWS = 64  # so that no channel of a large page is copied whole


def grey_if_colourless(pixels: NDArray[Any]) -> NDArray[Any]:
    if pixels.ndim == 2:
        return pixels
    for top in range(0, len(pixels), _STRIP_ROWS):
        blue, green, red = cv2.split(pixels[top : top + _STRIP_ROWS])
        if not (np.array_equal(blue, green) and np.array_equal(blue, red)):
            return pixels
    return cv2.extractChannel(pixels, 0)
