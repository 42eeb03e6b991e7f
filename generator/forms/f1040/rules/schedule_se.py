"""Schedule SE: self-employment tax."""

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, percent
from generator.forms.f1040.rules.tax_return import Part

_LEAST_TAXED = 400_00


def profit_from_work(draft: Draft, person: p.Person) -> int:
    as_partner = draft.statements.coded("k-1", "self_employment", "A", person=person)
    return draft.amount("schedule_c", "31", person) + as_partner


def net_earnings(draft: Draft, person: p.Person) -> int:
    """The profit, after the deduction for half of its tax."""
    return profit_from_work(draft, person) - draft.amount("schedule_se", "13", person)


def self_employment_tax(draft: Draft, person: p.Person) -> None:
    se, wage_base = Lines(), p.constants(draft.year).wage_base
    se["2"] = se["3"] = profit_from_work(draft, person)
    se["4a"] = se["4c"] = se["6"] = percent(se["3"], 92.35)
    if se["4c"] < _LEAST_TAXED:
        return
    covered = ("social_security_wages", "social_security_tips")
    se.enter("8a", draft.statements.cents("w-2", *covered, person=person))
    if se["8a"] < wage_base:
        se.enter("8d", se["8a"])
        se["9"] = wage_base - se["8d"]
        se["10"] = percent(min(se["6"], se["9"]), 12.4)
    se["11"] = percent(se["6"], 2.9)
    se["12"] = se.add("10 11")
    se["13"] = percent(se["12"], 50)
    draft.attach(Part("schedule_se", se, person=person))
