"""Interest and dividends, and Schedule B, which lists their payers."""

from collections.abc import Mapping, Sequence

from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, itemised
from generator.forms.f1040.rules.tax_return import Item, Part

_LISTED_ABOVE = 1_500_00
_INTEREST = {
    "1099-int": ("interest_income", "treasury_interest", "market_discount"),
    "1099-consolidated": (
        *("oid.original_issue_discount", "oid.other_periodic_interest", "oid.treasury_discount"),
    ),
    "k-1": ("interest_income",),
}
_DIVIDENDS = {"1099-div": ("ordinary_dividends",), "k-1": ("ordinary_dividends",)}


def _by_payer(draft: Draft, boxes_of: Mapping[str, Sequence[str]]) -> list[tuple[str, int]]:
    return [
        (source.issuer.name, boxes.cents(*names))
        for form, names in boxes_of.items()
        for source, boxes in draft.statements.of(form)
    ]


def _with_subtotal(interest: tuple[Item, ...]) -> tuple[Item, ...]:
    """The instructions ask for one between the payers and any adjustment."""
    paid = [item for item in interest if item.amount > 0]
    if adjustments := interest[len(paid) :]:
        return (*paid, Item("Subtotal", sum(item.amount for item in paid)), *adjustments)
    return interest


def interest_and_dividends(draft: Draft) -> None:
    """Lines 2a to 3b of Form 1040."""
    statements, form = draft.statements, draft.form
    premiums = [
        ("ABP Adjustment", -statements.cents("1099-int", "bond_premium", "treasury_bond_premium")),
        ("OID Adjustment", -statements.cents("1099-consolidated", "oid.acquisition_premium")),
    ]
    interest = itemised(_by_payer(draft, _INTEREST) + premiums)
    dividends = itemised(_by_payer(draft, _DIVIDENDS))
    exempt = (
        statements.cents("1099-int", "tax_exempt_interest")
        - statements.cents("1099-int", "tax_exempt_bond_premium")
        + statements.cents("1099-div", "exempt_interest_dividends")
        + statements.cents("1099-consolidated", "oid.tax_exempt_discount")
        + statements.coded("k-1", "tax_exempt", "A")
    )
    form.enter("2a", exempt)
    form.enter("2b", sum(item.amount for item in interest))
    form.enter("3a", statements.everywhere("qualified_dividends"))
    form.enter("3b", sum(item.amount for item in dividends))

    is_large = max(form["2b"], form["3b"]) > _LISTED_ABOVE
    if is_large or any(item.amount < 0 for item in interest):
        b = Lines()
        b.enter("2", form["2b"])
        b.enter("4", b["2"])
        b.enter("6", form["3b"])
        lists = {
            line: items
            for line, items in (("1", _with_subtotal(interest)), ("5", dividends))
            if items
        }
        answers = {"7a": False, "8": False} if is_large else {}
        draft.attach(Part("schedule_b", b, answers, items=lists))
