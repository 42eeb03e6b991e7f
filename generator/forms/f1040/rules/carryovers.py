"""What last year's return leaves to this one. Nothing comes from before the first year."""

from typing import NamedTuple

from generator.forms.f1040.rules import worksheets
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.retirement import is_from_an_ira
from generator.forms.f1040.rules.schedule_a import standard_deduction, state_refund

# These may leave a loss, a credit or a yearly tax whose size is not known.
_LINGERING = {
    *(Reason.UNSETTLED_SALE, Reason.CONTRACTS, Reason.LOSS, Reason.NEGATIVE_INCOME),
    *(Reason.EXCESS_SAVINGS, Reason.FOREIGN_TAX, Reason.LARGE_GIFTS, Reason.PARTNERSHIP),
}


class Carried(NamedTuple):
    short_term_loss: int = 0
    long_term_loss: int = 0
    taxable_refund: int = 0


def carried_over(last: Draft, draft: Draft) -> Carried:
    """A year that has no return may be followed by one that has, if it leaves nothing."""
    short, long, deducted = (last.amount("schedule_d", line) for line in ("7", "15", "21"))
    losses = worksheets.loss_carryovers(short, long, deducted, last.agi - last.form["14"])
    refund = state_refund(draft, last.year)
    if last.reasons:
        draws_on_an_ira = any(is_from_an_ira(boxes) for _, boxes in draft.statements.of("1099-r"))
        # An earlier refund leaves income in doubt, which Schedule A needs only for medical costs.
        has_medical = last.amount("schedule_a", "4") > 0
        are_deductions_known = last.reasons == [Reason.EARLY_REFUND] and not has_medical
        draft.refuse(
            any(losses)
            or (refund and last.all("schedule_a") and not are_deductions_known)
            or (draws_on_an_ira and Reason.IRA_BASIS in last.reasons)
            or _LINGERING.intersection(last.reasons),
            Reason.CARRYOVER,
        )
    income_tax, paid, capped, itemized = (
        last.amount("schedule_a", line) for line in ("5a", "5d", "5e", "17")
    )
    over_standard = itemized - standard_deduction(last)
    taxable = worksheets.taxable_refund(refund, income_tax, paid - capped, over_standard)
    return Carried(*losses, taxable)
