from datetime import date

import pytest

from generator import plugin as p
from generator.forms.f1040.rules import Reason, keep_out, statements
from generator.plugin.registry import Registry
from tests.forms.f1040.rules.examples import (
    ALEX,
    Worked,
    adult,
    box_12,
    fact,
    mortgage,
    sale,
    statement,
    w2,
)

PAY = w2(60_000)
HOME, LOAN = mortgage(20_000, 4_000)
TAXED_PAY = w2(60_000, rows={"states.0.tax": 2_000})


def plus(form, pay=PAY, **boxes):
    return lambda: Worked(pay, statement(form, **boxes))


def owing(**terms):
    home, loan = mortgage(20_000, 4_000, **terms)
    return Worked(TAXED_PAY, loan, facts=[home])


def tipped_by_a_client():
    client = p.Client(None, None, None, "", {}, ("603",), False, None, None)
    return Worked(w2(60_000, 2025), statement("1099-nec", 2025, fact=client), year=2025)


CASES = {
    Reason.DEPENDENT_CARE: plus("w-2", dependent_care_benefits=500),
    Reason.RARE_PAY: plus("w-2", rows=box_12("A", 40)),
    Reason.FARMING: plus("1099-g", agriculture_payments=900),
    Reason.RARE_BUSINESS_INCOME: plus("1099-b", bartering=300),
    Reason.LOSS: plus("k-1", ordinary_business_income=-100),
    Reason.SELF_EMPLOYED_TIPS: tipped_by_a_client,
    Reason.HIGH_BUSINESS_INCOME: plus("1099-div", w2(206_551), section_199a_dividends=5),
    Reason.PARTNERSHIP: plus("k-1", publicly_traded=True),
    Reason.SPECIAL_GAINS: plus("1099-consolidated", rows={"div.collectibles_gain": 5}),
    Reason.UNSETTLED_SALE: plus("1099-div", cash_liquidation=50),
    Reason.ROUNDED_LOTS: lambda: Worked(PAY, *[sale("B", 100.40, 50)] * 6),
    Reason.EARLY_REFUND: lambda: Worked(
        TAXED_PAY, LOAN, statement("1099-g", state_tax_refund=300, refund_year="2023"), facts=[HOME]
    ),
    Reason.CONTRACTS: plus("1099-b", aggregate_contracts=-50),
    Reason.FOREIGN_TAX: plus("1099-div", foreign_tax_paid=300.01),
    Reason.INVESTMENT_ADJUSTMENTS: plus(
        "1099-int", w2(210_000), interest_income=90, early_withdrawal_penalty=9
    ),
    Reason.TOO_MANY_ROWS: lambda: Worked(PAY, *[statement("k-1", royalties=50)] * 4),
    Reason.SPECIAL_PENSION: plus("1099-r", distribution_codes="J"),
    Reason.IRA_BASIS: plus("5498", roth_conversion=5_000),
    Reason.LATE_IRA: plus("5498", repayments=500),
    Reason.CIRCULAR_IRA: lambda: Worked(
        w2(50_000, retirement_plan=True),
        statement("ssa-1099", net_benefits=9_000),
        statement("5498", ira_contributions=500),
    ),
    Reason.EXCESS_SAVINGS: plus("5498", w2(146_001), roth_contributions=7_000),
    Reason.RARE_HEALTH_PAYOUT: plus("1099-sa", distribution_code="4"),
    Reason.MORTGAGE: lambda: owing(principal=750_001),
    Reason.SALES_TAX: lambda: Worked(PAY, LOAN, facts=[HOME]),
    Reason.LARGE_GIFTS: lambda: Worked(
        TAXED_PAY, facts=[fact(p.Giving, by_year={2024: 18_001_00})]
    ),
    Reason.MINIMUM_TAX: plus("1099-int", private_activity_interest=90_000),
    Reason.IDENTICAL_WAGERS: plus("w-2g", identical_wager_winnings=700),
    Reason.SCHOLARSHIP: plus("1098-t", w2(95_000), tuition_paid=900, scholarships=901),
    Reason.EDUCATION_CREDIT: plus("1098-t", w2(89_999), tuition_paid=900),
    Reason.MARKETPLACE: plus("1095-a"),
    Reason.SAVERS_CREDIT: lambda: Worked(w2(38_250, rows=box_12("D", 500))),
    Reason.EIC_WITH_A_CHILD: lambda: Worked(w2(49_000), children=[9]),
    Reason.ELDERLY_CREDIT: lambda: Worked(w2(17_000), people=(adult(born=date(1950, 6, 1)),)),
    Reason.YOUNG_FILER: lambda: Worked(PAY, people=(adult(born=date(2001, 6, 1)),)),
    Reason.NO_INCOME: lambda: Worked(statement("ssa-1099", net_benefits=15_000)),
    Reason.NEGATIVE_INCOME: lambda: Worked(statement("k-1", short_term_gain=-50)),
    Reason.CARRYOVER: lambda: Worked(
        statement("1099-b", aggregate_contracts=-50), w2(60_000, 2025), year=2025
    ),
    Reason.YEAR: lambda: Worked(year=2026),
}


@pytest.mark.parametrize("reason", Reason)
def test_each_reason_is_enough_for_no_return(reason):
    worked = CASES[reason]()
    assert (worked.reasons, worked.tax_return) == ([reason], None)


@pytest.mark.parametrize(
    "worked",
    [
        plus("1099-div", w2(206_550), section_199a_dividends=5),
        plus("1099-div", foreign_tax_paid=300),
        plus("5498", w2(146_000), roth_contributions=7_000),
        plus("1099-int", private_activity_interest=900),
        plus("1098-t", w2(90_000), tuition_paid=900),
        lambda: owing(principal=750_000),
        lambda: Worked(w2(38_251, rows=box_12("D", 500))),
        lambda: Worked(w2(14_000, rows=box_12("D", 500))),  # no tax to set a credit against
        plus(
            "1099-r",
            w2(30_000, rows=box_12("D", 500)),
            distribution_codes="7",
            gross_distribution=500,
        ),
        lambda: Worked(statement("ssa-1099", net_benefits=15_000, federal_tax_withheld=1_050)),
        lambda: Worked(w2(49_100), children=[9]),
        lambda: Worked(PAY, people=(adult(born=date(2000, 6, 1)),)),
    ],
)
def test_just_outside_a_reason_there_is_a_return(worked):
    assert worked().tax_return


def test_an_hsa_over_its_limit_means_no_return():
    terms = {"owner": ALEX, "kind": "hsa", "job": True, "has_family_cover": False}
    account = fact(p.HealthAccount, contributions=lambda year: 1, **terms)
    worked = Worked(w2(60_000, rows=box_12("W", 4_151)), facts=[account])
    assert worked.reasons == [Reason.EXCESS_SAVINGS]


def test_every_box_that_is_kept_out_exists():
    registry = Registry()
    for _, form, boxes in keep_out._BOXES:
        tables = [registry.family(form).table(year) for year in (2024, 2025)]
        assert [box for box in boxes.split() if not any(t.get(box) for t in tables)] == []


def test_every_tax_statement_of_these_years_is_read():
    from generator.forms import PACKAGES

    unread = PACKAGES.keys() - {form.FAMILY.id for form in statements._FORMS}
    assert unread <= {"1040", "w-2c", "1099-da", "pay-stub", "bank-statement"}
    assert min(Registry().family("1099-da").years) == 2026
