"""A form's table of fields, and typed access to one statement's values."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from generator.core.values import Value, ValueType

# One text for all years, or for each year in which it changes the text from then on.
ByYear: TypeAlias = str | Mapping[int, str | None] | None

JOINT_HOLDER = "recipient.joint_holder"
_ROW_NUMBER = re.compile(r"\.(\d+)\.")


def since(year: int) -> range:
    """For `years`: this one and all later ones."""
    return range(year, 10_000)


def before(year: int) -> range:
    """For `years`: all before this one."""
    return range(year)


def _in_year(texts: Mapping[int, str | None], year: int) -> str | None:
    begun = [start for start in texts if start <= year]
    return texts[max(begun)] if begun else None


class Ask(NamedTuple):
    """A field worth a question."""

    field: str
    noun: str  # completes "What is the ... on this form?"
    wordings: Sequence[str] = ()  # natural questions, each with {person}, {issuer} and {year}
    adds_up: bool = True  # whether a total over several forms means anything
    across_forms: bool = False  # whether fields of this name add up over other families too
    # Another form's id, and an amount that only it reports, for which this one gets mistaken.
    unlike: tuple[str, str] | None = None
    main: bool = False  # asked before the others, which otherwise go in their order
    # For a field in rows: the field beside it that names its row, which `{row}` then stands for.
    row_by: str | None = None
    row_is: str | None = None  # asked only of the row with this name
    is_income: bool = False  # whether a monthly income is worked out from it
    # On a year's last period: the form, field and name of a box that people compare it with.
    beside: tuple[str, str, str] | None = None


def ask(noun: str, *wordings: str, **options: Any) -> Ask:
    """An `Ask` to give to a field, which knows its own name."""
    return Ask("", noun, wordings, **options)


@dataclass(frozen=True, slots=True)
class Field:
    """One box, named by its meaning. A `*` in the name stands for a row: `lots.*.proceeds`."""

    name: str
    type: ValueType
    box: ByYear | tuple[str, ...]  # as printed; a tuple gives each row its own
    label: str
    definition: str = ""
    blank: str = "Blank when it does not apply."
    rows: int = 0  # rows that the form always has, filled or not
    years: Container[int] | None = None
    banner: str | None = None  # the words of its legend or stamp, while this checkbox is true
    _: KW_ONLY
    widget: ByYear = None  # on the IRS's blank; for rows, one for each with spaces between
    part_of: str | None = None  # an amount that this one never exceeds
    either_sign: bool = False  # an amount whose sign is only the page's way of showing it
    near: str | None = None  # a value that the `confusable` tag brings close to this one
    ask: Ask | None = None
    attachment: str = ""  # the schedule that it is on, which a document has only if it is filled

    def at(self, box: ByYear = None, widget: ByYear = None, **changes: Any) -> "Field":
        """A field that several forms share, as one of them has it."""
        return replace(self, box=box or self.box, widget=widget or self.widget, **changes)

    def in_year(self, year: int) -> "Field":
        """With the one box and widget that it has in this year."""
        box = _in_year(self.box, year) if isinstance(self.box, Mapping) else self.box
        widget = _in_year(self.widget, year) if isinstance(self.widget, Mapping) else self.widget
        return replace(self, box=box, widget=widget)

    def box_of(self, name: str) -> str | None:
        """For a field of a `FieldTable`, whose year is settled."""
        if isinstance(box := self.box, str):
            return box
        return box[min(split_row(name)[1] or 0, len(box) - 1)] if isinstance(box, tuple) else None


@lru_cache(maxsize=65_536)
def split_row(name: str) -> tuple[str, int | None]:
    """`lots.3.proceeds` gives (`lots.*.proceeds`, 3)."""
    match = _ROW_NUMBER.search(name)
    if match is None:
        return name, None
    return f"{name[: match.start()]}.*.{name[match.end() :]}", int(match[1])


class FieldTable:
    """The fields of one form in one year."""

    def __init__(self, fields: Iterable[Field], year: int) -> None:
        present = (field for field in fields if field.years is None or year in field.years)
        self.fields = {field.name: field.in_year(year) for field in present}
        self._groups: dict[str, list[Field]] = {}
        for field in self.fields.values():
            self._groups.setdefault(field.name.partition(".*.")[0], []).append(field)
        self.stamps = [field for field in self.fields.values() if field.banner]
        self._always = self._listing({}, {""})

    def get(self, name: str) -> Field | None:
        return self.fields.get(name) or self.fields.get(split_row(name)[0])

    def attachments_with(self, names: Iterable[str]) -> set[str]:
        return {field.attachment for name in names if (field := self.get(name))}

    def widgets(self, attachment: str = "") -> dict[str, str]:
        """The name of the field that each widget holds."""
        return {
            widget: name.replace("*", str(row))
            for name, field in self.fields.items()
            if field.attachment == attachment
            if field.widget
            # A widget's own name may have spaces.
            for row, widget in enumerate(str(field.widget).split(None, -1 if "*" in name else 0))
        }

    def listed(self, filled: Iterable[str]) -> Mapping[str, Field]:
        """Every field that a key lists: the form's own, and the rows and attachments in use."""
        if not (more := [name for name in filled if name not in self._always]):
            return self._always
        rows: dict[str, int] = {}
        for pattern, row in map(split_row, more):
            if row is not None:
                group = pattern.partition(".*.")[0]
                rows[group] = max(rows.get(group, 0), row + 1)
        return self._listing(rows, {"", *self.attachments_with(more)})

    def _listing(self, rows: Mapping[str, int], attached: Container[str]) -> dict[str, Field]:
        listing = {}
        for group, fields in self._groups.items():
            if fields[0].attachment not in attached:
                continue
            if ".*." not in fields[0].name:
                listing[group] = fields[0]
                continue
            for row in range(max(rows.get(group, 0), *(field.rows for field in fields))):
                listing.update({f.name.replace("*", str(row)): f for f in fields})
        return listing


@dataclass(frozen=True, slots=True)
class Boxes:
    """Read access to values. A blank amount reads as 0, and blank text as ""."""

    values: Mapping[str, Value]
    year: int
    prefix: str = ""

    def filled(self, name: str) -> bool:
        value = self.values.get(self.prefix + name)
        return value is not None and value is not False

    def cents(self, *names: str) -> int:
        """The sum of the named amounts."""
        total = 0
        for name in names:
            value = self.values.get(self.prefix + name)
            if isinstance(value, int):
                total += value
        return total

    def text(self, name: str) -> str:
        value = self.values.get(self.prefix + name)
        return value if isinstance(value, str) else ""

    def day(self, name: str) -> date | None:
        value = self.values.get(self.prefix + name)
        return value if isinstance(value, date) else None

    def within(self, group: str) -> "Boxes":
        """The fields under `group.`, by their short names."""
        return Boxes(self.values, self.year, f"{self.prefix}{group}.")

    def rows(self, group: str) -> list["Boxes"]:
        """The rows of `group` that hold anything."""
        start = f"{self.prefix}{group}."
        numbers = {
            split_row(name)[1]
            for name, value in self.values.items()
            if name.startswith(start) and value is not None and value is not False
        }
        return [self.within(f"{group}.{n}") for n in sorted(n for n in numbers if n is not None)]


def row_values(group: str, rows: Iterable[Mapping[str, Value]]) -> dict[str, Value]:
    """Flat names for a list of rows: `states.0.tax`, `states.1.tax`."""
    return {
        f"{group}.{number}.{name}": value
        for number, row in enumerate(rows)
        for name, value in row.items()
    }
