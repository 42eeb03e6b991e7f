"""The statements that a household is sent, whether or not a corpus prints them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.core.fields import Boxes
from generator.core.stream import Stream
from generator.household.household import Household
from generator.plugin.family import Case, Family, Source
from generator.plugin.given_statement import given_statement
from generator.plugin.parties import party_values


class Origin(NamedTuple):
    """Where a statement's streams start. They differ only for the periods of a series."""

    own: int
    series: int  # the same in every year


class Issued(NamedTuple):
    source: Source
    boxes: Boxes  # of its last version, with the parties


def origins(household: Household, form: str, sources: Sequence[Source]) -> list[Origin]:
    found = []
    turns: dict[tuple[object, ...], int] = {}
    for source in sources:
        parties = (source.person.number, source.issuer.tin)
        turn = turns.get((*parties, source.period), 0)
        turns[*parties, source.period] = turn + 1
        series = household.stream.child(form, *parties, turn)
        own = series.child(source.period.isoformat()) if source.period else series
        found.append(Origin(own.origin, series.origin))
    return found


def case_of(
    household: Household,
    sources: Sequence[Source],
    source: Source,
    origin: Origin,
    year: int,
    tags: frozenset[str] = frozenset(),
) -> Case:
    person = source.person.number
    own = [other for other in sources if other.person.number == person]
    return Case(
        household,
        source.person,
        source.issuer,
        year,
        stream=Stream(origin.own).child("values", year),
        lasting=Stream(origin.series).child("lasting"),
        shared=household.stream.child("shared", person, year),
        number=next(number for number, other in enumerate(own) if other is source),
        of=len(own),
        tags=tags.union(source.demand.tags if source.demand else ()),
        fact=source.fact,
        joint_holder=source.joint_holder,
        period=source.period,
    )


def issued(household: Household, family: Family, year: int) -> list[Issued]:
    """For a form that is worked out from others. A planted misreading changes what it gets."""
    sources = family.sources(household, year) if year in family.years else []
    slip, found = household.misreading, []
    given = {at: g for at, g in household.given_values if (g.form, g.year) == (family.id, year)}
    for position, origin in enumerate(origins(household, family.id, sources)):
        case = case_of(household, sources, sources[position], origin, year)
        values = party_values(case, family.table(year))
        said = (
            given_statement(family, case, given[position])
            if position in given
            else family.draw(case)
        )
        values |= {name: v for name, v in said.values.items() if v is not None}
        if slip and (slip.form, slip.year, slip.position) == (family.id, year, position):
            if not slip.typed:
                continue
            values.update(slip.typed)
        source, boxes = sources[position], Boxes(values, year)
        if position in given and (name := boxes.text("issuer.name")):
            source = source._replace(issuer=replace(source.issuer, name=name))
        found.append(Issued(source, boxes))
    return found
