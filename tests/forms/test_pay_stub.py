"""A stub's values, its identities and its ties. Its pages are in test_pay_stub_pages.py."""

from collections import Counter
from dataclasses import replace
from datetime import date
from functools import cache

import pytest

from generator.forms import w2
from generator.forms.pay_stub import FAMILY
from generator.forms.pay_stub.rows import _LABELS, LEVY, SYSTEMS, label_of, meaning, read_rows
from generator.forms.pay_stub.ties import WAGES, is_last_of_the_year
from generator.forms.pay_stub.values import FORGED
from generator.plugin import Banking, Boxes, issued, row_values
from generator.world.tables import table
from tests.households import (
    assert_each_identity_can_fail,
    broken_rules,
    broken_ties,
    households,
    population,
)


def rows(group, *lines):
    return row_values(group, (dict(zip(("label", "amount", "ytd"), x, strict=True)) for x in lines))


# The last of 26 paychecks, worked out on paper.
STUB = {
    "employee_id": "104417",
    "period_start": date(2025, 12, 8),
    "period_end": date(2025, 12, 21),
    "pay_date": date(2025, 12, 26),
    "pay_frequency": "Biweekly",
    **rows("earnings", ("Regular", 2000_00, 52_000_00), ("OT", 84_38, 900_00)),
    **{"earnings.0.hours": "80.00", "earnings.0.rate": 25_00},
    **{"earnings.1.hours": "2.25", "earnings.1.rate": 37_50},
    **rows(
        "taxes",
        ("Fed W/H", 150_00, 4_000_00),
        ("FICA-OASDI", 126_26, 3_202_42),
        ("Medicare", 29_53, 748_95),
        ("NY SITW", 80_00, 2_100_00),
        ("YONKERS LOCAL", 10_00, 260_00),
        ("NY SDI", 1_20, 31_20),
    ),
    **rows("deductions", ("Medical", 50_00, 1_300_00), ("401K", 100_00, 2_600_00)),
    **rows("imputed", ("GTL", 2_00, 52_00)),
    **{"gross_pay": 2_084_38, "gross_pay_ytd": 52_900_00},
    **{"total_taxes": 396_99, "total_taxes_ytd": 10_342_57},
    **{"total_deductions": 150_00, "total_deductions_ytd": 3_900_00},
    **{"net_pay": 1_537_39, "net_pay_ytd": 38_657_43},
    **{"taxable_wages": 1_936_38, "taxable_wages_ytd": 49_052_00},
    **{"medicare_wages": 2_036_38, "medicare_wages_ytd": 51_652_00},
}
W2 = {
    **{"wages": 49_052_00, "federal_tax_withheld": 4_000_00},
    **{"social_security_wages": 51_652_00, "social_security_tax": 3_202_42},
    **{"medicare_wages": 51_652_00, "medicare_tax": 748_95},
    **{"box12.0.code": "C", "box12.0.amount": 52_00},
    **{"box12.1.code": "D", "box12.1.amount": 2_600_00},
    **{"box14.0.label": "NY SDI", "box14.0.amount": 31_20},
    **{"states.0.state": "NY", "states.0.tax": 2_100_00},
    **{"localities.0.name": "Yonkers", "localities.0.tax": 260_00},
}
A_FORTNIGHT_EARLIER = {
    "period_start": date(2025, 11, 24),
    "period_end": date(2025, 12, 7),
    "pay_date": date(2025, 12, 12),
}
IN_MARCH = {"period_end": date(2025, 3, 2), "pay_date": date(2025, 3, 7)}
BEFORE = STUB | A_FORTNIGHT_EARLIER
BEFORE |= {n: STUB[n] - STUB[n.replace("ytd", "amount")] for n in STUB if n.endswith(".ytd")}


