"""Rendering only some parts of a page. On a scan that takes a fifth of the time of the whole."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import TypeAlias

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

Part: TypeAlias = tuple[slice, slice]  # of a page's pixels: its rows, then its columns


def as_strips(parts: Iterable[Part]) -> list[Part]:
    """Fewer and larger parts that cover these. That is quicker, except on a page with a picture."""
    strips: list[Part] = []
    for down, across in sorted(parts, key=lambda part: part[0].start):
        if strips and down.start < strips[-1][0].stop:
            rows, columns = strips.pop()
            down = slice(rows.start, max(rows.stop, down.stop))
            across = slice(min(columns.start, across.start), max(columns.stop, across.stop))
        strips.append((down, across))
    return strips


def _as_one(parts: Sequence[Part]) -> Part:
    down, across = (
        slice(min(span.start for span in spans), max(span.stop for span in spans))
        for spans in zip(*parts, strict=True)
    )
    return down, across


def _has_smaller_picture(page: pdfium.PdfPage, columns: int, rows: int) -> bool:
    first = next(page.get_objects(max_depth=1), None)
    if not isinstance(first, pdfium.PdfImage):
        return False
    width, height = first.get_px_size()
    return bool(width < columns or height < rows)


def pixels_of_parts(page: pdfium.PdfPage, scale: float, parts: Sequence[Part]) -> NDArray[np.uint8]:
    """A grey page at `scale` pixels per point, of which only these parts are sure to be drawn."""
    width, height = page.get_size()
    columns, rows = ceil(width * scale), ceil(height * scale)
    # The bitmap has the whole page's size, or PDFium would decode a JPEG more coarsely.
    pixels = np.full((rows, columns), 255, np.uint8)
    bitmap = raw.FPDFBitmap_CreateEx(
        columns, rows, raw.FPDFBitmap_Gray, pixels.ctypes.data, columns
    )
    matrix = raw.FS_MATRIX(columns / width, 0, 0, rows / height, 0, 0)
    if parts and _has_smaller_picture(page, columns, rows):
        parts = [_as_one(parts)]  # or PDFium would decode the picture again for each part
    for down, across in parts:
        if not pixels[down, across].size:
            continue
        pixels[down, across] = 255  # parts may overlap, and ink drawn twice is darker
        clip = raw.FS_RECTF(across.start, down.start, across.stop, down.stop)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page.raw, matrix, clip, raw.FPDF_ANNOT)
    if page.formenv:
        raw.FPDF_FFLDraw(page.formenv, bitmap, page.raw, 0, 0, columns, rows, 0, raw.FPDF_ANNOT)
    raw.FPDFBitmap_Destroy(bitmap)
    return pixels
