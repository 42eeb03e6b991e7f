"""Rules of one shape on many forms: parts and wholes, companions, choices and thresholds."""

from tests.audit.law import BACKUP_RATE, PAYMENT_THRESHOLD, words
from tests.audit.rules import at_most, each_final, each_version, near

# Form, the boxes that are added up, and the box that holds them.
PARTS = [
    ("w-2", "nonqualified_plans", "wages"),
    ("w-2", "federal_tax_withheld", "wages"),
    ("w-2", "social_security_tips", "medicare_wages"),
    ("1099-int", "private_activity_interest", "tax_exempt_interest"),
    ("1099-int", "investment_expenses", "interest_income"),
    ("1099-int", "foreign_tax_paid", "interest_income"),
    ("1099-int", "bond_premium", "interest_income"),
    ("1099-int", "treasury_bond_premium", "treasury_interest"),
    ("1099-int", "tax_exempt_bond_premium", "tax_exempt_interest"),
    (
        "1099-div",
        "qualified_dividends section_199a_dividends investment_expenses",
        "ordinary_dividends",
    ),
    ("1099-div", "section_897_dividends", "ordinary_dividends"),
    (
        "1099-div",
        "unrecaptured_1250_gain section_1202_gain collectibles_gain",
        "capital_gain_distributions",
    ),
    ("1099-div", "section_897_gain", "capital_gain_distributions"),
    ("1099-div", "private_activity_dividends", "exempt_interest_dividends"),
    ("oid section", "acquisition_premium", "original_issue_discount"),
    ("k-1", "qualified_dividends", "ordinary_dividends"),
    ("k-1", "guaranteed_for_services guaranteed_for_capital", "guaranteed_payments"),
    ("k-1", "unrecaptured_1250_gain", "section_1231_gain"),
    ("1099-nec", "cash_tips", "nonemployee_compensation"),
    ("1099-nec", "overtime_compensation", "nonemployee_compensation"),
    ("1099-misc", "cash_tips", "other_income"),
    ("1099-misc", "overtime_compensation", "other_income"),
    ("1099-k", "card_not_present", "gross_amount"),
    ("1099-k", "cash_tips", "gross_amount"),
    ("1099-r", "capital_gain", "taxable_amount"),
    ("1099-r", "taxable_amount", "gross_distribution"),
    ("1099-r", "employee_contributions unrealized_appreciation", "gross_distribution"),
    ("1099-r", "in_plan_rollover_amount", "gross_distribution"),
    ("1099-r", "excess_contribution_earnings", "gross_distribution"),
    ("1099-sa", "excess_contribution_earnings", "gross_distribution"),
    ("5498", "life_insurance_cost", "ira_contributions"),
    ("5498", "specified_assets_value", "fair_market_value"),
]

# Form, a box, and the box that must be filled with it.
COMPANIONS = [
    ("1099-int", "foreign_country", "foreign_tax_paid"),
    ("1099-int", "tax_exempt_cusip", "tax_exempt_interest"),
    ("1099-div", "foreign_country", "foreign_tax_paid"),
    *((form, "cash_tips", "occupations.0.code") for form in ("1099-nec", "1099-misc", "1099-k")),
    *((form, "occupations.0.code", "cash_tips") for form in ("1099-nec", "1099-misc", "1099-k")),
    ("1099-g", "refund_year", "state_tax_refund"),
    ("1099-g", "business_refund", "state_tax_refund"),
    ("1099-k", "filer_is_facilitator", "settlement_entity.name"),
    ("1099-k", "settlement_entity.name", "filer_is_facilitator"),
    ("1099-k", "payment_card", "merchant_category_code"),
    ("1099-r", "percent_of_total_distribution", "total_distribution"),
    ("1099-r", "unrealized_appreciation", "gross_distribution"),
    ("1099-r", "annuity_percent", "annuity_value"),
    ("1098", "mortgage_interest", "outstanding_principal"),
    ("1098", "mortgage_interest", "origination_date"),
    ("1098", "other_amount", "other_description"),
    ("5498", "roth_conversion", "is_roth"),
    ("5498", "roth_contributions", "is_roth"),
    ("5498", "sep_contributions", "is_sep"),
    ("5498", "simple_contributions", "is_simple"),
    ("5498", "rmd_amount", "rmd_required"),
    ("5498", "rmd_date", "rmd_required"),
    ("5498", "postponed_contribution", "postponed_code"),
    ("5498", "postponed_year", "postponed_contribution"),
    ("5498", "repayments", "repayment_code"),
    ("5498", "repayment_code", "repayments"),
    ("5498", "specified_assets_value", "specified_assets_codes"),
    ("5498", "specified_assets_codes", "specified_assets_value"),
]

