"""One copy of a W-2 as a payroll system prints it: a quarter, a half or a strip of a page."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from generator import plugin as p
from generator.forms.w2.fields import BOX_13, CODE_SLOTS, FIRST_YEAR_OF_14B
from generator.forms.w2.layouts import CELLS, OMB, file_numbers

Panel: TypeAlias = Callable[[p.Flow], None]
_Row: TypeAlias = Sequence[str | p.Cell | tuple[str | p.Cell, float]]

COPIES = {
    "B": "Copy B - To Be Filed With Employee's FEDERAL Tax Return",
    "C": "Copy C - For EMPLOYEE'S RECORDS",
    "2": "Copy 2 - To Be Filed With Employee's State, City, or Local Income Tax Return",
}
_NOTICES = {"B": p.notice("W-2"), "C": p.notice("W-2", "C"), "2": ""}
_AGENCY = "Dept. of the Treasury - IRS"
_WIDEST_QUARTER = 400
_BARCODE_HEIGHT = 18
_COPY_NAME_WIDTH, _AGENCY_WIDTH, _LEGEND_HEIGHT = 250, 84, 9

_SSN = p.Cell("Employee's SSN", "recipient.tin", "a")
_EIN = p.Cell("Employer ID number (EIN)", "issuer.tin", "b")
_EMPLOYER, _UNUSED, _TICKS = CELLS["c"], CELLS["9"], p.Cell("", BOX_13, "13")
_EMPLOYEE = p.Cell("Employee's name, address, and ZIP code", p.RECIPIENT_BLOCK, "e/f")
WAGES_AND_TAX = (
    ("wages", "federal_tax_withheld"),
    ("social_security_wages", "social_security_tax"),
    ("medicare_wages", "medicare_tax"),
)
_TIPS = ("social_security_tips", "allocated_tips")
_BENEFITS = ("dependent_care_benefits", "nonqualified_plans")
_CODES = [
    p.Cell(
        "Code" if row else "See inst. for box 12",
        f"{{box12.{row}.code}}\t{{box12.{row}.amount}}",
        slot,
        align="right",
    )
    for row, slot in enumerate(CODE_SLOTS)
]


def _two_lines(caption: str, template: str, box: str) -> p.Cell:
    return p.Cell(caption, [template.replace("*", row) for row in "01"], box)


_STATE_AND_ID = "{states.*.state}\t{states.*.issuer_id}"
_STATE: _Row = (
    (_two_lines("State / Employer's state ID", _STATE_AND_ID, "15"), 1.25),
    _two_lines("State wages, tips, etc.", "states.*.wages", "16"),
    _two_lines("State income tax", "states.*.tax", "17"),
)
_LOCAL: _Row = (
    (_two_lines("Local wages, tips, etc.", "localities.*.wages", "18"), 1.25),
    _two_lines("Local income tax", "localities.*.tax", "19"),
    _two_lines("Locality name", "localities.*.name", "20"),
)


def _ticks_and_other(year: int) -> _Row:
    if year < FIRST_YEAR_OF_14B:
        return _TICKS, (CELLS["14"], 1.2)
    return _TICKS, (CELLS["14a"], 1.35), (CELLS["14b"], 0.65)


def _file_cells(flow: p.Flow) -> list[p.Cell]:
    return list(map(p.Cell, ("Dept.", "File no."), file_numbers(flow.paper, flow.issue)))


def _control_row(flow: p.Flow) -> _Row:
    return ("control_number", 1.7), *_file_cells(flow), _UNUSED


def _title(flow: p.Flow, copy: str) -> None:
    """The form's name and the copy's, which some houses put under the boxes."""
    house, paper = flow.house, flow.paper
    strip = flow.take(13)
    name = p.Words(f"Form {paper.heading.number} {paper.heading.title}")
    end = min(strip.left + flow.width_of(name, house.heading)[0] + 1, strip.right - 102)
    flow.put(name, strip._replace(right=end), house.heading)
    year = strip._replace(left=end, right=strip.right - 66).inset(0, -1.5)
    flow.put(p.Words(paper.year), year, house.heading._replace(size=13), "center")
    omb = p.Words(OMB[paper.year])
    flow.put(omb, strip._replace(left=year.right), house.caption, "right")
    is_wide = flow.frame.width > _WIDEST_QUARTER
    line = flow.take(_LEGEND_HEIGHT if is_wide else 7.5)
    name_at = line._replace(right=line.left + _COPY_NAME_WIDTH) if is_wide else line
    flow.put(p.Words(COPIES[copy]), name_at, house.caption._replace(face=house.typeface.bold))
    line = line._replace(left=name_at.right) if is_wide else flow.take(_LEGEND_HEIGHT)
    agency = line._replace(left=line.right - _AGENCY_WIDTH)
    flow.put(p.Words(_AGENCY), agency, house.caption, "right")
    flow.keep_for_legend(line._replace(right=agency.left))
    # The smallest print on the form is set in its maker's face, which is narrower.
    small = p.Style(house.preprinted.regular, 5)
    flow.put(p.Words(_NOTICES[copy]), flow.take(6.5 if is_wide else 11), small, anchor="top")


def draw_copy(flow: p.Flow, panel: Panel, copy: str) -> None:
    if copy != "B":
        flow.paper.habits.add(f"copy-{copy.lower()}")
    if flow.house.choose("title on top", (True, True, False)):
        _title(flow, copy)
        flow.skip(1)
        flow.repeat(panel, flow.take(flow.room))
    else:
        is_wide = flow.frame.width > _WIDEST_QUARTER
        flow.repeat(panel, flow.take(flow.room - (30.5 if is_wide else 42.5)))
        flow.skip(1.5)
        _title(flow, copy)


def quarter(flow: p.Flow) -> None:
    first, second, third = WAGES_AND_TAX
    head: list[_Row] = [(_SSN, *first), (_EIN, *second), ("control_number", *third)]
    parties: list[_Row] = [[_EMPLOYER], [_EMPLOYEE]]
    if cells := _file_cells(flow):
        parties = [[(_EMPLOYER, 4.5), cells[0]], [(_EMPLOYEE, 4.5), cells[1]]]
    top = flow.house.choose("parties first", (head + parties, head + parties, parties + head))
    middle: list[_Row] = [(*_TIPS, _UNUSED), (*_BENEFITS, _CODES[0]), _CODES[1:]]
    p.box_grid(flow, [*top, *middle, _ticks_and_other(flow.paper.year), _STATE, _LOCAL], flow.room)


def _across(flow: p.Flow, grids: Sequence[tuple[Sequence[_Row], float]], states: float) -> None:
    """Grids side by side, over the state and local lines."""
    height = flow.room - states
    parts = flow.beside(*(weight for _, weight in grids), gap=0)
    for part, (rows, _) in zip(parts, grids, strict=True):
        p.box_grid(part, rows, height)
    flow.below(*parts)
    p.box_grid(flow, [(*_STATE, *_LOCAL)], flow.room)


def half(flow: p.Flow) -> None:
    parties: list[_Row] = [(_SSN, _EIN), [_EMPLOYER], _control_row(flow), [_EMPLOYEE]]
    amounts: list[_Row] = [*WAGES_AND_TAX, _TIPS, _BENEFITS, _CODES[:2], _CODES[2:]]
    grids = [(parties, 1.0), ([*amounts, _ticks_and_other(flow.paper.year)], 1.15)]
    _across(flow, flow.house.choose("amounts side", (grids, grids, grids[::-1])), 44)
    # The employee's box shows through the envelope's window. The bars take the end that is free.
    window = next(box.rect for box in reversed(flow.sheet.boxes) if "recipient.zip" in box.fields)
    if not flow.mail.captions_below:
        window = window._replace(top=window.bottom - _BARCODE_HEIGHT)
    p.postal_barcode(flow.within(window))


def strip(flow: p.Flow) -> None:
    parties: list[_Row] = [(_SSN, _EIN), [_EMPLOYER], [_EMPLOYEE]]
    codes: list[_Row] = [_control_row(flow), _CODES[:2], _CODES[2:]]
    codes.append(_ticks_and_other(flow.paper.year))
    _across(flow, [(parties, 1), ([*WAGES_AND_TAX, _TIPS, _BENEFITS], 0.95), (codes, 1.25)], 28)
