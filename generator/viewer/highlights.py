"""Where on its pages a document shows a field, or the evidence for an answer."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from generator.core.fields import split_row
from generator.core.geometry import Quad, Rect
from generator.core.keys import Geometry, Key, Page, Question
from generator.store.folder import CorpusFolder
from generator.viewer import pictures
from generator.viewer.pictures import Shape

_WORD_GAP = 14  # points between the words of one caption, at most
_LINE, _SLACK = 12, 2
_CAPTION_REACH = 100  # points above or below its box


class Highlight(NamedTuple):
    page: Page
    shapes: Sequence[Shape] = ()
    context: Sequence[Quad] = ()  # shown too, and not marked

    @property
    def view(self) -> Rect:
        quads = [*(shape.quad for shape in self.shapes), *self.context]
        return pictures.window(self.page, quads) if quads else pictures.whole(self.page)

    def joined(self, other: "Highlight") -> "Highlight":
        return Highlight(self.page, [*self.shapes, *other.shapes], [*self.context, *other.context])


def _first_copy(corpus: CorpusFolder, key: Key, name: str) -> Iterator[tuple[Page, Quad]]:
    entry = key.fields.get(name) or next((d for d in key.distractors if d.name == name), None)
    if entry is None:
        return
    pages = {page.number: page for page in key.pages}
    left = len("".join((entry.printed or "").split()))
    for mark in entry.marks:
        if mark.page == entry.marks[0].page and mark.page in pages:
            yield pages[mark.page], mark.quad
            if (left := left - len("".join(mark.text.split()))) <= 0:
                return
    for page in () if entry.marks else key.pages:
        for _, quad in pictures.boxes(corpus, page, [name]):
            yield page, quad
            return


def _recorded_caption(geometry: Geometry, box: int, name: str) -> list[Rect]:
    starts = [*geometry.blocks, len(geometry.words)]
    return [
        word.rect
        for caption in geometry.captions
        if caption.box == box and caption.field in (None, name)
        for word in geometry.words[starts[caption.block] : starts[caption.block + 1]]
    ]


def _caption(geometry: Geometry, name: str, value: Rect) -> list[Rect]:
    for at, box in enumerate(geometry.boxes):
        if name in box.fields and box.rect.contains(value, _SLACK):
            # A column's heading may be most of a page above its row.
            reach = box.rect.inset(-geometry.width, -_CAPTION_REACH)
            near = [rect for rect in _recorded_caption(geometry, at, name) if reach.contains(rect)]
            return near or _nearby_words(geometry, box.rect, value)
    return _nearby_words(geometry, value, value)


def _nearby_words(geometry: Geometry, box: Rect, value: Rect) -> list[Rect]:
    """The words in a value's box, or else those just above it and the nearest run to its left."""
    words = [word.rect for word in geometry.words if any(map(str.isalpha, word.text))]
    if inside := [rect for rect in words if box.contains(rect, _SLACK)]:
        return inside
    above = [rect for rect in words if box._replace(top=box.top - _LINE).contains(rect, _SLACK)]
    middle = (value.top + value.bottom) / 2
    line = [r for r in words if r.top - _SLACK < middle < r.bottom + _SLACK and r.left < value.left]
    run: list[Rect] = []
    for rect in sorted(line, reverse=True):
        if run and run[-1].left - rect.right > _WORD_GAP:
            break
        run.append(rect)
    return above + run


def of_field(
    corpus: CorpusFolder, key: Key, name: str, kind: str, links: Sequence[int] = ()
) -> Highlight | None:
    """The first copy of a value's ink, or the box of a blank one, with its caption."""
    if not (found := [each for each in _first_copy(corpus, key, name) if pictures.shows(*each)]):
        return None
    page, first = found[0]
    caption = _caption(corpus.geometry(page), name, page.in_register(page.flat(first)))
    return Highlight(
        page, [Shape(quad, kind, links) for _, quad in found], [*map(page.quad, caption)]
    )


def evidence_names(asked: Question, key: Key) -> list[str]:
    """The fields of a cited document that a question reads; blank ones only if all are."""
    sides = asked.basis.sides()
    read = [name for side in sides for name in (*side.fields.get(key.form, ()), *side.row)]
    if key.relation and key.relation.kind == "amends":
        every = [name for side in sides for names in side.fields.values() for name in names]
        read = [*read, *(f"{side}.{name}" for side in ("previous", "correct") for name in every)]
    names = [name for name in key.fields if name in read or split_row(name)[0] in read]
    return [name for name in names if key.fields[name].marks] or names


def evidence(
    corpus: CorpusFolder, key: Key, links: Mapping[str, int], kinds: Mapping[str, str] = {}
) -> list[Highlight]:
    """A highlight for each page that shows any of the named fields, or else the main page."""
    by_page: dict[int, Highlight] = {}
    for name, link in links.items():
        if highlight := of_field(corpus, key, name, kinds.get(name, "expected"), [link]):
            earlier = by_page.get(highlight.page.number, Highlight(highlight.page))
            by_page[highlight.page.number] = earlier.joined(highlight)
    return [by_page[number] for number in sorted(by_page)] or [Highlight(pictures.main_page(key))]
