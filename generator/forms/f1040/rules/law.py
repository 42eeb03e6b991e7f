"""The figures of `law.toml` for one year and filing status, in cents."""

import tomllib
from functools import cache
from pathlib import Path
from typing import get_args

from msgspec import Struct

from generator import plugin as p

YEARS = (2024, 2025)


class EicTerms(Struct, frozen=True):
    most: int
    plateau_start: int
    phase_out_start: int


class Law(Struct, frozen=True):
    standard_deduction: int
    deduction_for_age: int
    most_state_and_local_tax: int
    untaxed_gains_top: int
    gains_at_15_percent_top: int
    ira_phase_out_start: int
    spousal_ira_phase_out_start: int  # when only the other spouse has a plan at work
    student_loan_phase_out_start: int
    form_8995_top: int
    minimum_tax_exemption: int
    minimum_tax_26_percent_top: int
    child_credit: int
    savers_credit_top: int
    eic_investment_income_top: int
    eic: tuple[EicTerms, ...]  # by the number of children


@cache
def law_for(year: int, status: p.FilingStatus) -> Law:
    figures = tomllib.loads(Path(__file__).with_name("law.toml").read_text("utf-8"))[str(year)]
    column, eic = get_args(p.FilingStatus).index(status), figures.pop("eic")
    starts = eic["joint_phase_out_start" if status == "joint" else "phase_out_start"]
    rows = zip(eic["most"], eic["plateau_start"], starts, strict=True)
    return Law(
        eic=tuple(EicTerms(*(100 * dollars for dollars in row)) for row in rows),
        **{
            name: 100 * (dollars[column] if isinstance(dollars, list) else dollars)
            for name, dollars in figures.items()
        },
    )
