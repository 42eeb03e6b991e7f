"""Statements that call for a form, a worksheet or a fact that no return here has."""

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft, refuse

# Each reason, with the form and the boxes that bring it.
# fmt: off
_BOXES = [
    ("dependent care benefits (Form 2441)", "w-2", "dependent_care_benefits"),
    ("rare pay on a W-2", "w-2", "allocated_tips nonqualified_plans statutory_employee"),
    ("farming (Schedule F)", "1099-misc", "crop_insurance_proceeds"),
    ("farming (Schedule F)", "1099-g", "agriculture_payments market_gain"),
    ("rare business income", "1099-nec", "golden_parachute"),
    ("rare business income", "1099-misc",
     "golden_parachute nonqualified_deferred_compensation attorney_proceeds"),
    ("rare business income", "1099-g", "business_refund"),
    ("gains at special rates (Schedule D Tax Worksheet)", "1099-div",
     "unrecaptured_1250_gain section_1202_gain collectibles_gain"),
    ("a sale that its statement does not settle", "1099-div",
     "cash_liquidation noncash_liquidation"),
    ("a sale that its statement does not settle", "1099-b", "market_discount"),
    ("section 1256 contracts (Form 6781)", "1099-b", "closed_contracts aggregate_contracts"),
    ("special pension rules", "1099-r", "capital_gain unrealized_appreciation"),
    ("IRA basis or a conversion (Form 8606)", "5498",
     "roth_conversion recharacterized_contributions life_insurance_cost"),
    ("an IRA repayment or late contribution", "5498", "repayments"),
    ("an MSA, or a rare HSA payout", "1099-sa", "is_archer_msa is_medicare_msa"),
    ("a mortgage over the limit, or refunded interest", "1098", "interest_refund"),
    ("identical wagers", "w-2g", "identical_wager_winnings"),
    ("a taxable scholarship, or refunded tuition", "1098-t",
     "prior_year_adjustment prior_year_scholarship_adjustment insurance_refund"),
]
# fmt: on
_RARE_BOX_12_CODES = ("A", "B", "M", "N", "T", "Z")
_PLAIN_PENSION_CODES = ("1", "2", "4", "7", "G", "Q")
_PLAIN_HSA_CODES = ("1", "3")  # normal, and disability
_MOST_MORTGAGE_DEBT = 750_000_00


def check_statements(draft: Draft) -> None:
    statements = draft.statements
    for reason, form, boxes in _BOXES:
        refuse(statements.has(form, *boxes.split()), reason)
    refuse(statements.box_12(*_RARE_BOX_12_CODES), "rare pay on a W-2")
    refuse(
        any(business.trade.name == "farming" for business in draft.household.all(p.Business)),
        "farming (Schedule F)",
    )
    for _, boxes_of in statements.of("1099-r"):
        code = boxes_of.text("distribution_codes")
        is_into_roth = code == "G" and boxes_of.cents("taxable_amount")
        refuse(code not in _PLAIN_PENSION_CODES or is_into_roth, "special pension rules")
    for _, boxes_of in statements.of("1099-sa"):
        is_plain = boxes_of.text("distribution_code") in _PLAIN_HSA_CODES
        refuse(not is_plain, "an MSA, or a rare HSA payout")
    for _, boxes_of in statements.of("1098-t"):
        is_taxable = boxes_of.cents("scholarships") > boxes_of.cents("tuition_paid")
        refuse(is_taxable, "a taxable scholarship, or refunded tuition")
    refuse(
        _mortgage_debt(draft) > _MOST_MORTGAGE_DEBT,
        "a mortgage over the limit, or refunded interest",
    )
    refuse(_pays_into_an_ira_late(draft), "an IRA repayment or late contribution")


def _mortgage_debt(draft: Draft) -> int:
    """A loan that changed hands in the year is on two statements, and counts once."""
    owed: dict[p.Address, int] = {}
    for source, boxes in draft.statements.of("1098"):
        home = source.fact.home.address
        owed[home] = max(owed.get(home, 0), boxes.cents("outstanding_principal"))
    return sum(owed.values())


def _pays_into_an_ira_late(draft: Draft) -> bool:
    """Such a contribution counts for this year, though only next year's Form 5498 shows it."""
    return any(ira.year(draft.year + 1).postponed for ira in draft.household.all(p.Ira))
