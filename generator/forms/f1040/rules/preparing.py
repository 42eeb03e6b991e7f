"""One return for each household and year, or the reasons that there is none."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self, get_args

from generator import plugin as p
from generator.forms.f1040.rules import filers, form_1040
from generator.forms.f1040.rules.carryovers import Carried, carried_over
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.keep_out import check_statements
from generator.forms.f1040.rules.law import YEARS
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.tax_return import PartName, TaxReturn

_ORDER = get_args(PartName)


def prepare(household: p.Household, year: int) -> TaxReturn | None:
    """None for a household that gets no return in that year."""
    return None if reasons_against(household, year) else _filing(household, year).finished


def why_no_return(household: p.Household, year: int) -> str | None:
    """The first reason that is met, or None if the household gets a return."""
    return next((reason.value for reason in reasons_against(household, year)), None)


def reasons_against(household: p.Household, year: int) -> list[Reason]:
    return _filing(household, year).draft.reasons if year in YEARS else [Reason.YEAR]


def _filing(household: p.Household, year: int) -> "Filing":
    return household.all(Filing)[YEARS.index(year)]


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
    def draft(self) -> Draft:
        draft = Draft(self.household, self.year)
        check_statements(draft)
        form_1040.income(draft, carried_over(self.last.draft, draft) if self.last else Carried())
        form_1040.tax_and_credits(draft)
        form_1040.payments(draft)
        return draft

    @cached_property
    def finished(self) -> TaxReturn:
        draft = self.draft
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
