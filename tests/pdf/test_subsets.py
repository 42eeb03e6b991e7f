"""Embedded fonts, as four readers see them."""

import io

import pdfplumber
import pymupdf
import pypdf
import pypdfium2 as pdfium
import pytest

from generator.layout.sheet import Sheet
from generator.pdf import faces
from generator.pdf.faces import Style
from generator.pdf.fonts import font
from generator.pdf.writer import assemble

ASCII = "".join(map(chr, range(0x21, 0x7F)))
LATIN = "".join(filter(str.isprintable, map(chr, range(0xA1, 0x100))))
LINES = (ASCII, "§·–—‘’“”•†", LATIN, "€ŠŒŽ™šœžŸ…", "Nguyễn(Łukasz)\\é")
READERS = {
    "PDFium": lambda pdf: pdfium.PdfDocument(pdf)[0].get_textpage().get_text_range(),
    "PyMuPDF": lambda pdf: pymupdf.open(stream=pdf)[0].get_text(),
    "pypdf": lambda pdf: pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text(),
    "pdfplumber": lambda pdf: pdfplumber.open(io.BytesIO(pdf)).pages[0].extract_text(),
}


@pytest.mark.parametrize("reader", READERS)
def test_every_letter_reads_back_whichever_codes_its_font_has(reader):
    sheet = Sheet(700, 120)
    for number, line in enumerate(LINES, 1):
        sheet.label(line, 10, 20 * number, Style(faces.SANS, 9))
    assert READERS[reader](assemble([sheet.pdf_page()])).split() == list(LINES)


@pytest.mark.parametrize("face", [faces.SANS, faces.SPECTRAL.bold])
def test_one_byte_codes_draw_the_glyphs_that_two_byte_codes_do(face):
    letters = [letter for letter in "".join(LINES[:3]) if font(face).has(letter)]
    pictures = []
    # A Vietnamese letter, far off the page, gives its whole line two-byte codes.
    for end in (" " * 300 + "e", " " * 300 + "ễ"):
        sheet = Sheet(500, 200)
        for row, at in enumerate(range(0, len(letters), 30), 1):
            line = "".join(letters[at : at + 30])
            sheet.label(line, 10, 24 * row, Style(face, 16), end=end)
        pdf = assemble([sheet.pdf_page()])
        assert (b"/Type0" in pdf) == ("ễ" in end)
        by_pdfium = pdfium.PdfDocument(pdf)[0].render(2, grayscale=True).to_numpy()
        assert (by_pdfium < 128).sum() > 50 * len(letters)
        pictures.append((by_pdfium.tobytes(), pymupdf.open(stream=pdf)[0].get_pixmap().samples))
    assert pictures[0] == pictures[1]
