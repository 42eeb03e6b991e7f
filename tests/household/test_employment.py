import re
from collections import Counter, defaultdict
from datetime import date
from itertools import pairwise

import pytest

from generator.core.stream import Stream
from generator.household.employment import Job, Pay
from generator.household.employment.paydays import PERIODS, pay_periods, paydays
from generator.household.household import Demand
from generator.household.population import household
from generator.world.places import address
from generator.world.states import locality
from generator.world.tax import YEARS
from tests.households import SEED, facts, households


def jobs(how_many=3000):
    return [job for _, job in facts(Job, how_many)]


def demanding(form, how_many, each=1, tags=()):
    demands = [
        Demand(form, person, number, YEARS, frozenset(tags))
        for person in (0, 1)
        for number in range(each)
    ]
    return [household(SEED, index, tuple(demands)) for index in range(how_many)]


@pytest.mark.parametrize("year", YEARS)
def test_paychecks_add_up_to_the_totals_and_none_is_negative(year):
    wealthy = [job for h in demanding("w-2", 5, 3, ["large-amounts"]) for job in h.all(Job)]
    for job in jobs(250) + wealthy:
        checks = job.paychecks(year)
        assert bool(checks) == job.is_paid_in(year)
        if not checks:
            assert job.total_pay(year) == Pay()
            continue
        assert Pay(*map(sum, zip(*(c.pay for c in checks), strict=True))) == job.total_pay(year)
        assert sum(c.taxes.total for c in checks) == job.payroll(year).total_taxes.total
        for check in checks:
            assert job.started <= check.day <= (job.ended or date.max)
            assert min(*check.pay, check.net, *check.taxes[:3], *check.taxes.levies.values()) >= 0
            if check.pay.hours:
                assert abs(100 * check.pay.regular - check.rate * check.pay.hours) <= 50
                assert (
                    abs(200 * check.pay.overtime - 3 * check.rate * check.pay.overtime_hours) <= 100
                )
        assert [check.day for check in checks] == [day for day in job.paydays if day.year == year]
        assert checks[-1].pay_to_date == job.total_pay(year)


def test_net_pay_is_what_is_left():
    job = next(j for j in jobs() if j.plan and j.has_hsa and j.terms.roth_percent == 25)
    check = job.paychecks(2024)[0]
    pay, taxes = check.pay, check.taxes
    taken = pay.health + pay.hsa + pay.dependent_care + pay.deferral + pay.roth + pay.pension
    taken += pay.union_dues + taxes.federal + taxes.social_security + taxes.medicare
    taken += sum(cents for group in taxes[3:] for cents in group.values())
    assert check.net == pay.regular + pay.overtime + pay.tips - taken


def test_federal_tax_follows_the_2025_table_for_a_single_filer():
    """Publication 15-T: $5,578.50 and 22% of what is over $54,875, after $8,600 is taken off."""
    seen = 0
    for job in jobs():
        terms = job.terms
        if job.household.filing_status != "single" or terms.two_jobs or terms.is_statutory:
            continue
        if job.schedule == "monthly" and job.is_paid_in(2025):
            check = job.paychecks(2025)[0]
            over = 12 * check.pay.wages - 8_600_00 - 54_875_00
            if 0 < over < 54_875_00:
                due = (5_578_50 + 0.22 * over) / 12 + terms.extra_withholding
                assert check.taxes.federal == pytest.approx(due, abs=1)
                seen += 1
    assert seen > 5


@pytest.mark.parametrize(
    ("year", "most"), [(2024, 10_453_20), (2025, 10_918_20), (2026, 11_439_00)]
)
def test_social_security_stops_at_the_wage_base_and_medicare_rises(year, most):
    job = next(j for j in jobs() if j.salary > 400_000_00 and j.is_first and not j.ended)
    ordinary = job.paychecks(year)
    first, last = ordinary[0], ordinary[-1]
    assert first.taxes.social_security == pytest.approx(0.062 * first.pay.medicare_wages, abs=1)
    assert sum(check.taxes.social_security for check in ordinary) == most
    assert last.taxes.social_security == 0
    assert last.taxes.medicare == pytest.approx(0.0235 * last.pay.medicare_wages, abs=2)


