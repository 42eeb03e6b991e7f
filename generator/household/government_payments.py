"""What a Form 1099-G reports: unemployment, refunds, leave, grants and farm payments."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import Self

from msgspec import Struct, structs

from generator.core.stream import Stream
from generator.household.business import FARM_TAGS, Business, is_backup_withheld
from generator.household.employment import Job
from generator.household.employment.jobs import has_gap
from generator.household.household import Demand, Holder, Household
from generator.household.people import Person
from generator.household.trades import FARMING
from generator.world.agencies import AgencyRole, agency, federal_agency, has_agency
from generator.world.amounts import LARGE_AMOUNT, just_under, part_of
from generator.world.firms import Firm
from generator.world.states import taxes_wages
from generator.world.tax import YEARS

_CLAIMS_PERCENT = 75  # of those who are out of work
_MOST_WEEKS = 26
_LEAST_REFUND_DOLLARS = 10
_MOST_REFUNDED_PERCENT = 60
_WEEK = timedelta(weeks=1)
# Trade adjustment assistance makes up half of a fall in pay, for older workers on low pay.
_RTAA_AGE, _RTAA_LASTS = 50, timedelta(weeks=104)
_RTAA_MOST_SALARY = 44_000_00  # leaves room for raises under the limit of 50,000
_FIRST_YEAR_OF_LEAVE = 2026  # before it, the states had no one way to report paid leave
_TAXES_BUSINESS_APART = ("DC", "NY")  # unincorporated businesses; self-employment around the city
_EASY_TAGS = frozenset({"two-years", "zero-vs-blank"})  # tags that any payment can show


class UnemploymentClaim(Struct, frozen=True):
    """Weekly benefits in a gap between two jobs, while the person has no other."""

    lost_job: Job
    next_job: Job
    weekly: int
    paydays: tuple[date, ...]

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        for person in household.people:
            if person.occupation != "employee" or not stream.chance(_CLAIMS_PERCENT):
                continue
            if not has_gap(household, person):
                continue
            jobs = [job for job in household.all(Job) if job.person is person]
            if len(jobs) != 2 or not (jobs[0].is_first and jobs[0].ended):
                continue
            lost, found = jobs
            first = lost.paydays[-1] + 2 * _WEEK  # after a waiting week
            weeks = min((found.started - first) // _WEEK, _MOST_WEEKS)
            if weeks > 1 and person.age(first.year) < 61:
                # About half a week's pay in whole dollars, up to the state's cap.
                cap = Stream.of("weekly cap", person.address.state).between(275, 850)
                weekly = 1_00 * min(lost.salary // 104 // 1_00, cap)
                yield cls(lost, found, weekly, tuple(first + n * _WEEK for n in range(weeks)))

    @property
    def person(self) -> Person:
        return self.lost_job.person

    def paid(self, year: int) -> dict[str, int]:
        """By the names of the boxes."""
        weeks = sum([day.year == year for day in self.paydays])
        paid = {"unemployment_compensation": self.weekly * weeks}
        job, fall = self.next_job, self.lost_job.salary - self.next_job.salary
        is_older = self.person.age(job.started.year) > _RTAA_AGE
        if is_older and fall > 0 and job.salary <= _RTAA_MOST_SALARY:
            first = max(job.started, date(year, 1, 1))
            last = min(job.started + _RTAA_LASTS, date(year + 1, 1, 1))
            paid["rtaa_payments"] = fall // 2 * (last - first).days // 365
        return {name: cents for name, cents in paid.items() if cents >= 10_00}


class GovernmentPayment(Struct, frozen=True):
    """All that one agency pays one person."""

    person: Person
    payer: Firm
    by_year: Mapping[int, Mapping[str, int]]
    has_tax_withheld: bool = False  # by choice from unemployment; otherwise backup withholding
    refund_lag: int = 1  # years from a tax year to its refund
    is_business_refund: bool = False
    demand: Demand | None = None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator["GovernmentPayment"]:
        has_refund = stream.chance(43) and taxes_wages(household.address.state)
        has_refund = has_refund and any(each.occupation == "employee" for each in household.people)
        # A couple files one return, so there is one refund.
        refunded = household.people[0] if has_refund else None
        if household.demands and taxes_wages(household.address.state):
            asking = (each for each in household.people if household.demanded(each, "1099-g"))
            refunded = next(asking, refunded)
        for person in household.people:
            recipient = _Recipient(household, person, stream)
            payments = list(recipient.usual_payments(has_refund and person is refunded))
            for demand in household.demanded(person, "1099-g"):
                payments = recipient.meeting(demand, payments, may_refund=person is refunded)
            yield from payments

    def paid(self, year: int) -> Mapping[str, int]:
        """By the names of the boxes. It is empty in a year with no payment."""
        return self.by_year.get(year, {})


class _Recipient(Struct, frozen=True):
    """Draws one person's government payments."""

    household: Household
    person: Person
    stream: Stream

    def _agency(self, role: AgencyRole, state: str | None = None) -> Firm:
        return agency(state or self.person.address.state, role, long_name=self.household.long_names)

    def _holder(self, purpose: str, demand: Demand | None = None) -> Holder:
        stream = self.stream.child(self.person.number, purpose, demand.number if demand else "")
        return Holder(self.person, 0, 1, stream, demand)

    def _business(self) -> Business | None:
        return next((b for b in self.household.all(Business) if b.person is self.person), None)

    def usual_payments(self, has_refund: bool) -> Iterator[GovernmentPayment]:
        person, stream = self.person, self.stream
        has_grant, takes_leave, withholds = stream.chance(0.8), stream.chance(6), stream.chance(45)
        claims = [each for each in self.household.all(UnemploymentClaim) if each.person is person]
        for claim in claims:
            by_year = {year: claim.paid(year) for year in YEARS}
            # A claim is made on the state where the work was done.
            payer = self._agency("labor", claim.lost_job.terms.places.state)
            yield GovernmentPayment(person, payer, by_year, withholds)
        if has_refund and (refund := self._refund(self._holder("refund"))):
            yield refund
        if takes_leave and not claims:
            yield from self._leave(self._holder("leave").stream)
        if has_grant:
            yield self._grant(self._holder("grant"), taken=[])
        if (business := self._business()) and business.trade is FARMING:
            yield self._farm(self._holder("farm"), taken=[])

    def meeting(
        self, demand: Demand, payments: list[GovernmentPayment], may_refund: bool
    ) -> list[GovernmentPayment]:
        """The payments, with one that meets the demand: an existing one if any will do."""
        taken = [each.payer for each in payments if each.demand]
        holder, is_plain = self._holder("demand", demand), demand.tags <= _EASY_TAGS
        free = (each for each in payments if is_plain and not each.demand)
        new = None
        if found := next((each for each in free if all(map(each.paid, demand.years))), None):
            new = structs.replace(found, demand=demand)
        elif is_plain and may_refund and self._agency("revenue") not in taken:
            new = self._refund(holder)
        new = new or (self._farm if FARM_TAGS & demand.tags else self._grant)(holder, taken)
        return [*(each for each in payments if each.payer != new.payer), new]

    def _refund(self, holder: Holder) -> GovernmentPayment | None:
        """A part of what one main job withheld. None if that is too little to report."""
        job = next((each for each in self.household.all(Job) if each.is_first), None)
        most = job.least_home_state_tax() * _MOST_REFUNDED_PERCENT // 100 // 1_00 if job else 0
        if job is None or most < 2 * _LEAST_REFUND_DOLLARS:
            return None
        stream, least = holder.stream, max(most // 16, _LEAST_REFUND_DOLLARS)
        lag = 2 if stream.chance(5) else 1
        by_year = {
            year: {"state_tax_refund": 1_00 * stream.skewed(least, most)}
            for year in YEARS
            if job.lasts_through(year - lag) and (stream.chance(85) or holder.demand)
        }
        if not by_year or (holder.demand and not by_year.keys() >= set(holder.demand.years)):
            return None
        is_apart = self.person.address.state in _TAXES_BUSINESS_APART and stream.chance(70)
        return GovernmentPayment(
            self.person,
            self._agency("revenue"),
            by_year,
            refund_lag=lag,
            is_business_refund=is_apart and self._business() is not None,
            demand=holder.demand,
        )

    def _leave(self, stream: Stream) -> Iterator[GovernmentPayment]:
        """A few weeks to care for a relative, beside what the employer goes on paying."""
        person, year = self.person, _FIRST_YEAR_OF_LEAVE
        if person.occupation != "employee" or person.age(year) >= 61:
            return
        if has_agency(person.address.state, "paid_leave", year):
            weekly = 1_00 * min(person.income // 80 // 1_00, 900)
            paid = {"family_leave_benefits": weekly * stream.between(2, 8)}
            yield GovernmentPayment(person, self._agency("paid_leave"), {year: paid})

    def _grant(self, holder: Holder, taken: list[Firm]) -> GovernmentPayment:
        """The state helps a business, and a town helps anyone, as with the repair of a home."""
        stream, payer = holder.stream, self._agency("grants")
        is_large = "large-amounts" in holder.tags
        needs_a_town = holder.tags & {"similar-payers", "corrected-to-zero"} or payer in taken
        if needs_a_town or not (is_large or self._business()):
            payer = self.household.firm(holder, {"local_government": 1}, local=100)
        least, most = (2 * LARGE_AMOUNT, 3 * LARGE_AMOUNT) if is_large else (2_000_00, 25_000_00)
        by_year = {
            year: {"taxable_grants": stream.skewed(least, most) // 50_00 * 50_00}
            for year in (holder.demand.years if holder.demand else [stream.pick(YEARS)])
        }
        return GovernmentPayment(self.person, payer, by_year, demand=holder.demand)

    def _farm(self, holder: Holder, taken: list[Firm]) -> GovernmentPayment:
        """From the Department of Agriculture, centrally or through one of its county offices."""
        stream, payer = holder.stream, federal_agency("farm", long_name=self.household.long_names)
        if payer in taken or "similar-payers" in holder.tags:
            payer = self.household.firm(holder, {"farm_service_office": 1}, local=100)
        business, by_year = self._business(), {}
        for year in YEARS:
            level = max(business.receipts(year) if business else 0, 25_000_00)
            paid = {"agriculture_payments": min(part_of(stream, level, 8, 20), 125_000_00)}
            if "large-amounts" in holder.tags:  # Disaster relief is outside the usual limit.
                paid = {"agriculture_payments": part_of(stream, LARGE_AMOUNT, 140, 190)}
            if "confusable" in holder.tags:
                paid["market_gain"] = just_under(stream, paid["agriculture_payments"])
            elif stream.chance(30):
                paid["market_gain"] = part_of(stream, paid["agriculture_payments"], 5, 40)
            by_year[year] = paid
        withheld = is_backup_withheld(holder)
        return GovernmentPayment(self.person, payer, by_year, withheld, demand=holder.demand)
