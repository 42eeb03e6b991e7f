"""Which fields of a key a table's names lead to, and so which the vendor's model offers."""

import re
from collections.abc import Container
from functools import lru_cache

from generator.core.fields import split_row
from generator.core.keys import Key
from generator.scoring.vendors.tables import BLOCKS, Table, in_year

_LABELLED = re.compile(r"(?P<group>[\w.]+)\[(?P<label>.+)\]\.(?P<column>\w+)")
_NO_SUCH_ROW = 1000  # past the last of any table with labels


def is_labelled(target: str) -> bool:
    return "[" in target


def field_named(target: str, key: Key) -> str:
    """The name for a line's number or a row's label in this key. Any other target is one."""
    if "#" in target:
        prefix, _, line = target.partition("#")
        on_line = [
            name
            for name, field in key.fields.items()
            if field.box == line and name.startswith(prefix) and "." not in name[len(prefix) :]
        ]
        amounts = [name for name in on_line if key.fields[name].type == "money"]
        return (amounts or on_line or [target])[0]
    if not is_labelled(target) or not (row := _LABELLED.fullmatch(target)):
        return target
    for name, field in key.fields.items():
        pattern, number = split_row(name)
        is_label = pattern == f"{row['group']}.*.label"
        if is_label and re.search(row["label"], str(field.value or ""), re.IGNORECASE):
            return f"{row['group']}.{number}.{row['column']}"
    return f"{row['group']}.{_NO_SUCH_ROW}.{row['column']}"


def fields_in(name: str, patterns: Container[str]) -> list[str]:
    """The form's fields that a name or a block stands for. It may have none."""
    return [each for each in BLOCKS.get(name, (name,)) if split_row(each)[0] in patterns]


@lru_cache(maxsize=1024)
def _targets(table: Table, year: int) -> tuple[frozenset[str], tuple[str, ...]]:
    """The fields that the table names outright, and its targets that depend on a key."""
    targets = {in_year(target, year).removesuffix("+") for target in table.targets.values()}
    keyed = {target for target in targets if "#" in target or is_labelled(target)}
    plain = {name for target in targets - keyed for name in BLOCKS.get(target, (target,))}
    return frozenset(plain), tuple(sorted(keyed))


def not_offered(table: Table, key: Key) -> set[str]:
    """The key's fields that the vendor's model is not known to return."""
    plain, keyed = _targets(table, key.year)
    offered = plain.union(field_named(target, key) for target in keyed)
    doubtful = tuple(f"{name}." for name in table.about.if_given)
    return {
        name
        for name in key.fields
        if (name not in offered and split_row(name)[0] not in offered)
        or f"{name}.".startswith(doubtful)
    }
