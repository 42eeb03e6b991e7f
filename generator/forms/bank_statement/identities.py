"""The arithmetic that every statement keeps, even one with a planted discrepancy."""

from calendar import monthrange
from itertools import dropwhile

from generator import plugin as p
from generator.forms.bank_statement.descriptions import is_interest
from generator.forms.bank_statement.rows import balance_gap, read_rows


def _is_a_month(statement: p.Boxes) -> bool:
    start, end = statement.day("period_start"), statement.day("period_end")
    if not (start and end):
        return False
    is_whole = start == end.replace(day=1) and end.day == monthrange(end.year, end.month)[1]
    is_within = all(start <= row.day <= end for row in read_rows(statement))
    return is_whole and is_within and end.year == statement.year


def _rows_add_up(statement: p.Boxes) -> bool:
    rows = read_rows(statement)
    return (
        all(min(row[2:4]) == 0 < max(row[2:4]) for row in rows)
        and statement.cents("total_deposits") == sum([row.deposit for row in rows])
        and statement.cents("total_withdrawals") == sum([row.withdrawal for row in rows])
    )


def _balances_run(statement: p.Boxes) -> bool:
    rows, balance, errors = read_rows(statement), statement.cents("opening_balance"), []
    for row in rows:
        balance += row.deposit - row.withdrawal
        if row.balance is not None:
            errors.append(row.balance - balance)
    if not errors:
        return True
    gap = balance_gap(statement, rows)
    is_one_step = set(dropwhile(lambda error: error == 0, errors)) <= {gap}
    return is_one_step and rows[-1].balance == statement.cents("closing_balance")


def _average_fits(statement: p.Boxes) -> bool:
    rows, end = read_rows(statement), statement.day("period_end")
    if not (end and statement.filled("average_balance")):
        return True
    # Each amount counts for the days that are left, and so does a break in the balances.
    total = statement.cents("opening_balance") * end.day
    total += sum([(row.deposit - row.withdrawal) * (end.day - row.day.day + 1) for row in rows])
    gap, average = balance_gap(statement, rows), statement.cents("average_balance")
    spans = range(1, end.day + 1) if gap else [0]
    return any(2 * abs(average * end.day - total - gap * days) <= end.day for days in spans)


def _interest_fits(statement: p.Boxes) -> bool:
    paid = sum([row.deposit for row in read_rows(statement) if is_interest(row.description)])
    return paid == statement.cents("interest_paid") <= statement.cents("interest_paid_ytd")


# fmt: off
IDENTITIES = [
    p.Identity("the period is a calendar month, and every transaction is in it", _is_a_month),
    p.Identity("each row is a deposit or a withdrawal, and they add up to their totals",
               _rows_add_up),
    p.Identity("each running balance follows from the one before, but for one step by which the "
               "closing balance is off too", _balances_run),
    p.Identity("the average balance is the mean of the days' balances", _average_fits),
    p.Identity("the interest paid is that of the rows, and within its year to date",
               _interest_fits),
]
