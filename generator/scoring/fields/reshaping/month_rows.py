"""Rows that a prediction names by their month: `{"month": "March", ...}`, `march_premium`."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from generator.scoring.fields.mapping import ExactNames
from generator.scoring.fields.months import MONTHS, YEAR, month_in, numbered_month
from generator.scoring.fields.naming.lookup import Lookup
from generator.scoring.fields.naming.wording import tokens
from generator.scoring.fields.reshaping.entries import At, Held
from generator.scoring.fields.reshaping.walk import Leaf

_ABOUT_A_MONTH = frozenset({"month", "name", "number", "coverage", "period", "label"})
_WHOLE_YEAR = frozenset({"annual", "total"})
_TOTALS = YEAR  # the number of the row under December
_EVERY_MONTH = {(number,) for number in range(YEAR)}


def in_their_months(leaves: list[Leaf], lookup: Lookup, exact: ExactNames) -> list[Leaf]:
    """Each amount whose month is known, in that month's row."""
    leaves = [each for leaf in leaves for each in _one_by_one(*leaf)]
    said: dict[Hashable, int] = {}  # by row, the month that one of its members gives
    rows: dict[str, set[Hashable]] = defaultdict(set)
    members, amounts = [], []
    for at, value in leaves:
        rows[at.source].add(at.row)
        if at.row and (month := _month_member(at, value, lookup)) is not None:
            said[at.source, at.row] = month
            members.append((at, value))
        else:
            amounts.append((at, value))
    placed: list[Leaf] = []
    used: set[Hashable] = set()
    for at, value in amounts:
        position = int(str(at.row[0])) if rows[at.source] == _EVERY_MONTH else None
        moved = _in_month(at, said.get((at.source, at.row)), position, lookup, exact)
        used.update([(at.source, at.row)] if moved else [])
        placed.append((moved or at, value))
    return placed + [(at, value) for at, value in members if (at.source, at.row) not in used]


def _one_by_one(at: At, value: object) -> Iterator[Leaf]:
    """A column may be a list of twelve amounts."""
    if at.row or not isinstance(value, list) or len(value) != YEAR:
        yield at, value
        return
    for number, item in enumerate(value):
        yield replace(at, row=(number,), source=at.shown), item


def _in_month(
    at: At, said: int | None, position: int | None, lookup: Lookup, exact: ExactNames
) -> At | None:
    """The month is what the row says, or else the name, the line's number or the position."""
    named, path = _month_in_name(at)
    found = lookup.find((*path[:-1], MONTHS, *path[-1:]), "amount", True)
    target = found.target
    if (mapped := exact.find(at.name)) and mapped.is_mapped:
        target = lookup.targets.get(mapped.pattern) if at.row else None
    if target is None or target.table != MONTHS or target.kind != "field":
        return None
    # Each row of a list may repeat the names of the first, such as `line_21a`.
    line = None if at.row and lookup.phrases(path[-1:])[0].box else found.slot
    month = next((each for each in (said, named, line, position) if each is not None), None)
    if month is None:
        return None
    column = target.pattern.rpartition(".")[2]
    if month == _TOTALS:
        return replace(at, name="", path=("annual", column), row=(), label=None)
    return replace(at, name="", path=(MONTHS, column), row=(Held(month),), label=None)


def _month_member(at: At, value: object, lookup: Lookup) -> int | None:
    name = lookup.wording.bag(at.path[-1:])
    if not name or not name <= _ABOUT_A_MONTH or not isinstance(value, str | int):
        return None
    if named := month_in(tokens(str(value))):
        return named[0]
    if not _WHOLE_YEAR.isdisjoint(lookup.wording.bag(str(value))):
        return _TOTALS
    return numbered_month(str(value)) if "month" in name else None


def _month_in_name(at: At) -> tuple[int | None, tuple[str, ...]]:
    """With the path that is left without it."""
    if at.label and not _WHOLE_YEAR.isdisjoint(tokens(at.label[1])):
        return _TOTALS, at.path
    if at.label and (named := month_in(tokens(at.label[1]))):
        return named[0], at.path
    for number, step in enumerate(at.path):
        if named := month_in(tokens(step)):
            left = [" ".join(named[1])] if named[1] else []
            return named[0], (*at.path[:number], *left, *at.path[number + 1 :])
    return None, at.path
