"""Opening a PDF, an image or a text file as pages, within stated limits."""

import csv
import ctypes
import io
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from generator.core.errors import InputError
from generator.fidelity_check.pairs import IMAGE_FORMATS, TEXT_SUFFIXES
from generator.fidelity_check.source_page import MAX_PAGES, SourcePage, over_limit
from generator.pdf.reader import open_pdf, page_text

MAX_BYTES = 256 << 20
MAX_CHARACTERS = 10_000_000
_LETTERING_SEGMENTS = 20  # more than a rounded box or a circle has
_DEEPEST_FORM = 15  # form XObjects within each other
_TEXT_ANNOTATIONS = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)
_DRAWN_ANNOTATIONS = (raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_STAMP)


@contextmanager
def opened(file: Path) -> Iterator[list[SourcePage]]:
    size = file.stat().st_size
    if not size:
        raise InputError(f"{file} is empty.")
    if size > MAX_BYTES:
        raise over_limit(file, f"{MAX_BYTES >> 20} MB")
    with file.open("rb") as start:
        head = start.read(1024)
    suffix = file.suffix.lower()
    if suffix == ".pdf" or head.startswith(b"%PDF-"):
        try:
            with open_pdf(file) as document:
                yield _pdf_pages(document, file)
        except pdfium.PdfiumError as error:
            locked = getattr(error, "err_code", None) == raw.FPDF_ERR_PASSWORD
            fault = "needs a password" if locked else "is damaged, or is not a PDF"
            raise InputError(f"{file} {fault}. Save a readable copy and check that.") from None
    elif suffix in IMAGE_FORMATS:
        from generator.fidelity_check.image_sources import image_pages

        yield image_pages(file)
    elif suffix in TEXT_SUFFIXES:
        yield _text_pages(file)
    else:
        known = " ".join([".pdf", *IMAGE_FORMATS, *TEXT_SUFFIXES])
        raise InputError(f"{file} is not a kind of source that is read. Convert it to: {known}.")


def _text_pages(file: Path) -> list[SourcePage]:
    try:
        with file.open(encoding="utf-8-sig") as stream:
            text = stream.read(MAX_CHARACTERS + 1)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{file} is not UTF-8 text. Save it as UTF-8.")
    if len(text) > MAX_CHARACTERS:
        raise over_limit(file, f"{MAX_CHARACTERS:,} characters")
    if file.suffix.lower() == ".csv":
        csv.field_size_limit(MAX_CHARACTERS)
        rows = csv.reader(io.StringIO(text), delimiter=_delimiter(text))
        text = "\n".join(" | ".join(row) for row in rows)
    pages = text.rstrip("\f\n").split("\f", MAX_PAGES)
    if len(pages) > MAX_PAGES:
        raise over_limit(file, f"{MAX_PAGES:,} pages")
    return [SourcePage(page) for page in pages]


def _delimiter(text: str) -> str:
    """The separator that the most lines hold; a comma loses a tie, as amounts hold commas."""
    lines = text[:20_000].splitlines()
    return max(";\t,", key=lambda mark: sum(mark in line for line in lines))


def _pdf_pages(document: pdfium.PdfDocument, file: Path) -> list[SourcePage]:
    if len(document) > MAX_PAGES:
        raise over_limit(file, f"{MAX_PAGES:,} pages")
    if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
        raise InputError(f"{file} is a dynamic XFA form. Print it to a PDF and check that.")
    document.init_forms()
    pages, characters = [], 0
    for number in range(len(document)):
        page = document[number]
        typed, drawn = _annotations(document, page)
        text = "\n".join([page_text(page), *typed])
        if (characters := characters + len(text)) > MAX_CHARACTERS:
            raise over_limit(file, f"{MAX_CHARACTERS:,} characters")
        image_share, outlines = _ink(page)
        picture = partial(_picture, document, number)
        pages.append(SourcePage(text, picture, image_share, outlines or drawn, (document, number)))
        page.close()
    # PDFium shows a broken content stream as a blank page, on which every value looks invented.
    if not any(page.text.strip() or page.image_share or page.outlines for page in pages):
        raise InputError(f"{file} shows no text or image: it is blank or damaged. Save it again.")
    return pages


def _picture(document: pdfium.PdfDocument, number: int) -> Any:
    from generator.running.page_ocr import page_for_ocr

    return page_for_ocr(document, number)


def _annotations(document: pdfium.PdfDocument, page: pdfium.PdfPage) -> tuple[list[str], bool]:
    """What was typed into a form or over it, which is no part of the page's text."""
    typed, drawn = [], False
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(note)
        if kind == raw.FPDF_ANNOT_WIDGET and document.formenv:
            typed.append(_string(partial(raw.FPDFAnnot_GetFormFieldValue, document.formenv, note)))
        elif kind in _TEXT_ANNOTATIONS:
            name = b"V" if kind == raw.FPDF_ANNOT_WIDGET else b"Contents"
            typed.append(_string(partial(raw.FPDFAnnot_GetStringValue, note, name)))
        drawn |= kind in _DRAWN_ANNOTATIONS
        raw.FPDFPage_CloseAnnot(note)
    return [text for text in typed if text not in ("", "Off")], drawn


def _string(fill: Callable[[Any, int], int]) -> str:
    size = fill(None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    fill(buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")


def _ink(page: pdfium.PdfPage) -> tuple[float, bool]:
    """The share of the page under images, and whether any path may be lettering."""
    area, outlines = 0.0, False
    count = raw.FPDFPage_CountObjects(page.raw)
    waiting = [(map(partial(raw.FPDFPage_GetObject, page.raw), range(count)), 1.0, 1)]
    while waiting:
        shapes, scale, depth = waiting.pop()
        for shape in shapes:
            kind = raw.FPDFPageObj_GetType(shape)
            if kind == raw.FPDF_PAGEOBJ_PATH:
                outlines = outlines or _may_be_lettering(shape)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                area += scale * _area_scale(shape)
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
                count = raw.FPDFFormObj_CountObjects(shape)
                inner = map(partial(raw.FPDFFormObj_GetObject, shape), range(count))
                waiting.append((inner, scale * _area_scale(shape), depth + 1))
    return min(area / max(math.prod(page.get_size()), 1), 1), outlines


def _area_scale(shape: Any) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(shape, matrix)
    return float(abs(matrix.a * matrix.d - matrix.b * matrix.c))


def _may_be_lettering(path: Any) -> bool:
    """Long, and with strokes that are neither level nor upright, unlike a grid's."""
    count = raw.FPDFPath_CountSegments(path)
    if count <= _LETTERING_SEGMENTS:
        return False

    def points() -> Iterator[tuple[float, float, int]]:
        x, y = ctypes.c_float(), ctypes.c_float()
        for index in range(count):
            segment = raw.FPDFPath_GetPathSegment(path, index)
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            yield x.value, y.value, raw.FPDFPathSegment_GetType(segment)

    slanted = (
        True
        for (x0, y0, _), (x1, y1, kind) in pairwise(points())
        if kind != raw.FPDF_SEGMENT_MOVETO and x0 != x1 and y0 != y1
    )
    return len(list(islice(slanted, 2))) == 2
