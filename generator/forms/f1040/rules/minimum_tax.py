"""Whether Form 6251, the alternative minimum tax, might have to be filed."""

from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import percent
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.schedule_d import income_at_gain_rates

_WHOLE_EXEMPTION_UP_TO = 600_000_00  # or a little higher, in every year and status


def check_minimum_tax(draft: Draft) -> None:
    """The form's line 7 is overstated here, never understated: gains bear their highest rate."""
    form, law = draft.form, draft.law
    added_back = (
        (draft.amount("schedule_a", "7") if draft.all("schedule_a") else form["12"])
        + draft.amount("schedule_1a", "37")
        + draft.statements.everywhere("private_activity_interest", "private_activity_dividends")
    )
    income = draft.agi - form["14"] + added_back
    taxed = max(income - law.minimum_tax_exemption, 0)
    gains = min(income_at_gain_rates(draft), taxed)
    above = max(taxed - gains - law.minimum_tax_26_percent_top, 0)
    line_7 = percent(taxed - gains - above, 26) + percent(above, 28) + percent(gains, 20)
    draft.refuse(
        income > _WHOLE_EXEMPTION_UP_TO or line_7 > form["16"] - form["20"], Reason.MINIMUM_TAX
    )
