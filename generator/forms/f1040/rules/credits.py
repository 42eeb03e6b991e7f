"""Schedule 3, the earned income credit, and the credits whose forms are not here."""

from datetime import date

from generator import plugin as p
from generator.forms.f1040.rules import worksheets
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, whole
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.schedule_se import net_earnings
from generator.forms.f1040.rules.tax_return import Part

_DEFERRAL_CODES = ("D", "E", "F", "G", "H", "S", "AA", "BB", "EE")


def schedule_3(draft: Draft) -> None:
    """Lines 20 and 31 of Form 1040."""
    statements, s3 = draft.statements, Lines()
    foreign_tax = statements.everywhere("foreign_tax_paid")
    draft.refuse(foreign_tax > draft.by_status(300_00, 600_00), Reason.FOREIGN_TAX)
    s3.enter("1", min(whole(foreign_tax), draft.form["16"]))
    s3.enter("8", s3["1"])
    s3.enter("11", sum(_excess_social_security_tax(draft, person) for person in draft.people))
    s3.enter("15", s3["11"])
    draft.form.enter("20", s3["8"])
    draft.form.enter("31", s3["15"])
    draft.attach(Part("schedule_3", s3))
    _check_other_credits(draft, tax_left=draft.form["18"] - s3["8"])


def _excess_social_security_tax(draft: Draft, person: p.Person) -> int:
    """Only several employers can withhold too much, since each stops at the yearly most."""
    most = p.constants(draft.year).max_social_security_tax
    withheld = [
        boxes.cents("social_security_tax") for _, boxes in draft.statements.of("w-2", person)
    ]
    return max(sum(min(cents, most) for cents in withheld) - most, 0)


def _check_other_credits(draft: Draft, tax_left: int) -> None:
    statements, agi = draft.statements, draft.agi
    has_tuition = statements.cents("1098-t", "tuition_paid") > 0
    draft.refuse(
        has_tuition and agi < draft.by_status(90_000_00, 180_000_00),
        Reason.EDUCATION_CREDIT,
    )
    if tax_left <= 0:
        return
    saved = statements.coded("w-2", "box12", *_DEFERRAL_CODES)
    saved += statements.cents("5498", "ira_contributions", "roth_contributions")
    # Only what was saved beyond the payouts of one's own plans earns the credit.
    withdrawn = sum(
        boxes.cents("gross_distribution")
        for _, boxes in statements.of("1099-r")
        if boxes.text("distribution_codes") in ("1", "2", "7")
    )
    draft.refuse(saved > withdrawn and agi <= draft.law.savers_credit_top, Reason.SAVERS_CREDIT)
    draft.refuse(
        any(map(draft.is_65, draft.people)) and agi < draft.by_status(17_500_00, 25_000_00),
        Reason.ELDERLY_CREDIT,
    )


def earned_income(draft: Draft) -> int:
    return draft.form["1z"] + sum(net_earnings(draft, person) for person in draft.people)


def earned_income_credit(draft: Draft) -> int:
    """Every dependant is a qualifying child: under 19, or a student under 24."""
    form, children = draft.form, len(draft.household.dependants)
    passive = draft.amount("schedule_e", "26") + draft.amount("schedule_e", "29a_h")
    if form.add("2a 2b 3b") + max(form["7"], 0) + passive > draft.law.eic_investment_income_top:
        return 0
    credit = worksheets.earned_income_credit(
        earned_income(draft), draft.agi, children, draft.year, draft.household.filing_status
    )
    draft.refuse(credit and children, Reason.EIC_WITH_A_CHILD)
    # From 25 to 64. The law has a person turn 25 on the day before the birthday.
    earliest, latest = date(draft.year - 64, 1, 1), date(draft.year - 24, 1, 1)
    is_of_age = any(earliest <= person.born <= latest for person in draft.people)
    return credit if is_of_age else 0
