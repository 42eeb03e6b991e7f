"""From a pipeline's field names, nested or flat and in any case, to the key's."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import msgspec

from generator.core.errors import InputError, nearest, squash
from generator.core.fields import split_row
from generator.core.keys import Key
from generator.core.values import ValueType
from generator.scoring.fields.float32 import known_floats
from generator.scoring.fields.reshaping.addresses import split_address
from generator.scoring.inputs import lenient_json
from generator.scoring.inputs.files import read_text
from generator.scoring.outcomes import NameMatch
from generator.scoring.spelling import is_blank
from generator.store.folder import CorpusFolder, schema_path

MAX_DEPTH = 32
Renames: TypeAlias = Mapping[str, Any] | Path | str

_ROW = re.compile(r"(?<![^\W_])\d{1,9}(?![^\W_])")
_IGNORED = ""
_WRAPPERS = {"data", "output", "result", "prediction", "extraction", "values", "fields"}


class _Schema(msgspec.Struct):
    types: dict[str, ValueType] = msgspec.field(name="x-fields")


class Cells(NamedTuple):
    """One predicted document under the key's names. Rows are still numbered as they were given."""

    values: dict[str, object]
    places: dict[str, dict[str, Any]]  # for a value given as an object, its page, box and so on
    unknown: list[str]
    matched: list[NameMatch]


def _spelling(pattern: str) -> str:
    return "*".join(map(squash, pattern.replace("[]", "*").split("*")))


class FormNames:
    """The fields of one form in one year."""

    def __init__(
        self, types: dict[str, ValueType], renames: Mapping[str, str], chosen: Sequence[str]
    ) -> None:
        self.types = types
        picked = {p for p in types if any(_picks(word, p, types[p]) for word in chosen)}
        self.chosen = picked if chosen else None
        self._blocks = {p.replace(".street", ".address") for p in types if p.endswith(".street")}
        spellings = {pattern: pattern for pattern in (*types, *self._blocks)}
        for theirs, ours in renames.items():
            if ours == _IGNORED:
                spellings[theirs] = _IGNORED
            if split_row(ours)[1] is not None and split_row(ours)[0] in types:
                spellings[theirs] = ours  # the mapping names a single row, such as lots.0.proceeds
            # A group's name renames all that is under it.
            spellings |= {theirs + p[len(ours) :]: p for p in types if _within(p, ours)}
        self._patterns = {_spelling(name): pattern for name, pattern in spellings.items()}
        # A row's field that is given without a number is in the first row.
        for spelling, pattern in list(self._patterns.items()):
            self._patterns.setdefault(spelling.replace("*", ""), pattern)
        self._wrappers = _WRAPPERS - {squash(name.partition(".")[0]) for name in spellings}
        self._resolve = lru_cache(maxsize=65_536)(self._look_up)

    def _look_up(self, name: str) -> str | None:
        if (pattern := self._patterns.get(squash(name))) is not None:
            return pattern.replace("*", "0")
        for row in _ROW.finditer(name[:200]):
            spelling = f"{squash(name[: row.start()])}*{squash(name[row.end() :])}"
            if (pattern := self._patterns.get(spelling)) is not None:
                return pattern.replace("*", str(int(row[0])))
        return None

    def cells(self, fields: Mapping[str, Any], where: str, key: Key) -> Cells:
        cells = Cells({}, {}, [], [])
        self._collect(fields.items(), "", cells, where, 0)
        for whole in [
            name for name in cells.values if name not in key.fields and name in self._blocks
        ]:
            party, place = whole.partition(".")[0], cells.places.pop(whole, None)
            right = {part: str(key.value(f"{party}.{part}") or "") for part in ("name", "city")}
            for part, text in split_address(str(cells.values.pop(whole)), right).items():
                name = f"{party}.{part}"
                if name in self.types and (part != "country" or key.value(name)):
                    cells.values.setdefault(name, text)
                    if place:
                        cells.places.setdefault(name, place | {"block": True})
        cells.values.update(known_floats(cells.values, self.types))
        return cells

    def _collect(
        self, items: Iterable[tuple[Any, Any]], prefix: str, cells: Cells, where: str, depth: int
    ) -> None:
        if depth > MAX_DEPTH:
            raise InputError(f"{where}, is nested more than {MAX_DEPTH} deep. Flatten its fields.")
        values, resolve = cells.values, self._resolve
        for part, value in items:
            given_name = f"{prefix}{part}"
            name = resolve(given_name)
            if value is None or name == _IGNORED:
                continue
            if isinstance(value, dict) and name and "value" not in map(squash, value):
                name = None  # such as {"amount": 1, "currency": "USD"}, which a mapping can name
            if name is None:
                if isinstance(value, dict | list):
                    inner = value.items() if isinstance(value, dict) else enumerate(value)
                    wraps = not prefix and squash(given_name) in self._wrappers
                    self._collect(inner, "" if wraps else given_name + ".", cells, where, depth + 1)
                elif value is not False and not is_blank(value):
                    cells.unknown.append(split_row(given_name[:200])[0])
                continue
            if isinstance(value, dict):
                cells.places[name] = {squash(label): item for label, item in value.items()}
                value = cells.places[name]["value"]
            if isinstance(value, list):
                value = " ".join(str(line) for line in value if line is not None)
            if name in values and not is_blank(values[name]):
                if is_blank(value) or value == values[name]:
                    continue
                raise InputError(
                    f"{where}, gives {name} two values, the second as {given_name!r}. Remove one."
                )
            values[name] = value


