"""A statement's identities, ties and discrepancies. Its pages are tested beside this file."""

from dataclasses import replace
from datetime import date

import pytest

from generator.forms.bank_statement import FAMILY
from generator.forms.bank_statement.descriptions import _WORDS, names_no_source
from generator.forms.bank_statement.rows import read_rows
from generator.forms.bank_statement.ties import FOLLOWS, SOURCED
from generator.plugin import UNNAMED_DEPOSITS, Boxes, row_values
from tests.households import (
    assert_each_identity_can_fail,
    broken_rules,
    broken_ties,
    listed,
    population,
)

# Worked out on paper.
ROWS = [
    (1, "ELM LENDING MTG PMT 7788", None, 1_200_00, 800_00),
    (12, "OAK TOOLS LLC PAYROLL", 2_500_00, None, 3_300_00),
    (22, "MOBILE DEPOSIT", 40_00, None, 3_340_00),
    (31, "INTEREST PAYMENT", 1_00, None, 3_341_00),
]
PARTS = ("date", "description", "deposit", "withdrawal", "balance")
DECEMBER = {
    **{"period_start": date(2025, 12, 1), "period_end": date(2025, 12, 31)},
    **{"opening_balance": 2_000_00, "closing_balance": 3_341_00, "average_balance": 2_425_84},
    **{"total_deposits": 2_541_00, "total_withdrawals": 1_200_00},
    **{"interest_paid": 1_00, "interest_paid_ytd": 11_50, "account_number": "XXXX4321"},
    **row_values(
        "transactions",
        (dict(zip(PARTS, (date(2025, 12, day), *rest), strict=True)) for day, *rest in ROWS),
    ),
}


def breaks(other, *others, mine=DECEMBER, **options):
    return bool(broken_ties(FAMILY, mine, other, others, **options))


def gaps(values):
    found = {tie.rule: tie.gap(Boxes(values, 2025), []) for tie in FAMILY.ties if not tie.other}
    return {rule: cents for rule, cents in found.items() if cents}


def test_each_identity_can_fail():
    amounts = [name for name, value in DECEMBER.items() if type(value) is int]
    left_to_ties = ("opening_balance", "interest_paid_ytd")
    faults = [{name: DECEMBER[name] + 1} for name in amounts if name not in left_to_ties]
    faults += [
        {"period_start": date(2025, 12, 2)},
        {"period_end": None},
        {"transactions.3.date": date(2026, 1, 1)},
        {"transactions.1.withdrawal": 1_00, "transactions.1.deposit": 2_501_00},
        {"interest_paid_ytd": 99},
    ]
    assert_each_identity_can_fail(FAMILY, DECEMBER, faults)


def test_balances_that_are_off_from_one_row_on_break_one_tie_and_no_identity():
    raised = ("transactions.2.balance", "transactions.3.balance", "closing_balance")
    forged = DECEMBER | {name: DECEMBER[name] + 310_00 for name in raised}
    forged["average_balance"] += 100_00
    assert not gaps(DECEMBER)
    assert gaps(DECEMBER | {"opening_balance": 2_000_01}) == {FOLLOWS: -1}
    assert gaps(forged) == {FOLLOWS: 310_00}
    assert not broken_rules(FAMILY, forged)


@pytest.mark.parametrize(("cents", "gap"), [(1_999_99, None), (2_000_00, 2_000_00)])
def test_a_deposit_with_no_source_breaks_its_tie_from_2000_dollars(cents, gap):
    assert gaps(DECEMBER | {"transactions.2.deposit": cents}).get(SOURCED) == gap


def test_only_the_unnamed_deposits_read_as_having_no_source():
    for kind, wordings in _WORDS.items():
        for words in wordings:
            text = words.replace("{ref}", "1234567").replace("{party}", "Cash Deposit Co")
            assert names_no_source(text) == (kind in UNNAMED_DEPOSITS), text


