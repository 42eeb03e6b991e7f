"""Planting one discrepancy in a household whose documents agree."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from generator.core.fields import Boxes
from generator.core.stream import Stream
from generator.household.household import Misreading
from generator.planning.hard_cases import MISSING_SOURCE, MISTYPED_W2, hard_case, is_source_for
from generator.planning.menu import Menu
from generator.planning.plan import Delivery, HouseholdPlan, Planted
from generator.planning.selection import series_of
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
    return overlooked._replace(field=box, cents=_transposed(boxes.cents(box), stream))


def _in_a_return(
    menu: Menu, plan: HouseholdPlan, target: Delivery, tag: str, stream: Stream
) -> Iterator[HouseholdPlan]:
    family, year = menu.families[target.form], target.year
    sent = {form: issued(plan.household, menu.read[form], year) for form in family.summed_forms}
    printed = [each for each in plan.deliveries if each.form in sent and each.year == year]
    places = {(each.form, each.position) for each in printed}
    left_out = {form for form in sent for at in range(len(sent[form])) if (form, at) not in places}
    true = [(form, each.boxes.values) for form in sent for each in sent[form]]
    uncorrected = (each for each in printed if len(each.versions) == 1)
    for source in stream.shuffled(each for each in uncorrected if is_source_for(tag, each.form)):
        slip = _slip(tag, source, sent[source.form][source.position].boxes, stream)
        careless = replace(plan.household, misreading=slip)
        read = [pair for pair in true if pair[0] != source.form]
        read += [
            (source.form, each.boxes.values)
            for each in issued(careless, menu.read[source.form], year)
        ]
        gaps = [(total, total.over(read) - total.over(true)) for total in family.totals]
        broken = [(total, gap) for total, gap in gaps if gap]
        if not broken or max(abs(gap) for _, gap in broken) < _LEAST_GAP:
            continue
        # Every tie that it breaks must be there to be seen.
        if any(left_out.intersection(total.of) for total, _ in broken):
            continue
        place = source.form, source.position
        if tag == MISSING_SOURCE:
            gaps_left = tuple((total.rule, -gap) for total, gap in broken)
            yield _with(plan, target, Planted(tag, place, None, gaps_left), source)
        elif family.sources(careless, year):
            gaps_made = tuple((total.rule, gap) for total, gap in broken)
            yield _with(plan, target, Planted(tag, place, slip, gaps_made))


def _year_end_form(menu: Menu, plan: HouseholdPlan, last: Delivery, form: str) -> Delivery | None:
    """The printed statement of `form` that sums up the series, if `last` is its year's last."""
    sources = menu.families[last.form].sources(plan.household, last.year)
    mine = sources[last.position]
    own = (each for each in sources if (each.person, each.issuer) == (mine.person, mine.issuer))
    if last.period != max(each.period or date.min for each in own):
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
    """With one of `among` at fault, or None where the household's documents have no place for it."""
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
