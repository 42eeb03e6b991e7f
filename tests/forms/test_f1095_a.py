from datetime import date

from generator.forms.f1095_a import FAMILY
from generator.plugin import row_values
from tests.households import assert_each_identity_can_fail, broken_ties, fill_rates, population

START, END = date(2025, 1, 1), date(2025, 2, 28)
GOOD = {
    "policy_start": START,
    "policy_end": END,
    **row_values("covered", [{"name": "Ann", "start": START, "end": END}]),
    **row_values("months", [{"premium": 400_00, "benchmark": 500_00, "advance_credit": 90_00}] * 2),
    "annual_premiums": 800_00,
    "annual_benchmark": 1_000_00,
    "annual_advance_credit": 180_00,
}


def test_each_identity_can_fail():
    faults = [
        {"annual_benchmark": 800_00},
        {"months.0.advance_credit": 410_00, "annual_advance_credit": 500_00},
        {"policy_end": date(2025, 3, 31)},
        {"covered.0.end": date(2025, 3, 31)},
        {"covered.0.start": None},
    ]
    assert_each_identity_can_fail(FAMILY, GOOD, faults)


def test_two_benchmarks_in_one_year_break_a_tie():
    assert not broken_ties(FAMILY, GOOD, FAMILY.id, [{"months.2.benchmark": 500_00}])
    assert broken_ties(FAMILY, GOOD, FAMILY.id, [{"months.2.benchmark": 499_00}])


def test_all_is_filled_at_times_but_birthdays_and_no_ssn_is_whole():
    rates = fill_rates(FAMILY.id, 2025, 120)
    used = {name.rpartition(".")[2] for name, rate in rates.items() if rate}
    assert {name.rpartition(".")[2] for name in rates} - used == {"born", "void", "corrected"}
    for each in population(FAMILY.id, 2025, 120):
        tins = [value for name, value in each.boxes.values.items() if name.endswith(".tin")]
        assert len(tins) > 1 and all(tin.startswith("XXX-XX-") for tin in tins)
