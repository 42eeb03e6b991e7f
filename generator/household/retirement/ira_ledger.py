"""What goes into and out of one IRA, from year to year."""

from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from generator.core.stream import Stream
from generator.household.employment import Job
from generator.household.retirement import limits
from generator.household.retirement.distributions import (
    CHOSEN_RATES,
    Account,
    Distribution,
    as_asked_for,
    code_by_age,
    is_past_half,
    weekday_in,
)
from generator.household.retirement.pensions import Pension, needed_from_savings
from generator.household.retirement.plans import PLAN_TRUSTEES, first_roth_year
from generator.household.thrift import has_money_to_spare
from generator.world.amounts import LARGE_AMOUNT, part_of
from generator.world.firms import firm
from generator.world.identifiers import account_number
from generator.world.tax import YEARS, constants

if TYPE_CHECKING:
    from generator.household.retirement.iras import Ira

_GROWTH = {2024: (104, 118), 2025: (103, 115), 2026: (95, 112)}  # per cent of the year before
_GROWTH_AT_A_BANK = (102, 105)
_MOST_SEP_PERCENT = 18  # a fifth of the profit, after half of the self-employment tax
_MOST_SEP = 69_000_00  # the limit of 2024, which is the lowest
_MOST_GIVEN = 100_000_00  # to charity in a year
_FIRST_YEAR_OF_CODE_Y = 2025


class IraYear(NamedTuple):
    value: int  # at the end of the year
    paid: Distribution | None = None
    contribution: int = 0
    from_work: int = 0  # SEP or SIMPLE contributions
    rollover: int = 0
    conversion: int = 0
    recharacterized: int = 0
    postponed: int = 0  # for the year before, whose deadline a disaster put off
    repayment: int = 0  # of a distribution from the year before the tax years
    repayment_code: str | None = None


