"""Telling pixels that need three channels from those that need one."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray


def grey_if_colourless(pixels: NDArray[Any]) -> NDArray[Any]:
    if pixels.ndim == 2:
        return pixels
    blue = cv2.extractChannel(pixels, 0)
    is_grey = all(np.array_equal(blue, cv2.extractChannel(pixels, other)) for other in (1, 2))
    return blue if is_grey else pixels
