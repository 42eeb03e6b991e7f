"""What last year's return leaves to this one. Nothing comes from before the first year."""

from typing import NamedTuple

from generator.forms.f1040.rules import worksheets
from generator.forms.f1040.rules.draft import Draft, refuse
from generator.forms.f1040.rules.retirement import is_from_an_ira
from generator.forms.f1040.rules.schedule_a import may_itemize, standard_deduction


class Carried(NamedTuple):
    short_term_loss: int = 0
    long_term_loss: int = 0
    taxable_refund: int = 0


def carried_over(last: Draft, draft: Draft) -> Carried:
    """`last` need not be a whole return: only its taxable income counts."""
    refunds = [boxes for _, boxes in draft.statements.of("1099-g")]
    refund = sum(
        b.cents("state_tax_refund") for b in refunds if b.text("refund_year") == str(last.year)
    )
    if "15" not in last.form:
        refuse(_may_leave_something(last, draft, refund), "a carryover from a year with no return")
        return Carried()
    short, long, deducted = (last.amount("schedule_d", line) for line in ("7", "15", "21"))
    losses = worksheets.loss_carryovers(short, long, deducted, last.agi - last.form["14"])
    income_tax, paid, capped, itemized = (
        last.amount("schedule_a", line) for line in ("5a", "5d", "5e", "17")
    )
    over_standard = itemized - standard_deduction(last)
    return Carried(
        *losses, worksheets.taxable_refund(refund, income_tax, paid - capped, over_standard)
    )


def _may_leave_something(last: Draft, draft: Draft, refund: int) -> bool:
    """Judged from the statements, since last year's return could not be worked out."""
    before, now = last.statements, draft.statements
    sales = [boxes for _, boxes in before.of("1099-b") if boxes.filled("proceeds")]
    gain = sum(b.cents("proceeds", "wash_sale_disallowed") - b.cents("cost_basis") for b in sales)
    has_unknown_gain = any(not boxes.filled("cost_basis") for boxes in sales)
    may_have_loss = (
        gain < 0 or has_unknown_gain or before.cents("1099-b", "aggregate_contracts") < 0
    )
    may_have_basis = before.has("5498", "ira_contributions", "recharacterized_contributions")
    draws_on_an_ira = any(is_from_an_ira(boxes) for _, boxes in now.of("1099-r"))
    return (
        may_have_loss
        or (may_have_basis and draws_on_an_ira)
        or (refund > 0 and may_itemize(last))
        or before.has("5498", "roth_contributions", "sep_contributions")  # an excess is taxed again
    )