def test_each_identity_can_fail():
    amounts = [name for name, value in STUB.items() if type(value) is int]
    faults = [{name: STUB[name] + 1} for name in amounts]
    faults += [
        {"taxable_wages": None, "taxable_wages_ytd": None},
        {"earnings.0.hours": "80.01"},
        {"earnings.0.hours": None},
        {"earnings.0.hours": "100.00", "earnings.0.rate": 20_00},
        {"earnings.0.label": "Salary", "annual_salary": 52_001_00},
        {"deductions.1.label": "ROTH 401K"},
        {"deductions.0.label": "401(k)"},
        {"taxes.0.label": "Sundries"},
        {"taxes.0.ytd": 149_00, "taxes.1.ytd": 7_053_42},
        {"pay_frequency": "Weekly"},
        {"pay_date": date(2025, 12, 20)},
        {"period_start": None},
        {"hire_date": date(2025, 12, 22)},
        {"termination_date": date(2025, 12, 5)},
    ]
    assert_each_identity_can_fail(FAMILY, STUB, faults)


def test_a_cent_in_any_box_breaks_a_tie_with_the_last_stub():
    assert not broken_ties(FAMILY, STUB, "w-2", [W2])
    broken = set()
    # Box 3 is bound to box 5 by the W-2's own identity.
    boxes = [n for n in W2 if type(W2[n]) is int and n != "social_security_wages"]
    for name in (*boxes, "social_security_tips", "dependent_care_benefits", "nonqualified_plans"):
        for cent in (1, -1):
            rules = broken_ties(FAMILY, STUB, "w-2", [W2 | {name: W2.get(name, 0) + cent}])
            assert rules, name
            broken |= rules
    assert broken == {tie.rule for tie in FAMILY.ties if tie.other == "w-2"}


@pytest.mark.parametrize(
    ("stub", "form"),
    [
        ({}, {"states.0.state": "NJ"}),
        ({}, {"localities.0.name": "NYC"}),
        ({}, {"box12.1.code": "E"}),
        ({}, {"box12.2.code": "DD", "box12.2.amount": 1_299_99}),
        ({"deductions.0.label": "HSA"}, {"box12.2.code": "W", "box12.2.amount": 1_299_99}),
        ({}, {"box14.1.label": "UNION DUES", "box14.1.amount": 10_00}),
    ],
)
def test_a_tie_minds_which_line_an_amount_is_on(stub, form):
    assert broken_ties(FAMILY, STUB | stub, "w-2", [W2 | form])


def test_from_2026_a_third_of_overtime_is_code_tt():
    stub = STUB | {"pay_date": date(2026, 12, 24)}
    premium = {"box12.2.code": "TT", "box12.2.amount": 300_00}
    assert not broken_ties(FAMILY, stub, "w-2", [W2 | premium], 2026)
    assert broken_ties(FAMILY, stub, "w-2", [W2], 2026)


def test_an_earlier_stub_may_fall_short_of_the_w2_but_not_exceed_it():
    assert not broken_ties(FAMILY, BEFORE, "w-2", [W2])
    assert broken_ties(FAMILY, BEFORE | {"termination_date": date(2025, 12, 5)}, "w-2", [W2])
    assert broken_ties(FAMILY, BEFORE | {"taxable_wages_ytd": 49_052_01}, "w-2", [W2]) == {WAGES}


def test_the_year_to_date_follows_from_the_stub_before():
    def broken(earlier, **options):
        return broken_ties(FAMILY, STUB, "pay-stub", [earlier], **options)

    short = {"taxes.3.ytd": BEFORE["taxes.3.ytd"] - 1}
    assert not broken(BEFORE)
    assert broken(BEFORE | short)
    assert not broken(BEFORE | IN_MARCH | short)
    assert broken(BEFORE | IN_MARCH)  # nothing was paid in between
    assert broken(BEFORE | IN_MARCH | short | {"earnings.0.ytd": 50_000_01})
    assert broken(BEFORE | {"employee_id": "104418"})
    assert broken(BEFORE | {"employee_id": "104418"}, years_back=1)


