"""Small errors. Each function lists all of its kind that a document allows, as new values."""

from decimal import Decimal
from itertools import combinations

import numpy

from tests.scoring.shapes.page import ROW_FIELD

CENT = Decimal("0.01")
AMOUNT_COLUMNS = ("amount", "tax", "interest_income")
NEW_ROWS = {
    "box12": {"code": "Q", "amount": "412.50"},
    "box14": {"label": "PARKING", "amount": "412.50"},
    "states": {"state": "WY", "issuer_id": "7741205", "tax": "41.25"},
}


def one_cent(key, values):
    for field, value in _filled(key, values, "money"):
        # A large amount can move by a cent in float32, and that is no error.
        single = numpy.float32(value)
        same = {Decimal(str(single)), Decimal(f"{float(single):.2f}")}
        for amount in (Decimal(value) + CENT, Decimal(value) - CENT):
            if amount > 0 and amount not in same:
                yield {field: str(amount)}


def one_digit_of_an_identifier(key, values):
    for field, value in _filled(key, values, "identifier"):
        if not field.endswith(".zip"):
            yield from _with_another_digit(field, value)


def one_digit_of_an_address(key, values):
    for field, value in values.items():
        if value and field.endswith((".street", ".zip", "property_address")):
            yield from _with_another_digit(field, value)


def row_dropped(key, values):
    for row in _rows(values).values():
        if any(row.values()):
            yield dict.fromkeys(row)


def row_added(key, values):
    for (table, index), row in _rows(values).items():
        if table in NEW_ROWS and not any(row.values()):
            yield {f"{table}.{index}.{name}": value for name, value in NEW_ROWS[table].items()}


def amounts_swapped(key, values):
    for (table, first), (other_table, second) in combinations(_rows(values), 2):
        for column in AMOUNT_COLUMNS:
            a, b = f"{table}.{first}.{column}", f"{other_table}.{second}.{column}"
            if table == other_table and values.get(a) and values.get(b) and values[a] != values[b]:
                yield {a: values[b], b: values[a]}


def _filled(key, values, kind):
    return [(f, value) for f, value in values.items() if value and key.fields[f].type == kind]


def _with_another_digit(field, value):
    for place, character in enumerate(value):
        if character.isdigit():
            yield {field: f"{value[:place]}{int(character) % 9 + 1}{value[place + 1 :]}"}


def _rows(values):
    rows = {}
    for field, value in values.items():
        if cell := ROW_FIELD.fullmatch(field):
            rows.setdefault(cell.group(1, 2), {})[field] = value
    return rows
