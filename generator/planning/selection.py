"""Which of a household's statements are printed: which periods, and how many in all."""

from collections.abc import Sequence
from itertools import islice

from generator.core.stream import digest
from generator.household.household import Household
from generator.planning.menu import Menu
from generator.planning.plan import Delivery, HouseholdPlan
from generator.planning.statements import contents_of
from generator.recipe.periods import covers

_IN_A_ROW = 2
_DECEMBER_PERCENT = 40


def series_of(statements: Sequence[Delivery]) -> list[list[Delivery]]:
    """One form's statements, by job or account, each in the order of its periods."""
    series: dict[int, list[Delivery]] = {}
    for each in statements:
        series.setdefault(each.origin.series, []).append(each)
    return [sorted(own, key=lambda each: str(each.period)) for own in series.values()]


def _a_few(series: list[Delivery], month: int) -> list[Delivery]:
    """The latest two by the end of that month, and the last of the year."""
    by_then = [each for each in series if each.period and each.period.month <= month]
    return list(dict.fromkeys([*by_then[-_IN_A_ROW:], series[-1]]))


def in_periods(
    statements: Sequence[Delivery], periods: Sequence[str], household: Household
) -> list[Delivery]:
    """Of one form and year. With no `periods`: every yearly statement, and a few of the others."""
    if periods:
        return [
            each
            for series in series_of(statements)
            for each in series
            if any(covers(word, each.year, each.period, each is series[-1]) for word in periods)
        ]
    if not any(each.period for each in statements):
        return list(statements)
    # One month for the whole household, so that a bank statement shows its stubs' deposits.
    stream = household.stream.child("periods", statements[0].year)
    month = 12 if stream.chance(_DECEMBER_PERCENT) else stream.between(2, 11)
    return [each for series in series_of(statements) for each in _a_few(series, month)]


def capped(menu: Menu, plan: HouseholdPlan) -> HouseholdPlan:
    """Those that were insisted on are kept first, and a person's forms of one kind together."""
    recipe = menu.recipe
    max_values = recipe.max_values if plan.stratum == "random" else None
    if not (recipe.per_household or max_values):
        return plan
    latest = {(each.form, each.year): each for each in plan.deliveries}

    def rank(each: Delivery) -> tuple[bool, bool, str]:
        is_required = each.form in recipe.require and each is latest[each.form, each.year]
        luck = digest(plan.household.stream.origin, each.form, each.person)
        return not is_required, each.demand is None, luck

    def is_short(each: Delivery) -> bool:
        if not max_values or each.form in recipe.require:
            return True
        return len(contents_of(menu, plan, each)[0].values) <= max_values

    kept = list(islice(filter(is_short, sorted(plan.deliveries, key=rank)), recipe.per_household))
    return plan._replace(deliveries=tuple(each for each in plan.deliveries if each in kept))
