"""Reading a document with PDFium, which shares no code with the writer."""

import ctypes
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import repeat
from math import inf
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from generator.core.errors import InputError
from generator.core.geometry import Rect, in_hundredths
from generator.core.keys import Word
from generator.pdf.writer import assemble

_REACH = 5  # points from a word within which a character still belongs to it
_PDFIUM = threading.RLock()
_IMAGE_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0")


@contextmanager
def open_pdf(source: bytes | Path) -> Iterator[pdfium.PdfDocument]:
    """The only way into PDFium, which crashes if two threads use it, even on different files.

    Leaving the block closes the document's pages too, so the garbage collector never has to
    on another thread. Do not `yield` inside it: a paused generator would keep other threads out.
    """
    with _PDFIUM, pdfium.PdfDocument(source) as document:
        yield document


@contextmanager
def damage_reported() -> Iterator[None]:
    try:
        yield
    except pdfium.PdfiumError as error:
        raise InputError(f"A document is damaged ({error}). Rebuild the corpus.") from None


def is_image_file(data: bytes) -> bool:
    return data.startswith(_IMAGE_SIGNATURES)


def _wrapped_if_image(data: bytes) -> bytes:
    if not is_image_file(data):
        return data
    from generator.pdf.image_reader import DamagedImageError, read_image_file

    try:
        return assemble([image.pdf_page() for image in read_image_file(data).pages])
    except DamagedImageError as error:
        raise pdfium.PdfiumError(str(error)) from None


def as_pdf(data: bytes) -> bytes:
    """A corpus's file as a PDF. An image file's pages keep their pixels, and display alike."""
    with damage_reported():
        return _wrapped_if_image(data)


@contextmanager
def open_document(source: bytes | Path | str) -> Iterator[pdfium.PdfDocument]:
    """Any file of a corpus as pages, with its form fields drawn. See `open_pdf` for its use."""
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    with open_pdf(_wrapped_if_image(data)) as document:
        document.init_forms()
        yield document


def upright_layer(page: pdfium.PdfPage) -> pdfium.PdfTextPage:
    """PDFium orders a line's pieces as displayed, which breaks up words on a sideways page."""
    if turn := page.get_rotation():
        page.set_rotation(0)
    layer = page.get_textpage()
    if turn:
        page.set_rotation(turn)
    return layer


def _buffer(length: int) -> "ctypes.Array[ctypes.c_ushort]":
    """ctypes makes a class for each length, which is slow, so lengths are rounded up."""
    return (ctypes.c_ushort * (1 << length.bit_length()))()


def _with_hyphens(text: str) -> str:
    """PDFium reports a hyphen at the end of a line as one of two other characters."""
    return text.replace("\x02", "-").replace("\ufffe", "-")


def _decoded(buffer: "ctypes.Array[ctypes.c_ushort]", length: int) -> str:
    return _with_hyphens(
        ctypes.string_at(buffer, 2 * max(length, 0)).decode("utf-16-le", "replace")
    )


def layer_text(layer: pdfium.PdfTextPage) -> str:
    count = raw.FPDFText_CountChars(layer.raw)
    buffer = _buffer(count + 1)
    return _decoded(buffer, raw.FPDFText_GetText(layer.raw, 0, count, buffer) - 1)


def text_within(layer: pdfium.PdfTextPage, rect: Rect, height: float) -> str:
    """The characters that reach into `rect`, on a page of this height."""
    left, top, right, bottom = rect
    # PDFium may put a line break of two units before each character, which may take two itself.
    buffer = _buffer(4 * raw.FPDFText_CountChars(layer.raw) + 1)
    length = raw.FPDFText_GetBoundedText(
        layer.raw, left, height - top, right, height - bottom, buffer, len(buffer)
    )
    return _decoded(buffer, length).rstrip("\0")


def page_text(page: pdfium.PdfPage) -> str:
    with closing(page.get_textpage()) as layer:
        return layer_text(layer)


def _characters(layer: pdfium.PdfTextPage) -> str:
    """One for each of PDFium's places, which `layer_text` does not promise."""
    codes = map(raw.FPDFText_GetUnicode, repeat(layer.raw), range(layer.count_chars()))
    return _with_hyphens("".join(map(chr, codes)))


def page_words(page: pdfium.PdfPage, blanks: str = "") -> list[Word]:
    """Each word of an unrotated page, with the rectangle of its ink. `blanks` count as spaces."""
    layer, height = page.get_textpage(), page.get_height()
    text = _characters(layer)
    gaps = {ord(c): " " for c in set(text) if c in blanks or not c.isprintable()}
    # The loop runs for every character, so it makes no object and calls nothing but PDFium.
    handle, read_box = layer.raw, raw.FPDFText_GetCharBox
    box_left, box_right, box_bottom, box_top = (ctypes.c_double() for _ in range(4))
    words = []
    for run in re.finditer(r"\S+", text.translate(gaps)):
        start, left, right, bottom, top = run.start(), inf, -inf, inf, -inf
        for at in range(*run.span()):
            read_box(handle, at, box_left, box_right, box_bottom, box_top)
            x0, x1, y0, y1 = box_left.value, box_right.value, box_bottom.value, box_top.value
            is_beside = left - _REACH < x1 and x0 < right + _REACH
            if is_beside and bottom - _REACH < y1 and y0 < top + _REACH:
                left, right = x0 if x0 < left else left, x1 if x1 > right else right
                bottom, top = y0 if y0 < bottom else bottom, y1 if y1 > top else top
                continue
            if at > start:
                words.append((text[start:at], left, top, right, bottom))
            start, left, right, bottom, top = at, x0, x1, y0, y1
        words.append((text[start : run.end()], left, top, right, bottom))
    return [
        Word(word, in_hundredths(left, height - top, right, height - bottom))
        for word, left, top, right, bottom in words
    ]
