"""Pages as image files, and a key's places as their pixels."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil, floor
from typing import Any, NamedTuple, TypeAlias, TypeVar

import cv2
from numpy.typing import NDArray

from generator.core.geometry import Quad
from generator.core.keys import Key, Page
from generator.export.format import File, page_name
from generator.pdf.deflate import deflated
from generator.pdf.image_writer import bare_png
from generator.pdf.render import displayed_pages

PixelBox: TypeAlias = tuple[int, int, int, int]
T = TypeVar("T")

_JPEG_QUALITY = 95


def _span(rising: list[float], scale: float, size: int) -> tuple[int, int]:
    start, end = floor(rising[0] * scale), ceil(rising[-1] * scale)
    if not 0 <= start < end <= size:
        start = min(max(start, 0), size - 1)
        end = min(max(end, start + 1), size)
    return start, end


class Picture(NamedTuple):
    key: Key
    page: Page
    pixels: NDArray[Any]  # grey or BGR

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def corners(self, quad: Quad) -> list[tuple[float, float]]:
        """A page is stretched to whole pixels, so the scale is not quite dpi / 72."""
        width, height = self.size
        across, down = width / self.page.width, height / self.page.height
        return [(min(max(x * across, 0), width), min(max(y * down, 0), height)) for x, y in quad]

    def box(self, quad: Quad) -> PixelBox:
        """(left, top, right, bottom): within the image, and never empty."""
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = quad
        width, height = self.size
        left, right = _span(sorted((ax, bx, cx, dx)), width / self.page.width, width)
        top, bottom = _span(sorted((ay, by, cy, dy)), height / self.page.height, height)
        return left, top, right, bottom


def from_pictures(
    convert: Callable[[Picture], Iterable[T]], file: File, data: bytes, dpi: float
) -> Iterator[T]:
    """What `convert` makes of each page. One picture is let go before the next is drawn."""
    pages = file.pages()
    drawn = displayed_pages(data, [page.number for _, page in pages], dpi)
    for key, page in pages:
        yield from convert(Picture(key, page, next(drawn)))


def png(pixels: NDArray[Any]) -> bytes:
    rows, columns = pixels.shape[:2]
    return bare_png((columns, rows), pixels[0, 0].size, deflated(pixels, for_png=True))


def image_name(key: Key, page: Page) -> str:
    """A page that is a JPEG in the corpus stays one."""
    is_jpeg = "quality" in key.capture or key.path.endswith(".jpg")
    return f"{page_name(key, page)}.{'jpg' if is_jpeg else 'png'}"


def image_file(picture: Picture) -> tuple[str, bytes]:
    """Its name and its bytes, in RGB."""
    name, pixels = image_name(picture.key, picture.page), picture.pixels
    if pixels.ndim == 2:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)
    if name.endswith(".png"):
        return name, png(pixels)
    _, jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    return name, jpeg.tobytes()