def test_every_label_reads_back_as_what_it_was_written_for():
    states = table("states")
    places = {
        "state": list(states["rates"]),
        "local": [name for cities in states["localities"].values() for name, _ in cities.values()],
        LEVY: [levy["label"] for levies in states["levies"].values() for levy in levies],
    }
    kinds = [(group, kind) for group in _LABELS for kind in _LABELS[group]] + [("taxes", LEVY)]
    for group, kind in kinds:
        for place in places.get(kind, [""]):
            for system in range(SYSTEMS):
                assert meaning(group, label_of(group, kind, place, system)) == (kind, place.upper())


@cache
def whole_years(year):
    """For each job of some households: all its stubs, and its W-2."""
    return [
        ([stub for stub in stubs if stub.source.fact is form.source.fact], form.boxes)
        for home in households()[30 * (year - 2024) :][:30]
        for stubs in [issued(home, FAMILY, year)]
        for form in issued(home, w2.FAMILY, year)
    ]


@pytest.mark.parametrize("year", FAMILY.years)
def test_a_year_of_stubs_adds_up_to_the_w2(year):
    assert len(whole_years(year)) > 20
    for stubs, form in whole_years(year):
        job, paid = stubs[0].source.fact, Counter()
        checks = job.paychecks(year)
        assert [(s.boxes.day("pay_date"), s.boxes.cents("net_pay")) for s in stubs] == [
            (check.day, check.net) for check in checks
        ]
        for _, boxes in stubs:
            assert not broken_rules(FAMILY, boxes.values, year)
            assert is_last_of_the_year(boxes) == (boxes is stubs[-1].boxes)
            for row in read_rows(boxes, "earnings", "taxes", "deductions", "imputed"):
                paid[row.kind, row.place] += row.amount
                assert row.ytd == paid[row.kind, row.place]
        assert sum(boxes.cents("taxable_wages") for _, boxes in stubs) == form.cents("wages")
        assert paid["federal", ""] == form.cents("federal_tax_withheld")
        assert paid["medicare", ""] == form.cents("medicare_tax")
        checking = job.household.all(Banking)[0].deposits[0]
        assert checking.number.endswith(stubs[0].boxes.text("deposit_account"))


@pytest.mark.parametrize("year", FAMILY.years)
def test_stubs_of_every_kind_keep_their_identities_and_ties(year):
    seen = set()
    for case, boxes, _ in population("pay-stub", year, 900):
        [form] = [f for f in issued(case.household, w2.FAMILY, year) if f.source.fact is case.fact]
        assert not broken_rules(FAMILY, boxes.values, year)
        assert not broken_ties(FAMILY, boxes.values, "w-2", [form.boxes.values], year)
        seen |= {row.kind for row in read_rows(boxes, "earnings", "taxes", "deductions", "imputed")}
    assert seen >= {"salary", "overtime", "holiday", "vacation", "tips", "bonus", "local", LEVY}
    assert seen >= {"hsa", "401k", "roth_401k", "pension", "union_dues", "life_cover"}


def test_a_forged_stub_adds_up_and_breaks_only_the_tie_of_wages():
    lasts = [each for each in population("pay-stub", 2025, 900) if is_last_of_the_year(each.boxes)]
    assert len(lasts) > 200
    for case, true, _ in lasts[:200]:
        forged = replace(case, tags=frozenset([FORGED]))
        stub = Boxes(FAMILY.draw(forged).values, 2025)
        [form] = [f for f in issued(case.household, w2.FAMILY, 2025) if f.source.fact is case.fact]
        gap = stub.cents("taxable_wages_ytd") - form.boxes.cents("wages")
        assert not broken_rules(FAMILY, stub.values)
        assert broken_ties(FAMILY, stub.values, "w-2", [form.boxes.values]) == {WAGES}
        assert FAMILY.plants[FORGED](forged) == {WAGES: gap}
        assert gap == stub.cents("gross_pay_ytd") - true.cents("gross_pay_ytd") >= 500_00
        assert stub.cents("net_pay") == true.cents("net_pay")
