"""A corpus that is never written: any document by its index, made when it is asked for."""

import threading
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NoReturn, overload

from generator.api.corpus import Document, schema_of
from generator.api.stream_keys import Holdings, StoredHousehold, StreamKeys
from generator.building.chunks import chunked
from generator.building.maker import Made, Maker
from generator.building.order import Order
from generator.core.errors import InputError
from generator.core.keys import Geometry, Key, Page, Question
from generator.layout.geometry_file import GeometryFile
from generator.planning.plan import HouseholdPlan
from generator.planning.planner import Planner, Terms
from generator.plugin.registry import Registry
from generator.runtime.collector import collector_paused

# The keys of about a thousand documents are kept, so that scoring does not make them again.
_KEPT_BYTES = 32 << 20
_MOST_WORTH_KEEPING = 5_000  # documents; a longer stream would gain too little for the memory


class _Geometries(dict[str, GeometryFile]):
    def of(self, page: Page) -> Geometry:
        return self[page.geometry].read()


def _document(made: Made, key: Key) -> Document:
    return Document(key, made.files.__getitem__, _Geometries(made.geometry).of)


class _PlanIndex:
    """Where each household starts. Of a sampled plan it keeps only enough to draw it again."""

    def __init__(self, planner: Planner, listed: list[HouseholdPlan] | None) -> None:
        self._planner, self._listed = planner, listed
        self._coming = planner.households() if listed is None else ((Terms(), p) for p in listed)
        self._numbers, self._starts = array("q"), array("q", [0])
        self._terms: list[Terms] = []
        self._newest: HouseholdPlan | None = None

    def find(self, document: int) -> tuple[int, int]:
        """The position of the household that holds it, and that household's first document."""
        while self._starts[-1] <= document:
            terms, self._newest = next(self._coming)
            self._terms.append(terms)
            self._numbers.append(self._newest.number)
            self._starts.append(self._starts[-1] + self._newest.size())
        position = bisect_right(self._starts, document) - 1
        return position, self._starts[position]

    def plan(self, position: int) -> HouseholdPlan:
        if self._listed is not None:
            return self._listed[position]
        plan = self._newest
        if position < len(self._numbers) - 1:
            forms, lead = self._terms[position]
            plan = self._planner.sampled(self._numbers[position], forms, lead=lead)
        assert plan
        return plan


class DocumentStream(Sequence[Document]):
    """It can be pickled, so a data loader's workers can each have one."""

    def __init__(self, order: Order) -> None:
        self.corpus_id, self._recipe, self._blanks = order.id, order.recipe, order.blanks
        self._plugin_files, self._length = order.registry.plugin_files, order.schedule.documents
        self._cache = order.cache
        self._listed = None if order.recipe.count else list(order.schedule.households)
        self._latest: dict[int, Made] = {}
        self._kept: dict[int, StoredHousehold] = {}  # by the index of its first document
        self._kept_bytes = 0
        self._lock = threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        made_here = ("_maker", "_index")
        kept = {name: value for name, value in vars(self).items() if name not in made_here}
        return kept | {"_latest": {}, "_kept": {}, "_kept_bytes": 0, "_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())

    @cached_property
    def _maker(self) -> Maker:
        registry = Registry(self._plugin_files)
        return Maker(self._recipe, registry, self._blanks, self._length, self._cache)

    @cached_property
    def _index(self) -> _PlanIndex:
        return _PlanIndex(Planner(self._maker.menu), self._listed)

    def __repr__(self) -> str:
        return f"<DocumentStream {self.corpus_id}: {self._length} documents>"

    def __fspath__(self) -> NoReturn:
        """Reached when a stream is passed where a corpus belongs."""
        raise InputError(
            "A stream has no folder. `score` and `compare` take it as it is. For anything else, "
            "pass the same request to `build`."
        )

    def __len__(self) -> int:
        return self._length

    def _plans(self, start: int, end: int) -> Iterator[HouseholdPlan]:
        """Of the households whose first documents are from `start` up to `end`."""
        while start < min(end, self._length):
            position, _ = self._index.find(start)
            plan = self._index.plan(position).cut_to(self._length - start)
            yield plan
            start += plan.size()

    def _has_room_for_keys(self) -> bool:
        return self._length <= _MOST_WORTH_KEEPING and self._kept_bytes < _KEPT_BYTES

    @collector_paused()
    def _make(self, start: int, documents: int) -> dict[int, Made]:
        """At least one household and at most a chunk, each by the index of its first document."""
        chunk = next(chunked(self._plans(start, start + documents), self._recipe.capture.dpi))
        households = {}
        for made in self._maker.households(chunk.households):
            households[start] = made
            if self._has_room_for_keys() and start not in self._kept:
                self._kept[start] = StoredHousehold.of(made)
                self._kept_bytes += self._kept[start].size()
            start += len(made.keys)
        return households

    def _households_from(self, first: int) -> Iterator[tuple[int, Made]]:
        """Batches are quicker. They start small, so that a loop that stops early wastes little."""
        start = first
        while start < self._length:
            with self._lock:
                batch = self._make(start, documents=1 + start - first)
            yield from batch.items()
            start += sum(len(made.keys) for made in batch.values())

    @overload
    def __getitem__(self, index: int) -> Document: ...

    @overload
    def __getitem__(self, index: slice) -> list[Document]: ...

    def __getitem__(self, index: int | slice) -> Document | list[Document]:
        if isinstance(index, slice):
            return [self[each] for each in range(self._length)[index]]
        index = range(self._length)[index]
        with self._lock:
            _, start = self._index.find(index)
            if start not in self._latest:
                self._latest = self._make(start, documents=1)
            made = self._latest[start]
        return _document(made, made.keys[index - start])

    def __iter__(self) -> Iterator[Document]:
        # Not the inherited one, which would take a family's IndexError for the end.
        return (_document(made, key) for _, made in self._households_from(0) for key in made.keys)

    def _stored(self) -> Iterator[StoredHousehold]:
        first = 0
        while household := self._kept.get(first):
            yield household
            first += household.documents
        for start, made in self._households_from(first):
            yield self._kept.get(start) or StoredHousehold.of(made)

    @cached_property
    def _holdings(self) -> Holdings:
        menu = self._maker.menu
        return Holdings.of(self._listed or Planner(menu).counted(self._length), menu)

    def answer_keys(self) -> StreamKeys:
        """What `score` and `compare` read."""
        return StreamKeys(self.corpus_id, self._maker.menu, self._stored, lambda: self._holdings)

    def questions(self) -> Iterator[Question]:
        for _, questions in self.answer_keys().households():
            yield from questions

    def schema(self, form: str, year: int, strict: bool = False) -> dict[str, Any]:
        """As `Corpus.schema`, for any form that the request allows."""
        families = self._maker.menu.families.items()
        offered = [(name, its_year) for name, family in families for its_year in family.years]
        return schema_of(self.answer_keys(), offered, form, year, strict)
