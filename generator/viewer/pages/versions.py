"""A statement's versions, or its twins, side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.core.keys import Key
from generator.core.values import KeyValue
from generator.viewer.catalogue import NotFoundError
from generator.viewer.figures import is_amendment
from generator.viewer.household import Household
from generator.viewer.pages.panels import numbered, panel

_ROLES = {"corrects": "Correction", "amends": "Amendment", "duplicates": "Duplicate"}


class Version(NamedTuple):
    role: str
    key: Key
    state: str  # whether its figures count

    @property
    def changed(self) -> list[str]:
        return self.key.relation.changed if self.key.relation else []

    def field(self, name: str) -> str:
        """Its own name for a box of the original."""
        return f"correct.{name}" if is_amendment(self.key) else name


class Cell(NamedTuple):
    value: KeyValue
    is_new: bool  # whether this version changed it


def _with_later(home: Household, first: Key) -> list[Key]:
    keys, seen = [first], {first.id}
    for key in keys:  # grows as it goes
        for other in home.keys.values():
            if other.relation and other.relation.of == key.id and other.id not in seen:
                keys.append(other)
                seen.add(other.id)
    return keys


def _state(key: Key, keys: Sequence[Key]) -> str:
    later = [each.relation.kind for each in keys if each.relation and each.relation.of == key.id]
    if "corrects" in later:
        return "superseded"
    if "amends" in later:
        return "partly superseded"
    return "counts" if key.counts else "a copy"


def chain(home: Household, key: Key) -> list[Version]:
    """Every version of the document's statement, from the original on."""
    first = key
    for _ in home.keys:  # no chain is longer, whatever a damaged key may claim
        if not first.relation or first.relation.of not in home.keys:
            break
        first = home.keys[first.relation.of]
    keys = _with_later(home, first)
    nouns = [_ROLES[each.relation.kind] if each.relation else "Original" for each in keys]
    roles = [
        f"{noun} {nouns[: at + 1].count(noun)}" if nouns.count(noun) > 1 else noun
        for at, noun in enumerate(nouns)
    ]
    return [Version(role, each, _state(each, keys)) for role, each in zip(roles, keys, strict=True)]


def _cells(name: str, versions: Sequence[Version]) -> list[Cell]:
    cells = [Cell(versions[0].key.value(name), False)]
    for each in versions[1:]:
        is_new = name in each.changed
        cells.append(Cell(each.key.value(each.field(name)) if is_new else cells[-1].value, is_new))
    return cells


def _alike(home: Household, title: str, versions: Sequence[Version]) -> dict[str, object]:
    links = numbered(each.key for each in versions)
    return {
        "title": title,
        "versions": versions,
        "panels": [panel(home.corpus, each.key, links) for each in versions],
        "changes": {},
    }


def changes(home: Household, key: Key) -> dict[str, object]:
    versions = chain(home, key)
    if len(versions) == 1:
        raise NotFoundError(f"The document {key.id} has no other version.")
    first = versions[0].key
    title = f"{len(versions)} versions of {first.form.upper()} · {first.year}"
    changed = {name for each in versions for name in each.changed}
    if not changed:
        return _alike(home, title, versions)
    in_order = dict.fromkeys([*first.fields, *(n for each in versions for n in each.changed)])
    names = [name for name in in_order if name in changed]
    columns = [versions[0], *(each for each in versions[1:] if each.changed)]
    panels = []
    for each in versions:
        links = {each.field(name): number for number, name in enumerate(names)}
        panels.append(panel(home.corpus, each.key, links, dict.fromkeys(links, "changed")))
    return {
        "title": title,
        "versions": versions,
        "panels": panels,
        "columns": columns,
        "changes": {name: _cells(name, columns) for name in names},
    }


def twins(home: Household, key: Key) -> dict[str, object]:
    if not (others := home.twins_of(key)):
        raise NotFoundError(f"The document {key.id} is not the first of any twins.")
    group = [Version(each.condition, each, "") for each in (key, *others)]
    return _alike(home, f"Twins of {key.form.upper()} · {key.year}", group)
