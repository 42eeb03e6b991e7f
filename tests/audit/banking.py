"""A bank statement against itself, the month before and the pay stubs."""

import re
from datetime import timedelta

from tests.audit.law import words
from tests.audit.rules import each_file

LARGE_DEPOSIT = 2_000_00
# A description of only these and a reference number says how money came, but not from whom.
MEANS = words(
    "deposit dep cash check branch counter teller atm mobile remote wire incoming ach credit"
    " transfer online ref at by from"
)


def transactions(statement):
    """Each row with its change to the balance, in cents."""
    for row in statement.rows("transactions"):
        yield row, statement.cents(f"{row}.deposit") - statement.cents(f"{row}.withdrawal")


def unexplained_balance(statement):
    change = sum(change for _, change in transactions(statement))
    return statement.cents("closing_balance") - statement.cents("opening_balance") - change


def unsourced_deposits(statement):
    return sum(
        change
        for row, change in transactions(statement)
        if change >= LARGE_DEPOSIT
        and set(re.findall(r"[^\W\d]+", statement[f"{row}.description"].lower())) <= MEANS
    )


def deposits_on(statement, day):
    """The description and cents of each deposit of that day."""
    return [
        (statement[f"{row}.description"], change)
        for row, change in transactions(statement)
        if change > 0 and statement[f"{row}.date"] == day
    ]


def pays(description, employer):
    return employer.casefold() in description.casefold()


def jumps(statement):
    """By how much each printed balance is off from the one before it and the rows between."""
    balance = statement.cents("opening_balance")
    for row, change in transactions(statement):
        balance += change
        if statement[f"{row}.balance"] is not None:
            yield statement.cents(f"{row}.balance") - balance
            balance = statement.cents(f"{row}.balance")
    yield statement.cents("closing_balance") - balance


@each_file
def a_running_balance_breaks_once_at_most(file):
    """The one break is then the closing balance's, which the key must record."""
    for statement in file.forms("bank-statement"):
        breaks = [jump for jump in jumps(statement) if jump]
        yield len(breaks) <= 1, [statement.key["id"], breaks]


@each_file
def a_statement_totals_the_rows_of_its_period(file):
    for statement in file.forms("bank-statement"):
        for column in ("deposit", "withdrawal"):
            listed = statement.total("transactions", column)
            yield listed == statement.amount(f"total_{column}s"), [statement.key["id"], column]
        days = statement.column("transactions", "date")
        is_within = all(statement["period_start"] <= day <= statement["period_end"] for day in days)
        yield is_within, [statement.key["id"], "a date is outside the period"]


def is_followed_by(earlier, later):
    day_after = earlier.date("period_end") + timedelta(1)
    return earlier.issuer == later.issuer and day_after == later.date("period_start")


@each_file
def a_month_opens_where_the_last_one_closed(file):
    statements = file.forms("bank-statement")
    for earlier, later in ((a, b) for a in statements for b in statements if is_followed_by(a, b)):
        honest = earlier.cents("closing_balance") - unexplained_balance(earlier)
        yield later.cents("opening_balance") == honest, [earlier.key["id"], later.key["id"]]


@each_file
def a_stubs_net_pay_is_deposited_on_its_pay_date(file):
    """On the account that the stub names, and on no other."""
    for stub in file.forms("pay-stub"):
        for statement in file.forms("bank-statement", year=stub.year):
            if statement["period_start"] <= stub["pay_date"] <= statement["period_end"]:
                deposits = deposits_on(statement, stub["pay_date"])
                paid = [cents for description, cents in deposits if pays(description, stub.issuer)]
                is_account = statement["account_number"][-4:] == stub["deposit_account"]
                is_due = is_account and stub.cents("net_pay") > 0
                yield paid.count(stub.cents("net_pay")) == is_due, [stub, statement.key["id"]]
