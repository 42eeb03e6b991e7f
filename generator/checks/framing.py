"""The rules `screenshot`, `crop` and `cut-off`: a key claims only what its picture shows."""

import re
from collections.abc import Iterator

import pypdfium2 as pdfium

from generator.capture.condition_names import has_modifier, parse_condition
from generator.checks.evidence import Evidence, OpenPage
from generator.core.geometry import Quad, Rect, around
from generator.core.keys import Key, Page

_SLACK = 0.25
# What a crop may leave around the print, across and down: a share of the picture, or else points.
_SPARE_SHARE, _SPARE_POINTS = 0.4, 160
_CLOCK_OR_COUNT = re.compile(r"\d?\d:\d\d|\d{1,3}")


def _is_in_picture(page: Page, quad: Quad) -> bool:
    return Rect(0, 0, page.width, page.height).contains(Rect.around(quad), _SLACK)


def _words_outside(opened: OpenPage) -> Iterator[str]:
    for text, rect in opened.geometry.words:
        if not _is_in_picture(opened.page, opened.page.quad(rect)):
            yield f"it lists the word {text!r}, which is not in the picture"


def screenshot(opened: OpenPage) -> Iterator[str]:
    modifiers = parse_condition(opened.key.condition).modifiers
    page, geometry = opened.page, opened.geometry
    images = [each for each in opened.pdf.get_objects() if isinstance(each, pdfium.PdfImage)]
    if len(images) != 1:
        yield f"it is {len(images)} pictures, not one"
        return
    if "DCTDecode" in images[0].get_filters() and "jpeg" not in modifiers:
        yield "its pixels were blurred by JPEG"
    (x0, y0), (x1, y1), _, _ = page.quad(Rect(0, 0, 100, 100))
    if min(abs(x1 - x0), abs(y1 - y0)) > _SLACK:
        yield "the page does not lie square to the screen"
    if "crop" in modifiers or "cut-off" in modifiers:
        return
    size, screen = images[0].get_px_size(), opened.key.capture.get("screen", {}).get("pixels", ())
    if sorted(size) != sorted(screen):
        yield f"it has {size[0]} by {size[1]} pixels, and its screen does not"
    yield from _words_outside(opened)
    # The bars' words come last, from the clock or the file's name on.
    for text, _ in geometry.words[_first_of_bars(opened) :]:
        if any(map(str.isdigit, text)) and not _CLOCK_OR_COUNT.fullmatch(text):
            yield f"the viewer shows {text!r}, which could be taken for a value"


def _first_of_bars(opened: OpenPage) -> int:
    is_phone = opened.key.capture["screen"]["device"] == "phone"
    return opened.geometry.blocks[-3 if is_phone else -2]


def crop(opened: OpenPage) -> Iterator[str]:
    page, geometry = opened.page, opened.geometry
    rects = [each.rect for group in (geometry.boxes, geometry.words) for each in group]
    if not rects or has_modifier(opened.key.condition, "cut-off"):
        return
    yield from _words_outside(opened)
    for names, rect in geometry.boxes:
        if not _is_in_picture(page, page.quad(rect)):
            yield f"the box of {', '.join(names)} is not in the picture"
    printed = Rect.around(page.quad(around(rects)))
    for filled, side in ((printed.width, page.width), (printed.height, page.height)):
        if side - filled > max(_SPARE_SHARE * side, _SPARE_POINTS):
            yield f"the form fills only {filled:.0f} of the picture's {side:.0f} points"


def cut_off_text(opened: OpenPage) -> Iterator[str]:
    yield from _words_outside(opened)
    layer, page = opened.layer, Rect(*opened.pdf.get_mediabox())
    for at in range(layer.count_chars()):
        letter = layer.get_text_range(at, 1)
        if letter.isalnum() and not page.inset(-2).overlaps(Rect(*layer.get_charbox(at))):
            yield "its text layer goes on past the edge of the picture"
            break


def cut_off(key: Key, evidence: Evidence) -> Iterator[str]:
    cut, unreadable = key.capture.get("cut_off", {}), key.unreadable()
    if not 1 <= cut.get("page", 0) <= len(key.pages):
        yield "it does not say which page lost an edge"
        return
    page = key.pages[cut["page"] - 1]
    sheet = evidence.geometry(page)
    if _is_in_picture(page, page.quad(Rect(0, 0, sheet.width, sheet.height))):
        yield f"page {page.number} shows its whole sheet"
    for name in sorted(set(cut["lost"]) - unreadable):
        yield f"{name} went with the edge, and is not marked unreadable"
    shown: dict[str, bool] = {}
    for each in key.pages:
        for names, rect in evidence.geometry(each).boxes:
            is_shown = each is not page or _is_in_picture(page, page.quad(rect))
            shown |= {name: is_shown or shown.get(name, False) for name in names}
    for name, field in key.fields.items():
        if not (field.marks or field.unreadable or shown.get(name, True)):
            yield f"{name} is keyed as blank, and its box is not in the picture"
    dates = [other.name for other in key.distractors if other.kind == "statement-date"]
    for name in ("corrected", "reissued", *dates):
        if name in cut["lost"] and (name in dates or key.value(name)):
            yield f"{name} went with the edge, so the pages do not show which version this is"
