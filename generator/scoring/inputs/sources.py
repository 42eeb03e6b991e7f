"""Raw records from files, folders and Python objects, each with its place for errors."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from generator.core.errors import InputError
from generator.scoring.inputs import lenient_json
from generator.scoring.inputs.files import bare_id, read_blocks, read_text
from generator.scoring.inputs.records import envelope_name, id_of, lists_boxes, split_members
from generator.scoring.inputs.tables import csv_records

Location: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Location | Iterable[Location | Mapping[str, Any]]

_ID = re.compile(r"[0-9a-f]{16}")


class Raw(NamedTuple):
    where: str
    value: Any
    id: str | None = None  # from the name of its file


def raw_records(source: Source) -> Iterator[Raw]:
    items = [source] if isinstance(source, str | os.PathLike) else source
    for number, item in enumerate(items, 1):
        if not isinstance(item, str | os.PathLike):
            yield Raw(f"Prediction {number}", plain(item))
        elif (path := Path(item)).is_dir():
            yield from map(_named_file, _files_in(path))
        elif _is_named(path) and not _has_ids(raw := _named_file(path)):
            yield raw
        else:
            yield from (Raw(*each) for each in _file_records(path))


def _is_named(path: Path) -> bool:
    return path.suffix.lower() == ".json" and _ID.fullmatch(bare_id(path.name)) is not None


def _has_ids(raw: Raw) -> bool:
    """A file of many predictions may be named after the corpus, whose id looks the same."""
    values = raw.value if isinstance(raw.value, list) else [raw.value]
    records = (record for value in values for _, record in as_records(Raw(raw.where, value)))
    ids = (id_of(split_members(record)[0]) for record in records if isinstance(record, dict))
    return any(_ID.search(str(given)) for given in ids)


def _file_records(path: Path) -> Iterator[tuple[str, Any]]:
    blocks = read_blocks(path)
    text = next(blocks, "")
    if lenient_json.is_json(path, text):
        yield from lenient_json.records(path, text, blocks)
    elif (text := text + "".join(blocks)).strip():
        yield from csv_records(path, text)


def _files_in(folder: Path) -> list[Path]:
    files = sorted(f for f in folder.rglob("*.[jJ][sS][oO][nN]") if not f.name.startswith("."))
    if not files and any(folder.iterdir()):
        raise InputError(f"{folder} holds no <id>.json files. Name the predictions file itself.")
    return files


def _named_file(file: Path) -> Raw:
    """A model's reply may be saved as it came, with words around its fence."""
    if not (text := read_text(file)).strip():  # as a failed download leaves it
        text = '{"error": "The file is empty."}'
    try:
        values = [value for _, value in lenient_json.records(file, text)]
    except InputError:
        if "```" not in text:
            raise
        values = [text]
    is_one = len(values) == 1 and not text.lstrip().startswith("[")
    return Raw(f"{file}, line 1", values[0] if is_one else values, bare_id(file.name))


def as_records(raw: Raw) -> Iterator[tuple[str, Any]]:
    """Gives a file's content its id, and unwraps `{"predictions": [...]}` and `{ID: {...}}`."""
    where, value, name = raw
    if name is not None:
        yield where, {**_as_record(value), "id": name}
        return
    if isinstance(value, str) and value.lstrip().startswith(("{", "```")):
        value = {"output": value}  # a line that was encoded twice
    elif isinstance(value, dict) and value and not any(map(envelope_name, value)):
        first, *others = value.values()
        if isinstance(first, list) and not others and not _ID.search(next(iter(value))):
            yield from ((f"{where}, item {n}", item) for n, item in enumerate(first, 1))
            return
        is_by_id = all(_ID.search(name) for name in value)
        if is_by_id or all(isinstance(item, dict) for item in value.values()):
            yield from ((where, {**_as_record(item), "id": n}) for n, item in value.items())
            return
    yield where, value


def _as_record(value: Any) -> dict[str, Any]:
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, dict):
        return value
    if isinstance(value, list):
        return {"fields" if lists_boxes(value) else "documents": value}
    holds_json = isinstance(value, str) and re.search(r'(?:\A|```\w*)[\s\[]*\{\s*"', value)
    return {"output" if holds_json else "answer": value}


def plain(value: object) -> object:
    """A caller's record as JSON would hold it: a `Decimal` or a `date` becomes text."""
    if isinstance(value, Mapping):
        return {str(name): plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float):
        return float(value)
    return value if value is None or type(value) in (bool, int) else str(value)
