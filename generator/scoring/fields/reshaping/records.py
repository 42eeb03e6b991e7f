"""Objects that name themselves: `{"box": "1", "label": "Wages", "value": 100}`."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from generator.core.errors import squash
from generator.scoring.fields.naming.lookup import Lookup
from generator.scoring.fields.tables import listed, table
from generator.scoring.spelling import is_blank

_BOX = re.compile(r"(?:box.?)?(?:\d\d?[a-z]?|[a-z])", re.IGNORECASE)
_AFTER_OTHER = re.compile(r"other(?: ?[-–—:] ?(.+)| \((.+)\))", re.IGNORECASE)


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


def may_name_a_record(member: str) -> bool:
    return any(squash(member) in _ranks(kind) for kind in ("box_members", "name_members"))


def _is_box(member: str, record: Mapping[str, Any], in_table: bool) -> bool:
    """A `number` or an `id` is a box only beside a value, and outside a table."""
    if squash(member) not in ("number", "id"):
        return True
    has_value = not {"value", "amount"}.isdisjoint(map(squash, record))
    return has_value and not in_table and _BOX.fullmatch(str(record[member])) is not None


def own_name(
    record: Mapping[str, Any], lookup: Lookup, path: tuple[str, ...], in_table: bool
) -> tuple[str, dict[str, Any]] | None:
    """The name that a record gives itself, and its other members."""
    captions = _members(record, "name_members")
    boxes = _members(record, "box_members")
    if boxes and not _is_box(boxes[0], record, in_table):
        boxes = []
    if boxes:
        name, used = str(record[boxes[0]]), boxes[:1]
        name = name if name.lower().startswith(("box", "line")) else f"box {name}"
        target = lookup.find((*path, name), "group", False).target
        # In box 14 a label is a value, unless it is the box's own caption.
        if target and target.kind == "pair":
            record = {**record, **{each: _without_caption(record[each]) for each in captions}}
            captions = [each for each in captions if lookup.is_caption(str(record[each]))]
        if captions:
            name, used = f"{name} {record[captions[0]]}", [*used, captions[0]]
    elif not in_table and (known := [c for c in captions if lookup.knows_words(str(record[c]))]):
        name, used = str(record[known[0]]), known[:1]
    elif not in_table and captions and "value" in record:
        name, used = str(record[captions[0]]), captions[:1]
    else:
        return None
    return name, {member: value for member, value in record.items() if member not in used}


def with_plain_value(record: dict[str, Any]) -> dict[str, Any]:
    """`field_value` beside `field_name` is `value`."""
    own = [name for name in record if squash(name) in _ranks("value_members")]
    if len(own) != 1 or "value" in map(squash, record) or not any(map(may_name_a_record, record)):
        return record
    return {"value" if name in own else name: value for name, value in record.items()}


def without_heading(members: dict[str, Any], lookup: Lookup) -> dict[str, Any]:
    """Above a list of rows, a box's own caption is no row: `{"label": "Other", "items": []}`."""
    if not any(isinstance(value, list) for value in members.values()):
        return members
    headings = [n for n in _members(members, "name_members") if lookup.is_caption(str(members[n]))]
    return {name: value for name, value in members.items() if name not in headings}


def _without_caption(label: object) -> object:
    """SDI, from "Other (SDI)" or "Other - SDI"."""
    found = _AFTER_OTHER.fullmatch(str(label))
    return found[1] or found[2] if found else label
