"""What a name can mean on one form: a field, a part of one, or several at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from generator.core.values import ValueType

Bag: TypeAlias = frozenset[str]
Kind: TypeAlias = Literal[
    "field",
    "part",  # of a name or an address, such as `recipient.name#first`
    "party",  # a name, perhaps with its address
    "address",
    "pair",  # a label with an amount, or a table of them
    "ticks",  # the words of the boxes that are ticked
    "yes-no",  # one answer for two checkboxes
]


class Spelling(NamedTuple):
    needed: Bag
    optional: Bag
    by: str
    is_broad: bool = False


class Section(NamedTuple):
    """A group that a field is in."""

    names: tuple[Bag, ...]
    is_table: bool
    is_party: bool
    is_implied: bool  # the recipient of a form that has no issuer, such as a return
    repeats_boxes: bool  # a table that itemises the form's own boxes


@dataclass(frozen=True, eq=False)
class Target:
    pattern: str
    kind: Kind
    type: ValueType
    boxes: tuple[str, ...]  # squashed
    sections: tuple[Section, ...]
    spellings: tuple[Spelling, ...]
    # Of a pair, its label and its amount, either of which may be "". Of a yes-no, both boxes.
    members: tuple[str, ...] = ()
    rows: Mapping[str, int] | None = None  # by box, where each row has a box of its own

    @cached_property
    def table(self) -> str | None:
        group, star, _ = self.pattern.partition(".*")
        return group if star else None

    @cached_property
    def attachment(self) -> str | None:
        """The schedule or form that it is on, whose lines are numbered apart from the return's."""
        group, dot, _ = self.pattern.partition(".")
        return group if dot and group.startswith(("schedule_", "form_")) else None

    @cached_property
    def vocabulary(self) -> Bag:
        bags = [spelling.needed | spelling.optional for spelling in self.spellings]
        return frozenset().union(*bags, *(name for each in self.sections for name in each.names))
