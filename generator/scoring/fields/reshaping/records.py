"""Objects that name themselves: `{"box": "1", "label": "Wages", "value": 100}`."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from generator.core.errors import squash
from generator.scoring.fields.naming.lookup import Lookup
from generator.scoring.fields.tables import listed, table
from generator.scoring.spelling import is_blank


@cache
def _ranks(members: str) -> dict[str, int]:
    return {squash(name): rank for rank, name in enumerate(listed(table("words")[members]))}


def _members(record: Mapping[str, Any], members: str) -> list[str]:
    ranks = _ranks(members)
    found = (
        name
        for name, value in record.items()
        if type(value) in (str, int) and squash(name) in ranks and not is_blank(value)
    )
    return sorted(found, key=lambda name: ranks[squash(name)])


def own_name(
    record: Mapping[str, Any], lookup: Lookup, path: tuple[str, ...], in_table: bool
) -> tuple[str, dict[str, Any]] | None:
    """The name that a record gives itself, and its other members."""
    captions = _members(record, "name_members")
    if boxes := _members(record, "box_members"):
        name, used = str(record[boxes[0]]), boxes[:1]
        name = name if name.lower().startswith(("box", "line")) else f"box {name}"
        target = lookup.find((*path, name), "group", False).target
        # In box 14 a label is a value, unless it is the box's own caption.
        if target and target.kind == "pair":
            captions = [each for each in captions if lookup.is_caption(str(record[each]))]
        if captions:
            name, used = f"{name} {record[captions[0]]}", [*used, captions[0]]
    elif not in_table and (known := [c for c in captions if lookup.knows_words(str(record[c]))]):
        name, used = str(record[known[0]]), known[:1]
    else:
        return None
    return name, {member: value for member, value in record.items() if member not in used}
