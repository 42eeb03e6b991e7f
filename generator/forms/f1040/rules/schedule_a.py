"""The standard deduction, or Schedule A where that is larger."""

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.law import YEARS
from generator.forms.f1040.rules.lines import Lines, percent, whole
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.tax_return import Part

_STATE_AND_LOCAL_TAX = [f"{rows}.{row}.tax" for rows in ("states", "localities") for row in (0, 1)]
# What a W-2's box 14 calls the payments to a state's funds that count as its income tax. Hawaii's
# disability cover is private, and Washington's long-term care is not among them.
# fmt: off
LEVIES = (
    "CA SDI", "CO FAMLI", "CT PL", "MA PFML", "UI/WF/SWF", "NJ DI", "NJ FLI", "NY SDI", "NY PFL",
    "OR PFML", "OR STT", "PA SUI", "RI TDI", "WA PFML",
)
# fmt: on
_CAP_FALLS_FROM, _LEAST_CAP = 500_000_00, 10_000_00
_MOST_GIVEN_PERCENT = 30


def standard_deduction(draft: Draft) -> int:
    aged = sum(map(draft.is_65, draft.people))
    return draft.law.standard_deduction + aged * draft.law.deduction_for_age


def state_refund(draft: Draft, for_year: int) -> int:
    return sum(
        boxes.cents("state_tax_refund")
        for _, boxes in draft.statements.of("1099-g")
        if boxes.text("refund_year") == str(for_year)
    )


def deduction(draft: Draft) -> int:
    a = _schedule_a(draft)
    if a["17"] <= standard_deduction(draft):
        return standard_deduction(draft)
    draft.refuse(not draft.statements.everywhere(*_STATE_AND_LOCAL_TAX), Reason.SALES_TAX)
    # It probably itemized before the first year too, so a refund is income unless the cap hid it.
    early = sum(state_refund(draft, year) for year in (YEARS[0] - 2, YEARS[0] - 1))
    draft.refuse(early and a["5d"] - early < _LEAST_CAP, Reason.EARLY_REFUND)
    draft.refuse(a["11"] > percent(draft.agi, _MOST_GIVEN_PERCENT), Reason.LARGE_GIFTS)
    draft.attach(Part("schedule_a", a))
    return a["17"]


def _schedule_a(draft: Draft) -> Lines:
    statements, a = draft.statements, Lines()
    premiums = whole(statements.cents("ssa-1099", "medicare_part_b", "medicare_part_d"))
    if premiums > (floor := percent(draft.agi, 7.5)):
        a |= {"1": premiums, "2": draft.agi, "3": floor, "4": premiums - floor}
    box_14 = [row for _, boxes in statements.of("w-2") for row in boxes.rows("box14")]
    levies = sum(row.cents("amount") for row in box_14 if row.text("label") in LEVIES)
    a.enter("5a", statements.everywhere(*_STATE_AND_LOCAL_TAX) + levies)
    a.enter("5b", sum(_property_tax(draft, home) for home in draft.household.all(p.Home)))
    cap = draft.law.most_state_and_local_tax - percent(max(draft.agi - _CAP_FALLS_FROM, 0), 30)
    a["5d"] = a.add("5a 5b")
    a["5e"] = a["7"] = min(a["5d"], max(cap, _LEAST_CAP))
    a.enter("8a", statements.cents("1098", "mortgage_interest", "points"))
    a.enter("8e", a["8a"])
    a.enter("10", a["8e"])
    a.enter("11", sum(gifts.by_year[draft.year] for gifts in draft.household.all(p.Giving)))
    a.enter("14", a["11"])
    a["17"] = a.add("4 7 10 14")
    return a


def _property_tax(draft: Draft, home: p.Home) -> int:
    """What lenders paid out of escrow, or else the bill for the months that it was owned."""
    year = draft.year
    loans = [each for each in draft.statements.of("1098") if each.source.fact.home is home]
    if any(source.fact.is_escrowed for source, _ in loans):
        return sum(b.cents("other_amount") or source.fact.escrow(year).tax for source, b in loans)
    months = min(12 * (year - home.bought.year) + 12 - home.bought.month, 12)
    return home.property_tax(year) * months // 12 if months > 0 else 0
