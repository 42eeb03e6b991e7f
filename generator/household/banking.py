"""Checking accounts, savings accounts and certificates of deposit, bank by bank."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from typing import Literal, Self, TypeAlias

from msgspec import Struct

from generator.core.stream import Stream
from generator.household.accounts import Account, opened
from generator.household.household import Holder, Household
from generator.household.people import Person
from generator.world.amounts import LARGE_AMOUNT, divided, just_under
from generator.world.firms import Firm
from generator.world.identifiers import routing_number
from generator.world.tax import YEARS

DepositKind: TypeAlias = Literal["checking", "savings", "certificate"]

# Each product's kind, and its range of rates in hundredths of a per cent.
_PRODUCTS: dict[str, tuple[DepositKind, int, int]] = {
    "Checking": ("checking", 0, 0),
    "Interest Checking": ("checking", 5, 60),
    "Savings": ("savings", 40, 250),
    "High Yield Savings": ("savings", 340, 460),
    "Money Market": ("savings", 150, 400),
    "Holiday Club": ("savings", 50, 200),
    **dict.fromkeys(("6 Month CD", "12 Month CD", "18 Month CD"), ("certificate", 360, 510)),
    **dict.fromkeys(("3 Year CD", "5 Year CD"), ("certificate", 250, 430)),
}
_SAVINGS = [name for name, (kind, *_) in _PRODUCTS.items() if kind != "checking"]
_HOW_MANY_SAVINGS = {1: 50, 2: 25, 3: 13, 4: 7, 6: 4, 8: 1}
_SAVES_AT_MAIN_BANK_PERCENT = 36
_LEAST_INTEREST = 25_00  # in a usual year, so that no year's is under the $10 that is reported
_FAIR_RATE = 400
_PENALTY_MONTHS = 3


class Deposit(Struct, frozen=True):
    """One checking account, savings account or certificate. A certificate is renewed when due."""

    number: str
    kind: DepositKind
    product: str
    usual_balance: int
    rate: int  # hundredths of a per cent a year
    broken_on: date | None  # when half of a certificate was taken out early
    stream: Stream

    def monthly_interest(self, year: int) -> list[int]:
        """What is credited at the end of each month."""
        stream, credits = self.stream.child(year), []
        level = stream.between(85, 115)  # rates and balances both drift
        for month in range(1, 13):
            balance = self.usual_balance * level // 100
            if self.kind != "certificate":
                balance = balance * stream.between(90, 110) // 100
            elif self.broken_on and date(year, month, 1) > self.broken_on:
                balance //= 2
            credits.append(balance * self.rate * monthrange(year, month)[1] // (365 * 10_000))
        return credits

    def penalty(self, year: int) -> int:
        if self.broken_on is None or self.broken_on.year != year:
            return 0
        return self.usual_balance // 2 * self.rate * _PENALTY_MONTHS // (12 * 10_000)


class Banking(Account, frozen=True):
    """A person's accounts at one bank. The household's very first account is its checking."""

    deposits: tuple[Deposit, ...]

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        def how_many(person: Person) -> int:
            others = stream.binomial(2, 10 if person.age(YEARS[0]) >= 60 else 6)
            return others + 1 if person.number == 0 else others

        for holder in household.holders(stream, how_many, "1099-int"):
            is_main = holder.person.number == holder.number == 0
            bank = household.firm(holder, {"bank": 1}, usual=100 if is_main else 0)
            account = opened(household, holder, bank)
            yield cls(**account, deposits=tuple(_deposits(household, holder, bank, is_main)))

    @property
    def earning(self) -> list[Deposit]:
        """Those that pay interest. Together they earn enough to be reported in every year."""
        return [deposit for deposit in self.deposits if deposit.rate]

    @property
    def routing_number(self) -> str:
        return routing_number(Stream.of("routing", self.firm.tin))

    def savings_bond_interest(self, year: int) -> int:
        """On savings bonds that were cashed at this bank."""
        stream = self.stream.child("savings bonds", year)
        if "confusable" in self.tags:
            return just_under(stream, sum(sum(d.monthly_interest(year)) for d in self.deposits))
        return stream.skewed(10_00, 2_500_00) if self.earning and stream.chance(4) else 0


def number_length(bank: Firm) -> int:
    """Of its accounts. Nine or ten digits would pass for a TIN or a telephone number."""
    return (8, 11, 12)[int(bank.tin[-2:]) % 3]


def _savings(household: Household, holder: Holder) -> Iterator[tuple[str, int, int]]:
    """Each account's product, rate and usual balance."""
    own = holder.stream
    count = max(own.weighted(_HOW_MANY_SAVINGS), 3 if "several-accounts" in holder.tags else 1)
    interest = own.skewed(10_00, max(household.income // 25, 500_00))
    if "large-amounts" in holder.tags:
        interest = own.skewed(4 * LARGE_AMOUNT, 8 * LARGE_AMOUNT)
    for product, share in zip(own.shuffled(_SAVINGS), divided(own, interest, count), strict=False):
        rate = own.between(*_PRODUCTS[product][1:])
        # Nobody keeps much money where it earns little.
        if rate < _FAIR_RATE and "large-amounts" not in holder.tags:
            share = share * rate // _FAIR_RATE
        yield product, rate, (_LEAST_INTEREST + share) * 10_000 // rate


def _deposits(household: Household, holder: Holder, bank: Firm, is_main: bool) -> Iterator[Deposit]:
    own, accounts = holder.stream, []
    saves = bool(holder.demand) or not is_main or own.chance(_SAVES_AT_MAIN_BANK_PERCENT)
    if is_main:
        product = "Interest Checking" if saves and own.chance(15) else "Checking"
        balance = own.between(household.income // 40, household.income // 8)
        accounts.append((product, own.between(*_PRODUCTS[product][1:]), balance))
    if saves:
        accounts += _savings(household, holder)
    length = number_length(bank)
    endings = set[str]()  # a tax statement tells accounts apart by their last four digits
    for product, rate, balance in accounts:
        number = own.digits(length)
        while number[-4:] in endings:
            number = own.digits(length)
        endings.add(number[-4:])
        kind, broken_on = _PRODUCTS[product][0], None
        if kind == "certificate" and own.chance(10):
            broken_on = date(own.pick(YEARS), own.between(1, 12), own.between(1, 28))
        yield Deposit(number, kind, product, balance, rate, broken_on, own.child(product))
