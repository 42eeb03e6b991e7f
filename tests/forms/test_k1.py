from generator.forms.k1 import FAMILY
from generator.plugin import row_values
from tests.households import assert_each_identity_can_fail, broken_ties, population


def coded(box, **amounts):
    return row_values(box, [{"code": code, "amount": cents} for code, cents in amounts.items()])


GOOD = {
    "general_partner": True,
    "ordinary_business_income": 9_000_00,
    "guaranteed_for_services": 1_200_00,
    "guaranteed_payments": 1_200_00,
    "interest_income": 50_00,
    "capital.beginning": 20_000_00,
    "capital.net_income": 8_950_00,
    "capital.withdrawals": 5_000_00,
    "capital.ending": 23_950_00,
    **coded("self_employment", A=10_200_00, C=40_000_00),
    **coded("tax_exempt", C=100_00),
    **coded("distributions", A=5_000_00),
    **coded("other_information", A=50_00, Z=9_000_00),
}


def test_each_identity_can_fail():
    faults = [
        {"guaranteed_payments": None},
        {"capital.ending": 33_950_00},
        coded("tax_exempt", A=100_00),
        coded("distributions", A=4_000_00),
        {"general_partner": False, "limited_partner": True},
        coded("other_information", A=0, Z=9_000_00),
        coded("other_information", A=50_00, Z=10_200_00),
        {"limited_partner": True},
    ]
    assert_each_identity_can_fail(FAMILY, GOOD, faults)


def test_a_gap_between_two_years_breaks_a_tie():
    def broken(last_year):
        return broken_ties(FAMILY, GOOD, FAMILY.id, [last_year], years_back=1)

    assert not broken({"capital.ending": 20_000_00})
    assert broken({"capital.ending": 20_001_00})
    assert broken({"capital.ending": 20_000_00, "recourse.ending": 1_00})
    assert not broken({"capital.ending": 1_00, "issuer.tin": "00-1234567"})


def test_most_schedules_hold_nothing_that_a_plain_return_cannot_take():
    beyond = ("section_", "collectibles", "unrecaptured", "other_income", "other_deductions")
    beyond += ("credits", "amt_items", "foreign_tax", "has_schedule_k3", "publicly_traded")
    drawn = [each.boxes.values for each in population(FAMILY.id, 2025, 200)]
    plain = [
        values
        for values in drawn
        if not any(name.startswith(beyond) for name in values)
        if not any(type(value) is int and value < 0 for value in values.values())
    ]
    assert 0.65 < len(plain) / len(drawn) < 0.9
