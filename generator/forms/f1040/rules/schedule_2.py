"""Schedule 2, with Forms 8959 and 8960: the taxes besides the income tax."""

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, percent
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.retirement import tax_on_early_payouts
from generator.forms.f1040.rules.tax_return import Part

_EMPLOYERS_WITHHOLD_ABOVE = 200_000_00


def other_taxes(draft: Draft) -> int:
    s2 = Lines()
    s2.enter("4", draft.amount("schedule_se", "12"))
    s2.enter("8", tax_on_early_payouts(draft))
    s2.enter("11", _additional_medicare_tax(draft))
    s2.enter("12", _net_investment_income_tax(draft))
    s2.enter("21", s2.add("4 8 11 12"))
    draft.attach(Part("schedule_2", s2, {"8": True} if s2["8"] else {}))
    return s2["21"]


def _threshold(draft: Draft) -> int:
    return draft.by_status(200_000_00, 250_000_00)


def _additional_medicare_tax(draft: Draft) -> int:
    statements, m = draft.statements, Lines()
    m.enter("1", statements.cents("w-2", "medicare_wages"))
    if m["1"]:
        m["4"], m["5"] = m["1"], _threshold(draft)
        m["6"] = m.excess("4", "5")
        m["7"] = percent(m["6"], 0.9)
    m.enter("8", draft.amount("schedule_se", "6"))
    if m["8"]:
        m["9"] = _threshold(draft)
        m.enter("10", m["4"])
        m["11"] = m.excess("9", "10")
        m["12"] = m.excess("8", "11")
        m["13"] = percent(m["12"], 0.9)
    m["18"] = m.add("7 13")
    if m["1"]:
        m.enter("19", statements.cents("w-2", "medicare_tax"))
        m["20"] = m["1"]
        m["21"] = percent(m["20"], p.MEDICARE_RATE)
        m["22"] = m["24"] = m.excess("19", "21")
    wages = [boxes.cents("medicare_wages") for _, boxes in statements.of("w-2")]
    if m["6"] or m["12"] or max(wages, default=0) > _EMPLOYERS_WITHHOLD_ABOVE:
        draft.attach(Part("form_8959", m))
    return m["18"]


def _net_investment_income_tax(draft: Draft) -> int:
    """Line 9b, a share of the state's income tax, is optional and is not claimed."""
    if draft.agi <= _threshold(draft):
        return 0
    form, n = draft.form, Lines()
    n.enter("1", form["2b"])
    n.enter("2", form["3b"])
    n.enter("4a", draft.amount("schedule_1", "3") + draft.amount("schedule_1", "5"))
    # What a partnership guarantees on capital is not passive, and yet is no pay for work.
    on_capital = draft.statements.cents("k-1", "guaranteed_for_capital")
    n.enter(
        "4b", on_capital - draft.amount("schedule_e", "29a_k") - draft.amount("schedule_1", "3")
    )
    if n["4a"]:
        n["4c"] = n.add("4a 4b")
    n.enter("5a", form["7"])
    n.enter("5d", n["5a"])
    n.enter("7", draft.statements.cents("1099-misc", "substitute_payments"))
    n["8"] = n.add("1 2 4c 5d 7")
    if n["8"] <= 0:
        return 0
    draft.refuse(
        draft.amount("schedule_1", "1") or draft.amount("schedule_1", "18"),
        Reason.INVESTMENT_ADJUSTMENTS,
    )
    n["12"], n["13"], n["14"] = n["8"], draft.agi, _threshold(draft)
    n["15"] = n.excess("13", "14")
    n["16"] = min(n["12"], n["15"])
    n["17"] = percent(n["16"], 3.8)
    draft.attach(Part("form_8960", n))
    return n["17"]
