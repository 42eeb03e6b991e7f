"""Turning a sheet into pixels. Shared art is rendered once, and only the marks per document."""

import threading
from collections.abc import Hashable
from dataclasses import dataclass
from math import ceil, prod
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from generator.capture.captured import turned
from generator.core.geometry import Rect
from generator.core.warp import IDENTITY, Warp
from generator.layout.sheet import Art, Sheet
from generator.pdf.colourless import grey_if_colourless
from generator.pdf.render import paint_over
from generator.pdf.writer import PdfPage, assemble

# Eight bits a channel: grey, or blue, green and red. OpenCV's stubs do not keep the dtype.
Pixels: TypeAlias = NDArray[Any]

WHITE = 255
_WHITE_RUN = np.iinfo(np.uint64).max
_ART_CACHE_BYTES = 22 << 20
_LARGEST_KEPT = 16 << 20  # bytes of a picture
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}

cv2.setNumThreads(1)  # workers are processes
# Allocating and freeing one large block makes glibc keep page-sized blocks for reuse. Otherwise
# it returns each to the kernel, and page faults take a third of a scan's time.
np.empty(31 << 20, np.uint8)


@dataclass(frozen=True)
class Picture:
    """Pixels, the size in points that they cover, and how the layout was moved to get there."""

    pixels: Pixels
    width: float
    height: float
    warp: Warp = Warp(IDENTITY)  # noqa: RUF009 (it is frozen)

    @property
    def scale(self) -> tuple[float, float]:
        """Pixels per point, across and down."""
        return self.pixels.shape[1] / self.width, self.pixels.shape[0] / self.height

    def window(self, rect: Rect) -> tuple[slice, slice]:
        """The rows and columns that a displayed rectangle touches."""
        across, down = self.scale
        return (
            slice(max(int(rect.top * down), 0), max(int(rect.bottom * down) + 1, 0)),
            slice(max(int(rect.left * across), 0), max(int(rect.right * across) + 1, 0)),
        )

    def displayed(self, rect: Rect) -> Rect:
        """The upright bounds of a rectangle of the flat layout."""
        return Rect.around(map(self.warp.apply, rect.quad))

    def shows(self, rect: Rect) -> bool:
        """Whether all of a rectangle of the flat layout is in the picture."""
        return all(0 <= x <= self.width and 0 <= y <= self.height for x, y in self.warp.quad(rect))


def turned_picture(picture: Picture, degrees: int) -> Picture:
    """By quarters, clockwise."""
    if not degrees:
        return picture
    pixels = cv2.rotate(picture.pixels, _TURNS[degrees])
    return Picture(pixels, *turned(picture.width, picture.height, picture.warp, degrees))


def paint(page: PdfPage, pixels: Pixels) -> Pixels:
    """Draw the page over `pixels`, stretched to fill them."""
    if page.content or page.resources:
        paint_over(assemble([page]), pixels)
    return pixels


def blank(shape: tuple[int, ...]) -> Pixels:
    return np.full(shape, WHITE, np.uint8)


class _Ink(NamedTuple):
    """The runs of eight bytes that are not white. They are a tenth of a form."""

    shape: tuple[int, ...]
    places: NDArray[np.uint32]
    runs: NDArray[np.uint64]


def _paper(shape: tuple[int, ...]) -> tuple[Pixels, NDArray[np.uint64]]:
    """White pixels, and the same memory as runs of eight bytes."""
    memory = blank((ceil(prod(shape) / 8) * 8,))
    return memory[: prod(shape)].reshape(shape), memory.view(np.uint64)


def _drawing_of(art: Art, shape: tuple[int, ...]) -> Hashable:
    """Arts that differ only in their boxes look the same."""
    return art.page.content, *art.page.resources, shape


def _size_of(ink: _Ink) -> int:
    return ink.places.nbytes + ink.runs.nbytes


@cached(LRUCache(_ART_CACHE_BYTES, _size_of), _drawing_of, threading.Lock())
def _art_ink(art: Art, shape: tuple[int, ...]) -> _Ink:
    """Art with no colour is kept in grey, at less than half the size."""
    painted = grey_if_colourless(paint(art.page, blank(shape)))
    pixels, runs = _paper(painted.shape)
    pixels[:] = painted
    places = np.flatnonzero(runs != _WHITE_RUN)
    return _Ink(pixels.shape, places.astype(np.uint32), runs[places])


def _art_pixels(art: Art, shape: tuple[int, ...]) -> Pixels:
    ink = _art_ink(art, shape)
    pixels, runs = _paper(ink.shape)
    runs[ink.places] = ink.runs
    return pixels if ink.shape == shape else cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)


def render(
    sheet: Sheet, dpi: float, colour: bool = False, dpi_down: float = 0, keeps_art: bool = True
) -> Picture:
    """Art is not worth keeping at a resolution that is seldom the same, or in a huge picture."""
    size = round(sheet.height * (dpi_down or dpi) / 72), round(sheet.width * dpi / 72)
    shape = (*size, 3) if colour else size
    kept = sheet.art if keeps_art and prod(shape) <= _LARGEST_KEPT else None
    under = _art_pixels(kept, shape) if kept else blank(shape)
    return Picture(paint(sheet.pdf_page(with_art=not kept), under), sheet.width, sheet.height)


def reach_of(sigma: float) -> int:
    """How many pixels a blur carries ink."""
    return int(2 * sigma + 0.6) if sigma >= 0.3 else 0


def blurred(pixels: Pixels, sigma: float) -> Pixels:
    """On eight bits this is integer arithmetic, the same on every CPU. `sigma` is in pixels."""
    if not (reach := reach_of(sigma)):
        return pixels
    size = 2 * reach + 1
    return cv2.GaussianBlur(pixels, (size, size), sigma, borderType=cv2.BORDER_REPLICATE)


def mix(
    first: Pixels, a: float, second: Pixels, b: float, plus: float = 0, out: Pixels | None = None
) -> Pixels:
    """`first * a + second * b + plus`, clipped to eight bits.

    Every CPU must give the same bytes. Weights are rounded to 256ths, so that float32 sums are
    exact, and 1/512 is added, so that no sum ends in exactly .5.
    """
    a, b, plus = round(a * 256) / 256, round(b * 256) / 256, round(plus) + 1 / 512
    return cv2.addWeighted(first, a, second, b, plus, out)


def shaded(pixels: Pixels, light: Pixels) -> Pixels:
    """The pixels under a light of 0 to 255, in place. A power of two keeps the product exact."""
    return cv2.multiply(pixels, light, pixels, 1 / 256)
