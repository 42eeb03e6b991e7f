"""Values that exist only in form fields, as when someone fills in a PDF and does not flatten it."""

from dataclasses import replace

from generator.core.geometry import Rect, around
from generator.core.keys import Box
from generator.layout.paper import Paper
from generator.layout.sheet import PlacedMark, Sheet
from generator.pdf.writer import PdfPage, Widget

_TICK = "X"


def _distance(box: Box, mark: PlacedMark) -> float:
    """How far the ink reaches out of the box, as it may on a print run that sits off."""
    whole = around([box.rect, mark.rect])
    return whole.width - box.rect.width + whole.height - box.rect.height


def _marks_by_box(boxes: list[Box], marks: list[PlacedMark]) -> dict[Box, list[PlacedMark]]:
    """Boxes in one place, such as a legend and its date, are one field."""
    names: dict[Rect, tuple[str, ...]] = {}
    for fields, rect in boxes:
        names[rect] = (*names.get(rect, ()), *fields)
    filled: dict[Box, list[PlacedMark]] = {Box(fields, rect): [] for rect, fields in names.items()}
    by_name: dict[str, list[Box]] = {}
    for box in filled:
        for name in box.fields:
            by_name.setdefault(name, []).append(box)
    for mark in marks:
        filled[min(by_name[mark.name], key=lambda box: _distance(box, mark))].append(mark)
    return filled


def _typed(marks: list[PlacedMark]) -> str:
    """A box's values as someone would type them, line by line."""
    text, before = "", None
    for mark in marks:
        if before:
            text += " " if mark.rect.left >= before.rect.right else "\r"
        text, before = text + mark.text + mark.suffix, mark
    return text


def _widget(box: Box, marks: list[PlacedMark], is_tick: bool, height: float) -> Widget:
    left, top, right, bottom = around([box.rect, *(mark.rect.inset(-0.2) for mark in marks)])
    appearance = "".join(stroke.operators for mark in marks for stroke in mark.strokes)
    fonts = (stroke.resource for mark in marks for stroke in mark.strokes if stroke.resource)
    return Widget(
        Rect(left, height - bottom, right, height - top).rounded(),
        bool(marks) if is_tick else _typed(marks),
        appearance,
        list(dict.fromkeys(fonts)),
    )


def page_with_fields(paper: Paper, sheet: Sheet) -> PdfPage:
    """With a field for every box, filled or not. The sheet's marks move into them."""
    widgets = []
    for box, marks in _marks_by_box(sheet.whole_geometry().boxes, sheet.marks).items():
        fields = [paper.table.get(name) for name in box.fields]
        is_checkbox = all(field and field.type == "checkbox" for field in fields)
        is_tick = is_checkbox and all(mark.text == _TICK for mark in marks)
        if marks or any(fields):
            widgets.append(_widget(box, marks, is_tick, sheet.height))
    sheet.marks = [mark._replace(ink="field", strokes=()) for mark in sheet.marks]
    return replace(sheet.pdf_page(), widgets=widgets)
