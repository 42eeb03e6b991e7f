"""A stream's keys, as the scorer reads them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

import msgspec

from generator.building.maker import Made
from generator.building.schemas import form_schema
from generator.core.keys import Geometry, Key, Page, Question
from generator.planning.menu import Menu
from generator.planning.plan import HouseholdPlan
from generator.store.writer import pretty_json

T = TypeVar("T")


class StoredHousehold(NamedTuple):
    """As JSON, like a folder's: small to keep, and safe from a caller who edits a key."""

    keys: bytes
    questions: bytes
    geometry: dict[str, bytes]
    documents: int

    @classmethod
    def of(cls, made: Made) -> "StoredHousehold":
        encode = msgspec.json.encode
        geometry = {name: each.json() for name, each in made.geometry.items()}
        return cls(encode(made.keys), encode(made.questions), geometry, len(made.keys))

    def size(self) -> int:
        return len(self.keys) + len(self.questions) + sum(map(len, self.geometry.values()))


class Holdings(NamedTuple):
    """What a stream holds, known from its plans without drawing a page."""

    forms_and_years: list[tuple[str, int]]
    splits: list[str]

    @classmethod
    def of(cls, plans: Iterable[HouseholdPlan], menu: Menu) -> "Holdings":
        forms_and_years, splits = set(), set[str]()
        for plan in plans:
            for document in plan.documents():
                delivery, is_amendment = document.delivery, document.kind in menu.families
                form = document.kind if is_amendment else delivery.form
                forms_and_years.add((form, delivery.year))
                splits.add(plan.split)
        return cls(sorted(forms_and_years), sorted(splits))


class StreamKeys:
    """It knows the geometry of the household that `households` gave last."""

    root = None

    def __init__(
        self,
        corpus_id: str,
        menu: Menu,
        stored: Callable[[], Iterator[StoredHousehold]],
        holdings: Callable[[], Holdings],
    ) -> None:
        self.corpus_id, self._menu = corpus_id, menu
        self._stored, self._holdings = stored, holdings
        self._geometry: dict[str, bytes] = {}
        # The scorer asks for a page once for each value that has a location.
        self._decoded = lru_cache(maxsize=256)(lambda name: self.geometry_as(name, Geometry))

    @cached_property
    def forms(self) -> list[str]:
        return sorted({form for form, _ in self.forms_and_years()})

    @property
    def splits(self) -> list[str]:
        return self._holdings().splits

    def forms_and_years(self) -> list[tuple[str, int]]:
        return self._holdings().forms_and_years

    def households(self) -> Iterator[tuple[list[Key], list[Question]]]:
        for household in self._stored():
            self._geometry = household.geometry
            keys = msgspec.json.decode(household.keys, type=list[Key])
            yield keys, msgspec.json.decode(household.questions, type=list[Question])

    def geometry(self, page: Page) -> Geometry:
        return self._decoded(page.geometry)

    def geometry_as(self, geometry_id: str, kind: type[T]) -> T:
        return msgspec.json.decode(self._geometry[geometry_id], type=kind)

    def schema_as(self, form: str, year: int, kind: type[T]) -> T:
        schema = form_schema(self._menu.families[form], year)
        return msgspec.json.decode(pretty_json(schema), type=kind)
