"""Form 8995: the deduction for qualified business income."""

from collections.abc import Iterator

from generator.forms.f1040.rules.draft import Draft, refuse
from generator.forms.f1040.rules.lines import Lines, percent, whole
from generator.forms.f1040.rules.retirement import sep_contributions
from generator.forms.f1040.rules.schedule_d import income_at_gain_rates
from generator.forms.f1040.rules.schedule_se import net_earnings
from generator.forms.f1040.rules.tax_return import Part, QualifiedBusiness


def business_income_deduction(draft: Draft) -> int:
    businesses, q = tuple(_businesses(draft)), Lines()
    q.enter("6", draft.statements.cents("1099-div", "section_199a_dividends"))
    if not (businesses or q):
        return 0
    if businesses:
        q["2"] = sum(business.income for business in businesses)
    q["4"] = q["2"]
    q["5"] = percent(q["4"], 20)
    q["8"] = q["6"]
    q["9"] = percent(q["8"], 20)
    q["10"] = q.add("5 9")
    q["11"] = max(draft.agi - draft.form.add("12 13b"), 0)
    refuse(q["11"] > draft.law.form_8995_top, "business income on a high income (Form 8995-A)")
    q["12"] = income_at_gain_rates(draft)
    q["13"] = q.excess("11", "12")
    q["14"] = percent(q["13"], 20)
    q["15"] = min(q["10"], q["14"])
    q["16"] = q["17"] = 0
    draft.attach(Part("form_8995", q, businesses=businesses))
    return q["15"]


def _businesses(draft: Draft) -> Iterator[QualifiedBusiness]:
    """Renting out a building is taken to be an investment, and not a trade."""
    for person in draft.people:
        if draft.amount("schedule_c", "31", person):
            income = net_earnings(draft, person) - whole(sep_contributions(draft, person))
            yield QualifiedBusiness(person.name, person.tin, income)
