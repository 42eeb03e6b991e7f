"""From a pipeline's fields, nested or flat and under any names, to the key's cells."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec

from generator.core.errors import InputError, nearest, squash
from generator.core.fields import JOINT_HOLDER, split_row
from generator.core.keys import Key
from generator.core.values import ValueType
from generator.scoring.fields.cells import ANNOTATIONS, MAX_DEPTH, Cells, too_deep
from generator.scoring.fields.float32 import LOSES_CENTS, known_floats
from generator.scoring.fields.mapping import (
    IGNORED,
    ExactNames,
    flat,
    is_within,
    read_renames,
    starred,
)
from generator.scoring.fields.months import MONTHS, has_every_month
from generator.scoring.fields.reshaping.texts import state_and_number
from generator.scoring.outcomes import NameMatch
from generator.scoring.spelling import is_blank
from generator.store.answer_keys import AnswerKeys

if TYPE_CHECKING:
    from generator.scoring.fields.reshaping.reader import Reader

__all__ = ["Cells", "FormNames", "Names", "Renames"]

Renames: TypeAlias = Mapping[str, Any] | Path | str


class _Schema(msgspec.Struct):
    types: dict[str, ValueType] = msgspec.field(name="x-fields")


class FormNames:
    """The fields of one form in one year."""

    def __init__(
        self,
        form: str,
        schema: Callable[[type], Any],
        renames: Mapping[str, str],
        chosen: Sequence[str],
    ) -> None:
        """`schema` reads the form's schema as the type that it is given."""
        self._form, self._schema = form, schema
        types: dict[str, ValueType] = schema(_Schema).types
        self.types = types
        picked = {p for p in types if any(_picks(word, p, types[p]) for word in chosen)}
        self.chosen = picked if chosen else None
        self._exact = ExactNames(types, renames)
        self._has_months = any(is_within(pattern, f"{MONTHS}.*") for pattern in types)
        self._state_ids = [
            pattern.replace("*", row)
            for pattern in types
            if pattern.endswith("*.issuer_id")
            for row in "01"
        ]

    @cached_property
    def _reader(self) -> "Reader":
        # Predictions in our own shape never need the tables of words.
        from generator.scoring.fields.naming.lookup import Lookup
        from generator.scoring.fields.naming.schema import Node, printed_fields
        from generator.scoring.fields.reshaping.reader import Reader

        fields = printed_fields(self.types, self._schema(Node))
        return Reader(Lookup(self._form, fields), self._exact)

    def is_mapped(self, name: str) -> bool:
        """Whether the user's mapping names this, or a group above it."""
        steps = name.split(".", MAX_DEPTH)
        groups = (".".join(steps[:end]) for end in range(1, len(steps) + 1))
        return any(self._exact.renamed(group) is not None for group in groups)

    def has_target(self, ours: str) -> bool:
        """Whether a mapping may point at this."""
        pattern = split_row(ours)[0]
        return any(is_within(each, pattern) for each in self.types) or self._reader.knows(ours)

    def cells(self, fields: Mapping[str, Any], where: str, key: Key) -> Cells:
        cells = Cells({}, {}, [], [])
        if not self._collect(fields.items(), "", cells, where, 0) or self._may_join(cells, key):
            cells = self._reader.cells(fields, where, key)
        elif self._has_months and has_every_month(fields, cells.values):
            cells = cells._replace(held=frozenset({MONTHS}))
        for value in cells.values.values():
            if type(value) is float and abs(value) >= LOSES_CENTS:
                cells.values.update(known_floats(cells.values, self.types))
                break
        return cells

    def _may_join(self, cells: Cells, key: Key) -> bool:
        """Whether one cell may hold two fields: both owners, or a state with its number."""
        values = cells.values
        if key.value(JOINT_HOLDER):
            given, first = values.get("recipient.name", ""), key.value("recipient.name")
            if len(str(given).split()) > len(str(first).split()):
                return True
        return any(state_and_number(str(values[n])) for n in self._state_ids if n in values)

    def _collect(
        self, items: Iterable[tuple[Any, Any]], prefix: str, cells: Cells, where: str, depth: int
    ) -> bool:
        """Reads a prediction in our own shape, which is quick. False if it is in another."""
        if depth > MAX_DEPTH:
            raise too_deep(where)
        values, resolve, has_mapping = cells.values, self._exact.resolve, self._exact.has_mapping
        for part, value in items:
            if value is None:
                continue
            given_name = f"{prefix}{part}"
            name = resolve(given_name)
            if not name or type(value) is not str:
                if name == IGNORED:
                    continue
                if name is None or (isinstance(value, dict) and "value" not in map(squash, value)):
                    if not self._open(given_name, value, cells, where, depth):
                        return False
                    continue
                if isinstance(value, dict):
                    cells.places[name] = {squash(label): item for label, item in value.items()}
                    if not cells.places[name].keys() <= ANNOTATIONS:
                        return False
                    value = cells.places[name]["value"]
                if isinstance(value, dict | list):
                    return False
            if name in values and value != values[name]:
                return False
            values[name] = value
            if has_mapping and not is_blank(value):
                self._note_mapped(given_name, cells)
        return True

    def _open(self, name: str, value: object, cells: Cells, where: str, depth: int) -> bool:
        """For a name that is no field: a group, or something beside the fields."""
        if isinstance(value, dict | list):
            inner = value.items() if isinstance(value, dict) else enumerate(value)
            prefix = "" if depth == 0 and self._exact.is_wrapper(name) else name + "."
            return self._collect(inner, prefix, cells, where, depth + 1)
        if is_blank(value):
            return True
        if not self._reader.is_foreign(name):
            return False
        cells.unknown.extend([] if value is False else [starred(name[:200])])
        return True

    def _note_mapped(self, given_name: str, cells: Cells) -> None:
        if (exact := self._exact.find(given_name)) and exact.is_mapped:
            pair = NameMatch(starred(given_name[:200]), exact.pattern, "mapping")
            cells.matched.extend([] if pair in cells.matched else [pair])


