"""Turning a document's pages into pixels. `render_parts.py` does so for parts of a page."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from generator.core.errors import InputError
from generator.pdf.reader import as_pdf, damage_reported, open_document, open_pdf

if TYPE_CHECKING:
    from PIL.Image import Image

DEFAULT_DPI = 150
MAX_DPI = 600
_HELD_PAGES = 4  # at the default dpi, and fewer above it


def _paint(
    page: Any,
    pixels: NDArray[Any],
    place: tuple[int, int, int, int],
    flags: int = 0,
    form: Any = None,
) -> None:
    """Draw on grey or BGR pixels. `place` is the page's left, top, width and height in them."""
    rows, columns = pixels.shape[:2]
    kind = raw.FPDFBitmap_Gray if pixels.ndim == 2 else raw.FPDFBitmap_BGR
    bitmap = raw.FPDFBitmap_CreateEx(columns, rows, kind, pixels.ctypes.data, pixels.strides[0])
    raw.FPDF_RenderPageBitmap(bitmap, page, *place, 0, flags)
    if form:
        raw.FPDF_FFLDraw(form, bitmap, page, *place, 0, flags)
    raw.FPDFBitmap_Destroy(bitmap)


def _size(page: pdfium.PdfPage, scale: float) -> tuple[int, int]:
    width, height = page.get_size()
    return ceil(width * scale), ceil(height * scale)


def _drawn(page: pdfium.PdfPage, scale: float, flags: int = 0) -> NDArray[Any]:
    columns, rows = _size(page, scale)
    shape = (rows, columns) if flags & raw.FPDF_GRAYSCALE else (rows, columns, 3)
    pixels = np.full(shape, 255, np.uint8)
    _paint(page, pixels, (0, 0, columns, rows), flags | raw.FPDF_ANNOT, page.formenv)
    return pixels


def page_pixels(page: pdfium.PdfPage, scale: float, colour: bool = False) -> NDArray[Any]:
    """A page of a document that is open, grey or RGB, at `scale` pixels per point."""
    return _drawn(page, scale, raw.FPDF_REVERSE_BYTE_ORDER if colour else raw.FPDF_GRAYSCALE)


def close_up(
    page: pdfium.PdfPage, box: tuple[float, float, float, float], side: int
) -> NDArray[Any]:
    """A grey square of `side` pixels, with `box` in its middle. `box` is in the PDF's own space."""
    left, bottom, right, top = box
    scale = 0.9 * side / max(right - left, top - bottom, 1)
    columns, rows = (round(points * scale) for points in page.get_size())
    to_pixel = pdfium.PdfPosConv(page, (0, 0, columns, rows, 0)).to_bitmap
    x, y = to_pixel((left + right) / 2, (bottom + top) / 2)
    pixels = np.full((side, side), 255, np.uint8)
    _paint(page, pixels, (side // 2 - x, side // 2 - y, columns, rows))
    return pixels


def paint_over(pdf: bytes, pixels: NDArray[Any]) -> None:
    """Draw the first page on top of grey or BGR pixels, stretched to fill them."""
    rows, columns = pixels.shape[:2]
    with open_pdf(pdf) as document:
        page = raw.FPDF_LoadPage(document.raw, 0)
        _paint(page, pixels, (0, 0, columns, rows))
        raw.FPDF_ClosePage(page)


def _displayed(page: pdfium.PdfPage, scale: float) -> NDArray[Any]:
    if picture := _sole_picture(page):
        from generator.pdf.resizing import fitted

        # The bitmap is freed when this returns, and so while PDFium is still locked.
        bitmap = picture.get_bitmap()
        return fitted(bitmap.to_numpy(), page.get_rotation(), *_size(page, scale))
    return _drawn(page, scale)


def _sole_picture(page: pdfium.PdfPage) -> pdfium.PdfImage | None:
    """The picture of a page that shows nothing else, such as a scan with or without OCR's text."""
    objects = page.get_objects(max_depth=1)
    first, (_, _, width, height) = next(objects, None), page.get_mediabox()
    if not isinstance(first, pdfium.PdfImage) or raw.FPDFPage_GetAnnotCount(page):
        return None
    fills_page = first.get_matrix().get() == (width, 0, 0, height, 0, 0)
    modes = (raw.FPDFTextObj_GetTextRenderMode(each) for each in objects)
    is_alone = all(mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE for mode in modes)
    return first if fills_page and is_alone else None


def displayed_pages(file: bytes, numbers: Iterable[int], dpi: float) -> Iterator[NDArray[Any]]:
    """Pages, counted from 1, as displayed: a key's points times dpi / 72 are their pixels.

    A page that is one grey picture stays grey. The others are BGR, as OpenCV has them.
    """
    if not 1 <= dpi <= MAX_DPI:
        raise InputError(f"The dpi must be from 1 to {MAX_DPI}.")
    # PDFium keeps fonts and glyphs while a file is open, but nothing may be yielded meanwhile.
    at_once = max(int(_HELD_PAGES * min(DEFAULT_DPI / dpi, 1) ** 2), 1)
    pdf, waiting = as_pdf(file), iter(numbers)
    while batch := list(islice(waiting, at_once)):
        with damage_reported(), open_document(pdf) as document:
            drawn = deque(_displayed(document[number - 1], dpi / 72) for number in batch)
        while drawn:
            yield drawn.popleft()


def page_images(file: bytes, numbers: Iterable[int], dpi: float = DEFAULT_DPI) -> "Iterator[Image]":
    """The same pages, all in RGB."""
    from PIL.Image import fromarray, frombytes

    for pixels in displayed_pages(file, numbers, dpi):
        if pixels.ndim == 2:
            yield fromarray(pixels).convert("RGB")
        else:
            yield frombytes("RGB", pixels.shape[1::-1], pixels, "raw", "BGR")


def page_image(file: bytes, number: int, dpi: float = DEFAULT_DPI) -> "Image":
    [image] = page_images(file, [number], dpi)
    return image
