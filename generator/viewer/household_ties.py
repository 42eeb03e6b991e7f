"""The ties between a household's statements, each with its ends and their values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from generator.checks.standing import Standing
from generator.checks.ties import other_ends, real_statements
from generator.core.keys import Discrepancy, Key
from generator.plugin.family import Family
from generator.viewer.figures import Sum, Term, term, terms
from generator.viewer.tie_fields import Trial

# `within` is a bound that is kept. `unproved` adds up statements that the corpus does not print.
State: TypeAlias = Literal["agrees", "within", "unproved", "broken"]


class End(NamedTuple):
    key: Key
    terms: Sequence[Term] = ()


class Tied(NamedTuple):
    rule: str
    state: State
    mine: End  # the statement whose form has the rule
    others: Sequence[End]
    addition: Sum | None = None  # of the other ends, for a line of a return
    left_out: Sequence[str] = ()  # the forms that make it `unproved`

    @property
    def planted(self) -> Discrepancy | None:
        return next((each for each in self.mine.key.discrepancies if each.tie == self.rule), None)


def totals(family: Family, mine: Standing, statements: Sequence[Standing]) -> Iterator[Tied]:
    """The lines of a return that add up other statements, where either end has a figure."""
    for total in family.totals:
        sources = [
            End(each.key, [t for t in read if t.figure.cents or t.superseded])
            for each in statements
            if each.key.year == mine.key.year and (form := each.key.form) in total.of
            if form not in total.only or total.only[form](each.boxes)
            if (read := terms(each, total.of[form]))
        ]
        sources = [each for each in sources if each.terms]
        addition = Sum([t for each in sources for t in each.terms], total.whole_dollars)
        line = Sum(terms(mine, total.fields))
        left_out = [form for form in mine.key.sources_left_out if form in total.of]
        state: State = "agrees"
        if total.gap(mine.boxes.values, addition.cents):
            state = "unproved" if left_out else "broken"
        elif not sources:
            continue
        elif line.cents != addition.cents:
            state = "within"
        blank = [term(mine, name.replace("*", "0")) for name in total.fields]
        own = End(mine.key, line.terms or blank)
        yield Tied(total.rule, state, own, sources, addition, left_out)


def _ties(family: Family, mine: Standing, statements: Sequence[Standing]) -> Iterator[Tied]:
    for tie in family.ties:
        ends = [mine, *other_ends(tie, mine, statements)]
        if tie.other and len(ends) == 1:
            continue
        trial = Trial(tie, [each.boxes for each in ends])
        fields = trial.fields()
        has_part = any(each.end == 0 for each in fields) or tie.other != mine.key.form
        if trial.holds and not (fields and has_part):
            continue
        found = {
            at: End(ends[at].key, [term(ends[at], each.name) for each in places])
            for at, places in groupby(fields, lambda place: place.end)
        }
        state: State = "broken"
        if trial.holds:
            state = "within" if trial.is_limit(fields) else "agrees"
        yield Tied(tie.rule, state, found.pop(0, End(mine.key)), [*found.values()])


def _recorded(key: Key, keys: Mapping[str, Key]) -> Iterator[Tied]:
    """All that a key can tell without its form's code."""
    for planted in key.discrepancies:
        others = [End(keys[name]) for name in planted.documents[1:] if name in keys]
        yield Tied(planted.tie, "broken", End(key), others)


def _once_each(ties: Iterable[Tied]) -> list[Tied]:
    """Statements of one form each state the tie that they share."""
    found: dict[object, Tied] = {}
    for tie in ties:
        ids = frozenset(end.key.id for end in (tie.mine, *tie.others))
        found.setdefault((tie.rule, ids, tie.state, tie.planted is None), tie)
    return [*found.values()]


def ties_among(
    families: Mapping[str, Family], statements: Sequence[Standing], keys: Mapping[str, Key]
) -> list[Tied]:
    real = real_statements(families, statements)
    found: list[Tied] = []
    for mine in real:
        family = families[mine.key.form]
        found += [*totals(family, mine, statements), *_ties(family, mine, real)]
    for each in statements:
        if each.key.form not in families:
            found += _recorded(each.key, keys)
    return _once_each(found)
