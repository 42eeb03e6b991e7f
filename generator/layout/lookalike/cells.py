"""One framed box of a grid: its caption, and the values or ticks in it."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.core.geometry import Rect
from generator.layout.box_text import names_in
from generator.layout.fit import Anchor
from generator.layout.kinds import Cell
from generator.layout.lookalike.flow import SIDES, TICK, Content, Flow, Tick, shares
from generator.layout.lookalike.prose import Words, is_static, static_width, wrapped
from generator.pdf.faces import Face, Style

CAPTION_LEADING = 1.12
_SMALLEST_CAPTION = 4.5
_WIDE_BOX = 110.0  # has room to keep its value away from its neighbour's
_CODE_WIDTH = 2.3  # in ems
_AMOUNT_HEIGHT = 1.25  # in ems


class MeasuredCell(NamedTuple):
    """A cell as it is set at some width."""

    cell: Cell
    box_texts: Sequence[str]
    contents: Sequence[Content]  # of each, without any code
    caption: Sequence[str]  # its lines
    caption_style: Style
    labels_across: Sequence[Sequence[str]]  # the lines over each tick, if ticks are side by side
    heights: Sequence[float]  # that its values need


def measured(flow: Flow, cell: Cell, width: float) -> MeasuredCell:
    house = flow.house
    text = f"{cell.box}{house.after_number * bool(cell.box)} {house.worded(cell.caption)}".strip()
    face = house.typeface[cell.strong]
    caption, caption_style = _set_caption(text, round(width, 2), face, house.caption.size)
    box_texts = [cell.templates] if isinstance(cell.templates, str) else cell.templates
    contents = [flow.read(_after_code(each)) for each in box_texts]
    if labels := _labels_across(flow, box_texts, width):
        heights = [2 * CAPTION_LEADING * house.caption.size + TICK + 3]
    else:
        style, room = house.total if cell.strong else house.value, width - 2 * _inset(width)
        heights = [
            TICK + 2 if isinstance(each, Tick) else flow.height_of(each, room, style)
            for each in contents
        ]
    return MeasuredCell(cell, box_texts, contents, caption, caption_style, labels, heights)


def _set_caption(text: str, width: float, face: Face, size: float) -> tuple[Sequence[str], Style]:
    """Its lines, set a little smaller where that saves one."""
    style = Style(face, size)
    longest_word = static_width(text, style)[1]
    if longest_word > width - 4:
        style = style._replace(size=int(4 * style.size * (width - 4) / longest_word) / 4)
    lines = wrapped(text, width - 4, style) if text else ()
    if len(lines) > 1:
        smaller = style._replace(size=max(style.size - 1, min(style.size, _SMALLEST_CAPTION)))
        if len(fewer := wrapped(text, width - 4, smaller)) < len(lines):
            return fewer, smaller
    return lines, style


def _after_code(box_text: str) -> str:
    return box_text.split("\t")[1] if "\t" in box_text else box_text


def _inset(width: float) -> float:
    return 3 if width > _WIDE_BOX else 1


def _labels_across(flow: Flow, names: Sequence[str], width: float) -> list[tuple[str, ...]]:
    """The lines of each tick's label, in a house that sets ticks side by side where they fit."""
    house, style = flow.house, flow.house.caption
    is_list_of_ticks = len(names) > 1 and all(map(flow.is_checkbox, names))
    if not is_list_of_ticks or house.choose("ticks stacked", (True, False, False)):
        return []
    labels = [house.worded(flow.paper.table.fields[name].label) for name in names]
    room = (width - 2) / len(labels) - SIDES
    lines = [wrapped(label, room, style) for label in labels]
    fits = all(static_width(label, style)[1] <= room for label in labels)
    return lines if fits and max(map(len, lines)) <= 2 else []


def _ticks_across(flow: Flow, cell: MeasuredCell, room: Rect, caption: int | None) -> None:
    sheet, style, labels = flow.sheet, flow.house.caption, cell.labels_across
    spans = shares(room.left + 1, room.right - 1, [1] * len(labels))
    top = min(room.top + 2 * CAPTION_LEADING * style.size + 1, room.bottom - TICK - 1)
    for name, lines, (left, right) in zip(cell.box_texts, labels, spans, strict=True):
        first = len(sheet.blocks)
        flow.put(Words("\n".join(lines)), Rect(left, room.top, right, top - 0.5), style, "center")
        label = sheet.join_blocks(first)
        flow.put(name, Rect(left, top, right, top + TICK), align="center")
        sheet.link(caption, label)


