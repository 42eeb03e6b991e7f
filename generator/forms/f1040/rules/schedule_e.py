"""Schedule E: rents, royalties and partnerships."""

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft, refuse
from generator.forms.f1040.rules.lines import Lines, whole_rows
from generator.forms.f1040.rules.tax_return import Part, Property

# fmt: off
_EXPENSE_LINES = {
    "cleaning": "7", "insurance": "9", "legal": "10", "management": "11", "repairs": "14",
    "taxes": "16", "utilities": "17", "depreciation": "18", "depletion": "18",
}
# fmt: on
_HOUSE, _COMMERCIAL, _ROYALTIES = "1", "4", "6"
_MOST_PROPERTIES = 3


def supplemental_income(draft: Draft) -> None:
    properties = (*_properties(draft, "rents", "3"), *_properties(draft, "royalties", "4"))
    refuse(len(properties) > _MOST_PROPERTIES, "more rows than Schedule E has")
    e, answers = Lines(), {}
    if properties:
        for total, line in (("23a", "3"), ("23b", "4"), ("23d", "18"), ("23e", "20")):
            e.enter(total, sum(each.amounts.get(line, 0) for each in properties))
        e["24"] = e["26"] = sum(each.amounts["21"] for each in properties)
        answers["A"] = False
    draft.attach(Part("schedule_e", e, answers, properties=properties))


def _properties(draft: Draft, box: str, line: str) -> list[Property]:
    paid = [each for each in draft.statements.of("1099-misc") if each.boxes.cents(box)]
    amounts = whole_rows([boxes.cents(box) for _, boxes in paid])
    return [
        _property(draft.year, each.source.fact, Lines({line: amount}))
        for each, amount in zip(paid, amounts, strict=True)
    ]


def _property(year: int, income: p.OtherIncome, column: Lines) -> Property:
    for kind, cents in income.costs(year).items():
        column.enter(_EXPENSE_LINES[kind], cents)
    column.enter("20", sum(column[line] for line in set(_EXPENSE_LINES.values())))
    column["21"] = column.add("3 4") - column["20"]
    if "4" in column:
        return Property(None, _ROYALTIES, None, None, column)
    kind = _COMMERCIAL if income.building.is_business else _HOUSE
    return Property(income.building, kind, 365, 0, column)
