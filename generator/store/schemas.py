"""A corpus's JSON Schemas: as stored, for a packet, and in the strict form that models' APIs take.

The strict form is derived when it is asked for, so a corpus of any format has it. Every property
is required, a value is a plain string or a boolean, and "" is a blank.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import msgspec

from generator.core.errors import InputError

T = TypeVar("T")
Schema: TypeAlias = dict[str, Any]

_BLANK = 'Give "" if it is blank.'
_ROWS = "One item for each row that is filled in, in the order printed. Give [] if there is none."
_FORM = 'Give only what is printed. A blank box is "", and a box without a tick is false.'
_PACKET = f"One item for each tax document in the file. {_FORM}"
_PAGES = {
    "type": "array",
    "description": "The pages of the file that it is on, counted from 1.",
    "items": {"type": "integer"},
}
_SHAPES = {"money": "Like -1234.50.", "date": "YYYY-MM-DD."}


def read_schema(file: Path) -> Schema:
    return read_schema_as(file, Schema)


def read_schema_as(file: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(file.read_bytes(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(
            f"{file} is damaged: {error}. Rebuild the corpus from its manifest."
        ) from None


def schema_files(corpus: Path) -> list[Path]:
    """Each is named FORM-YEAR.json."""
    return sorted((corpus / "schemas").glob("*.json"))


def strict_schema(stored: Schema) -> Schema:
    def describe(by_year: Mapping[str, Schema]) -> list[str]:
        [leaf] = by_year.values()
        return [_caption(leaf, stored), leaf.get("description", "")]

    about = {"description": f"{stored.get('title', 'A form')}. {_FORM}"}
    return about | _strict({"": {"properties": {}} | stored}, describe)


def packet_schema(corpus: Path, strict: bool = False) -> Schema:
    """A list of any of the corpus's forms, which does not tell what one packet holds."""
    forms: dict[str, dict[str, Schema]] = defaultdict(dict)
    for file in schema_files(corpus):
        form, _, year = file.stem.rpartition("-")
        forms[form][year] = {k: v for k, v in read_schema(file).items() if k != "$schema"}
    if strict:
        documents = [_strict_document(form, years) for form, years in forms.items()]
        listing = {"type": "array", "description": _PACKET, "items": {"anyOf": documents}}
        return _closed({"documents": listing})
    documents = [
        _object({"form": {"const": form}, "pages": _PAGES, "fields": fields})
        | {"required": ["form", "fields"]}
        for form, years in forms.items()
        for fields in years.values()
    ]
    return _object({"documents": {"type": "array", "items": {"anyOf": documents}}})


def _object(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _closed(properties: Schema) -> Schema:
    return _object(properties) | {"additionalProperties": False}


def _strict_document(form: str, years: dict[str, Schema]) -> Schema:
    """All of a form's years in one, without definitions, so that every form fits in one schema."""

    def describe(by_year: Mapping[str, Schema]) -> list[str]:
        captions: dict[str, list[str]] = defaultdict(list)
        for year, leaf in by_year.items():
            captions[_caption(leaf, years[year])].append(year)
        named = [
            caption if len(those) == len(years) else f"In {' and '.join(those)}: {caption}"
            for caption, those in captions.items()
        ]
        return [*named, _SHAPES.get(leaf.get("x-type", ""), "")]

    fields = _strict({year: {"properties": {}} | each for year, each in years.items()}, describe)
    return _closed({"form": {"type": "string", "enum": [form]}, "pages": _PAGES, "fields": fields})


def _strict(
    by_year: Mapping[str, Schema], describe: Callable[[Mapping[str, Schema]], list[str]]
) -> Schema:
    """One node, from its stored form in each year that has it."""
    if objects := {year: n["properties"] for year, n in by_year.items() if "properties" in n}:
        members: dict[str, dict[str, Schema]] = defaultdict(dict)
        for year, properties in objects.items():
            for name, member in properties.items():
                members[name][year] = member
        return _closed({name: _strict(member, describe) for name, member in members.items()})
    if rows := {year: node["items"] for year, node in by_year.items() if "items" in node}:
        return {"type": "array", "description": _ROWS, "items": _strict(rows, describe)}
    is_tick = all(leaf.get("type") == "boolean" for leaf in by_year.values())
    description = " ".join(filter(None, [*describe(by_year), "" if is_tick else _BLANK]))
    return {"type": "boolean" if is_tick else "string", "description": description}


def _caption(leaf: Schema, form: Schema) -> str:
    label, box = str(leaf.get("title", "")).rstrip("."), leaf.get("x-box")
    if not box:
        return f"{label}."
    noun = "Line" if "1040" in form.get("title", "") else "Box"
    return f"{noun} {'/'.join(box) if isinstance(box, list) else box}: {label}."
