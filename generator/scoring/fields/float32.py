"""Amounts that went through a 32-bit float, which holds about seven digits."""

import re
import struct
from collections.abc import Mapping
from decimal import Decimal

from generator.core.values import ValueType

LOSES_CENTS = 2**17  # dollars; from here on, two amounts can share one float32
_PRECISION = Decimal("1e-6")
_ROUND_TRIP_DIGITS = 9
_PLAIN = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,30})?")


class KnownFloat32(float):
    """A number from a document whose other amounts plainly went through float32."""


def narrowed(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def _written(given: object) -> Decimal | None:
    text = str(given).strip()
    return Decimal(text) if _PLAIN.fullmatch(text) else None


def _shortest(single: float) -> Decimal:
    spellings = (f"{single:.{digits}g}" for digits in range(1, _ROUND_TRIP_DIGITS + 1))
    return Decimal(next(text for text in spellings if narrowed(float(text)) == single))


def _spells(number: Decimal, single: float) -> bool:
    """In full, in the fewest digits that tell it from other float32s, or in nine or more."""
    digits = max(len(number.as_tuple().digits), _ROUND_TRIP_DIGITS)
    return number in (Decimal(single), Decimal(f"{single:.{digits}g}"), _shortest(single))


def nearest_cents(given: object) -> int | None:
    """The amount that a number such as 23021.669921875 came from."""
    if (number := _written(given)) is None:
        return None
    cents = round(number * 100)
    return cents if _spells(number, narrowed(cents / 100)) else None


def is_float32_of(cents: int, given: object) -> bool:
    number = _written(given)
    if number is None or abs(number * 100 - cents) > abs(cents) * _PRECISION:
        return False
    if not _spells(number, narrowed(cents / 100)):
        return False
    if number * 100 % 1 or isinstance(given, KnownFloat32):
        return True
    # 275199.85 becomes 275199.84, and so does a misreading. That must never pass.
    read = int(number * 100)
    changed_digits = sum(a != b for a, b in zip(f"{read:020}", f"{cents:020}", strict=True))
    return abs(read - cents) > 1 and changed_digits > 1


def known_floats(values: Mapping[str, object], types: Mapping[str, ValueType]) -> dict[str, float]:
    """A document's large amounts, if another of its amounts has float32's tail of digits."""
    numbers = {
        name: value
        for name, value in values.items()
        if type(value) is float and types.get(name, "money") == "money"
    }
    large = {name: KnownFloat32(n) for name, n in numbers.items() if abs(n) >= LOSES_CENTS}
    if large and any(round(n, 2) != n and nearest_cents(n) for n in numbers.values()):
        return dict(large)
    return {}
