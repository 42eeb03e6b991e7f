"""Rules between statements."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from generator.core.fields import Boxes, split_row
from generator.core.values import Value, nearest_dollar


class Tie(NamedTuple):
    """A rule between a statement and the same person's statements of the form `other`.

    `holds` gets the last version of each, read from the keys, and only those that are in the
    corpus. So it must also hold when some of the others were not printed.
    """

    rule: str
    other: str | None  # None where a statement is reconciled with itself
    holds: Callable[[Boxes, Sequence[Boxes]], bool]
    years_back: int = 0  # 1 to compare with the year before
    whole_household: bool = False  # the spouse's statements too
    same_issuer: bool = False  # only those that name the same issuer
    gap: Callable[[Boxes, Sequence[Boxes]], int] | None = None

    @classmethod
    def by_amount(
        cls,
        rule: str,
        other: str | None,
        gap: Callable[[Boxes, Sequence[Boxes]], int],
        **options: Any,
    ) -> "Tie":
        """A tie that a planted discrepancy can break. `gap` gives the cents by which it is off."""
        return cls(rule, other, lambda mine, others: gap(mine, others) == 0, gap=gap, **options)


def _added(terms: Iterable[str], values: Mapping[str, Value]) -> int:
    cents = 0
    for term in terms:
        pattern = term.removeprefix("-")
        names = [n for n in values if split_row(n)[0] == pattern] if "*" in pattern else [pattern]
        amount = Boxes(values, 0).cents(*names)
        cents += amount if term == pattern else -amount
    return cents


class Total(NamedTuple):
    """Amounts that add up boxes of all the household's statements, as a return's lines do."""

    fields: tuple[str, ...]  # on this form; several are added together
    noun: str  # what they hold, such as "taxable interest"
    of: Mapping[str, Sequence[str]]  # by form. `-name` is subtracted, and `*` is every row
    whole_dollars: bool = True
    only: Mapping[str, Callable[[Boxes], bool]] = {}  # by form, which of its statements count
    at_least: bool = False  # for a line that may hold more than any statement reports

    @property
    def rule(self) -> str:
        bound = "is at least" if self.at_least else "is"
        return f"its figure for {self.noun} {bound} the total of the household's statements"

    def part(self, form: str, values: Mapping[str, Value]) -> int:
        """What one statement adds, in cents."""
        if form in self.only and not self.only[form](Boxes(values, 0)):
            return 0
        return _added(self.of.get(form, ()), values)

    def over(self, statements: Iterable[tuple[str, Mapping[str, Value]]]) -> int:
        """Of each statement's form and values. Only the total is rounded, and 50 cents goes up."""
        cents = sum(self.part(form, values) for form, values in statements)
        return nearest_dollar(cents) if self.whole_dollars else cents

    def gap(self, values: Mapping[str, Value], total: int) -> int:
        """What this form's `values` show, less the statements' `total`."""
        gap = _added(self.fields, values) - total
        # Rows that are rounded one by one may fall a dollar short.
        return 0 if self.at_least and gap >= -1_00 else gap
