"""What the tax engines do not check. Each figure was worked out apart from the code."""

from datetime import date

import pytest

from generator import plugin as p
from generator.forms.f1040.rules import Reason, Sums, form_8949
from tests.forms.f1040.rules.examples import (
    ALEX,
    COUPLE,
    SAM,
    Worked,
    adult,
    box_12,
    cents,
    fact,
    mortgage,
    sale,
    statement,
    w2,
)


def hsa(owner=ALEX, own=0, family=False):
    """Funded through a job, unless the owner pays in `own`."""
    terms = {"owner": owner, "kind": "hsa", "job": not own, "has_family_cover": family}
    return fact(p.HealthAccount, contributions=lambda year: cents(own or 1), **terms)


def test_a_plain_return_leaves_the_other_lines_blank():
    worked = Worked(w2(50_000.50, federal_tax_withheld=4_500.49))
    assert {line: amount // 100 for line, amount in worked.part().amounts.items()} == {
        **dict.fromkeys(("1a", "1z", "9", "11"), 50_001),
        **{"12": 14_600, "14": 14_600, "15": 35_401},
        **dict.fromkeys(("16", "18", "22", "24"), 4_019),
        **dict.fromkeys(("25a", "25d", "33"), 4_500),
        **{"34": 481, "35a": 481},
    }
    assert worked.attached == []


def test_lines_have_the_numbers_of_their_year():
    worked = Worked(w2(50_000, 2025), year=2025)
    assert worked.lines("11 11a 11b 12 12e") == [None, 50_000, 50_000, None, 15_750]


def test_withholding_goes_by_the_kind_of_form_and_only_totals_are_rounded():
    worked = Worked(
        w2(60_000, federal_tax_withheld=3_000.30),
        w2(9_000, federal_tax_withheld=100.30),
        statement("1099-int", interest_income=100, federal_tax_withheld=24.25),
        statement("1099-consolidated", rows={"div.federal_tax_withheld": 10.25}),
        statement("ssa-1099", net_benefits=1_000, federal_tax_withheld=70),
        statement("w-2g", winnings=6_000, federal_tax_withheld=1_440),
        facts=[fact(p.EstimatedTax, paid=lambda year: 800_00)],
    )
    assert worked.lines("25a 25b 25c 25d 26 33") == [3_101, 105, 1_440, 4_646, 800, 5_446]
    assert worked.lines("15 24 34 37") == [61_350, 8_556, None, 3_110]


def test_too_much_social_security_tax_is_one_persons_and_extra_medicare_tax_is_withholding():
    first = w2(210_000, social_security_tax=10_453.20, medicare_wages=210_000, medicare_tax=3_135)
    second = {"social_security_tax": 620, "medicare_wages": 10_000, "medicare_tax": 145}
    alone = Worked(first, w2(10_000, **second))
    assert alone.lines("23 25c 31") == [180, 90, 620]
    couple = Worked(first, w2(10_000, to=1, **second), people=COUPLE)
    assert couple.lines("23 25c 31") == [None, 90, None]
    assert couple.attached == ["form_8959"]


def test_pensions_show_their_gross_only_when_some_is_untaxed():
    def payout(code, gross, taxable, **boxes):
        boxes |= {"gross_distribution": gross, "taxable_amount": taxable}
        return statement("1099-r", distribution_codes=code, **boxes)

    worked = Worked(
        w2(50_000), payout("1", 5_004, 5_004, ira_sep_simple=True), payout("G", 20_000, 0)
    )
    assert worked.lines("4a 4b 5a 5b 23") == [None, 5_004, 20_000, 0, 500]
    assert worked.part().answers["pension_rollover"] and worked.part("schedule_2").answers["8"]
    assert Worked(w2(50_000), payout("Q", 900, 0)).lines("4a 4b 5a") == [900, 0, None]


def test_an_hsa_deducts_only_what_its_owner_paid_in():
    older = adult(born=date(1965, 3, 1))
    spent = statement("1099-sa", gross_distribution=812.40, distribution_code="1")
    worked = Worked(w2(60_000), spent, people=(older,), facts=[hsa(older, own=2_500)])
    expected = [2_500, 5_150, None, None, 5_150, 2_500, 812, 812, 0]
    assert worked.lines("2 3 7 9 12 13 14a 15 16", "form_8889") == expected
    assert worked.lines("10") == [2_500]


def test_spouses_with_family_cover_share_its_limit_but_not_the_catch_up():
    older = adult(born=date(1965, 3, 1))
    worked = Worked(
        w2(60_000, rows=box_12("W", 3_000)),
        w2(60_000, to=1, rows=box_12("W", 1_200)),
        people=(older, SAM),
        facts=[hsa(older, family=True), hsa(SAM)],
    )
    lines = "3 6 7 8 9 12 13"
    assert worked.lines(lines, "form_8889") == [8_300, 4_150, 1_000, 5_150, 3_000, 2_150, 0]
    assert worked.lines(lines, "form_8889", 1) == [8_300, 4_150, None, 4_150, 1_200, 2_950, 0]
    assert worked.part("form_8889", 1).answers == {"family": True}


