"""Who has which IRAs, where, and in which years money leaves them."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import Literal, Self, TypeAlias

from msgspec import Struct

from generator.core.stream import Stream
from generator.household.business import Business
from generator.household.employment import Job, may_offer
from generator.household.household import Demand, Holder, Household
from generator.household.people import Person
from generator.household.retirement import limits
from generator.household.retirement.demands import demands_on
from generator.household.retirement.distributions import (
    RMD_AGE,
    Account,
    Distribution,
)
from generator.household.retirement.ira_ledger import IraYear, Ledger
from generator.household.retirement.pensions import Pension
from generator.world.firms import FirmKind
from generator.world.identifiers import account_number
from generator.world.tax import YEARS

Kind: TypeAlias = Literal["traditional", "roth", "sep", "simple"]
Move: TypeAlias = Literal["withdrawal", "conversion", "recharacterization"]

_CUSTODIANS: dict[FirmKind, int] = {"broker": 75, "bank": 25}
# In a year, by the kind of IRA and whether its owner is retired.
_WITHDRAWS_PERCENT = {
    ("traditional", True): 75,
    ("traditional", False): 9,
    ("roth", True): 20,
    ("roth", False): 3,
}
_UNLISTED_ASSETS = ("A", "B", "C", "D", "D", "E", "G", "H", "CD", "BD", "AE")
# Old enough to have bought one by 1978, and not yet 70½, by when such a contract matures.
_BORN_WITH_ENDOWMENTS = range(1957, 1961)


class Ira(Struct, frozen=True, eq=False, dict=True):
    """Only what decides who gets which forms is drawn at once. The rest waits until it is read."""

    household: Household
    holder: Holder
    kind: Kind
    moves: dict[int, Move]  # by year, what the owner chooses to take out
    rollover_year: int | None = None  # when a former employer's plan is rolled into it
    is_opened_by_rollover: bool = False
    has_roth_twin: bool = False  # a Roth IRA at the same custodian, which its moves go to
    twin: "Ira | None" = None  # of that Roth IRA, the traditional one
    work: Job | Business | None = None  # what feeds a SIMPLE or a SEP
    payout_demand: Demand | None = None  # for its Form 1099-R

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        payouts = {demand.person: demand for demand in demands_on("ira", household)}

        def how_many(person: Person) -> int:
            if stream.chance(_percent_with_one(household, person)):
                return 2 if stream.chance(8) else 1
            return 1 if person.number in payouts else 0

        for holder in household.holders(stream, how_many, "5498"):
            payout = payouts.get(holder.person.number) if holder.number == 0 else None
            ira = cls._personal(household, holder, payout)
            yield ira
            if ira.has_roth_twin:
                roth = holder._replace(stream=holder.stream.child("roth"), demand=None)
                yield cls(household, roth, "roth", {}, twin=ira)
        for person in household.people:
            if may_offer(household, person, "simple"):
                for job in household.all(Job):
                    if job.person is person and job.plan == "simple":
                        yield cls._at_work(household, stream, "simple", job)
            elif person.occupation == "self-employed" and stream.chance(25):
                for business in household.all(Business):
                    if business.person is person:
                        yield cls._at_work(household, stream, "sep", business)

    @classmethod
    def _personal(cls, household: Household, holder: Holder, payout: Demand | None) -> Self:
        stream, person = holder.stream, holder.person
        age, is_retired = person.age(YEARS[0]), person.occupation == "retired"
        roth_percent = 62 if age < 45 else 38 if age < 60 else 12
        kind: Kind = "roth" if stream.chance(roth_percent) else "traditional"
        # One rollover and one pair a person, so that each move can be told from the forms alone.
        may_move = holder.number == 0 and 23 <= age < RMD_AGE - len(YEARS) and not payout
        if "confusable" in holder.tags and holder.demand:
            is_new = (
                may_move and len(holder.demand.years) == 1 and "large-amounts" not in holder.tags
            )
            if is_new and stream.chance(50):
                return cls(household, holder, kind, {}, holder.demand.years[0], True)
        has_twin = may_move and kind == "traditional" and stream.chance(10)
        moves: dict[int, Move] = {}
        for year in YEARS:
            if has_twin and stream.chance(45):
                moves[year] = "conversion" if stream.chance(75) else "recharacterization"
            elif stream.chance(_WITHDRAWS_PERCENT[kind, is_retired]):
                moves[year] = "withdrawal"
        moves |= dict.fromkeys(payout.years if payout else (), "withdrawal")
        rolls_over = may_move and stream.chance(10 if kind == "roth" else 42)
        rollover_year = stream.pick(YEARS) if rolls_over else None
        return cls(
            household,
            holder,
            kind,
            moves,
            rollover_year,
            has_roth_twin=has_twin,
            payout_demand=payout,
        )

    @classmethod
    def _at_work(
        cls, household: Household, stream: Stream, kind: Kind, work: Job | Business
    ) -> Self:
        own = stream.child(kind, work.person.number)
        # As a second account, it is never with the household's usual firm.
        holder = Holder(work.person, 1, 2, own, None)
        moves: dict[int, Move] = {year: "withdrawal" for year in YEARS if own.chance(10)}
        return cls(household, holder, kind, moves, work=work)

    @property
    def owner(self) -> Person:
        return self.holder.person

    @property
    def demand(self) -> Demand | None:
        return self.holder.demand

    def _stream(self, *purpose: str | int) -> Stream:
        return self.holder.stream.child(*purpose)

    @cached_property
    def account(self) -> Account:
        kinds: dict[FirmKind, int] = {"life_insurer": 1} if self.insurance_percent else _CUSTODIANS
        custodian = (
            self.twin.account.payer
            if self.twin
            else self.household.firm(self.holder, kinds, 25, usual=55)
        )
        return Account(self.owner, custodian, account_number(self._stream("account")))

    @cached_property
    def insurance_percent(self) -> int:
        """Of each contribution to an endowment contract, the part that buys life insurance."""
        is_plain = self.kind == "traditional" and not (self.rollover_year or self.holder.tags)
        if not is_plain or self.has_roth_twin or self.owner.born.year not in _BORN_WITH_ENDOWMENTS:
            return 0
        stream = self._stream("endowment")
        return (
            stream.between(2, 8) if stream.chance(60) and self.owner.occupation != "retired" else 0
        )

    @cached_property
    def unlisted_percent(self) -> int:
        """Of its value, the part in assets that have no ready market."""
        stream = self._stream("unlisted")
        if self.is_opened_by_rollover or self.insurance_percent or self.work:
            return 0
        if "confusable" in self.holder.tags:
            return stream.between(93, 99)
        return stream.between(20, 95) if stream.chance(2.5) else 0

    @property
    def unlisted_codes(self) -> str | None:
        return self._stream("assets").pick(_UNLISTED_ASSETS) if self.unlisted_percent else None

    @property
    def reports_required_amount(self) -> bool:
        """A custodian may give it in a letter instead."""
        return Stream.of(self.account.payer.tin, "reports the required amount").chance(65)

    def is_open_after(self, year: int) -> bool:
        return not (self.is_opened_by_rollover and self.rollover_year and year < self.rollover_year)

    def required(self, year: int, last_years_value: int) -> int:
        """The least that must come out for a year."""
        if self.kind == "roth":
            return 0
        return limits.required_distribution(self.owner.age(year), last_years_value)

    def deadline(self, year: int) -> date:
        """The first required distribution may wait until April, though nobody here lets it."""
        return date(year + 1, 4, 1) if self.owner.age(year) == RMD_AGE else date(year, 12, 31)

    def distributions(self, year: int) -> list[Distribution]:
        """Its own, and that of a plan which is rolled into it."""
        found = [self._ledger.rollover] if year == self.rollover_year else []
        may_pay = year in self.moves or self.owner.age(year) >= RMD_AGE
        paid = self.year(year).paid if may_pay else None
        return [*found, paid] if paid else found

    def year(self, year: int) -> IraYear:
        return self._ledger.year(year)

    @cached_property
    def _ledger(self) -> Ledger:
        return Ledger(self)


def _percent_with_one(household: Household, person: Person) -> int:
    if person.occupation == "retired":
        return 30 if any(each.account.owner is person for each in household.all(Pension)) else 80
    age = person.age(YEARS[0])
    return 8 if age < 30 else 14 if age < 50 else 22
