"""The same field or question in two sets of predictions, side by side."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from generator.core.values import KeyValue
from generator.scoring import ledger
from generator.scoring.fields.matching import meaning
from generator.scoring.fields.names import Names
from generator.scoring.ledger import Finding
from generator.scoring.outcomes import FAILED, Outcome, ScoredAnswer, ScoredDocument


class Side(NamedTuple):
    right: bool
    failed: bool
    says: Hashable  # None where it gives nothing
    given: KeyValue
    scored: Outcome | ScoredAnswer | None


class Pair(NamedTuple):
    pattern: str
    name: str
    expected: KeyValue
    a: Side
    b: Side


_ABSENT = Side(False, False, None, None, None)


def _sides(names: Names, document: ScoredDocument) -> dict[Hashable, tuple[Outcome, Side]]:
    types = names.of(document.key.form, document.key.year).types
    sides: dict[Hashable, tuple[Outcome, Side]] = {}
    extras: Counter[str] = Counter()
    for each in document.outcomes:
        if each.status == "blank":
            continue
        says: Hashable = "correct" if each.status == "correct" else None
        if each.cause:
            says = ("wrong", meaning(types[each.pattern], each.given))
        if each.extra:
            extras[each.field] += 1
        side = Side(each.status == "correct", each.status in FAILED, says, each.given, each)
        sides[each.field, each.extra and extras[each.field]] = each, side
    return sides


def field_pairs(names: Names, first: ScoredDocument, second: ScoredDocument) -> list[Pair]:
    a, b = _sides(names, first), _sides(names, second)
    pairs = []
    for place, (outcome, _) in (a | b).items():
        sides = (each[place][1] if place in each else _ABSENT for each in (a, b))
        pairs.append(Pair(outcome.pattern, outcome.field, outcome.expected, *sides))
    return pairs


def answer_pair(a: ScoredAnswer, b: ScoredAnswer) -> Pair:
    sides = (
        Side(right := each.status == "correct", not right, (right,), each.given, each)
        for each in (a, b)
    )
    return Pair(a.question.kind, a.question.kind, a.question.answer, *sides)


def changes(pairs: Iterable[Pair]) -> Iterator[Finding]:
    """Those that fail on one side alone."""
    for *_, a, b in pairs:
        if a.failed == b.failed:
            continue
        failing, other = (a, b) if a.failed else (b, a)
        if isinstance(failing.scored, ScoredAnswer):
            found, length = ledger.of_answer(failing.scored), ledger.MAX_REPLY_LENGTH
        else:
            assert failing.scored  # an absent side does not fail
            found, length = ledger.of_field(failing.scored), ledger.MAX_VALUE_LENGTH
        found.change = "fixed" if a.failed else "broken"
        found.other = ledger.legible(other.given, length)
        yield found


def unsure_pair(a: ScoredAnswer, b: ScoredAnswer) -> Finding:
    """`given` is B's reply, and `source` says whose is unsure."""
    first, second = ledger.of_answer(a), ledger.of_answer(b)
    whose = " and ".join(side for side, each in (("A", a), ("B", b)) if each.status == "unsure")
    return Finding(
        second.name, "unsure", second.expected, second.given, None, whose, "unsure", first.given
    )
