"""Rows from a vendor that gives only columns, by repeating a name once for each row."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from generator.core.fields import split_row
from generator.core.keys import FieldKey, Key
from generator.scoring.fields.matching import match, meaning
from generator.scoring.vendors.envelope import VendorValue


def in_rows(
    columns: Mapping[str, Sequence[VendorValue]], key: Key
) -> Iterator[tuple[str, int, VendorValue]]:
    """Each value of one table, with its column's pattern and a row's number.

    Columns with as many values as the page prints are in the order of their rows. Where one is
    missing, or the form is printed several times, the order says nothing, so a value goes to the
    row that holds it.
    """
    printed: dict[str, dict[int, FieldKey]] = {pattern: {} for pattern in columns}
    for name, field in key.fields.items():
        pattern, row = split_row(name)
        if row is not None and field.value and pattern in printed:
            printed[pattern][row] = field
    rows = sorted({row for cells in printed.values() for row in cells})
    if all(len(values) == len(printed[p]) for p, values in columns.items()):
        for pattern, values in columns.items():
            cells = zip(sorted(printed[pattern]), _in_order(values), strict=True)
            yield from ((pattern, *each) for each in cells)
        return
    used: set[int] = set()
    strays: dict[str, list[VendorValue]] = {}
    for pattern, values in columns.items():
        unclaimed, strays[pattern] = dict(printed[pattern]), []
        for value in values:
            holders = [row for row, field in printed[pattern].items() if _holds(field, value)]
            free = sorted((row for row in holders if row in unclaimed), key=used.__contains__)
            if free:
                del unclaimed[free[-1]]
                used.add(free[-1])
                yield pattern, free[-1], value
            elif not holders:
                strays[pattern].append(value)
        printed[pattern] = unclaimed
    for pattern, values in strays.items():
        spare = sorted(printed[pattern], key=lambda row: row not in used)
        past = count(max(rows, default=-1) + 1)
        for value in {meaning("text", value.value): value for value in values}.values():
            yield pattern, spare.pop(0) if spare else next(past), value


def _holds(field: FieldKey, value: VendorValue) -> bool:
    return match(field, value.value) is not None


def _in_order(values: Sequence[VendorValue]) -> Sequence[VendorValue]:
    """Down the page, or across it if it lies on its side."""
    corners = [value.bounds[:2] for value in values if value.bounds]
    if len(corners) < len(values):
        return values
    xs, ys = zip(*corners, strict=True)
    along = xs if max(xs) - min(xs) > max(ys) - min(ys) else ys
    return [values[number] for number in sorted(range(len(values)), key=along.__getitem__)]
