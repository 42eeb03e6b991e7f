"""The paragraphs of a tagged PDF's page, which its drawing marks one by one."""

import ctypes
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from generator.core.geometry import Rect, around

_BOLD = 600


class MarkedText(NamedTuple):
    rect: Rect
    bold_size: float  # of its first letters in points, or 0 if they are not bold


def _bounds(run: Any, height: float) -> Rect:
    left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(run, *edges)
    return Rect(left.value, height - top.value, right.value, height - bottom.value)


def _bold_size(run: Any) -> float:
    if raw.FPDFFont_GetWeight(raw.FPDFTextObj_GetFont(run)) < _BOLD:
        return 0
    size, matrix = ctypes.c_float(), raw.FS_MATRIX()
    raw.FPDFTextObj_GetFontSize(run, size)
    raw.FPDFPageObj_GetMatrix(run, matrix)
    return round(size.value * abs(float(matrix.d)), 1)


def marked_text(page: pdfium.PdfPage) -> list[MarkedText]:
    """In the order of drawing. A page without tags has none."""
    runs: dict[int, list[Any]] = {}
    for index in range(raw.FPDFPage_CountObjects(page.raw)):
        run = raw.FPDFPage_GetObject(page.raw, index)
        if raw.FPDFPageObj_GetType(run) == raw.FPDF_PAGEOBJ_TEXT:
            runs.setdefault(raw.FPDFPageObj_GetMarkedContentID(run), []).append(run)
    runs.pop(-1, None)  # unmarked
    height = page.get_height()
    return [
        MarkedText(around([_bounds(run, height) for run in own]).rounded(), _bold_size(own[0]))
        for own in runs.values()
    ]
