"""Social Security: a monthly benefit, less Medicare's premiums and any tax that is withheld."""

from bisect import bisect
from calendar import WEDNESDAY
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Literal, NamedTuple, Self, TypeAlias

from msgspec import Struct

from generator.core.stream import Stream
from generator.core.values import percent_of
from generator.household.employment.paydays import banking_day
from generator.household.household import Demand, Household
from generator.household.people import Person
from generator.world.agencies import federal_agency
from generator.world.firms import Firm
from generator.world.tax import YEARS

# A survivor's benefit is paid on the record of a former spouse, beside the person's own.
BenefitKind: TypeAlias = Literal["retirement", "disability", "survivor"]

_COST_OF_LIVING = {2025: 2.5, 2026: 2.8}  # the rise each January, in percent
_EARLIEST_RETIREMENT = 62
# Part B's monthly premium: the standard one, then one for each step of income above it.
_PART_B = {
    2024: (174_70, 244_60, 349_40, 454_20, 559_00, 594_00),
    2025: (185_00, 259_00, 370_00, 480_90, 591_90, 628_90),
    2026: (202_90, 284_10, 405_80, 527_50, 649_20, 689_90),
}
_STEPS_FOR_ONE = (106_000_00, 133_000_00, 167_000_00, 200_000_00, 500_000_00)
_STEPS_FOR_A_COUPLE = (212_000_00, 266_000_00, 334_000_00, 400_000_00, 750_000_00)
_WITHHOLDING_PERCENTS = {0: 78, 7: 4, 10: 9, 12: 5, 22: 4}  # the choices of Form W-4V
_RECOVERED_PERCENT = 10  # of each payment, until an overpayment is made good
_CLAIM_SUFFIXES: dict[BenefitKind, str] = {"retirement": "A", "disability": "HA", "survivor": "D6"}


class BenefitPayment(NamedTuple):
    day: date
    gross: int
    part_b: int
    part_d: int
    recovered: int  # kept back for an earlier overpayment
    federal_tax: int

    @property
    def net(self) -> int:
        """What reaches the bank."""
        return self.gross - self.part_b - self.part_d - self.recovered - self.federal_tax


class SocialSecurity(Struct, frozen=True):
    """A benefit that is paid each month from `started`."""

    person: Person
    kind: BenefitKind
    started: date
    first_monthly: int  # at the level of the first tax year
    income_step: int  # which of Part B's premiums is due
    stream: Stream  # use only its `child`
    demand: Demand | None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        steps = _STEPS_FOR_A_COUPLE if household.married else _STEPS_FOR_ONE
        step = bisect(steps, household.income)
        for person in household.people:
            own = stream.child(person.number)
            demands = household.demanded(person, "ssa-1099")
            kind, started = _claim(person, own, is_demanded=bool(demands))
            if started.year > YEARS[-1]:
                continue
            percent = 50 if person.occupation == "retired" else 33
            monthly = min(person.income * percent // 1200, own.between(2_400_00, 2_700_00))
            monthly = max(monthly, own.between(750_00, 1_100_00))
            yield cls(person, kind, started, monthly, step, own, demands[0] if demands else None)
            for number, each in enumerate(demands[1:]):
                other = own.child("further claim", number)
                monthly = other.between(150_00, 700_00)
                yield cls(person, "survivor", started, monthly, step, other, each)

    @property
    def payer(self) -> Firm:
        return federal_agency("social_security")

    @property
    def claim_number(self) -> str:
        """The SSN of the worker whose record pays, and a code for the kind of benefit."""
        tin = self.person.tin
        if self.kind == "survivor":
            stream = self.stream.child("worker")
            tin = f"{stream.between(1, 665):03}-00-{stream.between(1, 9999):04}"
        return tin + _CLAIM_SUFFIXES[self.kind]

    def monthly(self, year: int) -> int:
        """In whole dollars, before anything is deducted."""
        cents = self.first_monthly
        for each in range(YEARS[1], year + 1):
            cents += percent_of(cents, _COST_OF_LIVING[each])
        return cents - cents % 1_00

    def benefits(self, year: int) -> int:
        return self.monthly(year) * len(self._months(year))

    def payments(self, year: int) -> list[BenefitPayment]:
        """One for each month that is paid in this tax year."""
        gross, rate = self.monthly(year), self.stream.child("tax").weighted(_WITHHOLDING_PERCENTS)
        months, overpaid = self._months(year), self.stream.child("overpaid", year)
        recovering = months[-overpaid.between(2, 7) :] if overpaid.chance(3) else range(0)
        premiums, payments = self._premiums(year), []
        for month in months:
            is_old_enough = (self.person.age(year), month) >= (65, self.person.born.month)
            part_b, part_d = premiums if is_old_enough else (0, 0)
            recovered = percent_of(gross, _RECOVERED_PERCENT) if month in recovering else 0
            # Tax is withheld from what is left, to the nearest dime.
            tax = 10 * percent_of(gross - part_b - part_d - recovered, rate / 10)
            day = _payment_day(self.person, year, month)
            payments.append(BenefitPayment(day, gross, part_b, part_d, recovered, tax))
        return payments

    def _premiums(self, year: int) -> tuple[int, int]:
        """What Medicare's Parts B and D take each month, from the age of 65."""
        stream = self.stream.child("medicare")
        stays_on_plan_at_work = self.person.occupation == "employee" and stream.chance(50)
        is_billed_instead = self.first_monthly < 2 * _PART_B[YEARS[-1]][self.income_step]
        if self.kind != "retirement" or stays_on_plan_at_work or is_billed_instead:
            return 0, 0
        dimes = stream.between(80, 520) if stream.chance(35) else 0
        dimes += dimes // 20 * (year - YEARS[0])
        return _PART_B[year][self.income_step], 10 * dimes

    def _months(self, year: int) -> range:
        if year < self.started.year:
            return range(0)
        return range(self.started.month if year == self.started.year else 1, 13)


def _claim(person: Person, stream: Stream, is_demanded: bool) -> tuple[BenefitKind, date]:
    """The kind of benefit, and the month of its first payment. One that is demanded has begun."""
    is_retired, age_before = person.occupation == "retired", person.age(YEARS[0]) - 1
    if is_demanded and age_before < _EARLIEST_RETIREMENT:
        return "disability", date(YEARS[0] - 1, stream.between(1, 12), 1)
    age = stream.between(62, 67) if is_retired else stream.between(67, 70)
    if is_retired or is_demanded:
        age = max(min(age, age_before), _EARLIEST_RETIREMENT)
    # The first payment comes two months after the birthday, at the earliest.
    years, month = divmod(person.born.month + 1, 12)
    return "retirement", date(person.born.year + age + years, month + 1, 1)


def _payment_day(person: Person, year: int, month: int) -> date:
    """The second, third or fourth Wednesday, by the third of the month in which one was born."""
    first = date(year, month, 1)
    weeks = 1 + min((person.born.day - 1) // 10, 2)
    return banking_day(first + timedelta((WEDNESDAY - first.weekday()) % 7, weeks=weeks), -1)
