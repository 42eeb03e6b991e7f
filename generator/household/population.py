"""A seed's households, by index: who lives in each, how old they are and what they live on."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date

from generator.core.stream import Stream
from generator.household.household import Demand, Household
from generator.household.people import Lineage, Occupation, Person
from generator.world.places import Address, address
from generator.world.states import locality
from generator.world.tax import YEARS

# Every adult is from 19 to 88 at the end of each tax year.
_BIRTH_YEARS = {
    (1938, 1948): 5,
    (1949, 1960): 13,
    (1961, 1975): 28,
    (1976, 1999): 50,
    (2000, 2005): 4,
}
_EARLIEST_BIRTH = date(1938, 1, 1).toordinal()
_LATEST_BIRTH = date(2005, 12, 31).toordinal()
_SPOUSE_GAP_DAYS = 5 * 365
_MARRIED_PERCENT = 44
_YOUNG = 25  # up to this age, few are married and nobody earns much
_ONE_ADULTS_DOLLARS = {
    (16_000, 30_000): 20,
    (30_000, 50_000): 30,
    (50_000, 75_000): 24,
    (75_000, 110_000): 14,
    (110_000, 170_000): 8,
    (170_000, 300_000): 3,
    (300_000, 650_000): 1,
}
_YOUNG_ADULTS_DOLLARS = {(14_000, 30_000): 45, (30_000, 50_000): 40, (50_000, 85_000): 15}

# A household of which a form is demanded is made fit to receive it.
_AGES_FOR = {
    "w-2": range(20, 60),
    "1098": range(30, 72),
    "1098-e": range(27, 52),
    "1098-t": range(19, 42),
    "1099-nec": range(22, 70),
    "1099-k": range(22, 70),
    "1099-sa": range(26, 58),
    "1040": range(30, 87),  # so that a spouse is 24 or more too
    "1095-a": range(21, 57),  # so that a spouse stays under 65 too
}
# With an SSA-1099 both spouses are old enough to retire, and may work on. Where another form
# rules that out, the benefit is for a disability.
_AGES_FOR_RETIREES = _AGES_FOR | {"ssa-1099": range(69, 87), "w-2": range(20, 72)}
_LEAST_FOR_A_MORTGAGE = 65_000_00
_WEALTHY = (450_000_00, 900_000_00)  # the income behind `large-amounts`


def birth_year_shares() -> dict[int, float]:
    """Of a household's first adult. A spouse is within five years."""
    return {
        year: weight / (last - first + 1) / sum(_BIRTH_YEARS.values())
        for (first, last), weight in _BIRTH_YEARS.items()
        for year in range(first, last + 1)
    }


def _suits(stream: Stream, home: Address, demands: Sequence[Demand]) -> bool:
    """A mortgage needs a home to own, and a W-2 with two localities needs one that is taxed."""
    if any(each.form == "1098" for each in demands) and not home.is_own_home:
        return False
    travels = any(each.form == "w-2" and "several-states" in each.tags for each in demands)
    return not travels or locality(stream, home) is not None


def _common_ages(ages_for: Mapping[str, range], forms: Collection[str]) -> range:
    """Empty if no form asks for an age, or if no age suits them all."""
    each = [ages for form, ages in ages_for.items() if form in forms]
    return range(max(r.start for r in each), min(r.stop for r in each)) if each else range(0)


def _birth_year(stream: Stream, demands: Sequence[Demand]) -> int:
    year = stream.between(*stream.weighted(_BIRTH_YEARS))
    if not demands:
        return year
    forms = {demand.form for demand in demands}
    ages = _common_ages(_AGES_FOR, forms)
    if "ssa-1099" in forms:
        ages = _common_ages(_AGES_FOR_RETIREES, forms) or ages
    if ages and YEARS[0] - year not in ages:
        return YEARS[0] - stream.child("suitable age").pick(ages)
    return year


def _occupation(stream: Stream, age: int, is_spouse: bool) -> Occupation:
    luck = stream.below(100)
    if age >= 72 or (age >= 66 and luck < 80) or (age >= 60 and luck < 30):
        return "retired"
    if is_spouse and luck < 18:
        return "homemaker"
    return "self-employed" if luck >= 93 and age > _YOUNG else "employee"


def _income(stream: Stream, age: int, occupation: Occupation) -> int:
    bands = _YOUNG_ADULTS_DOLLARS if age <= _YOUNG else _ONE_ADULTS_DOLLARS
    cents = 100 * stream.between(*stream.weighted(bands))
    return {"homemaker": 0, "retired": cents * 2 // 3}.get(occupation, cents)


def _income_for_mortgages(demands: Sequence[Demand]) -> int:
    loans = [demand.tags for demand in demands if demand.form == "1098"]
    return sum(_LEAST_FOR_A_MORTGAGE * (5 if "large-amounts" in tags else 1) for tags in loans)


def _adult(
    stream: Stream, lineage: Lineage, number: int, home: Address, born: date, own: Sequence[Demand]
) -> Person:
    age = YEARS[0] - born.year
    occupation = _occupation(stream, age, is_spouse=number > 0)
    if not own:
        return Person(lineage, number, home, born, occupation, _income(stream, age, occupation))
    forms = [demand.form for demand in own]
    if any(each.form in ("1099-nec", "1099-k") and "large-amounts" in each.tags for each in own):
        occupation = "self-employed"
    if "w-2" in forms:
        occupation = "employee"
    income = _income(stream, age, occupation)
    if "1098" in forms and income < (least := _income_for_mortgages(own)):
        income += least
    if any("large-amounts" in demand.tags for demand in own):
        income += stream.child("wealth").between(*_WEALTHY)
    if income and occupation == "homemaker":
        occupation = "employee"
    return Person(lineage, number, home, born, occupation, income)


def household(
    seed: int, index: int, demands: tuple[Demand, ...] = (), *, long_names: bool = False
) -> Household:
    """Demands may change ages, incomes and the home, but never names or SSNs."""
    stream, lineage = Stream.of(seed, index, "household"), Lineage(seed, index, long_names)
    home = address(stream)
    while demands and not _suits(stream, home, demands):
        home = address(stream)
    year = _birth_year(stream, demands)
    births = [date(year, 1, 1).toordinal() + stream.below(365)]
    marries = stream.chance(_MARRIED_PERCENT if YEARS[0] - year > _YOUNG else 8)
    if marries or any(demand.person for demand in demands):
        earliest = max(births[0] - _SPOUSE_GAP_DAYS, _EARLIEST_BIRTH)
        births.append(stream.between(earliest, min(births[0] + _SPOUSE_GAP_DAYS, _LATEST_BIRTH)))
    people = []
    for number, born in enumerate(births):
        own = [demand for demand in demands if demand.person == number]
        people.append(_adult(stream, lineage, number, home, date.fromordinal(born), own))
    income = sum([person.income for person in people])
    return Household(tuple(people), home, income, stream, demands, long_names)
