"""Each value of a prediction, with its groups and its row."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from generator.core.errors import squash
from generator.scoring.fields.cells import ANNOTATIONS, MAX_DEPTH, too_deep
from generator.scoring.fields.mapping import IGNORED, ExactNames
from generator.scoring.fields.naming.lookup import Lookup
from generator.scoring.fields.naming.sorts import Sort, sort_of
from generator.scoring.fields.naming.targets import Target
from generator.scoring.fields.naming.wording import word_list
from generator.scoring.fields.reshaping.entries import At
from generator.scoring.fields.reshaping.keyed import is_column, keyed, may_hold_labels, table_at
from generator.scoring.fields.reshaping.lists import is_document, jurisdiction, unnamed_table
from generator.scoring.fields.reshaping.records import own_name, with_plain_value, without_heading
from generator.scoring.spelling import is_blank

Leaf = tuple[At, object]  # a value, or a list of values that holds no object

_STEP = re.compile(r"(?<!\bU)\.(?=\w)|\[(?=\d+\])|(?<=\d)\]\.?|__|(?<=[a-z]):(?=[a-z])")
_VALUES = ("value", "amount")
_MAX_STEPS = 8  # of one dotted name


@lru_cache(maxsize=65_536)
def _steps(name: str) -> list[str]:
    return [step for step in _STEP.split(name, _MAX_STEPS) if step] or [name]


def _joined(outer: str, inner: object) -> str:
    return f"{outer}.{inner}" if outer else str(inner)


def _is_annotation(member: str) -> bool:
    return squash(member) in ANNOTATIONS


def _is_plain(members: dict[str, Any]) -> bool:
    """Whether a record has nothing beside its name but a value."""
    return all(squash(member) in _VALUES or _is_annotation(member) for member in members)


class Walker:
    def __init__(self, lookup: Lookup, exact: ExactNames) -> None:
        self._lookup, self._exact = lookup, exact
        self._keyed = lru_cache(maxsize=65_536)(lambda *key: keyed(lookup, *key))
        self._names_column = lru_cache(maxsize=65_536)(lambda *key: is_column(lookup, *key))
        self._table_at = lru_cache(maxsize=65_536)(lambda path: table_at(lookup, path))

    def leaves(self, fields: Mapping[str, Any], where: str) -> list[Leaf]:
        found: list[Leaf] = []
        waiting: list[tuple[At, object, int]] = [(At(), dict(fields), 0)]
        while waiting:
            at, value, depth = waiting.pop()
            if isinstance(value, dict):
                inner = self._members(at, value)
            elif isinstance(value, list) and any(isinstance(v, dict | list) for v in value):
                inner = self._items(at, value)
            else:
                found.append((at, value))
                continue
            if depth > MAX_DEPTH:
                raise too_deep(where)
            waiting += [(place, item, depth + 1) for place, item in reversed(inner)]
        return found

    def _members(self, at: At, members: dict[str, Any]) -> list[Leaf]:
        if at.name and "value" in map(squash, members):
            return self._valued(at, members)
        is_row = False
        if self._table_at(at.path):
            members = without_heading(members, self._lookup)
            is_row = any(self._names_column(at.path, key) for key in members)
        inner = (
            (self._member(at, str(key), value, is_row), value) for key, value in members.items()
        )
        return [(place, value) for place, value in inner if place]

    def _valued(self, at: At, members: dict[str, Any]) -> list[Leaf]:
        """An object with a `value`. Its other members are its place, or the rest of its row."""
        place = {squash(name): item for name, item in members.items()}
        value, own = place["value"], replace(at, place=place)
        columns: dict[str, Target] = {}
        if not self._exact.find(at.name):
            target = self._lookup.find(at.path, sort_of(value), bool(at.row)).target
            if target is None and (named := own_name(members, self._lookup, at.path, False)):
                return [(self._named(at, *named), named[1])]
            if target is None or target.kind == "pair" or target.table:
                found = ((name, self._column(at, name, item)) for name, item in members.items())
                columns = {name: column for name, column in found if column}
            if target and target.kind != "pair":
                # In `codes: [{"letter": "D", "value": 5}]`, the value is not the code.
                is_item = at.shown.endswith("*") and sort_of(value) == "amount"
                is_labelled = is_item and target.pattern.endswith(".label")
                rivals = (n for n in columns if is_labelled or not _is_annotation(n))
                if at.row and any(target is columns[n] for n in rivals):
                    own = replace(own, path=(*at.path, "amount"))
                else:
                    columns = {n: each for n, each in columns.items() if squash(n) == "state"}
        rest = {n: v for n, v in members.items() if n not in columns and not _is_annotation(n)}
        in_row = self._members(at, {name: members[name] for name in columns})
        return [(own, value), *in_row, *self._beside_value(at, rest)]

    def _column(self, at: At, name: str, value: object) -> Target | None:
        if squash(name) == "value" or (isinstance(value, str) and self._lookup.is_caption(value)):
            return None
        target = self._lookup.find((*at.path, name), sort_of(value), True).target
        return target if target and target.kind in ("field", "part") else None

    def _beside_value(self, at: At, members: dict[str, Any]) -> Iterator[Leaf]:
        """Another amount is read under its own name. Anything else is listed as unknown."""
        for name, value in members.items():
            if self._exact.find(_joined(at.name, name)) or self._is_other_amount(at, name, value):
                yield from self._members(at, {name: value})
            elif not self._lookup.wording.bag(name) & word_list("remarks"):
                yield At(shown=_joined(at.shown, name)), value

    def _is_other_amount(self, at: At, name: str, value: object) -> bool:
        own = self._lookup.find(at.path, "amount", bool(at.row)).target
        target = self._column(at, name, value) if sort_of(value) == "amount" else None
        return target is not None and target is not own and target.type == "money"

    def _member(self, at: At, key: str, value: object, is_row: bool) -> At | None:
        """None for a member that the mapping sets aside."""
        if not at.name and isinstance(value, dict | list) and self._exact.is_wrapper(key):
            return at
        sort: Sort = "group" if is_blank(value) else sort_of(value)
        steps = _steps(key)
        if len(steps) > 1 and not self._table_at(at.path):
            for step, following in pairwise(steps):
                is_item = step.isdecimal() and not following.isdecimal() and self._is_list(at)
                outer = self._item(at, step) if is_item else self._step(at, step, "group")
                if outer is None:
                    return None
                at = outer
            key, is_row = steps[-1], bool(at.row) and not steps[-1].isupper()
        return self._step(at, key, sort, is_row)

    def _is_list(self, at: At) -> bool:
        """Whether a number after this, in a dotted name, is a row and not a box."""
        words = self._lookup.wording.words(at.path[-1]) if at.path else ("box",)
        return words not in (("box",), ("line",))

    def _step(self, at: At, key: str, sort: Sort, is_row: bool = False) -> At | None:
        name = _joined(at.name, key)
        exact, renamed = self._exact.find(name), self._exact.renamed(name)
        if exact and exact.pattern == IGNORED:
            return None
        shown = _joined(at.shown, key)
        if renamed and not exact:
            path = tuple(step for step in renamed.split(".") if step != "*")
            return replace(at, name=name, shown=shown, path=path, is_mapped=True)
        if not exact and key.isdecimal() and self._is_row_number(at, key):
            return self._item(at, key)
        row = None if exact else self._keyed(at.path, key, sort, is_row)
        if row is None or (at.label and at.label[0] == row.column):
            return replace(at, name=name, shown=shown, path=(*at.path, key))
        inner = self._item(at, row.label.casefold()) if row.is_row else at
        return replace(
            inner,
            name=name,
            shown=inner.shown if row.label == key else shown,
            path=(*at.path, *row.steps),
            label=(row.column, row.label),
        )

    def _is_row_number(self, at: At, key: str) -> bool:
        pair = self._table_at(at.path)
        if pair is None:
            return key == "0" or any(phrase.box for phrase in self._lookup.phrases(at.path[-1:]))
        targets = self._lookup.find((*at.path, key), "group", False).targets
        return not any(key in each.boxes and each.table for each in targets)

    def _item(self, at: At, row: Hashable) -> At:
        number = int(row) if isinstance(row, str) and row.isdecimal() and len(row) < 10 else row
        return replace(
            at,
            name=_joined(at.name, row),
            shown=_joined(at.shown, "*"),
            row=(*at.row, number),
            source=at.shown or "*",
            is_in_table=self._table_at(at.path) is not None,
        )

    def _named(self, at: At, name: str, members: dict[str, Any]) -> At:
        """With nothing but a value, a record is read as `{name: value}` is."""
        value = next((v for n, v in members.items() if squash(n) in _VALUES), None)
        sort = sort_of(value) if _is_plain(members) and not is_blank(value) else "group"
        inner = self._step(replace(at, shown=at.shown.removesuffix("*").rstrip(".")), name, sort)
        return inner or replace(at, name=_joined(at.name, name), path=())

    def _items(self, at: At, items: list[Any]) -> list[Leaf]:
        is_lone = len(items) == 1 and not self._table_at(at.path)
        if is_lone and is_document(items[0], self._lookup, at.path):
            return [(replace(self._item(at, 0), row=at.row, source=at.source), items[0])]
        if not self._table_at(at.path) and (table := unnamed_table(items, self._lookup, at.path)):
            at = replace(at, path=(table,))
        in_table = self._table_at(at.path) is not None
        may_mix = not in_table or self._lookup.wording.bag(at.path[-1:]) >= {"state", "local"}
        is_labelled = may_hold_labels(self._lookup, at.path)
        has_products = may_hold_labels(self._lookup, at.path, "product")
        inner: list[Leaf] = []
        seen: Counter[Hashable] = Counter()
        for number, item in enumerate(items):
            if may_mix and (level := jurisdiction(item, self._lookup, at.path)):
                inner.append((self._item(replace(at, path=(*at.path, level)), number), item))
                continue
            named = None
            if type(item) is dict:
                named = own_name(with_plain_value(item), self._lookup, at.path, in_table)
            is_row = named and (is_labelled or (has_products and not _is_plain(named[1])))
            if named and is_row and not self._names_a_box(named[0]):
                named = None
            if named is None:
                inner.append((self._item(at, number), item))
                continue
            name, members = named
            if not in_table:
                # The second record of box 16 is in the same row as the second of box 17.
                kind = (name, sort_of(members.get("value")) == "words")
                if (target := self._table_at((*at.path, name))) and target.boxes:
                    is_free_text = any(each.endswith(".label") for each in target.members)
                    has_row = self._lookup.phrases([name])[0].row is not None
                    kind = (target.pattern, False) if is_free_text and not has_row else kind
                number = seen[kind]
                seen[kind] += 1
            is_alone = not in_table and not self._table_at((*at.path, name)) and not number
            place = self._named(at, name, members)
            if place.label and place.row != at.row and not in_table:
                # "State tax (OH)" names its row, which may be that of a plain "State" beside it.
                place, is_alone = replace(place, source=place.label[0]), not number
            inner.append((place if is_alone else self._in_row(place, at, number), members))
        return inner

    def _names_a_box(self, name: str) -> bool:
        """A number that starts other words is no box: "3 Year CD"."""
        phrase = self._lookup.phrases([name])[0]
        is_marked = not phrase.words or not name[:1].isdecimal()
        found = self._lookup.find((name,), "group", False)
        is_its_own = not found.doubt and any(phrase.box in each.boxes for each in found.targets)
        is_box = phrase.box and (is_marked or is_its_own)
        return bool(is_box) or self._lookup.is_caption(name)

    def _in_row(self, record: At, outer: At, number: int) -> At:
        return replace(
            record,
            row=(*record.row, number),
            source=outer.shown or "*",
            is_in_table=self._table_at(outer.path) is not None,
        )
