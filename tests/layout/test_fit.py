from itertools import groupby, pairwise

from hypothesis import given
from hypothesis import strategies as st

from generator.core.geometry import Rect
from generator.layout.fit import Piece, fit, text_width
from generator.pdf.faces import SANS, Style

STYLE = Style(SANS, 9)
WORDS = st.lists(st.text("Wil", min_size=1, max_size=6), min_size=1, max_size=8).map(" ".join)
PIECES = st.builds(Piece, WORDS, st.just("name"), st.just(True), st.just(1), st.sampled_from(",;"))


@given(st.lists(PIECES, min_size=1, max_size=3), st.integers(60, 200))
def test_wrapping_keeps_every_word_and_fills_each_row(pieces, width):
    placed = fit([pieces], Rect(0, 0, width, 500), STYLE, "left", "top", least=STYLE.size)
    rows = [
        " ".join(piece.text + piece.suffix for piece, *_ in row)
        for _, row in groupby(placed, key=lambda each: each[2])
    ]
    assert " ".join(rows) == " ".join(piece.text + piece.suffix for piece in pieces)
    assert all(text_width(row, STYLE) <= width + 1e-9 for row in rows)
    for row, following in pairwise(rows):
        assert text_width(f"{row} {following.split()[0]}", STYLE) > width - 1e-9
