"""Each official field map, held against the IRS's own widget captions."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

import pytest

from generator.checks import field_map as captions
from generator.layout.kinds import Official
from generator.plugin.registry import Registry

OFFICIAL = [
    pytest.param(family, layout, year, id=f"{family.id} {year}")
    for family in map(Registry().family, Registry().ids())
    for year in family.years
    if isinstance(layout := family.layouts_in(year).get("official"), Official)
]
MOST_PAIRS = 200


def problems(family, layout, year, mirror):
    def blank_of(pin):
        return (mirror / pin.file).read_bytes()

    return captions.map_problems(layout, blank_of, family.table(year))


def pairs_to_swap(amounts):
    """All of them, or on a long form a sample of neighbours, which are the likeliest slip."""
    pairs = list(combinations(amounts, 2))
    if len(pairs) <= MOST_PAIRS:
        return pairs
    neighbours = list(pairwise(amounts))
    return random.Random(1).sample(neighbours, min(len(neighbours), 20))


@pytest.mark.parametrize(("family", "layout", "year"), OFFICIAL)
def test_the_map_agrees_and_two_amounts_swapped_would_not(
    family, layout, year, mirror, monkeypatch
):
    monkeypatch.setattr(captions, "_read", cache(captions._read))
    assert list(problems(family, layout, year, mirror)) == []

    earlier = family.layouts_in(year - 1).get("official") if year - 1 in family.years else None
    if earlier and (earlier.pin, earlier.widgets) == (layout.pin, layout.widgets):
        return  # The same swaps were tried for that year.
    table = family.table(year)
    amounts = {
        widget: slot
        for widget, slot in layout.widgets.items()
        if (field := table.get(getattr(slot, "template", slot))) and field.type == "money"
    }
    assert amounts
    for (one, first), (other, second) in pairs_to_swap(amounts.items()):
        widgets = {**layout.widgets, one: second, other: first}
        swapped = replace(layout, widgets=widgets, attachments=())
        assert any(problems(family, swapped, year, mirror)), (first, second)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"f2_2": "recipient.tin", "f2_3": "issuer.tin"}, "look swapped"),
        ({"c2_2": "interest_income"}, "does not suit"),
        ({"f2_9": None}, "neither mapped nor declared unused"),
    ],
)
def test_a_wrong_map_is_named(change, complaint, mirror):
    family = Registry().family("1099-int")
    layout = family.layouts_in(2025)["official"]
    widgets = {name: slot for name, slot in {**layout.widgets, **change}.items() if slot}
    assert complaint in " ".join(problems(family, replace(layout, widgets=widgets), 2025, mirror))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"unused": ()}, "f1_4 of f8959--2025.pdf"),
        (
            {"widgets": {"f1_9": "form_8959.tax_on_self_employment"}},
            "on form_8959, f1_9 is captioned",
        ),
    ],
)
def test_a_wrong_map_of_an_attachment_is_named(change, complaint, mirror):
    family = Registry().family("1040")
    layout = family.layouts_in(2025)["official"]
    [part] = [each for each in layout.attachments if each.attachment == "form_8959"]
    wrong = replace(layout, attachments=[replace(part, **change)])
    assert complaint in " ".join(problems(family, wrong, 2025, mirror))
