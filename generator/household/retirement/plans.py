"""Payouts from former employers' plans, and lump sums that follow another person's death."""

from collections.abc import Iterator
from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from generator.core.stream import Stream
from generator.household.household import Holder, Household
from generator.household.people import Person
from generator.household.retirement.demands import holders_of
from generator.household.retirement.distributions import (
    DEFAULT_RATE,
    RMD_AGE,
    Account,
    Distribution,
    as_asked_for,
    code_by_age,
    weekday_in,
)
from generator.world.amounts import LARGE_AMOUNT, part_of, sometimes
from generator.world.firms import FirmKind
from generator.world.identifiers import account_number
from generator.world.tax import YEARS

Kind: TypeAlias = Literal["pre-tax", "roth", "inherited plan", "inherited ira", "life policy"]

PLAN_TRUSTEES: dict[FirmKind, int] = {"retirement_plan": 75, "broker": 25}
_OWN: dict[Kind, int] = {"pre-tax": 69, "roth": 8}
_AFTER_A_DEATH: dict[Kind, int] = {"inherited plan": 12, "inherited ira": 9, "life policy": 2}
_PAYERS: dict[Kind, dict[FirmKind, int]] = {
    "inherited ira": {"broker": 65, "bank": 35},
    "life policy": {"life_insurer": 1},
}
_MANDATORY_RATE = 20  # on a payout that could have been rolled over
_LARGEST_LOAN = 50_000_00


def first_roth_year(stream: Stream, person: Person) -> int:
    return stream.between(max(person.born.year + 18, 2008), YEARS[0] - 1)


class PlanAccount(Struct, frozen=True):
    """One that pays out within the tax years. A job that it came from ended before them."""

    household: Household
    holder: Holder
    kind: Kind
    years: tuple[int, ...]  # in which it pays

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        def how_many(person: Person) -> int:
            return stream.chance(10 if person.age(YEARS[0]) >= 23 else 0)

        for holder in holders_of("plan", household, stream, how_many):
            own = holder.stream
            years = holder.demand.years if holder.demand else (own.pick(YEARS),)
            kind = own.weighted(_OWN if len(years) > 1 else _OWN | _AFTER_A_DEATH)
            if holder.tags & {"confusable", "similar-payers", "large-amounts"}:
                kind = "pre-tax"
            if kind == "pre-tax" and holder.person.age(YEARS[-1]) >= RMD_AGE:
                years = YEARS
            yield cls(household, holder, kind, years)

    def distributions(self, year: int) -> list[Distribution]:
        if year not in self.years:
            return []
        holder, stream = self.holder, self.holder.stream.child("payout", year)
        payer = self.household.firm(holder, _PAYERS.get(self.kind, PLAN_TRUSTEES), local=20)
        account = Account(holder.person, payer, account_number(holder.stream.child("account")))
        day = weekday_in(stream, year)
        closes = self.kind in _AFTER_A_DEATH or (year == self.years[-1] and stream.chance(40))
        gross = stream.skewed(600_00, max(self.household.income // 2 // holder.of, 5_000_00))
        if "large-amounts" in holder.tags:
            gross = stream.skewed(2 * LARGE_AMOUNT, 9 * LARGE_AMOUNT)
        # There is no penalty for someone who left the job in or after the year of turning 55.
        left_at_55 = holder.person.age(YEARS[0] - 1) >= 55
        paid = Distribution(
            account,
            code_by_age(holder.person, day, early="2" if left_at_55 else "1"),
            day,
            gross if closes else as_asked_for(stream, gross),
            _MANDATORY_RATE,
            closes=closes,
            demand=holder.demand,
        )
        return [self._as_its_kind(stream, paid)]

    def _as_its_kind(self, stream: Stream, paid: Distribution) -> Distribution:
        match self.kind:
            case "pre-tax":
                return _pre_tax(stream, paid, "confusable" in self.holder.tags)
            case "roth":
                since = first_roth_year(self.holder.stream.child("roth"), self.holder.person)
                return _roth(stream, paid, since)
            case "inherited plan":
                return _inherited_plan(stream, paid)
            case "inherited ira":
                return replace(paid, code="4", rate=DEFAULT_RATE, from_traditional_ira=True)
            case "life policy":
                # The benefit of a policy that was bought from its owner.
                face = 5_000_00 * stream.skewed(5, 50)
                return replace(
                    paid, code="C", gross=face, rate=0, basis=part_of(stream, face, 30, 75)
                )


def _pre_tax(stream: Stream, paid: Distribution, is_confusable: bool) -> Distribution:
    if paid.account.owner.age(paid.day.year) >= RMD_AGE and not paid.closes:
        paid = replace(paid, rate=DEFAULT_RATE)  # a required distribution cannot be rolled over
    if is_confusable:
        return replace(paid, basis=part_of(stream, paid.gross, 1, 6))
    if stream.chance(6) and paid.code == "1" and paid.gross <= _LARGEST_LOAN:
        return replace(paid, code="1L", rate=0, closes=False)  # a loan in default pays no cash
    in_company_stock = stream.chance(12) and paid.closes
    return replace(
        paid,
        basis=part_of(stream, paid.gross, 2, 25) if stream.chance(10) else 0,
        appreciation=part_of(stream, paid.gross, 15, 55) if in_company_stock else 0,
    )


def _roth(stream: Stream, paid: Distribution, since: int) -> Distribution:
    is_qualified = paid.code == "7" and paid.day.year >= since + 5
    basis = part_of(stream, paid.gross, 55, 90)
    return replace(
        paid,
        code=paid.code + "B",
        basis=basis,
        is_tax_free=is_qualified,
        first_roth_year=since,
        in_plan_rollover=sometimes(
            stream, 0 if is_qualified else 25, part_of(stream, basis, 10, 80)
        ),
    )


def _inherited_plan(stream: Stream, paid: Distribution) -> Distribution:
    # Averaging is left only to the heirs of those born before 1936.
    is_averaged = stream.chance(45) and paid.account.owner.born.year <= 1975
    return replace(
        paid,
        code="4A" if is_averaged else "4",
        capital_gain=part_of(stream, paid.gross, 5, 30) if is_averaged else None,
        heirs_percent=sometimes(stream, 65, stream.pick((20, 25, 50, 50))),
        annuity_value=sometimes(stream, 35, part_of(stream, paid.gross, 40, 200)),
    )
