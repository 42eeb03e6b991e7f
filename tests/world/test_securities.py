import re
from datetime import date, timedelta

import pytest

from generator.core.errors import InputError
from generator.core.stream import Stream
from generator.core.values import MONEY_LIKE
from generator.world.identifiers import cusip, ticker
from generator.world.securities import (
    KINDS,
    SECURITIES_OF_A_KIND,
    is_trading_day,
    security,
    trading_day,
)

CLOSURES = {
    1997: "1/1 2/17 3/28 5/26 7/4 9/1 11/27 12/25",
    2001: "1/1 1/15 2/19 4/13 5/28 7/4 9/3 9/11 9/12 9/13 9/14 11/22 12/25",
    2021: "1/1 1/18 2/15 4/2 5/31 7/5 9/6 11/25 12/24",
    2023: "1/2 1/16 2/20 4/7 5/29 6/19 7/4 9/4 11/23 12/25",
    2024: "1/1 1/15 2/19 3/29 5/27 6/19 7/4 9/2 11/28 12/25",
    2025: "1/1 1/9 1/20 2/17 4/18 5/26 6/19 7/4 9/1 11/27 12/25",
    2026: "1/1 1/19 2/16 4/3 5/25 6/19 7/3 9/7 11/26 12/25",
}


@pytest.mark.parametrize("year", CLOSURES)
def test_the_exchange_closes_on_weekends_and_the_listed_days(year):
    days = [date(year, 1, 1) + timedelta(n) for n in range(date(year, 12, 31).timetuple().tm_yday)]
    closed = [f"{d.month}/{d.day}" for d in days if d.weekday() < 5 and not is_trading_day(d)]
    assert closed == CLOSURES[year].split()
    assert not any(is_trading_day(day) for day in days if day.weekday() >= 5)


def test_a_drawn_day_is_any_open_one_in_the_range():
    stream = Stream(1)
    drawn = {trading_day(stream, date(2025, 1, 8), date(2025, 1, 13)).day for _ in range(100)}
    assert drawn == {8, 10, 13}


@pytest.mark.parametrize(("first", "last"), [(18, 20), (15, 14)])
def test_a_range_with_no_open_day_is_refused(first, last):
    with pytest.raises(InputError, match="no trading day"):
        trading_day(Stream(1), date(2025, 1, first), date(2025, 1, last))


@pytest.mark.parametrize("kind", KINDS)
def test_names_are_short_and_never_read_as_money(kind):
    for each in (security(kind, number) for number in range(200)):
        assert len(each.name) <= 30 and not MONEY_LIKE.search(each.name)
        assert each.kind == kind and each.cusip.startswith("99")


def test_no_two_securities_share_a_cusip():
    cusips = {
        cusip(SECURITIES_OF_A_KIND * at + number, debt=kind.endswith("bond"))
        for at, kind in enumerate(KINDS)
        for number in range(SECURITIES_OF_A_KIND)
    }
    assert len(cusips) == len(KINDS) * SECURITIES_OF_A_KIND


def test_a_ticker_is_one_securitys_and_has_a_digit_which_no_us_listing_does():
    serials = range(len(KINDS) * SECURITIES_OF_A_KIND)
    assert len({ticker(serial, "Oak") for serial in serials}) == len(serials)
    for each in (security(kind, number) for kind in KINDS for number in range(50)):
        if each.matures:
            assert each.ticker is None
        else:
            assert re.fullmatch(rf"{each.name[0]}[A-Z]{{2}}\d[A-Z]", each.ticker)


@pytest.mark.parametrize("kind", KINDS)
def test_prices_stay_positive_and_move_little_in_a_day(kind):
    for number in range(40):
        listed = security(kind, number)
        for day in (date(KINDS[kind].listed, 1, 2), date(2026, 12, 30)):
            today, tomorrow = listed.price_on(day), listed.price_on(day + timedelta(1))
            assert abs(tomorrow - today) < today / 25
