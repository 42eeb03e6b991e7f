"""One account's dividends, interest and sales, each reckoned as its single form reckons them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from generator import plugin as p
from generator.forms import account_boxes as shared
from generator.forms import f1099_div, f1099_int
from generator.forms.f1099_b.values import lot_boxes, misrecorded
from generator.forms.f1099_consolidated.fields import ALL_SALES, AMOUNTS, FIELDS, SECTIONS
from generator.forms.f1099_consolidated.rare_sections import RARE, misc_boxes, oid_boxes

_ZEROS = {
    field.name: 0
    for field in FIELDS
    if field.type == "money" and "*" not in field.name and not field.name.startswith(RARE)
}
_PRINTS_SYMBOLS_PERCENT = 50  # of brokers


class Ledger(NamedTuple):
    """What the pages list. A correction keeps the order, so that lines can be compared."""

    dividends: list[p.Payout]
    interest: list[p.Payout]
    sales: list[p.Sale]
    other_income: list[p.Payout]
    accruals: list[p.Payout]
    has_symbols: bool
    values: Mapping[str, p.Value] = {}


def each(household: p.Household, year: int) -> Iterator[p.Source]:
    for account in household.all(p.InvestmentAccount):
        if account.is_consolidated:
            yield shared.source(account, "1099-consolidated")


def _row(sale: p.Sale, has_symbol: bool) -> dict[str, p.Value]:
    shares, fraction = divmod(sale.quantity, 1000)
    quantity = f"{shares}.{fraction:03}" if fraction else str(shares)
    return lot_boxes(sale) | {
        "description": sale.security.name,
        "symbol": sale.security.ticker if has_symbol else None,
        "quantity": str(sale.quantity) if sale.security.matures else quantity,
        "gain_or_loss": sale.gain,
    }


def _statement(case: p.Case, ledger: Ledger) -> p.Statement:
    rows, totals = [_row(sale, ledger.has_symbols) for sale in ledger.sales], dict(_ZEROS)
    for sale, row in zip(ledger.sales, rows, strict=True):
        for amount in AMOUNTS:
            if isinstance(cents := row[amount], int):
                totals[f"sales.{SECTIONS[sale.code].name}.{amount}"] += cents
                totals[f"sales.{ALL_SALES.name}.{amount}"] += cents
    values = {"account_number": case.fact.number, "fatca": case.fact.is_fatca, **totals}
    values |= {f"div.{n}": v for n, v in f1099_div.boxes(case, ledger.dividends).items()}
    values |= {f"int.{n}": v for n, v in f1099_int.brokers_boxes(case, ledger.interest).items()}
    values |= {f"misc.{n}": v for n, v in misc_boxes(case, ledger.other_income).items()}
    values |= {f"oid.{n}": v for n, v in oid_boxes(ledger.accruals).items()}
    values |= p.row_values("lots", rows)
    return p.Statement(values, ledger._replace(values=values))


def draw(case: p.Case) -> p.Statement:
    account: p.InvestmentAccount = case.fact
    sales = sorted(account.sales(case.year), key=lambda s: (s.code, s.security, s.sold))
    ledger = Ledger(
        account.dividends(case.year),
        account.interest(case.year),
        sales,
        account.other_income(case.year),
        account.accruals(case.year),
        has_symbols=p.Stream.of(case.issuer.tin, "symbols").chance(_PRINTS_SYMBOLS_PERCENT),
    )
    return _statement(case, ledger)


def misreport(statement: p.Statement, case: p.Case) -> p.Statement:
    """A dividend was wrong, or a few lots, or both."""
    stream, ledger, sales = case.stream, statement.details, list(statement.details.sales)
    # The worst loss stays as it is, so that a statement with a negative amount keeps one.
    places = sorted(range(len(sales)), key=lambda at: sales[at].gain or 0)[1:]
    wrong = stream.shuffled(places)[: stream.weighted({0: 45, 1: 25, 2: 18, 3: 12})]
    for at in wrong:
        sales[at] = misrecorded(sales[at], stream)
    if not wrong or stream.chance(65):
        ledger = ledger._replace(dividends=f1099_div.misrecorded(ledger.dividends, case))
    return _statement(case, ledger._replace(sales=sales))
