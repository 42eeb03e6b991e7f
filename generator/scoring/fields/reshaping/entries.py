"""What is known of one given value, before and after its field is found."""

from collections.abc import Hashable
from typing import Any

from msgspec import Struct


class Held(Struct, frozen=True, gc=False):
    """A row that the form itself names, as a month is. No pairing moves it."""

    number: int


class At(Struct, frozen=True, gc=False):
    """Where in a prediction a value stands."""

    name: str = ""  # as given, with dots
    shown: str = ""  # for the report, with `*` for a row
    path: tuple[str, ...] = ()  # its groups and its own name, without the rows
    row: tuple[Hashable, ...] = ()
    source: str = ""  # the list or object whose members are the rows
    is_in_table: bool = False  # whether that list is known to be a table
    label: tuple[str, str] | None = None  # a column, and what the row's key says for it
    place: dict[str, Any] | None = None
    is_mapped: bool = False


class Entry(Struct, frozen=True, gc=False):
    """A value for one target."""

    pattern: str
    value: object
    names: tuple[tuple[str, str], ...]  # each given name that went into it, and how it matched
    doubt: int = 0
    row: tuple[Hashable, ...] = ()
    source: str = ""
    place: dict[str, Any] | None = None


def block(place: dict[str, Any] | None) -> dict[str, Any] | None:
    """The place of a value that was split or joined, which says nothing of any one part."""
    return None if place is None else place | {"block": True}
