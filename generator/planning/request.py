"""From what a user asks for, by preset, file and options, to one recipe."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from generator.core.errors import InputError
from generator.planning.settling import settle
from generator.planning.settling_listed import SELECTING
from generator.plugin.registry import Registry
from generator.recipe.model import (
    ListedHousehold,
    Recipe,
    preset_path,
    read_recipe,
    recipe_from,
    tidy,
)

_SIZES = {"count", "min_examples"}
_SAMPLING = {"years", "forms", "layouts", "conditions", "tags", "hard", "mix", "population"}
_SAMPLING |= _SIZES | SELECTING


def _overlaid(stated: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """A size replaces the other size, weights replace their list, and a table keeps its rest."""
    replaced = set(given["mix"] if isinstance(given.get("mix"), dict) else ())
    if _SIZES.intersection(given):
        replaced |= _SIZES
    if "forms" in given:
        replaced.add("max_values")  # chosen for other forms, it might pass over most of these
    merged = {key: value for key, value in stated.items() if key not in replaced} | dict(given)
    for table in ("capture", "mix", "periods", "population"):
        if isinstance(stated.get(table), dict) and isinstance(given.get(table), dict):
            merged[table] = stated[table] | given[table]
    return merged


def _not_for_listed(options: Iterable[str], households: Sequence[Any]) -> list[str]:
    """Conditions and layouts can still be chosen, unless a statement would ignore the choice."""
    tables = (each for each in households if isinstance(each, dict))
    statements = (each for home in tables for each in home.get("statements", ()))
    own = {f"{key}s" for each in statements if isinstance(each, dict) for key in each}
    return [key for key in options if key not in ("conditions", "layouts") or key in own]


def _is_like_the_starter(households: Sequence[Any], registry: Registry) -> bool:
    """Whether they only list statements, each of which the starter's layouts could show."""

    def is_plain(statement: Any) -> bool:
        if not isinstance(statement, dict) or "values" in statement:
            return False
        form = str(statement.get("form"))
        layouts = registry.family(form).layouts if registry.knows(form) else ()
        return "layout" in statement or any(each.name == "official" for each in layouts)

    return all(
        isinstance(home, dict)
        and set(home) == {"statements"}
        and all(map(is_plain, home["statements"]))
        for home in households
    )


def _gives_a_case(home: ListedHousehold) -> bool:
    return home.has_facts or any(each.values for each in home.statements)


def names_tags(file: Path | None, options: Mapping[str, Any]) -> bool:
    """Whether any tags are the user's own choice, rather than a preset's."""
    return bool(file) or "tags" in tidy({k: v for k, v in options.items() if v is not None})


def requested_recipe(
    registry: Registry,
    preset: str | None = None,
    file: Path | None = None,
    options: Mapping[str, Any] | None = None,
) -> Recipe:
    """`options` are recipe keys, which win over the preset's or the file's."""
    given = tidy({key: value for key, value in (options or {}).items() if value is not None})
    if preset and file:
        raise InputError("Give --preset or --recipe, not both.")
    if (own := registry.file_family_ids()) and "households" not in given:
        preset = preset or (None if file else "sample")
    sampling = sorted(_SAMPLING.intersection(given))
    if file:
        data = {"name": re.sub(r"\W+", "-", file.stem).strip("-")[:80] or "corpus"}
        data |= read_recipe(file)
    elif "households" in given and not preset:
        data = read_recipe(preset_path("starter"))
        if sampling or not _is_like_the_starter(given["households"], registry):
            data = {"seed": data["seed"], "name": "cases"}
    else:
        data = read_recipe(preset_path(preset or ("sample" if sampling else "starter")))
    if data.get("households") and (sampling := _not_for_listed(sampling, data["households"])):
        raise InputError(
            f"The recipe {data['name']} lists its statements one by one, so "
            f"{', '.join(sampling)} cannot be set. Leave out --preset or --recipe to sample."
        )
    data = _overlaid(data, given)
    recipe = recipe_from(data)
    if "conditions" not in data and (mix := recipe.mix.conditions):
        recipe = replace(recipe, conditions=list(filter(mix.get, mix)))
    if "splits" not in data and any(map(_gives_a_case, recipe.households)):
        recipe = replace(recipe, splits={"dev": 100.0})  # in `test`, its failures would be sealed
    named = "forms" in given or bool(recipe.mix.forms or (file and recipe.forms))
    if own and not named and (file or preset == "sample"):
        recipe, named = replace(recipe, forms=own), True
    if not (recipe.forms or recipe.mix.forms):
        recipe = replace(recipe, forms=read_recipe(preset_path("sample"))["forms"])
    if named and "years" not in data:
        recipe = replace(recipe, years=_default_years(recipe, registry))
    overriding = given.keys() - given.get("mix", {}).keys()
    return settle(recipe, registry, named, names_tags(file, given), overriding)


def _default_years(recipe: Recipe, registry: Registry) -> list[int]:
    """The usual year where a form has it, and else that form's latest."""
    [usual] = recipe.years
    families = map(registry.family, recipe.forms or recipe.mix.forms)
    return sorted({usual if usual in each.years else max(each.years) for each in families})
