"""Where a page prints a text that is no field's value, such as a caption or a box number."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from math import dist
from typing import NamedTuple, TypeAlias

from rapidfuzz import fuzz

from generator.core.geometry import Point, Quad
from generator.core.keys import Key, Page
from generator.scoring.spelling import find_dates, find_money, read_date, read_money, words
from generator.store.folder import CorpusFolder
from generator.viewer import pictures

Place: TypeAlias = Sequence[Quad]  # one printing of a text

_MIN_LIKENESS = 75  # of 100, for a garbled text


class Found(NamedTuple):
    page: Page
    quads: list[Quad]
    letters: int  # how much of the text is there
    runs: int  # the stretches that it is put together from
    places: int  # how often the page prints it


class _Joined:
    """Pieces of print as one text to search."""

    def __init__(self, pieces: Sequence[tuple[str, Quad]], gap: str) -> None:
        self.text = gap.join(text for text, _ in pieces)
        self._quads = [quad for _, quad in pieces]
        self.starts = list(accumulate((len(text + gap) for text, _ in pieces), initial=0))

    def place(self, start: int, end: int) -> Place:
        first, last = (bisect_right(self.starts, at) - 1 for at in (start, end - 1))
        return list(dict.fromkeys(self._quads[first : last + 1]))


def _nearest(places: Iterable[Place], point: Point) -> Place:
    return min(places, key=lambda place: dist(place[0][0], point))


def in_lines(quads: Iterable[Quad]) -> list[Quad]:
    """Words that follow each other on a line, as one quad."""
    lines: list[Quad] = []
    for quad in quads:
        if lines and dist(lines[-1][1], quad[0]) < dist(quad[0], quad[3]):
            lines[-1] = lines[-1][0], quad[1], quad[2], lines[-1][3]
        else:
            lines.append(quad)
    return lines


class PagePrint:
    """A page's static words, and then the marks of every document in its file."""

    def __init__(self, corpus: CorpusFolder, page: Page, file: Iterable[Key]) -> None:
        self._page = page
        pieces = [(word.text, page.quad(word.rect)) for word in corpus.geometry(page).words]
        marks = (mark for key in file for _, mark in key.named_marks())
        pieces += [(mark.text, mark.quad) for mark in marks if mark.page == page.number]
        self._pieces = [(text, quad) for text, quad in pieces if pictures.shows(page, quad)]
        self._spaced = _Joined(self._pieces, " ")
        self._fused = _Joined([(w, quad) for text, quad in self._pieces for w in words(text)], "")

    def _found(self, runs: Sequence[Sequence[Place]], letters: int, near: Point) -> Found | None:
        """The rarest run is taken nearest to the field, and the others nearest to that."""
        if not runs or not all(runs):
            return None
        rarest = min(runs, key=len)
        anchor = _nearest(rarest, near)[0][0]
        quads = [quad for places in runs for quad in _nearest(places, anchor)]
        return Found(self._page, list(dict.fromkeys(quads)), letters, len(runs), len(rarest))

    def amount(self, given: str, near: Point) -> Found | None:
        cents = read_money(given)
        places = [
            [quad]
            for text, quad in (self._pieces if cents is not None else ())
            if any(abs(each.cents) == abs(cents or 0) for each in find_money(text))
        ]
        return self._found([places], len(given), near)

    def date(self, given: str, near: Point) -> Found | None:
        day = read_date(given)
        dates = find_dates(self._spaced.text) if day else ()
        places = [self._spaced.place(each.start, each.end) for each in dates if each.day == day]
        return self._found([places], len(given), near)

    def code(self, given: str, near: Point) -> Found | None:
        """In the same case, since the state IN is not the word "in"."""
        matches = re.finditer(rf"\b{re.escape(given)}\b", self._spaced.text)
        places = [self._spaced.place(*match.span()) for match in matches]
        alone = [[quad] for text, quad in self._pieces if text == given]
        return self._found([alone or places], len(given), near)

    def punctuation(self, given: str, near: Point) -> Found | None:
        """Such as a row of dots, or a dollar sign."""
        matches = re.finditer(r"\s*".join(map(re.escape, given.split())), self._spaced.text)
        return self._found([[self._spaced.place(*each.span()) for each in matches]], 0, near)

    def text(self, given: str, near: Point) -> Found | None:
        runs = list(self._runs(words(given)))
        return self._found([*map(self._places, runs)], sum(map(len, runs)), near)

    def garbled(self, given: str, near: Point) -> Found | None:
        fused = self._fused
        letters = "".join(words(given))
        best = fuzz.partial_ratio_alignment(letters, fused.text, score_cutoff=_MIN_LIKENESS)
        if not best:
            return None
        return self._found([[fused.place(best.dest_start, best.dest_end)]], int(best.score), near)

    def _runs(self, pieces: Iterable[str]) -> Iterator[str]:
        """The longest stretches of these words that the page has, from left to right."""
        run = ""
        for piece in pieces:
            if run + piece in self._fused.text:
                run += piece
                continue
            yield from [run] if run else []
            run = piece if piece in self._fused.text else ""
        yield from [run] if run else []

    def _places(self, run: str) -> list[Place]:
        """As whole words, if it is ever printed so."""
        spans = [match.span() for match in re.finditer(re.escape(run), self._fused.text)]
        edges = set(self._fused.starts)
        whole = [span for span in spans if edges.issuperset(span)]
        return [self._fused.place(*span) for span in whole or spans]


Search: TypeAlias = Callable[[PagePrint, str, Point], Found | None]


def find_print(
    pages: Sequence[PagePrint], given: str, kind: str | None, near: Point, *, garbled: bool
) -> Found | None:
    """The best of the pages, and of equals the first. `kind` is the field's type, if known."""
    given = given.strip()
    searches: list[Search] = []
    if kind == "money" or (kind is None and "." in given):
        searches.append(PagePrint.amount)
    if kind in ("date", None):
        searches.append(PagePrint.date)
    if len(given) <= 2 and given.isalnum():
        searches.append(PagePrint.code)
    if given and not words(given):
        searches.append(PagePrint.punctuation)
    searches.append(PagePrint.garbled if garbled else PagePrint.text)
    for search in searches:
        if found := [each for page in pages if (each := search(page, given, near))]:
            return min(found, key=lambda each: (-each.letters, each.runs))
    return None
