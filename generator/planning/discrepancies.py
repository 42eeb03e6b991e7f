"""Planting one discrepancy in a household whose documents agree."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from generator.core.fields import Boxes, split_row
from generator.core.stream import Stream
from generator.core.values import Value
from generator.household.household import Household, Misreading
from generator.planning.hard_cases import MISSING_SOURCE, MISTYPED_W2, hard_case, is_source_for
from generator.planning.menu import Menu
from generator.planning.plan import Delivery, HouseholdPlan, Planted
from generator.planning.selection import series_of
from generator.plugin.family import Family
from generator.plugin.issued import issued

_LEAST_GAP = 10_00  # so that nobody can put it down to rounding
_MISTYPED_BOXES = ("wages", "federal_tax_withheld")


def _with(
    plan: HouseholdPlan, target: Delivery, planted: Planted, *gone: Delivery
) -> HouseholdPlan:
    """The statement at fault arrives once, so that no other version of it can be the right one."""
    at_fault = target._replace(
        tags=(planted.tag,), versions=target.versions[:1], true_version=0, planted=planted
    )
    kept = (at_fault if each is target else each for each in plan.deliveries if each not in gone)
    return plan._replace(deliveries=tuple(kept))


def _transposed(cents: int, stream: Stream) -> int:
    """With two neighbouring digits of the dollars swapped, as a typist would."""
    digits = list(str(cents // 100))
    places = [at for at in range(len(digits) - 1) if digits[at] != digits[at + 1]]
    places = [at for at in places if at or digits[1] != "0"]
    if not places:
        return cents
    at = stream.pick(places)
    digits[at], digits[at + 1] = digits[at + 1], digits[at]
    return int("".join(digits)) * 100 + cents % 100


def _slip(tag: str, source: Delivery, boxes: Boxes, stream: Stream) -> Misreading:
    overlooked = Misreading(source.form, source.year, source.position)
    if tag != MISTYPED_W2:
        return overlooked
    box = stream.pick(_MISTYPED_BOXES)
    return overlooked._replace(typed=((box, _transposed(boxes.cents(box), stream)),))


def _prepared(family: Family, misread: Household, year: int) -> Mapping[str, Value] | None:
    """The return of a preparer who makes its slip, if it is still one that can be printed."""
    found = issued(misread, family, year)
    return found[0].boxes.values if found else None


def _is_all_in_totals(
    family: Family, home: Household, slip: Misreading, without: Mapping[str, Value]
) -> bool:
    """Whether leaving a statement out moves only lines that are tied, so the key can say it all."""
    terms = (term for total in family.totals for term in total.of.get(slip.form, ()))
    as_zeros = slip._replace(typed=tuple((term.lstrip("-"), 0) for term in terms))
    zeroed = _prepared(family, replace(home, misreading=as_zeros), slip.year)

    def amounts(values: Mapping[str, Value]) -> dict[str, Value]:
        """Of whole lines, since a list of payers keeps its row of zeros."""
        lines = ((name, value) for name, value in values.items() if split_row(name)[1] is None)
        return {name: value for name, value in lines if type(value) is int and value}

    return zeroed is not None and amounts(zeroed) == amounts(without)


def _in_a_return(
    menu: Menu, plan: HouseholdPlan, target: Delivery, tag: str, stream: Stream
) -> Iterator[HouseholdPlan]:
    family, home, year = menu.families[target.form], plan.household, target.year
    sent = {form: issued(home, menu.read[form], year) for form in family.summed_forms}
    printed = [each for each in plan.deliveries if each.form in sent and each.year == year]
    places = {(each.form, each.position) for each in printed}
    left_out = {form for form in sent for at in range(len(sent[form])) if (form, at) not in places}
    true = [(form, each.boxes.values) for form in sent for each in sent[form]]
    uncorrected = (each for each in printed if len(each.versions) == 1)
    for source in stream.shuffled(each for each in uncorrected if is_source_for(tag, each.form)):
        slip = _slip(tag, source, sent[source.form][source.position].boxes, stream)
        misread = replace(home, misreading=slip)
        careless = _prepared(family, misread, year)
        if not (careless and (slip.typed or _is_all_in_totals(family, home, slip, careless))):
            continue
        seen = issued(misread, menu.read[source.form], year)
        read = [pair for pair in true if pair[0] != source.form]
        read += [(source.form, each.boxes.values) for each in seen]
        if tag == MISSING_SOURCE:
            gaps = [(t, 0 if t.at_least else t.over(true) - t.over(read)) for t in family.totals]
        else:
            gaps = [
                (t, t.gap(careless, t.over(true)) if t.at_least else t.over(read) - t.over(true))
                for t in family.totals
            ]
        broken = [(total, gap) for total, gap in gaps if gap]
        is_clear = any(abs(gap) >= _LEAST_GAP for _, gap in broken)
        # Every tie that it breaks must be there to be seen.
        if not is_clear or any(left_out.intersection(total.of) for total, _ in broken):
            continue
        place, by_rule = (source.form, source.position), tuple((t.rule, gap) for t, gap in broken)
        if tag == MISSING_SOURCE:
            yield _with(plan, target, Planted(tag, place, None, by_rule), source)
        else:
            yield _with(plan, target, Planted(tag, place, slip, by_rule))


def _year_end_form(menu: Menu, plan: HouseholdPlan, last: Delivery, form: str) -> Delivery | None:
    """The printed statement of `form` that sums up the series, if `last` is its year's last."""
    family = menu.families[last.form]
    mine = family.sources(plan.household, last.year)[last.position]
    if last.period != family.last_period(plan.household, last.year, mine.person, mine.issuer):
        return None
    for other in plan.deliveries:
        if (other.form, other.year, other.person) == (form, last.year, last.person):
            theirs = menu.families[form].sources(plan.household, last.year)[other.position]
            if theirs.issuer == mine.issuer:
                return other
    return None


def _in_a_series(
    menu: Menu, plan: HouseholdPlan, target: Delivery, tag: str
) -> Iterator[HouseholdPlan]:
    """Only in the last period that is printed, since a later one would have to carry it on."""
    own_form = [each for each in plan.deliveries if each.form == target.form]
    *earlier, last = next(series for series in series_of(own_form) if target in series)
    if target is not last:
        return
    if not (form := hard_case(tag).against):
        yield _with(plan, target, Planted(tag))
    elif other := _year_end_form(menu, plan, target, form):
        # The earlier periods would contradict it too.
        same_year = (each for each in earlier if each.year == target.year)
        yield _with(plan, target, Planted(tag, (form, other.position)), *same_year)


def with_discrepancy(
    menu: Menu, plan: HouseholdPlan, tag: str, among: Sequence[Delivery]
) -> HouseholdPlan | None:
    """With one of `among` at fault, or None where the household has no place for it."""
    stream = plan.household.stream.child("discrepancy", tag)
    for target in stream.shuffled(among):
        if not menu.layouts(target.form, target.year, (tag,)):
            continue
        if menu.families[target.form].totals:
            ways = _in_a_return(menu, plan, target, tag, stream)
        else:
            ways = _in_a_series(menu, plan, target, tag)
        if planted := next(ways, None):
            return planted
    return None
