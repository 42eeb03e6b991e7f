"""A picture may take 100 MB, so capture holds two at the most, however many pages there are."""

import tracemalloc
from copy import copy

import pytest

from generator.capture.files import file_bytes
from generator.core.geometry import Rect
from generator.layout.sheet import LETTER
from tests.capture.papers import captured, paper, pdf_of

DPI = 300
PICTURE = 8.5 * 11 * DPI**2 * 3  # bytes, in colour


def traced(work):
    """Bytes that are still held afterwards, and at the peak. OpenCV's results are NumPy's."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


def two_shaded_pages():
    made = paper(size=LETTER)
    made.sheets[0].shade(Rect(30, 30, 580, 760), (0.9, 0.9, 1))
    made.sheets.append(copy(made.sheets[0]))
    return made


@pytest.mark.parametrize(
    "condition",
    [
        *("photo+stain+cut-off+turn90", "photo+crop+png", "scan+stain+cut-off+turn90"),
        *("photocopy+tiff", "fax+stain", "screenshot+tiff"),
    ],
)
def test_no_more_than_two_pictures_are_held_at_once(condition):
    captured(paper(), condition)  # loads what all pages share
    made = two_shaded_pages()
    _, peak = traced(lambda: captured(made, condition, dpi=DPI, colour=True))
    assert 0.1 < peak / PICTURE < 2.7


def test_writing_a_pdf_leaves_one_copy_of_its_pictures():
    pages = []

    def write():
        pages.extend(captured(two_shaded_pages(), "photo").pages)
        file_bytes(pages, "photo")

    captured(paper(), "photo")
    held, _ = traced(write)
    assert held < 1.3 * len(file_bytes(pages, "photo"))
    assert file_bytes(pages, "photo") == pdf_of(captured(two_shaded_pages(), "photo"))
