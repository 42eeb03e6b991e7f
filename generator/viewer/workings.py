"""How a question's answer follows from the figures on its documents."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.checks.answers import PAYDAYS, is_read
from generator.checks.standing import Standing, standing
from generator.core.keys import Basis, Key, Question
from generator.core.values import Formats, KeyValue, to_key
from generator.viewer.figures import Sum, Term, history, terms

_TOTALS = ("sum", "joint-total", "trace")
_MORE_THAN = ("comparison", "year-change")
_FIRST_AND_LAST = ("changed", "difference")
_money = Formats().money


class Working(NamedTuple):
    sums: list[Sum]
    last_step: str  # from the sums to the result; empty where the one sum is the result
    result: KeyValue


def _read(basis: Basis, statements: Sequence[Standing]) -> list[Standing]:
    return [each for each in statements if is_read(basis, each.key)]


def _sum(basis: Basis, found: Sequence[Standing]) -> Sum:
    read = [term for each in found for term in terms(each, basis.fields[each.key.form])]
    return Sum(read, basis.rounded)


def sums_read(asked: Question, statements: Sequence[Standing]) -> list[Sum]:
    """The figures that the answer rests on, in one group for each amount that it sets out."""
    basis, found = asked.basis, _read(asked.basis, statements)
    if asked.kind in (*_FIRST_AND_LAST, "original"):
        trails = [history(each, name) for each in found for name in basis.fields[each.key.form]]
        ends = (0,) if asked.kind == "original" else (0, -1)
        return [Sum([Term(trail[at]) for trail in trails]) for at in ends]
    if asked.kind == "comparison":
        return [
            _sum(basis, [each for each in found if each.key.plain_value("issuer.name") == issuer])
            for issuer in basis.issuers
        ]
    sides = [basis] if asked.kind in _TOTALS else basis.sides()
    return [_sum(side, _read(side, statements)) for side in sides]


def superseded_fields(asked: Question, keys: Sequence[Key]) -> set[tuple[str, str]]:
    """By document id and name, the figures that a correction took out of the answer."""
    read = (term for each in sums_read(asked, standing(keys)) for term in each.terms)
    return {(figure.key.id, figure.name) for term in read for figure in term.superseded}


def _monthly(asked: Question, sums: list[Sum]) -> Working:
    added = " + ".join(_money(each.cents) for each in sums)
    step = f"({added})" if len(sums) > 1 else added
    yearly, months = sum(each.cents for each in sums), 12 * len(sums)
    if asked.basis.period and sums[0].terms:
        frequency = str(sums[0].terms[0].figure.key.value("pay_frequency")).lower()
        paydays = next((number for word, number in PAYDAYS if word in frequency), 0)
        step, yearly = f"{step} × {paydays} paydays", yearly * paydays
    cents = (2 * yearly + months) // (2 * months)
    return Working(sums, f"{step} ÷ {months} months = {_money(cents)}", to_key("money", cents))


def _set_against(asked: Question, sums: list[Sum]) -> Working:
    first, second = (each.cents for each in sums)
    if asked.type == "money":
        more, less = max(first, second), min(first, second)
        step = f"{_money(more)} − {_money(less)} = {_money(more - less)}"
        return Working(sums, step, to_key("money", more - less))
    verb = "equals" if first == second else "is more than" if first > second else "is less than"
    result: KeyValue
    if asked.type == "text":
        result = asked.basis.issuers[first < second]
    elif asked.kind in _MORE_THAN:
        result = first > second
    else:
        result = first != second if asked.kind == "changed" else first == second
    return Working(sums, f"{_money(first)} {verb} {_money(second)}", result)


def working(asked: Question, sums: list[Sum]) -> Working | None:
    """None where there is no arithmetic, and wherever it would not come to the answer."""
    if asked.basis.discrepancy or not any(each.terms for each in sums):
        return None
    if asked.kind in _TOTALS:
        found = Working(sums, "", to_key("money", sums[0].cents))
    elif asked.kind == "monthly-income":
        found = _monthly(asked, sums)
    elif len(sums) == 2:
        found = _set_against(asked, sums)
    else:
        return None
    return found if found.result == asked.answer else None
