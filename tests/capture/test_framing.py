"""Screenshots, crops and cut edges, on small papers whose every place is known."""

from copy import deepcopy

import numpy as np
import pytest

from generator.capture.losses import Scene, losses
from generator.core.errors import InputError
from generator.core.fields import Field, FieldTable
from generator.core.geometry import Rect
from generator.core.keys import Caption
from generator.core.warp import IDENTITY, Warp
from generator.layout.paper import Heading, Paper
from generator.pdf.faces import SANS, Style
from tests.capture.papers import captured, opened, paper, pixels_of, quad_of, without_ink
from tests.capture.test_geometry import misfits

STYLE = Style(SANS, 9)
TABLE = FieldTable(
    [
        Field("corrected", "checkbox", None, "Corrected", banner="CORRECTED"),
        Field("name", "text", None, "Name"),
        *(Field(name, "money", None, name) for name in ("pay", "tax", "tips", "unlisted")),
        Field("rows.*.amount", "money", None, "Amount"),
    ],
    2025,
)
VALUES = {"name": "Ada Quill of Little Snoring", "pay": 52_340_17, "tax": 6_120_45}


def copies(corners=((20, 20),), **values):
    """Each copy is 200 by 125 points. `tips` is an empty box, and `unlisted` has none."""
    made = Paper(Heading("T-1", "Test"), TABLE, VALUES | values, 2025, "text")
    sheet = made.add_sheet((470, 400))
    for x, y in corners:
        sheet.label("Form T-1 for 2025", x + 60, y + 70, STYLE)
        made.fill("{corrected}", Rect(x, y, x + 10, y + 10), STYLE, "center")
        made.fill("{name}", Rect(x + 60, y, x + 140, y + 26), STYLE)
        for name, top in (("pay", 30), ("tax", 90), ("tips", 110)):
            sheet.label(f"{name} paid", x, y + top + 10, STYLE)
            caption = len(sheet.blocks) - 1
            made.fill(f"{{{name}}}", Rect(x + 100, y + top, x + 200, y + top + 15), STYLE, "right")
            sheet.captions.append(Caption(caption, len(sheet.boxes) - 1))
    return made


FOUR_UP = [(x, y) for y in (20, 210) for x in (20, 250)]


def cut(made, edge, line, hidden=()):
    [sheet] = made.sheets
    kept = Rect(0, 0, sheet.width, sheet.height)._replace(**{edge: line})
    scene = Scene(made, sheet, sheet.whole_geometry(), kept, hidden, Warp(IDENTITY))
    return losses(scene, kept, edge)


@pytest.mark.parametrize(
    ("edge", "line", "lost"),
    [
        ("right", 200, {"pay", "tax", "tips"}),  # two amounts are partly cut, and the blank box
        ("right", 221, {"pay", "tax"}),  # whole, but so near the edge that they might go on
        ("right", 230, set()),
        ("bottom", 135, {"tips"}),
        ("left", 28, {"pay", "tax", "tips", "corrected"}),  # only captions and an empty tick box
        ("top", 32, {"name", "corrected"}),  # the first of the name's two lines
    ],
)
def test_what_a_cut_leaves_in_doubt_is_lost(edge, line, lost):
    made = copies()
    names, shown = cut(made, edge, line)
    assert names == lost | {"unlisted"}
    assert shown.marks == made.sheets[0].marks


def test_the_box_of_a_row_that_the_key_does_not_list_loses_nothing():
    made = copies()
    made.fill("{rows.3.amount}", Rect(20, 300, 90, 315), STYLE)
    assert cut(made, "bottom", 200).names == {"unlisted"}


def test_a_value_with_another_whole_copy_keeps_only_that_copy():
    made = copies([(20, 20), (20, 210)])
    names, shown = cut(made, "top", 32)
    assert names == {"unlisted"}
    assert " ".join(mark.text for mark in shown.marks if mark.name == "name") == VALUES["name"]
    assert "Snoring" in [word.text for word in shown.words]  # what shows of the first is print
    assert "Snoring" not in [word.text for word in cut(made, "top", 32, ["name"]).sheet.words]


@pytest.mark.parametrize("seed", range(8))
def test_a_cut_takes_a_value_but_never_the_corrected_tick_or_the_year(seed):
    made = copies(corrected=True)
    result = captured(made, "scan+cut-off", seed, cut=0.5, dpi=100)
    assert "corrected" not in result.unreadable
    assert {"name", "pay", "tax"} & set(result.unreadable)
    assert {"T-1", "2025"} <= {word.text for word in made.sheets[0].words}


