"""The rule `questions`: every answer, worked out again from the keys.

The answers were written from the statements' values, by code that this shares nothing with.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from generator.checks.evidence import Evidence
from generator.checks.standing import Standing
from generator.core.fields import JOINT_HOLDER, split_row
from generator.core.keys import Basis, FieldKey, Key, Question
from generator.core.values import Formats, KeyValue, accepted, to_key

_ANSWER_TYPES = {"money": "money", "date": "date", "checkbox": "boolean"}
PAYDAYS = (("bi", 26), ("semi", 24), ("week", 52), ("month", 12))  # the first that it holds


class _Side(NamedTuple):
    """One figure of a question, and the statements that it is read from."""

    basis: Basis
    found: list[Standing]


class _Expected(NamedTuple):
    answer: KeyValue
    type: str
    accept: list[str]
    documents: set[str]
    superseded: set[str]


def _cents(field: FieldKey | None) -> int:
    return int(str(field.value).replace(".", "")) if field and field.value else 0


def _money(cents: int, cited: Sequence[Key], earlier: int | None = None) -> _Expected:
    shapes = accepted("money", cents, Formats().money(cents))
    superseded = {str(to_key("money", earlier))} if earlier not in (None, cents) else set()
    return _Expected(to_key("money", cents), "money", shapes, {key.id for key in cited}, superseded)


def _boolean(truth: bool, cited: Sequence[Key]) -> _Expected:
    shapes = ["yes", "true"] if truth else ["no", "false"]
    return _Expected(truth, "boolean", shapes, {key.id for key in cited}, set())


def filled_boxes(
    statement: Standing, patterns: Sequence[str], at: int
) -> list[tuple[Key, FieldKey]]:
    """The boxes under these names that hold something, at first (0) or in the end (-1)."""
    names = [name for name in patterns if "*" not in name]
    if len(names) < len(patterns):
        rows = dict.fromkeys(name for key in statement.versions for name in key.fields)
        names = [name for name in rows if split_row(name)[0] in patterns]
    entries = (statement.trail(name)[at] for name in names)
    return [(key, field) for key, field in entries if field and field.value is not None]


def _of_one_box(kind: str, statement: Standing, name: str) -> _Expected | None:
    trail = statement.trail(name)
    key, field = trail[0 if kind == "original" else -1]
    change = _cents(trail[-1][1]) - _cents(trail[0][1]) if kind in ("changed", "difference") else 0
    ends = [statement.versions[0], [*statement.versions, *statement.amendments][-1]]
    if kind == "changed":
        return _boolean(change != 0, ends)
    if kind == "difference":
        return _money(abs(change), ends)
    if field is None or field.value is None:
        return None
    earlier = [old.value for _, old in trail[:-1] if old and kind != "original"]
    if kind == "which-document":
        only_there = field.value not in earlier
        return _Expected(key.id, "document", [key.id], {key.id}, set()) if only_there else None
    if isinstance(field.value, bool):
        return _boolean(field.value, [key])
    superseded = {str(value) for value in earlier if value not in (None, field.value)}
    answer_type = _ANSWER_TYPES.get(field.type, "text")
    return _Expected(field.value, answer_type, field.accept, {key.id}, superseded)


def _comparison(question: Question, found: list[Standing]) -> _Expected | None:
    basis = question.basis
    by_issuer = {each.key.plain_value("issuer.name"): each for each in found}
    if len(found) != 2 or set(by_issuer) != set(basis.issuers):
        return None
    sides = [by_issuer[name] for name in basis.issuers]
    read = [filled_boxes(side, basis.fields[side.key.form], -1) for side in sides]
    first, second = (sum(_cents(field) for _, field in boxes) for boxes in read)
    cited = [key for boxes in read for key, _ in boxes[:1]]
    if first == second:
        return None
    if question.type == "boolean":
        return _boolean(first > second, cited)
    larger = basis.issuers[0 if first > second else 1]
    spellings = dict.fromkeys([larger, str(by_issuer[larger].key.value("issuer.name"))])
    return _Expected(larger, "text", [*spellings], {key.id for key in cited}, set())


def is_read(basis: Basis, key: Key) -> bool:
    holders = (key.plain_value("recipient.name"), key.plain_value(JOINT_HOLDER))
    return (
        key.form in basis.fields
        and key.year == basis.year
        and any(name and name in holders for name in (basis.person, basis.spouse))
        and (not basis.issuers or key.plain_value("issuer.name") in basis.issuers)
        and basis.period in (None, key.value("pay_date") or key.value("period_end"))
    )


def _total(basis: Basis, found: Sequence[Standing], at: int = -1) -> tuple[int, list[Key]]:
    boxes = [box for each in found for box in filled_boxes(each, basis.fields[each.key.form], at)]
    cents = sum(_cents(field) for _, field in boxes)
    if basis.rounded:
        cents = 100 * floor(Fraction(cents, 100) + Fraction(1, 2))
    returns = [each.key for each in found if "issuer.name" not in each.key.fields]
    return cents, [key for key, _ in boxes] or returns


def _two_figures(question: Question, sides: Sequence[_Side]) -> _Expected:
    (first, cited), (second, more) = (_total(*side) for side in sides)
    if question.type != "boolean":
        return _money(abs(first - second), cited + more)
    truth = first > second if question.kind == "year-change" else first == second
    return _boolean(truth, cited + more)


def _monthly(sides: Sequence[_Side]) -> _Expected:
    totals = [_total(*side) for side in sides]
    monthly = Fraction(sum(cents for cents, _ in totals), 12 * len(sides))
    if sides[0].basis.period:
        frequency = str(sides[0].found[0].key.value("pay_frequency")).lower()
        monthly *= next(number for word, number in PAYDAYS if word in frequency)
    return _money(floor(monthly + Fraction(1, 2)), [key for _, keys in totals for key in keys])


def _discrepancy(question: Question, sides: Sequence[_Side]) -> _Expected:
    """The rule `ties` has proved that the key records all of its discrepancies, and rightly."""
    key = sides[0].found[0].key
    cited = [key, *(each for side in sides[1:] for each in _total(*side)[1])]
    amounts = [each.amount for each in key.discrepancies if each.tag == question.basis.discrepancy]
    if question.type == "boolean":
        return _boolean(not amounts, cited)
    return _money(abs(int(amounts[0].replace(".", ""))) if amounts else 0, cited)


def _names_one_row(basis: Basis, statement: Standing) -> bool:
    values = statement.boxes.values
    return all(
        [n for n in values if split_row(n)[0] == split_row(name)[0] and values[n] == label]
        == [name]
        for name, label in basis.row.items()
    )


def _expected(question: Question, statements: Sequence[Standing]) -> _Expected | None:
    sides = [
        _Side(side, [each for each in statements if is_read(side, each.key)])
        for side in question.basis.sides()
    ]
    basis, found = sides[0]
    if question.kind == "unanswerable":
        return None if found else _Expected(None, "money", [], set(), set())
    is_second_holder = any(
        each.key.plain_value("recipient.name") not in (side.basis.person, side.basis.spouse)
        for side in sides
        for each in side.found
    )
    if not found or is_second_holder or not _names_one_row(basis, found[0]):
        return None
    if question.kind == "comparison":
        return _comparison(question, found)
    if question.kind in ("sum", "joint-total", "trace"):
        return _money(*_total(basis, found), _total(basis, found, 0)[0])
    if question.kind == "monthly-income":
        return _monthly(sides)
    if basis.discrepancy:
        return _discrepancy(question, sides) if len(found) == 1 else None
    if basis.other:
        return _two_figures(question, sides)
    names = basis.fields[found[0].key.form]
    return _of_one_box(question.kind, found[0], names[0]) if len(found) == len(names) == 1 else None


def questions_agree(
    evidence: Evidence, statements: Sequence[Standing]
) -> Iterator[tuple[Question, str]]:
    for question in evidence.questions:
        expected = _expected(question, statements)
        stated = (question.answer, question.type, question.accept)
        if expected is None:
            yield question, "the household's documents give it no single answer"
        elif expected != (*stated, set(question.documents), set(question.superseded)):
            found = f"{expected.answer!r} from {sorted(expected.documents)}"
            yield question, f"it expects {question.answer!r}, and the keys give {found}"
        if question.basis.person not in question.question:
            yield question, "it does not name its person"
        if not set(question.must_not_contain).isdisjoint([*question.accept, *question.superseded]):
            yield question, "it bans a figure that a right answer may give"
