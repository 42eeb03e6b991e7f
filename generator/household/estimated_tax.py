"""Federal tax paid each quarter by those whose living has none withheld."""

from collections.abc import Iterator, Mapping
from typing import Self

from msgspec import Struct

from generator.core.stream import Stream
from generator.core.values import percent_of
from generator.household.household import Household
from generator.world.amounts import part_of
from generator.world.tax import YEARS, constants, yearly_withholding

_SELF_EMPLOYMENT_PERCENT = 14
_TAXED_PERCENT = 75  # of a profit, after the deductions that come with it


class EstimatedTax(Struct, frozen=True):
    """A household's four equal payments for each year. They are a guess, made in advance."""

    quarterly: Mapping[int, int]  # by the year that they are for

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        profit = sum(one.income for one in household.people if one.occupation == "self-employed")
        if not (profit and stream.chance(85)):
            return
        quarterly = {}
        for year in YEARS:
            taxed = percent_of(profit, _TAXED_PERCENT)
            tax = yearly_withholding(taxed, year, household.filing_status, household.married)
            tax += percent_of(min(profit, constants(year).wage_base), _SELF_EMPLOYMENT_PERCENT)
            quarterly[year] = part_of(stream, tax // 4, 80, 115) // 50_00 * 50_00
        yield cls(quarterly)

    def paid(self, year: int) -> int:
        return 4 * self.quarterly[year]
