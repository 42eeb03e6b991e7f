"""A page's geometry is the same whether its words were placed one by one or only written."""

import msgspec
import pytest

from generator.core.geometry import Rect
from generator.core.keys import Box, Geometry, Word
from generator.layout.copying import add_copy
from generator.layout.sheet import Art, Sheet
from generator.pdf.faces import SANS, Style


def sheet_with(text, art=None):
    sheet, part = Sheet(300.0, 200.0, art), Sheet(300.0, 200.0)
    part.label(text, 10.123, 20.456, Style(SANS, 7.5))
    part.boxes.append(Box(("pay",), Rect(10.0, 22.0, 90.0, 34.0)))
    part.link(0)
    for across in (0, 140.25):
        add_copy(sheet, part, across, 50)
    return sheet


def art_with(text):
    sheet = sheet_with(text)
    return Art(sheet.pdf_page(), sheet.whole_geometry())


@pytest.mark.parametrize("has_art", [False, True])
def test_the_file_holds_the_sheet_s_geometry(has_art):
    sheet = sheet_with("Gross  pay", art_with("Form") if has_art else None)
    file, whole = sheet.geometry_file(), sheet.whole_geometry()
    assert [word.text for word in whole.words] == ["Form"] * 2 * has_art + ["Gross", "pay"] * 2
    assert file.read() == whole == msgspec.json.decode(file.json(), type=Geometry)
    assert sheet.geometry_file() == file  # now that its words are placed


def test_pages_that_differ_in_their_art_or_their_own_words_have_other_ids():
    arts = None, art_with("Form"), art_with("Copy")
    sheets = [sheet_with(text, art) for text in ("Pay", "Tax") for art in arts]
    sheets += [Sheet(300.0, 200.0, art) for art in arts]
    assert len({sheet.geometry_file().id for sheet in sheets}) == len(sheets)


def test_words_stay_in_order_when_some_are_added_already_placed():
    sheet, part = sheet_with("one"), Sheet(300.0, 200.0)
    part.words += [Word("two", Rect(1.0, 1.0, 9.0, 9.0))]
    part.label("three", 10, 90, Style(SANS, 8))
    add_copy(sheet, part, 5, 5)
    words = sheet.geometry_file().read().words
    assert [word.text for word in words] == ["one", "one", "two", "three"]
    assert words[2].rect == (6, 6, 14, 14)
