"""A cursor that runs down columns and over pages, in a house style."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from msgspec.structs import astuple

from generator.core.errors import DrawError
from generator.core.geometry import Rect, rect_of
from generator.core.keys import Box, Region
from generator.layout.copying import add_copy
from generator.layout.fit import (
    LINE_HEIGHT,
    Align,
    Anchor,
    lines_height,
    lines_width,
    wrapped_height,
)
from generator.layout.kinds import Issue
from generator.layout.lookalike.house import WHITE, house_style
from generator.layout.lookalike.prose import LEADING, Words, is_static, static_width, wrapped
from generator.layout.mailing.habits import mail_habits
from generator.layout.mailing.machine_marks import perforation
from generator.layout.paper import Filling, Paper
from generator.layout.sheet import LETTER, Sheet
from generator.pdf.faces import Style
from generator.world.identifiers import truncated

TOP = 44.0  # Above this, the engine may add a legend, such as CORRECTED.
SIDES = 3.0  # What `Paper.write` keeps free, left and right together.
TICK = 9.0
_BOTTOM = 44.0
_GUTTER = 14.0


class Tick(Filling, frozen=True, gc=False):
    """A checkbox, which is drawn with its square."""


# A box text or static text, or what `Flow.read` has made of one.
Content: TypeAlias = str | Filling


class Running(NamedTuple):
    """A page header or footer. `draw(strip, page, pages)` is called once the pages are counted."""

    draw: Callable[["Flow", int, int], None]
    height: float = 24  # of a header; a footer has the bottom margin
    on_first_page: bool = True


def shares(left: float, right: float, weights: Sequence[float]) -> list[tuple[float, float]]:
    scale = (right - left) / sum(weights)
    return list(pairwise(left + edge * scale for edge in accumulate(weights, initial=0)))


class Flow:
    """Draws from the top of `frame` down, and turns the page when it is full.

    Methods take a box text (see `box_text.py`) or static text. Wrap static text in `Words` if it
    could be mistaken for a field's name. A checkbox's name, alone, also draws its square.
    `start_flow` makes a flow; end with `finish`.
    """

    sheet: Sheet
    frame: Rect  # the column being filled
    y: float  # the top of what is still free

    def __init__(
        self,
        paper: Paper,
        issue: Issue,
        header: Running | None = None,
        footer: Running | None = None,
        landscape: bool = False,
    ) -> None:
        self.paper, self.issue, self.house = paper, issue, house_style(issue)
        self.mail = mail_habits(issue.house)
        self.stand_ins: dict[str, str] = {}  # box texts drawn in place of these fields
        self.notes: list[str] = []  # footnotes that are still to be drawn
        self._repeated: dict[Hashable, tuple[Sheet, Rect]] = {}  # each with where it was drawn
        self._header, self._footer = header, footer
        self._sheets: list[Sheet] = []
        self._confined = False
        self.new_page(landscape=landscape)

    def new_page(self, *, landscape: bool = False, columns: int = 1) -> None:
        """Pages that follow by overflow have the same shape."""
        if self._confined:
            raise DrawError("a region of a page is too small for what is drawn in it; enlarge it")
        self._landscape, self._columns = landscape, columns
        width, height = LETTER[::-1] if landscape else LETTER
        self.sheet = self.paper.add_sheet((width, height))
        self._sheets.append(self.sheet)
        header, self.y = self._header, TOP
        if header and (header.on_first_page or len(self._sheets) > 1):
            self.y += header.height + 6
        self._area = Rect(self.house.margin, self.y, width - self.house.margin, height - _BOTTOM)
        self._lowest = self.y  # the end of the longest column that is full
        self.columns(columns)

    def columns(self, count: int, balance: float | None = None) -> None:
        """Below all that is drawn, text runs through `count` columns in turn.

        `balance` ends each column but the last after that height, on this page.
        """
        self._columns, self.y = count, max(self.y, self._lowest)
        left, _, right, bottom = self._area
        early = min(self.y + balance, bottom) if balance else bottom
        self.frame, *self._waiting = (
            Rect(start, self.y, end - _GUTTER, early if number < count else bottom)
            for number, (start, end) in enumerate(shares(left, right + _GUTTER, [1] * count), 1)
        )

    def turn(self) -> None:
        """Go to the next column, or else to a new page."""
        if self._waiting:
            self._lowest = max(self._lowest, self.y)
            self.frame, *self._waiting = self._waiting
            self.y = self.frame.top
        else:
            self.new_page(landscape=self._landscape, columns=self._columns)

    @property
    def room(self) -> float:
        return self.frame.bottom - self.y

    def need(self, height: float) -> None:
        """Go to the next column or page, unless `height` is still free in this one."""
        while height > self.room + 0.01:
            sheet = self.sheet
            self.turn()
            if self.sheet is not sheet and height > self.room:
                raise DrawError(f"a block of {height:.0f} points is taller than a page; split it")

    def take(self, height: float) -> Rect:
        """The next strip of the column, to draw in as you like."""
        self.need(height)
        self.y += height
        return rect_of((self.frame.left, self.y - height, self.frame.right, self.y))

    def skip(self, height: float = 8) -> None:
        self.y = min(self.y + height, self.frame.bottom)

    def within(self, rect: Rect, size: float | None = None) -> "Flow":
        """A flow confined to a part of this page, such as one copy of four, in its own size."""
        part = object.__new__(type(self))
        part.__dict__.update(self.__dict__)  # `copy` takes several times as long
        part.frame, part.y, part._waiting, part._confined = rect, rect.top, [], True
        part._area, part._lowest = rect, rect.top
        if size:
            part.house = replace(self.house, size=size)
        return part

    def repeat(self, draw: Callable[["Flow"], None], rect: Rect) -> None:
        """As `draw(flow.within(rect))`, for what a page has several times: it is laid out once."""
        key = draw, round(rect.width, 2), round(rect.height, 2), self.house, self.sheet
        if key not in self._repeated:
            part = self.within(rect)
            part.sheet = Sheet(self.sheet.width, self.sheet.height)
            draw(part)
            self._repeated[key] = part.sheet, rect
        drawn, first = self._repeated[key]
        add_copy(self.sheet, drawn, rect.left - first.left, rect.top - first.top)

    def beside(self, *weights: float, gap: float = _GUTTER) -> list["Flow"]:
        """Confined flows side by side. Call `need` before, and `below` once they are drawn."""
        left, _, right, bottom = self.frame
        spans = shares(left, right + gap, weights)
        return [self.within(Rect(start, self.y, end - gap, bottom)) for start, end in spans]

    def below(self, *parts: "Flow") -> None:
        self.y = max(self.y, *(part.y for part in parts))

    def read(self, template: Content) -> Content:
        """For what is measured and then drawn, so that its values are spelled out only once."""
        if not isinstance(template, str) or is_static(template):
            return template
        filling = self.paper.filling(self.stand_ins.get(template, template))
        return Tick(*astuple(filling)) if self.is_checkbox(template) else filling

    def height_of(self, template: Content, width: float, style: Style) -> float:
        """The height that `put` needs to draw this at full size in a box `width` wide."""
        content = self.read(template)
        if isinstance(content, str):
            return wrapped_height(content, width - SIDES, style)
        lines = content.lines
        return lines_height(lines, width - SIDES, style) if lines else LINE_HEIGHT * style.size

    def width_of(self, template: Content, style: Style) -> tuple[float, float]:
        """The width that `put` needs without wrapping, and the least that it needs with it."""
        content = self.read(template)
        if isinstance(content, str):
            whole, least = static_width(content, style)
        else:
            whole, least = lines_width(content.lines, style)
        return whole + SIDES, least + SIDES

    def is_checkbox(self, template: str) -> bool:
        field = None if isinstance(template, Words) else self.paper.table.get(template)
        return field is not None and field.type == "checkbox"

    def put(
        self,
        template: Content,
        rect: Rect,
        style: Style | None = None,
        align: Align = "left",
        anchor: Anchor = "middle",
    ) -> None:
        """Draw into `rect`, wrapping and shrinking to fit. The cursor stays where it is."""
        style, content = style or self.house.value, self.read(template)
        if isinstance(content, str):
            if style is self.house.heading:
                self.sheet.regions.append(Region("heading", rect.rounded()))
            if content.strip():
                self.sheet.paragraph(content, rect.inset(SIDES / 2, 0), style, align, anchor)
        elif isinstance(content, Tick):
            spare = {"left": 0, "center": 0.5, "right": 1}[align] * (rect.width - TICK - SIDES)
            left, top = rect.left + SIDES / 2 + spare, (rect.top + rect.bottom - TICK) / 2
            square = Rect(left, top, left + TICK, top + TICK)
            self.sheet.frame(square, 0.6)
            tick = Style(self.house.figures.bold, 7.5, self.house.ink)
            self.paper.fill(content, square.inset(0.6), tick, "center", on=self.sheet)
        else:
            self.paper.fill(content, rect, style, align, anchor, self.sheet)

    def line(self, template: str, style: Style | None = None, align: Align = "left") -> None:
        """A box text, on as many lines as it needs, kept together."""
        style, content = style or self.house.body, self.read(template)
        rect = self.take(self.height_of(content, self.frame.width, style))
        self.put(content, rect, style, align)

    def paragraph(self, text: str, style: Style | None = None, align: Align = "left") -> None:
        """Static text, which may run on into the next column or page."""
        style = style or self.house.small
        lines = wrapped(text, self.frame.width - SIDES, style)
        self.need(LEADING * style.size * (len(lines) if len(lines) <= 3 else 2))
        first = None
        for words in lines:
            before = self.frame, self.sheet
            left, top, right, _ = self.take(LEADING * style.size)
            if first is None or before != (self.frame, self.sheet):
                first = len(self.sheet.blocks)  # each column has a block of its own
            x = {"left": left + SIDES / 2, "center": (left + right) / 2, "right": right - SIDES / 2}
            self.sheet.label(words, x[align], top + 0.92 * style.size, style, align)
            self.sheet.join_blocks(first)
        self.skip(0.45 * style.size)

    def heading(self, template: str, keep: float = 36) -> None:
        """A section's title, which stays with the `keep` points that follow it."""
        house, design = self.house, self.house.headings
        if not is_static(template):
            design = "tint" if design == "band" else design  # No value is printed in reverse.
        elif house.capitals:
            template = Words(template.upper())
        style = house.heading._replace(colour=WHITE) if design == "band" else house.heading
        inset = 2 if design in ("band", "tint") else 0
        height = self.height_of(template, self.frame.width - 2 * inset, style) + 2
        self.need(height + keep)
        rect = self.take(height)
        if inset:
            self.sheet.shade(rect, house.accent if design == "band" else house.tint)
        elif design == "underline":
            self.sheet.rule(rect._replace(top=rect.bottom), 2 * house.weight, house.accent)
        self.sheet.regions.append(Region("heading", rect.rounded()))
        self.put(template, rect.inset(inset, 1), style)
        self.skip(3)

    def rule(self, dashed: bool = False) -> None:
        line = self.frame._replace(top=self.y, bottom=self.y)
        self.sheet.rule(line, self.house.weight, self.house.accent, dashed)

    def perforate(self, *, y: float | None = None, x: float | None = None, top: float = 0) -> None:
        """If the issuer's paper is perforated: across it at `y`, or down from `top` at `x`."""
        if self.mail.perforations:
            perforation(self.paper, self.sheet, y=y, x=x, start=top)

    def keep_for_legend(self, rect: Rect) -> None:
        """Where a legend such as CORRECTED goes on one copy, if the document has one."""
        paper = self.paper
        if names := tuple(each.name for each in paper.table.stamps if paper.values.get(each.name)):
            self.sheet.boxes.append(Box(names, rect.rounded()))

    def print_zeros(self, names: Iterable[str] | None = None) -> None:
        """In a house that prints zeros, turn the blank amounts among `names` into 0.00.

        The default is every amount outside a table's rows. Call it first, then draw each of them.
        """
        if not self.house.prints_zeros or "zero-vs-blank" in self.issue.tags or self.paper.held:
            return
        paper = self.paper
        for name in [n for n in paper.table.fields if "*" not in n] if names is None else names:
            if paper.lookup(name) == ("money", None):
                paper.show(name, 0)

    def footnotes(self) -> None:
        """Draw the box texts in `notes` here."""
        while self.notes:
            self.skip(3)
            self.line(self.notes.pop(0), self.house.small)

    def finish(self) -> None:
        """Draw any footnotes left, then each page's header and footer."""
        self.footnotes()
        margin = self.house.margin
        for number, sheet in enumerate(self._sheets, start=1):
            for running, is_header in ((self._header, True), (self._footer, False)):
                if running and (running.on_first_page or number > 1):
                    top = TOP if is_header else sheet.height - _BOTTOM + 4
                    bottom = TOP + running.height if is_header else sheet.height - 12
                    strip = self.within(Rect(margin, top, sheet.width - margin, bottom))
                    strip.sheet = sheet
                    running.draw(strip, number, len(self._sheets))


def _page_number(strip: Flow, page: int, pages: int) -> None:
    house = strip.house
    words = house.choose("page number", ("Page {} of {}", "Page {} of {}", "{} of {}", "Page {}"))
    align: Align = house.choose("page number side", ("right", "center"))
    strip.skip(3)
    strip.paragraph(words.format(page, pages), align=align)


PAGE_NUMBERS = Running(_page_number)


def start_flow(
    paper: Paper,
    issue: Issue,
    *,
    header: Running | None = None,
    footer: Running | None = PAGE_NUMBERS,
    landscape: bool = False,
) -> Flow:
    """Open the first page, apply the house's formats, and truncate the TIN if the house does."""
    flow = Flow(paper, issue, header, footer, landscape)
    paper.formats = flow.house.formats
    tin = paper.values.get("recipient.tin")
    if issue.truncates_tin and flow.house.truncates_tin and isinstance(tin, str):
        paper.show("recipient.tin", truncated(tin))
    return flow
