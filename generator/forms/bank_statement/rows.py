"""Reading a statement's transactions from its fields."""

from datetime import date
from itertools import count
from typing import NamedTuple

from generator import plugin as p


class Row(NamedTuple):
    day: date
    description: str
    deposit: int
    withdrawal: int
    balance: int | None


def read_rows(statement: p.Boxes) -> list[Row]:
    rows = []
    for number in count():
        row = statement.within(f"transactions.{number}")
        if not (day := row.day("date")):
            break
        amounts = row.cents("deposit"), row.cents("withdrawal")
        balance = row.cents("balance") if row.filled("balance") else None
        rows.append(Row(day, row.text("description"), *amounts, balance))
    return rows


def balance_gap(statement: p.Boxes, rows: list[Row]) -> int:
    """By how much the closing balance exceeds what the rows leave."""
    change = sum([row.deposit - row.withdrawal for row in rows])
    return statement.cents("closing_balance") - statement.cents("opening_balance") - change
