"""A pay stub's rows under names of their own: `federal_income_tax` is the row printed as FITW."""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from generator.core.fields import split_row
from generator.core.keys import Key
from generator.scoring.fields.naming.lookup import Lookup
from generator.scoring.fields.naming.vocabulary import plain_spellings
from generator.scoring.fields.reshaping.entries import At
from generator.scoring.fields.tables import listed, table
from generator.scoring.spelling import read_money


class NamedRow(NamedTuple):
    table: str
    label: str  # a regular expression
    column: str


class NamedRows:
    """The names are in data/row_names.toml."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup, self._data = lookup, table("row_names")
        self._spellings = [
            (spelling, group, row["label"])
            for group, rows in self._data["rows"].items()
            if f"{group}.*.label" in lookup.targets
            for row in rows
            for spelling in plain_spellings(row["names"], lookup.wording)
        ]
        self._meant = lru_cache(maxsize=65_536)(self._row_meant)

    def row_of(self, at: At) -> NamedRow | None:
        """An item of a list has a label of its own, so only a name or a key can name a row."""
        if not self._spellings or (at.row and not at.label):
            return None
        if not at.label:
            return self._meant(at.path)
        row = self._meant((at.label[1],)) or self._meant((*at.path[-1:], at.label[1]))
        target = self._lookup.find(at.path, "amount", True).target
        if row is None or target is None:
            return None
        # Many schemas count taxes among the deductions.
        if target.table != row.table and (target.table, row.table) != ("deductions", "taxes"):
            return None
        column = target.pattern.rpartition(".")[2]
        return row._replace(column=column) if column in self._data["columns"].values() else row

    def _row_meant(self, path: tuple[str, ...]) -> NamedRow | None:
        words, columns = self._lookup.wording.bag(path), self._data["columns"]
        column, *more = [columns[word] for word in words if word in columns] or ["amount"]
        spare = {*listed(self._data["spare"]), *columns}
        for spelling, group, label in self._spellings:
            is_spelled = spelling.needed <= words <= spelling.needed | spelling.optional | spare
            if is_spelled and not more and f"{group}.*.{column}" in self._lookup.targets:
                return NamedRow(group, label, column)
        return None

    def placed(self, at: At, value: object, key: Key) -> At:
        """In the row that the page prints for it. With two such rows, the name says too little."""
        if (row := self.row_of(at)) is None:
            return at
        column = f"{row.table}.*.label"
        printed = [
            str(field.value)
            for name, field in key.fields.items()
            if split_row(name)[0] == column and re.search(row.label, str(field.value), re.I)
        ]
        if len(printed) > 1 or (at.label and not printed):
            return at
        # A zero for a row that the page lacks makes up no label.
        is_labelled = bool(printed) or read_money(value) != 0
        return replace(
            at,
            name="",
            path=(row.table, row.column),
            row=(row.label,),
            source=row.table,
            is_in_table=True,
            label=(column, printed[0] if printed else self._words(at)) if is_labelled else None,
        )

    def _words(self, at: At) -> str:
        words = self._lookup.wording.words(" ".join(at.path))
        spare = {*listed(self._data["spare"]), *self._data["columns"]}
        return " ".join(word for word in words if word not in spare)
