"""A built-in layout with no grid: the fields as numbered lines, as tax software prints a return."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from generator.core.fields import Field, FieldTable
from generator.core.geometry import Rect
from generator.core.keys import Region
from generator.layout.fit import Align
from generator.layout.form import FormPage, Place, form_page
from generator.layout.kinds import Builtin
from generator.layout.paper import Heading
from generator.layout.sheet import LETTER, Sheet
from generator.pdf.faces import SANS, SANS_BOLD, Style

_LEFT, _RIGHT, _TOP, _BOTTOM = 40.0, 572.0, 70.0, 756.0
_LABELS, _WORDS, _AMOUNTS = 66.0, 250.0, 482.0  # where each starts
_LINE, _TWO_LINES, _THREE_LINES = 14.0, 21.0, 28.0
_TICK = 9.0
_LABEL, _NUMBER, _SECTION = Style(SANS, 8), Style(SANS_BOLD, 8), Style(SANS_BOLD, 8.5)
_COLUMN_HEAD = Style(SANS_BOLD, 7)
_SHADE, _LEADER = (0.88, 0.88, 0.88), (0.6, 0.6, 0.6)
_MOST_COLUMNS = 8  # a list with more is turned, so that each of its rows is a column
_ROWS = 10  # of a list that does not say how many a page holds
_ALIGNS: dict[str, Align] = {"money": "right", "number": "right", "checkbox": "center"}


def _list_of(field: Field) -> str | None:
    return field.name.partition(".*.")[0] if ".*." in field.name else None


def _rows_of(fields: Sequence[Field]) -> int:
    """As many as on the blank, so that a list breaks at the same rows in both layouts."""
    return max(max(each.rows, len(str(each.widget or "").split())) for each in fields) or _ROWS


def _name(field: Field, row: int = 0) -> str:
    return field.name.replace("*", str(row))


class _Printout:
    def __init__(self, layout: Builtin, heading: Heading, year: int) -> None:
        self.layout, self.heading, self.year = layout, heading, year
        self.pages: list[tuple[Sheet, list[Place]]] = []
        self._turn_page()

    def _turn_page(self) -> None:
        self.sheet, self.top = Sheet(*LETTER), _TOP
        self.pages.append((self.sheet, []))
        sheet, (number, title, _) = self.sheet, self.heading
        name = f"Form {number}" if number[0].isdigit() else number
        end = sheet.label(name, _LEFT, 56, Style(SANS_BOLD, 16))
        title += " (continued)" if len(self.pages) > 1 else ""
        room = Rect(end + 14, 38, _RIGHT - 54, 59)
        sheet.paragraph(title, room, Style(SANS_BOLD, 11), anchor="bottom")
        sheet.label(str(self.year), _RIGHT, 56, Style(SANS_BOLD, 18), "right")
        sheet.rule(Rect(_LEFT, 63, _RIGHT, 63), 1.5)
        sheet.label(f"{name} ({self.year})", _RIGHT, _BOTTOM + 14, Style(SANS, 7), "right")

    def _band(self, first: Field, height: float, keep: float = 0) -> Rect:
        """The next strip of the page, under any section title that starts with this field."""
        title = self.layout.sections.get(first.name)
        if self.top + height + keep + (3 * _LINE if title else 0) > _BOTTOM:
            self._turn_page()
        if title:
            bar = Rect(_LEFT, self.top + 5, _RIGHT, self.top + 18)
            self.sheet.shade(bar, _SHADE)
            self.sheet.regions.append(Region("heading", bar))
            self.sheet.label(title, _LEFT + 3, bar.bottom - 3.5, _SECTION)
            self.top = bar.bottom + 2
        return self._strip(height)

    def _strip(self, height: float) -> Rect:
        self.top += height
        return Rect(_LEFT, self.top - height, _RIGHT, self.top)

    def _caption(self, field: Field, band: Rect, indent: float) -> tuple[int | None, float]:
        """Its line number and label as one block, and where they end."""
        first, baseline = len(self.sheet.blocks), (band.top + band.bottom) / 2 + 3
        if box := field.box_of(_name(field)):
            self.sheet.label(box, band.left + 3, baseline, _NUMBER)
        end = self.sheet.label(field.label, band.left + indent, baseline, _LABEL)
        return self.sheet.join_blocks(first), end

    def _place(self, field: Field, row: int, cell: Rect, caption: int | None) -> None:
        if field.type == "checkbox":
            cell = cell.inset((cell.width - _TICK) / 2, (cell.height - _TICK) / 2)
            self.sheet.frame(cell)
        inner = cell.inset(0.75) if field.type == "checkbox" else cell.inset(1.5, 1)
        place = Place(_name(field, row), inner, _ALIGNS.get(field.type, "left"))
        self.pages[-1][1].append(place)
        self.sheet.boxes.append(place.box)
        self.sheet.link(caption)

    def line(self, field: Field) -> None:
        band = self._band(field, _LINE)
        caption, end = self._caption(field, band, _LABELS - _LEFT)
        left = _AMOUNTS if field.type in ("money", "number") else _WORDS
        cell = band._replace(left=max(left, end + 4))
        leader = Rect(end + 4, band.bottom - 4, cell.left - 4, band.bottom - 4)
        if leader.width > 0:
            self.sheet.rule(leader, 0.4, _LEADER, dashed=True)
        self.sheet.frame(cell, 0.5)
        self._place(field, 0, cell, caption)

    def ticks(self, fields: Sequence[Field]) -> None:
        """One or two, side by side."""
        band = self._band(fields[0], _LINE)
        for at, field in enumerate(fields):
            left = band.left + at * band.width / 2
            caption, _ = self._caption(field, band._replace(left=left), _LABELS - _LEFT + 14)
            square = left + _LABELS - _LEFT
            self._place(field, 0, band._replace(left=square, right=square + _TICK), caption)

    def table(self, fields: Sequence[Field], rows: int) -> None:
        height = _LINE if len(fields) < 4 else _TWO_LINES
        head = self._band(fields[0], _THREE_LINES, rows * height)
        weights = list(accumulate((2.5 if f.type == "text" else 1 for f in fields), initial=0))
        edges = [_LABELS + (_RIGHT - _LABELS) * weight / weights[-1] for weight in weights]
        if box := fields[0].box_of(_name(fields[0])):
            self.sheet.label(box, _LEFT + 3, head.bottom - 4, _NUMBER)
        self.sheet.start_table(head._replace(left=_LABELS), edges[:-1])
        captions = []
        for field, (left, right) in zip(fields, pairwise(edges), strict=True):
            first, room = len(self.sheet.blocks), head._replace(left=left, right=right).inset(2, 1)
            self.sheet.paragraph(field.label, room, _COLUMN_HEAD, "center", "bottom")
            captions.append(self.sheet.join_blocks(first))
        for row in range(rows):
            band = self._strip(height)
            self.sheet.add_row(band._replace(left=_LABELS))
            for field, (left, right), caption in zip(
                fields, pairwise(edges), captions, strict=True
            ):
                self.sheet.frame(cell := band._replace(left=left, right=right), 0.5)
                self._place(field, row, cell, caption)
        self.top += 4

    def turned_table(self, fields: Sequence[Field], rows: int) -> None:
        width = (_RIGHT - _WORDS) / rows
        for at, field in enumerate(fields):
            rest = 0 if at else len(fields) * _TWO_LINES
            band = self._band(field, _THREE_LINES if field.type == "text" else _LINE, rest)
            if not at:
                lefts = [_LEFT, *(_WORDS + width * row for row in range(rows))]
                self.sheet.start_table(band._replace(bottom=band.top), lefts)
            self.sheet.add_row(band)
            caption, _ = self._caption(field, band, _LABELS - _LEFT)
            for row in range(rows):
                left = _RIGHT - width * (rows - row)
                self.sheet.frame(cell := band._replace(left=left, right=left + width), 0.5)
                self._place(field, row, cell, caption)
        self.top += 4

    def lines(self, fields: Sequence[Field]) -> None:
        waiting = list(fields)
        while waiting:
            field = waiting.pop(0)
            if field.type != "checkbox":
                self.line(field)
            elif waiting and self._pairs_with(field, waiting[0]):
                self.ticks([field, waiting.pop(0)])
            else:
                self.ticks([field])

    def _pairs_with(self, tick: Field, following: Field) -> bool:
        """Such as Yes and No: they share a line's number, or else their names start alike."""
        is_alike = tick.name.rsplit("_", 1)[0] == following.name.rsplit("_", 1)[0]
        is_one_line = tick.box is not None and tick.box == following.box
        return following.type == "checkbox" and (is_alike or is_one_line)


def prepare_printout(
    layout: Builtin, heading: Heading, table: FieldTable, year: int
) -> list[FormPage]:
    printout = _Printout(layout, heading, year)
    own = [
        field
        for field in table.fields.values()
        if field.attachment == layout.attachment and layout.has_place_for(field.name)
    ]
    for group, fields in ((group, list(fields)) for group, fields in groupby(own, _list_of)):
        rows = _rows_of(fields) if group else 1
        if rows == 1:
            printout.lines(fields)
        elif len(fields) > _MOST_COLUMNS:
            printout.turned_table(fields, rows)
        else:
            printout.table(fields, rows)
    return [
        form_page(sheet.pdf_page(), sheet.whole_geometry(), places, table)
        for sheet, places in printout.pages
    ]
