"""One household's keys, read once for all of the pages that show it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import PurePosixPath

from generator.checks.standing import Standing, standing
from generator.core.keys import Key, Question
from generator.core.stream import DRAW_VERSION
from generator.plugin.family import Family
from generator.plugin.registry import Registry
from generator.viewer.catalogue import Catalogue
from generator.viewer.household_ties import Tied, ties_among, totals
from generator.viewer.returns.origins import Origin
from generator.viewer.returns.sections import Statements
from generator.viewer.returns.tracing import Tracer


class Household:
    def __init__(self, catalogue: Catalogue, name: str) -> None:
        self.id, self.catalogue, self.corpus = name, catalogue, catalogue.corpus
        self.keys = catalogue.keys_of(name)
        # Another draw version kept other rules, or none.
        self.keeps_our_ties = self.corpus.manifest.draw_version == DRAW_VERSION
        self._origins: dict[str, Mapping[str, Origin]] = {}

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {each.id: each for each in self.catalogue.questions_of(self.id)}

    @cached_property
    def statements(self) -> list[Standing]:
        return standing([*self.keys.values()])

    def families(self, forms: Iterable[str]) -> dict[str, Family]:
        """Built-in ones only: showing a corpus never runs a plugin's code."""
        registry = Registry()
        known = registry.builtin_ids() if self.keeps_our_ties else []
        return {form: registry.family(form) for form in forms if form in known}

    def ties(self) -> list[Tied]:
        families = self.families(each.key.form for each in self.statements)
        return ties_among(families, self.statements, self.keys)

    def origins(self, key: Key) -> Mapping[str, Origin]:
        """Those of a return's lines that lead to boxes of statements. Other forms have none."""
        family = self.families([key.form]).get(key.form)
        if family and family.line_sources and key.id not in self._origins:
            of_its_year = [each for each in self.statements if each.key.year == key.year]
            statements = Statements(of_its_year, self.families(s.key.form for s in of_its_year))
            ties = [*totals(family, Standing([key], []), of_its_year)]
            self._origins[key.id] = Tracer(key, family.line_sources(), statements, ties).origins()
        return self._origins.get(key.id, {})

    def twins_of(self, key: Key) -> list[Key]:
        return [other for other in self.keys.values() if other.twin_of == key.id]

    def file_owner(self, key: Key) -> Key:
        """A packet's file is kept once, under its first document's id."""
        return next(other for other in self.keys.values() if other.path == key.path)

    def file_path(self, key: Key) -> str:
        return f"files/{self.file_owner(key).id}{PurePosixPath(key.path).suffix}"
