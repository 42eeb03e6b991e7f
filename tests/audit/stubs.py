"""A pay stub beside its employer's W-2."""

from calendar import SATURDAY, monthrange
from datetime import timedelta

PAYDAYS_A_YEAR = {"Weekly": 52, "Biweekly": 26, "Semi-monthly": 24, "Monthly": 12}
DAYS_TO_PAYDAY = 5
AFTER_TAX = "roth|union"


def next_payday(stub):
    start, frequency = stub.date("period_end") + timedelta(1), stub["pay_frequency"]
    if frequency in ("Weekly", "Biweekly"):
        end = start + timedelta(364 // PAYDAYS_A_YEAR[frequency] - 1)
    elif frequency == "Semi-monthly" and start.day == 1:
        end = start.replace(day=15)
    else:
        end = start.replace(day=monthrange(start.year, start.month)[1])
    day = end + timedelta(DAYS_TO_PAYDAY)
    while day.weekday() >= SATURDAY or (day.month, day.day) == (1, 1):
        day -= timedelta(1)
    return day


def is_last_of_year(stub):
    return bool(stub["termination_date"]) or next_payday(stub).year > stub.year


def to_date(stub, table, pattern=""):
    rows = [row for row in stub.rows(table) if stub.says(f"{row}.label", pattern)]
    return stub.cents(*(f"{row}.ytd" for row in rows))


def taxable_to_date(stub):
    if stub["taxable_wages_ytd"] is not None:
        return stub.cents("taxable_wages_ytd")
    before_tax = to_date(stub, "deductions") - to_date(stub, "deductions", AFTER_TAX)
    return stub.cents("gross_pay_ytd") + to_date(stub, "imputed") - before_tax


def w2s_of(file, stub):
    w2s = file.forms("w-2", year=stub.year, person=stub.person)
    return [w2 for w2 in w2s if w2.issuer == stub.issuer]


def excess_over_w2(file, stub):
    """Wages to date less box 1. A stub that is not the year's last may fall short."""
    w2s = w2s_of(file, stub)
    excess = taxable_to_date(stub) - sum(w2.cents("wages") for w2 in w2s)
    return excess if w2s and (excess > 0 or is_last_of_year(stub)) else 0
