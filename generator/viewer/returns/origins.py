"""Where a line of a return comes from."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.core.keys import Key
from generator.viewer.figures import Figure, Sum, Term
from generator.viewer.household_ties import Tied


class Part(NamedTuple):
    """A line of the return, with the statements' boxes that it was taken from, if any."""

    line: Figure
    sign: int = 1
    boxes: Sum | None = None
    note: str = ""  # why the line may differ from their sum
    roundings: int = 2  # a row may be rounded either way, so that its list adds up

    @property
    def adds_up(self) -> bool:
        return not self.boxes or abs(self.boxes.exact - self.line.cents) <= 50 * self.roundings

    @property
    def signed_terms(self) -> list[Term]:
        terms = self.boxes.terms if self.boxes else ()
        return [term._replace(sign=term.sign * self.sign) for term in terms]


class Origin(NamedTuple):
    line: Figure
    parts: Sequence[Part]  # the line alone, or else the lines that add up to it
    schedule: str  # the form or schedule that has the line
    tie: Tied | None = None
    is_lot: bool = False  # on Form 8949

    @property
    def is_direct(self) -> bool:
        return self.parts[0].line.name == self.line.name

    @property
    def terms(self) -> list[Term]:
        return [term for part in self.parts for term in part.signed_terms]

    @property
    def statements(self) -> list[Key]:
        return [*{term.figure.key.id: term.figure.key for term in self.terms}.values()]

    @property
    def is_broken(self) -> bool:
        return self.tie is not None and self.tie.state == "broken"

    @property
    def has_page(self) -> bool:
        """A return may list hundreds of lots, so each leads straight to its statement."""
        return self.is_broken or len(self.statements) > (1 if self.is_lot else 0)
