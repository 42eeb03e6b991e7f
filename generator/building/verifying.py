"""Checking a corpus from its folder alone: hashes, every invariant, and the rendered ink."""

import hashlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from generator.checks import (
    PAGE_RULES,
    RULES,
    RULES_OF_FAMILIES,
    Breach,
    Evidence,
    breaches_of_each,
)
from generator.checks.ink import RENDERED_RULES
from generator.core.errors import InputError
from generator.core.keys import Key, Question
from generator.core.manifest import Counts, canonical_values, corpus_id
from generator.core.stream import DRAW_VERSION
from generator.plugin.family import Family
from generator.plugin.registry import Registry
from generator.runtime.collector import collector_paused
from generator.runtime.parallel import ordered_map, worker_count
from generator.store.files import Location, read_file
from generator.store.folder import (
    KEYS,
    MANIFEST,
    QUESTIONS,
    SUMS,
    CorpusFolder,
    geometry_path,
    schema_path,
)
from generator.store.pathset import PathSet

if TYPE_CHECKING:
    from generator.building.order import Progress

_Household: TypeAlias = tuple[list[Key], list[Question]]

MAX_LISTED = 100
_HOUSEHOLDS_AT_ONCE = 8
_DOCUMENTS_PER_WORKER = 50
_HASHES = "hashes"
ALL_RULES = {_HASHES: "every file", **RULES, **{r.name: r.covers for r in RENDERED_RULES}}


class Verdict(NamedTuple):
    corpus_id: str
    documents: int
    questions: int
    breaches: list[Breach]  # the first `MAX_LISTED`
    unchecked: list[str]  # plugin families, whose identities and ties need their code
    skipped_rules: list[str]  # those that do not apply to an older draw version

    @property
    def ok(self) -> bool:
        return not self.breaches


@dataclass
class _Checker:
    root: Path

    @cached_property
    def corpus(self) -> CorpusFolder:
        return CorpusFolder(self.root)

    @cached_property
    def families(self) -> dict[str, Family]:
        manifest, registry = self.corpus.manifest, Registry()
        if manifest.draw_version != DRAW_VERSION:
            return {}
        forms = manifest.counts.forms.keys() - manifest.plugins.keys()
        return {form: registry.family(form) for form in forms.intersection(registry.ids())}

    @collector_paused()
    def __call__(self, households: list[_Household]) -> tuple[int, list[Breach]]:
        corpus = self.corpus
        evidence = [
            Evidence(
                keys,
                questions,
                lambda path: read_file(corpus.file(path)),
                corpus.geometry,
                self.families,
                corpus.manifest.recipe.get("money", "auto"),
            )
            for keys, questions in households
        ]
        found = breaches_of_each(evidence, (*PAGE_RULES, *RENDERED_RULES))
        return sum(len(keys) for keys, _ in households), list(islice(found, MAX_LISTED))


class _Inventory:
    """What no one household shows: an id used twice, and a file that no hash covers."""

    def __init__(self, corpus: CorpusFolder) -> None:
        self.found: list[Breach] = []
        self._seen = PathSet()
        for path, _ in corpus.sums():
            self._seen.add(f"/{path}")
        self._require_hashes([KEYS, QUESTIONS])

    def _note(self, subject: str, detail: str) -> None:
        if len(self.found) < MAX_LISTED:
            self.found.append(Breach(subject, _HASHES, detail))

    def _require_hashes(self, paths: list[str]) -> None:
        for path in paths:
            if self._seen.add(f"/{path}"):
                self._note(path, f"it is not in {SUMS}")

    def add_household(self, keys: list[Key], questions: list[Question]) -> None:
        for key in keys:
            layouts = [geometry_path(page.geometry) for page in (*key.pages, *key.other_pages)]
            self._require_hashes([key.path, schema_path(key.form, key.year), *layouts])
        for name, lines in ((KEYS, keys), (QUESTIONS, questions)):
            for line in lines:
                if not self._seen.add(line.id):
                    self._note(name, f"it has the id {line.id} twice")

    def close(self) -> None:
        self._seen.close()


def _content_breaches(
    corpus: CorpusFolder, inventory: _Inventory, workers: int, progress: "Progress | None"
) -> Iterator[Breach]:
    manifest, values, counts = corpus.manifest, hashlib.sha256(), Counts()

    def batches() -> Iterator[list[_Household]]:
        households = corpus.households()
        while batch := list(islice(households, _HOUSEHOLDS_AT_ONCE)):
            for keys, questions in batch:
                values.update(canonical_values(keys, questions))
                counts.add_household(keys, questions)
                inventory.add_household(keys, questions)
            yield batch

    done, total = 0, manifest.counts.documents
    for documents, found in ordered_map(_Checker(corpus.root), batches(), workers):
        yield from found
        done += documents
        if progress:
            progress(done, total)
    if manifest.draw_version == 1:  # its manifests did not count unreadable fields
        counts.unreadable = manifest.counts.unreadable
    own_id = corpus_id(manifest.draw_version, manifest.recipe, manifest.templates, manifest.plugins)
    for what, agrees in (
        ("values_sha256", values.hexdigest() == manifest.values_sha256),
        ("counts", counts == manifest.counts),
        ("corpus_id", own_id == manifest.corpus_id),
        ("seed", manifest.seed == manifest.recipe.get("seed")),
    ):
        if not agrees:
            yield Breach(MANIFEST, _HASHES, f"its {what} is not that of the corpus")


def verify_folder(
    location: Location, jobs: int | None = None, progress: "Progress | None" = None
) -> Verdict:
    corpus = CorpusFolder(location)
    root, manifest = corpus.root, corpus.manifest
    workers = worker_count(jobs, manifest.counts.documents // _DOCUMENTS_PER_WORKER)
    altered = islice(corpus.altered_files(), MAX_LISTED)
    found = [Breach(name, _HASHES, "it is missing or changed") for name in altered]
    try:
        with closing(_Inventory(corpus)) as inventory:
            content = _content_breaches(corpus, inventory, workers, progress)
            for breach in islice(content, MAX_LISTED):
                found.append(breach)
        found = found or inventory.found  # a changed SHA256SUMS would only be reported again
    except InputError as error:
        found.append(Breach(str(root), _HASHES, str(error).rstrip(".")))
    except Exception:
        if not found:  # a changed file can hold anything, and is reported already
            raise
    counts = manifest.counts
    unchecked = sorted(counts.forms.keys() - set(Registry().builtin_ids()))
    skipped = list(RULES_OF_FAMILIES) if manifest.draw_version != DRAW_VERSION else []
    return Verdict(
        manifest.corpus_id,
        counts.documents,
        counts.questions,
        found[:MAX_LISTED],
        unchecked,
        skipped,
    )
