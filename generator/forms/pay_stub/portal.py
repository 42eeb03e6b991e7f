"""A statement printed from a payroll website: a summary first, then a table for each section."""

from generator import plugin as p
from generator.forms.pay_stub import parts

_TITLES = ("Pay Statement", "Earnings Statement", "Payslip", "Statement of Earnings")
_SUMMED = {
    "Gross pay": "gross_pay",
    "Taxes": "total_taxes",
    "Deductions": "total_deductions",
    "Net pay": "net_pay",
}


def _masthead(flow: p.Flow) -> None:
    house = flow.house
    employer, title = flow.beside(3, 2)
    p.issuer_block(employer)
    title.line(p.Words(house.choose("title", _TITLES)), house.title, "right")
    title.line("Pay date {pay_date}", house.strong, "right")
    title.line(f"Pay period {parts.PERIOD}", house.body, "right")
    flow.below(employer, title)
    flow.skip(8)
    flow.rule()
    flow.skip(8)
    employee, job, tax = flow.beside(5, 5, 6, gap=8)
    employee.line("recipient.name", house.total)
    employee.line(f"{{recipient.street}}\n{p.RECIPIENT_PLACE}", house.value)
    about_job = ("employee_id", "advice_number", "pay_frequency", "hire_date", "termination_date")
    parts.captioned(job, parts.particulars(flow, *about_job))
    about_tax = ("recipient.tin", "annual_salary", "filing_status", "extra_withholding")
    parts.captioned(tax, parts.particulars(flow, *about_tax, "issuer.tin"))
    flow.below(employee, job, tax)
    flow.skip(12)


def _summary(flow: p.Flow) -> None:
    house = flow.house
    parts.show_zero_deductions(flow.paper)
    rows = [
        p.Row([house.worded("This period"), *_SUMMED.values()], "strong"),
        p.Row([house.worded("Year to date"), *(f"{name}_ytd" for name in _SUMMED.values())]),
    ]
    table, panel = flow.beside(7, 2)
    p.draw_table(table, [p.Column(align="left"), *map(p.Column, _SUMMED)], rows)
    box = panel.frame._replace(bottom=table.y)
    flow.sheet.shade(box, house.tint)
    middle, block = box.top + 0.42 * box.height, len(flow.sheet.blocks)
    words = house.worded(house.choose("take home", ("Take-home pay", "Your net pay", "Net pay")))
    flow.put(words, box._replace(bottom=middle), house.body, "center")
    flow.put("net_pay", box._replace(top=middle), house.total._replace(size=15), "center")
    flow.sheet.link(block)
    flow.below(table)
    flow.skip(14)


def _section(flow: p.Flow, title: str, rows: list[list[str]]) -> None:
    if rows:
        columns = [p.Column(title, 2.3, "left"), *map(p.Column, parts.column_words(flow.house))]
        p.draw_table(flow, columns, rows)
        flow.skip(12)


def _draw(paper: p.Paper, issue: p.Issue) -> None:
    flow = parts.start(paper, issue)
    house = flow.house
    parts.sign_what_is_taken(flow, ("{}", "{}", "-{}", "({})"))
    _masthead(flow)
    _summary(flow)
    headings = ("Hours", "Rate", *parts.column_words(house))
    columns = [p.Column("Earnings", 2.5, "left"), *map(p.Column, headings)]
    p.draw_table(flow, columns, parts.rows_of(paper, "earnings", "label hours rate amount ytd"))
    flow.skip(12)

    left, right = flow.beside(1, 1)
    deductions = parts.rows_of(paper, "deductions")
    _section(left, "Employee taxes", parts.rows_of(paper, "taxes"))
    pre_tax = [row for row in deductions if parts.is_pre_tax(paper, row)]
    _section(right, "Pre-tax deductions", pre_tax)
    _section(right, "After-tax deductions", deductions[len(pre_tax) :])

    def shorter() -> p.Flow:
        return left if left.y <= right.y else right

    _section(shorter(), "Taxable benefits", parts.rows_of(paper, "imputed"))
    _section(shorter(), "Paid by your employer", parts.employer_paid(flow))
    _section(shorter(), "Taxable wages", parts.taxable_wages(flow))
    if hours := parts.leave(flow):
        side = shorter()
        columns = [p.Column("Time off", 1.5, "left"), *map(p.Column, ("Granted", "Used", "Left"))]
        p.draw_table(side, columns, [[house.worded("Vacation hours"), *hours]])
        side.skip(12)
    flow.below(left, right)

    flow.heading("Direct deposit")
    flow.line("{net_pay} to checking account ending in {deposit_account}\n{deposit_bank}")
    flow.skip(10)
    flow.paragraph(f"{parts.message(flow)} {house.choose('not a check', parts.NOT_A_CHECK)}.")
    flow.finish()


PORTAL = p.Lookalike("stub-portal", _draw, 30)
