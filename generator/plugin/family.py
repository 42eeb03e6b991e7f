"""What a form family declares."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from math import fsum
from typing import Any, NamedTuple

from generator.core.fields import Ask, Boxes, Field, FieldTable
from generator.core.stream import Stream
from generator.core.values import Value
from generator.household.household import Demand, Household
from generator.household.people import Person
from generator.household.population import birth_year_shares
from generator.layout.kinds import Builtin, Layout, Official
from generator.layout.paper import Heading
from generator.plugin.line_sources import LineSources
from generator.plugin.ties import Tie, Total
from generator.world.firms import Firm, FirmKind

MOST_PER_HOUSEHOLD = 4  # statements of a family that reads no facts
_AGES_IN = 2025  # `by_age` goes by one year, so that a statement does not come and go


class Source(NamedTuple):
    """What one statement is about: who gets it, who sends it, and the fact that it reports."""

    person: Person
    issuer: Firm
    fact: Any = None
    demand: Demand | None = None  # the one that this statement meets
    joint_holder: Person | None = None
    period: date | None = None  # for a `periodic` family: the pay date, or the period's last day


class Statement(NamedTuple):
    """The values of one form. `details` is the ledger behind them, for corrections and layouts."""

    values: Mapping[str, Value]
    details: Any = None


@dataclass(frozen=True, slots=True)
class Case:
    """All that a family is given to draw one statement."""

    household: Household
    person: Person
    issuer: Firm
    year: int
    stream: Stream  # this statement's own
    lasting: Stream  # the same in every year: for an account number, or the terms of a loan
    shared: Stream  # the same for every family of this person and year: use `.child(topic)`
    number: int = 0  # which of the person's statements of this family it is...
    of: int = 1  # ...and of how many, so that a yearly limit can be divided
    tags: frozenset[str] = frozenset()  # the hard cases to produce
    amending: tuple[Statement, Statement] | None = None  # before and after, for an amendment
    fact: Any = None  # from the `Source`
    joint_holder: Person | None = None
    period: date | None = None


class Identity(NamedTuple):
    """A rule that every statement keeps. It is checked on the keys, where a blank may be 0.00."""

    rule: str
    holds: Callable[[Boxes], bool]

    @classmethod
    def at_most(cls, part: str | tuple[str, ...], whole: str) -> "Identity":
        """A tuple of parts is added up."""
        parts = (part,) if isinstance(part, str) else part
        rule = f"{' + '.join(parts)} is at most {whole}"
        return cls(rule, lambda boxes: boxes.cents(*parts) <= boxes.cents(whole))


@dataclass(frozen=True, eq=False, kw_only=True)
class Family:
    id: str
    heading: Heading
    years: Sequence[int]
    fields: Sequence[Field]
    draw: Callable[[Case], Statement]
    layouts: Sequence[Layout]

    # Who gets the form. A view of the household's facts gives `each`: a year's sources.
    each: Callable[[Household, int], Iterable[Source]] | None = None
    same_facts_as: str | None = None  # the form whose demands provide for this one too
    periodic: bool = False  # sent many times a year, so that a corpus prints only some periods
    # A form that needs no shared fact gives these instead.
    share: float = 0  # statements per household, on average
    issuers: Mapping[FirmKind, int] = field(default_factory=dict)  # kinds of firm, with weights
    by_age: Mapping[int, float] = field(default_factory=lambda: {0: 1})  # each from an age upward
    local_issuers: int = 50  # per cent of issuers in the household's own state
    states: Sequence[str] = ()  # for a state's own form: where a corpus of it is set by default

    identities: Sequence[Identity] = ()
    ties: Sequence[Tie] = ()
    # For a form that is worked out from others: their ids, and its lines that only add them up.
    reads: Sequence[str] = ()
    totals: Sequence[Total] = ()
    line_sources: Callable[[], LineSources] | None = None  # of its other lines, for the viewer
    why_none: Callable[[Household, int], Iterable[str]] | None = None  # why a household gets none
    # The discrepancies that `draw` plants when the case has their tag. Each gives the rules of the
    # ties that it breaks, with their gaps.
    plants: Mapping[str, Callable[[Case], Mapping[str, int]]] = field(default_factory=dict)
    asks: Sequence[Ask] = ()
    # Another version of a statement, which changes an amount and keeps the identities. Facts are
    # the truth, so a view of them makes the earlier, wrong version. Others may make the later one.
    misreport: Callable[[Statement, Case], Statement] | None = None
    correct: Callable[[Statement, Case], Statement] | None = None
    # For values that a recipe gives: the same statement with `details` that agree with them.
    from_values: Callable[[Mapping[str, Value], Case], Statement] | None = None
    hard_cases: Collection[str] = ()  # the tags that the values honour
    confusable: Sequence[tuple[str, str]] = ()  # pairs that the `confusable` tag brings near
    truncates_tin: bool = True  # whether the law lets this form hide the recipient's TIN
    has_one_issuer: bool = False  # one body sends them all, so no issuer has a namesake
    # For a form that overlays another, as `previous.FIELD` and `correct.FIELD`: the other's id.
    # Its `share` is then the part of that family's corrections that arrive as this form.
    amends: str | None = None
    # For a composite: the forms it stands in for, each with the prefix of its fields here.
    sections: Mapping[str, str] = field(default_factory=dict)
    _tables: dict[int, FieldTable] = field(default_factory=dict, init=False, repr=False)
    _layouts: dict[int, dict[str, Layout]] = field(default_factory=dict, init=False, repr=False)

    def table(self, year: int) -> FieldTable:
        if year not in self._tables:
            self._tables[year] = FieldTable(self.fields, year)
        return self._tables[year]

    def layouts_in(self, year: int) -> dict[str, Layout]:
        """By name. An official one has the widgets of the fields as well as its own."""
        if year not in self._layouts:
            self._layouts[year] = {
                layout.name: replace(
                    layout, widgets=self.table(year).widgets() | {**layout.widgets}
                )
                if isinstance(layout, Official)
                else layout
                for layout in self.layouts
                if layout.years is None or year in layout.years
            }
        return self._layouts[year]

    def has_standard_layout(self) -> bool:
        return any(isinstance(layout, Official | Builtin) for layout in self.layouts)

    @property
    def demanded_as(self) -> str:
        return self.same_facts_as or self.id

    @property
    def is_correctable(self) -> bool:
        return bool(self.misreport or self.correct)

    @property
    def summed_forms(self) -> list[str]:
        return sorted({form for total in self.totals for form in total.of})

    @property
    def read_forms(self) -> list[str]:
        return sorted({*self.reads, *self.summed_forms})

    @property
    def tied_forms(self) -> set[str]:
        return {*self.summed_forms, *(tie.other for tie in self.ties if tie.other)}

    @cached_property
    def all_identities(self) -> list[Identity]:
        parts = [Identity.at_most(each.name, each.part_of) for each in self.fields if each.part_of]
        return [*self.identities, *parts]

    @cached_property
    def all_asks(self) -> list[Ask]:
        """The most important first."""
        of_fields = [each.ask._replace(field=each.name) for each in self.fields if each.ask]
        return sorted([*self.asks, *of_fields], key=lambda ask: (not ask.main, bool(ask.row_by)))

    @cached_property
    def near_pairs(self) -> list[tuple[str, str]]:
        return [*self.confusable, *((each.name, each.near) for each in self.fields if each.near)]

    def sources(self, household: Household, year: int) -> list[Source]:
        return list(self.each(household, year) if self.each else self._own_sources(household))

    def last_period(
        self, household: Household, year: int, person: Person, issuer: Firm
    ) -> date | None:
        """Of all that this issuer sends the person in the year, printed or not."""
        own = (s for s in self.sources(household, year) if (s.person, s.issuer) == (person, issuer))
        return max((each.period for each in own if each.period), default=None)

    def _own_sources(self, household: Household) -> Iterator[Source]:
        stream = household.stream.child("family", self.id)
        share = self._share_by_birth_year[household.people[0].born.year]
        count = stream.binomial(MOST_PER_HOUSEHOLD, 100 * share / MOST_PER_HOUSEHOLD)
        owners = [stream.pick(household.people).number for _ in range(count)]
        for holder in household.holders(stream, lambda one: owners.count(one.number), self.id):
            issuer = household.firm(holder, self.issuers, self.local_issuers)
            yield Source(holder.person, issuer, demand=holder.demand)

    @cached_property
    def _share_by_birth_year(self) -> dict[int, float]:
        """Over all households, these average `share`."""
        people, weights = birth_year_shares(), {}
        for born in people:
            reached = [age for age in self.by_age if age <= _AGES_IN - born]
            weights[born] = self.by_age[max(reached)] if reached else 0
        mean = fsum(weights[born] * part for born, part in people.items()) or 1
        return {born: self.share * weight / mean for born, weight in weights.items()}