def test_paydays_are_banking_days():
    counts = {
        schedule: sum(day.year == 2025 for day in paydays(schedule))
        for schedule in ("weekly", "odd-weeks", "even-weeks", "twice-monthly", "monthly")
    }
    assert list(counts.values()) == [52, 26, 26, 24, 12]
    days = {day for schedule in counts for day in paydays(schedule)}
    assert max(day.weekday() for day in days) == 4
    assert date(2025, 7, 3) in days
    closed = [(2025, 7, 4), (2025, 1, 20), (2026, 6, 19), (2026, 12, 25)]
    assert days.isdisjoint(date(*day) for day in closed)


def test_pay_periods_leave_no_day_out_and_end_before_they_are_paid():
    for schedule in PERIODS:
        periods = pay_periods(schedule)
        assert all(1 <= (day - period.end).days <= 5 for day, period in periods.items())
        assert all((b.start - a.end).days == 1 for a, b in pairwise(periods.values()))
    for job in jobs():
        first = pay_periods(job.schedule)[job.paydays[0]]
        assert job.started < date(2023, 12, 1) or 0 <= (job.started - first.start).days <= 3


def test_time_off_stays_within_the_hours_paid_and_the_allowance():
    full_time = [j for j in jobs(300) if j.terms.vacation_days and j.lasts_through(2025)]
    for job in full_time:
        payroll = job.payroll(2025)
        taken = sum(off.vacation for off in payroll.time_off)
        assert taken + payroll.time_off[-1].vacation_left == 8_00 * job.terms.vacation_days
        assert sum(off.holiday for off in payroll.time_off) <= 7 * 8_00
        for check, off in zip(payroll.paychecks, payroll.time_off, strict=True):
            assert off.vacation_left >= 0
            assert not check.pay.hours or off.holiday + off.vacation < check.pay.hours
    assert len(full_time) > 50


def test_people_get_raises_change_jobs_take_second_ones_and_retire():
    seen = Counter()
    for home in households():
        for person in home.people:
            own = [job for job in home.all(Job) if job.person is person]
            main = [job for job in own if job.holder.number == 0]
            for old, new in pairwise(main):
                assert old.ended < new.started
                seen["gap" if (new.started - old.ended).days > 60 else "change"] += 1
            seen["second job"] += len(own) > len(main)
            seen["retired"] += len(main) == 1 and bool(main[0].ended) and person.age(2024) > 60
    assert min(seen.values()) > 40, seen
    assert len(seen) == 4
    for job in jobs(60):
        if job.is_first and not job.ended and not job.terms.is_statutory:
            assert job.paychecks(2024)[-1].rate < job.paychecks(2026)[-1].rate


def test_a_steady_job_pays_about_the_persons_income():
    for job in jobs(400):
        if job.is_first and not job.ended and job.holder.of == 1:
            assert 0.9 < job.total_pay(2024).gross / job.person.income < 1.4


@pytest.mark.parametrize("year", YEARS)
def test_yearly_limits_hold_over_all_jobs(year):
    column = YEARS.index(year)
    for home in households(700) + demanding("w-2", 30, 4, ["large-amounts"]):
        totals = [(job, job.total_pay(year)) for job in home.all(Job)]
        for person in home.people:
            age, own = person.age(year), [(j, pay) for j, pay in totals if j.person is person]
            catch_up = 11_250 if 60 <= age <= 63 and year > 2024 else (7_500, 7_500, 8_000)[column]
            limit = (23_000, 23_500, 24_500)[column] + catch_up * (age >= 50)
            assert sum(pay.deferral + pay.roth for _, pay in own) <= 100 * limit
            assert sum(job.has_hsa for job, _ in own) <= (age < 65)
            assert sum(job.plan == "simple" for job, _ in own) <= 1
        hsa = ((8_300, 8_550, 8_750) if home.married else (4_150, 4_300, 4_400))[column]
        assert sum(pay.hsa_deposits for _, pay in totals) <= 100 * hsa
        has_young_child = any(child.age(year) < 13 for child in home.dependants)
        care = (5_000, 5_000, 7_500)[column] * has_young_child
        assert sum(pay.dependent_care for _, pay in totals) <= 100 * care


