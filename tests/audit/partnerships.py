"""Schedule K-1."""

from tests.audit.rules import each_final, each_household, each_version, near

TRADE = ("ordinary_business_income", "rental_real_estate_income", "other_rental_income")
PORTFOLIO = ("interest_income", "ordinary_dividends", "royalties")
GAINS = ("short_term_gain", "long_term_gain", "section_1231_gain")


def under(k1, box, code):
    return k1.amount(*(f"{row}.amount" for row in k1.rows(box) if k1[f"{row}.code"] == code))


@each_version("k-1")
def a_k1_is_in_whole_dollars(k1):
    return all(k1.amount(name) % 1 == 0 for name in (*TRADE, *PORTFOLIO, *k1.money_fields()))


@each_version("k-1")
def a_capital_account_adds_up(k1):
    gained = k1.amount("capital.beginning", "capital.contributed", "capital.net_income")
    yield near(k1.amount("capital.ending", "capital.withdrawals"), gained)
    yield near(under(k1, "distributions", "A"), k1.amount("capital.withdrawals"))


@each_version("k-1")
def the_years_income_in_item_l_is_that_of_part_three(k1):
    income = k1.amount(*TRADE, *PORTFOLIO, *GAINS) + k1.total("other_income", "amount")
    costs = k1.amount("section_179_deduction", "foreign_tax_paid")
    costs += k1.total("other_deductions", "amount")
    untaxed = under(k1, "tax_exempt", "A") - under(k1, "tax_exempt", "C")
    return near(k1.amount("capital.net_income"), income - costs + untaxed)


@each_version("k-1")
def only_a_general_partners_share_is_self_employment_income(k1):
    share = k1.amount("ordinary_business_income") if k1["general_partner"] else 0
    return near(under(k1, "self_employment", "A"), share + k1.amount("guaranteed_for_services"))


@each_version("k-1")
def business_income_for_section_199a_omits_guaranteed_payments(k1):
    return near(under(k1, "other_information", "Z"), k1.amount(*TRADE))


@each_version("k-1")
def section_179_needs_a_profit(k1):
    if deduction := k1.amount("section_179_deduction"):
        yield deduction <= k1.amount(*TRADE, "guaranteed_payments")


@each_final("k-1", tolerates=0.25)
def most_partnerships_make_no_loss(k1):
    return all(k1.amount(name) >= 0 for name in TRADE)


@each_household()
def a_partners_capital_runs_on_from_year_to_year(household):
    for k1 in household.forms("k-1"):
        for last in household.forms("k-1", year=k1.year - 1, person=k1.person):
            if last["issuer.tin"] == k1["issuer.tin"]:
                yield near(k1.amount("capital.beginning"), last.amount("capital.ending")), [k1]
