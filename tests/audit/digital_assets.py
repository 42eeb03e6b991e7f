"""Form 1099-DA."""

from tests.audit.rules import each_version


@each_version("1099-da")
def a_token_code_has_a_vowel_which_no_real_one_does(sale):
    return sale.says("asset_code", r"^(?=.*[AEIOU])[A-Z\d]{9}$")


@each_version("1099-da")
def a_digital_assets_code_and_term_follow_its_dates(sale):
    bought, sold = sale.date("date_acquired"), sale.date("date_sold")
    if bought:
        is_long = (sold.year - 1, sold.month, sold.day) > (bought.year, bought.month, bought.day)
        yield (bool(sale["short_term"]), bool(sale["long_term"])) == (not is_long, is_long)
        yield sale["form_8949_code"] == ("GJ" if sale["basis_reported"] else "HK")[is_long]
    elif sold:
        yield sale["form_8949_code"] == "Y"


@each_version("1099-da")
def a_covered_digital_asset_was_bought_at_its_broker_since_2026(sale):
    if sale["date_sold"] and not sale["noncovered"]:
        bought = sale.date("date_acquired")
        yield bought and bought.year >= 2026 and not sale["date_transferred_in"]
        yield sale["basis_reported"] and sale["cost_basis"]


@each_version("1099-da")
def a_years_sum_of_sales_passes_its_threshold(form):
    for box, threshold in (("aggregate_stablecoins", 10_000), ("aggregate_nfts", 600)):
        if form[box]:
            yield form.amount("proceeds") > threshold and form["transactions"]
