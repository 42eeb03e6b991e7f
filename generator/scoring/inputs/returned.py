"""The result in what a user's command printed, or a user's function returned."""

import os
from collections.abc import Set
from typing import Any

import msgspec

from generator.core.errors import InputError
from generator.scoring.inputs.lenient_json import AFTER_WORDS, AT_MARGIN, embedded, too_deep

MAX_DEPTH = 32
_LOG_KEYS = {"level", "levelname", "severity", "msg", "event", "progress"}
_MOST_LOG_DETAILS = 3


def json_in(text: str, result_keys: Set[str]) -> Any:
    """The one result among log lines, prose and code fences; None if there is none."""

    def is_result(value: Any) -> bool:
        return isinstance(value, dict) and not result_keys.isdisjoint(value)

    for opening in (AT_MARGIN, AFTER_WORDS):
        values = embedded(text, opening, "The output")
        found = [one for one in values if is_result(one) or not _is_log_line(one)]
        if len(values) == 1 and not found and _is_mostly_data(values[0]):
            found = values
        if found:
            break
    found = list(filter(is_result, found)) or found
    if len(found) > 1:
        raise InputError(
            f"The output holds {len(found)} JSON values. Print one, and send logs to stderr."
        )
    return found[0] if found else None


def _is_log_line(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    return bool(value.keys() & _LOG_KEYS) or {"timestamp", "message"} <= value.keys()


def _is_mostly_data(value: Any) -> bool:
    """A form may have a field that is called `event` or `level`."""
    return len(value.keys() - _LOG_KEYS - {"timestamp", "message"}) > _MOST_LOG_DETAILS


def as_json_types(result: Any) -> Any:
    """From dataclasses, Pydantic models, SDKs' results, decimals, dates, paths and NumPy values."""
    try:
        plain = msgspec.to_builtins(result, str_keys=True, enc_hook=_convert)
    except RecursionError:
        raise too_deep("The result") from None
    level = [plain]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for value in level
            if isinstance(value, dict | list | tuple)
            for child in (value.values() if isinstance(value, dict) else value)
        ]
    if level:
        raise too_deep("The result")
    return list(plain) if isinstance(plain, tuple) else plain


def _convert(value: Any) -> Any:
    if isinstance(value, os.PathLike | str):
        return str(os.fspath(value))
    if hasattr(type(value), "pb"):  # a message of Google's SDKs, whose methods are on its class
        return type(value).to_dict(value, preserving_proto_field_name=False)
    for method in ("model_dump", "as_dict", "to_dict", "tolist"):
        if hasattr(value, method):
            return getattr(value, method)()
    raise InputError(f"The result holds a {type(value).__name__}, which JSON cannot hold.")
