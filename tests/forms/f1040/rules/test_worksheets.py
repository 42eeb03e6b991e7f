import pytest

from generator import plugin as p
from generator.forms.f1040.rules import worksheets
from generator.forms.f1040.rules.lines import percent, whole, whole_rows


@pytest.mark.parametrize(
    ("income", "tax"),
    [
        *((0, 0), (4, 0), (5, 1), (14, 1), (15, 2), (25, 4), (2_999, 299), (3_000, 303)),
        *((25_300, 2_807), (25_349, 2_807), (99_999, 17_048), (100_000, 17_053)),
    ],
)
def test_the_tax_table_taxes_the_middle_of_a_band(income, tax):
    assert worksheets.ordinary_tax(100 * income, 2024, "single") == 100 * tax


def test_gains_are_taxed_in_their_own_three_bands():
    # 7,025 is untaxed, 471,875 bears 15% and 81,100 bears 20%. The table gives 4,571 on the rest.
    tax = worksheets.tax(600_000_00, 560_000_00, 2024, "single")
    assert tax == 100 * (4_571 + 70_781 + 16_220)


@pytest.mark.parametrize(
    ("earned", "agi", "credit"),
    [
        *((0, 5_000, 0), (1, 1, 2), (2_400, 2_400, 186), (8_250, 8_250, 632)),
        *((10_349, 10_349, 632), (10_350, 10_350, 629), (18_591, 18_591, 0)),
        (9_000, 15_000, 273),
    ],
)
def test_the_earned_income_credit_follows_its_table(earned, agi, credit):
    found = worksheets.earned_income_credit(100 * earned, 100 * agi, 0, 2024, "single")
    assert found == 100 * credit


def test_fifty_cents_goes_up_and_a_rate_is_rounded_once():
    assert [whole(cents) for cents in (149, 150, -149, -150)] == [100, 200, -100, -200]
    assert percent(1_055_00, 0.9) == 9_00  # 9.495, which by way of cents would be 10


def test_rounded_rows_add_up_and_each_is_within_a_dollar():
    stream = p.Stream.of("rows")
    for _ in range(300):
        amounts = [stream.between(-500, 90_000) for _ in range(stream.below(9))]
        rows = whole_rows(amounts)
        assert sum(rows) == whole(sum(amounts))
        assert all(abs(row - cents) < 100 for row, cents in zip(rows, amounts, strict=True))
        if sum(map(whole, amounts)) == sum(rows) and all(cents % 100 != 50 for cents in amounts):
            assert rows == [whole(cents) for cents in amounts]
