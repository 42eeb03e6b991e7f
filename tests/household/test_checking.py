"""A checking account's months, beside the facts that they come from."""

from collections import Counter
from functools import cache, partial
from itertools import accumulate, pairwise

import pytest

from generator import plugin as p
from generator.forms import f1099_g, f1099_r
from generator.forms.bank_statement.withholding import tax_withheld
from generator.household.employment.paydays import banking_day
from generator.household.population import household
from tests.households import SEED, households

TAXES = ("federal_tax_withheld", "states.0.tax", "states.1.tax", "localities.0.tax")


@cache
def months(home, year=2025, account=0):
    withheld = partial(tax_withheld, home, year)
    return [home.all(p.Checking)[account].month(year, month, withheld) for month in range(1, 13)]


def total(home, *kinds, party=None):
    made = (each for month in months(home) for each in month.transactions)
    return sum(each.cents for each in made if each.kind in kinds and party in (None, each.party))


def some(condition, how_many=8):
    found = (home for home in households() if condition(home))
    return [next(found) for _ in range(how_many)]


def test_each_month_opens_where_the_last_closed_through_all_the_years():
    for home in households()[:25]:
        run = [month for year in p.YEARS for month in months(home, year)]
        assert all(before.closing == after.opening for before, after in pairwise(run))


def test_a_month_is_the_same_whether_or_not_others_were_worked_out():
    home = household(SEED, 3)
    alone = home.all(p.Checking)[0].month(2026, 11, partial(tax_withheld, home, 2026))
    assert alone == months(households()[3], 2026)[10]


def test_balances_stay_believable_and_an_overdraft_is_rare_and_charged_for():
    kinds, by_income = Counter(), sorted(households(), key=lambda home: home.income)
    for home in (*households()[:60], *by_income[:30], *by_income[-5:]):
        for month in months(home):
            days = [each.day for each in month.transactions]
            assert days == sorted(days)
            assert month.start <= days[0] <= days[-1] <= month.end
            assert all(banking_day(day, 1) == day for day in days)
            assert 0 < month.closing < home.income // 4
            found = {each.kind for each in month.transactions}
            balances = accumulate((t.cents for t in month.transactions), initial=month.opening)
            assert (min(balances) < 0) == ("overdraft fee" in found)
            kinds.update([*found, "months"])
    assert 0 < kinds["overdraft fee"] < kinds["months"] // 20
    assert kinds["transfer in"] < kinds["months"] // 3


def test_net_pay_and_social_security_all_arrive():
    for home in (*households()[:20], *some(lambda home: home.all(p.SocialSecurity))):
        pay = sum(check.net for job in home.all(p.Job) for check in job.paychecks(2025))
        benefits = (paid for each in home.all(p.SocialSecurity) for paid in each.payments(2025))
        assert total(home, "payroll") == pay
        assert total(home, "benefit") == sum(paid.net for paid in benefits)


def test_a_pension_arrives_less_every_tax_on_its_1099_r():
    def pensions(home):
        sent = p.issued(home, f1099_r.FAMILY, 2025)
        return [each.boxes for each in sent if each.source.fact.day.isoformat() == "2025-12-01"]

    for home in some(lambda home: any(form.cents("states.0.tax") for form in pensions(home))):
        net = sum(form.cents("gross_distribution") - form.cents(*TAXES) for form in pensions(home))
        assert total(home, "pension") == net


def test_unemployment_arrives_less_every_tax_on_its_1099_g():
    def claims(home):
        sent = (each.boxes for each in p.issued(home, f1099_g.FAMILY, 2025))
        return [form for form in sent if form.cents("unemployment_compensation")]

    for home in some(lambda home: any(form.cents(*TAXES) for form in claims(home))):
        paid = (f.cents("unemployment_compensation") - f.cents(*TAXES) for f in claims(home))
        assert total(home, "unemployment") == sum(paid)


def test_a_conversion_to_a_roth_ira_never_reaches_the_bank():
    def only_converts(home):
        moves = [ira.moves.get(2025) for ira in home.all(p.Ira)]
        return "conversion" in moves and len(p.retirement_distributions(home, 2025)) == 1

    assert [total(home, "retirement") for home in some(only_converts, 3)] == [0, 0, 0]


def test_a_business_banks_its_receipts_and_pays_its_expenses():
    for home in some(lambda home: len(home.all(p.Business)) == 1, 15):
        [business] = home.all(p.Business)
        clients = home.all(p.Client)
        banked = total(home, "customer", "takings")
        banked += sum(total(home, "payment", party=each.payer.name) for each in clients)
        banked += sum(tax_withheld(home, 2025, each) for each in clients)
        assert banked == business.receipts(2025)
        assert -total(home, "business card") == business.expenses(2025)


def test_a_year_of_mortgage_payments_is_the_lenders_books():
    def has_one_loan(home):
        return [loan.since.year < 2025 and not loan.until for loan in home.all(p.Mortgage)] == [
            True
        ]

    for home in some(has_one_loan, 25):
        books = home.all(p.Mortgage)[0].in_year(2025)
        owed = books.interest + books.opening - books.closing + books.escrow.deposits
        assert -total(home, "mortgage") == owed
        assert not total(home, "rent")


def test_interest_adds_up_to_the_accounts_year():
    for home in some(lambda home: home.all(p.Banking)[0].deposits[0].rate):
        account = home.all(p.Banking)[0].deposits[0]
        assert total(home, "interest") == sum(account.monthly_interest(2025)) > 0


@pytest.mark.parametrize("people", [(0, 0), (1,), (0, 1)], ids=str)
def test_a_further_account_gets_what_the_first_sends_it(people):
    numbers = (people[:at].count(person) for at, person in enumerate(people))
    demands = [
        p.Demand("bank-statement", *pair, (2025,)) for pair in zip(people, numbers, strict=True)
    ]
    home = household(SEED, 8, tuple(demands))
    first, other = home.all(p.Checking)
    assert [each.demand for each in (first, other) if each.demand] == demands
    for sent, got in zip(months(home), months(home, account=1), strict=True):
        [out] = (each for each in sent.transactions if each.number == other.deposit.number)
        [into] = (each for each in got.transactions if each.number == first.deposit.number)
        assert (out.day, -out.cents) == (into.day, into.cents)
        assert all(each.kind != "payroll" for each in got.transactions)
