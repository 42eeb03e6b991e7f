from collections import defaultdict
from functools import cache
from itertools import count

import pytest

from generator.household.investments.holdings import Holding
from generator.household.investments.trading import Trader
from generator.plugin import YEARS, InvestmentAccount, Stream, is_trading_day
from generator.world.securities import security
from tests.households import facts


def accounts():
    return [account for _, account in facts(InvestmentAccount, 1500)]


@cache
def yearly_sales():
    """Each account's sales, year by year."""
    return [(account, [account.sales(year) for year in YEARS]) for account in accounts()]


def all_sales():
    return [sale for _, years in yearly_sales() for sales in years for sale in sales]


def test_holdings_last_from_year_to_year_and_always_pay_enough_to_report():
    for account in accounts()[:200]:
        for ledger_of in (account.dividends, account.interest)[: 1 + account.earns_interest]:
            ledgers = {year: ledger_of(year) for year in YEARS}
            assert len({frozenset(p.security for p in each) for each in ledgers.values()}) == 1
            assert len({sum(p.cents for p in each) for each in ledgers.values()}) > 1
            for year, ledger in ledgers.items():
                assert sum(paid.cents for paid in ledger) >= 10_00
                assert all(p.cents > 0 and p.day.year == year for p in ledger)
                assert all(is_trading_day(paid.day) for paid in ledger)


def test_a_bond_pays_the_coupon_in_its_name():
    bonds = [held for account in accounts() for held in account.bonds()]
    assert len(bonds) > 100
    for held in bonds:
        percent = float(held.security.name.split()[-2].removesuffix("%"))
        paid = sum(each.cents for each in held.payouts(2025) if "interest" in each.kind)
        assert abs(paid - held.value * percent / 100) < 12


def test_one_share_has_one_purchase_date():
    merged = [sale for sale in all_sales() if sale.bought is None and sale.code != "X"]
    assert len(merged) > 100
    assert min(sale.quantity for sale in merged) >= 2_000


def test_a_security_has_one_price_a_day_whoever_buys_or_sells_it():
    prices = defaultdict(list)
    for sale in all_sales():
        prices[sale.security.cusip, sale.sold].append(sale.proceeds / sale.quantity)
        if sale.bought and sale.basis and sale.code != "A":  # a wash sale adds to a basis
            prices[sale.security.cusip, sale.bought].append(sale.basis / sale.quantity)
    assert sum(len(each) > 1 for each in prices.values()) > 1000
    # Commissions make up the difference.
    assert max(max(each) / min(each) for each in prices.values()) < 1.012


def test_stock_bought_since_2011_is_covered_and_nothing_older_is():
    dated = [sale for sale in all_sales() if sale.bought and "stock" in sale.security.kind.split()]
    assert {sale.code for sale in dated} == {"A", "D", "E"}
    assert all((sale.code == "E") == (sale.bought.year < 2011) for sale in dated)


def test_most_accounts_have_no_wash_sale_and_many_no_sale_at_all():
    years = [sales for account, each in yearly_sales() if account.is_consolidated for sales in each]
    assert 0.2 < sum(not sales for sales in years) / len(years) < 0.4
    assert 0.04 < sum(any(s.wash_sale for s in sales) for sales in years) / len(years) < 0.25


def test_a_loss_is_washed_exactly_when_shares_that_outlast_it_were_bought_within_30_days():
    washes = 0
    for account, years in yearly_sales():
        lots_of = defaultdict(list)
        for sale in (sale for sales in years for sale in sales if account.is_consolidated):
            lots_of[sale.security].append(sale)
        for lots in lots_of.values():
            for sale in (each for each in lots if each.basis and each.basis > each.proceeds):
                kept = [each for each in lots if each.bought and each.sold > sale.sold]
                back = [each for each in kept if abs((each.bought - sale.sold).days) <= 30]
                assert bool(back) == bool(sale.wash_sale and sale.code == "A")
                assert not sale.wash_sale or 0 < (sale.bought_back - sale.sold).days <= 30
                for each in back:
                    washes += 1
                    share = each.quantity / sale.quantity
                    assert abs(sale.wash_sale - share * (sale.basis - sale.proceeds)) <= 1
                    cost = each.security.price_on(each.bought) * each.quantity // 1000
                    assert 0 <= each.basis - sale.wash_sale - cost <= 6_95
    assert washes > 50


def test_shares_of_lots():
    sales = all_sales()
    assert {sale.code for sale in sales} == set("ABDEX")
    assert {sale.code for sale in sales if sale.wash_sale} == {"A", "D"}
    assert {sale.code for sale in sales if sale.market_discount} == {"A", "D"}
    assert 0.88 < sum(sale.code in "AD" for sale in sales) / len(sales) < 0.96
    assert {sale.security.kind for sale in sales if sale.market_discount} == {
        "bond",
        "foreign bond",
    }


def test_a_year_can_hold_thousands_of_sales():
    sales = Trader(Stream(1), 2025, 900_00, 0, True, count()).sales(3000, [], washes=True)
    assert len(sales) in (3000, 3001)
    assert len({sale.security for sale in sales}) == len({sale.security.cusip for sale in sales})


def test_a_zero_coupon_bond_grows_at_its_yield_to_its_face_value():
    for kind in ("zero bond", "treasury zero bond", "municipal zero bond"):
        bond = security(kind, 7)
        held, rate = Holding(bond, 10_000_00), bond.rate / 10_000
        assert " 0% " in bond.name
        gains = [next(held.accruals(year)).cents for year in range(2024, bond.matures + 1)]
        first_worth = 10_000_00 / (1 + rate) ** len(gains)
        assert gains[0] == pytest.approx(rate * first_worth, abs=2)
        assert first_worth + sum(gains) == pytest.approx(10_000_00, abs=50)


def test_only_a_consolidated_statement_has_discount_or_other_income_to_report():
    having = [each for each in accounts() if each.accruals(2025) or each.other_income(2025)]
    assert having and all(each.is_consolidated for each in having)
