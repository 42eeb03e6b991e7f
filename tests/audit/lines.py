"""What each statement puts on the lines of a return that are plain totals, in cents."""

from dataclasses import dataclass, field

from tests.audit.files import holds

WITHHOLDING_1099S = (
    *("1099-int", "1099-div", "1099-b", "1099-da", "1099-g", "1099-k", "1099-misc", "1099-nec"),
    *("1099-r", "ssa-1099", "lot", "misc section", "oid section"),
)
SECTIONS = {"1099-int", "1099-div", "lot", "misc section", "oid section"}


@dataclass(frozen=True)
class Line:
    noun: str  # What a question or a tie calls it.
    plus: dict  # Boxes by form, or a function of the statement.
    minus: dict = field(default_factory=dict)

    def share(self, statement):
        boxes = self.plus.get(statement.form, "")
        added = boxes(statement) if callable(boxes) else statement.cents(*boxes.split())
        return added - statement.cents(*self.minus.get(statement.form, "").split())

    def total(self, statements):
        return sum(map(self.share, statements))

    def is_tied(self, tax_return):
        """Whether the file holds every statement that the line could read."""
        forms = set(self.plus) | ({"1099-consolidated"} if SECTIONS & set(self.plus) else set())
        return not forms & set(tax_return.key["sources_left_out"])


def taxable_payout(form, from_ira):
    if bool(form["ira_sep_simple"]) != from_ira:
        return 0
    if form["taxable_amount"] is None and not form.says("distribution_codes", "[GHQ]"):
        return form.cents("gross_distribution")
    return form.cents("taxable_amount")


def exempt_partnership_interest(k1):
    rows = [row for row in k1.rows("tax_exempt") if k1[f"{row}.code"] == "A"]
    return k1.cents(*(f"{row}.amount" for row in rows))


LINES = {
    "wages": Line("wages", {"w-2": "wages"}),
    "tax_exempt_interest": Line(
        "tax-exempt interest",
        {
            "1099-int": "tax_exempt_interest",
            "1099-div": "exempt_interest_dividends",
            "oid section": "tax_exempt_discount",
            "k-1": exempt_partnership_interest,
        },
        {"1099-int": "tax_exempt_bond_premium"},
    ),
    "taxable_interest": Line(
        "taxable interest",
        {
            "1099-int": "interest_income treasury_interest market_discount",
            "oid section": "original_issue_discount other_periodic_interest market_discount"
            " treasury_discount",
            "k-1": "interest_income",
        },
        {
            "1099-int": "bond_premium treasury_bond_premium",
            "oid section": "acquisition_premium bond_premium",
        },
    ),
    "qualified_dividends": Line(
        "qualified dividends", dict.fromkeys(("1099-div", "k-1"), "qualified_dividends")
    ),
    "ordinary_dividends": Line(
        "ordinary dividends", dict.fromkeys(("1099-div", "k-1"), "ordinary_dividends")
    ),
    "taxable_ira_distributions": Line(
        "taxable IRA distributions", {"1099-r": lambda form: taxable_payout(form, from_ira=True)}
    ),
    "taxable_pensions": Line(
        "taxable pensions and annuities",
        {"1099-r": lambda form: taxable_payout(form, from_ira=False)},
    ),
    "social_security_benefits": Line("Social Security benefits", {"ssa-1099": "net_benefits"}),
    "w2_withholding": Line("federal tax withheld from wages", {"w-2": "federal_tax_withheld"}),
    "form_1099_withholding": Line(
        "federal tax withheld on Forms 1099",
        dict.fromkeys(WITHHOLDING_1099S, "federal_tax_withheld"),
    ),
    "schedule_1.unemployment_compensation": Line(
        "unemployment compensation", {"1099-g": "unemployment_compensation"}
    ),
    "schedule_1.gambling": Line("gambling", {"w-2g": "winnings"}),
}


def divided(cents, by):
    """Half goes away from zero, as the IRS and the questions round."""
    size = (2 * abs(cents) + by) // (2 * by)
    return size if cents >= 0 else -size


def whole_dollars(cents):
    return divided(cents, 100) * 100


# Cash may come on top of these, so only a shortfall is a fault.
RECEIPTS = Line(
    "business receipts", {"1099-nec": "nonemployee_compensation", "1099-k": "gross_amount"}
)


def shortfall(tax_return, statements):
    names = [name for name in tax_return.values if name.endswith(".gross_receipts")]
    off = tax_return.cents(*names) - whole_dollars(RECEIPTS.total(statements))
    return off if off < -100 and RECEIPTS.is_tied(tax_return) else 0


def sources(file, tax_return):
    """The statements of the return's year that belong to those who file it."""
    return [
        statement
        for statement in file.final
        if statement.year == tax_return.year
        and statement.form != "1040"
        and holds(statement.person, tax_return)
    ]


def gap(tax_return, name, statements):
    return tax_return.cents(name) - whole_dollars(LINES[name].total(statements))


def gaps(tax_return, statements):
    """By how much each tied line is above its statements, where they disagree."""
    tied = (name for name, line in LINES.items() if line.is_tied(tax_return))
    return {name: off for name in tied if (off := gap(tax_return, name, statements))}
