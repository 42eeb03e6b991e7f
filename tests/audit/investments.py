"""Interest, dividends and sales. A "lot" is one row of a consolidated 1099."""

import re
from itertools import combinations

from tests.audit.law import PAYMENT_THRESHOLD, is_trading_day
from tests.audit.rules import at_most, each_final, each_household, each_version, grouped, near

SALES = ("1099-b", "lot")
CONTRACTS = ("closed_contracts", "open_contracts_start", "open_contracts_end")
SUMMARY_LINES = {
    "short_covered": "A",
    "short_noncovered": "B",
    "long_covered": "D",
    "long_noncovered": "E",
    "unknown_term": "X",
    "total": "ABDEX",
}
COLUMNS = ("proceeds", "cost_basis", "market_discount", "wash_sale_disallowed", "gain_or_loss")
BOND = r"\d%|\bdue\b|\bnotes?\b|\bbonds?\b(?!.*(fund|etf|index))"
FUND = r"fund|etf|index|growth|value|income|portfolio|trust|\bcap\b"
# Grantor trusts that hold metal, and partnerships, are outside the rules on reporting basis.
NEVER_COVERED = r"(gold|silver|platinum|metals?|bullion) (trust|shares)|\bL\.?P\b|partners"
MOST_COMMISSION = 10


def quantity(sale):
    found = re.match(r"[\d,.]+", sale["quantity"] or sale["description"] or "")
    return float(found[0].replace(",", "")) if found else None


def first_covered_year(sale):
    if sale.says("description", BOND):
        return 2014
    return 2012 if sale.says("description", FUND) else 2011


@each_version("1099-int")
def listed_accounts_add_up_to_their_boxes(form):
    if form.rows("accounts"):
        for box in ("interest_income", "early_withdrawal_penalty"):
            yield near(form.total("accounts", box), form.amount(box))


@each_version("1099-int")
def bond_boxes_do_not_come_from_a_credit_union(form):
    premiums = ("bond_premium", "treasury_bond_premium", "tax_exempt_bond_premium")
    if form.amount("market_discount", *premiums) or form["tax_exempt_cusip"]:
        yield not form.says("issuer.name", "credit union|savings|community bank")


@each_final("1099-div")
def foreign_tax_is_at_most_15_percent_of_dividends(form):
    if tax := form.amount("foreign_tax_paid"):
        yield tax <= 0.15 * form.amount("ordinary_dividends") + 0.05


@each_version("1099-div")
def a_fund_names_no_foreign_country(form):
    if form.amount("foreign_tax_paid") and form.says("issuer.name", r"\bfunds?\b"):
        yield not form["foreign_country"]


@each_version(*SALES)
def a_sale_is_in_the_tax_year_and_after_its_purchase(sale):
    if sale.amount("proceeds"):
        bought, sold = sale.date("date_acquired"), sale.date("date_sold")
        yield sold and sold.year == sale.year and (not bought or bought <= sold)


@each_version(*SALES)
def trades_fall_on_trading_days(sale):
    for name in ("date_acquired", "date_sold"):
        if day := sale.date(name):
            yield is_trading_day(day)


@each_version(*SALES)
def long_term_is_after_the_first_anniversary(sale):
    bought, sold = sale.date("date_acquired"), sale.date("date_sold")
    if bought and sold:
        is_long = (sold.year - 1, sold.month, sold.day) > (bought.year, bought.month, bought.day)
        yield sale["form_8949_code"] in (("D", "E") if is_long else ("A", "B"))


@each_version("1099-b")
def the_8949_code_agrees_with_the_checkboxes(sale):
    if sale.amount("proceeds"):
        code = sale["form_8949_code"]
        yield code in ("A", "B", "D", "E", "X")
        yield bool(sale["basis_reported"]) == (code in ("A", "D"))
        yield bool(sale["noncovered"]) or code in ("A", "D")
        yield bool(sale["gross_proceeds"]) != bool(sale["net_proceeds"])
        term = (bool(sale["short_term"]), bool(sale["long_term"]))
        may_be_blank = sale["noncovered"] and not any(term)
        yield may_be_blank or term == (code in ("A", "B"), code in ("D", "E"))


