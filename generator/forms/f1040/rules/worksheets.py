"""The tables and worksheets of the instructions to Form 1040. None of them is printed."""

from generator import plugin as p
from generator.forms.f1040.rules.law import law_for
from generator.forms.f1040.rules.lines import percent, whole

_TAX_TABLE_ENDS = 100_000_00
_MOST_STUDENT_LOAN_INTEREST = 2_500_00
# By the number of children, in per cent.
_EIC_RATES_IN = (7.65, 34, 40, 45)
_EIC_RATES_OUT = (7.65, 15.98, 21.06, 21.06)


def _tax_table_band(income: int) -> tuple[int, int]:
    for low, high in ((0, 5_00), (5_00, 15_00), (15_00, 25_00)):
        if income < high:
            return low, high
    width = 25_00 if income < 3_000_00 else 50_00
    return income - income % width, income - income % width + width


def ordinary_tax(income: int, year: int, status: p.FilingStatus) -> int:
    """The Tax Table, which taxes the middle of a band, or above it the brackets."""
    if income < _TAX_TABLE_ENDS:
        income = sum(_tax_table_band(income)) // 2
    return whole(p.income_tax(income, year, status))


def tax(income: int, gains: int, year: int, status: p.FilingStatus) -> int:
    """Line 16. `gains` are qualified dividends and net capital gain, which sit on top."""
    law, gains = law_for(year, status), min(gains, income)
    ordinary = income - gains
    untaxed = max(min(income, law.untaxed_gains_top) - ordinary, 0)
    room = max(min(income, law.gains_at_15_percent_top) - ordinary - untaxed, 0)
    at_15 = min(gains - untaxed, room)
    on_gains = percent(at_15, 15) + percent(gains - untaxed - at_15, 20)
    return min(ordinary_tax(ordinary, year, status) + on_gains, ordinary_tax(income, year, status))


def taxable_social_security(benefits: int, other_income: int, is_joint: bool) -> int:
    base, width = (32_000_00, 12_000_00) if is_joint else (25_000_00, 9_000_00)
    half = percent(benefits, 50)
    above = max(half + other_income - base, 0)
    first_tier = min(half, percent(min(above, width), 50))
    return min(first_tier + percent(max(above - width, 0), 85), percent(benefits, 85))


def student_loan_deduction(paid: int, income: int, start: int, width: int) -> int:
    """The ratio is not rounded: the worksheet asks for at least three places."""
    interest = min(whole(paid), _MOST_STUDENT_LOAN_INTEREST)
    return interest - whole(interest * min(max(income - start, 0), width) // width)


def taxable_refund(refund: int, income_tax: int, over_the_cap: int, over_standard: int) -> int:
    """A state's refund is income only as far as deducting the tax lowered last year's income."""
    return max(min(min(whole(refund), income_tax) - over_the_cap, over_standard), 0)


def loss_carryovers(short: int, long: int, deducted: int, income: int) -> tuple[int, int]:
    """The short and long-term losses that are left, from last year's figures.

    Those are lines 7, 15 and 21 of Schedule D, and taxable income, which may be below zero here.
    """
    used = min(-deducted, max(income - deducted, 0))
    short_left = max(-short - used - max(long, 0), 0)
    long_left = max(-long - max(short, 0) - max(used + min(short, 0), 0), 0)
    return short_left, long_left


def earned_income_credit(
    earned: int, agi: int, children: int, year: int, status: p.FilingStatus
) -> int:
    row = min(children, 3)
    terms = law_for(year, status).eic[row]

    def table(income: int) -> int:
        low = income - income % 50_00
        if income < 1_00:
            return 0
        if low + 50_00 > terms.plateau_start and low <= terms.phase_out_start:
            return terms.most
        rate_out = round(100 * _EIC_RATES_OUT[row])  # in ten-thousandths
        end = whole(terms.phase_out_start + terms.most * 10_000 // rate_out)
        if income >= end:
            return 0
        # The first band starts at a dollar, and the last stops where the credit does.
        middle = (max(low, 1_00) + min(low + 50_00, end)) // 2
        if middle < terms.plateau_start:
            return percent(middle, _EIC_RATES_IN[row])
        return whole((terms.most * 10_000 - rate_out * (middle - terms.phase_out_start)) // 10_000)

    return min(table(earned), table(agi)) if agi >= terms.phase_out_start else table(earned)
