"""Tables that size their columns to what they hold, and break over columns and pages."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from generator.core.errors import DrawError
from generator.core.geometry import Rect, rect_of
from generator.layout.box_text import names_in
from generator.layout.fit import LEGIBLE_SIZE, LINE_HEIGHT, Align
from generator.layout.lookalike.flow import SIDES, TICK, Content, Flow, Tick
from generator.layout.lookalike.house import WHITE
from generator.layout.lookalike.prose import Words, is_static, wrapped
from generator.pdf.faces import Style

_INSET = 1.5
_SURE_TO_WRAP = 0.8  # of a line's width. Text that nearly fits its box would be shrunk instead.
_TICK_WIDTH = TICK + 2 * SIDES
_HAIRLINE = (0.62, 0.62, 0.62)


class Column(NamedTuple):
    heading: str = ""  # static; it wraps, and "\n" breaks it
    weight: float = 1  # its share of the width, unless its contents need more
    align: Align = "right"
    runs_on: bool = False  # long text always wraps, and the rest of its row stays on the first line


class Row(NamedTuple):
    """A box text for each column. None widens the cell before it, as do cells left off the end.

    A `group` row names the rows under it, up to the next group, subtotal or total, and is repeated
    with "(continued)" when they cross a break. A `strong` row is a `line` in bold.
    """

    cells: Sequence[str | None]
    kind: Literal["line", "strong", "group", "subtotal", "total"] = "line"


class _Cell(Struct, frozen=True, gc=False):
    box_text: str
    content: Content
    first: int
    end: int
    style: Style
    width: float  # on one line
    least: float


def _widths(total: float, weights: Sequence[float], floors: Sequence[float]) -> list[float]:
    """Divide `total` by weight, giving each column at least its floor."""
    widths = list(floors)
    free = list(range(len(weights)))
    while free:
        unit = total / sum(weights[at] for at in free)
        short = [at for at in free if weights[at] * unit < floors[at]]
        if not short:
            for at in free:
                widths[at] = weights[at] * unit
            break
        total -= sum(floors[at] for at in short)
        free = [at for at in free if at not in short]
    return widths


class _Table:
    def __init__(self, flow: Flow, columns: Sequence[Column], rows: Sequence[Row]) -> None:
        self.flow, self.house, self.columns = flow, flow.house, columns
        self.headings: dict[int, int | None] = {}  # by column, its heading's block on this page
        house, size, room = flow.house, flow.house.size, flow.frame.width
        while True:
            self.size = size
            # For static words and for values: the regular pair, then the bold.
            self.styles = [
                (Style(words, size), Style(figures, size, house.ink))
                for words, figures in zip(house.typeface, house.figures, strict=True)
            ]
            self.head = self._head()
            self.rows = [(row.kind, self._measured(row)) for row in rows]
            least, whole = self._needs()
            if sum(least) <= room:
                break
            if size <= LEGIBLE_SIZE:
                raise DrawError(
                    f"a table of {len(columns)} columns needs {sum(least):.0f} points at the "
                    f"legible minimum and has {room:.0f}; drop a column or use a landscape page"
                )
            size = max(min(int(4 * size * room / sum(least)) / 4, size - 0.25), LEGIBLE_SIZE)
        floors = whole if sum(whole) <= room else least
        self.edges = list(
            accumulate(_widths(room, [column.weight for column in columns], floors), initial=0.0)
        )

    def _head(self) -> list[_Cell]:
        house = self.house
        style = Style(house.typeface.bold, self.size - 1, house.accent)
        if house.headings == "band" and house.ruling != "lines":
            style = style._replace(colour=WHITE)
        texts = [house.worded(column.heading) for column in self.columns]
        if not any(texts):
            return []
        return [self.cell(text, at, at + 1, style, style) for at, text in enumerate(texts)]

    def cell(self, box_text: str, first: int, end: int, words: Style, figures: Style) -> _Cell:
        content = self.flow.read(box_text)
        style = words if isinstance(content, str) else figures
        if isinstance(content, Tick):
            return _Cell(box_text, content, first, end, style, _TICK_WIDTH, _TICK_WIDTH)
        whole, least = self.flow.width_of(content, style)
        if first == 0 and whole < 5 * style.size:  # a box's number, such as "Box 1a", stays whole
            least = whole
        # The spare tenth keeps rounding from wrapping a cell that has just enough room.
        whole, least = whole + 2 * _INSET + 0.1, least + 2 * _INSET + 0.1
        return _Cell(box_text, content, first, end, style, whole, least)

    def _measured(self, row: Row) -> list[_Cell]:
        count = len(self.columns)
        if len(row.cells) > count:
            raise DrawError(f"the row {row.cells} has more cells than the {count} columns")
        words, figures = self.styles[row.kind != "line"]
        cells, end = [], count
        for at in range(len(row.cells) - 1, -1, -1):
            box_text = row.cells[at]
            if box_text is not None:
                cells.append(self.cell(box_text, at, end, words, figures))
                end = at
        return cells[::-1]

    def _needs(self) -> tuple[list[float], list[float]]:
        least = [cell.least for cell in self.head] or [0.0] * len(self.columns)
        whole = list(least)
        spanning = []
        for _, cells in self.rows:
            for cell in cells:
                at = cell.first
                if cell.end - at > 1:
                    spanning.append(cell)
                    continue
                if cell.least > least[at]:
                    least[at] = cell.least
                if cell.width > whole[at]:
                    whole[at] = cell.width
        for cell in spanning:
            for needs in (least, whole):
                needs[cell.first] += max(cell.least - sum(needs[cell.first : cell.end]), 0)
        return least, whole

    def height(self, cells: Sequence[_Cell]) -> float:
        height, edges = max(LINE_HEIGHT * self.size, TICK), self.edges
        for cell in cells:
            width = edges[cell.end] - edges[cell.first]
            if cell.width > width + 0.05 or "\n" in cell.box_text:
                needed = self.flow.height_of(cell.content, width - 2 * _INSET, cell.style)
                height = max(height, needed)
        return height + 2 * self.house.padding

    def _put(self, cells: Sequence[_Cell], strip: Rect, is_head: bool = False) -> None:
        flow, house, edges = self.flow, self.house, self.edges
        left, top, bottom = strip.left, strip.top + house.padding, strip.bottom - house.padding
        sheet, row_caption, in_caption = flow.sheet, None, True
        row_start = len(sheet.blocks)
        first_line = top + max(LINE_HEIGHT * self.size, TICK)
        runs_on = not is_head and bottom > first_line + 1 and any(c.runs_on for c in self.columns)
        for cell in cells:
            first, end, whole, cell_start = cell.first, cell.end, cell.width, len(sheet.blocks)
            rect = rect_of((left + edges[first] + _INSET, top, left + edges[end] - _INSET, bottom))
            if runs_on and whole <= edges[end] - edges[first] + 0.05:
                rect = rect._replace(bottom=first_line)
            elif runs_on:
                rect = rect._replace(right=min(rect.right, rect.left + _SURE_TO_WRAP * whole))
            align = "left" if end - first == len(self.columns) > 1 else self.columns[first].align
            flow.put(cell.content, rect, cell.style, align, "bottom" if is_head else "middle")
            # A value's captions are its column's heading, and the static cells that start its row.
            if is_head:
                self.headings[first] = sheet.join_blocks(cell_start)
            elif not isinstance(cell.content, str):
                in_caption = False
                sheet.link(row_caption, self.headings.get(first) if end == first + 1 else None)
            elif in_caption:
                row_caption = sheet.join_blocks(row_start)
            if house.ruling == "grid" and first:
                x = left + edges[first]
                flow.sheet.rule(Rect(x, strip.top, x, strip.bottom), house.weight, _HAIRLINE)
        if house.ruling == "grid":
            flow.sheet.frame(strip, house.weight, _HAIRLINE)

    def draw_head(self) -> None:
        flow, house = self.flow, self.house
        strip = flow.take(self.height(self.head) if self.head else 0)
        flow.sheet.start_table(strip, [strip.left + edge for edge in self.edges[:-1]])
        if not self.head:
            return
        if self.head[0].style.colour == WHITE:
            flow.sheet.shade(strip, house.accent)
        elif house.ruling == "grid" or house.headings == "band":
            flow.sheet.shade(strip, house.tint)
        # Wrap headings here. Left to `put`, one that nearly fits would shrink instead.
        broken = []
        for cell in self.head:
            width = self.edges[cell.end] - self.edges[cell.first] - 2 * _INSET - SIDES
            lines = wrapped(cell.box_text, width, cell.style)
            broken.append(replace(cell, content=Words("\n".join(lines))))
        self._put(broken, strip, is_head=True)
        flow.rule()

    def draw_row(self, kind: str, cells: Sequence[_Cell], height: float, stripe: bool) -> None:
        flow, house = self.flow, self.house
        strip = flow.take(height)
        flow.sheet.add_row(strip)
        if house.ruling == "zebra" and stripe and kind in ("line", "strong"):
            flow.sheet.shade(strip.inset(0, 0.4), house.tint)
        elif kind == "total" and house.headings in ("band", "tint"):
            flow.sheet.shade(strip, house.tint)
        self._put(cells, strip)
        if kind in ("subtotal", "total"):
            weight = house.weight * (2 if kind == "total" else 1)
            flow.sheet.rule(strip._replace(bottom=strip.top), weight, house.accent)
        if house.ruling == "lines" and kind != "group":
            flow.sheet.rule(strip._replace(top=strip.bottom), 0.3, _HAIRLINE)


def draw_table(
    flow: Flow,
    columns: Sequence[Column],
    rows: Iterable[Row | Sequence[str | None]],
    title: str = "",
) -> None:
    """Draw a table across the flow's column. A plain sequence of cells is a `line` row.

    After a break, the title comes again with "(continued)", then the headings and the open group.
    Text wraps; where that is not enough, the whole table is set smaller, down to 6 points.
    """
    table = _Table(flow, columns, [row if isinstance(row, Row) else Row(row) for row in rows])
    heights = [table.height(cells) for _, cells in table.rows]
    head_height = table.height(table.head) if table.head else 0

    def kept_together(at: int) -> float:
        """A group stays with its first row, and a total with the row before it."""
        end = at + 1
        while end < min(len(heights), at + 4) and (
            table.rows[end - 1][0] == "group" or table.rows[end][0] in ("subtotal", "total")
        ):
            end += 1
        return sum(heights[at:end])

    def begin(words: str, keep: float) -> None:
        if title:
            flow.heading(words, head_height + keep + 3)
        flow.need(head_height + keep)
        table.draw_head()

    begin(title, kept_together(0))
    group: list[_Cell] = []
    for at, (kind, cells) in enumerate(table.rows):
        if at and kept_together(at) > flow.room + 0.01:
            flow.turn()
            begin(_continued(title), heights[at])
            if group and kind not in ("group", "total"):
                first, *rest = group
                again, styles = _continued(first.box_text), table.styles[True]
                repeated = [table.cell(again, first.first, first.end, *styles), *rest]
                table.draw_row("group", repeated, table.height(repeated), False)
        table.draw_row(kind, cells, heights[at], at % 2 == 1)
        if kind in ("group", "subtotal", "total"):
            group = cells if kind == "group" else []


def _continued(box_text: str) -> str:
    if is_static(box_text):
        return Words(f"{box_text} (continued)")
    return (f"{{{box_text}}}" if names_in(box_text) == (box_text,) else box_text) + " (continued)"
