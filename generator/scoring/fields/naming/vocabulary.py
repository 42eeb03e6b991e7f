"""Every target of one form with its spellings, from its schema and data/plain_names.toml."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from generator.core.errors import squash
from generator.core.values import ValueType
from generator.scoring.fields.naming.schema import Printed
from generator.scoring.fields.naming.targets import Section, Spelling, Target
from generator.scoring.fields.naming.wording import PARTIES, Wording
from generator.scoring.fields.tables import listed, table

_OPTIONAL = re.compile(r"\[(.*?)\]")
_ASIDE = re.compile(r"\((?!s\))(.*?)\)|\b(20\d\d)\b")
_COLUMN = re.compile(r"(?:^|: )(\([a-z]\)|[A-Z]\.) ")
_BOX_GROUP = re.compile(r"box(\d+)")
# A table's rows are named by the first of these columns that it has.
_NAMING_COLUMNS = ("code", "label", "state", "name", "payer", "description", "number")
_SIGNED_COLUMNS: dict[str, ValueType] = {"signed": "money", "direction": "text"}
_MAX_KEYED_COLUMNS = 15  # a table with more is a whole schedule, whose rows have no keys


def plain_spellings(names: str, wording: Wording, is_broad: bool = False) -> Iterator[Spelling]:
    bag = wording.bag
    for name in listed(names):
        optional = frozenset().union(*map(bag, " ".join(_OPTIONAL.findall(name)).split()))
        choices = [word.split("|") for word in _OPTIONAL.sub("", name).split()]
        for words in product(*choices):
            if needed := bag(words):
                yield Spelling(needed, optional - needed, "plain name", is_broad)


class _Builder:
    def __init__(self, fields: Mapping[str, Printed], wording: Wording) -> None:
        self._fields, self._wording, self._names = fields, wording, table("plain_names")
        # A schedule repeats the taxpayer's name, but it is no party.
        self._parties = {
            group
            for group, _, last in (pattern.rpartition(".") for pattern in fields)
            if last == "name" and not re.search(r"\*|^schedule|^form", group)
        }
        own = {box for name, each in fields.items() if "." not in name for box in each.boxes}
        self._itemising = {
            name.partition(".")[0] for name, each in fields.items() if own.intersection(each.boxes)
        }

    def targets(self) -> Iterator[Target]:
        fields = [self._field(pattern, printed) for pattern, printed in self._fields.items()]
        yield from fields
        groups: dict[str, list[Target]] = defaultdict(list)
        for field in fields:
            groups[field.pattern.rpartition(".")[0]].append(field)
            yield from self._parts(field)
        for group, members in groups.items():
            if group in self._parties:
                yield from self._party(group, members)
            elif group.endswith("*"):
                yield from self._table(group, members)
            else:
                yield from self._shared_boxes(members)
            yield from self._ticks(members)

    def _plain(self, names: str, is_broad: bool = False) -> Iterator[Spelling]:
        return plain_spellings(names, self._wording, is_broad)

    def _listed_for(self, pattern: str) -> Iterator[Spelling]:
        group, _, last = pattern.rpartition(".")
        steps = pattern.split(".")
        outermost = steps.index("*") if "*" in steps else len(steps)
        for ending in (".".join(steps[start:]) for start in range(outermost)):
            yield from self._plain(self._names["fields"].get(ending, ""))
            yield from self._plain(self._names["broad"].get(ending, ""), is_broad=True)
        if group in self._parties or f"{group}.tin" in self._fields:
            party = group.removesuffix(".*").rpartition(".")[2]
            yield from self._plain(self._names["party"].get(last, "").replace("PARTY", party))
        elif group.endswith("*") and not _BOX_GROUP.search(group):
            yield from self._plain(self._names["columns"].get(last, ""))

    def _sections(self, pattern: str) -> tuple[Section, ...]:
        sections = []
        for group in pattern.replace(".*", "*").split(".")[:-1]:
            name = group.removesuffix("*")
            names = listed(table("words")["sections"].get(name, ""))
            names += [] if _BOX_GROUP.fullmatch(name) else [name]
            bags = tuple(filter(None, map(self._wording.bag, names)))
            is_implied = name == "recipient" and "issuer" not in self._parties
            repeats = group != name and name in self._itemising
            sections.append(
                Section(bags, group != name, name in self._parties, is_implied, repeats)
            )
        return tuple(sections)

    def _field(self, pattern: str, printed: Printed) -> Target:
        bag = self._wording.bag
        name, label = bag(pattern.rpartition(".")[2]), bag(printed.label)
        core = bag(_ASIDE.sub(" ", printed.label))
        spellings = [Spelling(core, (label | name) - core, "label")]
        spellings.append(Spelling(name, label - name, "name"))
        for listed_name in self._listed_for(pattern):
            spellings.append(listed_name._replace(optional=listed_name.optional | label))
        # Column A of line 21 is box 21a too.
        endings = ["", *(squash(letter) for letter in _COLUMN.findall(printed.label))]
        rows = {squash(box) + end: n for n, box in enumerate(printed.boxes) for end in endings}
        boxes = [*rows, *_BOX_GROUP.findall(pattern.partition(".*")[0])]
        return Target(
            pattern=pattern,
            kind="field",
            type=printed.type,
            boxes=tuple(dict.fromkeys(boxes)),
            sections=self._sections(pattern),
            spellings=tuple(spelling for spelling in spellings if spelling.needed),
            rows=rows if len(printed.boxes) > 1 else None,
        )

    def _parts(self, field: Target) -> Iterator[Target]:
        group, _, last = field.pattern.rpartition(".")
        *own, noun = last.split("_")
        parts: dict[str, str] = {}
        if noun == "name" and (own or f"{group}.tin" in self._fields or group in self._parties):
            parts = self._names["parts"]["name"]
        elif last == "period_start":
            parts, own = {"range": self._names["joint"]["range"]}, []
        elif noun == "street":
            parts = self._names["parts"]["street"]
        elif noun == "address" and own:
            place = {
                part: self._names["party"][part] for part in ("street", "city", "state", "zip")
            }
            parts = self._names["parts"]["street"] | place
        # A first name alone is a person's, and "line 1" alone is a box.
        own += [group] if group == "issuer" or (noun == "street" and group in PARTIES) else []
        for part, names in parts.items() if field.type in ("text", "date") else ():
            spellings = tuple(
                each._replace(needed=each.needed | self._wording.bag(own))
                if last != "street" or "line" in each.needed
                else each
                for each in self._plain(names)
            )
            yield replace(
                field, pattern=f"{field.pattern}#{part}", kind="part", spellings=spellings
            )

    def _party(self, party: str, members: list[Target]) -> Iterator[Target]:
        by_part = {field.pattern.rpartition(".")[2]: field for field in members}
        name, street = by_part["name"], by_part.get("street")
        shares_box = street is not None and street.boxes == name.boxes
        alone = (Spelling(frozenset(), frozenset(), "role"), *self._plain("name phone [number]"))
        yield replace(name, pattern=party, kind="party", spellings=alone, boxes=name.boxes)
        if street:
            pattern = f"{party}.address"
            names = self._names["joint"]["address"].replace("PARTY", party)
            spellings = (*self._plain(names), *self._listed_for(pattern))
            address = replace(street, pattern=pattern, kind="address", spellings=spellings)
            yield replace(address, boxes=()) if shares_box else address

    def _table(self, group: str, members: list[Target]) -> Iterator[Target]:
        columns = {field.pattern.rpartition(".")[2]: field for field in members}
        amounts = [field for field in members if field.type == "money"]
        label = next((columns[name] for name in _NAMING_COLUMNS if name in columns), None)
        amount = columns.get("amount") or (amounts[0] if len(amounts) == 1 else None)
        pair = self._pair(group, label, amount, members[0])
        yield pair if len(members) <= _MAX_KEYED_COLUMNS else replace(pair, members=(), boxes=())
        if {"deposit", "withdrawal"} <= columns.keys() and "amount" not in columns:
            for part, kind in _SIGNED_COLUMNS.items():
                yield replace(
                    columns["deposit"],
                    pattern=f"{group}.deposit#{part}",
                    kind="part",
                    type=kind,
                    spellings=tuple(self._plain(self._names["joint"][part])),
                )

    def _pair(self, name: str, label: Target | None, amount: Target | None, like: Target) -> Target:
        spellings = [Spelling(frozenset(), frozenset(), "name")] if like.table else []
        boxes: tuple[str, ...] = ()
        if label and amount and label.boxes and label.boxes == amount.boxes:
            boxes = label.boxes
            first, second = label.spellings[0].needed, amount.spellings[0].needed
            spellings.append(Spelling(first | second, frozenset(), "label"))
        members = (label.pattern if label else "", amount.pattern if amount else "")
        return Target(
            name, "pair", "text", boxes, like.sections, tuple(spellings), members, like.rows
        )

    def _shared_boxes(self, members: list[Target]) -> Iterator[Target]:
        for fields in _by_box(members).values():
            by_type = {field.type: field for field in fields}
            if len(fields) == 2 and by_type.keys() == {"text", "money"}:
                amount = by_type["money"]
                yield self._pair(f"{amount.pattern}#pair", by_type["text"], amount, amount)
        for field in members:
            stem = field.pattern.removesuffix("_yes")
            if stem != field.pattern and f"{stem}_no" in self._fields:
                spellings = tuple(
                    each._replace(needed=each.needed - {"yes"}) for each in field.spellings
                )
                pair = (field.pattern, f"{stem}_no")
                yield replace(field, pattern=stem, kind="yes-no", spellings=spellings, members=pair)

    def _ticks(self, members: list[Target]) -> Iterator[Target]:
        """For each box that holds checkboxes, and for all of a group's."""
        ticks = [field for field in members if field.type == "checkbox"]
        if not ticks:
            return
        spellings = tuple(self._plain(self._names["joint"]["ticks"]))
        whole = replace(ticks[0], pattern=f"{ticks[0].pattern}#ticks", kind="ticks", type="text")
        if len(ticks) == len(members):
            spellings += (Spelling(frozenset(), frozenset(), "name"),)
        yield replace(whole, spellings=spellings, boxes=tuple(_by_box(ticks)))


def _by_box(fields: list[Target]) -> dict[str, list[Target]]:
    found = defaultdict(list)
    for field in fields:
        for box in field.boxes:
            found[box].append(field)
    return found


def form_targets(fields: Mapping[str, Printed], wording: Wording) -> list[Target]:
    return list(_Builder(fields, wording).targets())
