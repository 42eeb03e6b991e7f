"""The share of a page under pictures, however deep in form XObjects they lie."""

import random

import pymupdf
import pytest

from generator.fidelity_check.sources import opened


@pytest.mark.parametrize("seed", range(6))
def test_a_picture_counts_at_the_size_that_it_is_shown(seed, tmp_path):
    chance, share = random.Random(seed), 1.0
    pdf = pymupdf.open()
    picture = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 4, 4))
    pdf.new_page(width=400, height=400).insert_image((0, 0, 400, 400), pixmap=picture)
    for _ in range(seed):
        inner, pdf, side = pdf, pymupdf.open(), chance.randint(200, 400)
        pdf.new_page(width=400, height=400).show_pdf_page(pymupdf.Rect(0, 0, side, side), inner)
        share *= (side / 400) ** 2
    pdf.save(tmp_path / "nested.pdf")
    with opened(tmp_path / "nested.pdf") as [page]:
        assert page.image_share == pytest.approx(share, rel=1e-3)
