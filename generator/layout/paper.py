"""One document being drawn. Values reach the page only through here, and only as marks."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from generator.core.errors import DrawError, nearest
from generator.core.fields import FieldTable
from generator.core.geometry import Rect
from generator.core.keys import Box, Caption, Ink
from generator.core.pictures import pictured
from generator.core.values import MONEY_LIKE, Formats, Parts, Value, ValueType
from generator.layout.box_text import Token, names_in, parse
from generator.layout.fit import Align, Anchor, Piece, fit
from generator.layout.printer import Printer
from generator.layout.sheet import LETTER, Art, Sheet
from generator.pdf.faces import Style

_SIDE_MARGIN = 1.5
_WORD = re.compile(r"[^\W\d_]{2}")


class Heading(NamedTuple):
    """How a form names itself: ("1099-INT", "Interest Income", "1545-0112")."""

    number: str
    title: str
    omb: str = ""


class Aside(NamedTuple):
    """A distractor: printed, but no field."""

    kind: str
    type: ValueType
    value: Value


class Filling(Struct, frozen=True, gc=False):
    """A box text with its values spelled out, which can be measured and then drawn."""

    names: tuple[str, ...]
    lines: list[list[Piece]]
    printed: dict[str, str]  # what the key will say, once it is drawn


def banner_rect(page_width: float, top: float) -> Rect:
    return Rect(page_width / 2 - 100, top, page_width / 2 + 100, top + 18).rounded()


class Paper:
    def __init__(
        self, heading: Heading, table: FieldTable, values: Mapping[str, Value], year: int, ink: Ink
    ) -> None:
        self.heading, self.table, self.year = heading, table, year
        self.values = dict(values)
        self.money_ink = ink
        self.formats = Formats()
        self.printer = Printer()
        self.centless: set[str] = set()  # whole amounts that are printed without ".00"
        self.sheets: list[Sheet] = []
        self.asides: dict[str, Aside] = {}
        self.printed: dict[str, str] = {}
        self.habits: set[str] = set()
        self.held: frozenset[str] = frozenset()  # as a recipe gave them, whatever the design
        self.is_specimen = False  # so that capture lays the watermark on every sheet
        self._signs: dict[str, str] = {}
        self._own_formats: dict[str, Formats] = {}

    def add_sheet(self, size: tuple[float, float] = LETTER, art: Art | None = None) -> Sheet:
        self.sheets.append(Sheet(*size, art))
        return self.sheets[-1]

    def show(self, name: str, value: Value) -> None:
        """Replace a value before it is drawn, as with a truncated TIN. The key follows the page."""
        if name in self.printed:
            raise DrawError(f"{name} is already on the page; call show() before drawing it")
        if name not in self.held:
            self.values[name] = value

    def show_signs(self, names: Iterable[str], sign: str) -> None:
        """Print these `either_sign` amounts as "-{}", "({})", "{}-" or "+{}". Zero stays bare."""
        for name in names:
            field = self.table.get(name)
            if not (field and field.either_sign) or name in self.printed:
                raise DrawError(f"to sign {name}, declare it `either_sign` and draw it afterwards")
            if self.values.get(name):
                self._signs[name] = sign

    def show_as(self, names: Iterable[str], formats: Formats) -> None:
        """Print these values in formats of their own, as rows may have no year or dollar sign."""
        self._own_formats.update(dict.fromkeys(names, formats))

    def aside(self, name: str, value: Value, kind: str, type: ValueType = "money") -> str:
        """Declare a distractor, which box texts can then name. Returns its name."""
        aside = Aside(kind, type, value)
        if self.table.get(name) or self.asides.setdefault(name, aside) != aside:
            raise DrawError(f"the distractor {name} has the name of another value; rename it")
        return name

    def lookup(self, name: str) -> tuple[ValueType, Value]:
        if field := self.table.get(name):
            return field.type, self.values.get(name)
        if name in self.asides:
            return self.asides[name][1:]
        raise DrawError(
            f"the layout names {name}, which is not a field; "
            f"the nearest is {nearest(name, self.table.fields)}"
        )

    def fill(
        self,
        template: str | Filling,
        rect: Rect,
        style: Style,
        align: Align = "left",
        anchor: Anchor = "middle",
        on: Sheet | None = None,
    ) -> None:
        """Make `rect` a box of the newest sheet, or of `on`, and write into it."""
        sheet = on or self.sheets[-1]
        filling = self.filling(template) if isinstance(template, str) else template
        sheet.boxes.append(Box(filling.names, rect.rounded()))
        for name, text in filling.printed.items():
            self.printed.setdefault(name, text)
        for block, name in self._draw(filling.lines, rect, style, align, anchor, sheet):
            sheet.captions.append(Caption(block, len(sheet.boxes) - 1, name))

    def write(
        self, template: str, rect: Rect, style: Style, align: Align, anchor: Anchor, sheet: Sheet
    ) -> list[tuple[int, str]]:
        """Write into a box that the sheet already has.

        Returns the captions within the text, as in "Account {number}": each block with its field.
        """
        lines = [line for tokens in parse(template) if (line := self._pieces(tokens, self.printed))]
        return self._draw(lines, rect, style, align, anchor, sheet)

    def _draw(
        self,
        lines: list[list[Piece]],
        rect: Rect,
        style: Style,
        align: Align,
        anchor: Anchor,
        sheet: Sheet,
    ) -> list[tuple[int, str]]:
        if not lines:
            return []
        captions: list[tuple[int, str]] = []
        caption = None  # the block of static words since the last value
        inner = rect.inset(min(_SIDE_MARGIN, rect.width / 16), 0.1)
        for piece, x, y, size, spaces in fit(lines, inner, style, align, anchor):
            sized = style if size == style.size else style._replace(size=size)
            after = piece.suffix + " " * spaces
            if piece.name is None:
                first = len(sheet.blocks) if caption is None else caption
                sheet.label(piece.text, x, y, sized, end=after)
                caption = sheet.join_blocks(first) if _WORD.search(piece.text) else None
                continue
            if caption is not None:
                captions.append((caption, piece.name))
                caption = None
            ink = self.money_ink if piece.is_amount else "text"
            sheet.mark(piece.name, piece.text, x, y, sized, ink, after)
        return captions

    def filling(self, template: str) -> Filling:
        """What `fill` would draw. It leaves no trace until it is given to `fill`."""
        printed: dict[str, str] = {}
        lines = [line for tokens in parse(template) if (line := self._pieces(tokens, printed))]
        return Filling(names_in(template), lines, printed)

    def preview(self, template: str) -> list[list[Piece]]:
        """The lines that `write` would draw, for measuring."""
        return self.filling(template).lines

    def _pieces(self, tokens: tuple[Token, ...], printed: dict[str, str]) -> list[Piece]:
        pieces = []
        wanted = found = False
        for spaces, name, part, shape, words, span in tokens:
            if name is None:
                pieces.append(Piece(words, spaces_before=spaces))
                continue
            wanted = True
            kind, value = self.lookup(name)
            if value is None or value is False:
                continue
            formats = self._own_formats.get(name, self.formats)
            text = "X" if kind == "checkbox" else formats.printed(kind, value)
            if name in self.centless and not (shape or span):
                text = text.replace(".00", "")
            if shape in (":short", ":digits"):
                text = text[2:] if shape == ":short" else text.replace("-", "")
            elif shape:
                whole, text = pictured(value, shape[1:])
                printed.setdefault(name, whole)
                text = text if span else whole
            if name in self._signs:
                text = self._signs[name].format(text)
            printed.setdefault(name, text)
            if part is not None:
                parts = value.parts if isinstance(value, Parts) else (text,)
                text = parts[part] if part < len(parts) else ""
            if span:
                text = text[span[0] : span[1]].strip()
            if text:
                found = True
                # A quantity such as 12.345 looks like money, so it gets the same ink.
                is_amount = kind == "money" or (kind == "number" and bool(MONEY_LIKE.search(text)))
                pieces.append(Piece(text, name, kind == "text", spaces, words, is_amount))
        return pieces if found or not wanted else []
