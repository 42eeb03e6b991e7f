"""A standard layout, ready to draw: the form's own pages, then the attachments that are filled."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from generator.core.fields import FieldTable, split_row
from generator.core.keys import Box
from generator.layout.box_text import names_in
from generator.layout.form import FormPage
from generator.layout.kinds import Builtin, Official
from generator.layout.paper import Heading, Paper
from generator.layout.sheet import Art
from generator.templates.pins import Pin

if TYPE_CHECKING:
    from generator.layout.blank_file import BlankFile
    from generator.layout.official import BlankPage

_ROW = re.compile(r"([\w.]+)\.(\d+)\.")


class _Optional(NamedTuple):
    """A page of an attachment. It is drawn only if one of these fields is filled."""

    page: FormPage
    names: frozenset[str]


def _names(page: FormPage) -> set[str]:
    return {name for place in page.places for name in names_in(place.box_text)}


def _first_copy(pages: Sequence[FormPage]) -> list[_Optional]:
    """A name at the head of several pages is no reason to file any of them."""
    uses = Counter(name for page in pages for name in _names(page))
    return [_Optional(p, frozenset(name for name in _names(p) if uses[name] == 1)) for p in pages]


def _later_copy(first: Sequence[_Optional], copy: int, table: FieldTable) -> list[_Optional]:
    """The same pages for the next rows of every list. Other amounts stand on the first alone."""
    rows: dict[str, int] = {}
    for name in (name for each in first for name in each.names):
        if row := _ROW.match(name):
            rows[row[1]] = max(rows.get(row[1], 0), int(row[2]) + 1)

    def moved(text: str) -> str:
        return _ROW.sub(lambda row: f"{row[1]}.{int(row[2]) + copy * rows[row[1]]}.", text)

    def is_total(name: str) -> bool:
        field = table.fields.get(name)
        return field is not None and field.type == "money"

    def continued(page: FormPage) -> FormPage:
        art = page.art
        boxes = [Box(tuple(map(moved, names)), rect) for names, rect in art.geometry.boxes]
        places = [
            place._replace(box_text=moved(place.box_text))
            for place in page.places
            if not any(map(is_total, names_in(place.box_text)))
        ]
        cells = {moved(name): number for name, number in page.cells.items()}
        return FormPage(Art(art.page, replace(art.geometry, boxes=boxes)), places, cells)

    return [
        _Optional(continued(page), frozenset(in_rows))
        for page, names in first
        if (in_rows := [moved(name) for name in names if split_row(name)[1] is not None])
    ]


class PreparedLayout:
    """Each attachment is prepared when a document first needs it."""

    def __init__(
        self,
        layout: Official | Builtin,
        heading: Heading,
        table: FieldTable,
        year: int,
        blank_of: "Callable[[Pin], BlankFile]",
    ) -> None:
        self._layout, self._heading, self._table, self._year = layout, heading, table, year
        self._blank_of = blank_of
        self._blank_pages = cache(self._read_blank)  # attachments may share a blank
        self._copy = cache(self._prepare_copy)
        self._own_pages = self._prepare(layout)

    def _read_blank(self, pin: Pin) -> "list[BlankPage]":
        return self._blank_of(pin).pages(pin)

    def _prepare(self, layout: Official | Builtin) -> list[FormPage]:
        if isinstance(layout, Official):
            from generator.layout.official import prepare_official

            return prepare_official(layout, self._blank_pages(layout.pin), self._table)
        heading = layout.heading or self._heading
        if layout.grid:
            from generator.layout.builtin import prepare_builtin

            return prepare_builtin(layout, heading, self._table, self._year)
        from generator.layout.printout import prepare_printout

        return prepare_printout(layout, heading, self._table, self._year)

    def _prepare_copy(self, attachment: Official | Builtin, copy: int) -> list[_Optional]:
        if copy:
            return _later_copy(self._copy(attachment, 0), copy, self._table)
        return _first_copy(self._prepare(attachment))

    def _attached_pages(self, filled: set[str]) -> Iterator[FormPage]:
        attached = self._table.attachments_with(filled)
        for attachment in self._layout.attachments:
            for copy in count() if attachment.attachment in attached else ():
                pages = self._copy(attachment, copy)
                if not (used := [page for page, names in pages if not names.isdisjoint(filled)]):
                    break
                yield from used

    def draw(self, paper: Paper) -> None:
        paper.formats = self._layout.formats
        filled = {name for name, value in paper.values.items() if value is not None}
        for page in self._own_pages:
            page.draw(paper, filled)
        for page in self._attached_pages(filled) if self._layout.attachments else ():
            page.draw(paper, filled)
