"""A small employer's stub: a ruled form on part of a sheet, with the totals along its foot."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from generator import plugin as p
from generator.forms.pay_stub import parts

_TITLES = ("Earnings Statement", "Pay Stub", "Payroll Voucher", "Employee Pay Record")
_LEAST_BODY = 120.0  # The form is printed with room for more rows than most have.
_HEAD = 13.0
_INSET = 2.0
_EARNINGS_WIDTHS = (29, 12, 14, 22, 23)
_DEDUCTIONS_WIDTHS = (43, 28, 29)
_TOTALS = {
    "gross pay": "gross_pay",
    "taxes": "total_taxes",
    "deductions": "total_deductions",
    "net pay": "net_pay",
}


def _ruled(
    flow: p.Flow, headings: Sequence[str], weights: Sequence[int], rows: Sequence[Sequence[str]]
) -> list[float]:
    """Rows under their headings. Returns the columns' edges, which are ruled later."""
    house, sheet, frame = flow.house, flow.sheet, flow.frame
    edges = [frame.left + frame.width * at / sum(weights) for at in accumulate(weights, initial=0)]
    spans = [(left + _INSET, right - _INSET) for left, right in pairwise(edges)]
    strip, is_dark = flow.take(_HEAD), house.headings == "band"
    sheet.start_table(strip, edges[:-1])
    sheet.shade(strip, house.accent if is_dark else house.tint)
    style = house.strong._replace(size=6.5, colour=(1, 1, 1) if is_dark else house.accent)
    blocks = []
    for at, (heading, (left, right)) in enumerate(zip(headings, spans, strict=True)):
        blocks.append(len(sheet.blocks))
        cell = strip._replace(left=left, right=right)
        flow.put(p.Words(heading.upper()), cell, style, "right" if at else "left")
    flow.skip(2)
    for row in rows:
        strip = flow.take(flow.height_of(row[0], spans[0][1] - spans[0][0], house.value) + 1)
        sheet.add_row(strip)
        for at, (name, (left, right)) in enumerate(zip(row, spans, strict=True)):
            flow.put(name, strip._replace(left=left, right=right), align="right" if at else "left")
            sheet.link(blocks[at])
    return edges


def _body(flow: p.Flow) -> None:
    house, paper, top = flow.house, flow.paper, flow.y
    now, to_date = parts.column_words(house)
    left, right = flow.beside(6, 5, gap=0)
    earnings = parts.rows_of(paper, "earnings", "label hours rate amount ytd")
    taken = parts.rows_of(paper, "taxes") + parts.rows_of(paper, "deductions")
    edges = _ruled(left, ("Earnings", "Hours", "Rate", now, to_date), _EARNINGS_WIDTHS, earnings)
    edges += _ruled(right, ("Taxes / Deductions", now, to_date), _DEDUCTIONS_WIDTHS, taken)[1:]
    flow.y = max(left.y + 4, right.y + 4, top + _LEAST_BODY)
    flow.sheet.frame(flow.frame._replace(top=top, bottom=flow.y), house.weight, house.accent)
    middle = right.frame.left
    for x in edges[1:-1] if house.ruling in ("grid", "lines") else [middle]:
        weight = house.weight * (2 if x == middle else 1)
        flow.sheet.rule(p.Rect(x, top, x, flow.y), weight, house.accent)


def _particulars(flow: p.Flow) -> None:
    def cells(names: str) -> list[tuple[p.Cell, float]]:
        pairs = parts.particulars(flow, *names.split())
        return [(p.Cell(caption, name, align="left"), 1) for caption, name in pairs]

    address = p.Cell("Address", f"{{recipient.street}}, {p.RECIPIENT_PLACE}")
    period = p.Cell("Pay period", parts.PERIOD)
    rows = [
        [(p.Cell("Employee name", "recipient.name"), 2.0), (address, 3.0)],
        [*cells("employee_id recipient.tin"), (period, 2.0), *cells("pay_date pay_frequency")],
        cells("filing_status extra_withholding annual_salary hire_date termination_date"),
    ]
    p.box_grid(flow, rows)


def _totals(flow: p.Flow) -> None:
    parts.show_zero_deductions(flow.paper)
    now = [p.Cell(f"Current {w}", name, strong=name == "net_pay") for w, name in _TOTALS.items()]
    to_date = [p.Cell(f"YTD {words}", f"{name}_ytd") for words, name in _TOTALS.items()]
    p.box_grid(flow, flow.house.choose("totals", ([now, to_date], [to_date + now])))


def _footnotes(flow: p.Flow) -> None:
    house = flow.house
    figures, notes = flow.beside(1, 1)
    figures.house = replace(house, ruling="open", headings="plain", padding=0.5)
    columns = [p.Column("Memo", 2, "left"), *map(p.Column, parts.column_words(house))]
    rows = parts.taxable_wages(flow) + parts.rows_of(flow.paper, "imputed")
    p.draw_table(figures, columns, rows)
    notes.line("Direct deposit to checking ending in {deposit_account}\n{deposit_bank}")
    if hours := parts.leave(flow):
        notes.line(f"Vacation hours available: {{{hours[2]}}}")
    notes.paragraph(house.choose("not a check", parts.NOT_A_CHECK).upper(), house.strong)
    flow.below(figures, notes)


def _draw(paper: p.Paper, issue: p.Issue) -> None:
    flow = parts.start(paper, issue)
    flow.house = house = replace(flow.house, size=min(flow.house.size, 8), amounts="right")
    flow.skip(house.choose("drop", (0, 0, 130)))  # some leave room for a letterhead
    employer, title = flow.beside(3, 2)
    p.issuer_block(employer, logo=False)
    title.line(p.Words(house.choose("title", _TITLES).upper()), house.heading, "right")
    for caption, name in parts.particulars(flow, "advice_number", "issuer.tin"):
        title.line(f"{caption}: {{{name}}}", align="right")
    flow.below(employer, title)
    flow.skip(6)
    _particulars(flow)
    _body(flow)
    _totals(flow)
    flow.skip(6)
    _footnotes(flow)
    flow.perforate(y=flow.y + 14)
    flow.finish()


VOUCHER = p.Lookalike("stub-voucher", _draw, 20)
