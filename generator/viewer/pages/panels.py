"""A document's pages with its fields marked, as several of the viewer's pages show them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.core.geometry import Rect
from generator.core.keys import Key, Page
from generator.store.folder import CorpusFolder
from generator.viewer import pictures
from generator.viewer.figures import Figure, Term
from generator.viewer.pictures import Picture, Shape


class Panel(NamedTuple):
    """One document on a page. `links` numbers the fields that are marked."""

    key: Key
    links: Mapping[str, int]
    pictures: list[Picture]
    upright: Sequence[Picture] = ()  # the same pages, if any of them is turned


class Marking:
    """Numbers and colours figures on several documents, so that rows and ink can be linked."""

    def __init__(self) -> None:
        self.keys: dict[str, Key] = {}
        self.links: dict[str, dict[str, int]] = defaultdict(dict)
        self.kinds: dict[str, dict[str, str]] = defaultdict(dict)
        self._count = 0

    def add(self, figure: Figure, kind: str) -> None:
        """A figure keeps the first colour that it is given."""
        key, name = figure
        self.keys.setdefault(key.id, key)
        if name not in self.links[key.id]:
            self.links[key.id][name], self.kinds[key.id][name] = self._count, kind
            self._count += 1

    def add_terms(self, terms: Sequence[Term]) -> None:
        for term in terms:
            self.add(term.figure, "expected")
        for term in terms:
            for figure in term.superseded:
                self.add(figure, "superseded")

    def link(self, figure: Figure) -> int:
        return self.links[figure.key.id][figure.name]


def page_path(key: Key, page: Page) -> str:
    return f"pages/{key.id}-{page.number}.jpg"


def numbered(keys: Iterable[Key]) -> dict[str, int]:
    names = (name for key in keys for name in (*key.fields, *(d.name for d in key.distractors)))
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def picture(key: Key, page: Page, view: Rect, shapes: Sequence[Shape], turn: int = 0) -> Picture:
    source = f"../{page_path(key, page)}"
    return Picture(source, pictures.whole(page), view, shapes, f"Page {page.number}", turn)


def _shapes(
    corpus: CorpusFolder, key: Key, links: Mapping[str, int], kinds: Mapping[str, str]
) -> dict[int, list[Shape]]:
    """By page, the boxes and ink of the names in `links`. Ink comes last, so that it is on top."""
    pages = {page.number: page for page in key.pages}
    shapes = {
        number: [
            Shape(quad, "box", [links[name] for name in held])
            for held, quad in pictures.boxes(corpus, page, links)
        ]
        for number, page in pages.items()
    }
    for name, mark in key.named_marks():
        if name in links and mark.page in pages and pictures.shows(pages[mark.page], mark.quad):
            kind = kinds.get(name, "value" if name in key.fields else "distractor")
            shapes[mark.page].append(Shape(mark.quad, kind, [links[name]]))
    return shapes


def panel(
    corpus: CorpusFolder,
    key: Key,
    links: Mapping[str, int],
    kinds: Mapping[str, str] = {},
    every_page: bool = False,
) -> Panel:
    """By default only the pages that show something marked, so that matching pages line up."""
    shapes = _shapes(corpus, key, links, kinds)
    pages = [page for page in key.pages if every_page or shapes[page.number]] or key.pages
    filed = [picture(key, page, pictures.whole(page), shapes[page.number]) for page in pages]
    turns = [pictures.turn_of(page) for page in pages]
    upright = [replace(each, turn=turn) for each, turn in zip(filed, turns, strict=True)]
    return Panel(key, links, filed, upright if any(turns) else [])
