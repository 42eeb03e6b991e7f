"""Preparing a built-in layout: drawing its grid once, in the manner of the IRS's forms."""

from itertools import accumulate

from generator.core.errors import DrawError
from generator.core.fields import Field, FieldTable
from generator.core.geometry import Rect, around
from generator.core.keys import Region
from generator.layout.box_text import names_in
from generator.layout.fit import text_width, wrapped_height
from generator.layout.form import FormPage, Place, form_page
from generator.layout.kinds import Builtin, Cell
from generator.layout.paper import Heading
from generator.layout.sheet import LETTER, Sheet
from generator.pdf.faces import SANS, SANS_BOLD, Style

_TOP = 44.0
_CAPTION = Style(SANS, 7)
_SHADE = (0.8, 0.8, 0.8)
_TICK = 9.0
_VALUE_HEIGHT = 12.0
_AGENCY = "Department of the Treasury - Internal Revenue Service"


def _areas(layout: Builtin) -> dict[str, Rect]:
    xs = list(accumulate(layout.columns, initial=(LETTER[0] - sum(layout.columns)) / 2))
    areas: dict[str, Rect] = {}
    covered: dict[str, float] = {}
    top = _TOP
    for line in layout.grid.strip().splitlines():
        height, *names = line.split()
        if len(names) != len(layout.columns):
            raise DrawError(f"the grid row {line.strip()!r} needs {len(layout.columns)} areas")
        for name, left, right in zip(names, xs, xs[1:], strict=False):
            cell = Rect(left, top, right, top + float(height))
            areas[name] = around([areas.get(name, cell), cell])
            covered[name] = covered.get(name, 0) + cell.width * cell.height
        top += float(height)
    for name, rect in areas.items():
        if abs(rect.width * rect.height - covered[name]) > 1:
            raise DrawError(f"the grid area {name} is not one rectangle; name the second {name}'")
    return areas


def _cell_from_table(area: str, table: FieldTable, layout: Builtin) -> Cell:
    """The cell for a box number or a field name."""
    fields = [f for f in table.fields.values() if area in (f.box, f.name)]
    fields = [field for field in fields if layout.has_place_for(field.name)]
    if not fields:
        raise DrawError(f"the grid area {area} is no cell, box number or field")
    first = fields[0]
    box = first.box if isinstance(first.box, str) else ""
    if first.type == "checkbox" and len(fields) > 1:
        return Cell("", [field.name for field in fields], box)
    line = " ".join(f"{{{field.name}}}" for field in fields)
    box_texts = [line.replace("*", str(row)) for row in range(first.rows or 1)]
    strong = first.label.startswith("Federal income tax withheld")
    return Cell(first.label, box_texts, box, strong)


