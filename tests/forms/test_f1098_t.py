import pytest

from generator.forms.f1098_t import FAMILY, GRANTS, GRANTS_BACK, REFUND, TUITION, TUITION_BACK
from tests.households import assert_each_identity_can_fail, broken_ties, fill_rates, population

GOOD = {"issuer.tin": "00-1", TUITION: 9_000_00, GRANTS: 9_500_00, "includes_next_year": True}


def test_each_identity_can_fail():
    faults = [{TUITION: None}, {REFUND: 1_00}, {TUITION_BACK: -1}]
    assert_each_identity_can_fail(FAMILY, GOOD, faults)


@pytest.mark.parametrize(("part", "whole"), [(TUITION_BACK, TUITION), (GRANTS_BACK, GRANTS)])
def test_a_school_takes_back_no_more_than_it_reported(part, whole):
    def broken(changes):
        return broken_ties(FAMILY, GOOD | changes, "1098-t", [GOOD], years_back=1)

    assert not broken({part: GOOD[whole]})
    assert len(broken({part: GOOD[whole] + 1})) == 1
    assert not broken({part: GOOD[whole] + 1, "issuer.tin": "00-2"})


def test_the_ties_hold_from_year_to_year():
    earlier = [each.boxes.values for each in population("1098-t", 2024)]
    adjusted = [each for each in population("1098-t", 2025) if each.boxes.filled(TUITION_BACK)]
    assert len(adjusted) > 10
    for each in adjusted:
        assert not broken_ties(FAMILY, each.boxes.values, "1098-t", earlier, years_back=1)


def test_fill_rates():
    rates = fill_rates("1098-t", 2025, 4000)
    usual = {GRANTS: 60, "half_time": 85, "includes_next_year": 24, "graduate": 12}
    usual |= {TUITION_BACK: 3, GRANTS_BACK: 2, REFUND: 1}
    assert {name: rates[name] for name in usual} == pytest.approx(usual, rel=0.3, abs=0.9)


def test_aid_may_pass_tuition():
    drawn = population("1098-t", 2025)
    assert sum(each.boxes.cents(GRANTS) > each.boxes.cents(TUITION) for each in drawn) > 25


def test_a_dependant_gets_the_form_in_their_own_name():
    children = [
        each for each in population("1098-t", 2025) if each.case.person.occupation == "child"
    ]
    assert len(children) > 200
    for case, boxes, _ in children:
        assert boxes.text("recipient.tin") not in [adult.tin for adult in case.household.people]
        assert boxes.text("recipient.name") == case.person.name
        assert boxes.filled("half_time")


@pytest.mark.parametrize("year", FAMILY.years)
def test_box_7_names_the_next_year(year):
    assert FAMILY.table(year).fields["includes_next_year"].label.endswith(f"March {year + 1}")
