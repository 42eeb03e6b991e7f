"""Opening an image file as pages."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from generator.core.errors import InputError
from generator.fidelity_check.pairs import IMAGE_FORMATS
from generator.fidelity_check.source_page import MAX_PAGES, SourcePage, over_limit
from generator.running.page_ocr import LONG_SIDE

MAX_PIXELS = 120_000_000
_THUMBNAIL = 64  # pixels
_FORMATS = sorted(set(IMAGE_FORMATS.values()))


@contextmanager
def _image(file: Path) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            yield image
    except Image.DecompressionBombError:
        raise over_limit(file, f"{MAX_PIXELS // 10**6} megapixels") from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError):
        raise InputError(f"{file} is damaged, or is not an image. Save it again.") from None


def image_pages(file: Path) -> list[SourcePage]:
    with _image(file) as image:
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    if count > MAX_PAGES:
        raise over_limit(file, f"{MAX_PAGES:,} pages")
    _frame(file, 0, _THUMBNAIL)  # so that damage is reported with or without OCR
    return [SourcePage("", partial(_frame, file, number), 1) for number in range(count)]


def _frame(file: Path, number: int, side: int = LONG_SIDE) -> NDArray[Any]:
    with _image(file) as image:
        image.seek(number)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.draft(None, (side, side))
        frame = ImageOps.exif_transpose(_with_square_pixels(image))
        if frame.mode.startswith("I;16"):  # converting would clip it to white
            frame = Image.fromarray((np.asarray(frame) >> 8).astype(np.uint8))
        if frame.has_transparency_data:
            grey, alpha = frame.convert("RGBA").convert("LA").split()
            frame = Image.composite(grey, Image.new("L", frame.size, 255), alpha)
        frame = frame.convert("L")
        frame.thumbnail((side, side))
        return np.asarray(frame)


def _with_square_pixels(image: Image.Image) -> Image.Image:
    """A fax may have half as many lines to the inch as it has dots across."""
    across, down = map(float, image.info.get("dpi", (1, 1)))
    if not (min(across, down) > 0 and 1.2 < max(across, down) / min(across, down) < 5):
        return image
    finest = max(across, down)
    return image.resize((round(image.width * finest / across), round(image.height * finest / down)))
