from calendar import WEDNESDAY
from datetime import date

import pytest

from generator.household.benefits import SocialSecurity
from generator.household.household import Demand
from generator.household.population import household
from generator.world.tax import YEARS
from tests.households import facts, households


def benefits():
    return [each for _, each in facts(SocialSecurity, 1500)]


def test_social_security_starts_after_62_and_rises_with_prices():
    benefits = {each.person: each for _, each in facts(SocialSecurity)}
    for home in households():
        assert all(person in benefits for person in home.people if person.age(2024) >= 70)
    for person, each in benefits.items():
        assert (each.started - person.born).days > 62 * 365.25
        assert each.benefits(2024) == 0 or each.started.year <= 2024
        if each.started.year < 2024:
            assert each.benefits(2025) == pytest.approx(1.025 * each.benefits(2024), abs=13_00)


def test_the_payments_add_up_to_the_benefits_and_always_leave_a_deposit():
    for each in benefits():
        for year in YEARS:
            payments = each.payments(year)
            assert sum(payment.gross for payment in payments) == each.benefits(year)
            assert all(payment.gross / 5 < payment.net <= payment.gross for payment in payments)


def test_payment_days_are_those_of_the_published_schedule():
    published = {1: date(2025, 3, 12), 2: date(2025, 3, 19), 3: date(2025, 3, 26)}
    moved = set()
    for each in (each for each in benefits() if each.started.year < 2024):
        third = 1 if each.person.born.day <= 10 else 2 if each.person.born.day <= 20 else 3
        assert each.payments(2025)[2].day == published[third]
        days = (payment.day for year in YEARS for payment in each.payments(year))
        moved.update(day for day in days if day.weekday() != WEDNESDAY)
    assert moved == {date(2024, 6, 18), date(2024, 12, 24), date(2026, 11, 10)}


def test_medicare_starts_in_the_month_of_the_65th_birthday():
    starts = 0
    for each in benefits():
        turns_65 = (each.person.born.year + 65, each.person.born.month)
        payments = [payment for year in YEARS for payment in each.payments(year)]
        if paying := [(p.day.year, p.day.month) for p in payments if p.part_b]:
            assert paying[0] == max(turns_65, (payments[0].day.year, payments[0].day.month))
            starts += paying[0] == turns_65
    assert starts


@pytest.mark.parametrize(
    ("others", "kind"),
    [((), "retirement"), (("w-2", "1098"), "retirement"), (("w-2", "1098-t"), "disability")],
)
def test_a_demanded_benefit_is_for_retirement_unless_another_form_needs_youth(others, kind):
    forms = [*others, "ssa-1099"]
    demands = tuple(Demand(form, person, 0, YEARS) for form in forms for person in (0, 1))
    for index in range(60):
        own = household(1, index, demands).all(SocialSecurity)
        assert [each.kind for each in own] == [kind, kind]
        assert all(each.benefits(YEARS[0]) for each in own)
