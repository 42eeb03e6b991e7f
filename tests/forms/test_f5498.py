from collections import Counter
from datetime import date

import pytest

from generator.forms.f5498 import FAMILY, ROTH, TRADITIONAL, VALUE
from generator.plugin import retirement_distributions
from tests.households import assert_each_identity_can_fail, broken_ties, fill_rates, population

GOOD = {"is_ira": True, TRADITIONAL: 7_000_00, VALUE: 53_000_00}
CUSTODIAN = {"issuer.tin": "00-1234567"}
CODES = "distribution_codes"


def forms():
    return population("5498", 2025, 2000)


def test_each_identity_can_fail():
    faults = [
        {"is_sep": True},
        {"is_ira": False, "is_sep": True},
        {"sep_contributions": 1},
        {"simple_contributions": 1},
        {"roth_conversion": 1},
        {TRADITIONAL: 8_000_01},
        {"is_ira": False, "is_roth": True, TRADITIONAL: None, "rmd_required": True},
        {"rmd_amount": 2_000_00, "rmd_date": date(2026, 12, 31)},
        {"rmd_required": True, "rmd_amount": 2_000_00},
        {"specified_assets_codes": "D"},
        {"postponed_contribution": 1},
        {"repayments": 1},
    ]
    assert_each_identity_can_fail(FAMILY, GOOD, faults)


@pytest.mark.parametrize(
    ("box", "source"),
    [
        ("rollover_contributions", {CODES: "G"}),
        ("rollover_contributions", {CODES: "H"}),
        ("recharacterized_contributions", {CODES: "N"}),
        ("roth_conversion", {CODES: "2", "ira_sep_simple": True, **CUSTODIAN}),
    ],
)
def test_a_move_that_differs_from_its_1099_r_breaks_a_tie(box, source):
    ira, pension = {box: 900_00, **CUSTODIAN}, {CODES: "7", "gross_distribution": 1}
    assert not broken_ties(FAMILY, ira, "1099-r", [pension])
    assert not broken_ties(
        FAMILY, ira, "1099-r", [pension, source | {"gross_distribution": 900_00}]
    )
    assert broken_ties(FAMILY, ira, "1099-r", [pension, source | {"gross_distribution": 900_01}])


def test_two_iras_that_pass_the_limit_together_break_a_tie():
    assert not broken_ties(FAMILY, GOOD, "5498", [{ROTH: 1_000_00}])
    assert broken_ties(FAMILY, GOOD, "5498", [{ROTH: 1_000_01}])


@pytest.mark.parametrize(("received", "breaks"), [(99, True), (100, False), (201, True)])
def test_simple_contributions_that_do_not_fit_code_s_break_a_tie(received, breaks):
    ira = {"is_simple": True, "simple_contributions": received}
    w2 = {"box12.1.code": "S", "box12.1.amount": 100}
    assert bool(broken_ties(FAMILY, ira, "w-2", [w2])) == breaks


def test_a_roth_contribution_beside_high_wages_breaks_a_tie():
    w2s = [{"wages": 200_000_00}, {"wages": 36_000_01}]
    assert not broken_ties(FAMILY, GOOD, "w-2", w2s)
    assert not broken_ties(FAMILY, {ROTH: 1}, "w-2", w2s[:1])
    assert broken_ties(FAMILY, {ROTH: 1}, "w-2", w2s)


def test_every_box_is_filled_at_times():
    rates = fill_rates("5498", 2025, 2000)
    assert {name for name, rate in rates.items() if not rate} == {"corrected"}
    assert 8 < rates[ROTH] < 25
    assert 4 < rates[TRADITIONAL] < 12
    assert 5 < rates["rollover_contributions"] < 13


def test_every_move_has_its_1099_r_for_the_same_amount():
    codes = {
        "rollover_contributions": "GH",
        "roth_conversion": "27",
        "recharacterized_contributions": "N",
    }
    seen = Counter()
    for case, boxes, _ in forms():
        for box in filter(boxes.filled, codes):
            seen[box] += 1
            assert any(
                (paid.account.owner, paid.gross) == (case.person, boxes.cents(box))
                and paid.code in codes[box]
                for paid in retirement_distributions(case.household, 2025)
            )
    assert min(seen[box] for box in codes) > 3


def test_required_distributions_are_announced_the_year_before_turning_73():
    divisors, checked = {73: 26.5, 75: 24.6, 80: 20.2, 85: 16.0}, set()
    for case, boxes, _ in forms():
        age = case.person.age(2026)
        assert boxes.filled("rmd_required") == (age >= 73 and not boxes.filled("is_roth"))
        if boxes.filled("rmd_amount") and age in divisors:
            checked.add(age)
            assert abs(boxes.cents("rmd_amount") - boxes.cents(VALUE) / divisors[age]) <= 0.501
            assert boxes.day("rmd_date") == (date(2027, 4, 1) if age == 73 else date(2026, 12, 31))
    assert checked == set(divisors)
