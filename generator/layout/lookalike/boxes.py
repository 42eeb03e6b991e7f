"""A form's numbered boxes, as a list or as a grid."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

from generator.core.errors import DrawError, nearest
from generator.core.fields import Field, split_row
from generator.core.geometry import Rect
from generator.layout.kinds import Cell
from generator.layout.lookalike.cells import CAPTION_LEADING, draw_cell, measured
from generator.layout.lookalike.flow import Flow, shares
from generator.layout.lookalike.tables import Column, Row, draw_table

GridCell: TypeAlias = str | Cell | tuple[str | Cell, float]

_CLEAR_OF_CAPTION = 4.0  # that of the box above, where captions are below their values


def field_named(flow: Flow, name: str) -> Field:
    table = flow.paper.table
    if field := table.get(name):
        return field
    raise DrawError(f"{name} is not a field; the nearest is {nearest(name, table.fields)}")


def is_withholding(field: Field) -> bool:
    """Substitute statements must print federal withholding in bold."""
    return field.label.startswith("Federal income tax withheld")


def by_caption(flow: Flow, names: Sequence[str]) -> dict[str, str]:
    """What to draw under each caption, by the first field that has it.

    Neighbours with one box number and label, such as "State/Payer's state no.", share a caption.
    Amounts and checkboxes never do, since they could not be told apart.
    """

    def caption(name: str) -> object:
        field = field_named(flow, name)
        may_share = field.box and field.type not in ("money", "checkbox")
        return (field.box_of(name), field.label, split_row(name)[1]) if may_share else name

    groups = (list(group) for _, group in groupby(names, caption))
    return {
        group[0]: " ".join(f"{{{name}}}" for name in group) if group[1:] else group[0]
        for group in groups
    }


def box_list(
    flow: Flow, names: Sequence[str], title: str = "", prior: Mapping[str, str] | None = None
) -> None:
    """One line for each field: box number, caption and value. It may break over pages.

    `prior`, from `prior_year`, adds a column for the year before.
    """
    house, year = flow.house, flow.paper.year
    columns = [Column("", 0.01, "left"), Column("", 3, "left"), Column()]
    if prior:
        columns[2:] = [Column(f"Tax year {year}"), Column(f"Prior year ({year - 1})")]
    rows = []
    for name, text in by_caption(flow, names).items():
        field = field_named(flow, name)
        cells = [house.number(field, name), house.worded(field.label), text]
        if prior:
            cells.append(prior.get(name, ""))
        rows.append(Row(cells, "strong" if is_withholding(field) else "line"))
    if not any(row.cells[0] for row in rows):
        columns, rows = columns[1:], [row._replace(cells=row.cells[1:]) for row in rows]
    if rows:
        draw_table(flow, columns, rows, title)


def cell_of(flow: Flow, cell: str | Cell) -> Cell:
    if isinstance(cell, Cell):
        return cell
    field = field_named(flow, cell)
    return Cell(field.label, cell, field.box_of(cell) or "", is_withholding(field))


def grid_cell(flow: Flow, cell: str | Cell, rect: Rect) -> None:
    """One framed box at a place of your own: a field's name, or a `Cell`.

    A cell's box texts stack; several checkboxes are each labelled from the field table.
    A tab parts a short code from the value beside it.
    """
    draw_cell(flow, measured(flow, cell_of(flow, cell), rect.width), rect)


def box_grid(flow: Flow, rows: Sequence[Sequence[GridCell]], height: float | None = None) -> None:
    """Rows of framed boxes across the flow's column, each row as tall as its contents need.

    A box is a field's name or a `Cell`, alone or paired with its share of the row's width, which
    is otherwise 1. With `height` (`flow.room`, say), the grid is stretched or squeezed to it.
    For a box beside several rows, draw two grids in `flow.beside(..., gap=0)`.
    """
    laid = []
    for row in rows:
        pairs = [(each, 1.0) if isinstance(each, str | Cell) else each for each in row]
        spans = shares(0, flow.frame.width, [weight for _, weight in pairs])
        cells = [
            measured(flow, cell_of(flow, cell), right - left)
            for (cell, _), (left, right) in zip(pairs, spans, strict=True)
        ]
        captions = whole = 0.0
        for each in cells:
            caption = 2 + len(each.caption) * CAPTION_LEADING * each.caption_style.size
            captions, whole = max(captions, caption), max(whole, caption + sum(each.heights))
        values = whole - captions + flow.house.padding
        if flow.mail.captions_below and height is None:
            values += _CLEAR_OF_CAPTION
        laid.append((cells, spans, captions, values))
    # Captions keep their size, so only the room for values is stretched or squeezed.
    fixed, flexible = sum(row[2] for row in laid), sum(row[3] for row in laid)
    scale = 1.0 if height is None else (height - fixed) / flexible
    for cells, spans, captions, values in laid:
        start, top, _, bottom = flow.take(captions + values * scale)
        for each, (left, right) in zip(cells, spans, strict=True):
            draw_cell(flow, each, Rect(start + left, top, start + right, bottom))
