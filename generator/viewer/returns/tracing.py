"""From each line of a return, through the lines that it adds up, to the statements' boxes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from generator.core.fields import split_row
from generator.core.keys import Key
from generator.plugin.line_sources import LineSources
from generator.viewer.figures import Figure, Sum, Term
from generator.viewer.household_ties import Tied
from generator.viewer.returns.matching import boxes_of, lot_boxes
from generator.viewer.returns.origins import Origin, Part
from generator.viewer.returns.sections import Statements


def _are_of_one_list(pattern: str, other: str) -> bool:
    return "*" in pattern and pattern.partition("*")[0] == other.partition("*")[0]


class Tracer:
    def __init__(
        self, key: Key, sources: LineSources, statements: Statements, totals: Sequence[Tied]
    ) -> None:
        """`totals` are the return's ties to the statements."""
        self._key, self._sources, self._statements = key, sources, statements
        self._ties = {term.figure.name: tie for tie in totals for term in tie.mine.terms}
        self._filed = key.plain_boxes()
        self._amounts: dict[str, list[Figure]] = defaultdict(list)  # by name, with `*` for a row
        for name in key.fields:
            if (line := Figure(key, name)).is_amount:
                self._amounts[split_row(name)[0]].append(line)
        self._lots: dict[str, list[Term]] = defaultdict(list)
        for name, terms in lot_boxes(self._filed, sources, statements):
            self._lots[name] += terms
        self._taken: set[object] = set()
        self._traced: dict[str, list[Part]] = {}

    def origins(self) -> Mapping[str, Origin]:
        """By line."""
        found = {}
        for name in dict.fromkeys([*self._key.fields, *self._ties]):
            line, tie = Figure(self._key, name), self._ties.get(name)
            parts = self._parts(line) if line.cents or tie else []
            if parts or tie:
                parts = parts or [Part(line, boxes=Sum([]))]
                found[name] = Origin(line, parts, self._title(name), tie, name in self._lots)
        return found

    def _title(self, line: str) -> str:
        titles = self._sources.titles
        return next((titles[part] for part in titles if line.startswith(f"{part}.")), titles[""])

    def _parts(self, line: Figure) -> list[Part]:
        """Empty if it leads to no box."""
        if line.name not in self._traced:
            self._traced[line.name] = []  # a rule may name its own line
            self._traced[line.name] = self._from_tie(line) or self._traced_afresh(line)
        return self._traced[line.name]

    def _from_tie(self, line: Figure) -> list[Part]:
        tie = self._ties.get(line.name)
        if tie and tie.others and split_row(line.name)[0] not in self._sources.boxes:
            return [Part(line, boxes=tie.addition)]
        return []

    def _traced_afresh(self, line: Figure) -> list[Part]:
        if terms := self._lots.get(line.name):
            return [Part(line, boxes=Sum(terms), roundings=len(terms))]
        if added := self._added_lines(line):
            return self._through(added)
        if line.name not in self._sources.capped:
            return self._from_boxes(line)
        uncapped = Figure(self._key, self._sources.capped[line.name])
        terms = [term for part in self._parts(uncapped) for term in part.signed_terms]
        note = f"These go into {uncapped.box}, and the law caps what may be deducted."
        return [Part(line, boxes=Sum(terms), note=note)] if terms else []

    def _added_lines(self, line: Figure) -> list[Part]:
        """The first run of other lines in its rule that comes to its amount."""
        pattern, row = split_row(line.name)
        for run in self._sources.additions.get(pattern, ()):
            added = [
                Part(other, sign)
                for sign, name in run
                for other in self._amounts.get(name, ())
                if other.cents and other.name != line.name
                if not _are_of_one_list(pattern, name) or split_row(other.name)[1] == row
            ]
            if sum(each.sign * each.line.cents for each in added) == line.cents:
                return added
        return []

    def _through(self, added: Sequence[Part]) -> list[Part]:
        parts = [
            part._replace(sign=part.sign * each.sign)
            for each in added
            for part in self._parts(each.line) or [Part(each.line)]
        ]
        return parts if any(part.boxes for part in parts) else []

    def _from_boxes(self, line: Figure) -> list[Part]:
        row = self._filed.within(line.name.rpartition(".")[0])
        wanted = self._sources.boxes_by_payer.get(row.text("payer"))
        wanted = wanted or self._sources.boxes.get(split_row(line.name)[0])
        if wanted and (terms := boxes_of(line, row, wanted, self._statements, self._taken)):
            return [Part(line, boxes=Sum(terms), note=wanted.note)]
        return []
