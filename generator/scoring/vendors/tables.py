"""The files in `names/`, which say what each vendor calls our fields. Their README has the keys."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from generator.core.errors import squash
from generator.scoring.vendors.envelope import VendorDocument

Target: TypeAlias = str | dict[str, str]  # one for all years, or by year

NO_FIELD = ""
_ADDRESS = ("street", "city", "state", "zip")
# Text that holds several fields, and those fields. `FormNames` takes it apart.
BLOCKS = {
    "issuer": tuple(f"issuer.{part}" for part in ("name", *_ADDRESS, "phone")),
    "issuer.address": tuple(f"issuer.{part}" for part in _ADDRESS),
    "recipient.address": tuple(f"recipient.{part}" for part in _ADDRESS),
    "box10": ("other_description", "other_amount"),
    "box14": ("box14.*.label", "box14.*.amount"),
}
ROW_NUMBER = re.compile(r"(?<=\.)\d{1,9}(?=\.|\Z)")
_ANY_ROW = re.compile(r"\.(?:\d+|\*)(?=\.|\Z)|\[[^\]]{0,200}\]")
_TYPE_FILLER = re.compile(r"\A(?:prebuilt[-:])?(?:tax\.us\.)?|\.20\d\d\Z|\bforms?\b", re.IGNORECASE)
_TELLING_NAMES = 3


class _Set(Struct, forbid_unknown_fields=True, kw_only=True):
    names: dict[str, Target] = {}
    use: list[list[str]] = []
    no_field: list[str] = []


class _Form(_Set, kw_only=True):
    level: Literal["output", "schema", "code"] | None
    types: list[str] = []
    if_given: list[str] = []
    row_keys: dict[str, str] = {}
    per_account: dict[str, str] = {}
    section: str = ""


class _File(Struct, forbid_unknown_fields=True):
    title: str
    fallback: str
    sets: dict[str, _Set]
    forms: dict[str, _Form]
    foreign_types: tuple[str, ...] = ()


@lru_cache(maxsize=65_536)
def spelling(name: str) -> str:
    """Without case, separators or row numbers."""
    return squash(ROW_NUMBER.sub("", name))


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    """One vendor's names for one form."""

    form: str | None  # None for the vendor's fallback
    about: _Form
    targets: dict[str, Target]  # by the spelling of their name, in the file's order
    as_written: frozenset[str]  # their names, without row numbers

    def target(self, name: str, year: int) -> str | None:
        """Our side of a name: `NO_FIELD` if there is known to be none, None if it is not listed."""
        if (target := self.targets.get(spelling(name))) is not None:
            return in_year(target, year)
        groups = (name[: end.start()] for end in re.finditer(r"[.\[]", name[:200]))
        is_fieldless = any(self.targets.get(spelling(group)) == NO_FIELD for group in groups)
        return NO_FIELD if is_fieldless else None


def in_year(target: Target, year: int) -> str:
    if isinstance(target, str):
        return target
    begun = [start for start in target if int(start) <= year]
    return target[max(begun)] if begun else NO_FIELD


@dataclass(frozen=True, slots=True, eq=False)
class Vendor:
    id: str
    title: str
    tables: dict[str, Table]  # by our form
    fallback: Table
    forms_by_type: dict[str, str]
    foreign_types: tuple[str, ...]

    def is_foreign(self, document: VendorDocument) -> bool:
        """Whether its names are not to be read as the form's, as a schedule's `Box9` is not."""
        return (self.form_of(document.kind) or "").startswith(self.foreign_types)

    def form_of(self, kind: str | None) -> str | None:
        """Our id for the vendor's document type. Any other type keeps its own name."""
        if not kind:
            return None
        bare = _TYPE_FILLER.sub("", str(kind)[:200]).strip(" -_")
        return self.forms_by_type.get(squash(bare), bare or str(kind))

    def table_for(self, document: VendorDocument, form: str) -> Table:
        """That of the document's own type, and failing that of the form that it was given."""
        stated = self.form_of(document.kind) or form
        return self.tables.get(stated) or self.tables.get(form) or self.fallback

    def is_prebuilt(self, document: VendorDocument) -> bool:
        """Whether it comes from one of the vendor's own models, not from a customer's."""
        names = {_without_rows(value.name) for value in document.values}
        if not names:
            return self.form_of(document.kind) in self.tables
        known = max(len(names & table.as_written) for table in self.tables.values())
        return known >= min(_TELLING_NAMES, len(names) / 2)


def _without_rows(name: str) -> str:
    return _ANY_ROW.sub("", name)


def _entries(names: _Set, sets: Mapping[str, _Set]) -> Iterator[tuple[str, Target]]:
    """Those of the sets that it uses come first, so that its own replace them."""
    for used, *prefixes in names.use:
        their_prefix, our_prefix = prefixes or ("", "")
        for theirs, ours in _entries(sets[used], sets):
            yield their_prefix + theirs, _prefixed(our_prefix, ours)
    yield from ((theirs, NO_FIELD) for theirs in names.no_field)
    for theirs, ours in names.names.items():
        if isinstance(ours, dict) and "each" in ours:
            for number, word in enumerate(ours["each"].split()):
                yield theirs.replace("{}", word), ours["field"].format(word, n=number)
        else:
            yield theirs, ours


def _prefixed(prefix: str, ours: Target) -> Target:
    if isinstance(ours, dict):
        return {year: prefix + name for year, name in ours.items()}
    return ours and prefix + ours


def _table(form: str | None, about: _Form, sets: Mapping[str, _Set]) -> Table:
    entries = dict(_entries(about, sets))
    targets = {spelling(theirs): ours for theirs, ours in entries.items()}
    return Table(form, about, targets, frozenset(map(_without_rows, entries)))


def read_vendor(name: str, text: str) -> Vendor:
    file = msgspec.convert(tomllib.loads(text), _File)
    return Vendor(
        name,
        file.title,
        {form: _table(form, about, file.sets) for form, about in file.forms.items()},
        _table(None, _Form(level=None, use=[[file.fallback]]), file.sets),
        {squash(kind): form for form, about in file.forms.items() for kind in (form, *about.types)},
        file.foreign_types,
    )


@cache
def load_vendor(name: str) -> Vendor:
    return read_vendor(name, (files(__package__) / "names" / f"{name}.toml").read_text("utf-8"))
