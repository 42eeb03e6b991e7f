"""The viewer as a folder of files, which a browser opens from disk or from any web host."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from generator.core.errors import InputError
from generator.runtime.atomic import whole_folder
from generator.runtime.parallel import ordered_map, worker_count
from generator.store.files import Location, is_url, locate, names_url, write_file
from generator.store.folder import CorpusFolder
from generator.viewer.site import HOME, Site


class SavedView(NamedTuple):
    corpus_id: str
    home: Path  # the page to open
    documents: int
    questions: int
    sealed: int  # documents of the test split that were left out


class _Copier:
    """Writes a household's files. Each worker opens the site for itself."""

    def __init__(
        self, root: str, splits: str | Sequence[str], limit: int, unseal: bool, folder: Path
    ) -> None:
        self._root, self._choice, self._folder = root, (splits, limit, unseal), folder

    @cached_property
    def _site(self) -> Site:
        return Site(CorpusFolder(self._root), *self._choice)

    def __call__(self, household: str) -> int:
        _write(self._site, self._site.household_paths(household), self._folder)
        return len(self._site.catalogue.document_ids(household))


def _write(site: Site, paths: Iterable[str], folder: Path) -> None:
    for path in paths:
        write_file(folder / path, site.get(path))


def _destination(out: Location, corpus: CorpusFolder) -> Path:
    if names_url(out):
        raise InputError(f"{out} is a URL. Write the copy to a folder, then upload that.")
    folder = locate(out)
    if not is_url(corpus.root) and folder.resolve().is_relative_to(corpus.root.resolve()):
        raise InputError(f"{out} is inside the corpus. Choose a folder outside it for --out.")
    return folder.resolve()


def save_view(
    corpus: Location,
    out: Location,
    *,
    splits: str | Sequence[str] = (),
    limit: int | None = None,
    unseal: bool = False,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> SavedView:
    """Write a static copy of the viewer, answers included, into a new or empty folder.

    With a `limit`, it holds that many documents and the rest of the last one's household.
    The test split is left out unless `unseal` is true.
    """
    source = CorpusFolder(corpus)
    source.require_true_keys()
    folder = _destination(out, source)
    limit = source.manifest.counts.documents if limit is None else limit
    site = Site(source, splits, limit, unseal)
    households = dict.fromkeys(entry.household for entry in site.catalogue.documents.entries)
    done = 0
    with whole_folder(folder) as staged:
        copier = _Copier(str(source.root), splits, limit, unseal, staged)
        with closing(
            ordered_map(copier, households, worker_count(jobs, len(households)))
        ) as counts:
            for count in counts:
                done += count
                if progress:
                    progress(done, site.size)
        _write(site, site.shared_paths(), staged)
    questions = len(site.catalogue.questions.entries)
    home = locate(out) / HOME
    return SavedView(source.manifest.corpus_id, home, site.size, questions, site.shown.sealed)