@pytest.mark.parametrize(
    ("wages", "is_covered", "most"),
    [(150_000, False, 7_000), (77_000, True, 7_000), (82_345, True, 3_260), (86_990, True, 200)],
)
def test_an_ira_is_deducted_up_to_its_limit_and_more_means_no_return(wages, is_covered, most):
    def paying(dollars):
        pay = w2(wages, retirement_plan=is_covered)
        return Worked(pay, statement("5498", ira_contributions=dollars))

    assert paying(most).lines("20", "schedule_1") == [most]
    assert paying(most + 1).reasons == [Reason.IRA_BASIS]


@pytest.mark.parametrize(("saver", "wages", "most"), [(0, 138_000, 1_750), (1, 235_000, 3_500)])
def test_a_spouses_plan_limits_an_ira_only_at_a_higher_income(saver, wages, most):
    def paying(dollars):
        saved = statement("5498", to=saver, ira_contributions=dollars)
        return Worked(w2(wages, retirement_plan=True), saved, people=COUPLE)

    assert paying(most).lines("10") == [most]
    assert paying(most + 1).reasons == [Reason.IRA_BASIS]


@pytest.mark.parametrize(
    ("year", "people", "wages", "paid", "deducted"),
    [
        (2024, (ALEX,), 80_000, 3_100, 2_500),
        (2024, (ALEX,), 86_000, 1_000, 600),
        (2025, (ALEX,), 86_500, 2_600, 2_250),
        (2024, COUPLE, 180_000, 900.60, 450),
        (2025, COUPLE, 200_000, 900, None),
    ],
)
def test_student_loan_interest_is_capped_and_then_phased_out(year, people, wages, paid, deducted):
    loan = statement("1098-e", year, student_loan_interest=paid)
    assert Worked(w2(wages, year), loan, year=year, people=people).lines("10") == [deducted]


def refunded(state_tax, interest, last_year=()):
    home, loan = mortgage(interest, property_tax=4_000)
    refund = statement("1099-g", 2025, state_tax_refund=900, refund_year="2024")
    pay = w2(100_000, rows={"states.0.tax": state_tax})
    return Worked(pay, loan, *last_year, w2(100_000, 2025), refund, year=2025, facts=[home])


@pytest.mark.parametrize(
    ("state_tax", "interest", "taxable"),
    [
        (5_000, 12_000, 900),
        (6_600, 12_000, 300),  # the cap had taken 600 of it
        (7_000, 12_000, None),
        (5_000, 5_850, 250),  # itemizing gained only this much
        (5_000, 5_000, None),
    ],
)
def test_a_state_refund_is_income_as_far_as_its_deduction_helped(state_tax, interest, taxable):
    assert refunded(state_tax, interest).lines("8") == [taxable]


def test_a_refund_from_before_the_first_year_is_no_income_where_the_cap_hid_it():
    home, loan = mortgage(12_000, property_tax=4_000)
    early = statement("1099-g", state_tax_refund=300, refund_year="2023")
    pay = w2(100_000, rows={"states.0.tax": 6_300})
    assert Worked(pay, loan, early, facts=[home]).lines("8") == [None]


def test_a_year_in_doubt_only_for_such_a_refund_still_settles_the_next_one():
    early = statement("1099-g", state_tax_refund=300, refund_year="2023")
    assert refunded(5_000, 12_000, last_year=[early]).lines("8") == [900]


def test_a_loss_is_carried_into_the_next_year_by_its_term():
    sales = (sale("A", 1_000, 5_000), sale("D", 1_000, 7_500))
    first = Worked(w2(60_000), *sales)
    assert first.lines("7 15 16 21", "schedule_d") == [-4_000, -6_500, -10_500, -3_000]
    second = Worked(w2(60_000), *sales, w2(60_000, 2025), sale("D", 9_000, 1_000, 2025), year=2025)
    assert second.lines("6 7 14 15 16", "schedule_d") == [-1_000, -1_000, -6_500, 1_500, 500]
    assert second.lines("7a") == [500]


def test_a_loss_that_met_no_taxable_income_is_not_used_up():
    worked = Worked(w2(15_600), sale("A", 1_000, 3_500), w2(60_000, 2025), year=2025)
    assert worked.lines("6", "schedule_d") == [-1_500]


