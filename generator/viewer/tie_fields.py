"""Which fields a tie rests on.

A tie is a function, and names no fields. So it is tried with other values in the fields that it
reads, and it rests on those that change its verdict. A tie that rests on nothing of another
statement, such as one from another bank, does not join the two.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple, TypeAlias

from generator.core.fields import Boxes, split_row
from generator.core.values import Value
from generator.plugin.ties import Tie

# These only say whose statement it is.
_PARTIES = ("issuer.", "recipient.name", "recipient.tin")
_HUGE = 10**12
_FOUR_YEARS = timedelta(1461)  # the same day and month, so that no statement changes its period


class Place(NamedTuple):
    end: int  # 0 is the statement that has the tie, and the others follow
    name: str


# Gives a field another value. The number differs for each field, so that no changes cancel.
_Change: TypeAlias = Callable[[Any, int], Value]
_SLIGHTLY: Sequence[_Change] = (lambda cents, number: cents + number * number,)
_GREATLY: Sequence[_Change] = (lambda cents, number: cents + _HUGE * number, lambda *_: 0)


def _another(value: Value, number: int) -> Value:
    if isinstance(value, date):
        return value + _FOUR_YEARS
    return not value if isinstance(value, bool) else f"{value}{number}"


class _Watched(dict[str, Value]):
    """Notes the names that `Boxes` looks up."""

    def __init__(self, boxes: Boxes) -> None:
        super().__init__(boxes.values)
        self.read: set[str] = set()

    def get(self, name: str, default: Any = None) -> Any:
        self.read.add(name)
        return super().get(name, default)


class Trial:
    """One tie, between a statement and the others that it is checked against."""

    def __init__(self, tie: Tie, ends: Sequence[Boxes]) -> None:
        self._tie, self._ends = tie, ends
        watched = [_Watched(each) for each in ends]
        self._verdict = self._judge([Boxes(w, e.year) for w, e in zip(watched, ends, strict=True)])
        self.holds = not self._verdict
        self._amounts: list[Place] = []
        self._others: list[Place] = []
        for end, values in enumerate(watched):
            for name, value in values.items():
                if name in values.read and value and not name.startswith(_PARTIES):
                    (self._amounts if type(value) is int else self._others).append(Place(end, name))

    def _judge(self, ends: Sequence[Boxes]) -> int:
        """0 where it holds, and else its gap, if it has one."""
        mine, *others = ends
        return self._tie.gap(mine, others) if self._tie.gap else not self._tie.holds(mine, others)

    def _moves(self, places: Sequence[Place], change: _Change) -> bool:
        changed = {end: dict(self._ends[end].values) for end in {each.end for each in places}}
        for number, (end, name) in enumerate(places, 1):
            changed[end][name] = change(changed[end][name], number)
        ends = [Boxes(changed.get(at, e.values), e.year) for at, e in enumerate(self._ends)]
        return self._judge(ends) != self._verdict

    def _narrowed(self, places: Sequence[Place], changes: Sequence[_Change]) -> list[Place]:
        """By halves, since a tie may read a hundred rows to find one."""
        if not any(self._moves(places, change) for change in changes):
            return []
        if (half := len(places) // 2) == 0:
            return [*places]
        return self._narrowed(places[:half], changes) + self._narrowed(places[half:], changes)

    def _deciding(self, places: Sequence[Place], changes: Sequence[_Change]) -> list[Place]:
        columns: dict[str, list[Place]] = defaultdict(list)
        for place in places:
            columns[split_row(place.name)[0]].append(place)
        found = {each for column in columns.values() for each in self._narrowed(column, changes)}
        return [place for place in places if place in found]

    def fields(self) -> list[Place]:
        """Amounts if it rests on any. Empty if it holds and joins no two statements."""
        if not self.holds:
            return self._deciding(self._amounts, _SLIGHTLY) or self._amounts or self._others
        for places, changes in ((self._amounts, _GREATLY), (self._others, [_another])):
            if theirs := self._deciding([each for each in places if each.end], changes):
                mine = [each for each in places if not each.end]
                return self._deciding(mine, changes) + theirs
        return []

    def is_limit(self, fields: Sequence[Place]) -> bool:
        """Whether it only keeps amounts within a bound, so that a few cents make no difference."""
        amounts = [each for each in fields if each in self._amounts]
        return bool(amounts) and not self._moves(amounts, *_SLIGHTLY)
