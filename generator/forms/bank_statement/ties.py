"""How a statement agrees with itself, with the account's others, and with stubs and tax forms."""

from collections.abc import Sequence
from datetime import timedelta

from generator import plugin as p
from generator.forms.bank_statement.descriptions import (
    LARGE_DEPOSIT,
    is_mortgage,
    last_four,
    names_no_source,
)
from generator.forms.bank_statement.rows import balance_gap, read_rows

FOLLOWS = "its closing balance is its opening balance plus its deposits, less its withdrawals"
SOURCED = "each deposit of $2,000 or more names its payer or the account that it came from"


def _last_four(boxes: p.Boxes, name: str = "account_number") -> str:
    return last_four(boxes.text(name))


def _names_issuer(description: str, other: p.Boxes) -> bool:
    return other.text("issuer.name").upper() in description.upper()


def _unsourced(statement: p.Boxes, _: Sequence[p.Boxes]) -> int:
    large = (row for row in read_rows(statement) if row.deposit >= LARGE_DEPOSIT)
    return sum([row.deposit for row in large if names_no_source(row.description)])


def _joins(statement: p.Boxes, others: Sequence[p.Boxes]) -> bool:
    start = statement.day("period_start")
    for before in others:
        is_same_account = _last_four(before) == _last_four(statement)
        if start and is_same_account and before.day("period_end") == start - timedelta(1):
            brought = before.cents("interest_paid_ytd") if start.month > 1 else 0
            return statement.cents("opening_balance") == before.cents(
                "closing_balance"
            ) and statement.cents("interest_paid_ytd") == brought + statement.cents("interest_paid")
    return True


def _shows_net_pay(statement: p.Boxes, stubs: Sequence[p.Boxes]) -> bool:
    end, rows = statement.day("period_end"), read_rows(statement)
    return all(
        any(
            (row.day, row.deposit) == (paid, stub.cents("net_pay"))
            and _names_issuer(row.description, stub)
            for row in rows
        )
        for stub in stubs
        if (paid := stub.day("pay_date")) and end and paid.month == end.month
        if stub.cents("net_pay") and _last_four(stub, "deposit_account") == _last_four(statement)
    )


def _interest_is_reported(statement: p.Boxes, forms: Sequence[p.Boxes]) -> bool:
    """Box 1 also has the savings accounts' interest, so only an account's own row can equal it."""
    to_date, end = statement.cents("interest_paid_ytd"), statement.day("period_end")
    for form in forms:
        rows = form.rows("accounts")
        own = [row for row in rows if _last_four(row, "number") == _last_four(statement)]
        reported = sum([each.cents("interest_income") for each in (own if rows else [form])])
        if to_date > reported or (rows and end and end.month == 12 and to_date != reported):
            return False
    return True


def _pays_the_mortgage(statement: p.Boxes, forms: Sequence[p.Boxes]) -> bool:
    """A payment also has principal and escrow, which a 1098 does not give."""
    payments = [row for row in read_rows(statement) if is_mortgage(row.description)]
    return all(
        form.cents("mortgage_interest")
        <= 12 * row.withdrawal
        <= form.cents("outstanding_principal")
        for form in forms
        for row in payments
        if _names_issuer(row.description, form)
        if _last_four(form) in row.description.split()
    )


# fmt: off
TIES = [
    p.Tie.by_amount(FOLLOWS, None, lambda mine, _: balance_gap(mine, read_rows(mine))),
    p.Tie.by_amount(SOURCED, None, _unsourced),
    *(p.Tie(f"its balance and interest to date carry on from {before}", "bank-statement", _joins,
            years_back, same_issuer=True)
      for years_back, before in enumerate(("the month before", "last December"))),
    p.Tie("a stub's net pay is a deposit from its employer on its pay date", "pay-stub",
          _shows_net_pay, whole_household=True),
    p.Tie("its interest to date is within the 1099-INT's, and in December equals the account's",
          "1099-int", _interest_is_reported, same_issuer=True),
    p.Tie("twelve mortgage payments cover box 1 of the loan's 1098, and are at most box 2",
          "1098", _pays_the_mortgage, whole_household=True),
]
