"""`--adapter`: the user's function, which reshapes each record before anything else reads it."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from typing import Any, TypeAlias

from generator.core.errors import InputError
from generator.runtime.user_code import awaited, describe_error, load_function
from generator.scoring.inputs.files import bare_id
from generator.scoring.inputs.records import id_of, split_members
from generator.scoring.inputs.returned import as_json_types
from generator.scoring.inputs.sources import Raw, plain

Adapter: TypeAlias = str | Callable[[Any], Any]


def adapted(records: Iterable[Raw], adapter: Adapter) -> Iterator[Raw]:
    """What the function returns keeps the record's id, unless it has one of its own."""
    # What the function prints must not end up inside the report.
    with redirect_stdout(sys.stderr):
        function = load_function(adapter) if isinstance(adapter, str) else adapter
    for where, value, name in records:
        if name and isinstance(value, dict):
            value = {**value, "id": name}
        name = name or _id_in(value)
        result = _call(function, value, where)
        ids = list(map(_id_in, result)) if isinstance(result, list) else []
        if ids and all(ids) and (not name or len(set(ids)) > 1):
            yield from (Raw(f"{where}, item {n}", item) for n, item in enumerate(result, 1))
        else:
            yield Raw(where, result, _id_in(result) or name)


def _id_in(value: object) -> str | None:
    given = id_of(split_members(value)[0]) if isinstance(value, dict) else None
    return None if given is None else bare_id(given)


def _call(function: Callable[[Any], Any], value: object, where: str) -> Any:
    try:
        with redirect_stdout(sys.stderr):
            returned = awaited(function(value))
    except (Exception, SystemExit) as error:
        raise InputError(
            f"{where}: the adapter failed with {describe_error(error)}. "
            "It takes one record, and returns one."
        ) from None
    try:
        result = plain(as_json_types(returned))
    except (InputError, TypeError) as error:
        raise InputError(f"{where}: the adapter's result cannot be read. {error}") from None
    if not isinstance(result, dict | list):
        raise InputError(
            f"{where}: the adapter returned {type(returned).__name__}. Have it return a record, "
            'such as {"fields": {...}}, or a list of them.'
        )
    return result
