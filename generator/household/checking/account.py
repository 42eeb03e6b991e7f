"""A checking account. Any month can be worked out alone, since each closing balance is drawn."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple, Self

from msgspec import Struct

from generator.core.stream import Stream
from generator.core.values import percent_of
from generator.household.banking import Banking, Deposit, number_length
from generator.household.checking.balancing import Reserves, balanced
from generator.household.checking.bills import bills
from generator.household.checking.everyday import Habits, draw_habits, regular, spending
from generator.household.checking.income import Withheld, income
from generator.household.checking.payees import name_of
from generator.household.checking.transactions import Transaction, posted
from generator.household.household import Demand, Household
from generator.household.people import Person
from generator.world.amounts import part_of
from generator.world.firms import Firm
from generator.world.tax import BACKUP_WITHHOLDING

_FORM = "bank-statement"
_SPENT_BY_DEBIT_PERCENT = 85  # at most, of what the month's bills leave
_LEAST_ALLOWANCE = 400_00


class BankMonth(NamedTuple):
    start: date
    end: date
    opening: int
    transactions: list[Transaction]  # in the order of posting

    @property
    def closing(self) -> int:
        return self.opening + sum([each.cents for each in self.transactions])


class Checking(Struct, frozen=True, eq=False, dict=True):
    """The first is the household's own. Any other lives on a monthly transfer from that one."""

    household: Household
    holder: Person
    joint_holder: Person | None
    bank: Firm
    deposit: Deposit
    allowance: int  # the monthly transfer, or 0 for the first
    stream: Stream  # use only its `child`
    demand: Demand | None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        main = household.all(Banking)[0]
        for holder in household.holders(stream, lambda person: person.number == 0, _FORM):
            own, person = holder.stream, holder.person
            if person.number == holder.number == 0:
                joint, bank, deposit, allowance = main.joint_holder, main.firm, main.deposits[0], 0
            else:
                joint, bank = None, household.firm(holder, {"bank": 1})
                allowance = max(part_of(own, household.income // 12, 6, 12), _LEAST_ALLOWANCE)
                allowance -= allowance % 50_00
                number = own.digits(number_length(bank))
                deposit = Deposit(number, "checking", "Checking", allowance, 0, None, own)
            yield cls(household, person, joint, bank, deposit, allowance, own, holder.demand)

    @cached_property
    def _habits(self) -> Habits:
        holders, stream = 2 if self.joint_holder else 1, self.stream.child("habits")
        return draw_habits(self.household, holders, not self.allowance, stream)

    @cached_property
    def _reserves(self) -> Reserves:
        stream = self.stream.child("reserves")
        deposits = (one for bank in self.household.all(Banking) for one in bank.deposits)
        savings = next((one.number for one in deposits if one.kind == "savings"), stream.digits(8))
        bill = part_of(stream, self.allowance or self.household.income // 12, 12, 30)
        issuer = name_of(stream, "card")
        return Reserves(savings, issuer, stream.digits(4), stream.between(8, 27), bill)

    def balance(self, month_end: date) -> int:
        """At the close of a month's last day."""
        stream, usual = self.stream.child("balance", str(month_end)), self.deposit.usual_balance
        # It moves by no more than a month's spending can explain.
        swing = min(usual // 4, (self.allowance or self.household.income // 12) // 14)
        return usual + stream.between(-swing, swing)

    def interest(self, year: int) -> list[int]:
        """By month."""
        return self.deposit.monthly_interest(year)

    def _interest(self, end: date) -> Iterator[Transaction]:
        cents = self.interest(end.year)[end.month - 1] if self.deposit.rate else 0
        day = posted(end.year, end.month, end.day)
        yield Transaction(day, "interest", cents, self.bank.name)
        if self.household.all(Banking)[0].has_backup_withholding:
            tax = percent_of(cents, BACKUP_WITHHOLDING)
            yield Transaction(day, "withholding", -tax, self.bank.name)

    def _allowances(self, year: int, month: int) -> Iterator[Transaction]:
        main, *others = self.household.all(Checking)
        day = posted(year, month, main.stream.child("allowance").between(1, 6))
        if self is main:
            for other in others:
                yield Transaction(day, "transfer out", -other.allowance, "", other.deposit.number)
        else:
            yield Transaction(day, "transfer in", self.allowance, "", main.deposit.number)

    def month(self, year: int, month: int, withheld: Withheld) -> BankMonth:
        """`withheld` gives the tax on a payer's form, since a state's share is drawn with it."""
        start, end = date(year, month, 1), date(year, month, monthrange(year, month)[1])
        opening, closing = self.balance(start - timedelta(1)), self.balance(end)
        stream, lasting = self.stream.child(year, month), self.stream.child("lasting")
        made = [*self._allowances(year, month), *self._interest(end)]
        if not self.allowance:
            made += income(self.household, year, month, withheld, lasting)
            made += bills(self.household, year, month, lasting)
        made += regular(self._habits, year, month, stream)
        left = opening - closing + sum([each.cents for each in made])
        made += spending(self._habits, year, month, left * _SPENT_BY_DEBIT_PERCENT // 100, stream)
        made = [each for each in made if each.cents]
        ledger = balanced(opening, closing, made, self._reserves, end, stream)
        return BankMonth(start, end, opening, ledger)
