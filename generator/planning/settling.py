"""Settling a recipe: one spelling and order for everything, or a refusal before any work."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from fnmatch import fnmatchcase

from msgspec.structs import replace

from generator.capture.conditions import canonical_condition
from generator.core.errors import InputError, nearest, unknown
from generator.planning.contradictions import refuse_empty_population
from generator.planning.hard_cases import HARD_CASES, MANY_SALES, hard_case
from generator.planning.menu import Menu, layout_choices
from generator.planning.recipe_names import layout_named, tag_named
from generator.planning.selection_settings import settle_selection
from generator.planning.settling_listed import settle_listed
from generator.plugin.family import Family
from generator.plugin.registry import Registry
from generator.recipe.model import (
    Recipe,
)


def _respelled(
    what: str, weights: Mapping[str, float], spell: Callable[[str], str]
) -> dict[str, float]:
    respelled = {spell(name): weight for name, weight in weights.items()}
    if len(respelled) < len(weights):
        raise InputError(f"mix.{what} spells one name in two ways: {', '.join(weights)}. Keep one.")
    return respelled


def _weights(
    what: str, weights: Mapping[str, float], names: Sequence[str], overriding: Collection[str]
) -> dict[str, float]:
    """An option that names what the recipe's weights leave out sets those weights aside."""
    missing = [name for name in names if not weights.get(name)]
    if missing and weights and what not in overriding:
        raise InputError(f"mix.{what} has no weight for {', '.join(missing)}. Give each one.")
    return {} if missing else {name: weights[name] for name in names}


def _drawable(family: Family, recipe: Recipe) -> str | None:
    """Why the recipe cannot draw this form, if it cannot."""
    years = [year for year in recipe.years if year in family.years]
    if not years:
        known = ", ".join(map(str, family.years))
        return f"{family.id} exists here only for {known}. Choose one of those years."
    for year in years:
        if not layout_choices(family, year, recipe.layouts, recipe):
            return (
                f"{family.id} has no {' or '.join(recipe.layouts)} layout for {year}. "
                f"Choose from: {', '.join(family.layouts_in(year))}."
            )
    return None


def _settle_sampled(
    recipe: Recipe, registry: Registry, forms_named: bool, overriding: Collection[str]
) -> Recipe:
    if bool(recipe.count) == bool(recipe.min_examples):
        raise InputError("Give either a count or min_examples (--count or --min-examples).")
    mix = _respelled("forms", recipe.mix.forms, lambda form: registry.family(form).id)
    tags = sorted({tag_named(tag, registry) for tag in recipe.tags})
    words = [
        *(recipe.forms or filter(mix.get, mix)),
        *(tag for tag in tags if tag not in HARD_CASES),
    ]
    families = {family.id: family for family in map(registry.family, words)}
    known_years = {str(year) for family in families.values() for year in family.years}
    for year in recipe.years:
        if str(year) not in known_years:
            raise unknown("tax year for these forms:", str(year), known_years)
    layout_mix = _respelled(
        "layouts", recipe.mix.layouts, lambda n: layout_named(n, families.values())
    )
    asked = recipe.layouts or filter(layout_mix.get, layout_mix)
    layouts = sorted({layout_named(name, families.values()) for name in asked})
    recipe = replace(
        recipe,
        layouts=layouts,
        mix=replace(recipe.mix, layouts=_weights("layouts", layout_mix, layouts, overriding)),
        tags=tags,
        hard=float((100 if tags else 20) if recipe.hard is None else recipe.hard),
    )
    problems = {form: _drawable(family, recipe) for form, family in families.items()}
    forms = sorted(form for form, problem in problems.items() if not problem)
    # A preset's list of forms gives way to the years and layouts asked for; a user's does not.
    if not forms or (forms_named and len(forms) < len(families)):
        raise InputError(next(filter(None, problems.values())))
    # An amending form follows its original, so its weight counts only where that has none.
    weighed = [
        form
        for form in forms
        if not families[form].amends or (mix.get(form) and families[form].amends not in forms)
    ]
    weights = _weights("forms", mix, weighed, overriding)
    return replace(recipe, forms=forms, mix=replace(recipe.mix, forms=weights))


