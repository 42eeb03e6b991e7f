"""Years at a college: an adult's course, or the four years of a child who has finished school."""

from collections.abc import Iterator
from datetime import date
from itertools import count
from typing import NamedTuple, Self

from msgspec import Struct

from generator.core.stream import Stream
from generator.household.household import Demand, Holder, Household
from generator.household.people import Person
from generator.world.amounts import just_under, part_of
from generator.world.firms import Firm, firm
from generator.world.identifiers import account_number
from generator.world.tax import YEARS

# One full-time term in the first tax year, in dollars.
_TWO_YEAR_PRICES = (1_400, 3_200)
_FOUR_YEAR_PRICES = {(3_800, 8_500): 65, (9_000, 17_000): 20, (18_000, 33_000): 15}
_TWO_YEAR_SCHOOLS = ("Community College", "Technical College", "Junior College", "Career Institute")
_YEARLY_RISE = 3  # per cent
_AGE_OF_ENTRY = 18
_LEAST_AGE_OF_A_GRADUATE = 22
_YOUNGEST_PARENT = 21
_FULL_TIME_PAY = 35_000_00  # whoever earns more has little time to study


class Term(NamedTuple):
    begins: date
    paid: date  # a spring term may be paid for in December
    tuition: int  # with fees, and before any grant
    grant: int


class Study(Struct, frozen=True):
    """Terms are numbered: twice the year for its spring, and one more for its fall."""

    student: Person
    college: Firm
    student_id: str
    first_term: int
    last_term: int
    load: int  # per cent of full time
    is_graduate: bool
    insurer: Firm | None  # refunds the last term, if the student fell ill and left
    stream: Stream
    demand: Demand | None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        def how_many(person: Person) -> int:
            age = person.age(YEARS[0])
            return stream.chance(35 if age < 25 else 2.5 if age < 40 else 0.5 if age < 60 else 0)

        for holder in household.holders(stream, how_many, "1098-t"):
            yield cls._of_adult(household, holder)
        if household.people[0].age(YEARS[-1]) >= _YOUNGEST_PARENT + _AGE_OF_ENTRY:
            for child in household.dependants:
                if child.age(YEARS[-1]) >= _AGE_OF_ENTRY:
                    yield cls._of_child(household, child, stream.child(child.number))

    @classmethod
    def _of_adult(cls, household: Household, holder: Holder) -> Self:
        own, student = holder.stream, holder.person
        college = household.firm(holder, {"college": 1}, local=85)
        years = holder.demand.years if holder.demand else [own.pick(YEARS)]
        first = max(2 * min(years) + 1 - own.below(5), _fall_of_entry(student))
        last = max(2 * max(years) + own.below(4), first)
        may_be_graduate = student.age(first // 2) >= _LEAST_AGE_OF_A_GRADUATE
        loads = (100, 100, 75, 50) if student.income < _FULL_TIME_PAY else (75, 50, 50, 25, 25)
        insurer = None
        if own.chance(6) and not holder.demand:
            insurer = firm(own, "insurer", long_name=household.long_names)
        return cls(
            student=student,
            college=college,
            student_id=account_number(own),
            first_term=first,
            last_term=last,
            load=own.pick(loads),
            is_graduate=own.chance(80) and may_be_graduate and not _is_two_year(college),
            insurer=insurer,
            stream=own,
            demand=holder.demand,
        )

    @classmethod
    def _of_child(cls, household: Household, child: Person, own: Stream) -> Self:
        holders = (Holder(child, 0, 1, own.child(attempt), None) for attempt in count())
        colleges = (household.firm(holder, {"college": 1}, local=75) for holder in holders)
        first = _fall_of_entry(child)
        return cls(
            student=child,
            college=next(college for college in colleges if not _is_two_year(college)),
            student_id=account_number(own),
            first_term=first,
            last_term=first + 7,
            load=100,
            is_graduate=False,
            insurer=None,
            stream=own,
            demand=None,
        )

    @property
    def years(self) -> range:
        """Each has a term, and a payment."""
        return range(self.first_term // 2, self.last_term // 2 + 1)

    def terms_paid_in(self, year: int) -> list[Term]:
        numbers = range(max(self.first_term, 2 * year), min(self.last_term, 2 * year + 2) + 1)
        return [term for term in map(self._term, numbers) if term.paid.year == year]

    def adjustments(self, year: int) -> tuple[int, int]:
        """Tuition and grant that went back this year, for a course dropped late in the last."""
        stream = self.stream.child("dropped course", year)
        if not stream.chance(3.5) or self.demand or year - 1 not in self.years:
            return 0, 0
        term, percent = self._term(2 * year - 1), stream.between(15, 35)
        return term.tuition * percent // 100, term.grant * percent // 100

    def insurance_refund(self) -> int:
        """What the `insurer` pays in the last of the `years`."""
        return part_of(self.stream.child("refund"), self._term(self.last_term).tuition, 50, 100)

    def _term(self, number: int) -> Term:
        course, own = self.stream.child("course"), self.stream.child("term", number)
        year, is_fall = divmod(number, 2)
        is_cheap = _is_two_year(self.college)
        price = course.between(
            *_TWO_YEAR_PRICES if is_cheap else course.weighted(_FOUR_YEAR_PRICES)
        )
        price *= 100 + _YEARLY_RISE * (year - YEARS[0])
        tuition = price * self.load // 100 + own.between(40_00, 600_00)
        grant = part_of(course, tuition, 8, 115) // 50_00 * 50_00 if course.chance(60) else 0
        if self.demand and "confusable" in self.demand.tags:
            grant = just_under(own, tuition)
        begins = (
            date(year, 8, own.between(18, 28)) if is_fall else date(year, 1, own.between(9, 22))
        )
        paid = begins.replace(day=begins.day - own.between(1, 7))
        if not is_fall and self.first_term < number < self.last_term and own.chance(35):
            paid = date(year - 1, 12, own.between(8, 28))
        return Term(begins, paid, tuition, grant)


def _fall_of_entry(student: Person) -> int:
    return 2 * (student.born.year + _AGE_OF_ENTRY) + 1


def _is_two_year(college: Firm) -> bool:
    return any(words in college.name for words in _TWO_YEAR_SCHOOLS)
