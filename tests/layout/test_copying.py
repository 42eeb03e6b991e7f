"""A part that is drawn once and copied is the same as one drawn in each place."""

import msgspec
import numpy as np
import pymupdf
import pytest

from generator.core.fields import Field, FieldTable
from generator.core.geometry import Rect
from generator.core.stream import Stream
from generator.layout.copying import add_copy
from generator.layout.mailing.machine_marks import postal_barcode
from generator.layout.paper import Heading, Paper
from generator.layout.sheet import Sheet
from generator.pdf.faces import SANS, SANS_BOLD, Style
from generator.pdf.writer import assemble

TABLE = FieldTable([Field("name", "text", "1", "Name"), Field("pay", "money", "2", "Pay")], 2025)
PLACES = ((0, 0), (250, 0), (0, 120.5), (250, 120.5))


def draw_panel(paper, sheet, x, y):
    sheet.shade(Rect(x + 10, y + 10, x + 230, y + 100), (0.9, 0.9, 0.9))
    sheet.label("A title", x + 12, y + 24, Style(SANS_BOLD, 12))
    for name, top in (("name", y + 30), ("pay", y + 60)):
        sheet.label(f"The {name}", x + 12, top + 8, Style(SANS, 6))
        sheet.frame(box := Rect(x + 12, top + 10, x + 200, top + 26))
        paper.fill(name, box, Style(SANS, 9), on=sheet)
        sheet.link(len(sheet.blocks) - 1)
    postal_barcode(paper, sheet, x + 12, y + 102, Stream.of(1))


def flattened(value):
    if isinstance(value, dict):
        return flattened(list(value.values()))
    if isinstance(value, list | tuple):
        return [leaf for each in value for leaf in flattened(each)]
    return [value]


def described(sheet):
    marks = [(mark.name, mark.text, mark.ink, mark.rect, mark.gaps) for mark in sheet.marks]
    return flattened(msgspec.to_builtins([sheet.whole_geometry(), marks, sheet.signs]))


@pytest.mark.parametrize("ink", ["text", "outline"])
def test_copies_have_the_keys_text_and_pixels_of_panels_drawn_in_place(ink):
    paper = Paper(Heading("X", "X"), TABLE, {"name": "Thị Nguyễn", "pay": 123456}, 2025, ink)
    drawn, copied, part = Sheet(500, 260), Sheet(500, 260), Sheet(500, 260)
    draw_panel(paper, part, 0, 0)
    for x, y in PLACES:
        draw_panel(paper, drawn, x, y)
        add_copy(copied, part, x, y)
        for sheet in (drawn, copied):  # what follows a copy must not move with it
            sheet.frame(Rect(x + 5, y + 5, x + 240, y + 118))
    assert described(copied) == pytest.approx(described(drawn), abs=0.011)
    pages = [pymupdf.open(stream=assemble([sheet.pdf_page()]))[0] for sheet in (drawn, copied)]
    assert pages[1].get_text() == pages[0].get_text()
    first, second = (np.frombuffer(page.get_pixmap().samples, np.uint8) for page in pages)
    assert np.abs(first.astype(int) - second).max() < 24
