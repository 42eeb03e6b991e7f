"""Gifts of money to charity."""

from collections.abc import Iterator, Mapping
from typing import Self

from msgspec import Struct

from generator.core.stream import Stream
from generator.household.household import Household
from generator.world.amounts import part_of
from generator.world.tax import YEARS


class Giving(Struct, frozen=True):
    """All of a household's. No statement reports it."""

    by_year: Mapping[int, int]

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        if stream.chance(75 if household.income > 100_000_00 else 45):
            usual = stream.skewed(household.income // 300, household.income // 10)
            gifts = {year: part_of(stream, usual, 75, 125) for year in YEARS}
            yield cls({year: cents - cents % 5_00 for year, cents in gifts.items()})
