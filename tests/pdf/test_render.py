"""Pages as pixels, against PDFium's own drawing and Pillow's resizing."""

import io
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

import generator
from generator.pdf import render
from generator.pdf.page_image import PageImage
from generator.pdf.reader import is_image_file, open_document
from generator.pdf.resizing import fitted
from generator.pdf.writer import PdfPage, assemble

DRAWN = ["clean+rotate90", "clean+live-fields+locked"]
PICTURES = ["scan+rotate90", "ocr-layer+rotate180", "fax+rotate270", "photo+jpeg", "screenshot+png"]


@pytest.fixture(scope="module")
def files(build):
    recipe = {"forms": ["1099-int"], "layouts": ["builtin"], "corrections": 0, "hard": 0}
    conditions = DRAWN + PICTURES
    folder = build(count=len(conditions), conditions=conditions, twins=True, **recipe)
    return {each.key.condition: each.file() for each in generator.open_corpus(folder)}


def by_pdfium(file, dpi):
    with open_document(file) as document:
        return np.array(document[0].render(scale=dpi / 72, rev_byteorder=True).to_numpy())


@pytest.mark.parametrize("condition", DRAWN)
def test_a_drawn_page_has_pdfiums_very_pixels(files, condition):
    assert np.array_equal(
        render.page_image(files[condition], 1, 72), by_pdfium(files[condition], 72)
    )


@pytest.mark.parametrize("dpi", [60, 150, 250])
@pytest.mark.parametrize("condition", PICTURES)
def test_a_picture_is_only_resized_and_lies_where_others_put_it(files, condition, dpi, monkeypatch):
    monkeypatch.delattr(render, "_drawn")
    ours = np.asarray(render.page_image(files[condition], 1, dpi))
    theirs = by_pdfium(files[condition], dpi)
    assert ours.shape == theirs.shape
    if is_image_file(files[condition]):  # PDFium may stretch it by a pixel too much
        upright = ImageOps.exif_transpose(Image.open(io.BytesIO(files[condition])))
        theirs = np.asarray(upright.resize(ours.shape[1::-1]))
    error = cv2.norm(ours, theirs, cv2.NORM_L1)
    assert error / ours.size < 2
    for axis, step in [(0, 1), (0, -1), (1, 1), (1, -1)]:
        assert error < cv2.norm(ours, np.roll(theirs, step, axis), cv2.NORM_L1)


@pytest.mark.parametrize(
    "content", ["q 20 0 0 20 0 0 cm/Im Do Q 1 g 10 0 10 20 re f", "10 0 0 20 0 0 cm/Im Do"]
)
def test_a_picture_that_is_not_the_whole_page_is_drawn_with_the_rest(content):
    black = PageImage("deflate", zlib.compress(bytes(4)), 2, 2, 1, 20, 20).pdf_page()
    page = np.asarray(
        render.page_image(assemble([PdfPage(20, 20, content, black.resources)]), 1, 72)
    )
    assert (page[:, :10].max(), page[:, 10:].min()) == (0, 255)


def test_pages_come_in_the_order_asked_for():
    pdf = assemble([PdfPage(width, 10, "", []) for width in range(10, 20)])
    numbers = [3, 1, 10, 9, 8, 2, 2, 5, 4]
    assert [page.width - 9 for page in render.page_images(pdf, numbers, 72)] == numbers


@pytest.mark.parametrize("columns", [250, 158, 151, 110, 101, 64])
def test_no_thin_stroke_fades_when_a_picture_shrinks(columns):
    strokes = np.where(np.eye(300, dtype=bool), 0, 255).astype(np.uint8)
    ink = (255 - fitted(strokes, 0, columns, 300)).sum(axis=1) * 300 / columns
    assert ink[5:-5].min() > 0.7 * 255


def test_resizing_gives_the_same_bytes_without_vector_instructions():
    pixels = np.random.default_rng(1).integers(0, 256, (209, 161, 3), np.uint8)
    with_vectors = fitted(pixels, 90, 40, 31)
    cv2.setUseOptimized(False)
    try:
        assert np.array_equal(fitted(pixels, 90, 40, 31), with_vectors)
    finally:
        cv2.setUseOptimized(True)
