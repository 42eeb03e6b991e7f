"""Two designs that list the month in order of date, with a running balance."""

from itertools import pairwise

from generator import plugin as p
from generator.forms.bank_statement import parts
from generator.forms.bank_statement.values import Details

_TITLES = ("Transaction detail", "Account activity", "Transaction history", "Transactions")
_TWO_COLUMNS = (("Deposits", "Withdrawals"), ("Credits", "Debits"), ("Money in", "Money out"))


def _register(flow: p.Flow, headings: list[str], rows: list[list[str]]) -> None:
    """`headings` are those of the amounts, which stand between the description and the balance."""
    house, (opening, *_, closing) = flow.house, parts.summary(flow)
    gap = [""] * len(headings)
    lines: list[p.Row | list[str]] = [*rows]
    if house.choose("balance rows", (True, True, False)):
        lines.insert(0, p.Row(["", opening[0], *gap, opening[1]], "strong"))
        lines.append(p.Row(["", closing[0], *gap, closing[1]], "total"))
    columns = [
        p.Column(house.choose("date", ("Date", "Date", "Posted")), 0.7, "left"),
        p.Column(
            "Description", house.choose("description width", (4, 4.5, 5.5)), "left", runs_on=True
        ),
        *map(p.Column, headings),
        p.Column("Balance"),
    ]
    p.draw_table(flow, columns, lines, house.choose("register", _TITLES))
    parts.finish(flow)


def _draw_columns(paper: p.Paper, issue: p.Issue) -> None:
    """Deposits and withdrawals have a column each, under a summary that runs across the page."""
    flow, details = parts.start(paper, issue), issue.details
    assert isinstance(details, Details)
    house = flow.house
    if house.choose("balance once a day", (True, False, False)):
        for number, (this, following) in enumerate(pairwise(details.transactions)):
            if this.day == following.day:
                paper.show(f"transactions.{number}.balance", None)
    parts.masthead(flow)
    flow.heading("{account_type} summary")
    for pairs in (parts.summary(flow), parts.particulars(flow)):
        columns = [p.Column(caption, align="center") for caption, _ in pairs]
        if len(pairs) > 1:
            p.draw_table(flow, columns, [p.Row([name for _, name in pairs], "strong")])
            flow.skip(8)
    flow.paragraph(parts.message(flow))
    flow.skip(8)
    step = house.choose("deposits first", (1, -1))
    amounts = " ".join(("deposit", "withdrawal")[::step])
    rows = [
        parts.cells(number, f"date description {amounts} balance")
        for number in range(len(details.transactions))
    ]
    _register(flow, list(house.choose("columns", _TWO_COLUMNS)[::step]), rows)


def _draw_signed(paper: p.Paper, issue: p.Issue) -> None:
    """One column of signed amounts, under a framed summary."""
    flow, details = parts.start(paper, issue), issue.details
    assert isinstance(details, Details)
    house = flow.house
    parts.sign_withdrawals(flow, ("-{}", "-{}", "-{}", "{}-", "({})"))
    parts.masthead(flow)
    outer, side = flow.beside(6, 5, gap=20)
    box = outer.within(outer.frame.inset(7, 6))
    box.heading("account_type")
    parts.summary_list(box)
    box.skip(6)
    flow.sheet.frame(outer.frame._replace(bottom=box.y), 2 * house.weight, house.accent)
    p.facts(side, parts.particulars(flow))
    side.skip(8)
    side.paragraph(parts.message(flow))
    flow.below(box, side)
    flow.skip(16)
    rows = [
        parts.cells(at, f"date description {'deposit' if each.cents > 0 else 'withdrawal'} balance")
        for at, each in enumerate(details.transactions)
    ]
    _register(flow, ["Amount"], rows)


COLUMNS = p.Lookalike("bank-columns", _draw_columns, 35)
SIGNED = p.Lookalike("bank-signed", _draw_signed, 35)