def _within(pattern: str, group: str) -> bool:
    return pattern == group or pattern.startswith(group + ".")


def _picks(word: str, pattern: str, kind: ValueType) -> bool:
    word = word.strip().lower()
    return (
        word == f"type:{kind}"
        or _within(pattern, word)
        or fnmatchcase(pattern, word)
        or squash(word) == squash(pattern)
    )


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for theirs, ours in table.items():
        if isinstance(ours, Mapping):
            yield from _flat(ours, f"{prefix}{theirs}.")
        else:
            yield prefix + theirs, str(ours or _IGNORED).strip().lower()


def _read_renames(path: Path) -> Mapping[str, Any]:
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


class Names:
    """Each form's names, read from the corpus's schemas as they are needed."""

    def __init__(
        self, corpus: CorpusFolder, renames: Renames | None, chosen: Sequence[str]
    ) -> None:
        self._corpus, self._chosen = corpus, chosen
        self._renames = _read_renames(Path(renames)) if isinstance(renames, str | Path) else renames
        self._forms: dict[tuple[str, int], FormNames] = {}

    def of(self, form: str, year: int) -> FormNames:
        if (form, year) not in self._forms:
            file = self._corpus.file(schema_path(form, year))
            try:
                types = msgspec.json.decode(file.read_bytes(), type=_Schema).types
            except msgspec.DecodeError as error:
                raise InputError(f"{file} is damaged: {error}. Rebuild the corpus.") from None
            self._forms[form, year] = FormNames(types, self._renames_of(form), self._chosen)
        return self._forms[form, year]

    def _renames_of(self, form: str) -> dict[str, str]:
        """The top-level entries, then those in the table named after this form."""
        forms = set(map(squash, self._corpus.manifest.counts.forms))
        shared, own = {}, {}
        for name, item in (self._renames or {}).items():
            if not (isinstance(item, Mapping) and squash(name) in forms):
                shared[name] = item
            elif squash(name) == squash(form):
                own = dict(_flat(item))
        return dict(_flat(shared)) | own

    def nearest(self, form: str, name: str) -> str | None:
        tables = [names for (its_form, _), names in self._forms.items() if its_form == form]
        return nearest(name, {pattern for names in tables for pattern in names.types})

    def check_chosen(self) -> None:
        """Refuses a name in `--fields` that matched no field. Call it after scoring."""
        types = {p: kind for names in self._forms.values() for p, kind in names.types.items()}
        for word in self._chosen:
            if not any(_picks(word, p, kind) for p, kind in types.items()):
                raise InputError(f"No scored field matches {word!r}. {_hint(word, types)}")

    def mapping_notes(self) -> Iterator[str]:
        """A note for each target of the mapping that no scored form has."""
        types = {pattern for names in self._forms.values() for pattern in names.types}
        targets = {ours for form, _ in self._forms for ours in self._renames_of(form).values()}
        for ours in sorted(targets - {_IGNORED}):
            if not any(_within(pattern, split_row(ours)[0]) for pattern in types):
                yield f"The mapping names {ours!r}, which no scored form has. {_hint(ours, types)}"


def _hint(word: str, known: Iterable[str]) -> str:
    guess = nearest(word, known)
    return f"Did you mean {guess!r}?" if guess else "See the corpus's schemas folder."
