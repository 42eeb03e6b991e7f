"""The fields of a pay stub."""

from functools import partial

from generator import plugin as p

# By `pay_frequency`, which is always one of these words.
PAYDAYS_A_YEAR = {"Weekly": 52, "Biweekly": 26, "Semi-monthly": 24, "Monthly": 12}

_NEVER = "Never blank."
_UNPRINTED = "Blank when the employer prints none."
_UNPAID = "Blank, or 0.00 where that is printed, if there is none in this period."
_NO_DEDUCTIONS = "Blank, or 0.00 where that is printed, if nothing but tax is taken."
_SOME_PRINT = ("issuer.tin", "issuer.phone", "recipient.tin")


def _pair(name: str, label: str, definition: str, blank: str = _NEVER) -> list[p.Field]:
    """A figure for the period, and the same for the year to date."""
    so_far = f"{label} in the year so far, with this paycheck."
    return [
        p.Field(name, "money", None, label, definition, blank),
        p.Field(f"{name}_ytd", "money", None, f"{label}, year to date", so_far, blank),
    ]


def _rows(group: str, label: str, what: str) -> list[p.Field]:
    return [
        p.Field(f"{group}.*.label", "text", None, label, f"{what}, as printed.", _NEVER),
        p.Field(f"{group}.*.amount", "money", None, "Amount", "In this period.", _UNPAID),
        p.Field(f"{group}.*.ytd", "money", None, "Year to date", "In the year so far.", _NEVER),
    ]


# fmt: off
_EARNINGS = _rows("earnings", "Earnings", "The name of one kind of pay")
_TAKEN = [
    *_pair("total_taxes", "Total taxes", "The total of the taxes withheld from the employee."),
    *_pair("total_deductions", "Total deductions", "The total of the deductions. Taxes are not "
           "in it.", _NO_DEDUCTIONS),
    *_rows("taxes", "Taxes", "The name of one tax withheld from the employee"),
    *_rows("deductions", "Deductions", "The name of one deduction, before or after tax, that is "
           "no tax itself"),
]
FIELDS = [
    *(field.at(blank=_UNPRINTED) if field.name in _SOME_PRINT else field
      for field in p.party_fields("Employer", "Employee")),
    p.Field("employee_id", "identifier", None, "Employee ID", "The employer's own number for the "
            "employee.", _NEVER),
    p.Field("advice_number", "identifier", None, "Advice number", "The payroll system's number "
            "for this payment.", _NEVER),
    p.Field("period_start", "date", None, "Period start", "The first day of work that is paid "
            "for.", _NEVER),
    p.Field("period_end", "date", None, "Period end", "The last day of work that is paid for.",
            _NEVER),
    p.Field("pay_date", "date", None, "Pay date", "The day of the deposit. The pay belongs to "
            "this day's year.", _NEVER),
    p.Field("pay_frequency", "text", None, "Pay frequency", "Weekly, Biweekly (every two weeks), "
            "Semi-monthly (twice a month) or Monthly.", _NEVER),
    p.Field("hire_date", "date", None, "Hire date", "The employee's first day.", _UNPRINTED),
    p.Field("termination_date", "date", None, "Termination date", "The employee's last day.",
            "Blank unless this is the job's final paycheck."),
    p.Field("annual_salary", "money", None, "Annual salary", "The yearly rate of pay.",
            "Blank for pay by the hour, or when the employer prints none."),
    p.Field("filing_status", "text", None, "Federal filing status", "From the employee's Form W-4, "
            "as printed.", _NEVER),
    p.Field("extra_withholding", "money", None, "Extra withholding", "What Form W-4 adds to each "
            "payday's federal tax. It is inside that row of the taxes.", "Blank if none."),
    *_pair("gross_pay", "Gross pay", "The total of the earnings, before anything is taken. "
           "Imputed pay is not in it."),
    *_pair("net_pay", "Net pay", "Gross pay less taxes and deductions: what is deposited."),
    *_pair("taxable_wages", "Federal taxable wages", "Gross and imputed pay, less the deductions "
           "taken before income tax."),
    *_pair("medicare_wages", "Medicare wages", "Gross and imputed pay, less health, HSA and "
           "dependent care deductions.", _UNPRINTED),
    _EARNINGS[0],
    p.Field("earnings.*.hours", "number", None, "Hours", "Paid in this period.",
            "Blank for what is not paid by the hour, or not in this period."),
    p.Field("earnings.*.rate", "money", None, "Rate", "For one hour.", "Blank with the hours."),
    *_EARNINGS[1:],
    *(field.at(either_sign=field.type == "money") for field in _TAKEN),
    *_rows("imputed", "Imputed pay", "The name of one benefit that is taxed but not paid in cash "
           "(life insurance or a car, and not the employer's share of a health or savings plan)"),
    p.Field("deposit_bank", "text", None, "Bank", "Where the net pay goes.", _UNPRINTED),
    p.Field("deposit_account", "identifier", None, "Account", "The last four digits of the "
            "checking account that gets the net pay.", _NEVER),
]
# The stubs of one job overlap in their years to date, so no figure is added up over them.
_ask = partial(p.Ask, adds_up=False)
ASKS = [
    _ask("net_pay", "net pay for the period"),
    _ask("gross_pay", "gross pay for the period", is_income=True),
    _ask("gross_pay_ytd", "gross pay for the year to date",
         beside=("w-2", "wages", "box 1 of that employer's W-2")),
    _ask("net_pay_ytd", "net pay for the year to date"),
    _ask("total_taxes", "total of taxes withheld for the period"),
    _ask("total_taxes_ytd", "total of taxes withheld for the year to date"),
    _ask("taxable_wages_ytd", "federal taxable wages figure for the year to date"),
    _ask("period_end", "last day of the pay period"),
    _ask("annual_salary", "annual salary"),
    _ask("earnings.*.ytd", 'year-to-date amount of the earnings labelled "{row}"', row_by="label"),
    _ask("deductions.*.amount", 'amount of the deduction labelled "{row}" for the period',
         row_by="label"),
]
