"""What no tax form reports: utilities, shopping, cash, checks and fees."""

from collections.abc import Iterator
from typing import NamedTuple

from generator.core.stream import Stream
from generator.household.checking.payees import name_of, payees
from generator.household.checking.transactions import Transaction, open_days, posted
from generator.household.household import Household
from generator.world.amounts import part_of
from generator.world.tables import words
from generator.world.tax import YEARS

# The kinds that do not say where the money came from.
UNNAMED_DEPOSITS = ("mobile deposit", "branch deposit", "cash deposit")

_PURCHASES_A_MONTH = (5, 46)  # from those who use a credit card for everything to those with none
_LEAST_PURCHASES = 4
_CHECK_NUMBERS_A_MONTH = 2
_MOST_UNNAMED_DOLLARS = 600  # far under what a lender would ask about


class Habits(NamedTuple):
    """What stays the same from month to month."""

    bills: list[tuple[Transaction, int, bool]]  # each with its due day, and whether it varies
    shops: dict[str, list[str]]
    cards: list[str]  # the last four digits of each holder's debit card
    purchases: int
    cash_machine: str
    withdraws_percent: int
    first_check: int | None
    monthly_fee: int


def draw_habits(household: Household, holders: int, has_bills: bool, stream: Stream) -> Habits:
    cards, bills = [stream.digits(4) for _ in range(holders)], []
    for trade, bill in payees()["bills"].items() if has_bills else ():
        if stream.chance(bill["percent"]) and household.income >= 100 * bill.get("least_income", 0):
            cents = stream.skewed(*(100 * dollars for dollars in bill["dollars"]))
            kind, card = ("subscription", cards[0]) if bill.get("by_card") else ("bill", "")
            cents = cents // 100 * 100 + 99 if card else cents
            paid = Transaction(posted(YEARS[0], 1, 1), kind, -cents, name_of(stream, trade), card)
            bills.append((paid, stream.between(2, 28), bill.get("varies", False)))
    return Habits(
        bills,
        shops={
            trade: [name_of(stream, trade) for _ in range(each["shops"])]
            for trade, each in payees()["purchases"].items()
        },
        cards=cards,
        purchases=stream.between(*_PURCHASES_A_MONTH),
        cash_machine=f"{stream.skewed(100, 9000)} {stream.pick(words('firms', 'street'))} St",
        withdraws_percent=stream.pick((5, 20, 50)),
        first_check=stream.between(101, 3000) if stream.chance(40) else None,
        monthly_fee=stream.pick((5_00, 7_95, 10_00, 12_00)) if stream.chance(22) else 0,
    )


def regular(habits: Habits, year: int, month: int, stream: Stream) -> Iterator[Transaction]:
    days = open_days(year, month)
    for bill, due, varies in habits.bills:
        cents = -part_of(stream, -bill.cents, 70, 135) if varies else bill.cents
        yield bill._replace(day=posted(year, month, due), cents=cents)
    yield Transaction(days[-1], "monthly fee", -habits.monthly_fee)
    if habits.first_check:
        first = habits.first_check + _CHECK_NUMBERS_A_MONTH * (12 * (year - YEARS[0]) + month)
        count = stream.between(0, _CHECK_NUMBERS_A_MONTH)
        for number, day in enumerate(sorted(stream.pick(days) for _ in range(count)), first):
            yield Transaction(day, "check", -5_00 * stream.skewed(4, 50), number=str(number))
    for _ in range(stream.binomial(2, 18)):
        cents = 5_00 * stream.skewed(4, _MOST_UNNAMED_DOLLARS // 5)
        yield Transaction(stream.pick(days), stream.pick(UNNAMED_DEPOSITS), cents)


def spending(
    habits: Habits, year: int, month: int, budget: int, stream: Stream
) -> Iterator[Transaction]:
    """Cash and shopping. It stops early when the budget is spent."""
    days = open_days(year, month)
    for _ in range(stream.binomial(3, habits.withdraws_percent)):
        day, cents = stream.pick(days), 20_00 * stream.skewed(1, 10)
        if cents <= budget // 3:
            budget -= cents
            yield Transaction(day, "cash", -cents, habits.cash_machine, stream.pick(habits.cards))
            if stream.chance(15):
                yield Transaction(day, "cash fee", -3_00)
    trades = payees()["purchases"]
    weights = {trade: each["weight"] for trade, each in trades.items()}
    for number in range(part_of(stream, habits.purchases, 80, 120)):
        trade = stream.weighted(weights)
        least, most = trades[trade]["dollars"]
        cents, shop = stream.skewed(100 * least, 100 * most), stream.pick(habits.shops[trade])
        budget -= cents
        if budget < 0 and number >= _LEAST_PURCHASES:
            return
        # A weekend's shopping is posted on the Monday.
        day, card = posted(year, month, stream.between(1, days[-1].day)), stream.pick(habits.cards)
        yield Transaction(day, "online" if trade == "online" else "purchase", -cents, shop, card)
        if trade in ("store", "online") and stream.chance(7) and day < days[-1]:
            later = stream.pick(days[days.index(day) + 1 :])
            yield Transaction(later, "refund", cents, shop, card)
