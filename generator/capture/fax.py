"""A Group 3 fax: black or white, coarser down than across, under the sender's header line."""

import numpy as np

from generator.capture.free_space import boxes_of
from generator.capture.noise import add_grain, signed, speckle
from generator.capture.raster import WHITE, Picture, paint
from generator.capture.settings import Levels
from generator.capture.skew import content_of, skewed
from generator.core.stream import Stream
from generator.layout.sheet import Sheet
from generator.pdf.faces import MONO, Style

DPI_ACROSS = 204
_HEADER_HEIGHT = 18  # a fax machine adds these lines above the page
_HEADER_WIDTH = 32  # in type sizes, with its margins
_CHECKBOX_SIZE = 16
# A date or a count of pages that started again would show where each document starts.
PACKET_HEADER = "FAX 555-0100   "


def header_lines(year: int, pages: int, stream: Stream) -> list[str]:
    """One line per page, dated in April (after any statement), from a fictional number."""

    sent = (
        f"04/{stream.between(1, 15):02}/{year + 1} "
        f"{stream.between(7, 19):02}:{stream.below(60):02}   FAX 555-01{stream.digits(2)}"
    )
    return [f"{sent}   P.{page:03}/{pages:03}" for page in range(1, pages + 1)]


def print_header(page: Picture, line: str) -> None:
    strip = page.pixels[: int(_HEADER_HEIGHT * page.scale[1])]
    size = min(10, page.width // _HEADER_WIDTH)
    sheet, style = Sheet(page.width, _HEADER_HEIGHT), Style(MONO, size)
    sent, _, count = line.rpartition("   ")
    sheet.label(sent, 2.4 * size, 13, style)
    sheet.label(count, page.width - 2.4 * size, 13, style, "right")
    paint(sheet.pdf_page(), strip)


def fax(flat: Picture, sheet: Sheet, level: Levels, stream: Stream) -> Picture:
    """With room for a header, and still grey: `captured_page` applies the threshold."""

    page = skewed(flat, sheet, signed(stream, level["rotation"]), head=_HEADER_HEIGHT)
    # The noise is too weak to turn white paper black, so it only roughens the edges of ink.
    pixels = page.pixels
    add_grain(pixels, stream, level["noise"] * (WHITE - level["threshold"]) / 160)

    # In pure black and white, a speck, a streak or a lost line could turn one digit into another,
    # so all three are kept off values and checkboxes.
    rows, columns = np.ones(pixels.shape[0], bool), np.ones(pixels.shape[1], bool)
    checkboxes = [r for _, r in boxes_of(sheet) if max(r.width, r.height) < _CHECKBOX_SIZE]
    rects = [*checkboxes, *(mark.rect for mark in sheet.marks)]
    windows = [page.window(page.displayed(rect.inset(-3, -1.5))) for rect in rects]
    spared = [pixels[window].copy() for window in windows]
    speckle(page, stream, level["speckle"], darkest=0)
    for window, before in zip(windows, spared, strict=True):
        pixels[window] = before
        rows[window[0]] = columns[window[1]] = False
    if free := np.flatnonzero(columns).tolist():
        for _ in range(int(level["streaks"])):
            pixels[stream.below(len(pixels) // 2) :, stream.pick(free)] = 0
    content = page.window(page.displayed(content_of(sheet)))[0]
    if free := (np.flatnonzero(rows[content]) + content.start).tolist():
        for _ in range(int(level["dropped_lines"])):
            pixels[stream.pick(free)] = WHITE
    return page
