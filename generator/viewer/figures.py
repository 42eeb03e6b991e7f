"""Values on a household's documents: which of them holds, and what they add up to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.checks.standing import Standing
from generator.core.fields import split_row
from generator.core.keys import Key
from generator.core.values import KeyValue, from_key, nearest_dollar

_ROW_LABELS = ("label", "description", "code", "state", "name")


class Figure(NamedTuple):
    """One field of one document."""

    key: Key
    name: str

    @property
    def value(self) -> KeyValue:
        return self.key.value(self.name)

    @property
    def is_amount(self) -> bool:
        return self.value is not None and self.key.fields[self.name].type == "money"

    @property
    def cents(self) -> int:
        cents = from_key("money", self.value) if self.is_amount else 0
        return cents if isinstance(cents, int) else 0

    @property
    def box(self) -> str:
        """As a preparer would say it: `box 1`, or `line 2b` of a return, which has no issuer."""
        field = self.key.fields.get(self.name)
        noun = "box" if "issuer.name" in self.key.fields else "line"
        return f"{noun} {field.box}" if field and field.box else ""

    @property
    def row_label(self) -> str:
        """What its row is called on the page, such as a deduction's name."""
        if split_row(self.name)[1] is None:
            return ""
        row = self.name.rpartition(".")[0]
        names = (f"{row}.{label}" for label in _ROW_LABELS)
        return next((str(self.key.value(n)) for n in names if self.key.value(n)), "")


class Term(NamedTuple):
    """One box of a statement, with the figures that a correction has replaced."""

    figure: Figure
    superseded: Sequence[Figure] = ()
    sign: int = 1


class Sum(NamedTuple):
    terms: Sequence[Term]
    rounded: bool = False  # to whole dollars, once all is added

    @property
    def exact(self) -> int:
        return sum(term.sign * term.figure.cents for term in self.terms)

    @property
    def cents(self) -> int:
        return nearest_dollar(self.exact) if self.rounded else self.exact


def is_amendment(key: Key) -> bool:
    return key.relation is not None and key.relation.kind == "amends"


def history(statement: Standing, name: str) -> list[Figure]:
    """What each version says of a box. The last one holds."""
    return [
        Figure(key, f"correct.{name}" if is_amendment(key) else name)
        for key, _ in statement.trail(name)
    ]


def term(statement: Standing, name: str, sign: int = 1) -> Term:
    *earlier, last = history(statement, name)
    # An amendment prints the figure that it replaces, too.
    earlier += [
        Figure(each.key, f"previous.{name}") for each in (*earlier, last) if is_amendment(each.key)
    ]
    return Term(last, [each for each in earlier if each.value not in (None, last.value)], sign)


def terms(statement: Standing, patterns: Iterable[str]) -> list[Term]:
    """Those that hold a value, or once did. `-name` is subtracted, and `*` is every row."""
    found = []
    for signed in patterns:
        pattern = signed.removeprefix("-")
        names: Iterable[str] = [pattern]
        if "*" in pattern:
            every = dict.fromkeys(name for key in statement.versions for name in key.fields)
            names = [name for name in every if split_row(name)[0] == pattern]
        found += [term(statement, name, 1 if signed == pattern else -1) for name in names]
    return [each for each in found if each.figure.value is not None or each.superseded]
