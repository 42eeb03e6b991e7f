"""A part of a page has the pixels that it has when the whole page is rendered."""

import random

import numpy as np
import pytest

import generator
from generator.pdf.reader import open_document
from generator.pdf.render import page_pixels
from generator.pdf.render_parts import pixels_of_parts


@pytest.mark.parametrize(
    "condition",
    ["clean", "clean+live-fields", "clean+rotate90", "scan", "photo+crop+jpeg", "fax+tiff"],
)
def test_a_part_is_as_in_the_whole_page(condition):
    [document] = generator.stream(
        count=1, forms="1099-int", templates="builtin", conditions=condition, hard=0
    )
    with open_document(document.file()) as pdf:
        whole = page_pixels(pdf[0], 2)
    chance, (rows, columns) = random.Random(condition), whole.shape
    corners = [(chance.randrange(rows), chance.randrange(columns)) for _ in range(120)]
    parts = [np.s_[top : top + 40, left : left + 200] for top, left in corners]
    with open_document(document.file()) as pdf:
        some = pixels_of_parts(pdf[0], 2, parts)
    assert any(whole[part].min() < 128 for part in parts)
    for part in parts:
        assert np.abs(some[part].astype(int) - whole[part]).max() <= 2
