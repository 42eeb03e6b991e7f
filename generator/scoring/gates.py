"""The checks that decide the exit code."""

from collections.abc import Collection, Iterator, Mapping
from typing import TypeAlias, get_args

from generator.core.errors import InputError, resolve
from generator.core.keys import Stratum
from generator.scoring.results import Gate, Headline, StratumScore

# One floor for every stratum, or one for each that is named. "" stands for the others.
Floors: TypeAlias = float | Mapping[str, float] | None


def read_floors(floors: Floors) -> dict[str, float]:
    given = {"": floors} if isinstance(floors, int | float) else floors or {}
    if not all(0 <= floor <= 1 for floor in given.values()):
        raise InputError("A floor is a rate from 0 to 1, such as 0.95.")
    return {name and resolve("stratum", name, get_args(Stratum)): given[name] for name in given}


def invention_gate(nowhere: int, allowed: int) -> Gate:
    detail = f"{nowhere:,} given {'value is' if nowhere == 1 else 'values are'} nowhere on the page"
    if allowed:
        detail += f"; {allowed:,} allowed"
    return Gate("invention", nowhere <= allowed, detail)


def floor_gates(
    floors: Mapping[str, float],
    strata: Mapping[str, StratumScore],
    headline: Headline,
    attempted: Collection[str],
) -> Iterator[Gate]:
    """A pipeline that gave only fields, or only answers, is held to the floor on those alone."""
    for name in floors:
        if name and name not in strata:
            raise InputError(f"There is a floor for {name!r}, but no such document was scored.")
    any_field_scored = any(stratum.fields.scored for stratum in strata.values())
    for name, stratum in strata.items():
        if (floor := floors.get(name, floors.get(""))) is None:
            continue
        rates = {}
        if "fields" in attempted or not attempted:
            rates["fields"] = (headline if name == headline.stratum else stratum.fields).accuracy
        if "questions" in attempted and stratum.questions.total:
            rates["questions"] = stratum.questions.accuracy
        for what, rate in rates.items():
            if rate is None and name not in floors and any_field_scored:
                continue  # the chosen fields occur only in the other stratum
            passed = rate is not None and round(rate, 12) >= round(floor, 12)
            measured = "nothing to score" if rate is None else f"accuracy {rate:.3%}"
            unsure = stratum.questions.total - stratum.questions_without_unsure.total
            if what == "questions" and unsure:
                measured += f", counting {unsure:,} unsure as wrong"
            yield Gate(f"{name} {what}", passed, f"{measured}; the floor is {floor * 100:g}%")
