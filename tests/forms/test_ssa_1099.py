from generator.forms.ssa_1099 import DEPOSITS, FAMILY, NET, PAID, PART_B, RECOVERED, REPAID, TAX
from tests.households import (
    assert_each_identity_can_fail,
    broken_ties,
    fill_rates,
    listed,
    population,
)

GOOD = {PAID: 24_000_00, NET: 24_000_00, PART_B: 2_220_00, TAX: 2_178_00, DEPOSITS: 19_602_00}


def test_each_identity_can_fail():
    faults = [
        {NET: 21_780_00},
        {DEPOSITS: 19_602_01},
        {TAX: 2_400_00, DEPOSITS: 19_380_00},
        {RECOVERED: 2_220_00, PART_B: None},
        {REPAID: 1_00},
    ]
    assert_each_identity_can_fail(FAMILY, GOOD, faults)


def test_a_benefit_that_falls_breaks_a_tie():
    def broken(last_year):
        return broken_ties(FAMILY, GOOD, FAMILY.id, [last_year], years_back=1)

    assert not broken({PAID: 23_000_00})
    assert broken({PAID: 25_000_00})
    assert not broken({PAID: 25_000_00, "claim_number": "123-00-4567D6"})


def test_every_box_is_filled_at_times_and_the_deposits_are_those_of_the_facts():
    rates = fill_rates(FAMILY.id, 2025, 300)
    assert all(rates.values())
    assert rates[PART_B] > 60 and rates[TAX] < 35 and rates[REPAID] < 10
    for case, boxes, _ in population(FAMILY.id, 2025, 300):
        assert boxes.cents(DEPOSITS) == sum(each.net for each in case.fact.payments(2025))


def test_a_second_statement_is_for_another_claim():
    for home in listed([{"form": FAMILY.id}] * 2, how_many=10):
        own, other = (versions[0].boxes for versions in home)
        assert own.text("claim_number").startswith(own.text("recipient.tin"))
        assert not other.text("claim_number").startswith(own.text("recipient.tin"))
        assert not other.filled(PART_B)
