"""Value types: how each is printed, written in a key, read back and accepted."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal, TypeAlias

from generator.core.pictures import DATE_PICTURES, date_as

ValueType: TypeAlias = Literal["money", "date", "year", "number", "identifier", "text", "checkbox"]
# Money is an int of cents, a date a `date` (or a word such as "Various"), a checkbox a bool,
# and all else a str. None is a blank box.
Value: TypeAlias = int | str | date | bool | None
KeyValue: TypeAlias = str | bool | None

MONEY_LIKE = re.compile(r"\d[\d,]*\.\d{2}")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
# Spelled out here because strftime follows the locale.
DATE_FORMATS = {
    "01/31/2025": "{m:02}/{d:02}/{y}",
    "1/31/2025": "{m}/{d}/{y}",
    "01/31/25": "{m:02}/{d:02}/{yy:02}",
    "01-31-2025": "{m:02}-{d:02}-{y}",
    "2025-01-31": "{y}-{m:02}-{d:02}",
    "Jan 31, 2025": "{month:.3} {d}, {y}",
    "January 31, 2025": "{month} {d}, {y}",
}
# Only for a day within a period that the page states in full.
YEARLESS_FORMATS = {"01/31": "{m:02}/{d:02}", "1/31": "{m}/{d}", "Jan 31": "{month:.3} {d}"}


class Parts(str):
    """Text that a form may spread over several boxes, such as a first and a last name."""

    parts: tuple[str, ...]

    @classmethod
    def of(cls, *parts: str) -> "Parts":
        joined = cls(" ".join(part for part in parts if part))
        joined.parts = parts
        return joined


@dataclass(frozen=True, slots=True)
class Formats:
    """How one issuer prints money and dates."""

    grouped: bool = True
    dollar: bool = False
    parentheses: bool = False
    date: str = "01/31/2025"
    whole_dollars: bool = False  # leaves off ".00". It rounds nothing, so other cents still show

    def money(self, cents: int) -> str:
        dollars, rest = divmod(abs(cents), 100)
        text = f"{dollars:,}.{rest:02}" if self.grouped else f"{dollars}.{rest:02}"
        if self.whole_dollars:
            text = text.removesuffix(".00")
        if self.dollar:
            text = "$" + text
        if cents < 0:
            return f"({text})" if self.parentheses else "-" + text
        return text

    def printed(self, kind: ValueType, value: Value) -> str:
        if kind == "money" and isinstance(value, int):
            return self.money(value)
        if isinstance(value, date):
            return format_date(value, self.date)
        return str(value)


_GROUPED, _BARE = Formats(), Formats(grouped=False)


@lru_cache(maxsize=8192)
def format_date(day: date, example: str) -> str:
    return (DATE_FORMATS.get(example) or YEARLESS_FORMATS[example]).format(
        y=day.year, yy=day.year % 100, m=day.month, d=day.day, month=MONTHS[day.month - 1]
    )


def percent_of(cents: int, percent: float) -> int:
    """Rounded half up, in integers. `percent` may have four decimals."""
    return (cents * round(percent * 10_000) + 500_000) // 1_000_000


def nearest_dollar(cents: int) -> int:
    """In cents. Fifty cents goes up, and a loss rounds as a gain of its size does."""
    rounded = (abs(cents) + 50) // 100 * 100
    return -rounded if cents < 0 else rounded


def to_key(kind: ValueType, value: Value) -> KeyValue:
    if kind == "checkbox":
        return bool(value)
    if value is None:
        return None
    if kind == "money" and isinstance(value, int):
        return _BARE.money(value)
    return value.isoformat() if isinstance(value, date) else str(value)


def from_key(kind: ValueType, value: KeyValue) -> Value:
    if not isinstance(value, str):
        return value
    if kind == "money":
        return int(value.replace(".", ""))
    if kind == "date" and value[:1].isdigit():
        return date.fromisoformat(value)
    return value


def accepted(kind: ValueType, value: Value, printed: str) -> list[str]:
    """The spellings that count as this value, the printed one first."""
    shapes = [printed]
    if printed == value:
        return shapes
    if kind == "money" and isinstance(value, int):
        grouped = _GROUPED.money(abs(value))
        # OCR often reads a thousands comma as a period.
        unsigned = [grouped, grouped.replace(",", ""), grouped.replace(",", ".")]
        if "." not in printed:  # but 58.420 is no shape of 58,420: it may be a decimal
            unsigned += [shape.removesuffix(".00") for shape in unsigned[:2]]
        if value < 0:
            shapes += [sign.format(shape) for sign in ("-{}", "({})") for shape in unsigned]
        else:
            shapes += unsigned
    elif isinstance(value, date):
        shapes += [format_date(value, example) for example in ("2025-01-31", "01/31/2025")]
        shapes.append(format_date(value, "January 31, 2025"))
    else:
        shapes.append(str(value))
    return list(dict.fromkeys(shapes))


def says(kind: ValueType, printed: str, value: str, is_year_given: bool = False) -> bool:
    """Whether printed text means this key value. Money is read here without `Formats`."""
    if kind == "money":
        sign = "-" if printed[0] in "-(" else ""
        printed = printed.replace(" ", ".")  # cents in a box of their own have no point
        cents = "" if "." in printed else ".00"
        return sign + printed.strip("-($)").replace(",", "") + cents == value
    if kind == "date" and value[:1].isdigit():
        day = date.fromisoformat(value)
        examples = (*YEARLESS_FORMATS, *DATE_FORMATS) if is_year_given else DATE_FORMATS
        if printed.isdecimal():  # as in a comb
            return any(printed == date_as(day, picture) for picture in DATE_PICTURES)
        return any(printed == format_date(day, example) for example in examples)
    if printed == value:
        return True
    if kind == "identifier":  # a comb has no cells for dashes
        return printed == value.replace("-", "")
    return kind == "year" and printed == value[2:]
