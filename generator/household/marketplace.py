"""Health insurance from the Marketplace, and the tax credit that is paid toward it in advance."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple, Self

from msgspec import Struct

from generator.core.stream import Stream
from generator.household.employment import Job
from generator.household.employment.paydays import banking_day
from generator.household.household import Demand, Holder, Household
from generator.household.people import Person
from generator.world.amounts import part_of
from generator.world.firms import Firm
from generator.world.tax import YEARS

# Per cent of the households with no other cover that enrol. The self-employed, the retired and
# the young are the likeliest, since few of them were ever offered a plan.
_LIKELY_PERCENT, _UNLIKELY_PERCENT = 62, 7
_YOUNG = 25
_MEDICARE_AGE = 65
_MOST_CHILDREN = 3  # a form has five lines
# Per cent of the poverty line. Below these, Medicaid takes an adult and CHIP a child.
_MEDICAID_UP_TO, _CHIP_UP_TO = 138, 250
# For one person, and for each further one. A year's cover goes by the line of the year before.
_POVERTY_LINE = {2024: (14_580_00, 5_140_00), 2025: (15_060_00, 5_380_00)}
_POVERTY_LINE |= {2026: (15_650_00, 5_500_00)}
# What a household pays itself, in hundredths of a per cent of its income, by per cent of that line.
_OWN_SHARE = {150: 0, 200: 200, 250: 400, 300: 600, 400: 850}
_OWN_SHARE_IN_2026 = {132: 210, 133: 314, 150: 419, 200: 660, 250: 844, 300: 996}
_CREDIT_ENDS_IN_2026 = 400
# A premium by age, in thousandths of the premium at 21.
_BY_AGE = {14: 765, 21: 1000, 25: 1004, 30: 1135, 40: 1278, 45: 1444, 50: 1786, 55: 2230, 64: 3000}
_PRICE_LEVEL = {2024: 100, 2025: 104, 2026: 131}
_PLANS = {(72, 88): 35, (95, 112): 52, (108, 128): 13}  # bronze, silver, gold, by the benchmark


class CoveredMonth(NamedTuple):
    due: date  # the day on which the household pays its part
    premium: int
    benchmark: int  # the second lowest premium of a silver plan
    advance_credit: int

    @property
    def paid(self) -> int:
        """What leaves the bank."""
        return self.premium - self.advance_credit


class MarketplacePolicy(Struct, frozen=True):
    holder: Person
    insurer: Firm
    number: str
    covered: tuple[Person, ...]
    in_force: Mapping[int, range]  # each year's months
    price_percent: int  # of the benchmark
    stated_income: int | None  # as told to the Marketplace, by those who ask for the credit
    family_size: int
    payday: int
    demand: Demand | None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        holders = list(household.holders(stream, lambda _: 0, "1095-a"))
        adults = [each for each in household.people if each.age(YEARS[-1]) < _MEDICARE_AGE]
        if not holders and adults and _enrols(stream, adults) and _has_no_cover(household):
            holders = [Holder(adults[0], 0, 1, stream.child("policy"), None)]
        if not holders:
            return
        size = len(household.people) + len(household.dependants)
        income = part_of(stream, household.income, 85, 110)
        is_over_chip = _poverty_percent(income, size, YEARS[0]) > _CHIP_UP_TO
        insured = (*adults, *(household.dependants[-_MOST_CHILDREN:] if is_over_chip else ()))
        asks_for_credit = stream.chance(92)
        for turn, holder in enumerate(holders):
            own, person = holder.stream, holder.person
            prices = (98, 99) if "confusable" in holder.tags else own.weighted(_PLANS)
            has_credit = asks_for_credit and "zero-vs-blank" not in holder.tags
            yield cls(
                holder=person,
                insurer=household.firm(holder, {"health_insurer": 1}, local=100),
                number=str(own.between(10_000_000, 199_999_999)),
                covered=(person, *(each for each in insured if each is not person)),
                in_force=_in_turn(turn, len(holders)) if holder.demand else _any_spell(own),
                price_percent=own.between(*prices),
                stated_income=income if has_credit else None,
                family_size=size,
                payday=own.between(1, 5),
                demand=holder.demand,
            )

    def months(self, year: int) -> list[CoveredMonth]:
        """Those in which the policy is in force. Premiums change only in January."""
        benchmark = _benchmark(self.covered, year)
        premium = benchmark * self.price_percent // 100
        credit = self._credit(year, benchmark) // 1_00 * 1_00
        days = (banking_day(date(year, month, self.payday), 1) for month in self.in_force[year])
        return [CoveredMonth(day, premium, benchmark, min(credit, premium)) for day in days]

    def _credit(self, year: int, benchmark: int) -> int:
        """For a month."""
        if self.stated_income is None:
            return 0
        percent = _poverty_percent(self.stated_income, self.family_size, year)
        if percent < 100 or (year >= 2026 and percent > _CREDIT_ENDS_IN_2026):
            return 0
        share = _along(_OWN_SHARE_IN_2026 if year >= 2026 else _OWN_SHARE, percent)
        return max(benchmark - self.stated_income * share // 10_000 // 12, 0)


def _enrols(stream: Stream, adults: Sequence[Person]) -> bool:
    is_on_own = any(each.occupation in ("self-employed", "retired") for each in adults)
    is_likely = is_on_own or adults[0].age(YEARS[0]) <= _YOUNG
    return stream.chance(_LIKELY_PERCENT if is_likely else _UNLIKELY_PERCENT)


def _has_no_cover(household: Household) -> bool:
    """None from Medicaid, and none from any job in any of the tax years."""
    size = len(household.people) + len(household.dependants)
    if _poverty_percent(household.income, size, YEARS[-1]) <= _MEDICAID_UP_TO:
        return False
    return not any(job.terms.employer_health for job in household.all(Job))


def _in_turn(turn: int, policies: int) -> dict[int, range]:
    """A household's policies follow each other within each year, a month or more apiece."""
    parts = min(policies, 12)
    first, end = (1 + 12 * (turn % parts + step) // parts for step in (0, 1))
    return dict.fromkeys(YEARS, range(first, end))


def _any_spell(stream: Stream) -> dict[int, range]:
    """Most policies last through all the tax years."""
    count = 12 * len(YEARS)
    first = stream.below(count - 6) if stream.chance(30) else 0
    end = stream.between(first + 3, count) if stream.chance(30) else count
    return {
        year: range(max(first - 12 * at, 0) + 1, min(end - 12 * at, 12) + 1)
        for at, year in enumerate(YEARS)
    }


def _poverty_percent(income: int, size: int, year: int) -> int:
    first, further = _POVERTY_LINE[year]
    return 100 * income // (first + further * (size - 1))


def _benchmark(people: Sequence[Person], year: int) -> int:
    at_21 = Stream.of("benchmark", people[0].address.state).between(310_00, 480_00)
    thousandths = sum(_along(_BY_AGE, person.age(year - 1)) for person in people)
    return at_21 * _PRICE_LEVEL[year] * thousandths // 100_000


def _along(points: Mapping[int, int], at: int) -> int:
    """On straight lines between the points, and level beyond them."""
    for (left, low), (right, high) in pairwise(points.items()):
        if at < right:
            return low + (high - low) * max(at - left, 0) // (right - left)
    return points[max(points)]
