"""The words with which a recipe says which years and periods of a form are printed."""

import re
from datetime import date

from generator.core.errors import InputError

ALL, LAST = "all", "last"
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?))?")
_MONTH_FIRST = re.compile(r"(\d\d?)[-/.](\d{4})")


def canonical_period(text: str) -> str:
    word = text.strip().lower()
    if word in (ALL, LAST):
        return word
    year = month = None
    if found := _YEAR_FIRST.fullmatch(word):
        year, month = found.groups()
    elif found := _MONTH_FIRST.fullmatch(word):
        month, year = found.groups()
    if year is None or (month and not 1 <= int(month) <= 12):
        raise InputError(
            f"{text[:40]!r} is not a period. Write a year (2025), a month (2025-11), "
            f"{LAST} for the last of the year, or {ALL}."
        )
    return f"{year}-{int(month):02}" if month else year


def year_of(period: str) -> int | None:
    return None if period in (ALL, LAST) else int(period[:4])


def is_month(period: str) -> bool:
    return "-" in period


def covers(period: str, year: int, day: date | None, is_last: bool) -> bool:
    """`day` ends the statement's period, and is None for a yearly one."""
    if period in (ALL, LAST):
        return period == ALL or is_last
    return (day.isoformat() if day else str(year)).startswith(period)