def test_a_statement_joins_the_one_before():
    november = {"period_end": date(2025, 11, 30), "account_number": "XXXX4321"}
    november |= {"closing_balance": 2_000_00, "interest_paid_ytd": 10_50}
    assert not breaks("bank-statement", november)
    for fault in ({"closing_balance": 2_000_01}, {"interest_paid_ytd": 10_51}):
        assert breaks("bank-statement", november | fault)
        assert not breaks("bank-statement", november | fault | {"account_number": "XXXX9999"})
        assert not breaks("bank-statement", november | fault | {"period_end": date(2025, 10, 31)})


def test_january_joins_december_and_starts_its_interest_again():
    january = {"period_start": date(2026, 1, 1), "account_number": "XXXX4321"}
    january |= {"opening_balance": 3_341_00, "interest_paid": 90, "interest_paid_ytd": 90}
    when = {"year": 2026, "years_back": 1}
    assert not breaks("bank-statement", DECEMBER, mine=january, **when)
    for fault in ({"opening_balance": 3_341_01}, {"interest_paid_ytd": 12_40}):
        assert breaks("bank-statement", DECEMBER, mine=january | fault, **when)


def test_a_stubs_net_pay_must_arrive_on_its_day_from_its_employer():
    stub = {"issuer.name": "Oak Tools LLC", "pay_date": date(2025, 12, 12), "net_pay": 2_500_00}
    stub["deposit_account"] = "4321"
    assert not breaks("pay-stub", stub, stub | {"pay_date": date(2025, 11, 28)})
    for fault in ({"net_pay": 2_500_01}, {"pay_date": date(2025, 12, 11)}, {"issuer.name": "Ash"}):
        assert breaks("pay-stub", stub | fault)
        assert not breaks("pay-stub", stub | fault | {"deposit_account": "9999"})


def test_decembers_interest_to_date_is_the_accounts_on_the_1099_int():
    form = {"interest_income": 300_00, "accounts.0.number": "XXXXXX4321"}
    assert not breaks("1099-int", form | {"accounts.0.interest_income": 11_50})
    assert breaks("1099-int", form | {"accounts.0.interest_income": 11_51})
    assert breaks("1099-int", form | {"accounts.0.interest_income": 11_49})
    assert not breaks("1099-int", {"interest_income": 300_00})
    assert breaks("1099-int", {"interest_income": 11_49})


def test_a_mortgage_payment_fits_its_loans_1098():
    form = {"issuer.name": "Elm Lending", "account_number": "55-7788"}
    form |= {"mortgage_interest": 9_000_00, "outstanding_principal": 180_000_00}
    assert not breaks("1098", form)
    for fault in ({"mortgage_interest": 14_400_01}, {"outstanding_principal": 14_399_99}):
        assert breaks("1098", form | fault)
        assert not breaks("1098", form | fault | {"account_number": "55-9999"})


def test_in_a_clean_statement_every_large_deposit_names_a_payer_or_an_account():
    small = 0
    for _, boxes, details in population("bank-statement", 2025, 300):
        assert not gaps(boxes.values)
        assert not broken_rules(FAMILY, boxes.values)
        for row, made in zip(read_rows(boxes), details.transactions, strict=True):
            small += names_no_source(row.description)
            if row.deposit >= 2_000_00:
                source = made.party.upper() or made.number[-4:]
                assert source and source in row.description.upper()
    assert small


@pytest.mark.parametrize("tag", FAMILY.plants)
def test_a_planted_discrepancy_breaks_its_own_tie_by_its_amount_and_nothing_else(tag):
    for case, *_ in population("bank-statement", 2025, 300)[::2]:
        tagged = replace(case, tags=frozenset([tag]))
        values = FAMILY.draw(tagged).values
        assert gaps(values) == FAMILY.plants[tag](tagged)
        assert not broken_rules(FAMILY, values)


def test_listed_statements_keep_their_account_from_month_to_month_and_year_to_year():
    statements = [
        {"form": "bank-statement", "person": person, "year": int(period[:4]), "period": period}
        for person in (0, 1)
        for period in ("2024-12", "2025-01")
    ]
    for home in listed(statements, 6):
        by_account = {}
        for [each] in home:
            by_account.setdefault(each.boxes.text("account_number"), []).append(each.boxes)
        assert len(by_account) == 2
        for december, january in by_account.values():
            assert december.cents("closing_balance") == january.cents("opening_balance")