def _put_code(flow: Flow, code: str, place: Rect, style: Style) -> Rect:
    """At the left of `place`, ruled off in most houses. Returns what is left for the value."""
    house = flow.house
    edge = place.left + max(_CODE_WIDTH * style.size, flow.width_of(code, style)[0] + 1)
    flow.put(code, place._replace(right=edge - 0.5), style, "center")
    if house.rules_codes_off:
        top = max(place.top + 2, (place.top + place.bottom) / 2 - style.size)
        flow.sheet.rule(Rect(edge, top, edge, place.bottom + 0.4), house.weight, house.accent)
    return place._replace(left=edge + 1)


def _put_value(
    flow: Flow, cell: Cell, box_text: str, content: Content, place: Rect, caption: int | None
) -> None:
    house, style = flow.house, flow.house.total if cell.strong else flow.house.value
    if "\t" in box_text:
        code, box_text = box_text.split("\t")
        place = _put_code(flow, code, place, style)
        flow.sheet.link(caption)
    names = names_in(box_text)
    is_amount = len(names) == 1 and flow.paper.lookup(names[0])[0] == "money"
    if is_amount and house.grid_amount_size > style.size:
        most = max(int(2 * place.height / _AMOUNT_HEIGHT) / 2, style.size)
        style = style._replace(size=min(house.grid_amount_size, most))
    anchor: Anchor = "middle"
    if "\n" in box_text:  # Lines start from their own caption, and not from the next box's.
        anchor = "bottom" if flow.mail.captions_below else "top"
    flow.put(content, place, style, cell.align or (house.amounts if is_amount else "left"), anchor)


def _stack(flow: Flow, cell: MeasuredCell, room: Rect, caption: int | None) -> None:
    house, sheet, box_texts = flow.house, flow.sheet, cell.box_texts
    spans = (
        shares(room.top, room.bottom, cell.heights) if box_texts[1:] else [(room.top, room.bottom)]
    )
    inset = _inset(room.width)
    for box_text, content, (start, end) in zip(box_texts, cell.contents, spans, strict=True):
        place, label = Rect(room.left + inset, start, room.right - inset, end - 0.4), None
        if not flow.is_checkbox(box_text):
            if start > room.top:
                line = Rect(room.left, start - 0.2, room.right, start - 0.2)
                sheet.rule(line, 0.3, house.accent, True)
        elif len(box_texts) > 1:
            first, words = len(sheet.blocks), house.worded(flow.paper.table.fields[box_text].label)
            flow.put(words, place._replace(left=place.left + TICK + SIDES), house.caption)
            label = sheet.join_blocks(first)
        elif flow.mail.captions_below:  # A tick stays nearer to its own caption than to the last.
            place = place._replace(top=max(place.top, place.bottom - TICK - 1))
        _put_value(flow, cell.cell, box_text, content, place, caption)
        if not is_static(box_text):
            sheet.link(caption, label)


def draw_cell(flow: Flow, laid: MeasuredCell, rect: Rect) -> None:
    house, sheet = flow.house, flow.sheet
    cell, box_texts, _, lines, style, labels_across, _ = laid
    height = 1.5 + len(lines) * CAPTION_LEADING * style.size
    left, top, right, bottom = rect
    band, room = Rect(left, top, right, top + height), Rect(left, top + height, right, bottom)
    if flow.mail.captions_below and lines:
        band = Rect(left, bottom - height, right, bottom)
        room = Rect(left, top + 0.8, right, band.top + 0.8)
        flow.paper.habits.add("captions-below")
    if cell.shaded:
        sheet.shade(rect, house.tint)
    elif lines and house.headings == "tint" and not flow.mail.captions_below:
        sheet.shade(band, house.tint)  # At the foot, it would pass for the next box's heading.
    sheet.frame(rect, house.weight * (2.2 if cell.strong else 1), house.accent)
    first = len(sheet.blocks)
    for number, line in enumerate(lines):
        baseline = band.top + 1.2 + (number * CAPTION_LEADING + 0.85) * style.size
        sheet.label(line, rect.left + 2, baseline, style)
    caption = sheet.join_blocks(first)
    if labels_across:
        _ticks_across(flow, laid, room, caption)
    elif box_texts:
        _stack(flow, laid, room, caption)
