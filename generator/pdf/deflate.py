"""Compressing pixels without loss, for a PNG, a TIFF or a PDF."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from zlib_ng import zlib_ng

_LEVEL = 2  # 1 is a little quicker, and its files are a third larger
_STRIP_ROWS = 64  # a strip stays in the CPU's cache, as a page does not


def deflated(pixels: NDArray[Any], for_png: bool) -> bytes:
    """Grey or BGR pixels, as grey or RGB. In a PNG each row starts with its filter, 0 for none.

    Libraries try filters on each row, which takes several times as long and saves little.
    """
    start = 1 if for_png else 0
    strip = np.zeros((_STRIP_ROWS, start + pixels[0].size), np.uint8)
    packer, pieces = zlib_ng.compressobj(_LEVEL), []
    for top in range(0, len(pixels), _STRIP_ROWS):
        part = pixels[top : top + _STRIP_ROWS]
        lines = strip[: len(part)]
        if pixels.ndim == 3:
            cv2.cvtColor(part, cv2.COLOR_BGR2RGB, dst=lines[:, start:].reshape(part.shape))
        else:
            lines[:, start:] = part
        pieces.append(packer.compress(lines.data))
    return b"".join([*pieces, packer.flush()])