class _Drawing:
    def __init__(self, layout: Builtin, heading: Heading, table: FieldTable, year: int) -> None:
        self.layout, self.heading, self.table, self.year = layout, heading, table, year
        self.sheet = Sheet(*LETTER)
        self.places: list[Place] = []
        self.numbered: dict[str | None, int | None] = {}  # by box number, its caption's block

    def fields(self, box_text: str) -> list[Field]:
        fields = [self.table.get(name) for name in names_in(box_text)]
        if None in fields or not fields:
            raise DrawError(f"the built-in layout's {box_text!r} names no field of this year")
        return [field for field in fields if field]

    def place(self, place: Place, *captions: int | None) -> None:
        self.places.append(place)
        self.sheet.boxes.append(place.box)
        self.sheet.link(*captions)

    def tick(self, name: str, left: float, top: float, *captions: int | None) -> None:
        square = Rect(left, top, left + _TICK, top + _TICK)
        self.sheet.frame(square)
        self.place(Place(name, square.inset(0.75), "center"), *captions)

    def caption(self, cell: Cell, rect: Rect) -> tuple[int | None, float]:
        """Returns the caption's block, and where it ends."""
        left, bottom, first = rect.left + 3, rect.top + 1, len(self.sheet.blocks)
        if cell.box:
            left = self.sheet.label(cell.box, left, rect.top + 8, Style(SANS_BOLD, 7)) + 3
            bottom = rect.top + 9.5
        if cell.caption:
            style = Style(SANS_BOLD, 7) if cell.strong else _CAPTION
            room = Rect(left, rect.top + 1.6, rect.right - 2, rect.bottom)
            bottom = self.sheet.paragraph(cell.caption, room, style)
        return self.sheet.join_blocks(first), bottom

    def ticks(self, cell: Cell, names: list[str], rect: Rect) -> None:
        right = rect.right - _TICK - 5
        if len(names) == 1:
            beside = Rect(rect.left, rect.top, right, rect.bottom - 1)
            above = rect._replace(bottom=rect.bottom - _TICK - 3.5)
            room = max(beside, above, key=lambda room: room.width * room.height)
            self.tick(names[0], right, rect.bottom - _TICK - 3, self.caption(cell, room)[0])
            return
        caption, end = self.caption(cell, rect)
        top, left = (end, rect.left + 8) if cell.caption else (rect.top + 1, rect.left + 16)
        step = (rect.bottom - 1 - top) / len(names)
        for number, name in enumerate(names):
            label, own = self.fields(name)[0].label, len(self.sheet.blocks)
            if step > _TICK + 1:
                row = Rect(left, top + number * step, right - 2, top + (number + 1) * step)
                self.sheet.paragraph(label, row, _CAPTION, anchor="middle")
                self.tick(
                    name, right, row.top + (step - _TICK) / 2, caption, self.sheet.join_blocks(own)
                )
            else:  # too low to stack them, so side by side
                width = (rect.right - left) / len(names)
                x, y = left + number * width, rect.bottom - _TICK - 2
                self.sheet.paragraph(label, Rect(x, top, x + width - 2, y - 0.5), Style(SANS, 5))
                self.tick(name, x + 2, y, caption, self.sheet.join_blocks(own))

    def cell(self, cell: Cell, rect: Rect) -> None:
        box_texts = [cell.templates] if isinstance(cell.templates, str) else list(cell.templates)
        if box_texts and self.fields(box_texts[0])[0].type == "checkbox":
            self.ticks(cell, box_texts, rect)
            return
        needed = sum(box_text.count("\n") + 1 for box_text in box_texts) * _VALUE_HEIGHT
        room = rect._replace(bottom=max(rect.bottom - needed, rect.top + 10))
        caption, top = self.caption(cell, room)
        if cell.box:
            self.numbered[cell.box] = caption
        elif box_texts and (not cell.caption or cell.caption.startswith("See instructions")):
            # It may be the second area of a numbered box, like the amount of a W-2's box 12a.
            number = self.fields(box_texts[0])[0].box_of(names_in(box_texts[0])[0])
            caption = self.numbered.get(number, caption)
        for row, box_text in enumerate(box_texts):
            step = (rect.bottom - top) / len(box_texts)
            if len(box_texts) > 1:  # rows line up across neighbouring areas
                step = min(step, _VALUE_HEIGHT) if rect.height < 60 else step
            bottom = rect.bottom - (len(box_texts) - 1 - row) * step
            if row:
                self.sheet.rule(
                    Rect(rect.left, bottom - step, rect.right, bottom - step), dashed=True
                )
            self.value(cell, box_text, Rect(rect.left, bottom - step, rect.right, bottom))
            self.sheet.link(caption)

    def value(self, cell: Cell, box_text: str, rect: Rect) -> None:
        is_amount = [field.type for field in self.fields(box_text)] == ["money"]
        inner = rect.inset(2, 1.2)
        if is_amount:
            inner = inner._replace(top=max(inner.top, inner.bottom - _VALUE_HEIGHT))
            if self.layout.dollar_signs:
                baseline = (inner.top + inner.bottom) / 2 + 3
                end = self.sheet.label("$", inner.left, baseline, Style(SANS, 9))
                inner = inner._replace(left=end + 0.5)
        align = cell.align or ("right" if is_amount else "left")
        self.place(Place(box_text, inner, align, "top" if "\n" in box_text else "middle"))

    def form_number(self, rect: Rect) -> None:
        middle, sheet = (rect.left + rect.right) / 2, self.sheet
        if self.heading.omb:
            sheet.label(
                f"OMB No. {self.heading.omb}", middle, rect.top + 9, Style(SANS, 6.5), "center"
            )
        if rect.height < 40:
            return
        number = Style(SANS_BOLD, 11)
        left = middle - (text_width(self.heading.number, number) + 19) / 2
        baseline = rect.top + 10 + (rect.height - 24) / 2
        sheet.label("Form", left, baseline, _CAPTION)
        sheet.label(self.heading.number, left + 19, baseline, number)
        sheet.join_blocks(len(sheet.blocks) - 2)
        if not self.table.get("calendar_year"):
            sheet.label(str(self.year), middle, rect.bottom - 3.5, Style(SANS_BOLD, 17), "center")
            return
        sheet.label("For calendar year", middle, rect.bottom - 16, _CAPTION, "center")
        line = Rect(middle - 18, rect.bottom - 13.5, middle + 18, rect.bottom - 3)
        sheet.rule(line._replace(top=line.bottom), 0.4)
        self.place(Place("calendar_year", line.inset(0, 0.8), "center"), len(sheet.blocks) - 1)

    def copy(self, rect: Rect) -> None:
        inner, style = rect.inset(2, 3), Style(SANS_BOLD, 9)
        height = wrapped_height(self.layout.copy, inner.width, style)
        end = self.sheet.paragraph(
            self.layout.copy, inner._replace(bottom=inner.top + height), style, "right"
        )
        if self.layout.notice:
            room = inner._replace(top=end + 2)
            self.sheet.paragraph(self.layout.notice, room, Style(SANS, 7.5), "right", "middle")

    def margins(self, whole: Rect, areas: dict[str, Rect]) -> None:
        """The CORRECTED box above the grid, and the form's name below it."""
        sheet, heading = self.sheet, self.heading
        corrected = self.table.get("corrected")
        if corrected and corrected.label.endswith("(if checked)"):
            sheet.label(corrected.label, 254, _TOP - 4.5, Style(SANS, 10))
            self.tick("corrected", 240, _TOP - 12.5, len(sheet.blocks) - 1)
        titled = "title" in areas
        baseline = whole.bottom + (11 if titled else 22)
        end = sheet.label("Form", whole.left, baseline, _CAPTION)
        end = sheet.label(heading.number, end + 3, baseline, Style(SANS_BOLD, 11 if titled else 22))
        sheet.join_blocks(len(sheet.blocks) - 2)
        if heading.omb:
            sheet.label(_AGENCY, whole.right, whole.bottom + 11, _CAPTION, "right")
        if titled:
            sheet.label("(keep for your records)", 250, baseline, Style(SANS, 8), "center")
            return
        sheet.label(heading.title, end + 10, baseline - 3, Style(SANS_BOLD, 11))
        sheet.label(str(self.year), 330, baseline, Style(SANS_BOLD, 22), "center")
        sheet.label(self.layout.copy, whole.left, baseline + 13, Style(SANS_BOLD, 8))
        if self.layout.notice:
            room = whole._replace(top=baseline + 16, bottom=baseline + 36)
            sheet.paragraph(self.layout.notice, room, Style(SANS, 8))

    def area(self, name: str, rect: Rect, cell: Cell | None) -> None:
        if cell:
            self.cell(cell, rect)
        elif name == "form":
            self.form_number(rect)
        elif name == "copy":
            self.copy(rect)
        else:
            title = Style(SANS_BOLD, 13)
            self.sheet.paragraph(self.heading.title, rect.inset(3), title, "right", "middle")


