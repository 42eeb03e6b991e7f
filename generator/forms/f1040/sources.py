"""The boxes and the other lines behind each line that is not one of the `TOTALS`."""

import re
from functools import cache

from generator.forms.f1040.line_tables import line_table
from generator.forms.f1040.notation import in_names
from generator.forms.f1040.parts import LOTS_PER_PAGE, PARTS, Part
from generator.forms.f1040.rules.retirement import is_from_an_ira
from generator.forms.f1040.rules.schedule_a import LEVIES
from generator.plugin.line_sources import LineBoxes, LineSources, Read

_WASHED = "wash_sale_disallowed"
_ADDITION = re.compile(r"-?\[[^]]+\](?: [+-] \[[^]]+\])*")
_SIGNED_TERM = re.compile(r"(-?) ?(\[[^]]+\])")


def _coded(form: str, rows: str, code: str) -> Read:
    return Read(form, ["amount"], lambda row: row.text("code") == code, rows)


def _on(forms: str, *boxes: str) -> list[Read]:
    return [Read(form, boxes) for form in forms.split()]


def _unlisted_lots(code: str, box: str) -> LineBoxes:
    """Only a lot with no wash sale may skip Form 8949."""
    return LineBoxes(
        [Read("1099-b", [box], lambda b: b.text("form_8949_code") == code and not b.cents(_WASHED))]
    )


# fmt: off
_INTEREST = [
    Read("1099-int", ["interest_income", "treasury_interest", "market_discount"]),
    Read("1099-consolidated", ["oid.original_issue_discount", "oid.other_periodic_interest",
                               "oid.treasury_discount"]),
    Read("k-1", ["interest_income"]),
]
_PREMIUMS = {
    "ABP Adjustment": Read("1099-int", ["-bond_premium", "-treasury_bond_premium"]),
    "OID Adjustment": Read("1099-consolidated", ["-oid.acquisition_premium"]),
}
_RENTALS = ["rental_real_estate_income", "other_rental_income"]
_TIPS = LineBoxes(_on("w-2", "social_security_tips"))
_DISTRIBUTED_GAINS = LineBoxes(_on("1099-div", "capital_gain_distributions"))

