from datetime import date
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.core.errors import InputError, resolve
from generator.core.fields import Boxes, Field, FieldTable
from generator.core.values import (
    DATE_FORMATS,
    Formats,
    accepted,
    from_key,
    percent_of,
    says,
    to_key,
)

CENTS = st.integers(-(10**12), 10**12) | st.integers(-(10**10), 10**10).map(lambda n: 100 * n)
FORMATS = st.builds(
    Formats, *[st.booleans()] * 3, st.sampled_from(list(DATE_FORMATS)), st.booleans()
)


def test_money_accepts_grouped_bare_and_period_thousands():
    assert accepted("money", 1733888, "17,338.88") == ["17,338.88", "17338.88", "17.338.88"]


def test_whole_dollars_accept_cents_but_no_period_that_could_be_a_decimal_point():
    printed = Formats(whole_dollars=True).money(58420_00)
    shapes = ["58,420", "58,420.00", "58420.00", "58.420.00", "58420"]
    assert accepted("money", 58420_00, printed) == shapes


def test_a_number_in_a_comb_says_its_key_without_the_dashes():
    assert says("identifier", "123004567", "123-00-4567")
    assert not says("identifier", "123004568", "123-00-4567")


def test_a_loss_is_never_accepted_without_its_sign():
    assert all(shape[0] in "-(" for shape in accepted("money", -123456, "(1,234.56)"))


@given(CENTS, FORMATS)
def test_printed_money_says_its_key_and_no_other(cents, formats):
    key = to_key("money", cents)
    assert Decimal(key) * 100 == from_key("money", key) == cents
    assert says("money", formats.money(cents), key)
    assert not says("money", formats.money(cents + 1), key)
    assert says("money", formats.money(-cents), key) == (cents == 0)


@given(st.dates(date(1990, 1, 1), date(2030, 1, 1)), FORMATS)
def test_a_printed_date_says_its_key(day, formats):
    assert says("date", formats.printed("date", day), to_key("date", day))
    assert from_key("date", to_key("date", day)) == day


@given(st.integers(0, 10**11), st.sampled_from([6.2, 1.45, 24, 3.07, 0.373]))
def test_percentages_round_as_decimal_arithmetic_does(cents, percent):
    exact = cents * Decimal(str(percent)) / 100
    assert percent_of(cents, percent) == exact.quantize(1, ROUND_HALF_UP)


def test_blank_zero_and_unticked_differ():
    assert [to_key("money", None), to_key("money", 0), to_key("checkbox", None)] == [
        None,
        "0.00",
        False,
    ]


def test_a_key_lists_the_forms_own_rows_and_any_more_that_are_filled():
    table = FieldTable([Field("lots.*.cost", "money", "1", "Cost", rows=2)], 2025)
    assert list(table.listed([])) == ["lots.0.cost", "lots.1.cost"]
    assert len(table.listed(["lots.4.cost"])) == 5
    assert [row.cents("cost") for row in Boxes({"lots.10.cost": 7}, 2025).rows("lots")] == [7]


def test_names_resolve_however_they_are_spelled():
    assert resolve("form", "1099_DIV", ["w-2", "1099-div"]) == "1099-div"
    with pytest.raises(InputError, match="Did you mean '1099-div'"):
        resolve("form", "1099-dvi", ["w-2", "1099-div"])