def prepare_builtin(
    layout: Builtin, heading: Heading, table: FieldTable, year: int
) -> list[FormPage]:
    drawing = _Drawing(layout, heading, table, year)
    sheet, areas = drawing.sheet, _areas(layout)
    known = {"-": Cell(shaded=True), ".": Cell(), **layout.cells}
    cells = {
        area: known.get(name) or _cell_from_table(name, table, layout)
        for area in areas
        if (name := area.rstrip("'")) in known or name not in ("form", "title", "copy")
    }
    for area, cell in cells.items():
        if cell.shaded:
            sheet.shade(areas[area], _SHADE)
            if cell.caption and not cell.templates and not cell.caption.endswith("."):
                sheet.regions.append(Region("heading", areas[area].rounded()))
    for area, rect in areas.items():
        cell = cells.get(area, Cell())
        if cell.strong:
            sheet.frame(rect, 1.8)
        elif area != "title":  # it has no frame; an area's bottom rule is the next one's top
            sheet.rule(rect._replace(right=rect.left))
            sheet.rule(rect._replace(left=rect.right))
            if not cell.joined:
                sheet.rule(rect._replace(bottom=rect.top))
        drawing.area(area, rect, cells.get(area))
    whole = around(areas.values())
    sheet.rule(whole._replace(top=whole.bottom))
    drawing.margins(whole, areas)
    return [form_page(sheet.pdf_page(), sheet.whole_geometry(), drawing.places, table)]
