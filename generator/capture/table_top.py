"""The table that a photographed sheet lies on."""

from functools import lru_cache
from itertools import product

import cv2

from generator.capture.noise import clouds, random_bytes, stretched
from generator.capture.raster import Pixels, mix
from generator.core.stream import Stream

# Each table's colour (blue, green, red), then its grain, as blotches down and across a piece.
_TABLES = (
    ((84, 130, 180), (2, 50)),  # oak
    ((48, 68, 104), (62, 2)),  # walnut
    ((104, 100, 98), (95, 67)),  # a grey worktop
    ((132, 170, 198), (40, 2)),  # pine
)
_PIECE = (4.0, 3.0)  # inches, down and across
_MOST_DPI = 200  # so that the pieces that are kept stay small


@lru_cache(maxsize=len(_TABLES))
def _piece(kind: int, dpi: float) -> Pixels:
    colour, (down, across) = _TABLES[kind]
    stream, shape = Stream.of("table", kind), tuple(round(side * dpi) for side in _PIECE)
    broad = clouds(stream, shape, down // 4 + 2, across // 4 + 2)
    pattern = mix(clouds(stream, shape, down, across), 0.6, broad, 0.4)
    pores = stretched(random_bytes(stream, 5 * down + 10, 5 * across + 10), shape)
    pattern = mix(pattern, 0.8, pores, 0.2)
    return cv2.merge([mix(pattern, level / 300, pattern, 0, level * 0.57) for level in colour])


def lay_table(pixels: Pixels, dpi: float, stream: Stream) -> None:
    """Fill the picture with pieces. Each is the mirror of its neighbours, so no seam shows."""
    piece = _piece(stream.below(len(_TABLES)), min(dpi, _MOST_DPI))
    (height, width), mirrors = piece.shape[:2], (piece, cv2.flip(piece, 1))
    for top, left in product(range(0, len(pixels), height), range(0, pixels.shape[1], width)):
        part, mirror = pixels[top : top + height, left : left + width], mirrors[left // width % 2]
        upright = mirror[::-1] if top // height % 2 else mirror
        part[:] = upright[: len(part), : part.shape[1]]
