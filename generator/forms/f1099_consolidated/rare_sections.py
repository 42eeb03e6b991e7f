"""The 1099-MISC and 1099-OID sections, which a statement has only if the account needs them."""

from collections.abc import Sequence

from generator import plugin as p
from generator.forms import account_boxes as shared
from generator.forms import f1099_misc

RARE = ("misc.", "oid.")
TAX, DISCOUNT = "federal_tax_withheld", "original_issue_discount"
# Each kind of line in the account's ledger, and the boxes that it counts in.
MISC_BOXES_OF = {
    "Royalty": ["royalties"],
    "Account transfer bonus": ["other_income"],
    "Payment in lieu of dividend": ["substitute_payments"],
}
OID_BOXES_OF = {
    "Original issue discount": [DISCOUNT],
    "Acquisition premium": ["acquisition_premium"],
    "Treasury discount": ["treasury_discount"],
    "Tax-exempt discount": ["tax_exempt_discount"],
}
_PAYMENTS = [name for names in MISC_BOXES_OF.values() for name in names]

MISC_BOXES = [field for field in f1099_misc.FIELDS if field.name in (*_PAYMENTS, TAX)]
OID_HEADING = p.Heading("1099-OID", "Original Issue Discount", "1545-0117")
# fmt: off
OID_BOXES = [
    p.Field(DISCOUNT, "money", "1", "Original issue discount for the year",
            "What taxable bonds, issued below their face value, gained toward it in the year."),
    p.Field("other_periodic_interest", "money", "2", "Other periodic interest",
            "Coupons on those bonds. They are not in box 1."),
    p.Field("early_withdrawal_penalty", "money", "3", "Early withdrawal penalty",
            "Forfeited for taking the money out before it was due."),
    p.FEDERAL_TAX.at("4"),
    p.Field("market_discount", "money", "5", "Market discount",
            "Further discount that accrued on a bond bought below its adjusted issue price."),
    p.Field("acquisition_premium", "money", "6", "Acquisition premium",
            "Premium amortized against box 1.", part_of=DISCOUNT),
    p.Field("treasury_discount", "money", "8",
            "Original issue discount on U.S. Treasury obligations",
            "The same gain on federal debt. It is not in box 1."),
    p.Field("investment_expenses", "money", "9", "Investment expenses",
            "The holder's share of a mortgage conduit's expenses."),
    p.Field("bond_premium", "money", "10", "Bond premium", "Premium amortized against box 2."),
    p.Field("tax_exempt_discount", "money", "11", "Tax-exempt OID",
            "The same gain on state and local bonds. It is not in box 1."),
]
# fmt: on
MISC_IDENTITIES = [p.backup_identity(*_PAYMENTS)]
# Tax can be withheld only from cash, and discount is not paid in cash.
OID_IDENTITIES = [p.Identity.at_most(TAX, "other_periodic_interest")]


def misc_boxes(case: p.Case, ledger: Sequence[p.Payout]) -> dict[str, int]:
    cents = shared.totals(ledger, MISC_BOXES_OF)
    if case.fact.has_backup_withholding:
        cents[TAX] = p.backup_withholding(cents.total())
    return {field.name: cents[field.name] for field in MISC_BOXES if ledger}


def oid_boxes(ledger: Sequence[p.Payout]) -> dict[str, int]:
    cents = shared.totals(ledger, OID_BOXES_OF)
    return {field.name: cents[field.name] for field in OID_BOXES if ledger}
