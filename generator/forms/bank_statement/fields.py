"""The fields of a bank statement."""

from functools import partial

from generator import plugin as p

_NEVER = "Never blank."
_NO_INTEREST = "Blank for an account that pays none."

# fmt: off
FIELDS = [
    *(field for field in p.party_fields("Bank", "Account holder") if ".tin" not in field.name),
    p.Field("recipient.joint_holder", "text", None, "Joint holder", "A second owner, printed "
            "under the first.", "Blank when only one person is named."),
    p.Field("account_number", "identifier", None, "Account number", "As printed, even if all but "
            "its last four digits are hidden.", _NEVER),
    p.Field("account_type", "text", None, "Account type", "The bank's name for the kind of "
            "account, as printed.", _NEVER),
    p.Field("period_start", "date", None, "Period start", "The statement's first day.", _NEVER),
    p.Field("period_end", "date", None, "Period end", "The statement's last day.", _NEVER),
    p.Field("opening_balance", "money", None, "Opening balance", "Before the first transaction.",
            _NEVER),
    p.Field("total_deposits", "money", None, "Total deposits", "All that came in, with any "
            "interest.", _NEVER),
    p.Field("total_withdrawals", "money", None, "Total withdrawals", "All that went out, with any "
            "checks and fees.", _NEVER, either_sign=True),
    p.Field("closing_balance", "money", None, "Closing balance", "After the last transaction, as "
            "printed.", _NEVER),
    p.Field("average_balance", "money", None, "Average daily balance", "The mean of the balances "
            "at the end of each day.", "Blank when the bank prints none."),
    p.Field("interest_paid", "money", None, "Interest paid", "In this period.", _NO_INTEREST),
    p.Field("interest_paid_ytd", "money", None, "Interest paid, year to date", "In the year so "
            "far, with this period.", _NO_INTEREST),
    p.Field("transactions.*.date", "date", None, "Date", "The day of posting. If no year is "
            "printed, it is the period's. Lines that only give a balance or a total are no "
            "transactions.", _NEVER),
    p.Field("transactions.*.description", "text", None, "Description", "All of it, as printed, "
            "with its lines joined.", _NEVER),
    p.Field("transactions.*.deposit", "money", None, "Deposit", "The amount, if it came in.",
            "Blank for a withdrawal."),
    p.Field("transactions.*.withdrawal", "money", None, "Withdrawal", "The amount, if it went out.",
            "Blank for a deposit.", either_sign=True),
    p.Field("transactions.*.balance", "money", None, "Balance", "After this transaction. It is "
            "negative if the account is overdrawn.", "Blank when the row has none printed."),
]
# A balance is no flow, and a corpus has only some months, so no figure is added up over them.
_ask = partial(p.Ask, adds_up=False)
ASKS = [
    _ask("closing_balance", "closing balance"),
    _ask("opening_balance", "opening balance"),
    _ask("total_deposits", "total of all deposits and other credits"),
    _ask("total_withdrawals", "total of all withdrawals and other debits"),
    _ask("average_balance", "average daily balance"),
    _ask("interest_paid_ytd", "interest paid for the year to date"),
    _ask("transactions.*.deposit", 'amount of the deposit described as "{row}"',
         row_by="description"),
    _ask("transactions.*.withdrawal", 'amount of the withdrawal described as "{row}"',
         row_by="description"),
]
