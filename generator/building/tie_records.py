"""What a key says of its ties: which were broken on purpose, and which lack an end."""

from collections import Counter
from collections.abc import Mapping, Sequence

from generator.core.keys import Discrepancy, Key
from generator.core.values import to_key
from generator.planning.hard_cases import MISSING_SOURCE
from generator.planning.menu import Menu
from generator.planning.plan import Delivery, Document, HouseholdPlan
from generator.planning.statements import Contents


def _left_out(menu: Menu, plan: HouseholdPlan, delivery: Delivery) -> list[str]:
    year = delivery.year
    there = Counter(d.form for d in plan.deliveries if d.year == year and not d.is_voided)
    if delivery.planted and delivery.planted.against and delivery.planted.tag == MISSING_SOURCE:
        there[delivery.planted.against[0]] += 1
    return [
        form
        for form in menu.families[delivery.form].read_forms
        if year in menu.read[form].years
        if len(menu.read[form].sources(plan.household, year)) > there[form]
    ]


def _counting(keys: Mapping[Document, Key], year: int, place: tuple[str, int] | None) -> list[str]:
    return [
        key.id
        for (delivery, *_), key in keys.items()
        if (delivery.form, delivery.position) == place and delivery.year == year
        if key.counts and not delivery.is_voided
    ]


def record_ties(
    menu: Menu,
    plan: HouseholdPlan,
    keys: Mapping[Document, Key],
    contents: Mapping[Delivery, Sequence[Contents]],
) -> None:
    for (delivery, *_), key in keys.items():
        if menu.families[delivery.form].totals:
            key.sources_left_out = _left_out(menu, plan, delivery)
        if planted := delivery.planted:
            documents = [key.twin_of or key.id, *_counting(keys, key.year, planted.against)]
            family, case, *_ = contents[delivery][-1]
            gaps = dict(planted.gaps) or family.plants[planted.tag](case)
            key.discrepancies = [
                Discrepancy(planted.tag, rule, documents, str(to_key("money", cents)))
                for rule, cents in gaps.items()
            ]
