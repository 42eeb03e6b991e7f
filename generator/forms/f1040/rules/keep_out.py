"""Statements that call for a form, a worksheet or a fact that no return here has."""

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.reasons import Reason

# Each reason, with the form and the boxes that bring it.
# fmt: off
_BOXES = [
    (Reason.DEPENDENT_CARE, "w-2", "dependent_care_benefits"),
    (Reason.RARE_PAY, "w-2", "allocated_tips nonqualified_plans statutory_employee"),
    (Reason.FARMING, "1099-misc", "crop_insurance_proceeds"),
    (Reason.FARMING, "1099-g", "agriculture_payments market_gain"),
    (Reason.RARE_BUSINESS_INCOME, "1099-nec", "golden_parachute"),
    (Reason.RARE_BUSINESS_INCOME, "1099-misc",
     "golden_parachute nonqualified_deferred_compensation attorney_proceeds"),
    (Reason.RARE_BUSINESS_INCOME, "1099-g", "business_refund"),
    (Reason.SPECIAL_GAINS, "1099-div",
     "unrecaptured_1250_gain section_1202_gain collectibles_gain"),
    (Reason.UNSETTLED_SALE, "1099-div",
     "cash_liquidation noncash_liquidation"),
    (Reason.UNSETTLED_SALE, "1099-b", "market_discount"),
    (Reason.CONTRACTS, "1099-b", "closed_contracts aggregate_contracts"),
    (Reason.SPECIAL_PENSION, "1099-r", "capital_gain unrealized_appreciation"),
    (Reason.IRA_BASIS, "5498",
     "roth_conversion recharacterized_contributions life_insurance_cost"),
    (Reason.LATE_IRA, "5498", "repayments"),
    (Reason.RARE_HEALTH_PAYOUT, "1099-sa", "is_archer_msa is_medicare_msa"),
    (Reason.MORTGAGE, "1098", "interest_refund"),
    (Reason.IDENTICAL_WAGERS, "w-2g", "identical_wager_winnings"),
    (Reason.SCHOLARSHIP, "1098-t",
     "prior_year_adjustment prior_year_scholarship_adjustment insurance_refund"),
    (Reason.SPECIAL_GAINS, "k-1", "collectibles_gain unrecaptured_1250_gain section_1231_gain"),
    (Reason.FOREIGN_TAX, "k-1", "has_schedule_k3 foreign_tax_paid"),
    (Reason.MINIMUM_TAX, "k-1", "amt_items.0.amount"),
    (Reason.PARTNERSHIP, "k-1", "publicly_traded guaranteed_for_services section_179_deduction "
     "other_income.0.amount other_deductions.0.amount credits.0.amount"),
]
# fmt: on
_RARE_BOX_12_CODES = ("A", "B", "M", "N", "T", "Z")
_PLAIN_PENSION_CODES = ("1", "2", "4", "7", "G", "Q")
_PLAIN_HSA_CODES = ("1", "3")  # normal, and disability
_MOST_MORTGAGE_DEBT = 750_000_00


def check_statements(draft: Draft) -> None:
    statements = draft.statements
    for reason, form, boxes in _BOXES:
        draft.refuse(statements.has(form, *boxes.split()), reason)
    draft.refuse(statements.coded("w-2", "box12", *_RARE_BOX_12_CODES), Reason.RARE_PAY)
    draft.refuse(
        any(business.trade.name == "farming" for business in draft.household.all(p.Business)),
        Reason.FARMING,
    )
    for _, boxes_of in statements.of("1099-r"):
        code = boxes_of.text("distribution_codes")
        is_into_roth = code == "G" and boxes_of.cents("taxable_amount")
        draft.refuse(code not in _PLAIN_PENSION_CODES or is_into_roth, Reason.SPECIAL_PENSION)
    for _, boxes_of in statements.of("1099-sa"):
        is_plain = boxes_of.text("distribution_code") in _PLAIN_HSA_CODES
        draft.refuse(not is_plain, Reason.RARE_HEALTH_PAYOUT)
    for _, boxes_of in statements.of("1098-t"):
        is_taxable = boxes_of.cents("scholarships") > boxes_of.cents("tuition_paid")
        draft.refuse(is_taxable, Reason.SCHOLARSHIP)
    draft.refuse(
        _mortgage_debt(draft) > _MOST_MORTGAGE_DEBT,
        Reason.MORTGAGE,
    )
    draft.refuse(statements.of("1095-a"), Reason.MARKETPLACE)
    draft.refuse(_pays_into_an_ira_late(draft), Reason.LATE_IRA)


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
