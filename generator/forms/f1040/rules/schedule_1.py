"""Schedule 1, and with it the rest of Form 1040 down to adjusted gross income."""

from collections import Counter

from generator import plugin as p
from generator.forms.f1040.rules import retirement, worksheets
from generator.forms.f1040.rules.carryovers import Carried
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, itemised
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.schedule_c import is_business_grant
from generator.forms.f1040.rules.tax_return import Item, Part

# By the kind of payer, what box 3 of a Form 1099-MISC was for.
_GIVES_PRIZES = ("employer", "bank")
_OTHER_INCOME = {
    "insurer": "Taxable damages",
    "hospital": "Research study",
    "broker": "Account bonus",
}


def adjusted_gross_income(draft: Draft, carried: Carried) -> None:
    form, s1 = draft.form, Lines()
    written_in = _additional_income(draft, s1, carried)
    form.enter("8", s1["10"])
    _adjustments(draft, s1)

    # Each of these worksheets leaves out the deductions that come after it.
    other_income = form.add("1z 2b 3b 4b 5b 7 8")
    adjustments = s1.add("13 15 16 18 20")
    if form["6a"]:
        rest = other_income + form["2a"] - adjustments
        form["6b"] = worksheets.taxable_social_security(form["6a"], rest, draft.is_joint)
    form["9"] = other_income + form["6b"]
    retirement.check_contributions(draft, form["9"] - adjustments + s1["20"])
    interest = draft.statements.cents("1098-e", "student_loan_interest")
    start, width = draft.law.student_loan_phase_out_start, draft.by_status(15_000_00, 30_000_00)
    s1.enter(
        "21", worksheets.student_loan_deduction(interest, form["9"] - adjustments, start, width)
    )

    s1.enter("26", adjustments + s1["21"])
    form.enter("10", s1["26"])
    form["11"] = form["9"] - form["10"]
    draft.refuse(form["11"] < 0, Reason.NEGATIVE_INCOME)
    draft.attach(Part("schedule_1", s1, items={"8z": written_in} if written_in else {}))


def _additional_income(draft: Draft, s1: Lines, carried: Carried) -> tuple[Item, ...]:
    statements = draft.statements
    s1.enter("1", carried.taxable_refund)
    s1.enter("3", draft.amount("schedule_c", "31"))
    s1.enter("5", draft.amount("schedule_e", "26") + draft.amount("schedule_e", "32"))
    s1.enter("7", statements.cents("1099-g", "unemployment_compensation"))
    s1.enter("8b", statements.cents("w-2g", "winnings"))

    prizes, others = 0, Counter[str]()
    for source, boxes in statements.of("1099-misc"):
        if isinstance(source.fact, p.Client):  # which is on Schedule C
            continue
        if source.issuer.kind in _GIVES_PRIZES:
            prizes += boxes.cents("other_income")
        else:
            words = _OTHER_INCOME.get(source.issuer.kind, "Form 1099-MISC, box 3")
            others[words] += boxes.cents("other_income")
    others["Substitute payments"] = statements.cents("1099-misc", "substitute_payments")
    others["RTAA payments"] = statements.cents("1099-g", "rtaa_payments")
    for source, boxes in statements.of("1099-g"):
        if not is_business_grant(source):
            others["Taxable grant"] += boxes.cents("taxable_grants")
    written_in = itemised(others.items())
    s1.enter("8i", prizes)
    s1.enter("8z", sum(item.amount for item in written_in))
    s1.enter("9", s1.add("8b 8i 8z"))
    s1.enter("10", s1.add("1 3 5 7 9"))
    return written_in


def _adjustments(draft: Draft, s1: Lines) -> None:
    """All but the student loan interest. An IRA that is not all deductible gets no return."""
    s1.enter("13", draft.amount("form_8889", "13"))
    s1.enter("15", draft.amount("schedule_se", "13"))
    s1.enter("16", retirement.sep_contributions(draft))
    s1.enter("18", draft.statements.cents("1099-int", "early_withdrawal_penalty"))
    s1.enter("20", draft.statements.cents("5498", "ira_contributions"))
