"""A page, or a part of one, with a key's quads laid over it. `macros.html` draws these."""

import io
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from PIL.Image import Image

from generator.core.geometry import Quad, Rect
from generator.core.keys import Key, Page
from generator.pdf.render import page_image
from generator.store.files import read_file
from generator.store.folder import CorpusFolder

PAGE_DPI = 144
_THUMBNAIL_STEP = 3  # a page's pixels to one of its thumbnail's, each way
# In points. The smallest crop still shows a box's caption and its neighbours.
_CROP_WIDTH, _CROP_HEIGHT, _CROP_MARGIN = 340, 76, 24


@dataclass(frozen=True, slots=True)
class Shape:
    quad: Quad
    kind: str  # the class that colours it
    links: Sequence[int] = ()  # it lights up with whatever shares one of these

    @property
    def points(self) -> str:
        return " ".join(f"{x:.2f},{y:.2f}" for x, y in self.quad)


@dataclass(frozen=True, slots=True)
class Picture:
    source: str  # the image's address
    frame: Rect  # the part of the page that the image holds
    view: Rect  # the part that is shown
    shapes: Sequence[Shape]
    label: str
    turn: int = 0  # degrees anticlockwise, by which it is shown

    @property
    def shown(self) -> Rect:
        """The view, after the turn about the page's top left."""
        left, top, right, bottom = self.view
        for _ in range(self.turn // 90):
            left, top, right, bottom = top, -right, bottom, -left
        return Rect(left, top, right, bottom)


def whole(page: Page) -> Rect:
    return Rect(0, 0, page.width, page.height)


def shows(page: Page, quad: Quad) -> bool:
    """Whether any of it is in the picture, which may have lost an edge."""
    return whole(page).overlaps(Rect.around(quad))


def turn_of(page: Page) -> int:
    """How far clockwise its lines of text are from level, to the nearest quarter, in degrees."""
    (x0, y0), (x1, y1), _, _ = page.quad(Rect(0, 0, 100, 100))
    return round(math.degrees(math.atan2(y1 - y0, x1 - x0)) / 90) % 4 * 90


def main_page(key: Key) -> Page:
    """The first page that holds an amount, and so not a cover letter."""
    amounts = (field for field in key.fields.values() if field.type == "money")
    first = min((mark.page for field in amounts for mark in field.marks), default=None)
    return next((page for page in key.pages if page.number == first), key.pages[0])


def boxes(corpus: CorpusFolder, page: Page, names: Collection[str]) -> list[tuple[list[str], Quad]]:
    """Each box that holds any of the named fields, with those that it holds."""
    return [
        (held, page.quad(box.rect))
        for box in corpus.geometry(page).boxes
        if (held := [name for name in box.fields if name in names])
        and shows(page, page.quad(box.rect))
    ]


def window(page: Page, quads: Iterable[Quad]) -> Rect:
    """The part of the page to show around these quads, in whole points, wide along the text."""
    around = Rect.around(point for quad in quads for point in quad).inset(-_CROP_MARGIN)
    order = -1 if turn_of(page) % 180 else 1
    along, down = (around.width, around.height)[::order]
    width, height = (max(along, _CROP_WIDTH, down * 1.5), max(down, _CROP_HEIGHT))[::order]
    width, height = min(page.width, width), min(page.height, height)
    left = min(max(0, (around.left + around.right - width) / 2), page.width - width)
    top = min(max(0, (around.top + around.bottom - height) / 2), page.height - height)
    return Rect(round(left), round(top), round(left + width), round(top + height))


def draw(corpus: CorpusFolder, path: str, number: int, dpi: float = PAGE_DPI) -> Image:
    return page_image(read_file(corpus.file(path)), number, dpi)


def encode(image: Image) -> bytes:
    """As WebP, for a report, where every byte is in one file."""
    buffer = io.BytesIO()
    image.save(buffer, "WEBP", quality=75, method=1)
    return buffer.getvalue()


def jpeg(image: Image) -> bytes:
    """For whole pages, which would take ten times as long to encode as WebP."""
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=80)
    return buffer.getvalue()


def thumbnail(image: Image, page: Page) -> bytes:
    """Upright, since a list shows only a page's top."""
    return jpeg(image.reduce(_THUMBNAIL_STEP).rotate(turn_of(page), expand=True))
