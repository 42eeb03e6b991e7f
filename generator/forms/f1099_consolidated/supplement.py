"""The pages that are not reported to the IRS. All of their figures are distractors."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby

from generator import plugin as p
from generator.forms import account_boxes as shared
from generator.forms import f1099_div, f1099_int
from generator.forms.f1099_consolidated.rare_sections import MISC_BOXES_OF, OID_BOXES_OF
from generator.forms.f1099_consolidated.values import Ledger

CHANGED = "C"  # printed beside what a correction changed
_PARTS = {
    "div": ("Dividend detail", f1099_div.BOXES_OF),
    "int": ("Interest detail", f1099_int.BOXES_OF),
    "misc": ("Miscellaneous income detail", MISC_BOXES_OF),
    "oid": ("Original issue discount detail", OID_BOXES_OF),
}
_COLUMNS = (
    p.Column("Date", 0.9, "left"),
    p.Column("Description", 2, "left"),
    p.Column("Amount", 1.1),
)


def _entry(
    flow: p.Flow, line: str, day: date, words: str, cents: int, is_new: bool = False
) -> p.Row:
    when = flow.paper.aside(f"{line}.date", day, "supplement", "date")
    amount = flow.paper.aside(f"{line}.amount", cents, "supplement")
    return p.Row([when, words, f"{{{amount}}} {CHANGED}" if is_new else amount])


def _payouts(
    flow: p.Flow, part: str, payouts: Sequence[p.Payout], before: Sequence[p.Payout], symbols: bool
) -> None:
    """Each payment under its security, then what they come to in each box."""
    if not payouts:
        return
    paper, rows, (title, boxes_of) = flow.paper, [], _PARTS[part]
    for held, numbered in groupby(enumerate(payouts), lambda pair: pair[1].security):
        words: list[str | None] = ["Cash Sweep Program" if part == "int" else "Promotions"]
        if held:
            words = [held.name, held.cusip, held.ticker if symbols else None, held.country]
        rows.append(p.Row(["  ".join(filter(None, words))], "group"))
        rows += [
            _entry(flow, f"supplement.{part}.{at}", *paid[1:], is_new=paid != before[at])
            for at, paid in numbered
        ]
    totals = shared.totals(payouts, boxes_of)
    first_total = len(rows)
    for name, field in paper.table.fields.items():
        if name.startswith(part) and (cents := totals.get(name.removeprefix(f"{part}."))):
            total = paper.aside(f"supplement.{name}", cents, "supplement")
            cells = [f"{field.label} (box {field.box})", None, total]
            rows.append(p.Row(cells, "total" if len(rows) == first_total else "strong"))
    p.draw_table(flow, _COLUMNS, rows, title)
    flow.skip(12)


def _replacements(flow: p.Flow, sales: Sequence[p.Sale]) -> None:
    rows = [
        _entry(flow, f"supplement.wash.{at}", sale.bought_back, sale.security.name, sale.wash_sale)
        for at, sale in enumerate(sales)
        if sale.wash_sale and sale.bought_back
    ]
    if rows:
        p.draw_table(flow, _COLUMNS, rows, "Wash sales: loss added to shares bought back")
        flow.skip(12)


def _fees(flow: p.Flow) -> None:
    stream = flow.issue.stream.child("fees")
    if stream.chance(55):
        return
    usual = stream.skewed(15_00, 900_00)
    fees = [p.part_of(stream, usual, 92, 108) for _ in range(4)]
    starts = [date(flow.paper.year, month, 1) for month in (1, 4, 7, 10)]
    days = [p.trading_day(stream, start, start.replace(day=10)) for start in starts]
    rows = [
        _entry(flow, f"supplement.fees.{at}", day, "Advisory fee", cents)
        for at, (day, cents) in enumerate(zip(days, fees, strict=True))
    ]
    total = flow.paper.aside("supplement.fees.total", sum(fees), "supplement")
    p.draw_table(flow, _COLUMNS, [*rows, p.Row(["Total fees", None, total], "total")], "Fees")
    flow.skip(12)


def supplement(flow: p.Flow, ledger: Ledger, before: Ledger) -> None:
    flow.new_page()
    flow.line("Supplemental information, not reported to the IRS", flow.house.strong)
    flow.skip()
    flow.columns(flow.house.choose("supplement columns", (2, 2, 1)))
    _payouts(flow, "div", ledger.dividends, before.dividends, ledger.has_symbols)
    _payouts(flow, "int", ledger.interest, before.interest, ledger.has_symbols)
    _payouts(flow, "misc", ledger.other_income, before.other_income, ledger.has_symbols)
    _payouts(flow, "oid", ledger.accruals, before.accruals, ledger.has_symbols)
    _replacements(flow, ledger.sales)
    _fees(flow)
    flow.columns(1)