@each_version(*SALES)
def a_covered_sale_has_its_basis_and_a_recent_purchase(sale):
    if sale["form_8949_code"] in ("A", "D"):
        bought = sale.date("date_acquired")
        yield sale["cost_basis"] is not None and (not bought or bought.year >= 2011)


@each_version(*SALES)
def a_security_bought_since_2011_is_covered(sale):
    code, bought = sale["form_8949_code"], sale.date("date_acquired")
    if code in ("B", "E") and not sale.says("description", NEVER_COVERED):
        yield code == "E" and (not bought or bought.year < first_covered_year(sale))


@each_version(*SALES)
def one_share_has_one_purchase_date(sale):
    if sale.says("date_acquired", "various"):
        yield quantity(sale) != 1


@each_version(*SALES)
def a_wash_sale_is_within_a_loss(sale):
    if disallowed := sale.amount("wash_sale_disallowed"):
        yield at_most(disallowed, sale.amount("cost_basis") - sale.amount("proceeds"))


@each_version(*SALES)
def market_discount_is_within_the_gain_on_a_bond(sale):
    if discount := sale.amount("market_discount"):
        gain = sale.amount("proceeds") - sale.amount("cost_basis")
        yield sale.says("description", BOND) and at_most(discount, gain)


@each_version("lot")
def a_lots_gain_is_proceeds_less_basis_plus_wash_sale(lot):
    if lot["cost_basis"] is not None:
        gain = lot.amount("proceeds", "wash_sale_disallowed") - lot.amount("cost_basis")
        yield near(lot.amount("gain_or_loss"), gain)


@each_version("1099-b")
def contracts_add_up_and_share_no_form_with_a_sale(form):
    if any(form.amount(box) for box in (*CONTRACTS, "aggregate_contracts")):
        closed, at_start, at_end = (form.amount(box) for box in CONTRACTS)
        yield near(form.amount("aggregate_contracts"), closed - at_start + at_end)
        yield not (form.amount("proceeds") or form["date_sold"])


@each_version("misc section")
def a_misc_section_has_only_what_must_be_reported(part):
    least = {"royalties": 10, "substitute_payments": 10}
    for name, threshold in (least | {"other_income": PAYMENT_THRESHOLD[part.year]}).items():
        if amount := part.amount(name):
            yield amount >= threshold


@each_version("1099-consolidated")
def lots_add_up_to_the_summary_of_sales(form):
    lots = {lot: form.values[f"{lot}.form_8949_code"] for lot in form.rows("lots")}
    for line, codes in SUMMARY_LINES.items():
        for column in COLUMNS:
            form.read.clear()
            cells = [f"{lot}.{column}" for lot, code in lots.items() if code in codes]
            yield near(form.amount(f"sales.{line}.{column}"), form.amount(*cells))


@each_household()
def a_security_has_one_name_and_one_price_range_a_day(household):
    sales = [sale for sale in household.forms(*SALES) if sale["cusip"] and quantity(sale)]
    for lots in grouped(sales, lambda sale: sale["cusip"]):
        if len(lots) == 1:
            continue
        yield len({re.sub(r"^\S+ (sh\.|face) ", "", lot["description"]) for lot in lots}) == 1, lots
        trades = [
            (lot.date(day), lot.amount(box) / quantity(lot), lot)
            for lot in lots
            for day, box in (("date_acquired", "cost_basis"), ("date_sold", "proceeds"))
            if lot.date(day) and lot.amount(box)
        ]
        for (day, price, lot), (other_day, other_price, other) in combinations(trades, 2):
            if day == other_day:
                commission = MOST_COMMISSION / min(quantity(lot), quantity(other))
                yield near(price, other_price, 0.1 * price + commission), [lot, other]


@each_final("1099-consolidated", tolerates=0.3)
def most_brokerage_accounts_have_no_wash_sale(form):
    return not form.amount("sales.total.wash_sale_disallowed")


@each_final("1099-consolidated", tolerates=0.85)
def many_brokerage_accounts_have_no_sale(form):
    return not form.amount("sales.total.proceeds")


@each_household()
def an_accounts_income_is_reported_once(household):
    for form in ("1099-int", "1099-div"):
        numbered = [each for each in household.forms(form) if each["account_number"]]
        for same in grouped(numbered, lambda each: (each.year, each["account_number"])):
            yield len(same) == 1, same
