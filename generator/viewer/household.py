"""One household's keys, read once for all of the pages that show it."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePosixPath

from generator.checks.standing import Standing, standing
from generator.core.keys import Key, Question
from generator.core.stream import DRAW_VERSION
from generator.plugin.family import Family
from generator.plugin.registry import Registry
from generator.viewer.catalogue import Catalogue
from generator.viewer.household_ties import Tied, ties_among, totals


class Household:
    def __init__(self, catalogue: Catalogue, name: str) -> None:
        self.id, self.catalogue, self.corpus = name, catalogue, catalogue.corpus
        self.keys = catalogue.keys_of(name)
        # Another draw version kept other rules, or none.
        self.keeps_our_ties = self.corpus.manifest.draw_version == DRAW_VERSION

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

    def lines_of(self, key: Key) -> list[Tied]:
        """The lines of a return that add up other statements. Other forms have none."""
        family = self.families([key.form]).get(key.form)
        return [*totals(family, Standing([key], []), self.statements)] if family else []

    def twins_of(self, key: Key) -> list[Key]:
        return [other for other in self.keys.values() if other.twin_of == key.id]

    def file_owner(self, key: Key) -> Key:
        """A packet's file is kept once, under its first document's id."""
        return next(other for other in self.keys.values() if other.path == key.path)

    def file_path(self, key: Key) -> str:
        return f"files/{self.file_owner(key).id}{PurePosixPath(key.path).suffix}"