def _in_own_states(recipe: Recipe, registry: Registry) -> Recipe:
    """A corpus with a state's own form is set in that state, unless the recipe names states."""
    states = sorted({state for form in recipe.forms for state in registry.family(form).states})
    if recipe.population.states or not states:
        return recipe
    return replace(recipe, population=replace(recipe.population, states=tuple(states)))


def _hiding_real_fields(recipe: Recipe, registry: Registry) -> Recipe:
    for pattern in recipe.capture.hide_fields:
        fields = [field.name for form in recipe.forms for field in registry.family(form).fields]
        rows = {name.replace("*", row) for name in fields for row in _rows_named(pattern)}
        if not any(fnmatchcase(name, pattern) for name in rows):
            guess = nearest(pattern, fields)
            advice = f"Did you mean {guess!r}?" if guess else "See `gen-corpus families show ID`."
            raise InputError(f"hide_fields has {pattern!r}, which no chosen form has. {advice}")
    return recipe


def _rows_named(pattern: str) -> list[str]:
    return ["0", *re.findall(r"\d+", pattern)]


def settle(
    recipe: Recipe,
    registry: Registry,
    forms_named: bool = True,
    tags_named: bool = True,
    overriding: Collection[str] = (),
) -> Recipe:
    """Equal requests give one recipe, and so one corpus id."""
    condition_mix = _respelled("conditions", recipe.mix.conditions, canonical_condition)
    conditions = list(dict.fromkeys(map(canonical_condition, recipe.conditions)))
    condition_mix = _weights("conditions", condition_mix, conditions, overriding)
    if recipe.twins and len(conditions) < 2:
        raise InputError("Twins need at least two conditions, such as --conditions clean,scan.")
    recipe = replace(
        recipe,
        years=sorted(set(recipe.years)),
        conditions=conditions,
        corrections=float(recipe.corrections),
        stamped_corrections=float(recipe.stamped_corrections),
        splits=dict(sorted(recipe.splits.items())),
        mix=replace(recipe.mix, conditions=condition_mix),
    )
    if recipe.households:
        refuse_empty_population(recipe)
        return _hiding_real_fields(settle_listed(recipe, registry), registry)
    recipe = _settle_sampled(recipe, registry, forms_named, overriding)
    recipe = _in_own_states(recipe, registry)
    refuse_empty_population(recipe)
    recipe = _hiding_real_fields(settle_selection(recipe, registry, overriding), registry)
    menu = Menu(recipe, registry)
    if MANY_SALES in recipe.tags and any(menu.families[form].totals for form in recipe.require):
        # The search for such a household would take many minutes, and then most likely fail.
        raise InputError(
            "A household with many-sales almost never gets a return, and this recipe requires "
            "one. Drop the tag, or build it apart with --forms 1099-consolidated."
        )
    lacking = [tag for tag in recipe.tags if not menu.showing(tag)]
    if lacking and hard_case(lacking[0]).changes == "ties":
        raise InputError(
            f"None of the chosen forms can show the tag {lacking[0]}, which needs both ends of its "
            "tie, such as a 1040 and a 1099. --preset returns has them all."
        )
    if lacking and (tags_named or lacking == recipe.tags):
        raise InputError(
            f"None of the chosen forms and layouts can show the tag {lacking[0]}. "
            "Drop the tag, or widen --forms and --layouts."
        )
    if recipe.tags and not recipe.hard:
        raise InputError("Tags belong to the hard stratum, but hard is 0. Raise it, or drop them.")
    return replace(recipe, tags=[tag for tag in recipe.tags if tag not in lacking])
