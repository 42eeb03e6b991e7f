"""Schedule C: a business's profit."""

from generator import plugin as p
from generator.forms import f1099_k, f1099_misc, f1099_nec
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, itemised, whole, whole_costs
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.tax_return import Part, Proprietorship

# fmt: off
_RECEIPTS = {
    "1099-nec": ("nonemployee_compensation",),
    "1099-misc": ("other_income", "fishing_boat_proceeds", "medical_payments", "fish_purchased"),
    "1099-k": ("gross_amount",),
    "1099-b": ("bartering",),
}
_EXPENSE_LINES = {
    "advertising": "8", "fees": "10", "insurance": "15", "legal": "17", "office": "18",
    "equipment_rent": "20a", "rent": "20b", "repairs": "21", "supplies": "22", "licenses": "23",
    "travel": "24a", "meals": "24b", "utilities": "25",
}
_OTHER_EXPENSES = {
    "software": "Software and subscriptions", "phone": "Telephone and internet",
    "training": "Dues and training",
}
# fmt: on


def is_business_grant(source: p.Source) -> bool:
    """A state's grants help a business, and a town's help anyone."""
    return source.issuer.kind != "local_government"


def businesses(draft: Draft) -> None:
    owners = [business.person for business in draft.household.all(p.Business)]
    for source, boxes in draft.statements.of("1099-b"):
        draft.refuse(
            boxes.cents("bartering") and source.person not in owners, Reason.RARE_BUSINESS_INCOME
        )
    for source, boxes in draft.statements.of("1099-g"):
        is_for_business = boxes.cents("taxable_grants") and is_business_grant(source)
        draft.refuse(is_for_business and source.person not in owners, Reason.RARE_BUSINESS_INCOME)
    for business in draft.household.all(p.Business):
        draft.attach(_schedule_c(draft, business))


def _reported(draft: Draft, person: p.Person) -> int:
    """A client and a card processor never report the same payment."""
    return sum(
        boxes.cents(*names)
        for form, names in _RECEIPTS.items()
        for source, boxes in draft.statements.of(form, person)
        if isinstance(source.fact, p.Client | p.MerchantAccount | p.BarterAccount)
    )


def _unreported(draft: Draft, business: p.Business) -> int:
    """Receipts that came with no statement. One that the preparer overlooks is not among them."""
    year, forms = draft.year, (f1099_nec, f1099_misc, f1099_k)
    # A client counts once, though it may send two forms.
    payers = {
        id(s.fact): s.fact for form in forms for s in form.FAMILY.sources(draft.household, year)
    }
    cents = business.receipts(year)
    for payer in payers.values():
        if isinstance(payer, p.MerchantAccount) and payer.business is business:
            cents -= payer.gross[year]
        elif isinstance(payer, p.Client) and payer.business is business:
            cents -= payer.pay[year]
    return max(cents, 0)


def _schedule_c(draft: Draft, business: p.Business) -> Part:
    year, person, costs = draft.year, business.person, whole_costs(business.costs(draft.year))
    c, answers = Lines(), {"F": True, "G": True}
    if "goods" in costs:
        c["35"], c["41"] = whole(business.stock(year - 1)), whole(business.stock(year))
        c["36"] = costs["goods"] + c["41"] - c["35"]
        c["40"] = c.add("35 36")
        c["42"] = c["4"] = c["40"] - c["41"]
        answers |= {"33a": True, "34": False}

    c["1"] = c["3"] = whole(_reported(draft, person) + _unreported(draft, business))
    c["5"] = c["3"] - c["4"]
    payments = draft.statements.of("1099-g", person)
    c.enter("6", sum(b.cents("taxable_grants") for s, b in payments if is_business_grant(s)))
    c["7"] = c.add("5 6")

    for kind, line in _EXPENSE_LINES.items():
        c.enter(line, costs.get(kind, 0))
    # A landlord or a lawyer is owed a 1099. Equipment and repairs come from corporations.
    answers["I"] = max(c["17"], c["20b"]) >= p.constants(year).thresholds.miscellaneous
    if answers["I"]:
        answers["J"] = True
    others = itemised((words, costs.get(kind, 0)) for kind, words in _OTHER_EXPENSES.items())
    c.enter("48", sum(item.amount for item in others))
    c.enter("27a" if year == 2024 else "27b", c["48"])
    c["28"] = c.add(" ".join(_EXPENSE_LINES.values())) + c["48"]
    c["29"] = c["31"] = c["7"] - c["28"]
    draft.refuse(c["31"] < 0, Reason.LOSS)
    return Part(
        "schedule_c",
        c,
        answers,
        items={"48": others} if others else {},
        person=person,
        proprietorship=Proprietorship(business.trade.activity, business.trade.industry_code),
    )