# Rows of Schedule B that name no payer.
_BY_PAYER = {
    "Subtotal": LineBoxes(_INTEREST),
    **{label: LineBoxes([read]) for label, read in _PREMIUMS.items()},
}
_BY_LINE = {
    "ira_distributions": LineBoxes([Read("1099-r", ["gross_distribution"], is_from_an_ira)]),
    "pensions": LineBoxes(
        [Read("1099-r", ["gross_distribution"], lambda payout: not is_from_an_ira(payout))]),
    "taxable_social_security": LineBoxes(
        _on("ssa-1099", "net_benefits"), note="A worksheet finds the part that is taxable."),
    "capital_gain": _DISTRIBUTED_GAINS,
    "other_withholding": LineBoxes(
        _on("w-2g", "federal_tax_withheld"), note="It also holds line 24 of any Form 8959."),
    "schedule_1.taxable_refunds": LineBoxes(
        _on("1099-g", "state_tax_refund"),
        note="A refund is taxable only as far as its deduction lowered last year's tax."),
    "schedule_1.prizes": LineBoxes(_on("1099-misc", "other_income"), "some"),
    "schedule_1.other_income": LineBoxes([
        *_on("1099-misc", "other_income"), *_on("1099-misc", "substitute_payments"),
        *_on("1099-g", "rtaa_payments"), *_on("1099-g", "taxable_grants")], "some"),
    "schedule_1.self_employed_retirement": LineBoxes(_on("5498", "sep_contributions")),
    "schedule_1.early_withdrawal_penalty": LineBoxes(_on("1099-int", "early_withdrawal_penalty")),
    "schedule_1.ira_deduction": LineBoxes(_on("5498", "ira_contributions")),
    "schedule_1.student_loan_interest": LineBoxes(
        _on("1098-e", "student_loan_interest"),
        note="The deduction has a cap, and falls as income rises."),
    "schedule_1a.w2_tips": _TIPS,
    "schedule_1a.employee_tips": _TIPS,
    "schedule_2.early_distribution_tax": LineBoxes(
        [Read("1099-r", ["taxable_amount"], lambda b: b.text("distribution_codes") == "1")],
        note="The tax is 10% of these early payouts."),
    "schedule_3.foreign_tax_credit": LineBoxes(
        _on("1099-div 1099-int k-1", "foreign_tax_paid"), note="The credit is at most the tax."),
    "schedule_3.excess_social_security": LineBoxes(
        _on("w-2", "social_security_tax"),
        note="The credit is what one person's employers withheld beyond the yearly most."),
    "schedule_a.medical_expenses": LineBoxes(_on("ssa-1099", "medicare_part_b", "medicare_part_d")),
    "schedule_a.state_income_taxes": LineBoxes([
        *_on("w-2 w-2g 1099-b 1099-div 1099-g 1099-int 1099-k 1099-misc 1099-nec 1099-r",
             "states.*.tax", "localities.*.tax"),
        Read("w-2", ["amount"], lambda row: row.text("label") in LEVIES, "box14")]),
    "schedule_a.real_estate_taxes": LineBoxes(
        _on("1098", "other_amount"), note="It also holds property tax that no lender reports."),
    "schedule_a.mortgage_interest": LineBoxes(_on("1098", "mortgage_interest", "points")),
    "schedule_b.interest.*.amount": LineBoxes(_INTEREST, "row"),
    "schedule_b.total_interest": LineBoxes([*_INTEREST, *_PREMIUMS.values()]),
    "schedule_b.dividends.*.amount": LineBoxes(_on("1099-div k-1", "ordinary_dividends"), "row"),
    "schedule_c.*.gross_receipts": LineBoxes([
        *_on("1099-nec", "nonemployee_compensation"), *_on("1099-k", "gross_amount"),
        *_on("1099-misc", "fishing_boat_proceeds", "medical_payments", "fish_purchased"),
        *_on("1099-b", "bartering")], "person", "It also holds the business's other receipts."),
    "schedule_c.*.other_income": LineBoxes(_on("1099-g", "taxable_grants"), "some"),
    "schedule_d.short_term_direct.proceeds": _unlisted_lots("A", "proceeds"),
    "schedule_d.short_term_direct.basis": _unlisted_lots("A", "cost_basis"),
    "schedule_d.long_term_direct.proceeds": _unlisted_lots("D", "proceeds"),
    "schedule_d.long_term_direct.basis": _unlisted_lots("D", "cost_basis"),
    "schedule_d.partnership_short_term_gain": LineBoxes(_on("k-1", "short_term_gain")),
    "schedule_d.partnership_long_term_gain": LineBoxes(_on("k-1", "long_term_gain")),
    "schedule_d.capital_gain_distributions": _DISTRIBUTED_GAINS,
    "schedule_e.properties.*.rents": LineBoxes(_on("1099-misc", "rents"), "row"),
    "schedule_e.properties.*.royalties": LineBoxes(_on("1099-misc k-1", "royalties"), "row"),
    "schedule_e.partnerships.*.passive_income": LineBoxes([
        Read("k-1", _RENTALS, lambda k1: k1.filled("general_partner")),
        Read("k-1", ["ordinary_business_income", *_RENTALS],
             lambda k1: not k1.filled("general_partner"))], "row"),
    "schedule_e.partnerships.*.nonpassive_income": LineBoxes([
        Read("k-1", ["ordinary_business_income", "guaranteed_payments"],
             lambda k1: k1.filled("general_partner")),
        Read("k-1", ["guaranteed_payments"], lambda k1: not k1.filled("general_partner"))], "row"),
    "schedule_se.*.business_profit": LineBoxes(
        [_coded("k-1", "self_employment", "A")], "person",
        "It also holds the profit of the person's Schedule C."),
    "schedule_se.*.social_security_wages": LineBoxes(
        _on("w-2", "social_security_wages", "social_security_tips"), "person"),
    "form_8889.*.employer_contributions": LineBoxes([_coded("w-2", "box12", "W")], "person"),
    "form_8889.*.distributions": LineBoxes(_on("1099-sa", "gross_distribution"), "person"),
    "form_8959.medicare_wages": LineBoxes(_on("w-2", "medicare_wages")),
    "form_8959.medicare_tax_withheld": LineBoxes(_on("w-2", "medicare_tax")),
    "form_8960.other_modifications": LineBoxes(_on("1099-misc", "substitute_payments")),
    "form_8995.businesses.*.income": LineBoxes(
        [_coded("k-1", "other_information", "Z")], "row",
        "Its share of the deduction for self-employment tax is taken off."),
    "form_8995.reit_dividends": LineBoxes(_on("1099-div", "section_199a_dividends")),
}
# fmt: on
_CAPPED = {
    "schedule_d.allowed_loss": "schedule_d.net_gain",
    "schedule_a.capped_state_and_local_taxes": "schedule_a.state_and_local_taxes",
}


def _additions(rule: str, part: Part) -> list[list[tuple[int, str]]]:
    """Each run of added and subtracted lines in a rule. An upper bound has none."""
    return [
        [
            (-1 if minus else 1, name)
            for minus, term in _SIGNED_TERM.findall(run)
            for name in in_names(term, part).strip("()").split(" + ")
        ]
        for run in ([] if rule.startswith("<=") else _ADDITION.findall(rule))
    ]


def _title(part: Part) -> str:
    number = part.heading.number
    return number if number.startswith("Schedule") else f"Form {number}"


@cache
def line_sources() -> LineSources:
    lines = [(part, line) for part in PARTS for line in line_table(part).lines]
    return LineSources(
        additions={line.field.name: _additions(line.rule, part) for part, line in lines},
        boxes=_BY_LINE,
        boxes_by_payer=_BY_PAYER,
        capped=_CAPPED,
        lists_of_lots=[part.name for part in PARTS if part.checkbox],
        lots_per_page=LOTS_PER_PAGE,
        titles={part.attachment: _title(part) for part in PARTS},
    )
