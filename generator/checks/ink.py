"""Rules that look at a page as it renders. `verify` adds them to the build's."""

from collections.abc import Iterator
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from generator.capture.conditions import text_layer
from generator.checks import PageRule, Rule
from generator.checks.blanks import hide_blank
from generator.checks.evidence import OpenPage
from generator.checks.page_index import Places, index_of
from generator.core.geometry import Rect
from generator.core.keys import Box
from generator.pdf.reader import text_within
from generator.pdf.render_parts import Part, as_strips, pixels_of_parts

_SCALE = 2
_CONTRAST = 48  # grey levels between ink and the paper around it
_PALE_CONTRAST = 28  # on a faded or badly blurred page, where legible ink is only grey
_BAD_BLUR = 0.3  # points; no condition has more by default
_LEAST_INKED = 0.03
_GREYS = bytes(range(256))
_BOX_MARGIN = 1.5  # points that a box's own rules may reach into it


def _part(rect: Rect) -> Part:
    left, top, right, bottom = [round(edge * _SCALE) if edge > 0 else 0 for edge in rect]
    return slice(top, bottom + 1), slice(left, right + 1)


def _is_inked(inside: NDArray[np.uint8], around: NDArray[np.uint8], contrast: int) -> bool:
    """Whether enough of the pixels differ from the paper, which is the median of those around."""
    if not inside.size:
        return False
    # This is several times quicker than `np.median`, and than subtracting from each pixel.
    greys = around.flatten()
    greys.sort(kind="stable")
    paper = (greys.item((greys.size - 1) // 2) + greys.item(greys.size // 2)) / 2
    like_paper = _GREYS[max(ceil(paper - contrast), 0) : floor(paper + contrast) + 1]
    return len(inside.tobytes().translate(None, like_paper)) / inside.size > _LEAST_INKED


def text_in_place(opened: OpenPage) -> Iterator[str]:
    page = opened.page
    if text_layer(opened.key.condition) != "true" or page.warp:
        return
    for name, mark in opened.marks:
        if mark.ink == "text":
            found = text_within(opened.layer, page.flat(mark.quad).inset(-0.5, 0), page.height)
            if "".join(mark.text.split()) not in "".join(found.split()):
                yield f"{name} should read {mark.text!r}, and the text there is {found!r}"


def _bare_boxes(opened: OpenPage, inks: Places) -> list[Box]:
    """Those that no mark or static word reaches into."""
    index = index_of(opened)
    return [
        box
        for box in opened.geometry.boxes
        if not inks.overlapping(box.rect) and index.is_clear(box.rect)
    ]


def ink(opened: OpenPage) -> Iterator[str]:
    inks = [(name, Rect.around(mark.quad)) for name, mark in opened.marks]
    is_clean = opened.key.condition == "clean"
    boxes = _bare_boxes(opened, Places(inks)) if is_clean else []
    arounds = [_part(rect.inset(-1)) for _, rect in inks]
    insides = [_part(box.rect.inset(_BOX_MARGIN)) for box in boxes]
    parts = arounds + insides
    if is_clean:
        # The blank form is hidden, so that its rules and captions cannot pass for a value's ink.
        hide_blank(opened.pdf)
        parts = as_strips(parts)
    pixels = pixels_of_parts(opened.pdf, _SCALE, parts)
    level = opened.key.capture
    is_pale = level.get("fade", 0) > 0 or level.get("blur", 0) > _BAD_BLUR
    contrast = _PALE_CONTRAST if is_pale else _CONTRAST
    for (name, rect), around in zip(inks, arounds, strict=True):
        is_inked = _is_inked(pixels[_part(rect)], pixels[around], contrast)
        if not is_inked and name not in opened.unreadable:
            yield f"there is no ink where {name} should be"
    for box, part in zip(boxes, insides, strict=True):
        if (inside := pixels[part]).size and inside.max() - inside.min() > 2 * _CONTRAST:
            yield f"there is ink in the blank box of {', '.join(box.fields)}"


RENDERED_RULES: tuple[PageRule, ...] = (
    Rule("text-in-place", "every layout, on clean pages", text_in_place, condition="clean"),
    Rule("ink", "marks in every layout and condition; blank boxes on clean pages", ink),
)