class Ledger:
    def __init__(self, ira: "Ira") -> None:
        self.ira, self.owner = ira, ira.owner
        self.household, self.holder = ira.household, ira.holder
        self._years = {YEARS[0] - 1: IraYear(self._opening_value())}

    def year(self, year: int) -> IraYear:
        if year not in self._years:
            self._years[year] = self._run(year)
        return self._years[year]

    def _opening_value(self) -> int:
        ira = self.ira
        stream, owner = self.holder.stream.child("opening"), self.owner
        if ira.is_opened_by_rollover:
            return 0
        if "large-amounts" in self.holder.tags:
            return stream.skewed(3 * LARGE_AMOUNT, 12 * LARGE_AMOUNT)
        if owner.occupation == "retired" and ira.kind == "traditional":
            return part_of(stream, self._yearly_need, 900, 2400)
        years = min(owner.age(YEARS[0]), 65) - 17
        if isinstance(ira.work, Job):
            years = min(years, 3 * (YEARS[0] - ira.work.started.year))
        typical = max(self.household.income * years // 16 // self.holder.of, 4_000_00)
        return stream.skewed(max(typical // 12, 1_500_00), typical)

    @cached_property
    def _yearly_need(self) -> int:
        """What a retired owner draws from it, to make up what the pensions leave."""
        own = [each for each in self.household.all(Pension) if each.account.owner is self.owner]
        pensions = sum(12 * each.monthly for each in own)
        need = needed_from_savings(self.household, self.owner) - pensions
        return max(need // self.holder.of, 1_500_00)

    def _run(self, year: int) -> IraYear:
        ira = self.ira
        stream, before = self.holder.stream.child("year", year), self.year(year - 1)
        rollover = self.rollover.gross if year == ira.rollover_year else 0
        if ira.is_opened_by_rollover and not before.value:
            value = part_of(stream, rollover, 103, 107) if rollover else 0
            return IraYear(value, rollover=rollover)
        contribution = self._contribution(stream, year)
        paid = self._paid(stream, year, before.value, contribution)
        moved = ira.twin.year(year).paid if ira.twin else None
        move = ira.twin.moves.get(year) if ira.twin else None
        repayment, repayment_code = self._repayment(year)
        flows = {
            "contribution": contribution,
            "from_work": self._from_work(stream, year),
            "rollover": rollover,
            "conversion": moved.gross if moved and move == "conversion" else 0,
            "recharacterized": moved.gross if moved and move == "recharacterization" else 0,
            "postponed": 0 if before.contribution else self._postponed(stream, year),
            "repayment": repayment,
        }
        is_invested = ira.account.payer.kind == "broker" or ira.unlisted_percent
        growth = _GROWTH[year] if is_invested else _GROWTH_AT_A_BANK
        grown = part_of(stream, before.value, *growth)
        value = grown + sum(flows.values()) - (paid.gross if paid else 0)
        return IraYear(value, paid, repayment_code=repayment_code, **flows)

    def _contribution(self, stream: Stream, year: int) -> int:
        """Of a pair, only the Roth is paid into, except in a year when money moves between them."""
        ira = self.ira
        move = (ira.twin or ira).moves.get(year)
        if move == "recharacterization":
            wants_to = ira.has_roth_twin
        elif ira.has_roth_twin:
            wants_to = move == "conversion" and stream.chance(40)
        else:
            is_keen = ira.kind == "roth" or ira.insurance_percent
            is_put_off = not is_keen and limits.may_lose_the_deduction(self.household)
            percent = 90 if is_keen else 55
            if is_put_off or not has_money_to_spare(self.household):
                percent = 8
            wants_to = not (move or ira.work) and stream.chance(percent)
        if not wants_to or self.owner.occupation == "retired":
            return 0
        ends_in_roth = ira.kind == "roth" or move == "recharacterization"
        if ends_in_roth and not limits.may_pay_into_roth(self.household, year):
            return 0
        most = limits.contribution_limit(self.household, self.owner, year)
        return _saved(stream, most // self.holder.of)

    def _postponed(self, stream: Stream, year: int) -> int:
        is_alone = self.ira.kind == "traditional" and not self.ira.has_roth_twin
        if not (stream.chance(4) and is_alone) or self.owner.occupation == "retired":
            return 0
        # The first tax year's earnings stand in for those of the year before it.
        most = limits.contribution_limit(self.household, self.owner, max(year - 1, YEARS[0]))
        most = min(most, constants(year - 1).ira_cap(self.owner.age(year - 1)))
        return _saved(stream, most // self.holder.of)

    def _repayment(self, year: int) -> tuple[int, str | None]:
        """Within three years, of money taken out for a birth or after a disaster."""
        stream = self.holder.stream.child("repayment")
        is_first = self.holder.number == 0 and not self.ira.twin
        if not (is_first and stream.chance(3) and year == stream.pick(YEARS)):
            return 0, None
        had_a_baby = any(child.born.year == YEARS[0] - 1 for child in self.household.dependants)
        return _saved(stream, 5_000_00), "BA" if had_a_baby else "DD"

    def _from_work(self, stream: Stream, year: int) -> int:
        ira = self.ira
        if isinstance(ira.work, Job):
            pay = ira.work.total_pay(year)
            return pay.deferral + pay.employer_match
        if ira.work and stream.chance(85):
            return min(part_of(stream, ira.work.profit(year), 4, _MOST_SEP_PERCENT), _MOST_SEP)
        return 0

    def _paid(
        self, stream: Stream, year: int, opening: int, contribution: int
    ) -> Distribution | None:
        ira = self.ira
        move, day = ira.moves.get(year), weekday_in(stream, year)
        gross = 0
        if move == "recharacterization":
            moved = part_of(stream, contribution, 101, 109)  # with its earnings
            paid = Distribution(ira.account, "N", day, moved, is_tax_free=True)
            return paid if contribution else None
        if move and self.owner.occupation == "retired" and ira.kind == "traditional":
            gross = part_of(stream, self._yearly_need, 70, 110)
        elif move:
            gross = stream.skewed(opening // 25, opening // 4)
        gross = max(as_asked_for(stream, gross), ira.required(year, opening))
        if not gross:
            return None
        code, rate = self._code_and_rate(stream, day, gross)
        return Distribution(
            ira.account,
            code,
            day,
            gross + contribution if move == "conversion" else gross,
            rate,
            from_traditional_ira=ira.kind != "roth",
            demand=ira.payout_demand,
        )

    def _code_and_rate(self, stream: Stream, day: date, gross: int) -> tuple[str, int]:
        ira, owner = self.ira, self.owner
        if ira.moves.get(day.year) == "conversion":
            return code_by_age(owner, day, early="2"), 0
        if ira.kind == "roth":
            is_seasoned = day.year >= first_roth_year(self.holder.stream.child("opened"), owner) + 5
            return ("Q" if is_seasoned else "T") if is_past_half(owner, 59, day) else "J", 0
        may_give = day.year >= _FIRST_YEAR_OF_CODE_Y and is_past_half(owner, 70, day)
        is_within_limit = gross <= _MOST_GIVEN // self.holder.of
        if may_give and is_within_limit and not ira.work and stream.chance(4):
            return "Y7", 0  # a gift straight to a charity
        is_new_simple = isinstance(ira.work, Job) and (day - ira.work.started).days < 2 * 365
        return code_by_age(owner, day, "S" if is_new_simple else "1"), stream.weighted(CHOSEN_RATES)

    @cached_property
    def rollover(self) -> Distribution:
        ira = self.ira
        stream, owner = self.holder.stream.child("rollover"), self.owner
        plan = firm(stream, stream.weighted(PLAN_TRUSTEES), long_name=self.household.long_names)
        most = self.household.income * (min(owner.age(YEARS[0]), 65) - 20) // 12
        paid = Distribution(
            Account(owner, plan, account_number(stream)),
            "G",
            weekday_in(stream, ira.rollover_year or YEARS[0]),
            stream.skewed(2_000_00, most // 4 if ira.kind == "roth" else most),
            is_tax_free=ira.kind != "roth",
            closes=stream.chance(85),
        )
        if ira.kind == "roth" and stream.chance(75):
            basis, since = part_of(stream, paid.gross, 55, 90), first_roth_year(stream, owner)
            return replace(paid, code="H", basis=basis, is_tax_free=True, first_roth_year=since)
        return paid


def _saved(stream: Stream, most: int) -> int:
    """Many save all they may, and the rest a round sum."""
    most -= most % 50_00
    return most if stream.chance(45) else min(50_00 * stream.between(4, most // 50_00 + 4), most)
