"""Objects that name themselves: `{"box": "1", "label": "Wages", "value": 100}`."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from generator.core.errors import squash
from generator.scoring.fields.abbreviations import state_code
from generator.scoring.fields.naming.lookup import Lookup
from generator.scoring.fields.naming.sorts import sort_of
from generator.scoring.fields.naming.wording import PARTIES
from generator.scoring.fields.tables import listed, table
from generator.scoring.spelling import is_blank

_BOX = re.compile(r"(?:box.?)?(?:\d\d?[a-z]?|[a-z])", re.IGNORECASE)
_CODE = re.compile(r"[A-Z]{1,2}")
_FORM_NAME = re.compile(r"1099.?INT", re.IGNORECASE)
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


def is_document(item: object, lookup: Lookup) -> bool:
    """An object that names both parties is a whole form, and no row of a table."""
    names = item if isinstance(item, dict) else ()
    targets = (lookup.find((str(name),), "group", False).target for name in names)
    named = {target.pattern.partition("#")[0].removesuffix(".name") for target in targets if target}
    return named.issuperset(PARTIES)


def _without_caption(label: object) -> object:
    """SDI, from "Other (SDI)" or "Other - SDI"."""
    found = _AFTER_OTHER.fullmatch(str(label))
    return found[1] or found[2] if found else label


def unnamed_table(items: list[Any], lookup: Lookup, path: tuple[str, ...]) -> str | None:
    """The table that a list's members show it to be, if its name says nothing else."""
    return _coded_table(items, lookup, path) or _account_table(items, lookup, path)


def _account_table(items: list[Any], lookup: Lookup, path: tuple[str, ...]) -> str | None:
    """Each item has an account's number and product, and nothing that is not a column."""
    if "accounts.*" not in lookup.targets:
        return None
    for item in items:
        if not isinstance(item, dict):
            return None
        columns = {
            name: lookup.find((*path, "accounts", name), sort_of(value), True).target
            for name, value in item.items()
            if not is_blank(value)
        }
        patterns = {each.pattern for each in columns.values() if each and each.table == "accounts"}
        # A bare `number` with a `description` may be a box with its caption.
        says_account = any("account" in lookup.wording.bag(name) for name in (*path[-1:], *item))
        is_whole = {"accounts.*.number", "accounts.*.product"} <= patterns
        if not (says_account and is_whole and len(patterns) == len(columns)):
            return None
        # A `type` of "1099-INT", or a box's caption, is no product.
        texts = [value for value in item.values() if sort_of(value) in ("words", "mixed")]
        if any(_FORM_NAME.search(text) or lookup.is_caption(text) for text in map(str, texts)):
            return None
    return "accounts"


def _coded_table(items: list[Any], lookup: Lookup, path: tuple[str, ...]) -> str | None:
    """A list of letter codes with amounts is a W-2's box 12."""
    if not all(map(_has_letter_code, items)):
        return None
    target = lookup.find((*path, "box12", "code"), "words", True).target
    return target.table if target and "12a" in target.boxes else None


def _has_letter_code(item: object) -> bool:
    members = {squash(name): v for name, v in item.items()} if isinstance(item, dict) else {}
    code = members.get("code")
    code = code.get("value") if isinstance(code, dict) else code
    is_letters = isinstance(code, str) and _CODE.fullmatch(code) and not state_code(code)
    return bool(is_letters) and ("amount" in members or "value" in members)
