"""Health savings accounts, most of them funded through a job, and the two kinds of MSA."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Self, TypeAlias

from msgspec import Struct

from generator.core.stream import Stream
from generator.household.employment import Job, may_offer
from generator.household.household import Demand, Holder, Household
from generator.household.people import Person
from generator.world.amounts import part_of
from generator.world.firms import Firm
from generator.world.identifiers import account_number
from generator.world.tax import YEARS, constants

Kind: TypeAlias = Literal["hsa", "archer", "medicare"]

# The IRS's distribution codes. Death has one for that year and one for a later year.
_NORMAL, _EXCESS, _DISABLED, _PROHIBITED = "1", "2", "3", "5"
_DEATH = ("4", "6")
_MEDICARE_AGE = 65
_LEAST_FAMILY_PREMIUM = 12_000_00
_YOUNGEST_WITH_AN_ARCHER = 45  # they closed to newcomers in 2007


class HealthPayout(NamedTuple):
    gross: int
    earnings_on_excess: int | None = None
    value_at_death: int | None = None


class HealthAccount(Struct, frozen=True):
    owner: Person
    kind: Kind
    custodian: Firm
    number: str
    opening_balance: int
    job: Job | None  # whose paychecks fund it
    own_percent: int  # of the limit for one person, what the owner pays in directly
    codes: dict[int, str]  # for each year in which it pays out
    stream: Stream
    demand: Demand | None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        jobs = {}
        if household.demands or any(may_offer(household, each, "hsa") for each in household.people):
            jobs = {job.person.number: job for job in household.all(Job) if job.has_hsa}

        def how_many(person: Person) -> int:
            percent = 15 if person.occupation == "self-employed" else 0.7
            return person.number in jobs or stream.chance(percent)

        for holder in household.holders(stream, how_many, "1099-sa"):
            own, person = holder.stream, holder.person
            job = jobs.get(person.number) if holder.number == 0 else None
            kind = "hsa" if job or holder.demand else _kind(own, person)
            # A spouse's job may use up the limit for the whole family.
            saves = kind == "hsa" and person.occupation == "self-employed" and not jobs
            saves = saves and holder.number == 0 and person.age(YEARS[-1]) < _MEDICARE_AGE
            codes = _codes(holder, kind, is_funded=bool(job or saves))
            yield cls(
                owner=person,
                kind=kind,
                custodian=household.firm(holder, {"hsa_custodian": 85, "bank": 15}, 15, usual=60),
                number=account_number(own),
                opening_balance=own.skewed(1_500_00, 15_000_00),
                job=job,
                own_percent=own.between(30, 100) if saves else 0,
                codes=codes,
                stream=own,
                demand=holder.demand,
            )

    @property
    def has_family_cover(self) -> bool:
        """Whether the plan behind it insures more than the owner, as a job's premium shows."""
        terms = self.job.terms if self.job else None
        return terms is not None and terms.health + terms.employer_health >= _LEAST_FAMILY_PREMIUM

    def contributions(self, year: int) -> int:
        """From the owner and the employer, apart from an excess that was taken back."""
        if self.job:
            return self.job.total_pay(year).hsa_deposits
        return constants(year).hsa_self_limit * self.own_percent // 100

    def payout(self, year: int) -> HealthPayout:
        """For a year in `codes`."""
        stream, code = self.stream.child("payout", year), self.codes[year]
        if code == _EXCESS:
            excess = stream.skewed(100_00, 1_500_00)
            earnings = part_of(stream, excess, 1, 8)
            return HealthPayout(excess + earnings, earnings_on_excess=earnings)
        if code == _PROHIBITED:
            return HealthPayout(self.opening_balance)
        if code in _DEATH:
            grown = part_of(stream, self.opening_balance, 100, 104)
            return HealthPayout(grown, value_at_death=self.opening_balance)
        # This cannot overdraw the account, whatever is paid in.
        return HealthPayout(part_of(stream, self.opening_balance // len(YEARS), 20, 100))


def _kind(stream: Stream, person: Person) -> Kind:
    age = person.age(YEARS[0])
    if age > _MEDICARE_AGE and stream.chance(45):
        return "medicare"
    return "archer" if age >= _YOUNGEST_WITH_AN_ARCHER and stream.chance(15) else "hsa"


def _codes(holder: Holder, kind: Kind, is_funded: bool) -> dict[int, str]:
    stream, person = holder.stream, holder.person
    if holder.demand:
        return dict.fromkeys(YEARS, _NORMAL)
    if not is_funded and kind == "hsa" and stream.chance(45):
        # An inherited account, or one that a prohibited deal ends, is paid out at once.
        return {stream.pick(YEARS): stream.pick((*_DEATH, *_DEATH, _PROHIBITED))}
    is_disabled = not is_funded and person.occupation in ("retired", "homemaker")
    usual = _DISABLED if is_disabled and person.age(YEARS[-1]) < _MEDICARE_AGE else _NORMAL
    years = [year for year in YEARS if stream.chance(80)]
    return {year: _EXCESS if is_funded and stream.chance(1.5) else usual for year in years}
