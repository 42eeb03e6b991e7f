"""Reading an extractor's JSON as a flat list of values, each with its path."""

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fnmatch import translate
from pathlib import Path
from typing import Any, NamedTuple

from generator.core.errors import InputError
from generator.fidelity_check.annotations import annotations
from generator.fidelity_check.private_keys import printable_key
from generator.fidelity_check.vendor_values import vendor_values, without_chat_envelope
from generator.scoring.inputs.lenient_json import Members, as_written, too_deep

LINES_SUFFIXES = (".jsonl", ".ndjson")
MAX_OUTPUT_BYTES = 64 << 20
MAX_VALUES = 500_000
MAX_DEPTH = 64
_MAX_PATH_LENGTH = 300
_MAX_ROW_DIGITS = 3
_NO_CLAIM = object()  # in place of a member that is left out, so the others keep their numbers


class Output(NamedTuple):
    """A whole file, or one line of a JSON Lines file."""

    file: str
    line: int = 0
    offset: int = 0  # in bytes, of the line's start

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}," if self.line else self.file


class _VendorValues(list[tuple[int, tuple[str, Any]]]):
    """Each value's number in the response, with its dotted name and the value."""


class Leaf(NamedTuple):
    path: str  # safe to print: private keys are hidden, unless values were asked for
    value: str | Decimal | bool | None
    ignored: bool


def parse(data: bytes, output: Output) -> Any:
    if len(data) > MAX_OUTPUT_BYTES:
        raise InputError(f"{output} is over the limit of {MAX_OUTPUT_BYTES >> 20} MB. Split it.")
    try:
        text = data.decode(json.detect_encoding(data), "surrogatepass")  # as `json.loads` does
    except UnicodeError:
        raise InputError(f"{output} is not UTF-8. Save it as UTF-8.") from None
    return as_written(text, str(output), output.line or 1)


def members(tree: Any) -> dict[str, Any]:
    """An object's members by name. Any other value has none."""
    return dict(tree) if isinstance(tree, Members) else {}


def read_leaves(output: Output, ignore: Sequence[str], show_keys: bool) -> list[Leaf]:
    # A pattern matches a whole path, or its end from any dot on.
    patterns = "|".join(translate(p.strip()) for given in ignore for p in given.split(","))
    ignored = re.compile(rf"(?:.*\.)?(?:{patterns})" if patterns else "(?!)", re.IGNORECASE)
    leaves: list[Leaf] = []

    def walk(node: Any, path: str, printable: str, depth: int, skip: bool) -> None:
        if depth > MAX_DEPTH:
            raise too_deep(str(output))
        skip = skip or ignored.match(path) is not None
        if not isinstance(node, list):
            if len(leaves) == MAX_VALUES:
                raise InputError(f"{output} is over the limit of {MAX_VALUES:,} values. Split it.")
            leaves.append(Leaf(printable or "(the whole output)", node, skip))
            return
        for name, shown, child, is_annotation in _children(node, show_keys):
            if child is not _NO_CLAIM:
                paths = _joined(path, name), _joined(printable, shown)
                walk(child, *paths, depth + 1, skip or is_annotation)

    try:
        walk(_read_tree(output, show_keys), "", "", 0, False)
    except RecursionError:
        raise too_deep(str(output)) from None
    return leaves


def _joined(path: str, name: str) -> str:
    return (f"{path}.{name}" if path else name)[-_MAX_PATH_LENGTH:]


def _children(node: list[Any], show_keys: bool) -> Iterator[tuple[str, str, Any, bool]]:
    """Each child of an object or an array, as (name, name to print, child, is an annotation)."""
    if isinstance(node, _VendorValues):
        for number, (name, value) in node:
            first, *rest = name.split(".")
            is_row = first.isascii() and first.isdigit() and len(first) <= _MAX_ROW_DIGITS
            shown = first if show_keys or is_row else printable_key(first, number)
            inner = _VendorValues([(number, (".".join(rest), value))])
            yield first, shown, inner if rest else value, False
    elif isinstance(node, Members):
        for number, ((key, child), is_one) in enumerate(
            zip(node, annotations(node), strict=True), 1
        ):
            yield key, key if show_keys else printable_key(key, number), child, is_one
    else:
        yield from ((str(index), str(index), child, False) for index, child in enumerate(node))


def _read_tree(output: Output, show_errors: bool) -> Any:
    with Path(output.file).open("rb") as file:
        file.seek(output.offset)
        data = (file.readline if output.line else file.read)(MAX_OUTPUT_BYTES + 1)
    is_lines = not output.line and output.file.lower().endswith(LINES_SUFFIXES)
    if not is_lines or len(data) > MAX_OUTPUT_BYTES:
        return _claims(data, output, show_errors, is_paired_by_id=bool(output.line))
    lines = [(number, text) for number, text in enumerate(data.split(b"\n"), 1) if text.strip()]
    if not lines:
        raise InputError(f"{output} is empty. Write the output again.")
    return [_claims(text, Output(output.file, number), show_errors) for number, text in lines]


def _claims(data: bytes, output: Output, show_errors: bool, is_paired_by_id: bool = False) -> Any:
    """The part that is about the page, which a prediction's own id, form and timing are not."""
    tree = parse(data, output)
    if (values := vendor_values(tree, str(output), show_errors)) is not None:
        return _VendorValues(enumerate(values, 1))
    tree = without_chat_envelope(tree, str(output))
    record = members(tree)
    if "id" not in record:
        return tree
    if isinstance(record.get("fields"), list):  # an object, or a record for each box
        return without_chat_envelope(record["fields"], str(output))
    if type(record.get("documents")) is list:
        return [members(document).get("fields", document) for document in record["documents"]]
    if is_paired_by_id:
        return Members((name, _NO_CLAIM if name == "id" else value) for name, value in tree)
    return tree
