"""Our own names, in any case and with any separators, and those of a user's mapping."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from generator.core.errors import InputError, squash
from generator.core.fields import split_row
from generator.scoring.inputs import lenient_json
from generator.scoring.inputs.files import read_text

IGNORED = ""

_ROW = re.compile(r"(?<![^\W_])\d{1,9}(?![^\W_])")
_ROW_STEP = re.compile(r"\.\d+(?=\.|$)|\[\d+\]")
_WRAPPERS = {"data", "output", "result", "prediction", "extraction", "values", "fields"}


class Exact(NamedTuple):
    pattern: str  # IGNORED for a name that the mapping sets aside
    row: int | None
    is_mapped: bool


def _spelling(pattern: str) -> str:
    return "*".join(map(squash, pattern.replace("[]", "*").split("*")))


def is_within(pattern: str, group: str) -> bool:
    return pattern == group or pattern.startswith(group + ".")


def starred(name: str) -> str:
    """With `*` for each row's number."""
    return _ROW_STEP.sub(".*", name)


class ExactNames:
    """For one form. `find` gives a name's field, and `resolve` its name in a key."""

    def __init__(self, patterns: Collection[str], renames: Mapping[str, str]) -> None:
        spellings = {pattern: Exact(pattern, None, False) for pattern in patterns}
        for theirs, ours in renames.items():
            pattern, row = split_row(ours)
            # The mapping may name a single row, such as lots.0.proceeds.
            if ours == IGNORED or (row is not None and pattern in patterns):
                spellings[theirs] = Exact(pattern, row, True)
            # A group's name renames all that is under it.
            under = (pattern for pattern in patterns if is_within(pattern, ours))
            spellings |= {theirs + each[len(ours) :]: Exact(each, None, True) for each in under}
        self._spellings = {_spelling(name): exact for name, exact in spellings.items()}
        # A row's field that is given without a number is in the first row.
        for spelling, exact in list(self._spellings.items()):
            self._spellings.setdefault(spelling.replace("*", ""), exact)
        self._renames = {_spelling(theirs): ours for theirs, ours in renames.items()}
        self._wrappers = _WRAPPERS - {squash(name.partition(".")[0]) for name in spellings}
        self.has_mapping = bool(renames)
        self.find = lru_cache(maxsize=65_536)(self._find)
        self.resolve = lru_cache(maxsize=65_536)(self._resolve)

    def _find(self, name: str) -> Exact | None:
        if (exact := self._spellings.get(squash(name))) is not None:
            return exact
        for row in _ROW.finditer(name[:200]):
            spelling = f"{squash(name[: row.start()])}*{squash(name[row.end() :])}"
            if (exact := self._spellings.get(spelling)) is not None:
                return exact if exact.row is not None else exact._replace(row=int(row[0]))
        return None

    def _resolve(self, name: str) -> str | None:
        exact = self.find(name)
        return None if exact is None else exact.pattern.replace("*", str(exact.row or 0))

    def is_wrapper(self, name: str) -> bool:
        return squash(name) in self._wrappers

    def renamed(self, name: str) -> str | None:
        """What the mapping calls this very name."""
        return self._renames.get(_spelling(starred(name))) if self._renames else None


def flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for theirs, ours in table.items():
        if isinstance(ours, Mapping):
            yield from flat(ours, f"{prefix}{theirs}.")
        else:
            yield prefix + theirs, str(ours or IGNORED).strip().lower()


def read_renames(path: Path) -> Mapping[str, Any]:
    text = read_text(path)
    if lenient_json.is_json(path, text) and path.suffix.lower() != ".toml":
        values = [value for _, value in lenient_json.records(path, text)]
        if len(values) != 1 or not isinstance(values[0], dict):
            raise InputError(f'{path} must hold one object, like {{"your name": "our name"}}.')
        return values[0]
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f'{path} is not a mapping: {error}. Write lines like "your name" = "our name".'
        ) from None
