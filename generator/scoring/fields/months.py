"""A table with a row for each month, as a 1095-A has. A row's place is part of its meaning."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

MONTHS = "months"
YEAR = 12

_NUMBER = re.compile(r"(?:20\d\d-)?(\d\d?)(?:-\d\d|/20\d\d)?")
_NAMES = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_ROWS = {name[:end]: row for row, name in enumerate(_NAMES) for end in (3, None)} | {"sept": 8}


def month_in(words: Iterable[str]) -> tuple[int, list[str]] | None:
    """The row of the one month among these words, and the other words."""
    words = list(words)
    rows = {_ROWS[word] for word in words if word in _ROWS}
    return (rows.pop(), [word for word in words if word not in _ROWS]) if len(rows) == 1 else None


def numbered_month(text: str) -> int | None:
    """The row for 3, "03/2025" or "2025-03"."""
    found = _NUMBER.fullmatch(text.strip())
    return int(found[1]) - 1 if found and 1 <= int(found[1]) <= YEAR else None


def has_every_month(fields: Mapping[str, Any], cells: Iterable[str]) -> bool:
    """In our own shape, twelve rows name their months by standing in order."""
    if isinstance(rows := fields.get(MONTHS), list):
        return len(rows) == YEAR
    numbers = {name.split(".")[1] for name in cells if name.startswith(f"{MONTHS}.")}
    return numbers == set(map(str, range(YEAR)))
