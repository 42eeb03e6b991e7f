"""One return for each household and year, or the reason that there is none."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self, get_args

from generator import plugin as p
from generator.forms.f1040.rules import filers, form_1040
from generator.forms.f1040.rules.carryovers import Carried, carried_over
from generator.forms.f1040.rules.draft import Draft, NoReturn
from generator.forms.f1040.rules.keep_out import check_statements
from generator.forms.f1040.rules.law import YEARS
from generator.forms.f1040.rules.tax_return import PartName, TaxReturn

_ORDER = get_args(PartName)


def prepare(household: p.Household, year: int) -> TaxReturn | None:
    """None for a household that gets no return in that year."""
    outcome = _outcome(household, year)
    return outcome if isinstance(outcome, TaxReturn) else None


def why_no_return(household: p.Household, year: int) -> str | None:
    """The first reason that is met, or None if the household gets a return."""
    outcome = _outcome(household, year)
    return outcome if isinstance(outcome, str) else None


def _outcome(household: p.Household, year: int) -> TaxReturn | str:
    if year not in YEARS:
        return "a year whose forms are not out"
    return household.all(Filing)[YEARS.index(year)].worked[1]


class Filing:
    """A kind of fact, so that the household keeps each year's work once it is done."""

    def __init__(self, household: p.Household, year: int, last: "Filing | None") -> None:
        self.household, self.year, self.last = household, year, last

    @classmethod
    def draw(cls, household: p.Household, stream: p.Stream) -> Iterator[Self]:
        filing = None
        for year in YEARS:
            yield (filing := cls(household, year, filing))

    @cached_property
    def worked(self) -> tuple[Draft, TaxReturn | str]:
        """The draft as far as it got, and the return or the reason against it."""
        draft = Draft(self.household, self.year)
        try:
            check_statements(draft)
            carried = carried_over(self.last.worked[0], draft) if self.last else Carried()
            form_1040.income(draft, carried)
            form_1040.tax_and_credits(draft)
        except NoReturn as reason:
            return draft, str(reason)
        form_1040.payments(draft)
        return draft, _finished(draft)


def _finished(draft: Draft) -> TaxReturn:
    attached = sorted(draft.parts, key=lambda part: _ORDER.index(part.name))
    return TaxReturn(
        year=draft.year,
        filing_status=draft.household.filing_status,
        people=draft.people,
        occupations=tuple(filers.occupation(draft, person) for person in draft.people),
        dependants=filers.dependants(draft),
        direct_deposit=filers.direct_deposit(draft),
        parts=(form_1040.as_printed(draft), *attached),
    )
