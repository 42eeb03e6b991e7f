"""What happens to paper before it is captured: stamps, highlighter, holes, stains and blots.

Each changes the flat picture in place. Only a blot may make a value harder to read.
"""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generator.capture.free_space import boxes_of, room_around
from generator.capture.noise import clouds, grain, signed, uniform
from generator.capture.raster import WHITE, Picture, Pixels, blank, blurred, paint
from generator.capture.skew import centres, content_of, slope_of
from generator.core.geometry import Rect
from generator.core.stream import Stream
from generator.layout.sheet import Sheet
from generator.pdf.faces import SANS_BOLD, Colour
from generator.pdf.fonts import font
from generator.pdf.writer import PdfPage

# No dates or amounts, and no word that a form gives a meaning to, such as VOID or CORRECTED.
_STAMP_WORDS = ("RECEIVED", "SCANNED", "ENTERED", "REVIEWED", "FILE COPY", "CLIENT COPY")
_STAMP_INKS: tuple[Colour, ...] = ((0.75, 0.1, 0.12), (0.12, 0.2, 0.62), (0.35, 0.15, 0.5))
# All light enough to stay white on a fax.
_HIGHLIGHTERS: tuple[Colour, ...] = ((1, 0.96, 0.3), (0.72, 1, 0.55), (1, 0.82, 0.88))
_COFFEE: Colour = (0.62, 0.45, 0.25)
_STAIN_ROWS = 64  # at a time, since the whole ring in floats could outweigh the page
_HOLE_RADIUS = 9.5


