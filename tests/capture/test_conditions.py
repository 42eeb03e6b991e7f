import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy._core._multiarray_umath import __cpu_dispatch__

from generator.capture import raster
from generator.capture.conditions import canonical_condition, text_layer
from generator.capture.noise import draws
from generator.core.errors import InputError
from generator.core.geometry import Rect
from generator.core.keys import Geometry
from generator.core.stream import Stream
from generator.layout.sheet import Art, Sheet
from tests.capture.papers import PRINTED, captured, hashes, opened, paper, pdf_of, quad_of


def run(code, **environment):
    root, env = Path(__file__).parents[2], os.environ | environment
    return subprocess.check_output([sys.executable, "-c", code], cwd=root, env=env, text=True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Scan", "scan"),
        ("OCR_layer", "ocr-layer"),
        (" fax + Stamp+hand+stamp", "fax+hand+stamp"),
        ("turn-90+photo", "photo+turn90"),
    ],
)
def test_a_condition_has_one_spelling(typed, meant):
    assert canonical_condition(typed) == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("scna", "Did you mean 'scan'"),
        ("scan+stmap", "Did you mean 'stamp'"),
        ("hand", r"scan\+hand"),
        ("scan+fax", "more than one base"),
        ("clean+stain", r"scan\+stain"),
        ("fax+turn90+turn180", "Keep one"),
        ("scan+", "Unknown modifier"),
        ("", "Unknown condition"),
    ],
)
def test_a_bad_condition_names_the_way_out(typed, advice):
    with pytest.raises(InputError, match=advice):
        canonical_condition(typed)


@pytest.mark.parametrize("bad", [{"strength": 1.5}, {"strength": float("nan")}, {"dpi": 5000}])
def test_a_setting_out_of_range_is_refused(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        captured(paper(), "scan", **bad)


@pytest.mark.parametrize(
    ("condition", "settings", "dpi", "stored"),
    [
        ("scan", {}, (190, 190), ("DeviceGray", 8, "DCTDecode")),
        ("scan", {"dpi": 120, "colour": True}, (120, 120), ("DeviceRGB", 8, "DCTDecode")),
        ("photocopy", {}, (200, 200), ("DeviceGray", 8, "DCTDecode")),
        ("photo", {}, (200, 200), ("DeviceRGB", 8, "DCTDecode")),
        ("fax", {}, (204, 196), ("DeviceGray", 1, "CCITTFaxDecode")),
        ("fax", {"fax_dpi": 98}, (204, 98), ("DeviceGray", 1, "CCITTFaxDecode")),
    ],
)
def test_a_page_is_one_image_as_its_device_stores_it(condition, settings, dpi, stored):
    result = captured(paper(), condition, **settings)
    page = opened(result)[0]
    [(_, _, columns, rows, bits, space, _, _, compression)] = page.get_images()
    assert (space, bits, compression) == stored
    assert (72 * columns / page.rect.width, 72 * rows / page.rect.height) == pytest.approx(
        dpi, abs=0.3
    )
    assert (page.get_text(), text_layer(condition)) == ("", "none")
    assert settings.items() <= result.parameters.items()


def test_rotation_is_the_most_that_a_page_turns():
    for most in (0, 4):
        matrix = captured(paper(), "scan", rotation=most).pages[0].warp.matrix
        assert most / 3 <= abs(np.degrees(np.arctan(matrix[3]))) <= most


def test_turn_moves_pixels_and_rotate_sets_the_entry():
    turned, rotated = (opened(captured(paper(), f"scan+{how}90"))[0] for how in ("turn", "rotate"))
    assert (turned.rotation, rotated.rotation) == (0, 90)
    assert turned.rect == rotated.rect
    assert turned.get_images()[0][2:4] == rotated.get_images()[0][3:1:-1]


@pytest.mark.parametrize("errors", [0, 1])
def test_the_ocr_layer_lies_over_the_ink_and_the_key_lists_its_mistakes(errors):
    made = paper(name="José")
    result = captured(made, "ocr-layer", ocr_errors=errors)
    page, misread = opened(result)[0], {m["name"]: m["read"] for m in result.parameters["misread"]}
    assert {span["type"] for span in page.get_texttrace()} == {3}  # invisible
    assert set(misread) == ({mark.name for mark in made.sheets[0].marks} if errors else {"name"})
    words = {text: Rect(*box) for *box, text in (word[:5] for word in page.get_text("words"))}
    for mark in made.sheets[0].marks:
        ink = Rect.around(quad_of(result, mark.rect))
        assert ink.contains(words[misread.get(mark.name, mark.text)], slack=4)


def test_bulk_draws_are_the_streams_own():
    bulk, single = Stream.of(5), Stream.of(5)
    assert [*draws(bulk, 9).tolist(), bulk.next()] == [single.next() for _ in range(10)]


@pytest.mark.parametrize("base", PRINTED)
def test_nothing_of_one_document_shows_in_the_next(base):
    art = Art(paper(3).sheets[0].pdf_page(), Geometry(400, 330, [], []))

    def on_art(seed, condition):
        made = paper(seed)
        made.sheets[0].art = art
        return pdf_of(captured(made, condition))

    first = on_art(1, base)
    assert on_art(2, base + "+stain+hide") != first
    assert on_art(1, base) == first


def art_of(*corners, ink=(0.9, 0.2, 0.2)):
    drawn = Sheet(720, 720)
    drawn.polygon(corners, ink)
    return Art(drawn.pdf_page(), Geometry(720, 720, [], []))


def test_the_art_cache_is_bounded_in_bytes():
    for number in range(7):
        art = art_of((0, 0), (720, 0), (720, 360 + number))
        raster.render(Sheet(720, 720, art), 360)  # 3.3 MB of ink, and half as much to place it
    assert len(raster._art_ink.cache) == 4


@pytest.mark.parametrize("colour", [False, True])
@pytest.mark.parametrize("ink", [(0.2, 0.2, 0.2), (0.9, 0.2, 0.2), (0.2, 0.9, 0.2)])
def test_kept_art_is_as_it_was_painted_up_to_the_last_pixel(colour, ink):
    art = art_of((300, 0), (720, 720), (0, 720), ink=ink)
    kept = raster.render(Sheet(720, 720, art), 10.1, colour).pixels
    assert kept.size % 8 and kept[-1, -1].min() < 255
    assert (kept == raster.paint(art.page, raster.blank(kept.shape))).all()


def test_bytes_are_the_same_with_every_vector_path_off():
    plain = run(
        "import cv2, json; cv2.setUseOptimized(False)\n"
        "from tests.capture.papers import hashes; print(json.dumps(hashes()))",
        OPENCV_CPU_DISABLE="AVX512-SKX,AVX2,FMA3,AVX,SSE4.2,SSE4.1",
        OPENCV_IPP="disabled",
        NPY_DISABLE_CPU_FEATURES=" ".join(__cpu_dispatch__),
        JSIMD_FORCENONE="1",
        PYTHONHASHSEED="7",
    )
    assert json.loads(plain.splitlines()[-1]) == hashes()


def test_naming_conditions_loads_no_raster_library():
    loaded = run(
        "import sys; from generator.capture.conditions import *\n"
        "text_layer(canonical_condition('photo+hand')); print(*sys.modules)"
    )
    assert {"numpy", "cv2"}.isdisjoint(loaded.split())
