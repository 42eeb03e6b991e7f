"""Form 8995: the deduction for qualified business income."""

from collections.abc import Iterator

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, percent, whole, whole_rows
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.retirement import sep_contributions
from generator.forms.f1040.rules.schedule_d import income_at_gain_rates
from generator.forms.f1040.rules.statements import coded
from generator.forms.f1040.rules.tax_return import Part, QualifiedBusiness

_MOST_BUSINESSES = 5


def business_income_deduction(draft: Draft) -> int:
    businesses = tuple(each for person in draft.people for each in _businesses(draft, person))
    draft.refuse(len(businesses) > _MOST_BUSINESSES, Reason.TOO_MANY_ROWS)
    q = Lines()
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
    draft.refuse(q["11"] > draft.law.form_8995_top, Reason.HIGH_BUSINESS_INCOME)
    q["12"] = income_at_gain_rates(draft)
    q["13"] = q.excess("11", "12")
    q["14"] = percent(q["13"], 20)
    q["15"] = min(q["10"], q["14"])
    q["16"] = q["17"] = 0
    draft.attach(Part("form_8995", q, businesses=businesses))
    return q["15"]


def _businesses(draft: Draft, person: p.Person) -> Iterator[QualifiedBusiness]:
    """Each bears its share of the deduction for self-employment tax.

    A building that the household lets is taken to be an investment, and not a trade.
    """
    rows = []  # each one's name, TIN, income, and earnings that owe self-employment tax
    if profit := draft.amount("schedule_c", "31", person):
        income = profit - whole(sep_contributions(draft, person))
        rows.append((str(person.name), person.tin, income, profit))
    for source, boxes in draft.statements.of("k-1", person):
        if income := whole(coded(boxes, "other_information", "Z")):
            earned = coded(boxes, "self_employment", "A")
            rows.append((source.issuer.name, source.issuer.tin, income, earned))
    deducted, earnings = (draft.amount("schedule_se", line, person) for line in ("13", "2"))
    shares = whole_rows([deducted * earned // earnings if deducted else 0 for *_, earned in rows])
    for (name, tin, income, _), share in zip(rows, shares, strict=True):
        yield QualifiedBusiness(name, tin, income - share)
