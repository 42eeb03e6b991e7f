"""Schedule 8812: the credits for children and other dependents."""

from generator import plugin as p
from generator.forms.f1040.rules.credits import earned_income
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, percent, whole
from generator.forms.f1040.rules.tax_return import Part

_FOR_ANOTHER_DEPENDANT, _MOST_REFUNDED, _LEAST_EARNED = 500_00, 1_700_00, 2_500_00


def is_qualifying_child(person: p.Person, year: int) -> bool:
    return person.age(year) < 17


def child_credits(draft: Draft) -> None:
    """Lines 19 and 28 of Form 1040."""
    dependants, form = draft.household.dependants, draft.form
    children = sum(is_qualifying_child(person, draft.year) for person in dependants)
    counts, answers = {"4": children, "6": len(dependants) - children}, {"12": True}
    s = Lines({"1": draft.agi, "3": draft.agi})
    s.enter("5", counts["4"] * draft.law.child_credit)
    s.enter("7", counts["6"] * _FOR_ANOTHER_DEPENDANT)
    s["8"] = s.add("5 7")
    s["9"] = draft.by_status(200_000_00, 400_000_00)
    s["10"] = s.excess("3", "9") + -s.excess("3", "9") % 1_000_00
    s["11"] = percent(s["10"], 5)
    s["12"] = s.excess("8", "11")
    s["13"] = form["18"] - form["20"]
    s["14"] = min(s["12"], s["13"])
    if s["12"] > s["14"] and children:
        counts["16b"] = children
        answers |= _refundable(draft, s, children)
    form.enter("19", s["14"])
    form.enter("28", s["27"])
    if s["14"] or s["27"]:
        draft.attach(Part("schedule_8812", s, answers, counts))


def _refundable(draft: Draft, s: Lines, children: int) -> dict[str, bool]:
    """Part II. It gives the answers to its two questions."""
    s["16a"] = s["12"] - s["14"]
    s["16b"] = children * _MOST_REFUNDED
    s["17"] = min(s["16a"], s["16b"])
    s["18a"] = earned_income(draft)
    s.enter("19", max(s["18a"] - _LEAST_EARNED, 0))
    s["20"] = percent(s["19"], 15)
    if children >= 3 and s["20"] < s["17"]:
        s["21"] = whole(draft.statements.cents("w-2", "social_security_tax", "medicare_tax"))
        s["22"] = draft.amount("schedule_1", "15")
        s["23"] = s.add("21 22")
        s["24"] = draft.form["27"] + draft.amount("schedule_3", "11")
        s["25"] = s.excess("23", "24")
        s["26"] = max(s["20"], s["25"])
    s["27"] = min(s["17"], max(s["20"], s["26"]))
    return {"19": s["19"] > 0, "20": children >= 3}
