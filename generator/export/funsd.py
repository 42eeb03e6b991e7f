"""`funsd`: each page's words and boxes as questions, answers, headers and others, with links."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import Literal, NamedTuple

import msgspec

from generator.core.errors import squash
from generator.core.keys import Box, Caption, Geometry, Page, Word
from generator.export.format import NO_FORM, File, Format, Output, ascii_json, damaged, page_name
from generator.export.page_content import captioned, legible_marks, stamps, words_of
from generator.export.pictures import Picture, PixelBox, from_pictures, png
from generator.pdf.colourless import grey_if_colourless
from generator.store.folder import geometry_path
from generator.store.schemas import Schema

_Label = Literal["header", "question", "answer", "other"]
_SLACK = 3  # points by which handwriting may leave its box
_BEFORE_A_TITLE = re.compile(r"^(?:20\d\d)?(?:form)?")


class _Word(msgspec.Struct):
    text: str
    box: PixelBox


class _Item(msgspec.Struct, omit_defaults=True):
    id: int
    label: _Label
    text: str
    box: PixelBox
    words: list[_Word]
    linking: list[tuple[int, int]]
    field: str | None = None


class _Layout(NamedTuple):
    """What all pages of one geometry share."""

    blocks: list[tuple[_Label, Sequence[Word]]]
    boxes: Sequence[Box]
    captions: dict[int | None, list[Caption]]  # by box


def _layout(geometry: Geometry, title: str) -> _Layout:
    """`title` is the schema's, such as "1099-INT Interest Income, 2025"."""
    number, _, name = title.rpartition(",")[0].partition(" ")
    names = {squash(each) for each in (number, name, number + name) if title}
    questions = {caption.block for caption in geometry.captions}
    layout = _Layout([], geometry.boxes, {})
    for at, (start, end) in enumerate(pairwise([*geometry.blocks, len(geometry.words)])):
        words = geometry.words[start:end]
        is_title = _BEFORE_A_TITLE.sub("", squash("".join(word.text for word in words))) in names
        label: _Label = "question" if at in questions else "header" if is_title else "other"
        layout.blocks.append((label, words))
    for caption in geometry.captions:
        layout.captions.setdefault(caption.box, []).append(caption)
    return layout


def _item(number: int, label: _Label, words: Sequence[Word], picture: Picture) -> _Item:
    placed = [_Word(word.text, picture.box(picture.page.quad(word.rect))) for word in words]
    lefts, tops, rights, bottoms = zip(*(word.box for word in placed), strict=True)
    box = min(lefts), min(tops), max(rights), max(bottoms)
    return _Item(number, label, " ".join(word.text for word in words), box, placed, [])


def _values(picture: Picture, boxes: Sequence[Box]) -> dict[tuple[str, int | None], list[Word]]:
    """By name and box: the lines of a wrapped value are one answer, and its copies are several."""
    places: dict[str, list[int]] = {}
    for place, box in enumerate(boxes):
        for name in box.fields:
            places.setdefault(name, []).append(place)
    values: dict[tuple[str, int | None], list[Word]] = {}
    for name, mark in legible_marks(picture.key, picture.page):
        ink = picture.page.in_register(picture.page.flat(mark.quad))
        holders = (at for at in places.get(name, ()) if boxes[at].rect.contains(ink, _SLACK))
        values.setdefault((name, next(holders, None)), []).extend(words_of(mark, picture.page))
    return values


def _items(picture: Picture, layout: _Layout) -> list[_Item]:
    key, page, _ = picture
    items = [_item(at, label, words, picture) for at, (label, words) in enumerate(layout.blocks)]
    items += [_item(len(items), "other", stamp.words, picture) for stamp in stamps(key, page)]
    for (name, box), words in _values(picture, layout.boxes).items():
        item = _item(len(items), "answer" if name in key.fields else "other", words, picture)
        items.append(item)
        if name in key.fields:
            item.field = name
            for caption in layout.captions.get(box, ()):
                if caption.field in (None, name):
                    item.linking.append((caption.block, item.id))
                    items[caption.block].linking.append((caption.block, item.id))
    return items


class Funsd(Format):
    has_images = True

    @cached_property
    def _layouts(self) -> Callable[[str, str, int], _Layout]:
        @lru_cache(maxsize=256)
        def schema_of(form: str, year: int) -> Schema:
            if form == NO_FORM:
                return {"title": "", "properties": {}}
            return self.corpus.schema_as(form, year, Schema)

        @lru_cache(maxsize=256)
        def layout(name: str, form: str, year: int) -> _Layout:
            schema = schema_of(form, year)
            geometry = captioned(self.corpus.geometry(Page(0, 0, 0, name)), schema)
            found = _layout(geometry, schema["title"])
            known = all(0 <= caption.block < len(found.blocks) for caption in geometry.captions)
            if not (known and all(words for _, words in found.blocks)):
                raise damaged(f"{geometry_path(name)} names words that it does not have")
            return found

        return layout

    def _page(self, file: File, picture: Picture) -> Iterator[Output]:
        key, page, pixels = picture
        items = _items(picture, self._layouts(page.geometry, key.form, key.year))
        name, annotation = page_name(key, page), msgspec.json.encode({"form": items})
        yield Output(f"{file.split}/images/{name}.png", png(grey_if_colourless(pixels)))
        yield Output(f"{file.split}/annotations/{name}.json", ascii_json(annotation))

    def convert(self, file: File) -> Iterator[Output]:
        return from_pictures(partial(self._page, file), file, self.read(file.path), self.dpi)