def _picks(word: str, pattern: str, kind: ValueType) -> bool:
    word = word.strip().lower()
    return (
        word == f"type:{kind}"
        or is_within(pattern, word)
        or fnmatchcase(pattern, word)
        or squash(word) == squash(pattern)
    )


class Names:
    """Each form's names, read from the corpus's schemas as they are needed."""

    def __init__(self, corpus: AnswerKeys, renames: Renames | None, chosen: Sequence[str]) -> None:
        self._corpus, self._chosen = corpus, chosen
        self._renames = read_renames(Path(renames)) if isinstance(renames, str | Path) else renames
        self._forms: dict[tuple[str, int], FormNames] = {}

    def of(self, form: str, year: int) -> FormNames:
        if (form, year) not in self._forms:
            schema = partial(self._corpus.schema_as, form, year)
            self._forms[form, year] = FormNames(form, schema, self._renames_of(form), self._chosen)
        return self._forms[form, year]

    def _renames_of(self, form: str) -> dict[str, str]:
        """The top-level entries, then those in the table named after this form."""
        if not self._renames:
            return {}  # and a stream need not plan every household to learn its forms
        forms = set(map(squash, self._corpus.forms))
        shared, own = {}, {}
        for name, item in self._renames.items():
            if not (isinstance(item, Mapping) and squash(name) in forms):
                shared[name] = item
            elif squash(name) == squash(form):
                own = dict(flat(item))
        return dict(flat(shared)) | own

    def nearest(self, form: str, name: str) -> str | None:
        tables = [names for (its_form, _), names in self._forms.items() if its_form == form]
        return nearest(name, {pattern for names in tables for pattern in names.types})

    def check_chosen(self) -> None:
        """Refuses a name in `--fields` that matched no field. Call it after scoring."""
        types = {p: kind for names in self._forms.values() for p, kind in names.types.items()}
        for word in self._chosen:
            if not any(_picks(word, p, kind) for p, kind in types.items()):
                raise InputError(
                    f"No scored field matches {word!r}. {_hint(word, types)} --fields takes "
                    "the key's names, which `gen-corpus families show FORM` lists."
                )

    def mapping_notes(self) -> Iterator[str]:
        """A note for each target of the mapping that no scored form has."""
        types = {pattern for names in self._forms.values() for pattern in names.types}
        targets = {ours for form, _ in self._forms for ours in self._renames_of(form).values()}
        for ours in sorted(targets - {IGNORED}):
            if not any(names.has_target(ours) for names in self._forms.values()):
                yield f"The mapping names {ours!r}, which no scored form has. {_hint(ours, types)}"


def _hint(word: str, known: Iterable[str]) -> str:
    guess = nearest(word, known)
    return f"Did you mean {guess!r}?" if guess else "See the corpus's schemas folder."
