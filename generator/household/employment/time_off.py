"""Holidays and vacation. They are paid at the regular rate, so they change no total."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from generator.core.stream import Stream
from generator.household.employment.pay import HOUR, Paycheck
from generator.household.employment.paydays import Period, bank_holidays

_DAY = 8 * HOUR
_MONTHS_WITH_A_HOLIDAY = (5, 7, 9, 12)
_MOST_DAYS_AT_ONCE = 3


class TimeOff(NamedTuple):
    """A part of one paycheck's regular time, in hundredths of an hour."""

    holiday: int = 0
    vacation: int = 0
    vacation_left: int = 0  # of the year's allowance


def _is_paid_holiday(day: date) -> bool:
    """Of the bank holidays, employers keep six."""
    is_new_year = day.month == 1 and day.day <= 2
    is_thanksgiving = day.month == 11 and day.day >= 22
    return is_new_year or is_thanksgiving or day.month in _MONTHS_WITH_A_HOLIDAY


def _holidays_in(period: Period) -> int:
    days = {*bank_holidays(period.start.year), *bank_holidays(period.end.year)}
    return sum(period.start <= day <= period.end and _is_paid_holiday(day) for day in days)


def draw_time_off(stream: Stream, checks: list[Paycheck], days_a_year: int) -> Iterator[TimeOff]:
    """For each of a year's paychecks. The allowance is given anew on the year's first payday."""
    left = days_a_year * _DAY
    for check in checks:
        holiday = vacation = 0
        if check.pay.regular and days_a_year:
            length = (check.period.end - check.period.start).days + 1
            holiday = _holidays_in(check.period) * _DAY
            if stream.chance(100 * length * days_a_year // (2 * 365)):
                vacation = min(stream.between(1, _MOST_DAYS_AT_ONCE) * _DAY, left)
        left -= vacation
        yield TimeOff(holiday, vacation, left)
