"""A prepared form: fixed art with places to fill. Official and built-in layouts both become one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from generator.core.errors import DrawError
from generator.core.fields import FieldTable
from generator.core.geometry import Rect
from generator.core.keys import Box, Geometry
from generator.layout.box_text import names_in, parse
from generator.layout.fit import Align, Anchor
from generator.layout.paper import Paper, banner_rect
from generator.layout.printer import Machine, Printer
from generator.layout.sheet import Art, Sheet
from generator.pdf.faces import SANS, Colour, Style
from generator.pdf.writer import PdfPage

VALUE_SIZE = 9.0


class Place(NamedTuple):
    """Where one box text is written, and how."""

    box_text: str
    rect: Rect
    align: Align = "left"
    anchor: Anchor = "middle"
    size: float = VALUE_SIZE

    @property
    def box(self) -> Box:
        return Box(names_in(self.box_text), self.rect.rounded())


@lru_cache(maxsize=1024)
def _styles(machine: Machine, colour: Colour, size: float) -> tuple[Style, Style]:
    """A printer's own, and the same in the plain face."""
    return Style(Printer(machine).face, size, colour), Style(SANS, size, colour)


def _write(paper: Paper, place: Place, sheet: Sheet) -> None:
    box_text, rect, align, anchor, size = place
    own, plain = _styles(paper.printer.machine, paper.printer.colour, size)
    try:
        paper.write(box_text, rect, own, align, anchor, sheet)
    except DrawError:
        # A typewriter's letters are wide, so a value that needs the room is set in the plain face.
        if own == plain:
            raise
        paper.write(box_text, rect, plain, align, anchor, sheet)


@dataclass(frozen=True)
class FormPage:
    art: Art
    places: Sequence[Place]
    cells: Mapping[str, int]  # how many characters of each split value have a place

    @cached_property
    def _named_places(self) -> list[tuple[tuple[str, ...], Place]]:
        return [(names_in(place.box_text), place) for place in self.places]

    def draw(self, paper: Paper, filled: set[str]) -> None:
        sheet = paper.add_sheet((self.art.page.width, self.art.page.height), self.art)
        for names, place in self._named_places:
            if not filled.isdisjoint(names):
                _write(paper, place, sheet)
        for name, cells in self.cells.items():
            if name in filled and len(text := paper.printed.get(name, "")) > cells:
                raise DrawError(
                    f"{name} ({text!r}) has {len(text)} characters and the form has cells for "
                    f"{cells}; shorten it, or give it without its separators"
                )


def _room_for_a_stamp(page: PdfPage, taken: Sequence[Rect]) -> Rect:
    """Below the form if there is room, and otherwise the highest clear place."""
    end = max((rect.bottom for rect in taken), default=0)
    tops = (end + 14 if end < page.height - 70 else 12, *range(6, int(page.height) - 22, 2))
    places = (banner_rect(page.width, top) for top in tops)
    clear = (place for place in places if not any(map(place.overlaps, taken)))
    return next(clear, banner_rect(page.width, tops[0]))


def form_page(
    page: PdfPage, geometry: Geometry, places: Sequence[Place], table: FieldTable
) -> FormPage:
    """`geometry` has the box of each place."""
    places = [place._replace(rect=place.rect.rounded()) for place in places]
    boxes = list(geometry.boxes)
    banner = None
    if table.stamps or "corrected" in table.fields:  # a second correction has a legend on any form
        banner = _room_for_a_stamp(page, [rect for _, rect in [*geometry.words, *boxes]])
    if banner and (stamps := tuple(field.name for field in table.stamps)):
        boxes.append(Box(stamps, banner))
    cells: dict[str, int] = {}
    for token in (token for place in places for line in parse(place.box_text) for token in line):
        if token.name and token.span:
            cells[token.name] = max(cells.get(token.name, 0), token.span[1])
    art = Art(page, replace(geometry, boxes=boxes), banner)
    return FormPage(art, places, cells)