def test_the_ocr_layer_holds_nothing_of_what_was_cut_off():
    made = copies()
    result = captured(made, "ocr-layer+cut-off", ocr_errors=0)
    page = opened(result)[0]
    text = page.get_text(clip=page.rect + (-999, -999, 999, 999))  # noqa: RUF005 (no tuple)
    is_shown = {
        mark.text: Rect(*page.rect).contains(Rect.around(quad_of(result, mark.rect)))
        for mark in made.sheets[0].marks
    }
    assert set(is_shown.values()) == {True, False}
    assert {line: line in text for line in is_shown} == is_shown


def test_a_crop_keeps_one_whole_copy_and_any_of_them():
    sizes, kept = set(), set()
    for seed in range(10):
        made = copies(FOUR_UP)
        made.sheets[0].label("A", 130, 100, STYLE)
        result = captured(made, "screenshot+crop", seed)
        [sheet] = made.sheets
        assert [mark.text for mark in sheet.marks] == [m.text for m in copies().sheets[0].marks]
        assert not result.unreadable
        sizes.add((sheet.width < 240, sheet.height < 165))
        kept.add("A" in [word.text for word in sheet.words])
    assert (sizes, kept) == ({(True, True)}, {True, False})


@pytest.mark.parametrize("seed", range(4))
def test_a_crop_keeps_a_value_that_only_one_copy_has(seed):
    made = copies(FOUR_UP, unlisted=7_00)
    made.fill("{unlisted}", Rect(250, 260, 300, 275), STYLE)
    made.sheets[0].boxes += made.sheets[0].boxes[:-1]
    captured(made, "screenshot+crop", seed)
    assert {mark.name for mark in made.sheets[0].marks} == {*VALUES, "unlisted"}


@pytest.mark.parametrize(
    "condition",
    ["fax+crop", "photo+crop+turn90", "photocopy+hand+crop+cut-off", "screenshot+cut-off+rotate90"],
)
def test_every_readable_quad_is_tight_around_its_ink(condition):
    made = copies(FOUR_UP)
    if "hand" in condition:
        captured(made, "clean+hand")
    blank, condition = without_ink(deepcopy(made)), condition.replace("+hand", "")
    if "crop" not in condition:  # what is left of a cut copy has ink and no quad
        made, blank = paper(), without_ink(paper())
    inked, empty = captured(made, condition), captured(blank, condition)
    marks = made.sheets[0].marks
    quads = [quad_of(inked, mark.rect) for mark in marks]
    lost = [quad for quad, mark in zip(quads, marks, strict=True) if mark.name in inked.unreadable]
    assert len(lost) < len(quads)
    assert set(misfits(quads, pixels_of(empty) - pixels_of(inked))) <= set(lost)


@pytest.mark.parametrize("seed", range(4))
def test_a_screenshot_is_a_real_screen_with_pure_white_paper(seed):
    made = copies(FOUR_UP)
    result = captured(made, "screenshot", seed)
    document, screen = opened(result), result.parameters["screen"]
    [(number, _, columns, rows, *_, compression)] = document[0].get_images()
    assert ([columns, rows], compression) == (screen["pixels"], "FlateDecode")
    assert (rows > columns) == (screen["device"] == "phone")
    assert result.parameters["dpi"] >= 130 and not result.unreadable
    pixels = np.frombuffer(document.xref_stream(number), np.uint8).reshape(rows, columns, 3)
    between = Rect.around(quad_of(result, Rect(20, 160, 450, 200)))
    left, top, right, bottom = (round(e * columns / result.pages[0].width) for e in between)
    assert (pixels[top:bottom, left:right] == 255).all()
    assert [word.text for word in made.sheets[0].words[-4:]] == ["Page", "1", "of", "1"]


def test_a_coarse_screen_loses_small_type():
    made = copies()
    made.fill("{tax}", Rect(300, 30, 400, 40), Style(SANS, 5))
    assert set(captured(made, "screenshot+crop", strength=1).unreadable) == {"tax"}


@pytest.mark.parametrize("modifier", ["crop", "cut-off"])
def test_a_clean_page_is_refused_with_advice(modifier):
    with pytest.raises(InputError, match=rf"scan\+{modifier}"):
        captured(paper(), f"clean+{modifier}")
