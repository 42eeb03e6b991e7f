"""The unit of a build's work: a run of households, made and written by one worker."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from generator.building.plugin_bundle import Shipped
from generator.building.schemas import form_schema
from generator.core.errors import InputError
from generator.planning.hard_cases import MANY_SALES
from generator.planning.menu import Menu
from generator.planning.plan import HouseholdPlan
from generator.plugin.registry import Registry
from generator.recipe.model import Recipe
from generator.runtime.collector import collector_paused
from generator.store.folder import geometry_path, schema_path
from generator.store.workspace import Workspace
from generator.store.writer import Part, checksum, pretty_json
from generator.templates.source import Blank

if TYPE_CHECKING:
    from generator.building.maker import Maker

# It fixes the order of SHA256SUMS, so it never depends on the number of workers.
CHUNK_DOCUMENTS = 40
_USUAL_DPI = 200
_REMEMBERED_FILES = 10_000


class Chunk(NamedTuple):
    number: int
    households: list[HouseholdPlan]


def chunked(households: Iterable[HouseholdPlan], dpi: int | None) -> Iterator[Chunk]:
    """A worker holds all of a chunk's files, so at a high `dpi` a chunk has fewer."""
    most = CHUNK_DOCUMENTS * _USUAL_DPI**2 // max(dpi or 0, _USUAL_DPI) ** 2
    chunk, size = Chunk(0, []), 0
    for plan in households:
        chunk.households.append(plan)
        size += plan.size()
        # A statement of thousands of sales outweighs a whole chunk of other documents.
        if size >= most or any(MANY_SALES in each.drawn_tags for each in plan.deliveries):
            yield chunk
            chunk, size = Chunk(chunk.number + 1, []), 0
    if chunk.households:
        yield chunk


@dataclass
class ChunkWorker:
    recipe: Recipe
    plugin_files: Sequence[str] | Shipped
    plugins: dict[str, str]
    blanks: Sequence[Blank]
    documents: int
    space: Workspace
    cache: Path | None = None  # a cluster's workers have none
    _written: dict[str, str] = field(default_factory=dict)  # shared files, with their hashes

    @cached_property
    def _maker(self) -> "Maker":
        # Late, since a process that only hands out chunks needs no image library.
        from generator.building.maker import Maker

        files = self.plugin_files
        registry = Registry(files.unpacked if isinstance(files, Shipped) else files)
        for form, wanted in self.plugins.items():
            found = registry.versions([form]).get(form) if registry.knows(form) else "missing"
            if found != wanted:
                raise InputError(
                    f"The plugin {form} is {wanted} for this build, and {found} on a worker. "
                    "Install the same one everywhere, and leave its files alone during a build."
                )
        # A plugin's pin may name a path beside the plugin, which is another one here.
        pins = {replace(pin, path=None, url=""): pin for pin in Menu(self.recipe, registry).pins()}
        blanks = [replace(b, pin=pins[replace(b.pin, path=None, url="")]) for b in self.blanks]
        return Maker(self.recipe, registry, blanks, self.documents, self.cache)

    def __call__(self, chunk: Chunk) -> Part:
        return self.space.load(chunk.number) or self._make(chunk)

    @collector_paused()
    def _make(self, chunk: Chunk) -> Part:
        part, files = Part(), dict[str, bytes]()

        def is_new(path: str) -> bool:
            if path in self._written:
                part.shared_sums[path] = self._written[path]
            return path not in part.shared_sums

        def add(sums: dict[str, str], path: str, data: bytes) -> int:
            files[path], sums[path] = data, checksum(data)
            return len(data)

        for made in self._maker.households(chunk.households):
            part.add_household(made.keys, made.questions)
            part.file_bytes += sum(add(part.sums, *file) for file in made.files.items())
            for name, geometry in made.geometry.items():
                if is_new(path := geometry_path(name)):
                    add(part.shared_sums, path, geometry.json() + b"\n")
            for key in made.keys:
                if is_new(path := schema_path(key.form, key.year)):
                    family = self._maker.menu.families[key.form]
                    add(part.shared_sums, path, pretty_json(form_schema(family, key.year)))
        self.space.save(chunk.number, part, files)
        if len(self._written) > _REMEMBERED_FILES:  # most are a lookalike's, and never recur
            self._written.clear()
        self._written |= part.shared_sums
        return part
