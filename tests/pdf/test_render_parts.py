"""A part of a page has the pixels that it has when the whole page is rendered."""

import random
from unittest.mock import Mock

import numpy as np
import pypdfium2.raw as raw
import pytest

import generator
from generator.pdf.reader import open_document
from generator.pdf.render import page_pixels
from generator.pdf.render_parts import as_strips, pixels_of_parts


def file_of(condition, dpi=200):
    [document] = generator.stream(
        count=1,
        forms="1099-int",
        templates="builtin",
        conditions=condition,
        hard=0,
        capture={"dpi": dpi},
    )
    return document.file()


@pytest.mark.parametrize(
    ("condition", "dpi"),
    [
        ("clean", 200),
        ("clean+live-fields", 200),
        ("clean+rotate90", 200),
        ("scan", 200),
        ("scan", 100),
        ("photo+crop+jpeg", 200),
        ("fax+tiff", 200),
    ],
)
def test_a_part_is_as_in_the_whole_page(condition, dpi):
    file = file_of(condition, dpi)
    with open_document(file) as pdf:
        whole = page_pixels(pdf[0], 2)
    chance, (rows, columns) = random.Random(condition), whole.shape
    corners = [(chance.randrange(rows), chance.randrange(columns)) for _ in range(120)]
    parts = [np.s_[top : top + 40, left : left + 200] for top, left in corners]
    with open_document(file) as pdf:
        some = pixels_of_parts(pdf[0], 2, parts)
    assert any(whole[part].min() < 128 for part in parts)
    rounding = 2 if dpi > 144 else 4  # grey levels; a picture that is enlarged has more
    for part in parts:
        assert np.abs(some[part].astype(int) - whole[part]).max() <= rounding


@pytest.mark.parametrize(("dpi", "renderings"), [(100, 1), (200, 30)])
def test_a_coarse_picture_is_not_decoded_for_each_part(dpi, renderings, monkeypatch):
    file, render = file_of("scan", dpi), Mock(wraps=raw.FPDF_RenderPageBitmapWithMatrix)
    monkeypatch.setattr(raw, "FPDF_RenderPageBitmapWithMatrix", render)
    with open_document(file) as pdf:
        pixels_of_parts(pdf[0], 2, [np.s_[top : top + 20, 100:300] for top in range(0, 900, 30)])
    assert render.call_count == renderings


def test_strips_cover_every_part_and_do_not_overlap():
    chance = random.Random(4)
    for count in range(40):
        corners = [(chance.randrange(300), chance.randrange(80)) for _ in range(count)]
        parts = [np.s_[y : y + chance.randint(1, 20), x : x + 20] for y, x in corners]
        covers = np.zeros((320, 100), int)
        for strip in as_strips(parts):
            covers[strip] += 1
        assert all((covers[part] == 1).all() for part in parts)
