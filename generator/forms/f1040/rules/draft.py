"""A return while it is being worked out."""

from datetime import date

from generator import plugin as p
from generator.forms.f1040.rules.law import law_for
from generator.forms.f1040.rules.lines import Lines
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.statements import Statements
from generator.forms.f1040.rules.tax_return import Part, PartName


class Draft:
    """Form 1040's lines have their numbers of 2024, and 13b, until the return is finished."""

    def __init__(self, household: p.Household, year: int) -> None:
        self.household, self.year = household, year
        self.people, self.is_joint = household.people, household.married
        self.law = law_for(year, household.filing_status)
        self.statements = Statements(household, year)
        self.form = Lines()
        self.ticks: dict[str, bool] = {}  # Form 1040's
        self.parts: list[Part] = []
        self.reasons: list[Reason] = []  # against a return. With any, the figures are only rough

    def refuse(self, condition: object, reason: Reason) -> None:
        """The work goes on, since next year's return asks what this one might have left it."""
        if condition and reason not in self.reasons:
            self.reasons.append(reason)

    @property
    def agi(self) -> int:
        return self.form["11"]

    def by_status(self, others: int, joint: int) -> int:
        return joint if self.is_joint else others

    def is_65(self, person: p.Person) -> bool:
        """The law has a person turn 65 on the day before the birthday."""
        return person.born <= date(self.year - 64, 1, 1)

    def attach(self, part: Part) -> None:
        """Unless it holds nothing."""
        if part.amounts or part.lots:
            self.parts.append(part)

    def all(self, name: PartName) -> list[Part]:
        return [part for part in self.parts if part.name == name]

    def amount(self, name: PartName, line: str, person: p.Person | None = None) -> int:
        """Added over the attached parts of that name: all of them, or one person's."""
        parts = (part for part in self.all(name) if person is None or part.person is person)
        return sum([part.amounts.get(line, 0) for part in parts])
