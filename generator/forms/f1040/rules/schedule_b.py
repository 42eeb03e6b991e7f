"""Interest and dividends, and Schedule B, which lists their payers."""

from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, itemised
from generator.forms.f1040.rules.tax_return import Part

_LISTED_ABOVE = 1_500_00
_INTEREST = ("interest_income", "treasury_interest", "market_discount")


def interest_and_dividends(draft: Draft) -> None:
    """Lines 2a to 3b of Form 1040."""
    statements, form = draft.statements, draft.form

    def by_payer(form: str, *names: str) -> list[tuple[str, int]]:
        return [(source.issuer.name, boxes.cents(*names)) for source, boxes in statements.of(form)]

    premium = statements.cents("1099-int", "bond_premium", "treasury_bond_premium")
    interest = itemised([*by_payer("1099-int", *_INTEREST), ("ABP Adjustment", -premium)])
    dividends = itemised(by_payer("1099-div", "ordinary_dividends"))
    exempt = statements.cents("1099-int", "tax_exempt_interest")
    exempt -= statements.cents("1099-int", "tax_exempt_bond_premium")
    form.enter("2a", exempt + statements.cents("1099-div", "exempt_interest_dividends"))
    form.enter("2b", sum(item.amount for item in interest))
    form.enter("3a", statements.cents("1099-div", "qualified_dividends"))
    form.enter("3b", sum(item.amount for item in dividends))

    is_large = max(form["2b"], form["3b"]) > _LISTED_ABOVE
    if is_large or any(item.amount < 0 for item in interest):
        b = Lines()
        b.enter("2", form["2b"])
        b.enter("4", b["2"])
        b.enter("6", form["3b"])
        lists = {line: items for line, items in (("1", interest), ("5", dividends)) if items}
        answers = {"7a": False, "8": False} if is_large else {}
        draft.attach(Part("schedule_b", b, answers, items=lists))
