"""Federal constants and the exchange's calendar, typed apart from the generator's."""

from calendar import FRIDAY, MONDAY, SATURDAY, SUNDAY, THURSDAY
from datetime import date, timedelta
from functools import cache


def words(text):
    return set(text.split())


def yearly(*values):
    return dict(zip((2023, 2024, 2025, 2026), values, strict=True))


# What the sampled presets print. A household with all of its own lacks nothing that a rule needs.
USUAL_FORMS = words(
    "w-2 w-2c w-2g 1099-int 1099-div 1099-b 1099-consolidated 1099-nec 1099-misc 1099-r 1099-g"
    " 1099-k 1099-sa 1098 1098-e 1098-t 5498"
)
FORMS = USUAL_FORMS | words("ssa-1099 k-1 1095-a 1099-da")

WAGE_BASE = yearly(160_200, 168_600, 176_100, 184_500)
DEFERRAL_LIMIT = yearly(22_500, 23_000, 23_500, 24_500)
CATCH_UP_AT_50 = yearly(7_500, 7_500, 7_500, 8_000)
CATCH_UP_AT_60 = yearly(7_500, 7_500, 11_250, 11_250)
SIMPLE_LIMIT_WITH_CATCH_UP = yearly(19_000, 21_450, 22_850, 23_350)
SEP_LIMIT = yearly(66_000, 69_000, 70_000, 72_000)
IRA_LIMIT = yearly(6_500, 7_000, 7_000, 7_500)
IRA_CATCH_UP = yearly(1_000, 1_000, 1_000, 1_100)
HSA_FAMILY_LIMIT = yearly(7_750, 8_300, 8_550, 8_750)
HSA_CATCH_UP = 1_000
DEPENDENT_CARE_EXCLUSION = yearly(5_000, 5_000, 5_000, 7_500)
PAYMENT_THRESHOLD = yearly(600, 600, 600, 2_000)
BACKUP_RATE = 0.24
VOLUNTARY_RATES = (0.07, 0.10, 0.12, 0.22)
MOST_MONTHLY_BENEFIT = yearly(4_555, 4_873, 5_108, 5_181)
PART_B_PREMIUMS = yearly(
    (164.90, 230.80, 329.70, 428.60, 527.50, 560.50),
    (174.70, 244.60, 349.40, 454.20, 559.00, 594.00),
    (185.00, 259.00, 370.00, 480.90, 591.90, 628.90),
    (202.90, 284.10, 405.80, 527.50, 649.20, 689.90),
)

STANDARD_DEDUCTION = {
    "single": yearly(13_850, 14_600, 15_750, 16_100),
    "joint": yearly(27_700, 29_200, 31_500, 32_200),
}
BRACKET_RATES = (0.10, 0.12, 0.22, 0.24, 0.32, 0.35, 0.37)
BRACKET_TOPS = {
    "single": yearly(
        (11_000, 44_725, 95_375, 182_100, 231_250, 578_125),
        (11_600, 47_150, 100_525, 191_950, 243_725, 609_350),
        (11_925, 48_475, 103_350, 197_300, 250_525, 626_350),
        (12_400, 50_400, 105_700, 201_775, 256_225, 640_600),
    ),
    "joint": yearly(
        (22_000, 89_450, 190_750, 364_200, 462_500, 693_750),
        (23_200, 94_300, 201_050, 383_900, 487_450, 731_200),
        (23_850, 96_950, 206_700, 394_600, 501_050, 751_600),
        (24_800, 100_800, 211_400, 403_550, 512_450, 768_700),
    ),
}

# The Uniform Lifetime Table from age 73 on: a required distribution is the balance over this.
LIFE_EXPECTANCY = dict(
    enumerate(
        (
            *(26.5, 25.5, 24.6, 23.7, 22.9, 22.0, 21.1, 20.2, 19.4, 18.5, 17.7, 16.8, 16.0, 15.2),
            *(14.4, 13.7, 12.9, 12.2, 11.5, 10.8, 10.1, 9.5, 8.9, 8.4, 7.8, 7.3, 6.8, 6.4),
        ),
        start=73,
    )
)

# Days of mourning, a hurricane and September 2001.
SPECIAL_CLOSURES = words(
    "1994-04-27 2001-09-11 2001-09-12 2001-09-13 2001-09-14 2004-06-11 2007-01-02 2012-10-29"
    " 2012-10-30 2018-12-05 2025-01-09"
)


def income_tax(wages, status, year):
    taxable = wages - STANDARD_DEDUCTION[status][year]
    tops = BRACKET_TOPS[status][year]
    brackets = zip(BRACKET_RATES, (0, *tops), (*tops, float("inf")), strict=True)
    return sum(rate * max(0, min(taxable, top) - bottom) for rate, bottom, top in brackets)


def is_trading_day(day):
    closed = day in _exchange_holidays(day.year) or day.isoformat() in SPECIAL_CLOSURES
    return day.weekday() <= FRIDAY and not closed


@cache
def _exchange_holidays(year):
    def first(weekday, month, from_day):
        start = date(year, month, from_day)
        return start + timedelta((weekday - start.weekday()) % 7)

    def observed(month, day):
        holiday = date(year, month, day)
        return holiday + timedelta({SATURDAY: -1, SUNDAY: 1}.get(holiday.weekday(), 0))

    # Gauss's paschal full moon, for 1900 to 2099. Easter is the Sunday after it.
    days_to_moon = (19 * (year % 19) + 24) % 30
    moon = date(year, 3, 21) + timedelta(days_to_moon - (days_to_moon >= 28))
    easter = moon + timedelta(7 - moon.isoweekday() % 7)
    return {
        observed(1, 1),
        first(MONDAY, 1, 15) if year >= 1998 else None,
        first(MONDAY, 2, 15),
        easter - timedelta(2),
        first(MONDAY, 5, 25),
        observed(6, 19) if year >= 2022 else None,
        observed(7, 4),
        first(MONDAY, 9, 1),
        first(THURSDAY, 11, 22),
        observed(12, 25),
    }
