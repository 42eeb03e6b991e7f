"""Pensions and annuities, paid on the first of each month."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import Self

from msgspec import Struct

from generator.core.stream import Stream
from generator.household.benefits import SocialSecurity
from generator.household.employment import Job
from generator.household.household import Demand, Holder, Household
from generator.household.people import Person
from generator.household.retirement.demands import holders_of
from generator.household.retirement.distributions import (
    CHOSEN_RATES,
    Account,
    Distribution,
    code_by_age,
)
from generator.world.agencies import agency
from generator.world.amounts import part_of
from generator.world.identifiers import account_number
from generator.world.states import Locality, locality
from generator.world.tax import YEARS

_YOUNGEST_TO_RETIRE_FROM_A_JOB = 61
_PAYMENTS_THAT_RECOVER_THE_BASIS = 310


def needed_from_savings(household: Household, person: Person) -> int:
    """What a retired person lives on in a year, besides Social Security."""
    own = [each for each in household.all(SocialSecurity) if each.person is person]
    return max(person.income - sum(each.benefits(YEARS[1]) for each in own), person.income // 6)


class Pension(Struct, frozen=True):
    account: Account
    starts: date  # the first day of the tax years, for one that was already being paid
    monthly: int  # in the first tax year
    yearly_rise: int  # per cent
    recovered: int  # the part of each payment that returns taxed money
    shows_lifetime_basis: bool
    rate: int  # of federal withholding
    locality: Locality | None
    code: str | None  # for a survivor, a disability or an annuity; otherwise age decides it
    demand: Demand | None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        def how_many(person: Person) -> int:
            return stream.weighted({0: 45, 1: 48, 2: 7}) if person.occupation == "retired" else 0

        for holder in holders_of("pension", household, stream, how_many):
            person, own = holder.person, holder.stream
            yearly = person.income // 3
            if person.occupation == "retired":
                yearly = needed_from_savings(household, person)
            yearly = part_of(own, max(yearly // holder.of, 3_000_00), 60, 100)
            # A state has one retirement system, so it cannot be one of two similar payers.
            is_public = (
                own.chance(30) and holder.number == 0 and "similar-payers" not in holder.tags
            )
            yield cls._of(household, holder, date(YEARS[0], 1, 1), yearly, is_public)
        for person in household.people:
            if (
                person.occupation == "employee"
                and person.age(YEARS[0]) >= _YOUNGEST_TO_RETIRE_FROM_A_JOB
            ):
                yield from cls._after_a_job(household, person, stream.child("job", person.number))

    @classmethod
    def _after_a_job(cls, household: Household, person: Person, stream: Stream) -> Iterator[Self]:
        for job in household.all(Job):
            if job.person is person and job.is_first and job.has_pension and job.ended:
                served = job.ended.year - job.started.year
                if served >= 5:
                    holder = Holder(person, 0, 1, stream, None)
                    yield cls._of(household, holder, job.ended, job.salary * served // 50, True)

    @classmethod
    def _of(
        cls, household: Household, holder: Holder, starts: date, yearly: int, is_public: bool
    ) -> Self:
        person, stream, home = holder.person, holder.stream, household.address
        code = _special_code(household, holder, is_public)
        if is_public:
            payer = agency(home.state, "retirement", long_name=household.long_names)
        else:
            payer = household.firm(
                holder, {"life_insurer" if code == "7D" else "retirement_plan": 1}, 20
            )
        monthly = yearly // 12
        recovered = 0
        if code == "7D":
            recovered = part_of(stream, monthly, 30, 60)
        elif "confusable" in holder.tags or stream.chance(70 if is_public else 12):
            recovered = part_of(stream, monthly, 1, 6)
        return cls(
            Account(person, payer, account_number(stream)),
            starts,
            monthly,
            yearly_rise=stream.pick((0, 2, 3)) if is_public else 0,
            recovered=recovered,
            shows_lifetime_basis=recovered > 0 and stream.chance(50),
            rate=stream.weighted(CHOSEN_RATES),
            # New York's Form IT-2104-P has a line for New York City and one for Yonkers.
            locality=locality(stream, home) if home.state == "NY" else None,
            code=code,
            demand=holder.demand,
        )

    def monthly_in(self, year: int) -> int:
        return self.monthly + self.monthly * self.yearly_rise * (year - YEARS[0]) // 100

    def paydays(self, year: int) -> list[date]:
        return [day for month in range(1, 13) if (day := date(year, month, 1)) >= self.starts]

    def distributions(self, year: int) -> list[Distribution]:
        """Two in the year of turning 59½, since the code changes."""
        days = self.paydays(year)
        if days and self._code_on(days[0]) == self._code_on(days[-1]):
            return [self._paid_on(days)]
        return [self._paid_on(list(group)) for _, group in groupby(days, self._code_on)]

    def _paid_on(self, days: list[date]) -> Distribution:
        last, lifetime = days[-1], self.recovered * _PAYMENTS_THAT_RECOVER_THE_BASIS
        return Distribution(
            self.account,
            self._code_on(last),
            last,
            gross=self.monthly_in(last.year) * len(days),
            rate=self.rate,
            basis=self.recovered * len(days),
            locality=self.locality,
            lifetime_basis=lifetime if self.shows_lifetime_basis else None,
            demand=self.demand if last.month == 12 else None,
        )

    def _code_on(self, day: date) -> str:
        return self.code or code_by_age(self.account.owner, day, early="2")


def _special_code(household: Household, holder: Holder, is_public: bool) -> str | None:
    person, stream = holder.person, holder.stream
    if holder.tags or person.occupation != "retired":
        return None
    if person.age(YEARS[-1]) < 65:
        return "3" if stream.chance(10) else None
    if stream.chance(14) and not household.married:
        return "4"  # a late spouse's pension
    return "7D" if stream.chance(3) and not is_public else None
