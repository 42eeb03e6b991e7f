"""The targets that a name's words spell, and how well each fits the groups around the name.

Every word of the name must be accounted for. A group's words may complete a spelling, as in
`{"state": {"wages": 1}}`, or be passed over, as in `{"income": {"wages": 1}}`.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from generator.scoring.fields.naming.targets import Bag, Section, Spelling, Target
from generator.scoring.fields.naming.wording import PARTIES, no_rows_under, word_list

_NOTHING: Bag = frozenset()


class Around(NamedTuple):
    """Where a name stands."""

    groups: tuple[Bag, ...]  # those whose words may complete it, the nearest first
    words: Bag  # of all its groups
    parties: Bag  # the words among those that name a party
    in_row: bool
    box: str | None


class Candidate(NamedTuple):
    context: list[int]  # how many words of each group it uses, which counts before all else
    merit: tuple[int, ...]
    target: Target
    by: str
    is_broad: bool
    used: Bag
    is_complete: bool = True  # whether the name spells it with no word from a group
    extra_words: int = 0  # of the name, that the spelling merely allows


def spelled(
    targets: Iterable[Target], words: Bag, around: Around, is_loose: bool
) -> Iterator[Candidate]:
    spare = word_list("optional") if is_loose else _NOTHING
    heard = words.union(*around.groups)
    for target in targets:
        named = _named_sections(target, heard, around)
        of_sections = _NOTHING.union(*named.values())
        for spelling in target.spellings:
            needed = spelling.needed
            if is_loose and not spelling.is_broad:
                needed = needed - word_list("dispensable") or needed
            extra = words - needed - of_sections
            is_own = (
                words & needed if needed else target.sections and _is_last(target, named, words)
            )
            if not (is_own and needed <= heard and extra <= spelling.optional | spare):
                continue
            if _may_fill_a_row(target, spelling, named, around):
                found = placed(target, needed, words, around, spelling)
                yield from [found] if found else ()


def placed(
    target: Target,
    needed: Bag,
    words: Bag,
    around: Around,
    spelling: Spelling | None = None,
) -> Candidate | None:
    """None if the groups around the name rule this target out."""
    named = _named_sections(target, words.union(*around.groups), around)
    if _is_ruled_out(target, named, around):
        return None
    # A line's number alone is the return's own line, and never a schedule's.
    if spelling is None and target.attachment and not named.get(target.sections[0]):
        return None
    # `{"account": {"number": 1}}` is no table, so its group does not speak for one.
    counted = [
        name
        for section, name in named.items()
        if around.in_row or not section.is_table or name <= needed
    ]
    used = needed.union(*counted)
    context = [len(used & group - word_list("holders")) for group in around.groups]
    extra_words = len(words - used) if spelling else 0
    merit = (
        len(counted) - len(target.sections),
        around.in_row and any(section.is_table and bool(name) for section, name in named.items()),
        sum(bool(name & around.words) for name in counted),
        -extra_words,
        -len(words - needed) if spelling else len(counted),
        -len(needed - words),
    )
    if spelling is None:
        return Candidate(context, merit, target, "box", False, used)
    by = "role" if any(section.is_party for section in named) else spelling.by
    is_complete = needed <= words.union(*named.values())
    used |= spelling.optional
    return Candidate(context, merit, target, by, spelling.is_broad, used, is_complete, extra_words)


def best(candidates: Sequence[Candidate]) -> list[Candidate]:
    """One for each target of the greatest merit."""
    plain = [each for each in candidates if each.is_complete and not each.extra_words]
    candidates = [each for each in candidates if not _is_far_fetched(each, plain)]
    top = max(((each.context, each.merit) for each in candidates), default=None)
    found: dict[Target, Candidate] = {}
    for each in sorted(candidates, key=lambda each: each.is_broad):
        if (each.context, each.merit) == top:
            found.setdefault(each.target, each)
    return list(found.values())


def _is_far_fetched(candidate: Candidate, plain: Sequence[Candidate]) -> bool:
    """In `state_taxes`, `state_income` is still the income, and not the state income tax."""
    target = candidate.target
    if candidate.is_complete or not (target.table or candidate.extra_words):
        return False
    return any(
        each.target.kind == "field" and each.target.sections == target.sections for each in plain
    )


def _named_sections(target: Target, heard: Bag, around: Around) -> dict[Section, Bag]:
    named = {}
    for section in target.sections:
        names = [name for name in section.names if name <= heard]
        is_its_box = section.is_table and around.box in target.boxes and not section.repeats_boxes
        if names or is_its_box or section.is_implied:
            named[section] = _NOTHING.union(*names)
    return named


def _is_last(target: Target, named: dict[Section, Bag], words: Bag) -> bool:
    """Whether the name is that of the target's own group, as `employer` is."""
    return bool(words & named.get(target.sections[-1], _NOTHING))


def _may_fill_a_row(
    target: Target, spelling: Spelling, named: dict[Section, Bag], around: Around
) -> bool:
    """A lone `date` or `amount` is no cell of a table, and neither is a total beside one."""
    if target.table is None or target.kind == "pair":
        return True
    # Box 12 is "the codes", but a lone `code` does not name it.
    unnamed = word_list("holders") - around.words
    names = [name for section, name in named.items() if section.is_table]
    is_named = any(around.box in target.boxes or not name <= unnamed for name in names)
    if not around.in_row:
        # `payer_id` has no word of the table, and is not the payer's number with a state.
        return bool(target.boxes) and (is_named or len(spelling.needed.difference(PARTIES)) > 1)
    return is_named or len(spelling.needed) > 1


def _holds_no_rows(target: Target, named: dict[Section, Bag], around: Around) -> bool:
    """A summary of sales is no lot, and the state in an address is not that of box 15."""
    barred = no_rows_under(target.table or "")
    if barred.isdisjoint(around.words):
        return False
    nearest = around.groups[0] if around.groups else _NOTHING
    is_its_list = around.in_row and any(nearest & name for name in named.values())
    return not (is_its_list and barred.isdisjoint(nearest))


def _is_ruled_out(target: Target, named: dict[Section, Bag], around: Around) -> bool:
    if _holds_no_rows(target, named, around):
        return True
    if around.words & word_list("remarks") - target.vocabulary:
        return True
    if around.parties and any(s.is_party and not named.get(s) for s in target.sections):
        return True
    parts = {word for word in around.words if word.startswith(("schedule", "form8"))}
    if parts and not parts & target.vocabulary:
        return True
    qualifiers = around.words & word_list("qualifiers")
    if not qualifiers or qualifiers & target.vocabulary:
        return False
    # A locality may stand inside its state, and an employer's state number too.
    return not (qualifiers <= {"state", "local"} and any(s.is_table for s in named))
