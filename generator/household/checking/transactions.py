"""One movement of money, and the days on which a bank posts it."""

from calendar import monthrange
from datetime import date
from functools import cache
from typing import NamedTuple

from generator.household.employment.paydays import banking_day
from generator.household.people import Person


class Transaction(NamedTuple):
    day: date
    kind: str  # such as "payroll", "mortgage" or "purchase"
    cents: int  # negative when it leaves the account
    party: str = ""  # who pays, or is paid
    number: str = ""  # of the other account, the loan, the card or the check
    person: Person | None = None  # whose income it is


@cache
def open_days(year: int, month: int) -> tuple[date, ...]:
    days = (date(year, month, day + 1) for day in range(monthrange(year, month)[1]))
    return tuple(day for day in days if banking_day(day, 1) == day)


@cache
def posted(year: int, month: int, day: int) -> date:
    """The first banking day from this one on, or else the month's last."""
    days = open_days(year, month)
    return next((each for each in days if each.day >= day), days[-1])


def instalment(cents: int, number: int, of: int) -> int:
    """One of equal parts that add up to `cents`. `number` counts from 0."""
    return cents * (number + 1) // of - cents * number // of
