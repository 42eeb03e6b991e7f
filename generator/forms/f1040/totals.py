"""The lines that are the rounded sum of the statements' boxes."""

from generator import plugin as p

_WITHHELD = "federal_tax_withheld"
_CONSOLIDATED = "1099-consolidated"
_INTEREST = (
    "interest_income",
    "treasury_interest",
    "market_discount",
    "-bond_premium",
    "-treasury_bond_premium",
)
_EXEMPT_INTEREST = ("tax_exempt_interest", "-tax_exempt_bond_premium")
_DISCOUNT = (
    "original_issue_discount",
    "other_periodic_interest",
    "treasury_discount",
    "-acquisition_premium",
)
_WITHHOLDING_FORMS = (
    "1099-b",
    "1099-div",
    "1099-g",
    "1099-int",
    "1099-k",
    "1099-misc",
    "1099-nec",
    "1099-r",
    "ssa-1099",
)


def _in_section(section: str, *boxes: str) -> list[str]:
    """As a consolidated statement names them."""
    return [f"-{section}.{box[1:]}" if box[0] == "-" else f"{section}.{box}" for box in boxes]


def _dividends(box: str, noun: str) -> p.Total:
    of = {"1099-div": [box], _CONSOLIDATED: _in_section("div", box), "k-1": [box]}
    return p.Total((box,), noun, of)


def _is_from_an_ira(payout: p.Boxes) -> bool:
    """A Roth IRA's payer need not tick the box, but its code tells."""
    return payout.filled("ira_sep_simple") or payout.text("distribution_codes") == "Q"


# fmt: off
TOTALS = [
    p.Total(("wages",), "wages", {"w-2": ["wages"]}),
    p.Total(("w2_withholding",), "federal tax withheld from wages", {"w-2": [_WITHHELD]}),
    p.Total(("form_1099_withholding",), "federal tax withheld on Forms 1099", {
        **dict.fromkeys(_WITHHOLDING_FORMS, (_WITHHELD,)),
        _CONSOLIDATED: [f"{section}.{_WITHHELD}" for section in ("div", "int", "misc", "oid")],
    }),
    p.Total(("taxable_interest",), "taxable interest", {
        "1099-int": _INTEREST,
        _CONSOLIDATED: _in_section("int", *_INTEREST) + _in_section("oid", *_DISCOUNT),
        "k-1": ["interest_income"],
    }),
    p.Total(("tax_exempt_interest",), "tax-exempt interest", {
        "1099-int": _EXEMPT_INTEREST,
        "1099-div": ["exempt_interest_dividends"],
        _CONSOLIDATED: [*_in_section("int", *_EXEMPT_INTEREST), "div.exempt_interest_dividends",
                        "oid.tax_exempt_discount"],
        "k-1": ["tax_exempt.0.amount"],
    }, only={"k-1": lambda k1: k1.text("tax_exempt.0.code") == "A"}),  # codes go in their order
    _dividends("ordinary_dividends", "ordinary dividends"),
    _dividends("qualified_dividends", "qualified dividends"),
    p.Total(("social_security_benefits",), "Social Security benefits",
            {"ssa-1099": ["net_benefits"]}),
    p.Total(("taxable_ira_distributions",), "taxable IRA distributions",
            {"1099-r": ["taxable_amount"]}, only={"1099-r": _is_from_an_ira}),
    p.Total(("taxable_pensions",), "taxable pensions and annuities",
            {"1099-r": ["taxable_amount"]}, only={"1099-r": lambda r: not _is_from_an_ira(r)}),
    p.Total(("schedule_1.unemployment_compensation",), "unemployment compensation",
            {"1099-g": ["unemployment_compensation"]}),
    p.Total(("schedule_1.gambling",), "gambling winnings", {"w-2g": ["winnings"]}),
    p.Total(("schedule_c.*.gross_receipts",), "business receipts",
            {"1099-nec": ["nonemployee_compensation"], "1099-k": ["gross_amount"]}, at_least=True),
]
# fmt: on
