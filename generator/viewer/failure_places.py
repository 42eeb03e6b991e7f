"""Where on the pages a failure lies: the field's own place, and that of the value given for it."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from generator.core.fields import split_row
from generator.core.keys import Key, Page
from generator.scoring.fields.matching import meaning
from generator.scoring.ledger import Finding
from generator.viewer import highlights, pictures
from generator.viewer.catalogue import Catalogue
from generator.viewer.highlights import Highlight
from generator.viewer.pictures import Shape
from generator.viewer.print_finder import PagePrint, find_print, in_lines
from generator.viewer.workings import superseded_fields

# In points. A field and the source of its wrong value share a crop if it is no larger than this.
_SHARED_LENGTH, _SHARED_BREADTH = 580, 170


class Place(NamedTuple):
    path: str  # of the file
    highlight: Highlight
    what: str


def _fit_together(first: Highlight, second: Highlight) -> bool:
    if first.page.number != second.page.number:
        return False
    view = first.joined(second).view
    breadth, length = sorted((view.width, view.height))
    return length <= _SHARED_LENGTH and breadth <= _SHARED_BREADTH


class Places:
    def __init__(self, catalogue: Catalogue) -> None:
        self._corpus, self._catalogue = catalogue.corpus, catalogue
        self._key = lru_cache(maxsize=16)(catalogue.documents.get)
        self._prints = lru_cache(maxsize=1)(self._read_prints)

    def of_answer(self, question: str) -> list[Place]:
        """The figures that count come before those that were superseded."""
        asked = self._catalogue.questions.get(question)
        keys = self._catalogue.keys_of(asked.household)
        replaced = superseded_fields(asked, [*keys.values()])
        places = []
        for key in (keys[name] for name in asked.documents):
            links = dict.fromkeys(highlights.evidence_names(asked, key), 0)
            kinds = {name: "superseded" for document, name in replaced if document == key.id}
            for highlight in highlights.evidence(self._corpus, key, links, kinds):
                places.append(Place(key.path, highlight, f"{key.form.upper()} {key.id}"))
        return sorted(places, key=lambda p: all(s.kind != "expected" for s in p.highlight.shapes))

    def of_field(self, document: str, failure: Finding) -> list[Place]:
        key = self._key(document)
        found = highlights.of_field(self._corpus, key, failure.name, "expected")
        own = found and Place(key.path, found, failure.name)
        taken = self._in_a_box(key, failure) or self._in_other_print(key, failure, found)
        if not (own and taken):
            return [own or taken or self._surroundings(key, failure.name)]
        if own.path == taken.path and _fit_together(own.highlight, taken.highlight):
            both = own.highlight.joined(taken.highlight)
            return [Place(key.path, both, f"{own.what} and {taken.what}")]
        return [own, taken]

    def misread_runs(self, document: str, failure: Finding) -> list[tuple[str, bool]]:
        """A misread value in pieces, each with whether it differs from the page. Else empty."""
        given, entry = failure.given, self._key(document).fields.get(failure.name)
        if not (failure.source == "characters" and entry and isinstance(given, str)):
            return []
        readings = entry.accept or [str(entry.value)]
        closest = min(readings, key=partial(Levenshtein.distance, given))
        return [
            (run, step.tag != "equal" and any(map(str.isalnum, run)))
            for step in Levenshtein.opcodes(closest, given)
            if (run := given[step.dest_start : step.dest_end])
        ]

    def _printed_as(self, key: Key, failure: Finding) -> tuple[Key, str] | None:
        """The document and the name under which the given value is printed."""
        source = failure.source
        if source is None or source == failure.name:
            return None
        if source not in self._catalogue.document_ids(key.household):
            return key, source
        other = self._key(source)
        printed = [(name, each.type, each.value) for name, each in other.fields.items()]
        printed += [(each.name, each.type, each.value) for each in other.distractors]
        names = [
            name
            for name, kind, value in printed
            if value and meaning(kind, value) == meaning(kind, failure.given)
        ]
        return (other, failure.name if failure.name in names else names[0]) if names else None

    def _in_a_box(self, key: Key, failure: Finding) -> Place | None:
        holder, name = self._printed_as(key, failure) or (key, "")
        taken = highlights.of_field(self._corpus, holder, name, "taken")
        what = name if holder is key else f"{name} in {holder.form.upper()} {holder.id}"
        return taken and Place(holder.path, taken, what)

    def _read_prints(self, document: str) -> dict[int, PagePrint]:
        """Of each page of its file, with its own first."""
        key = self._key(document)
        household = map(self._key, self._catalogue.document_ids(key.household))
        file = [key, *(each for each in household if each.path == key.path and each.id != key.id)]

        def pages() -> Iterator[Page]:
            yield from (page for each in file for page in each.pages)
            yield from key.other_pages

        return {page.number: PagePrint(self._corpus, page, file) for page in pages()}

    def _in_other_print(self, key: Key, failure: Finding, own: Highlight | None) -> Place | None:
        garbled = failure.source == "page text"
        is_run_together = failure.cause == "partial" and failure.source is None
        if not (failure.cause == "page-text" or garbled or is_run_together):
            return None
        prints, pattern = self._prints(key.id), split_row(failure.name)[0]
        kind = next((f.type for n, f in key.fields.items() if split_row(n)[0] == pattern), None)
        order = sorted(prints, key=lambda number: not own or number != own.page.number)
        near = own.shapes[0].quad[0] if own else (0, 0)
        found = find_print(
            [prints[number] for number in order], str(failure.given), kind, near, garbled=garbled
        )
        if not found:
            return None
        quads = found.quads
        if is_run_together:  # only what the value was joined with
            ink = [mark.quad for name, mark in key.named_marks() if name == failure.name]
            quads = [quad for quad in quads if quad not in ink] if len(quads) > 1 else []
        what = "the given text" + (f" (one of {found.places} places)" if found.places > 1 else "")
        shapes = [Shape(quad, "taken") for quad in in_lines(quads)]
        return Place(key.path, Highlight(found.page, shapes), what) if shapes else None

    def _surroundings(self, key: Key, name: str) -> Place:
        """For a field that the page lacks: the last row of its table, or else the whole page."""
        rows = [other for other in key.fields if split_row(other)[0] == split_row(name)[0]]
        last = highlights.of_field(self._corpus, key, rows[-1], "") if rows else None
        around = Highlight(pictures.main_page(key))
        if last:
            around = Highlight(last.page, (), [*(each.quad for each in last.shapes), *last.context])
        return Place(key.path, around, "which has no such box or row")
