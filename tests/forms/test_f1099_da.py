from datetime import date

from generator.forms.f1099_da import FAMILY
from generator.plugin import DigitalAssetAccount
from tests.households import assert_each_identity_can_fail, facts, fill_rates, households

GOOD = {
    "form_8949_code": "G",
    "date_acquired": date(2026, 1, 4),
    "date_sold": date(2026, 7, 4),
    "proceeds": 900_00,
    "cost_basis": 700_00,
    "basis_reported": True,
    "short_term": True,
}


def test_each_identity_can_fail():
    faults = [
        {"date_acquired": date(2025, 7, 3), "noncovered": True},
        {"form_8949_code": "H"},
        {"aggregate_stablecoins": True},
        {"transactions": "2"},
        {"date_acquired": date(2025, 12, 31)},
        {"date_transferred_in": date(2026, 2, 1)},
        {"cost_basis": None},
        {"federal_tax_withheld": 90_00},
        {"states.0.tax": 9_00},
    ]
    assert_each_identity_can_fail(FAMILY, GOOD, faults, 2026)


def test_a_few_households_sell_digital_assets_and_in_every_way():
    holding = {home for home, _ in facts(DigitalAssetAccount)}
    assert 0.02 < len(holding) / len(households()) < 0.05
    rates = fill_rates(FAMILY.id, 2026, 300)
    ways = ("short_term", "long_term", "noncovered", "date_transferred_in", "aggregate_nfts")
    assert all(0 < rates[name] < 70 for name in (*ways, "aggregate_stablecoins", "cost_basis"))
