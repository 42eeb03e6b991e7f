"""From a month of a checking account to the values of its statement."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from generator import plugin as p
from generator.forms.bank_statement.descriptions import LARGE_DEPOSIT, descriptions
from generator.forms.bank_statement.withholding import tax_withheld

BROKEN, UNSOURCED = "broken-balance", "unsourced-deposit"
_BRANDS = ("Basic", "Classic", "Personal", "Select", "Standard", "Everyday", "Preferred")
_MASKED_PERCENT = 35  # of banks


class Details(NamedTuple):
    """For each row, in the order of posting: what it is, and the balance that the page claims."""

    transactions: list[p.Transaction]
    balances: list[int]


def each(household: p.Household, year: int) -> Iterator[p.Source]:
    ends = [date(year, month, monthrange(year, month)[1]) for month in range(1, 13)]
    for one in household.all(p.Checking):
        for end in ends:
            yield p.Source(one.holder, one.bank, one, one.demand, one.joint_holder, end)


def slip(case: p.Case) -> int:
    """What is added to the balances: mostly a forger's round sum, and sometimes an odd one."""
    stream = case.stream.child(BROKEN)
    cents = stream.skewed(100_00, max(case.household.income // 12, 1_000_00))
    if stream.chance(70):
        return cents - cents % 100_00
    return stream.pick((1, -1)) * min(cents, case.fact.deposit.usual_balance) // 4


def windfall(case: p.Case) -> int:
    """A deposit of more than half a month's income."""
    stream = case.stream.child(UNSOURCED)
    cents = p.part_of(stream, max(case.household.income // 12, 2 * LARGE_DEPOSIT), 60, 250)
    return cents - cents % stream.pick((50_00, 100_00))


def _with_windfall(case: p.Case, transactions: list[p.Transaction]) -> list[p.Transaction]:
    """It comes after any overdraft, whose fee it would otherwise have spared."""
    stream = case.stream.child("day of the windfall")
    fees = [each.day for each in transactions if each.kind == "overdraft fee"]
    days = [each.day for each in transactions]
    at = days.index(stream.pick([day for day in days if not fees or day > fees[0]] or days))
    deposit = p.Transaction(days[at], stream.pick(p.UNNAMED_DEPOSITS), windfall(case))
    return [*transactions[:at], deposit, *transactions[at:]]


def average_balance(opening: int, balances: dict[int, int], days: int) -> int:
    """`balances` has the closing balance of each day of the month on which it changed."""
    total, balance = 0, opening
    for day in range(1, days + 1):
        balance = balances.get(day, balance)
        total += balance
    return (2 * total + days) // (2 * days)


def _account(case: p.Case) -> dict[str, p.Value]:
    deposit, habits = case.fact.deposit, p.Stream.of(case.issuer.tin, "statement wording")
    number, brand = deposit.number, habits.pick(_BRANDS)
    if habits.chance(_MASKED_PERCENT):
        number = number[-4:].rjust(len(number), habits.pick("X*"))
    product = deposit.product if deposit.rate else f"{brand} {deposit.product}"
    return {"account_number": number, "account_type": product}


def draw(case: p.Case) -> p.Statement:
    account: p.Checking = case.fact
    assert case.period
    withheld = partial(tax_withheld, case.household, case.year)
    start, end, opening, made = account.month(case.year, case.period.month, withheld)
    if UNSOURCED in case.tags:
        made = _with_windfall(case, made)
    balances = list(accumulate((each.cents for each in made), initial=opening))[1:]
    if BROKEN in case.tags:
        first, cents = case.stream.child("row of the slip").below(len(made)), slip(case)
        balances[first:] = [balance + cents for balance in balances[first:]]
    rows: list[dict[str, p.Value]] = [
        {
            "date": each.day,
            "description": words,
            "deposit" if each.cents > 0 else "withdrawal": abs(each.cents),
            "balance": balance,
        }
        for each, words, balance in zip(made, descriptions(case, made), balances, strict=True)
    ]
    by_day = {each.day.day: balance for each, balance in zip(made, balances, strict=True)}
    values: dict[str, p.Value] = {
        **_account(case),
        "period_start": start,
        "period_end": end,
        "opening_balance": opening,
        "total_deposits": sum([each.cents for each in made if each.cents > 0]),
        "total_withdrawals": sum([-each.cents for each in made if each.cents < 0]),
        "closing_balance": balances[-1],
        "average_balance": average_balance(opening, by_day, end.day),
    }
    if account.deposit.rate:
        so_far = account.interest(case.year)[: end.month]
        values |= {"interest_paid": so_far[-1], "interest_paid_ytd": sum(so_far)}
    return p.Statement(values | p.row_values("transactions", rows), Details(made, balances))
