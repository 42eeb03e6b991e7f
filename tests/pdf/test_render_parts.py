"""A part of a page has the pixels that it has when the whole page is rendered."""

import random

import numpy as np
import pytest

import generator
from generator.pdf.reader import open_document
from generator.pdf.render import page_pixels
from generator.pdf.render_parts import as_strips, pixels_of_parts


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


def test_strips_cover_every_part_and_do_not_overlap():
    chance = random.Random(4)
    for count in range(40):
        corners = [(chance.randrange(300), chance.randrange(80)) for _ in range(count)]
        parts = [np.s_[y : y + chance.randint(1, 20), x : x + 20] for y, x in corners]
        covers = np.zeros((320, 100), int)
        for strip in as_strips(parts):
            covers[strip] += 1
        assert all((covers[part] == 1).all() for part in parts)
