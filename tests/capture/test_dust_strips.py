"""A JPEG spliced from stock strips shows what encoding the whole picture would."""

import io

import cv2
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from generator.capture.dust_strips import dusted, spliced_jpeg
from generator.capture.noise import random_bytes
from generator.capture.raster import Picture, blank
from generator.core.stream import Stream


def page(seed, rows, columns, inked, specks):
    pixels = blank((rows, columns))
    for top, bottom in inked:
        pixels[top:bottom] = random_bytes(Stream(seed), *pixels[top:bottom].shape)
    return dusted(Picture(pixels, columns / 2, rows / 2), Stream(seed), specks)


@settings(max_examples=60)
@given(
    st.integers(0, 99),
    st.integers(200, 300),
    st.integers(9, 120),
    st.lists(st.tuples(st.integers(0, 300), st.integers(0, 300)), max_size=4),
    st.integers(15, 95),
)
def test_another_decoder_sees_the_same_pixels(seed, rows, columns, inked, quality):
    made = page(seed, rows, columns, inked, 300)
    whole = cv2.imencode(".jpg", made.pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    seen = np.array(Image.open(io.BytesIO(spliced_jpeg(made, quality))))
    assert seen.shape == (rows, columns)
    full_strips = slice(rows // 8 * 8)
    assert (seen[full_strips] == cv2.imdecode(whole, cv2.IMREAD_GRAYSCALE)[full_strips]).all()


def test_stock_strips_cover_no_ink_and_are_as_dusty_as_the_rest():
    inked = page(1, 400, 100, [(0, 97)], 0).pixels
    assert (inked[:97] == random_bytes(Stream(1), 97, 100)).all()
    assert (inked[97:] == 255).all()
    one, other = (
        dusted(Picture(blank((2000, 1500)), 600, 800), Stream(seed), 50) for seed in (1, 2)
    )
    assert 0.85 < (one.pixels[:1000] < 255).sum() / (one.pixels[1000:] < 255).sum() < 1.15
    assert one.picks != other.picks


def test_dust_does_not_depend_on_where_the_ink_is():
    inked, bare = (page(1, 400, 100, rows, 300) for rows in ([(0, 50), (390, 391)], []))
    assert np.flatnonzero(inked.inked).tolist() == [*range(7), 48]
    assert not bare.inked.any()
    assert (inked.pixels[50:390] == bare.pixels[50:390]).all()
