"""Income that is neither work nor investment: rents, royalties, prizes and the like."""

from collections.abc import Iterator, Mapping
from typing import Self

from msgspec import Struct

from generator.core.stream import Stream
from generator.household.business import is_backup_withheld
from generator.household.household import Demand, Holder, Household
from generator.household.people import Person
from generator.world.amounts import LARGE_AMOUNT, just_under, part_of, sometimes
from generator.world.firms import Firm, FirmKind
from generator.world.identifiers import account_number
from generator.world.places import Address, address
from generator.world.tax import YEARS

# For each kind of payer: its weight, and what it pays by the name of the box that reports it.
_PAYERS: dict[FirmKind, tuple[int, str]] = {
    "property_manager": (22, "rents"),
    "business": (10, "rents"),  # a tenant
    "publisher": (6, "royalties"),
    "oil_and_gas": (8, "royalties"),
    "broker": (3, "substitute_payments"),
    "employer": (22, "other_income"),  # a prize
    "bank": (10, "other_income"),  # a sweepstake
    "insurer": (10, "other_income"),  # taxable damages
    "hospital": (9, "other_income"),  # taking part in a study
}
_ANY_PAYER = {kind: weight for kind, (weight, _) in _PAYERS.items()}
# By kind of payer, each cost's range in per cent of the pay. A building was bought before the tax
# years and has no mortgage.
_BUILDING = {"insurance": (4, 8), "repairs": (1, 16), "taxes": (8, 16), "depreciation": (14, 30)}
_COST_PERCENTS: dict[FirmKind, dict[str, tuple[int, int]]] = {
    "property_manager": {**_BUILDING, "cleaning": (1, 5), "management": (8, 10)},
    "business": {**_BUILDING, "legal": (1, 3), "utilities": (1, 6)},
    "oil_and_gas": {"taxes": (4, 8), "depletion": (15, 15)},
}
_LEAST_DEMANDED = 2_700_00  # reportable in every year, even after a fall of a fifth
_RENT_STEP = 12 * 5_00  # twelve months, each a round sum


class OtherIncome(Struct, frozen=True):
    person: Person
    payer: Firm
    account: str | None
    by_year: Mapping[int, Mapping[str, int]]
    is_backup_withheld: bool
    is_fatca: bool
    stream: Stream
    demand: Demand | None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        def how_many(person: Person) -> int:
            return stream.binomial(2, 7 if person.age(YEARS[0]) >= 28 else 1)

        for holder in household.holders(stream, how_many, "1099-misc"):
            own, kinds = holder.stream, _ANY_PAYER
            if "confusable" in holder.tags:
                kinds = {"property_manager": 1, "business": 1}
            elif "large-amounts" in holder.tags:
                kinds = {"business": 2, "oil_and_gas": 2, "publisher": 1}
            payer = household.firm(holder, kinds, local=60)
            is_fatca = payer.kind == "broker" and own.chance(25)  # which needs an account number
            yield cls(
                person=holder.person,
                payer=payer,
                account=sometimes(own, 100 if is_fatca else 65, account_number(own)),
                by_year=_by_year(holder, _PAYERS[payer.kind][1], household.income),
                is_backup_withheld=is_backup_withheld(holder),
                is_fatca=is_fatca,
                stream=own,
                demand=holder.demand,
            )

    def paid(self, year: int) -> Mapping[str, int]:
        """By the names of the boxes. It is empty in a year with no payment."""
        return self.by_year.get(year, {})

    @property
    def building(self) -> Address:
        """What the rents are for: premises let to a firm, or a home let through a manager."""
        stream, home = self.stream.child("building"), self.person.address
        while True:
            found = address(stream, state=home.state, business=self.payer.kind == "business")
            if found.is_own_home and found.street != home.street:
                return found

    def costs(self, year: int) -> dict[str, int]:
        """Of earning rents or royalties, by kind. They never make a loss."""
        earned = self.paid(year).get("rents") or self.paid(year).get("royalties")
        if not earned:
            return {}
        percents, costs = _COST_PERCENTS.get(self.payer.kind, {}), {}
        for kind, (least, most) in percents.items():
            # Repairs come and go, while other costs keep their share from year to year.
            stream = self.stream.child("costs", kind, year if kind == "repairs" else "")
            base = self.paid(YEARS[0])["rents"] if kind == "depreciation" else earned
            costs[kind] = part_of(stream, base, least, most)
        return costs


def _level(holder: Holder, purpose: str, income: int) -> int:
    stream = holder.stream
    if "large-amounts" in holder.tags:
        return stream.skewed(2 * LARGE_AMOUNT, 4 * LARGE_AMOUNT)
    if purpose == "rents":
        return stream.skewed(6_000_00, max(income // 2 // holder.of, 15_000_00))
    least = _LEAST_DEMANDED if holder.demand else 750_00 if purpose == "other_income" else 15_00
    return stream.skewed(least, max(income // 12 // holder.of, 8_000_00))


def _by_year(holder: Holder, purpose: str, income: int) -> dict[int, dict[str, int]]:
    stream, level = holder.stream, _level(holder, purpose, income)
    years: tuple[int, ...] = YEARS
    if purpose == "other_income" and stream.chance(60):  # a windfall
        years = holder.demand.years if holder.demand else (stream.pick(YEARS),)
    by_year = {}
    for year in years:
        if purpose == "rents":
            level = part_of(stream, level, 100, 106)
            paid = {purpose: level + -level % _RENT_STEP}
        else:
            paid = {purpose: part_of(stream, level, 80, 120)}
        # Such as a tenant's payment for damage, or for leaving early.
        if "confusable" in holder.tags:
            paid["other_income"] = just_under(stream, paid[purpose])
        elif purpose == "rents" and stream.chance(6):
            paid["other_income"] = stream.skewed(2_000_00, 5_000_00)
        by_year[year] = paid
    return by_year
