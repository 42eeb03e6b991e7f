"""Form 1040 from top to bottom. Each schedule is attached as its line is reached."""

from generator import plugin as p
from generator.forms.f1040.rules import credits, retirement, worksheets
from generator.forms.f1040.rules.carryovers import Carried
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.form_8889 import health_savings
from generator.forms.f1040.rules.form_8995 import business_income_deduction
from generator.forms.f1040.rules.lines import whole
from generator.forms.f1040.rules.minimum_tax import check_minimum_tax
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.schedule_1 import adjusted_gross_income
from generator.forms.f1040.rules.schedule_1a import additional_deductions
from generator.forms.f1040.rules.schedule_2 import other_taxes
from generator.forms.f1040.rules.schedule_8812 import child_credits
from generator.forms.f1040.rules.schedule_a import deduction
from generator.forms.f1040.rules.schedule_b import interest_and_dividends
from generator.forms.f1040.rules.schedule_c import businesses
from generator.forms.f1040.rules.schedule_d import capital_gains, income_at_gain_rates
from generator.forms.f1040.rules.schedule_e import supplemental_income
from generator.forms.f1040.rules.schedule_se import self_employment_tax
from generator.forms.f1040.rules.tax_return import Part

_WITHHELD = "federal_tax_withheld"
_YOUNGEST_FILER = 24
_NUMBERS_IN_2025 = {"7": "7a", "11": "11a", "12": "12e", "13": "13a", "27": "27a"}


def income(draft: Draft, carried: Carried) -> None:
    """Lines 1 to 15."""
    form = draft.form
    form.enter("1a", draft.statements.cents("w-2", "wages"))
    form.enter("1z", form["1a"])
    interest_and_dividends(draft)
    retirement.distributions(draft)
    form.enter("6a", draft.statements.cents("ssa-1099", "net_benefits"))
    capital_gains(draft, carried)
    businesses(draft)
    supplemental_income(draft)
    for person in draft.people:
        self_employment_tax(draft, person)
    health_savings(draft)
    adjusted_gross_income(draft, carried)

    form["12"] = deduction(draft)
    form.enter("13b", additional_deductions(draft))
    form.enter("13", business_income_deduction(draft))
    form["14"] = form.add("12 13 13b")
    form["15"] = form.excess("11", "14")


def tax_and_credits(draft: Draft) -> None:
    """Lines 16 to 24, and the refundable credits."""
    form, status = draft.form, draft.household.filing_status
    is_young = any(person.age(draft.year) < _YOUNGEST_FILER for person in draft.people)
    draft.refuse(is_young, Reason.YOUNG_FILER)
    form["16"] = worksheets.tax(form["15"], income_at_gain_rates(draft), draft.year, status)
    form["18"] = form["16"]
    credits.schedule_3(draft)
    check_minimum_tax(draft)
    form.enter("27", credits.earned_income_credit(draft))
    child_credits(draft)
    form.enter("21", form.add("19 20"))
    form["22"] = form.excess("18", "21")
    form.enter("23", other_taxes(draft))
    form["24"] = form.add("22 23")


def payments(draft: Draft) -> None:
    """Lines 25 to 37. Line 38 stays blank, which leaves any penalty for the IRS to bill."""
    statements, form = draft.statements, draft.form
    from_wages, from_winnings = (statements.cents(each, _WITHHELD) for each in ("w-2", "w-2g"))
    form.enter("25a", from_wages)
    form.enter("25b", statements.everywhere(_WITHHELD) - from_wages - from_winnings)
    form.enter("25c", whole(from_winnings) + draft.amount("form_8959", "24"))
    form.enter("25d", form.add("25a 25b 25c"))
    form.enter("26", sum(each.paid(draft.year) for each in draft.household.all(p.EstimatedTax)))
    form.enter("32", form.add("27 28 31"))
    form["33"] = form.add("25d 26 32")
    draft.refuse(form["9"] == form["33"] == 0, Reason.NO_INCOME)
    if form["33"] > form["24"]:
        form["34"] = form["35a"] = form["33"] - form["24"]
    else:
        form["37"] = form["24"] - form["33"]


def as_printed(draft: Draft) -> Part:
    amounts = dict(draft.form)
    answers = {"digital_assets": False, "third_party_designee": False, **draft.ticks}
    for tick, person in zip(("you_65", "spouse_65"), draft.people, strict=False):
        if draft.is_65(person):
            answers[tick] = True
    if draft.year >= 2025:
        amounts = {_NUMBERS_IN_2025.get(line, line): cents for line, cents in amounts.items()}
        amounts["11b"], answers["main_home_in_us"] = draft.agi, True
    return Part("form_1040", amounts, answers)
