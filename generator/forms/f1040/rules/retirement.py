"""What IRAs and pensions paid, and whether what went into IRAs was allowed and deductible."""

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import percent, whole
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.schedule_se import net_earnings

_MOST_SEP_PERCENT = 20
_LEAST_REDUCED_LIMIT = 200_00


def _code(boxes: p.Boxes) -> str:
    return boxes.text("distribution_codes")


def is_from_an_ira(boxes: p.Boxes) -> bool:
    return boxes.filled("ira_sep_simple") or _code(boxes) == "Q"


def distributions(draft: Draft) -> None:
    """Lines 4a to 5b of Form 1040. The first of each pair is blank when all is taxable."""
    payouts = [boxes for _, boxes in draft.statements.of("1099-r")]
    for line, kind in (("4", "ira"), ("5", "pension")):
        paid = [boxes for boxes in payouts if is_from_an_ira(boxes) == (kind == "ira")]
        if not paid:
            continue
        gross = sum(boxes.cents("gross_distribution") for boxes in paid)
        taxable = sum(boxes.cents("taxable_amount") for boxes in paid)
        draft.form[f"{line}b"] = whole(taxable)
        if gross != taxable:
            draft.form[f"{line}a"] = whole(gross)
        if any(_code(boxes) == "G" for boxes in paid):
            draft.ticks[f"{kind}_rollover"] = True


def tax_on_early_payouts(draft: Draft) -> int:
    early = [boxes for _, boxes in draft.statements.of("1099-r") if _code(boxes) == "1"]
    return percent(sum(boxes.cents("taxable_amount") for boxes in early), 10)


def sep_contributions(draft: Draft, person: p.Person | None = None) -> int:
    """Only the self-employed have a SEP IRA, and each pays in for the year that is running."""
    return draft.statements.cents("5498", "sep_contributions", person=person)


def has_a_plan_at_work(draft: Draft, person: p.Person) -> bool:
    is_ticked = draft.statements.cents("w-2", "retirement_plan", person=person) > 0
    return is_ticked or sep_contributions(draft, person) > 0


def deductible_limit(full: int, income: int, start: int, width: int) -> int:
    """The IRA Deduction Worksheet's limit, which falls to nothing between `start` and its end."""
    room = start + width - income
    if room <= 0:
        return 0
    reduced = -(-full * room // (width * 10_00)) * 10_00  # raised to a multiple of $10
    return min(max(reduced, _LEAST_REDUCED_LIMIT), full)


def check_contributions(draft: Draft, income: int) -> None:
    """`income` is before the deductions for IRAs and student loans."""
    statements, limits = draft.statements, p.constants(draft.year)
    covered = [person for person in draft.people if has_a_plan_at_work(draft, person)]
    is_circular = covered and draft.form["6a"] and statements.has("5498", "ira_contributions")
    draft.refuse(is_circular, Reason.CIRCULAR_IRA)

    earned = draft.form["1z"] + sum(net_earnings(draft, person) for person in draft.people)
    saved = statements.cents("5498", "ira_contributions", "roth_contributions")
    draft.refuse(saved and saved > earned - sep_contributions(draft), Reason.EXCESS_SAVINGS)
    roth_top = draft.by_status(limits.roth_income_limit_single, limits.roth_income_limit_married)
    draft.refuse(
        statements.has("5498", "roth_contributions") and income > roth_top, Reason.EXCESS_SAVINGS
    )

    for person in draft.people:
        most_sep = percent(net_earnings(draft, person), _MOST_SEP_PERCENT)
        draft.refuse(sep_contributions(draft, person) > most_sep, Reason.EXCESS_SAVINGS)
        limit = limits.ira_cap(person.age(draft.year))
        if person in covered:
            width = draft.by_status(10_000_00, 20_000_00)
            limit = deductible_limit(limit, income, draft.law.ira_phase_out_start, width)
        elif covered:
            limit = deductible_limit(
                limit, income, draft.law.spousal_ira_phase_out_start, 10_000_00
            )
        paid_in = statements.cents("5498", "ira_contributions", person=person)
        draft.refuse(paid_in > limit, Reason.IRA_BASIS)
