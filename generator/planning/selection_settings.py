"""Settling a recipe's `require`, `periods` and caps, and refusing those that cannot be met."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from generator.core.errors import InputError
from generator.planning.hard_cases import OF_RETURNS, hard_case
from generator.planning.menu import Menu
from generator.plugin.family import Family
from generator.plugin.registry import Registry
from generator.recipe.model import Recipe
from generator.recipe.periods import canonical_period, is_month, year_of


def period_of(word: str, family: Family) -> str:
    period = canonical_period(word)
    if is_month(period) and not family.periodic:
        raise InputError(f"{family.id} is sent once a year, so give it a year and not {period}.")
    return period


def _printed(
    key: str, words: Iterable[str], recipe: Recipe, registry: Registry, gives_way: bool
) -> dict[str, str]:
    """By the recipe's own spelling, the forms that `key` names and the recipe prints."""
    forms = {word: registry.family(word).id for word in words}
    absent = sorted(set(forms.values()).difference(recipe.forms))
    if absent and not gives_way:
        raise InputError(
            f"`{key}` names {absent[0]}, which is not among the forms, or has none of these years "
            "and layouts. Add the form, or choose other years or layouts."
        )
    return {word: form for word, form in forms.items() if form not in absent}


def _periods(recipe: Recipe, registry: Registry, options: Collection[str]) -> dict[str, list[str]]:
    is_inherited = "periods" not in options
    gives_way = is_inherited and not {"forms", "mix", "years", "layouts"}.isdisjoint(options)
    periods = {}
    for word, form in _printed("periods", recipe.periods, recipe, registry, gives_way).items():
        named = {period_of(each, registry.family(form)) for each in recipe.periods[word]}
        years = set(recipe.years).intersection(registry.family(form).years)
        outside = sorted(each for each in named if year_of(each) not in (None, *years))
        if outside and not (is_inherited and "years" in options):
            raise InputError(
                f"periods.{form} has {outside[0]}, but the recipe prints that form for "
                f"{', '.join(map(str, sorted(years)))}. Add the year, or change the period."
            )
        if kept := sorted(named.difference(outside)):
            periods[form] = kept
    return dict(sorted(periods.items()))


def _refuse_impossible(menu: Menu) -> None:
    recipe, names = menu.recipe, " and ".join(menu.recipe.require)
    if amending := [form for form in recipe.require if menu.families[form].amends]:
        raise InputError(f"`require` cannot name {amending[0]}. Ask for it with `tags`.")
    years = [{y for y in recipe.years if menu.layouts(form, y)} for form in recipe.require]
    if years and not recipe.every_year and not set.intersection(*years):
        raise InputError(f"No year has {names}. Require less, or set every_year = true.")
    least = sum(map(len, years)) if recipe.every_year else len(years)
    if any(tag in OF_RETURNS or hard_case(tag).against for tag in recipe.tags):
        least, names = max(least, 2), names or "both ends of a discrepancy"
    if recipe.per_household and recipe.per_household < least:
        raise InputError(
            f"per_household is {recipe.per_household}, but a household must have {names}. "
            f"Raise it to {least}, or ask for less."
        )


def settle_selection(recipe: Recipe, registry: Registry, options: Collection[str]) -> Recipe:
    """What a preset or file says of a form gives way to one of `options` that leaves it out."""
    # Other years or layouts may not take away a required form, which is the recipe's point.
    gives_way = "require" not in options and not {"forms", "mix"}.isdisjoint(options)
    require = _printed("require", recipe.require, recipe, registry, gives_way).values()
    recipe = replace(
        recipe, require=sorted(set(require)), periods=_periods(recipe, registry, options)
    )
    _refuse_impossible(Menu(recipe, registry))
    return recipe
