"""A picture as the whole of a page, compressed to suit its device and its file."""

import io

import cv2
import numpy as np

from generator.capture.captured import CapturedPage
from generator.capture.condition_names import Condition
from generator.capture.dust_strips import DustedPage, spliced_jpeg
from generator.capture.files import image_kind
from generator.capture.raster import WHITE, Picture, Pixels, render, turned_picture
from generator.capture.settings import Levels
from generator.core.stream import Stream
from generator.layout.sheet import Sheet
from generator.pdf.deflate import deflated
from generator.pdf.page_image import EXIF_TURNS, Compression, PageImage

PLAIN_DPI = 200
_GOOD_QUALITY = 90  # of a JPEG whose device has no quality of its own
_STRIP_ROWS = 256
# How often a photo has each EXIF orientation. A phone's sensor lies sideways, so a tall picture
# is usually stored wide, unless an app has turned it since.
_TALL_ORIENTATIONS = {1: 35, 6: 50, 8: 10, 3: 5}
_WIDE_ORIENTATIONS = {1: 55, 3: 25, 6: 15, 8: 5}


def _image(picture: Picture, compression: Compression, data: bytes) -> PageImage:
    rows, columns = picture.pixels.shape[:2]
    channels = 1 if picture.pixels.ndim == 2 else 3
    return PageImage(compression, data, columns, rows, channels, picture.width, picture.height)


def _with_pixels(picture: Picture, pixels: Pixels) -> Picture:
    return Picture(pixels, picture.width, picture.height)


def _encoded(pixels: Pixels, quality: int) -> Pixels:
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]


def _add_jpeg_flaws(pixels: Pixels, quality: int) -> None:
    """In strips of whole blocks, since decoding a picture takes twice its size."""
    for top in range(0, len(pixels), _STRIP_ROWS):
        strip = pixels[top : top + _STRIP_ROWS]
        strip[:] = cv2.imdecode(_encoded(strip, quality), cv2.IMREAD_UNCHANGED)


def _jpeg(picture: Picture, quality: int) -> PageImage:
    if isinstance(picture, DustedPage):
        return _image(picture, "jpeg", spliced_jpeg(picture, quality))
    return _image(picture, "jpeg", _encoded(picture.pixels, quality).tobytes())


def _camera_jpeg(picture: Picture, quality: int, stream: Stream) -> PageImage:
    is_tall = picture.height > picture.width
    orientation = stream.weighted(_TALL_ORIENTATIONS if is_tall else _WIDE_ORIENTATIONS)
    stored = turned_picture(picture, -EXIF_TURNS[orientation] % 360)
    return _jpeg(stored, quality)._replace(orientation=orientation)


def _group4(picture: Picture, threshold: float) -> PageImage:
    """Pixels below the threshold are black, and all others white."""
    from PIL import Image, TiffImagePlugin

    rows, columns = picture.pixels.shape
    # Group 4 compresses best when paper is 0, so ink is set to 1.
    ink = cv2.threshold(picture.pixels, threshold - 1, WHITE, cv2.THRESH_BINARY_INV)[1]
    file = io.BytesIO()
    Image.frombytes("1", (columns, rows), ink, "raw", "1;8").save(
        file, "TIFF", compression="group4", strip_size=rows * columns
    )
    tags = TiffImagePlugin.TiffImageFile(io.BytesIO(file.getvalue())).tag_v2
    [start], [length] = tags[TiffImagePlugin.STRIPOFFSETS], tags[TiffImagePlugin.STRIPBYTECOUNTS]
    return _image(picture, "group4", file.getvalue()[start : start + length])


def _converted_fax(picture: Picture, threshold: float) -> Picture:
    """Viewers take a JPEG's or a PNG's pixels to be square, so the coarser lines are repeated."""
    pixels = cv2.threshold(picture.pixels, threshold - 1, WHITE, cv2.THRESH_BINARY)[1]
    for axis, points in enumerate((picture.height, picture.width)):
        count = round(points * max(picture.scale))
        nearest = (2 * np.arange(count) + 1) * pixels.shape[axis] // (2 * count)
        pixels = pixels.take(nearest, axis)
    return _with_pixels(picture, pixels)


def _lossless(picture: Picture, compression: Compression) -> PageImage:
    return _image(picture, compression, deflated(picture.pixels, for_png=compression == "png"))


def _compressed(picture: Picture, condition: Condition, level: Levels, stream: Stream) -> PageImage:
    file, quality = image_kind(condition), int(level.get("quality", _GOOD_QUALITY))
    if "threshold" in level:
        if file not in ("jpeg", "png"):
            return _group4(picture, level["threshold"])
        picture = _converted_fax(picture, level["threshold"])
    if file == "png":
        if "quality" in level:  # the device's own JPEG was converted, and its flaws with it
            _add_jpeg_flaws(picture.pixels, quality)
        return _lossless(picture, "png")
    if file == "jpeg" and condition.base == "photo":
        return _camera_jpeg(picture, quality, stream.child("orientation"))
    if file == "jpeg" or "quality" in level:
        return _jpeg(picture, quality)
    return _lossless(picture, "deflate")


def captured_page(
    picture: Picture, condition: Condition, level: Levels, stream: Stream
) -> CapturedPage:
    """A device with a `threshold` uses Group 4, one with a `quality` JPEG; others lose nothing."""
    image = _compressed(picture, condition, level, stream)
    own_file = image if image_kind(condition) else None
    return CapturedPage(image.pdf_page(), picture.width, picture.height, picture.warp, own_file)


def plain_page(sheet: Sheet, condition: Condition, stream: Stream) -> CapturedPage:
    """A clean sheet as a program exports it to an image file."""
    picture = render(sheet, PLAIN_DPI, colour=True)
    return captured_page(picture, condition, {}, stream)._replace(warp=None)