def test_a_demand_for_hsa_payouts_is_funded_through_the_first_job():
    firsts = [j for h in demanding("1099-sa", 60) for j in h.all(Job) if j.holder.number == 0]
    assert len(firsts) > 60
    assert all(job.total_pay(job.paydays[0].year).hsa_deposits for job in firsts)
    assert sum(job.has_hsa for job in jobs()) / len(jobs()) == pytest.approx(1 / 7, abs=0.02)


def test_a_simple_plan_matches_up_to_three_per_cent():
    totals = [job.total_pay(2024) for job in jobs() if job.plan == "simple"]
    assert len(totals) > 30
    for pay in totals:
        assert 0 < pay.employer_match <= min(pay.deferral, 0.03 * pay.gross + 53)
        assert pay.deferral <= 16_000_00


def lines_by_home():
    travellers = [job for h in demanding("w-2", 900, 1, ["several-states"]) for job in h.all(Job)]
    found = defaultdict(list)
    for job in jobs() + travellers:
        found[job.person.address.state].append(job)
    return found


def test_states_and_cities_tax_only_whom_they_may():
    never = {"MD": "DC PA VA WV", "PA": "IN MD NJ OH VA WV", "NJ": "PA", "IL": "IA KY MI WI"}
    never |= {"OH": "IN KY MI PA WV", "KY": "IL IN MI OH WI WV", "VA": "DC KY MD PA WV"}
    in_the_city = ["New York", "Brooklyn", "Bronx", "Staten Island", "Flushing", "Jamaica"]
    residents = {"NYC": [*in_the_city, "Astoria", "Floral Park"], "Yonkers": ["Yonkers"]}
    untaxed = ["AK", "FL", "NV", "NH", "SD", "TN", "TX", "WA", "WY"]
    for home, its_jobs in lines_by_home().items():
        for job in its_jobs:
            states = [line.state for line in job.terms.places.states]
            assert (home in states) == (home not in untaxed)
            assert "DC" not in states or home == "DC"
            assert not set(states) & set(never.get(home, "").split())
            for name in (line.locality.name for line in job.terms.places.localities):
                if name in residents:
                    assert home == "NY"
                    assert job.person.address.city in residents[name]


def test_a_commuters_home_state_gives_credit_for_the_work_states_tax():
    commuters = [j for j in jobs() if any(line.credit_for for line in j.terms.places.states)]
    assert len(commuters) > 20
    for job in commuters:
        payroll = job.payroll(job.paydays[0].year)
        assert sum(payroll.total_taxes.states.values()) < 0.09 * payroll.total_pay.medicare_wages


def test_the_employer_of_a_commuter_is_where_the_work_is():
    away = [job for job in jobs() if job.terms.places.state != job.person.address.state]
    assert len(away) > 50
    assert all(job.employer.address.state == job.terms.places.state for job in away)


def test_every_address_in_new_york_city_has_its_tax_and_no_other_does():
    stream = Stream(SEED)
    places = [address(stream, state="NY") for _ in range(1000)]
    assert "11005" in {place.zip for place in places}
    for place in places:
        found = locality(stream, place)
        is_in_the_city = re.match("10[0-4]|11[1-46]|1100[45]", place.zip)
        assert bool(found and found.name == "NYC") == bool(is_in_the_city), place
