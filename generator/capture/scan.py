"""An office scanner: a slight turn, soft optics and dust."""

from generator.capture.dust_strips import dusted
from generator.capture.noise import add_grain, signed, speckle
from generator.capture.raster import WHITE, Picture
from generator.capture.settings import Levels
from generator.capture.skew import skewed
from generator.core.stream import Stream
from generator.layout.sheet import LETTER, Sheet


def scan(flat: Picture, sheet: Sheet, level: Levels, stream: Stream) -> Picture:
    page = skewed(flat, sheet, signed(stream, level["rotation"]), level["blur"])
    # Stock strips are kept for grey letter paper that was neither cropped nor widened by the skew.
    fits_stock = page.pixels.ndim == 2 and page.width in LETTER
    if fits_stock and not (level["fade"] or level["noise"]):
        return dusted(page, stream, level["speckle"])
    speckle(page, stream, level["speckle"])
    if level["fade"] or level["noise"]:
        loss = level["fade"] / 3
        add_grain(page.pixels, stream, level["noise"] / 3, gain=1 - loss, plus=WHITE * loss * 0.85)
    return page
