"""Reading the tables in `lines/`, which have a row for each line of a part.

    line         As printed. `11/11a` is 2024's, then 2025's, and `1b_d` is column (d) of line 1b
    name         Without the part's prefix. `-` lists widgets that stay empty, and says why
    type         A field's, or `loss` for money between the blank's own parentheses, with no sign
    2024, 2025   The widgets, one for each row of a list. `f1_03..83:8` is every eighth from f1_03
                 to f1_83, `=` is the same as in 2024, and `-` means that the year has no such line
    rule         What the form says that the line holds, in the notation of `notation.py`

A row that starts with `##` is the title of the section below it.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from generator import plugin as p
from generator.forms.f1040.parts import YEARS, Part

_RANGE = re.compile(r"(.*?)(\d+)\.\.(\d+)(?::(\d+))?(\]?)")
_COLUMNS = 8
_BLANK = {"checkbox": "False unless ticked."}


class Line(NamedTuple):
    field: p.Field
    numbers: dict[int, str]  # by year, with any column
    rule: str


class LineTable(NamedTuple):
    lines: list[Line]
    sections: dict[str, str]  # each title, by the name of its first field
    unused: dict[int, list[str]]  # by year


def _widgets(cell: str) -> list[str]:
    widgets = []
    for word in cell.split():
        if found := _RANGE.fullmatch(word):
            stem, first, last, step, end = found.groups()
            numbers = range(int(first), int(last) + 1, int(step or 1))
            widgets += [f"{stem}{number:0{len(first)}}{end}" for number in numbers]
        else:
            widgets.append(word)
    return widgets


def _for_checkbox(widget: str, checkbox: str) -> str:
    """Form 8949's table is for box A. Box B has the next tick, and D and E are on page 2."""
    if checkbox in ("B", "E"):
        widget = widget.replace("c1_1[0]", "c1_1[1]")
    return f"p2:{widget.replace('1_', '2_', 1)}" if checkbox in ("D", "E") else widget


def _line(part: Part, cells: list[str], widgets: dict[int, list[str]]) -> Line:
    kind: Any
    number, name, kind, _, _, label, definition, rule = cells
    earlier, parted, later = number.partition("/")
    numbers = dict(zip(YEARS, (earlier, later if parted else earlier), strict=True))
    field = p.Field(
        part.prefix + name,
        "money" if kind == "loss" else kind,
        {year: numbers[year].partition("_")[0] or None for year in YEARS},
        label,
        definition,
        _BLANK.get(kind, "Blank when nothing is entered."),
        years=tuple(widgets),
        widget={year: " ".join(widgets[year]) for year in widgets},
        attachment=part.attachment,
        either_sign=kind == "loss",
    )
    return Line(field, {year: numbers[year] for year in widgets}, rule)


@cache
def line_table(part: Part) -> LineTable:
    table, title = LineTable([], {}, {year: [] for year in YEARS}), None
    file = Path(__file__).with_name("lines") / f"{part.table}.txt"
    for row in file.read_text("utf-8").splitlines():
        if row.startswith("##"):
            title = row.lstrip("# ")
        if not row or row.startswith("#"):
            continue
        cells = [cell.strip() for cell in row.split("|")]
        cells += [""] * (_COLUMNS - len(cells))
        earlier, later = cells[3:5]
        widgets = {
            year: [_for_checkbox(widget, part.checkbox) for widget in _widgets(cell)]
            for year, cell in zip(YEARS, (earlier, earlier if later == "=" else later), strict=True)
            if cell != "-"
        }
        if cells[1] == "-":
            for year in widgets:
                table.unused[year] += widgets[year]
            continue
        table.lines.append(line := _line(part, cells, widgets))
        if title:
            table.sections[line.field.name], title = title, None
    return table
