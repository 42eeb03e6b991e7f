"""The card payment and transfers that take a month from its opening to its closing balance."""

from datetime import date
from itertools import accumulate
from typing import NamedTuple

from generator.core.stream import Stream
from generator.household.checking.transactions import Transaction, open_days, posted
from generator.world.amounts import part_of

_ROUND = 50_00  # transfers are in multiples of this
_LEAST_CARD_PAYMENT = 25_00
_MOST_OVERDRAWN = 250_00
_OVERDRAFT_PERCENT = 20  # of small shortfalls; the rest are seen in time
_OVERDRAFT_FEE = 30_00
_LAST_OF_A_DAY = {"interest": 2, "withholding": 3, "monthly fee": 3}


class Reserves(NamedTuple):
    """Where spare money goes, and where money comes from in a lean month."""

    savings: str  # the account's number
    card_issuer: str
    card: str
    card_due: int  # day of the month
    usual_card_bill: int


def in_order(transactions: list[Transaction]) -> list[Transaction]:
    """A bank posts a day's credits before its debits."""
    return sorted(transactions, key=lambda t: (t.day, _LAST_OF_A_DAY.get(t.kind, t.cents < 0)))


def _balances(opening: int, ledger: list[Transaction]) -> list[int]:
    return list(accumulate((each.cents for each in ledger), initial=opening))[1:]


def _rounded_up(cents: int) -> int:
    return cents + -cents % _ROUND


def _pay_when_able(opening: int, ledger: list[Transaction], payment: Transaction) -> None:
    """On its day, or on the first after it from which the account can bear it."""
    balances = zip(ledger, _balances(opening, ledger), strict=True)
    short = [at for at, (_, balance) in enumerate(balances) if balance + payment.cents < 0]
    # The month ends with enough, so a deposit follows the last row that is short.
    day = max(payment.day, ledger[short[-1] + 1].day) if short else payment.day
    ledger[:] = in_order([*ledger, payment._replace(day=day)])


def balanced(
    opening: int,
    closing: int,
    transactions: list[Transaction],
    reserves: Reserves,
    last_day: date,
    stream: Stream,
) -> list[Transaction]:
    """The month's transactions in order, with those that make up the difference."""
    year, month, ledger = last_day.year, last_day.month, in_order(transactions)
    balances = _balances(opening, ledger)
    spare, lowest = balances[-1] - closing, min(balances)
    first_short = next((t.day for t, left in zip(ledger, balances, strict=True) if left < 0), None)
    days = open_days(year, month)
    transfer_day = first_short or stream.pick(days)
    is_slight = first_short and first_short < days[-1] and -lowest <= _MOST_OVERDRAWN
    if is_slight and stream.chance(_OVERDRAFT_PERCENT):
        ledger.append(Transaction(transfer_day, "overdraft fee", -_OVERDRAFT_FEE))
        spare, lowest = spare - _OVERDRAFT_FEE, lowest - _OVERDRAFT_FEE
        transfer_day = days[days.index(transfer_day) + 1]
    if (needed := max(-lowest, _LEAST_CARD_PAYMENT - spare)) > 0:
        cents = _rounded_up(needed + stream.below(4 * _ROUND))
        ledger.append(Transaction(transfer_day, "transfer in", cents, number=reserves.savings))
        spare += cents
    ledger = in_order(ledger)
    saved = max(spare - part_of(stream, reserves.usual_card_bill, 60, 140), 0) // _ROUND * _ROUND
    due, issuer = posted(year, month, reserves.card_due), reserves.card_issuer
    _pay_when_able(opening, ledger, Transaction(due, "card", saved - spare, issuer, reserves.card))
    if saved:
        transfer = Transaction(stream.pick(days), "transfer out", -saved)
        _pay_when_able(opening, ledger, transfer._replace(number=reserves.savings))
    return ledger
