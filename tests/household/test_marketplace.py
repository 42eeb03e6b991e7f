import pytest
from msgspec.structs import replace

from generator.household.household import Demand
from generator.household.population import household
from generator.plugin import YEARS, Job, MarketplacePolicy
from tests.households import facts, households


def test_about_one_household_in_twenty_has_a_policy():
    in_force = [each for _, each in facts(MarketplacePolicy) if each.in_force[2025]]
    assert 0.035 < len(in_force) / len(households()) < 0.07
    assert 0.05 < sum(len(each.in_force[2025]) < 12 for each in in_force) / len(in_force) < 0.4


def test_nobody_on_a_policy_is_65_or_has_cover_from_work():
    demands = tuple(Demand(form, 1, 0, YEARS) for form in ("1095-a", "w-2", "1099-sa"))
    demanding = [household(1, index, demands) for index in range(50)]
    for home in [*demanding, *(home for home, _ in facts(MarketplacePolicy))]:
        [policy] = home.all(MarketplacePolicy)
        assert all(person.age(YEARS[-1]) < 65 for person in policy.covered)
        assert not any(job.terms.employer_health for job in home.all(Job))


@pytest.mark.parametrize(
    ("year", "dollars", "own_part"),
    [
        (2025, 15_000, None),  # under the poverty line
        (2025, 22_590, 0),  # 150%
        (2025, 37_650, 0.04),  # 250%
        (2025, 75_300, 0.085),  # 500%
        (2026, 31_300, 0.066),  # 200%
        (2026, 62_600, 0.0996),  # 400%
        (2026, 63_000, None),
    ],
)
def test_the_credit_leaves_the_share_of_income_that_the_law_sets(year, dollars, own_part):
    policies = (each for _, each in facts(MarketplacePolicy))
    dearest = max(policies, key=lambda each: [m.benchmark for m in each.months(year)])
    alone = replace(dearest, stated_income=100 * dollars, family_size=1, price_percent=100)
    month = alone.months(year)[0]
    expected = month.premium if own_part is None else own_part * 100 * dollars / 12
    assert month.paid == pytest.approx(expected, abs=1_00)


def test_a_households_policies_follow_each_other_and_cover_the_same_people():
    wanted = ((0, 0), (0, 1), (1, 0))
    demands = tuple(Demand("1095-a", person, number, YEARS) for person, number in wanted)
    for index in range(30):
        policies = household(1, index, demands).all(MarketplacePolicy)
        assert [month for each in policies for month in each.in_force[2025]] == list(range(1, 13))
        assert len({frozenset(each.covered) for each in policies}) == 1
        assert all(each.covered[0] is each.holder for each in policies)
