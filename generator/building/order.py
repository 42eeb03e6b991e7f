"""Building a settled recipe into a folder, which gets the whole corpus or none of it."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeAlias

from generator.building.card import dataset_card
from generator.building.chunks import CHUNK_DOCUMENTS, ChunkWorker, chunked
from generator.building.disk_space import RoomCheck
from generator.building.plugin_bundle import Shipped
from generator.building.versions import installation, library_versions
from generator.core.errors import InputError
from generator.core.manifest import FORMAT_VERSION, Manifest, TemplateUsed, corpus_id
from generator.core.stream import DRAW_VERSION, digest
from generator.planning.menu import Menu
from generator.planning.sizing import Schedule, schedule
from generator.plugin.registry import Registry
from generator.recipe.model import Recipe
from generator.runtime.parallel import ordered_map, worker_count
from generator.store.folder import CARD
from generator.store.staging import Staging
from generator.store.workspace import Workspace
from generator.store.writer import CorpusWriter, Part
from generator.templates.source import Blank, TemplateSource

Progress: TypeAlias = Callable[[int, int], None]  # documents done, and in all

_DOCUMENTS_PER_WORKER = 150  # fewer are made sooner than a worker starts


class Built(NamedTuple):
    folder: Path
    manifest: Manifest
    reused: bool  # the folder already held this corpus
    unfilled: dict[str, list[str]]
    resumed: int = 0  # documents that an interrupted run had already made


class Written(NamedTuple):
    space: Workspace
    manifest: Manifest
    resumed: int


class Order:
    """A recipe with all that building it needs. Making one refuses whatever can be foreseen."""

    def __init__(
        self, recipe: Recipe, registry: Registry, source: TemplateSource, tags_named: bool = True
    ) -> None:
        self.recipe, self.registry, self.cache = recipe, registry, source.cache
        menu = Menu(recipe, registry)
        self.schedule: Schedule = schedule(menu, tags_named)
        self.blanks: Sequence[Blank] = source.fetch_all(menu.pins())
        if recipe.households:
            # Late, since a corpus that is already built needs nothing that draws.
            from generator.building.maker import Maker
            from generator.building.rehearsal import rehearsed

            maker = Maker(recipe, registry, self.blanks, self.schedule.documents, self.cache)
            plans = rehearsed(maker, self.schedule.households)
            self.schedule = self.schedule._replace(households=plans)
        self.templates = [TemplateUsed(blank.pin.file, blank.sha256) for blank in self.blanks]
        self.plugins = registry.versions(menu.families)
        self.id = corpus_id(DRAW_VERSION, recipe.as_data(), self.templates, self.plugins)

    def _parts(
        self, space: Workspace, jobs: int | None, scheduler: str | None
    ) -> Generator[Part, None, None]:
        total, files = self.schedule.documents, self.registry.plugin_files
        plugin_files = files if scheduler is None else Shipped(files)
        cache = self.cache if scheduler is None else None
        worker = ChunkWorker(
            self.recipe, plugin_files, self.plugins, self.blanks, total, space, cache
        )
        chunks = chunked(self.schedule.households, self.recipe.capture.dpi)
        if scheduler is None:
            return ordered_map(worker, chunks, worker_count(jobs, total // _DOCUMENTS_PER_WORKER))
        from generator.runtime.cluster import cluster_map

        return cluster_map(worker, chunks, scheduler, installation)

    def write(
        self, stage: Staging, jobs: int | None, progress: Progress | None, scheduler: str | None
    ) -> Written:
        """The whole corpus, ready to be published."""
        if jobs and scheduler:
            raise InputError(
                "A cluster uses all its workers. Give --jobs or --scheduler, not both."
            )
        total, resumed = self.schedule.documents, 0
        space = stage.begin(digest(self.id, FORMAT_VERSION, CHUNK_DOCUMENTS, repr(installation())))
        room = RoomCheck(space, total)
        with CorpusWriter(space.staged) as writer:
            with closing(self._parts(space, jobs, scheduler)) as parts:
                for part in parts:
                    writer.add(part)
                    room.add(part)
                    resumed += part.resumed * part.counts.documents
                    if progress:
                        progress(writer.counts.documents, total)
            space.require_claim()
            writer.add_files({CARD: dataset_card(self.recipe, self.id, writer.counts)})
            manifest = self._manifest(writer)
            writer.commit(manifest)
        return Written(space, manifest, resumed)

    def _manifest(self, writer: CorpusWriter) -> Manifest:
        values_sha256, files_sha256 = writer.hashes()
        return Manifest(
            format_version=FORMAT_VERSION,
            draw_version=DRAW_VERSION,
            corpus_id=self.id,
            seed=self.recipe.seed,
            recipe=self.recipe.as_data(),
            templates=self.templates,
            plugins=self.plugins,
            libraries=library_versions(),
            counts=writer.counts,
            values_sha256=values_sha256,
            files_sha256=files_sha256,
        )


def build_folder(
    order: Order,
    out: Path,
    jobs: int | None = None,
    force: bool = False,
    progress: Progress | None = None,
    scheduler: str | None = None,
) -> Built:
    """An interrupted build of the same order resumes."""
    stage, unfilled = Staging(out, order.id, force), order.schedule.unfilled
    # Looking first writes nothing, to a folder that may be read-only or not ours.
    if not stage.work.exists() and (manifest := stage.existing()):
        return Built(out, manifest, True, unfilled)
    with stage.held():
        if manifest := stage.existing():
            return Built(out, manifest, True, unfilled)
        written = order.write(stage, jobs, progress, scheduler)
        stage.publish(written.space)
    return Built(out, written.manifest, False, unfilled, written.resumed)
