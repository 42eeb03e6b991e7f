"""What a return's lines are taken from, beyond its `totals`. Only the viewer reads it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from generator.core.fields import Boxes


class Read(NamedTuple):
    """Some boxes of one form. `-name` is subtracted, and `*` is every row."""

    form: str
    boxes: Sequence[str]
    only: Callable[[Boxes], object] = lambda _: True
    rows: str = ""  # the list whose rows hold the boxes


class LineBoxes(NamedTuple):
    reads: Sequence[Read]
    # Which statements count: all, those of the person whose schedule it is, the one that the row
    # is for, or those that add up to the line.
    pick: Literal["all", "person", "row", "some"] = "all"
    note: str = ""  # why the line may differ from their sum


class LineSources(NamedTuple):
    # By line, runs of other lines with their signs. The first that comes to its amount holds.
    additions: Mapping[str, Sequence[Sequence[tuple[int, str]]]]
    boxes: Mapping[str, LineBoxes]  # by line, where no addition holds
    boxes_by_payer: Mapping[str, LineBoxes]  # for rows such as a subtotal, which name no real payer
    capped: Mapping[str, str]  # each is another line, up to a cap
    lists_of_lots: Sequence[str]  # the parts that have `lots` and `page_totals`
    lots_per_page: Mapping[int, int]  # by year
    titles: Mapping[str, str]  # of the parts, by their fields' `attachment`