def _tint(pixels: Pixels, cover: Pixels, colour: Colour) -> None:
    """Lay transparent dye over the pixels, fully where `cover` is 255."""
    red, green, blue = (round(WHITE * (1 - channel)) for channel in colour)
    cover = np.clip(cover, 0, WHITE).astype(np.int32)
    if pixels.ndim == 2:
        absorbed = cover * ((3 * red + 6 * green + blue) // 10)
    else:
        absorbed = cover[..., None] * np.array([blue, green, red], np.int32)
    pixels[:] = pixels * (WHITE * WHITE - absorbed) // (WHITE * WHITE)


def _cover(flat: Picture, area: Rect, operators: str) -> tuple[Pixels, Pixels]:
    """The pixels of `area`, and how much of each a shape covers. The shape's y runs downward."""
    rows, columns = flat.window(area)
    pixels, (across, down) = flat.pixels[rows, columns], flat.scale
    width, height = pixels.shape[1] / across, pixels.shape[0] / down
    origin = f"1 0 0 -1 {-columns.start / across:.3f} {height + rows.start / down:.3f} cm "
    shape = paint(PdfPage(width, height, origin + operators, ()), blank(pixels.shape[:2]))
    return pixels, WHITE - shape.astype(np.int32)


def _clear(area: Rect, rects: Sequence[Rect]) -> bool:
    return not any(map(area.inset(-3).overlaps, rects))


def stamp(flat: Picture, sheet: Sheet, stream: Stream) -> dict[str, Any] | None:
    """A rubber stamp, clear of every mark and box. Returns its words and displayed place."""

    word, colour = stream.pick(_STAMP_WORDS), stream.pick(_STAMP_INKS)
    taken = [mark.rect for mark in sheet.marks] + [box.rect for box in boxes_of(sheet)]
    lowest = min(content_of(sheet).bottom + 90, sheet.height - 20)
    face = font(SANS_BOLD)
    length = face.extent(word).advance
    for attempt in range(200):
        size, slope = (24 - attempt / 16) / 1000, slope_of(signed(stream, 16 - attempt / 16))
        half, rise = (length / 2 + 400) * size, 750 * size
        x, y = uniform(stream, 20, sheet.width - 20), uniform(stream, 20, lowest)
        area = Rect(x, y, x, y).inset(-half - rise * abs(slope) - 2, -rise - half * abs(slope) - 2)
        if Rect(0, 0, sheet.width, sheet.height).contains(area, -8) and _clear(area, taken):
            break
    else:
        return None
    pixels, cover = _cover(
        flat,
        area,
        f"1 {slope:f} {slope:f} -1 {x:.2f} {y:.2f} cm {size:f} 0 0 {size:f} 0 0 cm 90 w 1 j "
        f"{-length / 2 - 400} -750 {length + 800} 1500 re S 1 0 0 1 {-length / 2} -350 cm "
        + "".join(map(face.path, word)),
    )
    pressure = clouds(stream, cover.shape, 3, 7) + grain(stream, cover.shape).astype(np.int32) - 50
    _tint(pixels, cover * np.clip(pressure, 40, 240) >> 8, colour)
    return {"text": word, "rect": area.rounded()}


def highlight(flat: Picture, sheet: Sheet, fields: Collection[str], stream: Stream) -> None:

    colour = stream.pick(_HIGHLIGHTERS)
    for mark in sheet.marks:
        if mark.name in fields:
            left, top, right, bottom = mark.rect
            left, right = left - uniform(stream, 2, 9), right + uniform(stream, 2, 9)
            a, b, c = ((top + bottom) / 2 + uniform(stream, -1.6, 1.6) for _ in range(3))
            path = f"{left:.2f} {a:.2f} m {(left + right) / 2:.2f} {b:.2f} {right:.2f} {c:.2f} y"
            swipe = f"{mark.rect.height + 4:.2f} w {path} S"
            pixels, cover = _cover(flat, mark.rect.inset(-12, -6), swipe)
            _tint(pixels, cover * (190 + clouds(stream, cover.shape, 5, 3) // 4) >> 8, colour)


def punch(flat: Picture, sheet: Sheet, stream: Stream) -> None:
    """Three holes down the side or two along the top, less any that would cut a mark or a box."""
    taken = [mark.rect for mark in sheet.marks] + [box.rect for box in boxes_of(sheet)]

    inset, slip, shade = uniform(stream, 16, 23), uniform(stream, -4, 4), stream.between(20, 70)
    side = [(inset, sheet.height * (0.5 + step * 0.386) + slip) for step in (-1, 0, 1)]
    top = [(sheet.width / 2 + step * 99 + slip, inset) for step in (-1, 1)]
    for x, y in stream.pick([side, side, top]):
        area = Rect(x, y, x, y).inset(-_HOLE_RADIUS - 1)
        if _clear(area, taken):
            dot = f"1 J {2 * _HOLE_RADIUS} w {x:.2f} {y:.2f} m {x + 0.01:.2f} {y:.2f} l S"
            pixels, cover = _cover(flat, area, dot)
            _tint(pixels, cover, (shade / WHITE,) * 3)


def _dried(depth: NDArray[Any], wet: NDArray[Any]) -> NDArray[Any]:
    """How much coffee is left at each depth within the ring, in points. Most is at the rim."""
    rim = np.clip(1 - depth / 2.2, 0, 1) * 0.5 + np.clip(1 - depth / (wet / 12 + 1), 0, 1) * 0.4
    return np.asarray(np.clip(depth * 2, 0, 1) * (rim * np.minimum(wet * 1.6, 250) + wet / 7))


def stain(flat: Picture, sheet: Sheet, stream: Stream) -> None:
    """The ring of a coffee cup, which pales where it crosses a mark."""
    content, (across, down) = content_of(sheet), flat.scale

    x, y = (
        uniform(stream, content.left, content.right),
        uniform(stream, content.top, content.bottom),
    )
    radius = uniform(stream, 55, 95)
    rows, columns = flat.window(Rect(x, y, x, y).inset(-radius - 14))
    pixels = flat.pixels[rows, columns]
    shape = pixels.shape[:2]
    dx = (centres(shape[1], columns.start) / across - x).astype(np.float32)
    dy = (centres(shape[0], rows.start) / down - y).astype(np.float32)[:, None]
    ragged, wet = (clouds(stream, shape, n, n) for n in (14, 4))
    most = blank(flat.pixels.shape[:2])
    for mark in sheet.marks:
        most[flat.window(mark.rect.inset(-5))] = 50
    most = blurred(most[rows, columns], 2 * across)
    for top in range(0, len(pixels), _STAIN_ROWS):
        at = slice(top, top + _STAIN_ROWS)
        depth = radius - np.sqrt(dx * dx + dy[at] * dy[at]) + (ragged[at] - np.float32(128)) / 50
        cover = _dried(depth, wet[at].astype(np.float32))
        _tint(pixels[at], np.minimum(cover, most[at]), _COFFEE)


def blot(flat: Picture, sheet: Sheet, fields: Collection[str], stream: Stream) -> None:
    """Black out the fields' marks with a marker, and touch no other."""
    for mark in sheet.marks:
        if mark.name in fields:
            others = [other.rect for other in sheet.marks if other is not mark]
            room = room_around(mark.rect, mark.rect.inset(-7, -2.5), others)
            left, top, right, bottom = mark.rect.inset(-0.6)

            corners = [
                f"{uniform(stream, x, far_x):.2f} {uniform(stream, y, far_y):.2f}"
                for (x, y), (far_x, far_y) in zip(
                    Rect(left, top, right, bottom).quad, room.inset(0.5).quad, strict=True
                )
            ]
            shape = "1 j 1 w {} m {} l {} l {} l b".format(*corners)
            _, cover = _cover(flat, room, shape)
            pixels = flat.pixels[flat.window(room)]
            # To pure black first, so that no trace of the value is left to enhance.
            _tint(pixels, cover, (0, 0, 0))
            np.maximum(pixels, 24, out=pixels)
