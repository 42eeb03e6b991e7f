"""Families as `families list` and `families show` report them."""

from typing import Any

from generator.core.errors import InputError, unknown
from generator.core.fields import split_row
from generator.core.values import KeyValue, to_key
from generator.plugin.family import Family
from generator.plugin.registry import Registry
from generator.plugin.ties import Tie

_STATEMENTS = 400


def _summary(family: Family, registry: Registry) -> dict[str, Any]:
    return {
        "id": family.id,
        "title": family.heading.title,
        "years": list(family.years),
        "layouts": list(dict.fromkeys(layout.name for layout in family.layouts)),
        "origin": registry.origin(family.id),
    }


def listing(registry: Registry) -> dict[str, list[Any]]:
    """An installed family that cannot be loaded is reported, and stops nothing."""
    families, refused = [], registry.refusals()
    for form in registry.ids():
        try:
            families.append(_summary(registry.family(form), registry))
        except InputError as error:
            refused.append(str(error))
    return {"families": families, "refused": refused}


def labelling_spec(registry: Registry, name: str, year: int | None = None) -> dict[str, Any]:
    """Each field's definition, format and blank rule, with a value that was really drawn."""
    from generator.building.schemas import FORMATS
    from generator.recipe.model import Recipe
    from generator.scaffold.trials import Trials

    family, [usual] = registry.family(name), Recipe().years
    year = year or (usual if usual in family.years else max(family.years))
    if year not in family.years:
        raise unknown(f"year of {family.id}:", str(year), map(str, family.years))
    fields = family.table(year).fields
    examples: dict[str, KeyValue] = {}
    for drawn in Trials(family.id, registry.plugin_files).statements(_STATEMENTS):
        for field, value in drawn.values.items():
            if (pattern := split_row(field)[0]) in fields and value:
                examples.setdefault(pattern, to_key(fields[pattern].type, value))
    return _summary(family, registry) | {
        "year": year,
        "fields": [
            {
                "name": field.name,
                "box": field.box,
                "type": field.type,
                "label": field.label,
                "definition": field.definition,
                "format": FORMATS[field.type],
                "blank": field.blank,
                "example": examples.get(field.name),
            }
            for field in fields.values()
        ],
        "identities": [identity.rule for identity in family.all_identities],
        "ties": [
            *map(_tie_text, family.ties),
            *(f"Beside {', '.join(total.of)}: {total.rule}" for total in family.totals),
        ],
    }


def _tie_text(tie: Tie) -> str:
    if tie.other is None:
        return f"By itself: {tie.rule}"
    year = " of the year before" if tie.years_back else ""
    return f"Beside {tie.other}{year}: {tie.rule}"
