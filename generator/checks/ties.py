"""The rule `ties`: a household's statements agree with each other, wherever both are printed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from generator.checks.evidence import Evidence
from generator.checks.spellings import misspellings
from generator.checks.standing import Standing, standing
from generator.core.fields import JOINT_HOLDER
from generator.core.keys import Key
from generator.core.values import KeyValue, to_key
from generator.planning.hard_cases import VOIDED
from generator.plugin.family import Family
from generator.plugin.ties import Tie

_ADDRESS = ("street", "city", "state", "zip")


def _differs(key: Key, other: Key, party: str, parts: Sequence[str]) -> bool:
    names = [f"{party}.{part}" for part in parts]
    pairs = ((key.plain_value(name), other.plain_value(name)) for name in names)
    return any(mine and theirs and mine != theirs for mine, theirs in pairs)


def _party_problems(key: Key, other: Key) -> Iterator[str]:
    if _differs(key, other, "recipient", _ADDRESS):
        yield "a household has one address"
    is_same_person = key.plain_value("recipient.name") == other.plain_value("recipient.name")
    # A truncated TIN still shows its last four digits.
    last_four = {str(tin)[-4:] for each in (key, other) if (tin := each.value("recipient.tin"))}
    if is_same_person and len(last_four) > 1:
        yield "a person has one TIN"
    is_same_firm = not _differs(key, other, "issuer", ("tin", "name"))
    if is_same_firm and _differs(key, other, "issuer", (*_ADDRESS, "phone")):
        yield "a firm has one address and telephone number"


def _holders(key: Key) -> set[KeyValue]:
    return {key.plain_value("recipient.name"), key.plain_value(JOINT_HOLDER)} - {None}


class _Break(NamedTuple):
    gap: int | None  # None for a tie that has no amount
    ends: Sequence[Standing]


def other_ends(tie: Tie, mine: Standing, statements: Sequence[Standing]) -> list[Standing]:
    return [
        other
        for other in statements
        if other.key.form == tie.other and other is not mine
        if other.key.year == mine.key.year - tie.years_back
        if tie.whole_household or _holders(mine.key) & _holders(other.key)
        if not (tie.same_issuer and _differs(mine.key, other.key, "issuer", ("tin", "name")))
    ]


def _breaks(family: Family, mine: Standing, statements: Sequence[Standing]) -> dict[str, _Break]:
    """By rule."""
    found = {}
    for tie in family.ties:
        ends = other_ends(tie, mine, statements)
        if ends or tie.other is None:
            theirs = [other.boxes for other in ends]
            if not tie.holds(mine.boxes, theirs):
                found[tie.rule] = _Break(tie.gap and tie.gap(mine.boxes, theirs), ends)
    for total in family.totals:
        if total.of.keys().isdisjoint(mine.key.sources_left_out):
            ends = [s for s in statements if s.key.form in total.of and s.key.year == mine.key.year]
            expected = total.over((other.key.form, other.boxes.values) for other in ends)
            if gap := total.gap(mine.boxes.values, expected):
                found[total.rule] = _Break(gap, ends)
    return found


def _unplanned(key: Key, breaks: dict[str, _Break]) -> Iterator[str]:
    """The ties that are broken must be those that the key records, each by its amount."""
    for planted in key.discrepancies:
        if (found := breaks.pop(planted.tie, None)) is None:
            yield f"it records a discrepancy, and yet {planted.tie}"
        elif (gap := to_key("money", found.gap)) != planted.amount:
            yield f"it records a discrepancy of {planted.amount}, and the keys give {gap}"
        elif planted.documents[:1] != [key.id] or not set(planted.documents[1:]) <= {
            each.id for end in found.ends for each in (end.key, *end.amendments)
        }:
            yield f"its discrepancy names {planted.documents}, which are not the ends of its tie"
    for rule, (_, ends) in breaks.items():
        if rule in key.inconsistent:
            continue
        beside = f"beside {', '.join(other.key.id for other in ends)}, " if ends else ""
        yield f"{beside}it is not true that {rule}"


def broken_ties(
    families: Mapping[str, Family], keys: Sequence[Key]
) -> Iterator[tuple[Key, str, list[Key]]]:
    """Each with the key whose family has the rule, and the other ends."""
    real = real_statements(families, standing(keys))
    for mine in real:
        for rule, (_, ends) in _breaks(families[mine.key.form], mine, real).items():
            yield mine.key, rule, [other.key for other in ends]


def real_statements(
    families: Mapping[str, Family], statements: Sequence[Standing]
) -> list[Standing]:
    """A statement that was corrected to zero reports no fact."""
    return [s for s in statements if s.key.form in families and VOIDED not in s.key.tags]


def ties(evidence: Evidence, statements: Sequence[Standing]) -> Iterator[tuple[Key, str]]:
    families = evidence.families
    yield from misspellings(evidence.keys)
    real = real_statements(families, statements)
    of_facts = [each.key for each in real if families[each.key.form].each]
    for at, key in enumerate(of_facts):
        for other in of_facts[:at]:
            for rule in _party_problems(key, other):
                yield key, f"beside {other.id}, it is not true that {rule}"
    for mine in real:
        for problem in _unplanned(mine.key, _breaks(families[mine.key.form], mine, real)):
            yield mine.key, problem
