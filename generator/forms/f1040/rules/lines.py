"""Amounts by line number, and how they are rounded to whole dollars."""

from collections.abc import Iterable, Mapping, Sequence

from generator import plugin as p
from generator.forms.f1040.rules.tax_return import Item

whole = p.nearest_dollar  # short, since nearly every line of the rules has it


def percent(cents: int, rate: float) -> int:
    """In whole dollars, rounded once. `cents` is not negative, and `rate` may have two decimals."""
    return (cents * round(100 * rate) + 500_000) // 1_000_000 * 100


def whole_rows(amounts: Sequence[int]) -> list[int]:
    """Rows that add up to their rounded total. Those with the most cents are the ones raised."""
    rows = [cents - cents % 100 for cents in amounts]
    by_cents = sorted(range(len(rows)), key=lambda row: -(amounts[row] % 100))
    for row in by_cents[: (whole(sum(amounts)) - sum(rows)) // 100]:
        rows[row] += 100
    return rows


def whole_costs(costs: Mapping[str, int]) -> dict[str, int]:
    """Rounded so that many small lines do not move a profit."""
    return dict(zip(costs, whole_rows(list(costs.values())), strict=True))


def itemised(entries: Iterable[tuple[str, int]]) -> tuple[Item, ...]:
    """A list from descriptions and cents, without the rows that come to nothing."""
    listed = list(entries)
    rows = zip(listed, whole_rows([cents for _, cents in listed]), strict=True)
    return tuple(Item(description, amount) for (description, _), amount in rows if amount)


class Lines(dict[str, int]):
    """A blank line reads as 0. Assign to a line that always shows a figure, and `enter` others."""

    def __missing__(self, line: str) -> int:
        return 0

    def enter(self, line: str, cents: int) -> None:
        """Rounds it, and leaves the line blank if nothing is left."""
        if rounded := whole(cents):
            self[line] = rounded

    def add(self, lines: str) -> int:
        """The sum of lines, with spaces between their numbers."""
        return sum([self[line] for line in lines.split()])

    def excess(self, line: str, over: str) -> int:
        """The forms' "Subtract. If zero or less, enter -0-"."""
        return max(self[line] - self[over], 0)
