"""`per_household` and `max_values`, and the intervals that they give `eval`."""

import pytest

from generator.core.errors import InputError
from generator.planning.statements import contents_of
from generator.scoring.statistics.intervals import clustered
from tests.households import planner


def filled(sampler, plan):
    """For each document, how many values a perfect run would be scored on."""
    versions = (c for each in plan.deliveries for c in contents_of(sampler.menu, plan, each))
    return [len(version.values) for version in versions]


def perfect_interval(seed, **options):
    sampler = planner("eval", seed=seed, **options)
    sizes = [sum(filled(sampler, p)) for p in sampler.counted(400) if p.stratum == "random"]
    return clustered([(size, size) for size in sizes])


@pytest.mark.parametrize("seed", [42, 1, 2, 3, 4, 5])
def test_a_perfect_run_of_eval_proves_97_percent(seed):
    assert perfect_interval(seed).low >= 0.97


def test_without_its_caps_it_does_not():
    assert perfect_interval(42, per_household=100, max_values=100_000).low < 0.95


@pytest.mark.parametrize("cap", [1, 2, 3])
def test_no_household_passes_the_cap_and_every_form_still_appears(cap):
    sampler = planner(seed=cap, per_household=cap, hard=30, count=200)
    plans = list(sampler.counted(200))
    assert max(len(plan.deliveries) for plan in plans) == cap
    assert {each.form for plan in plans for each in plan.deliveries} == set(sampler.menu.forms)


def test_a_cap_selects_statements_and_changes_none():
    whole, capped = planner(seed=3, hard=0), planner(seed=3, hard=0, per_household=2)
    for number in range(20, 60):
        plan = capped.sampled(number, capped.menu.forms)
        if plan:
            assert set(plan.deliveries) <= set(whole.sampled(number, whole.menu.forms).deliveries)


def test_long_statements_are_passed_over_in_the_random_stratum_only():
    sampler = planner(seed=1, forms=["1099-consolidated"], max_values=150, hard=50)
    longest = {"random": 0, "hard": 0}
    for plan in sampler.counted(60):
        longest[plan.stratum] = max(longest[plan.stratum], filled(sampler, plan)[0])
    assert 0 < longest["random"] <= 150 < longest["hard"]


def test_naming_forms_sets_a_presets_max_values_aside():
    assert planner("eval").recipe.max_values
    assert planner("eval", forms=["1099-consolidated"]).recipe.max_values is None


@pytest.mark.parametrize("options", [{"per_household": 0}, {"per_household": "two"}])
def test_a_cap_must_be_a_count(options):
    with pytest.raises(InputError, match="per_household"):
        planner(**options)


def test_a_listed_recipe_takes_no_cap():
    with pytest.raises(InputError, match="per_household"):
        planner("starter", per_household=2)