def test_a_year_with_no_return_stops_the_next_only_if_it_leaves_something():
    care = w2(60_000, dependent_care_benefits=500)
    assert Worked(care, sale("A", 1_000, 3_500), w2(60_000, 2025), year=2025).reasons == []
    after_a_loss = Worked(care, sale("A", 1_000, 5_000), w2(60_000, 2025), year=2025)
    assert after_a_loss.reasons == [Reason.CARRYOVER]
    assert refunded(5_000, 12_000, last_year=[care]).reasons == [Reason.CARRYOVER]


def test_each_figure_of_a_lot_is_rounded_alone_and_the_rounded_lots_are_added():
    lots = [sale("B", 30.36, 52.50, wash_sale_disallowed=22.14)] * 2
    part = Worked(w2(60_000), *lots).part("form_8949")
    assert [(lot.code, lot.sums) for lot in part.lots] == [
        ("W", Sums(30_00, 53_00, 22_00, -1_00))
    ] * 2
    assert part.sums["2"] == Sums(60_00, 106_00, 44_00, -2_00)


def test_lots_go_straight_to_schedule_d_where_listing_them_would_move_the_gain(monkeypatch):
    monkeypatch.setattr(form_8949, "_LISTS_EVERY_LOT_PERCENT", 100)
    assert len(Worked(w2(60_000), *[sale("A", 100.04, 50)] * 20).part("form_8949").lots) == 20
    worked = Worked(w2(60_000), *[sale("A", 100.40, 50)] * 20)
    assert worked.attached == ["schedule_d"] and worked.lines("1a", "schedule_d") == [1_008]


def test_a_consolidated_statements_lot_is_described_with_its_shares():
    lot = sale("B", 100, 50, quantity="12.500", rows={"description": "EXAMPLE FUND"})
    [row] = Worked(w2(60_000), lot).part("form_8949").lots
    assert row.description == "12.500 sh. EXAMPLE FUND"


def test_a_states_levies_in_box_14_count_as_its_income_tax():
    home, loan = mortgage(20_000, property_tax=4_000)
    box_14 = {"CA SDI": 660.40, "UNION DUES": 500, "HI TDI": 90}
    rows = p.row_values("box14", ({"label": k, "amount": v} for k, v in box_14.items()))
    worked = Worked(w2(60_000, rows=rows | {"states.0.tax": 2_000.20}), loan, facts=[home])
    assert worked.lines("5a", "schedule_a") == [2_661]
    assert Worked(w2(60_000, rows=rows), loan, facts=[home]).reasons == [Reason.SALES_TAX]


def test_fund_distributions_alone_need_no_schedule_d():
    worked = Worked(w2(60_000), statement("1099-div", capital_gain_distributions=321))
    assert worked.lines("7") == [321] and worked.attached == []
    assert worked.part().answers["schedule_d_not_required"]


def test_schedule_b_lists_a_premium_and_adds_up_to_the_rounded_total():
    payers = [statement("1099-int", interest_income=each) for each in (10.40, 20.45, 30.30)]
    worked = Worked(w2(60_000), *payers, statement("1099-int", interest_income=9, bond_premium=2))
    rows = worked.part("schedule_b").items["1"]
    assert [row.amount // 100 for row in rows] == [10, 21, 30, 9, 70, -2]
    assert [row.description for row in rows[-2:]] == ["Subtotal", "ABP Adjustment"]
    assert worked.lines("2b") == [68]


def test_with_three_children_payroll_tax_can_raise_the_refundable_credit():
    pay = w2(4_000, social_security_tax=248, medicare_tax=58)
    worked = Worked(pay, statement("1099-int", interest_income=12_000), children=(3, 5, 7))
    assert worked.lines("17 20 21 25 27", "schedule_8812") == [5_100, 225, 306, 306, 306]


def test_tips_from_two_employers_skip_line_4a_and_only_the_premium_of_overtime_counts():
    jobs = (w2(30_000, 2025, overtime=900, social_security_tips=tips) for tips in (4_000, 1_000))
    worked = Worked(*jobs, year=2025)
    assert worked.lines("4a 4c 13 14a 38", "schedule_1a") == [0, 5_000, 5_000, 600, 5_600]


@pytest.mark.parametrize(
    ("born", "deduction"), [(date(1960, 1, 1), 16_550), (date(1960, 1, 2), 14_600)]
)
def test_a_person_turns_65_on_the_day_before_the_birthday(born, deduction):
    assert Worked(w2(60_000), people=(adult(born=born),)).lines("12") == [deduction]


def test_the_cap_on_state_tax_falls_above_half_a_million():
    home, loan = mortgage(20_000, property_tax=9_000, year=2025)
    pay = w2(550_000, 2025, rows={"states.0.tax": 30_000})
    assert Worked(pay, loan, year=2025, facts=[home]).lines("5d 5e", "schedule_a") == [
        39_000,
        25_000,
    ]
