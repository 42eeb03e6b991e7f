"""A scan's dust, and a fast way to encode empty paper.

Empty paper is much of a page, and takes most of the time that print takes to encode. So dust comes
in strips, eight pixels high, picked from a shared stock. A JPEG with a restart marker after each
strip encodes every strip by itself, so the stock is encoded once and spliced into each page.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import chain, cycle
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from generator.capture.ink_bands import STRIP, inked_strips
from generator.capture.noise import draws, speckle
from generator.capture.raster import WHITE, Picture, Pixels, blank
from generator.core.stream import Stream

_STOCK_STRIPS = 256
_FRAME = b"\xff\xc0\x00\x0b\x08"  # the height follows
_SCAN = re.compile(rb"\xff\xda\x00\x08.{6}", re.DOTALL)
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_RESTARTS = [bytes((0xFF, 0xD0 + number)) for number in range(8)]
_END = b"\xff\xd9"


def _dusty_paper(columns: int, width: float, specks: float) -> Pixels:
    rows = STRIP * _STOCK_STRIPS
    paper = Picture(blank((rows, columns)), width, width * rows / columns)
    speckle(paper, Stream.of("dust"), specks)
    return paper.pixels


class _StripStock:
    def __init__(self, columns: int, width: float, specks: float) -> None:
        paper = partial(_dusty_paper, columns, width, specks)  # too large to keep
        strips = paper().reshape(_STOCK_STRIPS, -1)
        places = [np.flatnonzero(strip < WHITE) for strip in strips]
        # A strip with few specks lists them again, so that the lists make one array.
        most = max(map(len, places))
        self.places = np.array([np.resize(each, most) for each in places])
        self.shades = np.take_along_axis(strips, self.places, axis=1)
        self.encoded = cache(lambda quality: _encoded(paper(), quality))


_stock = lru_cache(maxsize=2)(_StripStock)  # for tall sheets and wide ones


@dataclass(frozen=True, kw_only=True)
class DustedPage(Picture):
    stock: _StripStock
    picks: list[int]  # the stock strip that each of the page's has its dust from
    inked: NDArray[Any]  # whether each strip has more than that dust


def _encoded(pixels: Pixels, quality: int) -> tuple[bytes, list[bytes]]:
    """A JPEG's header, and its strips."""
    blocks = -(-pixels.shape[1] // STRIP)
    options = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_RST_INTERVAL, blocks]
    jpeg = cv2.imencode(".jpg", pixels, options)[1].tobytes()
    start = next(_SCAN.finditer(jpeg)).end()
    return jpeg[:start], _RESTART.split(jpeg[start : -len(_END)])


def dusted(page: Picture, stream: Stream, specks: float) -> DustedPage:
    """Scatter `specks` per square inch on a grey page."""
    inked, (rows, columns) = inked_strips(page.pixels), page.pixels.shape
    stock, flat = _stock(columns, page.width, specks), page.pixels.reshape(-1)
    picks = (draws(stream, len(inked)) % _STOCK_STRIPS).astype(int)
    places = stock.places[picks] + STRIP * columns * np.arange(len(picks))[:, None]
    on_page = places < len(flat)
    places = places[on_page]
    flat[places] = np.minimum(flat[places], stock.shades[picks][on_page])
    pixels, size = flat.reshape(rows, columns), (page.width, page.height)
    return DustedPage(pixels, *size, page.warp, stock=stock, picks=picks.tolist(), inked=inked)


def spliced_jpeg(page: DustedPage, quality: int) -> bytes:
    header, stock = page.stock.encoded(quality)
    strips = [stock[pick] for pick in page.picks]
    edges = np.flatnonzero(np.diff(page.inked, prepend=False, append=False))
    for start, stop in edges.reshape(-1, 2).tolist():
        _, strips[start:stop] = _encoded(page.pixels[start * STRIP : stop * STRIP], quality)
    before, _, after = header.partition(_FRAME)
    rest = chain.from_iterable(zip(cycle(_RESTARTS), strips[1:]))
    return b"".join(
        [before, _FRAME, len(page.pixels).to_bytes(2), after[2:], strips[0], *rest, _END]
    )
