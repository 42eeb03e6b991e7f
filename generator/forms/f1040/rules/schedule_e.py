"""Schedule E: rents, royalties and partnerships."""

from collections.abc import Iterator

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, whole, whole_costs, whole_rows
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.tax_return import Part, Partnership, Property

# fmt: off
_EXPENSE_LINES = {
    "cleaning": "7", "insurance": "9", "legal": "10", "management": "11", "repairs": "14",
    "taxes": "16", "utilities": "17", "depreciation": "18", "depletion": "18",
}
# fmt: on
_HOUSE, _COMMERCIAL, _ROYALTIES = "1", "4", "6"
_MOST_PROPERTIES, _MOST_PARTNERSHIPS = 3, 4
_RENTALS = ("rental_real_estate_income", "other_rental_income")


def supplemental_income(draft: Draft) -> None:
    properties = (*_properties(draft, "rents", "3"), *_properties(draft, "royalties", "4"))
    partnerships = tuple(_partnerships(draft))
    is_too_long = len(properties) > _MOST_PROPERTIES or len(partnerships) > _MOST_PARTNERSHIPS
    draft.refuse(is_too_long, Reason.TOO_MANY_ROWS)
    e, answers = Lines(), {}
    if properties:
        for total, line in (("23a", "3"), ("23b", "4"), ("23d", "18"), ("23e", "20")):
            e.enter(total, sum(each.amounts.get(line, 0) for each in properties))
        e["24"] = e["26"] = sum(each.amounts["21"] for each in properties)
        answers["A"] = False
    if partnerships:
        e.enter("29a_h", sum(each.passive_income or 0 for each in partnerships))
        e.enter("29a_k", sum(each.nonpassive_income or 0 for each in partnerships))
        e["30"] = e["32"] = e.add("29a_h 29a_k")
        e["41"] = e.add("26 32")
        answers["27"] = False
    draft.attach(Part("schedule_e", e, answers, properties=properties, partnerships=partnerships))


def _partnerships(draft: Draft) -> Iterator[Partnership]:
    """A general partner works in the business. Renting is passive, and guaranteed pay never is."""
    for source, boxes in draft.statements.of("k-1"):
        business = boxes.cents("ordinary_business_income")
        draft.refuse(min(business, *map(boxes.cents, _RENTALS)) < 0, Reason.LOSS)
        active = business if boxes.filled("general_partner") else 0
        passive = whole(business - active + boxes.cents(*_RENTALS))
        nonpassive = whole(active + boxes.cents("guaranteed_payments"))
        if passive or nonpassive:
            firm = source.issuer
            yield Partnership(firm.name, firm.tin, passive or None, nonpassive or None)


def _properties(draft: Draft, box: str, line: str) -> list[Property]:
    issued = (*draft.statements.of("1099-misc"), *draft.statements.of("k-1"))
    paid = [each for each in issued if each.boxes.cents(box)]
    amounts = whole_rows([boxes.cents(box) for _, boxes in paid])
    return [
        _property(draft.year, each.source, Lines({line: amount}))
        for each, amount in zip(paid, amounts, strict=True)
    ]


def _property(year: int, source: p.Source, column: Lines) -> Property:
    """Royalties that come through a broker or a partnership have no costs of their own."""
    costs = source.fact.costs(year) if isinstance(source.fact, p.OtherIncome) else {}
    for kind, cents in whole_costs(costs).items():
        column.enter(_EXPENSE_LINES[kind], cents)
    column.enter("20", sum(column[line] for line in set(_EXPENSE_LINES.values())))
    column["21"] = column.add("3 4") - column["20"]
    if "4" in column:
        return Property(None, _ROYALTIES, None, None, column)
    building: p.Address = source.fact.building
    return Property(building, _COMMERCIAL if building.is_business else _HOUSE, 365, 0, column)
