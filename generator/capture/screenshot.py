"""A page in a viewer, zoomed so that all of its print shows, pixel for pixel as a screen has it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from generator.capture.bare_sheet import add_block, bare_sheet, blocks_of
from generator.capture.raster import WHITE, Picture, paint
from generator.capture.screen_chrome import Look, chrome, draw_look, viewport
from generator.capture.skew import content_of
from generator.core.geometry import Rect, in_hundredths
from generator.core.keys import Word
from generator.core.stream import Stream
from generator.core.warp import Warp
from generator.layout.sheet import Sheet

_MARGIN = 12  # points of paper that show around the print
_MOST_ZOOM = 1.35  # times the least resolution that was asked for
_PHONE_PERCENT = 60


class Screen(NamedTuple):
    is_phone: bool
    columns: int
    rows: int
    density: float  # pixels to a unit of the bars' layout

    @property
    def units(self) -> tuple[float, float]:
        return self.columns / self.density, self.rows / self.density

    @property
    def viewport(self) -> tuple[int, ...]:
        return tuple(round(edge * self.density) for edge in viewport(self.is_phone, *self.units))

    def most_dpi(self, areas: Sequence[Rect]) -> float:
        """At which each of these parts of a page would still fit."""
        left, top, right, bottom = self.viewport
        return 72 * min(min((right - left) / a.width, (bottom - top) / a.height) for a in areas)


_SCREENS = (
    *(Screen(True, 720, 1600, 2), Screen(True, 828, 1792, 2), Screen(True, 1080, 2400, 2.75)),
    *(Screen(True, 1170, 2532, 3), Screen(True, 1290, 2796, 3), Screen(True, 1440, 3120, 3.5)),
    *(Screen(False, 1366, 768, 1), Screen(False, 1920, 1080, 1), Screen(False, 2560, 1440, 1.25)),
    *(
        Screen(False, 2560, 1600, 2),
        Screen(False, 2880, 1800, 2),
    ),
)


class Viewer(NamedTuple):
    screen: Screen
    dpi: int
    look: Look

    def shows(self, seen: Picture, rect: Rect) -> bool:
        """Whether a rectangle of the page is on the screen and under no bar."""
        view = Rect(*(edge * 72 / self.dpi for edge in self.screen.viewport))
        return view.contains(seen.displayed(rect))

    def record(self) -> dict[str, Any]:
        device = "phone" if self.screen.is_phone else "desktop"
        return {"device": device, "pixels": [self.screen.columns, self.screen.rows]}


def _shown(sheet: Sheet) -> Rect:
    return content_of(sheet).inset(-_MARGIN)


def draw_viewer(sheets: Sequence[Sheet], least_dpi: float, stream: Stream) -> Viewer:
    """A small screen that shows every page at `least_dpi`, or else the one that comes nearest."""
    areas, is_phone = [_shown(sheet) for sheet in sheets], stream.chance(_PHONE_PERCENT)
    fits = {screen: int(screen.most_dpi(areas)) for screen in _SCREENS}
    enough = [screen for screen in _SCREENS if fits[screen] >= least_dpi]
    of_its_kind = [screen for screen in enough if screen.is_phone == is_phone]
    screen = stream.pick((of_its_kind or enough)[:2] or [max(fits, key=fits.__getitem__)])
    dpi = min(fits[screen], int(least_dpi * _MOST_ZOOM))
    return Viewer(screen, dpi, draw_look(stream))


def _scrolled(view: tuple[int, int], page: int, shown: tuple[float, float]) -> int:
    """Along one axis, where the page starts: centred if it fits, or else with its print centred."""
    start, end = view
    if page <= end - start:
        return (start + end - page) // 2
    return max(min(round((start + end - sum(shown)) / 2), start), end - page)


def screenshot(flat: Picture, sheet: Sheet, viewer: Viewer, counter: str) -> tuple[Picture, Sheet]:
    """The screen, and the sheet with the words of the bars added. The page keeps its scale."""
    screen, (across, down), shown = viewer.screen, flat.scale, _shown(sheet)
    rows, columns = flat.pixels.shape[:2]
    left, top, right, bottom = screen.viewport
    x = _scrolled((left, right), columns, (shown.left * across, shown.right * across))
    y = _scrolled((top, bottom), rows, (shown.top * down, shown.bottom * down))

    surround = [round(WHITE * channel) for channel in reversed(viewer.look.theme.surround)]
    pixels = np.empty((screen.rows, screen.columns, 3), np.uint8)
    pixels[:] = np.full((screen.columns, 3), surround, np.uint8)
    part = flat.pixels[max(top - y, 0) : bottom - y, max(left - x, 0) : right - x]
    pixels[max(y, top) :, max(x, left) :][: part.shape[0], : part.shape[1]] = part
    bars = chrome(screen.is_phone, *screen.units, viewer.look, counter)
    paint(bars.pdf_page(), pixels)

    def on_sheet(rect: Rect) -> Rect:
        x0, y0, x1, y1 = (edge * screen.density for edge in rect)
        return in_hundredths((x0 - x) / across, (y0 - y) / down, (x1 - x) / across, (y1 - y) / down)

    keyed = bare_sheet(sheet, sheet.whole_geometry(), sheet.marks)
    for block in blocks_of(bars.whole_geometry()):
        add_block(keyed, [Word(text, on_sheet(rect)) for text, rect in block])
    warp = Warp((1, 0, round(x / across, 4), 0, 1, round(y / down, 4), 0, 0, 1))
    size = round(screen.columns / across, 2), round(screen.rows / down, 2)
    seen = Picture(pixels, *size, warp)
    keyed.signs = [sign for sign in keyed.signs if viewer.shows(seen, sign.rect)]
    return seen, keyed
