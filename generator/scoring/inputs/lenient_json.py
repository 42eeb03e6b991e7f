"""JSON as models and tools write it: in Markdown fences, several values on end, or among log lines.

`where` names the text in errors, as "FILE" or "FILE, line 3,".
"""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from generator.core.errors import InputError

_GAP = re.compile(r"(?:[\s\ufeff]+|```[a-z]*)*+", re.IGNORECASE)
_ARRAY_GAP = re.compile(r"[\s,]*")
_START = re.compile(r'\{|\[\s*(?:[\[\]{"]|$)')
_OPENING = r"""(\{\s*["}]|\[\s*[{\]])"""
# An indented opening is part of a larger value, which may have been cut short.
AT_MARGIN = re.compile(rf"(?:\A\s*|^){_OPENING}", re.MULTILINE)
AFTER_WORDS = re.compile(rf"""^[^\s{{"][^\n{{"]{{0,200}}?{_OPENING}""", re.MULTILINE)
_MAX_BROKEN = 100  # values passed over in one text


class Members(list[tuple[str, Any]]):
    """An object as its (name, value) pairs, which keeps both values of a repeated name."""


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers keep the last of a repeated name, which would hide a duplicate id or value."""
    found = dict(pairs)
    if len(found) < len(pairs):
        for name, value in pairs:
            if found[name] is not value and found[name] != value:
                raise KeyError(name)
    return found


_NO_REPEATS = json.JSONDecoder(object_pairs_hook=_without_repeats)
_AS_WRITTEN = json.JSONDecoder(
    parse_float=Decimal, parse_int=Decimal, parse_constant=lambda _: None, object_pairs_hook=Members
)


def too_deep(where: str) -> InputError:
    return InputError(f"{where} is nested too deeply. Flatten it.")


def _broken(where: str, error: json.JSONDecodeError, first_line: int = 1) -> InputError:
    place = f"line {first_line + error.lineno - 1}, column {error.colno}"
    return InputError(f"{where} is broken JSON: {error.msg} ({place}). Mend or remove it.")


def _decode(decoder: json.JSONDecoder, text: str, at: int, where: str) -> tuple[Any, int]:
    """The value that starts here, and where it ends. A syntax error is left to the caller."""
    try:
        return decoder.raw_decode(text, at)
    except json.JSONDecodeError:
        raise
    except KeyError as error:
        raise InputError(f"{where} gives {error} two values. Remove one.") from None
    except RecursionError:
        raise too_deep(where) from None
    except (ValueError, ArithmeticError):
        raise InputError(f"{where} holds a number too large to read. Mend it.") from None


def _skip(gap: re.Pattern[str], text: str, at: int) -> int:
    found = gap.match(text, at)
    return found.end() if found else at


def is_json(path: Path, text: str) -> bool:
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return True
    return _START.match(text, _skip(_GAP, text, 0)) is not None


def records(path: Path, text: str, more: Iterable[str] = ()) -> Iterator[tuple[str, Any]]:
    """Each value of a JSON Lines file or each item of an array, with its file and line.

    `more` is the rest of the file, in blocks of whole lines. Only the current ones are held.
    """
    blocks = iter(more)
    at, line, counted, in_array = 0, 1, 0, False  # `line` is that of the offset `counted`
    while True:
        at = _skip(_ARRAY_GAP if in_array else _GAP, text, at)
        if at == len(text):
            if (block := next(blocks, None)) is None:
                break
            line, text, at, counted = line + text.count("\n", counted), block, 0, 0
        elif text[at] == ("]" if in_array else "["):
            at, in_array = at + 1, not in_array
        else:
            line, counted = line + text.count("\n", counted, at), at
            where = f"{path}, line {line}"
            try:
                value, at = _decode(_NO_REPEATS, text, at, f"{where},")
            except json.JSONDecodeError as error:
                rest = _at_least(len(text) - at, blocks) if error.pos == len(text) else ""
                if not rest:
                    raise _broken(f"{where},", error, line - text.count("\n", 0, at)) from None
                text, at, counted = text[at:] + rest, 0, 0
            else:
                yield where, value
    if in_array:
        raise InputError(f"{path} ends at line {line} inside an array. Write the file again.")


def _at_least(length: int, blocks: Iterator[str]) -> str:
    """Doubling what is held keeps the time for one very long value in proportion."""
    taken = []
    while length > 0 and (block := next(blocks, "")):
        taken.append(block)
        length -= len(block)
    return "".join(taken)


def as_written(text: str, where: str, first_line: int = 1) -> Any:
    """The text's one value, with numbers as `Decimal` and objects as `Members`.

    No error quotes the text, which may be private.
    """
    try:
        value, end = _decode(_AS_WRITTEN, text, _skip(_GAP, text, 0), where)
        if (rest := _skip(_GAP, text, end)) < len(text):
            raise json.JSONDecodeError("Extra data", text, rest)
    except json.JSONDecodeError as error:
        raise _broken(where, error, first_line) from None
    return value


def embedded(text: str, opening: re.Pattern[str], where: str) -> list[Any]:
    """The whole objects and arrays that open `AT_MARGIN` or `AFTER_WORDS` in some other text."""
    values, end, broken = [], 0, 0
    for match in opening.finditer(text):
        if match.start(1) < end:
            continue
        try:
            value, end = _decode(_NO_REPEATS, text, match.start(1), where)
        except json.JSONDecodeError as error:
            end, broken = error.pos, broken + 1  # nothing inside a broken value counts
            if broken > _MAX_BROKEN:
                return []
        else:
            values.append(value)
    return values
