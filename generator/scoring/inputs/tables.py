"""Predictions in CSV, wide or long, as records that know their file and line."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from generator.core.errors import InputError, squash
from generator.scoring.inputs.files import ID_NAMES, MAX_FILE_BYTES, bare_id
from generator.scoring.inputs.records import envelope_name

MAX_TITLE_ROWS = 20
# In order of preference, without case or separators.
_FIELD_NAMES = ("field", "fieldname", "name", "key")
_VALUE_NAMES = ("value", "fieldvalue", "prediction", "predicted")
_CONFIDENCE_NAMES = ("confidence", "confidencescore", "conf")


def _rows(path: Path, text: str, delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    # A cell may be as long as a JSON value may. By default, one over 128 KB is an error.
    csv.field_size_limit(MAX_FILE_BYTES - 1)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}, is broken CSV: {error}. Mend its quotes.") from None


def _header(path: Path, text: str) -> tuple[int, str, list[str]]:
    """The first row with an id column and another, under whichever separator gives one."""
    found = [
        (line, delimiter, cells)
        for delimiter in ",;\t|"
        for line, cells in islice(_rows(path, text, delimiter, False), MAX_TITLE_ROWS)
        if sum(map(bool, cells)) > 1 and not set(ID_NAMES).isdisjoint(map(squash, cells))
    ]
    if not found:
        raise InputError(
            f"{path}, line 1, starts neither JSON nor a table with an id column. Give the table a "
            "header such as `id,field,value`, or `id` and one column for each field."
        )
    return min(found)


def _table(path: Path, text: str) -> Iterator[tuple[str, dict[str, str]]]:
    header_line, delimiter, header = _header(path, text)
    named = [name for name in header if name]
    if len(set(named)) < len(named):
        twice = max(named, key=named.count)
        raise InputError(f"{path}, line {header_line}, has two columns {twice!r}. Remove one.")
    names = [name or f"(no heading, column {number})" for number, name in enumerate(header, 1)]
    for line, cells in _rows(path, text, delimiter, True):
        if line <= header_line or cells == header or cells == ["```"]:
            continue
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}, has {len(cells)} cells under {len(header)} headings. "
                f"Put quotes around values that hold {delimiter!r}."
            )
        cells += [""] * (len(header) - len(cells))
        row = dict(zip(names, cells, strict=False))
        yield f"{path}, line {line}", row


def csv_records(path: Path, text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """A record for each row of a wide table, or for each id of a long one.

    A `part` column tells apart the documents of one packet.
    """
    # By id: where it first appears, and its records by part.
    files: dict[str, tuple[str, dict[str, dict[str, Any]]]] = {}
    roles: list[str] = []
    for where, row in _table(path, text):
        roles = roles or _roles(row)
        id_name, field, value, confidence, part_name, form_name = roles
        part, is_long = row.pop(part_name, ""), bool(field and value)
        if not (is_long or part):
            yield where, {n: cell for n, cell in row.items() if cell or n == id_name}
            continue
        name = bare_id(row.pop(id_name))
        _, parts = files.setdefault(name, (where, {}))
        record = parts.setdefault(part, {})
        is_repeat = row[field] in record if is_long else bool(record)
        if is_repeat:
            what = row[field] if is_long else f"part {part}"
            raise InputError(f"{where}, gives {what!r} of {name!r} a second time. Remove one.")
        if form := row.pop(form_name, ""):
            record["form"] = form
        if not is_long:
            record.update(row)
            continue
        field, value, confidence = row.pop(field), row.pop(value), row.pop(confidence, "")
        is_rated = confidence and not envelope_name(field)
        record[field] = {"value": value, "confidence": confidence} if is_rated else value
        # Under a name that is no field, so that the report lists them.
        record.update((f"{other} (a column)", cell) for other, cell in row.items() if cell)
    for name, (where, parts) in files.items():
        whole = parts[""] if list(parts) == [""] else {"documents": list(parts.values())}
        yield where, {**whole, "id": name}


def _roles(header: Iterable[str]) -> list[str]:
    """The columns of the id, field, value, confidence, part and form, or "" for each absent one."""
    columns = {squash(name): name for name in header}
    wanted = ID_NAMES, _FIELD_NAMES, _VALUE_NAMES, _CONFIDENCE_NAMES, ("part",), ("form",)
    return [next((columns[name] for name in names if name in columns), "") for names in wanted]