# Form, and boxes of which exactly one is filled.
CHOICES = [
    ("1099-k", "filer_is_settlement_entity filer_is_facilitator"),
    ("1099-k", "payment_card third_party_network"),
    ("1099-sa", "is_hsa is_archer_msa is_medicare_msa"),
    ("5498", "is_ira is_sep is_simple is_roth"),
    ("1098", "same_address property_address"),
    ("k-1", "general_partner limited_partner"),
    ("k-1", "domestic_partner foreign_partner"),
]

# The payments on which a form's backup withholding is taken.
PAYMENTS = {
    "1099-int": words("interest_income treasury_interest tax_exempt_interest"),
    "1099-div": words(
        "ordinary_dividends capital_gain_distributions nondividend_distributions cash_liquidation"
        " noncash_liquidation exempt_interest_dividends"
    ),
    "1099-b": words("proceeds bartering aggregate_contracts"),
    "1099-nec": words("nonemployee_compensation"),  # A golden parachute is a part of it.
    "1099-misc": words(
        "rents royalties other_income fishing_boat_proceeds medical_payments substitute_payments"
        " crop_insurance_proceeds attorney_proceeds fish_purchased golden_parachute"
        " nonqualified_deferred_compensation"
    ),
    "1099-k": words("gross_amount"),
    "1099-da": words("proceeds"),
    "misc section": words("royalties other_income substitute_payments"),
    "oid section": words("other_periodic_interest"),  # Discount is not paid in cash.
}
MAY_BE_NEGATIVE = ("gain_or_loss", "_contracts", "contracts_start", "contracts_end")
NEGATIVE_BY_FORM = {
    "k-1": ("business_income", "estate_income", "_gain", "net_income", ".amount"),
    # A row of Schedule B may take bond premium off, and Form 8960 takes a business out.
    "1040": ("gain", ".amount", "active_business_adjustment", "investment_income"),
    "bank-statement": ("balance",),
}


def is_filled(form, name):
    return form[name] not in (None, False, "0.00")


@each_version()
def only_a_gain_or_loss_is_negative(form):
    results = NEGATIVE_BY_FORM.get(form.form, MAY_BE_NEGATIVE)
    amounts = [name for name in form.money_fields() if not name.endswith(results)]
    return not any(form[name] for name in amounts if (form.values[name] or "").startswith("-"))


@each_version(*{form for form, _, _ in PARTS})
def a_part_is_within_its_whole(form):
    for name, parts, whole in PARTS:
        form.read.clear()
        if name == form.form and (part := form.amount(*parts.split())):
            yield at_most(part, form.amount(whole))


@each_version(*{form for form, _, _ in COMPANIONS})
def a_box_has_its_companion(form):
    for name, box, companion in COMPANIONS:
        form.read.clear()
        if name == form.form and is_filled(form, box):
            yield is_filled(form, companion)


@each_version(*{form for form, _ in CHOICES})
def one_box_of_a_choice_is_filled(form):
    for name, choice in CHOICES:
        if name == form.form:
            yield sum(is_filled(form, box) for box in choice.split()) == 1


@each_version()
def the_printed_year_is_the_tax_year(form):
    if form["calendar_year"]:
        return int(form["calendar_year"]) % 100 == form.year % 100
    return None


@each_version(*PAYMENTS)
def backup_withholding_is_at_most_24_percent(form):
    """It may be less, where it applied for part of the year."""
    if withheld := form.amount("federal_tax_withheld"):
        yield withheld <= BACKUP_RATE * form.amount(*PAYMENTS[form.form]) + 0.5


@each_version("1099-nec", "1099-misc", "1099-b", "1099-da", "misc section")
def backup_withholding_on_a_payment_is_24_percent(form):
    if withheld := form.amount("federal_tax_withheld"):
        yield near(withheld, BACKUP_RATE * form.amount(*PAYMENTS[form.form]), within=0.5)


@each_final(*PAYMENTS, tolerates=0.05)
def backup_withholding_is_rare(form):
    return not form.amount("federal_tax_withheld")


@each_final(
    *words("w-2 1099-int 1099-div 1099-nec 1099-misc 1099-g 1099-r 1098 1098-e"), tolerates=0.05
)
def a_form_usually_reaches_its_reporting_threshold(form):
    """A payer may send a form below the threshold, and must if it withheld anything."""
    if form.part or form.amount("federal_tax_withheld", "medicare_tax") or form["direct_sales"]:
        return None
    threshold = 600 if form.form.startswith("1098") else 10
    if form.form in ("w-2", "1099-nec", "1099-misc"):
        threshold = PAYMENT_THRESHOLD[form.year]
    if form.amount("attorney_proceeds", "fish_purchased"):
        threshold = 600
    if form.amount("royalties", "substitute_payments", "fishing_boat_proceeds"):
        threshold = 10
    amounts = [name for name in form.money_fields() if "." not in name]
    return form.amount(*set(amounts) - {"outstanding_principal", "other_amount"}) >= threshold
