"""Shares in partnerships: each year's income, capital account and payments, in whole dollars."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Literal, NamedTuple, Self, TypeAlias

from msgspec import Struct

from generator.core.stream import Stream
from generator.household.employment.paydays import banking_day
from generator.household.household import Demand, Household
from generator.household.people import Person
from generator.world.amounts import LARGE_AMOUNT, just_under, part_of
from generator.world.firms import Firm, FirmKind
from generator.world.tax import YEARS

Venture: TypeAlias = Literal["business", "property", "fund", "minerals", "traded"]


class _Item(NamedTuple):
    """What `chance` per cent of partnerships report, in per cent of their main income."""

    name: str
    chance: int
    least: int
    most: int
    is_complex: bool = False  # it sends the partner to forms beyond a plain return's


class _Habits(NamedTuple):
    main: str
    items: tuple[_Item, ...]


# fmt: off
_HABITS: dict[Venture, _Habits] = {
    "business": _Habits("ordinary_business_income", (
        _Item("interest_income", 30, 1, 3), _Item("other_rental_income", 5, 3, 15),
        _Item("nondeductible_expenses", 55, 1, 5),
        _Item("section_179_deduction", 60, 5, 30, True), _Item("cash_gifts", 55, 1, 3, True),
        _Item("section_1231_gain", 25, 2, 20, True), _Item("research_credit", 20, 1, 4, True),
        _Item("depreciation_adjustment", 30, 1, 4, True))),
    "property": _Habits("rental_real_estate_income", (
        _Item("interest_income", 55, 1, 6), _Item("section_1231_gain", 45, 40, 200, True),
        _Item("depreciation_adjustment", 50, 1, 6, True))),
    "fund": _Habits("ordinary_dividends", (
        _Item("interest_income", 85, 10, 70), _Item("short_term_gain", 55, 5, 60),
        _Item("long_term_gain", 80, 30, 250), _Item("tax_exempt_interest", 20, 3, 30),
        _Item("foreign_tax_paid", 70, 1, 5, True), _Item("investment_interest", 50, 2, 15, True),
        _Item("other_portfolio_income", 40, 1, 10, True),
        _Item("collectibles_gain", 15, 3, 20, True))),
    "minerals": _Habits("royalties", (
        _Item("interest_income", 50, 1, 3),)),
    "traded": _Habits("ordinary_business_income", (
        _Item("interest_income", 70, 1, 5), _Item("nondeductible_expenses", 60, 1, 2),
        _Item("section_1231_gain", 50, 1, 8), _Item("depreciation_adjustment", 70, 2, 10))),
}
# What the capital account gains and loses. Any other item is a part of these, or only a note.
_GAINS = ("ordinary_business_income", "rental_real_estate_income", "other_rental_income",
          "interest_income", "ordinary_dividends", "royalties", "short_term_gain", "long_term_gain",
          "section_1231_gain", "other_portfolio_income", "tax_exempt_interest")
_COSTS = ("section_179_deduction", "cash_gifts", "investment_interest", "nondeductible_expenses",
          "foreign_tax_paid")
_GUARANTEED = ("guaranteed_for_services", "guaranteed_for_capital")
_FUND: FirmKind = "investment_partnership"
_FIRMS: dict[FirmKind, int] = {
    "business_partnership": 42, "property_partnership": 27, _FUND: 19, "energy_partnership": 12}
_VENTURES: dict[FirmKind, Venture] = {
    "business_partnership": "business", "property_partnership": "property", _FUND: "fund",
    "energy_partnership": "minerals"}
# fmt: on
_TRADED_PERCENT = 60  # of energy partnerships
_COMPLEX_PERCENT = 17
_LOSS_PERCENT = 45  # of a complex partnership's years
_PERCENT = 10_000  # a share is in ten-thousandths of a per cent
_SHARES = (50_0000, 50_0000, 33_3333, 25_0000, 20_0000, 40_0000, 10_0000, 12_5000)


class PartnerYear(NamedTuple):
    items: Mapping[str, int]  # the partner's share of each kind of income and cost
    opening: int  # the capital account
    contributed: int
    distributed: int

    @property
    def net_income(self) -> int:
        gains, costs = (sum(self.items.get(n, 0) for n in names) for names in (_GAINS, _COSTS))
        return gains - costs

    @property
    def closing(self) -> int:
        return self.opening + self.contributed + self.net_income - self.distributed


class PartnerPayment(NamedTuple):
    day: date
    purpose: Literal["distribution", "guaranteed payment"]
    cents: int


class Partnership(Struct, frozen=True):
    """One person's share in one partnership, held through all the tax years."""

    partner: Person
    firm: Firm
    venture: Venture
    is_general: bool  # the partner works in it, and so owes self-employment tax
    is_complex: bool
    share: int  # in ten-thousandths of a per cent
    usual_income: int
    stream: Stream  # use only its `child`
    demand: Demand | None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        def how_many(person: Person) -> int:
            percent = 3.3 if household.income > 150_000_00 else 1.15
            return stream.binomial(2, percent if person.age(YEARS[0]) >= 28 else 0)

        for holder in household.holders(stream, how_many, "k-1"):
            own, person, tags = holder.stream, holder.person, holder.tags
            kinds: dict[FirmKind, int] = {_FUND: 1} if "confusable" in tags else _FIRMS
            firm = household.firm(holder, kinds, local=75)
            venture = _VENTURES[firm.kind]
            if venture == "minerals" and ("negative" in tags or own.chance(_TRADED_PERCENT)):
                venture = "traded"  # royalties are never a loss, but a pipeline's result may be
            is_general = venture == "business" and person.occupation != "retired" and own.chance(60)
            least, most = (3_000_00, 12_000_00) if is_general else (400_00, 3_000_00)
            most = max(most, household.income // (5 if is_general else 14) // holder.of)
            if "large-amounts" in tags:
                least, most = 2 * LARGE_AMOUNT, 4 * LARGE_AMOUNT
            share = own.pick(_SHARES) if venture == "business" else own.skewed(2_000, 15 * _PERCENT)
            yield cls(
                partner=person,
                firm=firm,
                venture=venture,
                is_general=is_general,
                is_complex=venture == "traded" or own.chance(_COMPLEX_PERCENT),
                share=own.between(1, 40) if venture == "traded" else share,
                usual_income=own.skewed(least, most),
                stream=own,
                demand=holder.demand,
            )

    @property
    def main_item(self) -> str:
        return _HABITS[self.venture].main

    def year(self, year: int) -> PartnerYear:
        """The capital is large enough to bear every loss, and is never overdrawn."""
        if year == YEARS[0]:
            percents = (450, 700) if self.venture == "business" else (900, 2200)
            opening = _dollars(part_of(self.stream.child("paid"), self.usual_income, *percents))
        else:
            opening = self.year(year - 1).closing
        stream = self.stream.child("capital", year)
        contributed = part_of(stream, opening, 3, 20) // 100_00 * 100_00 if stream.chance(10) else 0
        kept = PartnerYear(self._items(year), opening, contributed, distributed=0)
        if kept.net_income <= 0 or stream.chance(12):
            return kept
        return kept._replace(distributed=_dollars(part_of(stream, kept.net_income, 45, 110)))

    def debts(self, year: int) -> int:
        """The partner's share of what the partnership owes when the year ends."""
        stream = self.stream.child("debts")
        if self.venture in ("fund", "minerals") or stream.chance(20):
            return 0
        least, most = (800, 2500) if self.venture == "property" else (20, 150)
        first, repaid = part_of(stream, self.usual_income, least, most), stream.between(2, 9)
        return _dollars(first * (100 - repaid * (year + 1 - YEARS[0])) // 100)

    def payments(self, year: int) -> list[PartnerPayment]:
        """Distributions come each quarter, and guaranteed payments each month."""
        figures, day = self.year(year), self.stream.child("payday").between(10, 24)
        guaranteed = sum(figures.items.get(name, 0) for name in _GUARANTEED)
        payments = []
        for month in range(1, 13):
            paid = banking_day(date(year, month, day), 1)
            payments.append(PartnerPayment(paid, "guaranteed payment", guaranteed // 12))
            if month % 3 == 0:
                payments.append(PartnerPayment(paid, "distribution", figures.distributed // 4))
        return [payment for payment in payments if payment.cents]

    def _items(self, year: int) -> dict[str, int]:
        tags = self.demand.tags if self.demand else frozenset()
        lasting, stream = self.stream.child("items"), self.stream.child("items", year)
        main = part_of(stream, self.usual_income, 70, 130)
        items = {self.main_item: main}
        for name, chance, least, most, is_complex in _HABITS[self.venture].items:
            if lasting.chance(chance) and (self.is_complex or not is_complex):
                items[name] = part_of(stream, main, least, most)
        if self.venture == "fund":
            qualified = just_under(stream, main) if "confusable" in tags else None
            items["qualified_dividends"] = qualified or part_of(stream, main, 45, 88)
            if "collectibles_gain" in items:
                items["long_term_gain"] = part_of(stream, items["collectibles_gain"], 150, 900)
        if self.venture == "property" and "section_1231_gain" in items:
            items["unrecaptured_1250_gain"] = part_of(stream, items["section_1231_gain"], 20, 60)
        if self.venture == "business" and lasting.chance(45 if self.is_general else 12):
            name = "guaranteed_for_services" if self.is_general else "guaranteed_for_capital"
            items[name] = 12 * (part_of(lasting, self.usual_income, 2, 9) // 25_00 + 1) * 25_00
        if "negative" in tags or (self.is_complex and stream.chance(_LOSS_PERCENT)):
            items |= self._loss(main)
        return {name: _dollars(cents) for name, cents in items.items() if _dollars(cents)}

    def _loss(self, cents: int) -> dict[str, int]:
        if self.venture == "fund":
            return {"short_term_gain": -cents // 2}
        if self.venture == "minerals":
            return {}
        # Section 179 is allowed only against a profit.
        return {self.main_item: -cents * 3 // 4, "section_179_deduction": 0}


def _dollars(cents: int) -> int:
    return (cents + 50) // 100 * 100
