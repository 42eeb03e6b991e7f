"""From a user's options to an order and its folder, with the fall-back to built-in layouts."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from generator.building.order import Order
from generator.core.errors import TemplateError
from generator.core.stream import digest
from generator.planning.request import names_tags, requested_recipe
from generator.plugin.registry import Registry
from generator.recipe.model import Recipe
from generator.recipe.places import in_file
from generator.store.files import Location, locate
from generator.templates.source import TemplateSource

DEFAULT_PARENT = Path("corpus_out")


def default_folder(recipe: Recipe, altered: bool) -> Path:
    """Different requests get different names: `altered` adds a hash of the recipe."""
    parts = [recipe.name, str(recipe.seed)]
    if altered:
        parts.append(digest(repr(replace(recipe, seed=0, templates="official")))[:6])
    return DEFAULT_PARENT / "-".join(parts + ["builtin"] * (recipe.templates == "builtin"))


def place_order(
    options: Mapping[str, Any],
    source: TemplateSource,
    *,
    preset: str | None = None,
    file: Path | None = None,
    plugins: Sequence[Path | str] = (),
    out: Location | None = None,
    notify: Callable[[str], None] | None = None,
) -> tuple[Order, Path]:
    """`options` are recipe keys; those that are None count as not given."""
    registry = Registry(map(str, plugins))
    given = {key for key, value in options.items() if value is not None}
    with in_file(file, given):
        recipe = requested_recipe(registry, preset, file, options)
    tags_named = names_tags(file, options)
    altered = bool(plugins or given - {"seed", "templates"})
    folder = default_folder(recipe, altered) if out is None else locate(out)
    try:
        with in_file(file, given):
            return Order(recipe, registry, source, tags_named), folder
    except TemplateError as error:
        # Only a default folder can say in its name that it holds the built-in layouts.
        if out is not None or file or "templates" in given:
            advice = "Or build on the built-in layouts, with --templates builtin."
            raise TemplateError(f"{error}\n{advice}") from error
        recipe = replace(recipe, templates="builtin")
        folder = default_folder(recipe, altered)
        order = Order(recipe, registry, source, tags_named)
        if notify:
            notify(f"{error}\nBuilding on the built-in layouts instead, into {folder}.")
        return order, folder
