"""A pinned blank's pages. Parsing one is slow, so the result is kept in the template cache."""

import msgspec

from generator.core.keys import Geometry, Region, Word
from generator.layout.caption_finder import with_captions
from generator.layout.official import BlankPage, blank_page
from generator.layout.sheet import Art
from generator.pdf.writer import PdfObject, PdfPage, Resource
from generator.templates.acroform import Widget, open_blank
from generator.templates.cache import ParsedPages
from generator.templates.pins import Pin


class _Stored(msgspec.Struct):
    width: float
    height: float
    content: str
    category: str
    name: str
    objects: list[PdfObject]
    needs: dict[str, str]
    words: list[Word]
    widgets: dict[str, Widget]
    regions: list[Region]


def _encoded(page: BlankPage) -> bytes:
    art, [own] = page.art, page.art.resources
    resource = own.category, own.name, list(own.objects), dict(own.needs)
    found = page.words, page.widgets, page.regions
    return msgspec.msgpack.encode(_Stored(art.width, art.height, art.content, *resource, *found))


def _decoded(data: bytes, number: int) -> BlankPage:
    stored = msgspec.msgpack.decode(data, type=_Stored)
    resource = Resource(stored.category, stored.name, stored.objects, stored.needs)
    art = PdfPage(stored.width, stored.height, stored.content, [resource])
    return BlankPage(number, art, stored.words, stored.widgets, stored.regions)


class BlankFile:
    def __init__(self, data: bytes, kept: ParsedPages | None = None) -> None:
        self._data, self._kept = data, kept

    def _page(self, number: int, first: int) -> BlankPage:
        data = self._kept.load(number, first) if self._kept else None
        if data is None:
            # The reader is not kept, since each would hold about a megabyte for the whole build.
            data = _encoded(blank_page(open_blank(self._data), number, first))
            if self._kept:
                self._kept.save(number, first, data)
        # A page that was just parsed is decoded too, so it cannot differ from one that was kept.
        return _decoded(data, number)

    def pages(self, pin: Pin) -> list[BlankPage]:
        return [self._page(number, pin.page) for number in pin.pages]

    def static_page(self, number: int) -> Art:
        """A page with nothing to fill in, such as the instructions."""
        _, art, words, _, regions = self._page(number, number)
        bare = Geometry(art.width, art.height, [], words, regions=regions)
        return Art(art, with_captions(bare, {}))
