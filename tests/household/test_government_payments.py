from dataclasses import replace
from datetime import date

import pytest

from generator.household.business import Business
from generator.household.employment import Job
from generator.household.government_payments import GovernmentPayment, UnemploymentClaim
from generator.household.household import Demand
from generator.household.population import household
from generator.world.agencies import agency
from generator.world.tax import YEARS
from tests.households import facts, households

NO_INCOME_TAX = {"AK", "FL", "NV", "NH", "SD", "TN", "TX", "WA", "WY"}


def _demanding(*tags):
    demands = tuple(Demand("1099-g", person, 0, YEARS, frozenset(tags)) for person in (0, 1))
    return [household(3, index, demands) for index in range(150)]


@pytest.fixture(scope="module")
def homes():
    return [*households(), *_demanding(), *_demanding("confusable"), *_demanding("large-amounts")]


def _paying(homes, name):
    found = [
        (home, each, year)
        for home in homes
        for each in home.all(GovernmentPayment)
        for year in YEARS
        if name in each.paid(year)
    ]
    assert found
    return found


def test_unemployment_falls_in_a_gap_between_jobs(homes):
    for home, payment, year in _paying(homes, "unemployment_compensation"):
        [claim] = [each for each in home.all(UnemploymentClaim) if each.person == payment.person]
        weeks = [day for day in claim.paydays if day.year == year]
        assert payment.paid(year)["unemployment_compensation"] == claim.weekly * len(weeks)
        assert len(claim.paydays) <= 26
        for job in (job for job in home.all(Job) if job.person == payment.person):
            assert not any(job.started <= day <= (job.ended or date.max) for day in weeks)
        assert payment.payer == agency(claim.lost_job.terms.places.state, "labor")


def test_a_refund_comes_once_from_the_revenue_agency_of_a_taxing_state(homes):
    refunds = _paying(homes, "state_tax_refund")
    assert len({(id(home), year) for home, _, year in refunds}) == len(refunds)
    for home, payment, year in refunds:
        assert home.address.state not in NO_INCOME_TAX
        assert payment.payer == agency(home.address.state, "revenue")
        assert list(payment.paid(year)) == ["state_tax_refund"]


def test_a_refund_of_business_tax_goes_to_someone_in_business():
    refunds = [
        (home, each) for home, each in facts(GovernmentPayment, 9000) if each.is_business_refund
    ]
    assert refunds
    for home, refund in refunds:
        assert refund.person in [business.person for business in home.all(Business)]


def test_farm_payments_are_federal_and_go_to_farmers(homes):
    for home, payment, _ in _paying(homes, "agriculture_payments"):
        assert payment.payer.name.startswith("USDA")
        assert (payment.person, "farming") in [(b.person, b.trade.name) for b in home.all(Business)]


def test_leave_is_paid_only_by_states_with_a_program(homes):
    for home, _, year in _paying(homes, "family_leave_benefits"):
        assert year == 2026
        assert home.address.state not in ("TX", "FL", "OH", "PA", "IL")


def test_trade_assistance_goes_to_older_workers_on_low_pay():
    helped = [
        claim
        for _, claim in facts(UnemploymentClaim, 9000)
        if any("rtaa_payments" in claim.paid(year) for year in YEARS)
    ]
    assert helped
    for claim in helped:
        assert claim.person.age(claim.next_job.started.year) >= 50
        assert claim.next_job.salary < min(claim.lost_job.salary, 50_000_00)
        assert sum(claim.paid(year).get("rtaa_payments", 0) for year in YEARS) <= 10_000_00


@pytest.mark.parametrize("tags", [{"confusable"}, {"several-states", "similar-payers"}])
@pytest.mark.parametrize("long_names", [False, True])
def test_further_farm_payments_are_federal_too(tags, long_names):
    is_pair = "similar-payers" in tags
    demands = tuple(
        Demand("1099-g", 0, number, YEARS, frozenset(tags), is_pair and number % 2 == 1)
        for number in range(4)
    )
    for index in range(40):
        home = replace(household(3, index, demands), long_names=long_names)
        names = {each.payer.name for each in home.all(GovernmentPayment) if each.demand}
        assert len(names) == 4
        assert all("USDA" in name or "Farm Service" in name for name in names)


def test_a_refund_is_less_than_what_the_state_withheld(homes):
    checked = 0
    for home, payment, year in _paying(homes, "state_tax_refund"):
        if (taxed := year - payment.refund_lag) in YEARS:
            taxes = [j.payroll(taxed).total_taxes for j in home.all(Job) if j.is_paid_in(taxed)]
            withheld = sum(each.states.get(home.address.state, 0) for each in taxes)
            assert 10_00 <= payment.paid(year)["state_tax_refund"] < withheld
            checked += 1
    assert checked > 500
