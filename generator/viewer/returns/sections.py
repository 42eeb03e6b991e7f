"""The parts of a year's statements that a line of a return may be taken from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from generator.checks.standing import Standing
from generator.core.fields import Boxes
from generator.plugin.family import Family
from generator.plugin.line_sources import Read
from generator.viewer.figures import Term, terms


class Section(NamedTuple):
    """A whole statement, a section of a consolidated one, or one row."""

    statement: Standing
    boxes: Boxes

    def rows(self, group: str) -> list["Section"]:
        return [Section(self.statement, row) for row in self.boxes.rows(group)]

    def terms(self, names: Iterable[str]) -> list[Term]:
        """`-name` is subtracted."""
        prefix = self.boxes.prefix
        whole = [f"-{prefix}{name[1:]}" if name[0] == "-" else prefix + name for name in names]
        return [t for t in terms(self.statement, whole) if t.figure.cents or t.superseded]

    def party(self, name: str) -> str:
        return self.statement.boxes.text(name)


class Statements:
    """A section of a consolidated statement counts as the form that it stands in for."""

    def __init__(self, statements: Iterable[Standing], families: Mapping[str, Family]) -> None:
        self.by_form: dict[str, list[Section]] = defaultdict(list)
        for each in (each for each in statements if each.key.form in families):
            whole = Section(each, each.boxes)
            self.by_form[each.key.form].append(whole)
            for form, prefix in families[each.key.form].sections.items():
                group, _, row = prefix.rstrip(".").partition(".")
                parts = whole.rows(group) if row else [Section(each, each.boxes.within(group))]
                self.by_form[form] += parts

    def read(self, reads: Iterable[Read]) -> list[tuple[Section, list[Term]]]:
        """Each section that has any of the boxes, with those boxes."""
        return [
            (section, found)
            for form, boxes, only, rows in reads
            for whole in self.by_form[form]
            for section in (whole.rows(rows) if rows else [whole])
            if only(section.boxes) and (found := section.terms(boxes))
        ]
