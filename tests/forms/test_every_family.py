"""The conformance kit, on every built-in family and on the example package."""

import pytest

from generator import check_family
from generator.plugin.registry import Registry
from generator.templates.source import TemplateSource
from tests.households import assert_demands_are_met, broken_rules, listed


@pytest.mark.parametrize("form", [*Registry().builtin_ids(), "eob"])
def test_the_family_conforms(form, mirror_if_any):
    if not Registry().knows(form):
        pytest.skip("needs the example installed: pip install ./examples/eob")
    result = check_family(
        form,
        templates="official" if mirror_if_any else "builtin",
        source=TemplateSource.from_environment(mirror=mirror_if_any),
        statements=60,
        documents=4,
        second_process=False,
    )
    assert result.problems == []


def test_a_check_on_builtin_layouts_needs_no_blank_for_the_form_that_is_amended():
    small = {"statements": 20, "documents": 2, "second_process": False}
    assert check_family("w-2c", templates="builtin", **small).problems == []


STANDALONE = [form for form in Registry().builtin_ids() if not Registry().family(form).amends]
CORRECTABLE = [form for form in STANDALONE if Registry().family(form).is_correctable]
YEARLY = [
    form
    for form in STANDALONE
    if not (Registry().family(form).periodic or Registry().family(form).totals)
]


def usual_year(family):
    return 2025 if 2025 in family.years else family.years[-1]


@pytest.mark.parametrize("form", YEARLY)
def test_the_facts_meet_every_demand(form):
    assert_demands_are_met(form)


@pytest.mark.parametrize("form", YEARLY)
def test_a_household_can_list_a_form_many_times(form):
    family = Registry().family(form)
    year = usual_year(family)
    for home in listed([{"form": form, "year": year}] * 40, how_many=3):
        assert len(home) == 40
        assert not any(broken_rules(family, each[0].boxes.values, year) for each in home)


@pytest.mark.parametrize("form", CORRECTABLE)
def test_corrections_go_down_as_well_as_up(form):
    family, changes = Registry().family(form), []
    year = usual_year(family)
    statement = {"form": form, "year": year, "tags": ["corrected"]}
    for [(before, after)] in listed([statement], how_many=120):
        amounts = [
            name for name, field in family.table(year).fields.items() if field.type == "money"
        ]
        names = {*before.boxes.values, *after.boxes.values}
        changed = [
            name
            for name in amounts
            if name in names and before.boxes.cents(name) != after.boxes.cents(name)
        ]
        changes += [after.boxes.cents(name) > before.boxes.cents(name) for name in changed[:1]]
    assert 0.2 < sum(changes) / len(changes) < 0.8


@pytest.mark.parametrize("form", STANDALONE)
def test_a_part_larger_than_its_whole_breaks_an_identity(form):
    family = Registry().family(form)
    year = usual_year(family)
    for field in (field for field in family.fields if field.part_of):
        rule = f"{field.name} is at most {field.part_of}"
        assert rule in broken_rules(family, {field.name: 2_00, field.part_of: 1_00}, year)
        assert rule not in broken_rules(family, {field.name: 1_00, field.part_of: 1_00}, year)
