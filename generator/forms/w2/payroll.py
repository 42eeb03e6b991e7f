"""The W-2s that payroll systems print: several copies to a page, to be cut apart."""

from collections.abc import Sequence
from dataclasses import replace

from generator import plugin as p
from generator.forms.w2 import panels
from generator.forms.w2.summary import on_file, reconciliation

_CUT = 12.0  # between copies
_QUARTER_HEIGHTS = (318.0, 350.0)
_TITLES = ("W-2 and Pay Summary", "Year-End Pay Statement", "W-2 Statement")
_SUMMARY_TITLES = ("From gross pay to your W-2", "Earnings summary")


def _start(paper: p.Paper, issue: p.Issue) -> p.Flow:
    flow = p.start_flow(paper, issue, footer=None)
    flow.print_zeros()
    p.matrix_code(flow)
    # The IRS asks for amounts with no dollar sign or comma, and most payroll systems comply.
    house = flow.house
    dollar = house.formats.dollar and house.choose("W-2 dollars", (True, False, False, False))
    grouped = dollar or (house.formats.grouped and house.choose("W-2 commas", (True, False)))
    paper.formats = replace(house.formats, dollar=dollar, grouped=grouped)
    return flow


def _copies(
    flow: p.Flow, area: p.Rect, rows: Sequence[str], panel: panels.Panel, size: float
) -> None:
    """Each of `rows` names its copies from left to right, as in "BC"."""
    flow, house = flow.within(area), flow.house
    # The form itself is mostly black and boldly ruled, whatever the employer's colours.
    ink = house.choose("W-2 ink", (house.plain_ink,) * 4 + (house.accent,))
    weight = house.choose("W-2 rules", (0.5, 0.75, 0.9))
    flow.house = replace(house, accent=ink, weight=weight, size=size)
    height = (area.height + _CUT) / len(rows)
    width = (area.width + _CUT) / len(rows[0])
    for down, row in enumerate(rows):
        for across, copy in enumerate(row):
            left, top = area.left + across * width, area.top + down * height
            frame = p.Rect(left, top, left + width - _CUT, top + height - _CUT)
            panels.draw_copy(flow.within(frame), panel, copy)
    for down in range(1, len(rows)):
        flow.perforate(y=area.top + down * height - _CUT / 2)
    if len(rows[0]) > 1:
        flow.perforate(x=area.left + width - _CUT / 2, top=area.top - _CUT / 2)


def _finish(flow: p.Flow) -> None:
    flow.finish()
    p.back_page(flow)


def _two_up(paper: p.Paper, issue: p.Issue) -> None:
    flow = _start(paper, issue)
    copies = flow.house.choose("copies", ("BC", "B2", "CB"))
    _copies(flow, flow.take(flow.room), copies, panels.half, flow.house.size)
    _finish(flow)


def _four_up(paper: p.Paper, issue: p.Issue) -> None:
    flow = _start(paper, issue)
    house, page = flow.house, flow.take(flow.room)
    copies = house.choose("copies", ("B2C2", "BC22", "CB22"))
    if house.choose("strips", (True, False, False)):
        _copies(flow, page, copies, panels.strip, 7)
    else:
        _copies(flow, page, (copies[:2], copies[2:]), panels.quarter, house.size - 1)
    _finish(flow)


def _with_summary(paper: p.Paper, issue: p.Issue) -> None:
    flow = _start(paper, issue)
    house = flow.house
    employer, employee = flow.beside(6, 5)
    p.issuer_block(employer)
    employee.line(p.Words(f"{paper.year} {house.choose('title', _TITLES)}"), house.title)
    employee.skip(5)
    p.postal_barcode(employee)
    employee.line(p.RECIPIENT_BLOCK, house.value)
    flow.below(employer, employee)
    flow.skip(10)
    reconciliation(flow, house.choose("summary", _SUMMARY_TITLES))
    flow.skip(6)
    compared = [name for pair in panels.WAGES_AND_TAX for name in pair]
    if last_year := p.prior_year(flow, compared):
        p.box_list(flow, compared, "Compared with last year", last_year)
    elif house.choose("lists taxes", (True, True, False)) and not flow.mail.w4_block:
        rows = [f"{group}.{row}.tax" for group in ("states", "localities") for row in (0, 1)]
        taxes = [name for name in (*compared[1::2], *rows) if paper.values.get(name)]
        p.box_list(flow, taxes, "Taxes taken from your pay")
    if flow.mail.w4_block:
        on_file(flow)
    flow.skip(6)
    flow.paragraph("This summary is not part of the form. Do not file it with your return.")
    least, most = _QUARTER_HEIGHTS
    flow.need(least + _CUT)
    if len(paper.sheets) == 1:  # The copies are torn off the foot of the page.
        flow.skip(max(flow.room - most - _CUT, 0) + _CUT / 2)
        flow.perforate(y=flow.y)
        flow.skip(_CUT / 2)
    copies = house.choose("copies", ("B2", "BC"))
    _copies(flow, flow.take(min(flow.room, most)), [copies], panels.quarter, house.size - 1)
    _finish(flow)


LOOKALIKES = [
    p.Lookalike("payroll-2up", _two_up, 35, preprinted=True),
    p.Lookalike("payroll-4up", _four_up, 60, preprinted=True),
    p.Lookalike("payroll-summary", _with_summary, 50, ("prior-year",)),
]
