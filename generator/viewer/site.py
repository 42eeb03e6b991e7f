"""The viewer as a set of files, each made on request. A server and a static copy share it."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from generator.core.errors import InputError
from generator.scoring.scorer import SEALED_SPLIT
from generator.store.files import read_file
from generator.store.folder import MEDIA_TYPES, CorpusFolder
from generator.viewer import pictures
from generator.viewer.catalogue import Catalogue, LeftOutError, LineIndex, NotFoundError
from generator.viewer.household import Household
from generator.viewer.pages import document, overview, question, sources, versions
from generator.viewer.pages.panels import page_path
from generator.viewer.sealing import HOW_TO_UNSEAL, shown_splits
from generator.viewer.templating import assets, render

# Lists arrive as scripts of this many entries, since a page opened from disk cannot fetch.
PART_SIZE = 1000
HOME = "index.html"
_TABS = (HOME, "households.html", "questions.html", "coverage.html")
_VIEWS_OF_A_DOCUMENT = {
    "documents": ("document.html", document.document),
    "changes": ("versions.html", versions.changes),
    "twins": ("versions.html", versions.twins),
}


class Site:
    def __init__(
        self,
        corpus: CorpusFolder,
        splits: str | Sequence[str] = (),
        limit: int | None = None,
        unseal: bool = False,
    ) -> None:
        """With a `limit`, it holds that many documents and the rest of the last one's household."""
        self.corpus = corpus
        self.shown = shown_splits(corpus, splits, unseal)
        # Every route goes through the catalogue, which knows nothing of the other splits.
        self.catalogue = Catalogue(corpus, self.shown.splits)
        self.size = sum(corpus.manifest.counts.splits[name] for name in self.shown.splits)
        if limit is not None:
            if limit < 1:
                raise InputError("The limit must be 1 or more.")
            self.catalogue.keep_first(limit)
            self.size = len(self.catalogue.documents.entries)
        self._household = lru_cache(maxsize=2)(partial(Household, self.catalogue))
        self._draw = lru_cache(maxsize=1)(partial(pictures.draw, corpus))
        self._indexes: dict[str, LineIndex[Any, Any]] = {
            "documents": self.catalogue.documents,
            "questions": self.catalogue.questions,
        }
        self._routes: dict[str, Callable[..., bytes]] = {
            f"({'|'.join(map(re.escape, _TABS))})": partial(self._page, root=""),
            f"assets/({'|'.join(map(re.escape, assets()))})": assets().__getitem__,
            r"lists/(documents|questions)-(\d{1,6})\.js": self._list,
            rf"({'|'.join(_VIEWS_OF_A_DOCUMENT)})/([\w-]+)\.html": self._view,
            r"sources/([\w-]+)-([\w.]+)\.html": self._sources,
            r"questions/([\w-]+)\.html": self._question,
            r"households/([\w-]+)\.html": self._overview,
            r"pages/([\w-]+)-(\d{1,6})\.jpg": self._picture,
            r"thumbnails/([\w-]+)\.jpg": self._thumbnail,
            rf"files/([\w-]+)\.({'|'.join(MEDIA_TYPES)})": self._file,
        }

    def get(self, path: str) -> bytes:
        """No path names a file on disk: the only ones read are those that a key names."""
        for pattern, make in self._routes.items():
            if found := re.fullmatch(pattern, path, re.ASCII):
                return make(*found.groups())
        raise NotFoundError("There is no such page.")

    def shared_paths(self) -> Iterator[str]:
        """Every file that belongs to no one household. Only for a site with a limit."""
        yield from (f"assets/{name}" for name in assets())
        for name, index in self._indexes.items():
            parts = range(len(index.entries) // PART_SIZE + 1)
            yield from (f"lists/{name}-{part}.js" for part in parts)
        yield from _TABS

    def household_paths(self, household: str) -> Iterator[str]:
        home = self._household(household)
        yield f"households/{household}.html"
        for name, key in home.keys.items():
            yield f"documents/{name}.html"
            main = pictures.main_page(key)
            for page in key.pages:
                yield page_path(key, page)
                if page is main:  # now, while its pixels are at hand
                    yield f"thumbnails/{name}.jpg"
            if home.file_owner(key) is key:
                yield home.file_path(key)
                yield from (page_path(key, page) for page in key.other_pages)
            if key.relation:
                yield f"changes/{name}.html"
            if home.twins_of(key):
                yield f"twins/{name}.html"
            lines = (line for line, origin in home.origins(key).items() if origin.has_page)
            yield from (f"sources/{name}-{line}.html" for line in lines)
        yield from (f"questions/{name}.html" for name in home.questions)

    def part_of(self, name: str, entry: str) -> int:
        """The part of a list that holds this entry."""
        return self._indexes[name].position(entry) // PART_SIZE

    def problem_page(self, error: Exception) -> bytes:
        message = str(error)
        if isinstance(error, LeftOutError) and error.split == SEALED_SPLIT and self.shown.sealed:
            message = f"This is in the {SEALED_SPLIT} split, which is sealed. {HOW_TO_UNSEAL}"
        return self._page("problem.html", "/", message=message)

    def _page(self, template: str, root: str, **values: object) -> bytes:
        return render(template, site=self, manifest=self.corpus.manifest, root=root, **values)

    def _home_of(self, name: str) -> Household:
        return self._household(self.catalogue.documents.entry(name).household)

    def _view(self, kind: str, name: str) -> bytes:
        template, view = _VIEWS_OF_A_DOCUMENT[kind]
        home = self._home_of(name)
        return self._page(template, "../", **view(home, home.keys[name]))

    def _sources(self, name: str, line: str) -> bytes:
        home = self._home_of(name)
        values = sources.sources(home, home.keys[name], line)
        return self._page("sources.html", "../", **values)

    def _question(self, name: str) -> bytes:
        asked = self.catalogue.questions.get(name)
        values = question.question(self._household(asked.household), asked)
        return self._page("question.html", "../", **values)

    def _overview(self, name: str) -> bytes:
        return self._page("household.html", "../", **overview.overview(self._household(name)))

    def _list(self, name: str, part: str) -> bytes:
        entries = self._indexes[name].between(int(part) * PART_SIZE, (int(part) + 1) * PART_SIZE)
        listed = json.dumps([each.listed() for each in entries], separators=(",", ":"))
        return f"receivePart({listed},{json.dumps(len(entries) == PART_SIZE)});\n".encode()

    def _picture(self, name: str, number: str) -> bytes:
        key = self._home_of(name).keys[name]
        if all(page.number != int(number) for page in (*key.pages, *key.other_pages)):
            raise NotFoundError(f"The document {name} has no page {number}.")
        return pictures.jpeg(self._draw(key.path, int(number)))

    def _thumbnail(self, name: str) -> bytes:
        key = self.catalogue.documents.get(name)
        page = pictures.main_page(key)
        return pictures.thumbnail(self._draw(key.path, page.number), page)

    def _file(self, name: str, suffix: str) -> bytes:
        path = self._home_of(name).keys[name].path
        if not path.endswith(f".{suffix}"):
            raise NotFoundError(f"The document {name} is no {suffix.upper()} file.")
        return read_file(self.corpus.file(path))
