"""What is printed on a page, as the exports need it. Places are those of the flat page."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from generator.core.fields import Field
from generator.core.geometry import Rect
from generator.core.keys import Distractor, FieldKey, Gap, Geometry, Key, Mark, Page, Word
from generator.export.format import File
from generator.layout.caption_finder import with_captions
from generator.layout.found_blocks import whole_words
from generator.layout.lookalike.house import HELD_OUT, ORDINARY
from generator.pdf.faces import Face
from generator.pdf.fonts import font
from generator.pdf.glyphs import EM
from generator.pdf.phrases import Phrase, phrases
from generator.store.folder import CorpusFolder

_FACES = [
    face
    for each in (ORDINARY, HELD_OUT)
    for typeface in (*each.text, each.mono)
    for face in typeface
]


def static_phrases(corpus: CorpusFolder) -> Callable[[Page], list[Phrase]]:
    """Finds them once for each layout."""

    @lru_cache(maxsize=256)
    def of(name: str) -> list[Phrase]:
        geometry = corpus.geometry(Page(0, 0, 0, name))
        return phrases(geometry.words if geometry.blocks else whole_words(geometry.words))

    return lambda page: of(page.geometry)


def pages_with_own_values(file: File) -> Iterator[tuple[Key, Page]]:
    """Each key holds only what is on that page, so that no page searches a whole long statement."""
    fields: defaultdict[int, dict[str, FieldKey]] = defaultdict(dict)
    distractors: defaultdict[int, list[Distractor]] = defaultdict(list)
    for key in file.keys:
        for name, field in key.fields.items():
            for mark in field.marks:
                fields[mark.page][name] = field
        for distractor in key.distractors:
            for number in {mark.page for mark in distractor.marks}:
                distractors[number].append(distractor)
    for key, page in file.pages():
        yield replace(key, fields=fields[page.number], distractors=distractors[page.number]), page


def legible_marks(key: Key, page: Page) -> Iterator[tuple[str, Mark]]:
    """With the lines that still show whole of a value that a cut edge made unreadable."""
    unreadable, cut = key.unreadable(), set(key.capture.get("cut_off", {}).get("lost", ()))
    picture = Rect(0, 0, page.width, page.height)
    for name, mark in key.named_marks():
        if mark.page == page.number and (
            picture.contains(Rect.around(mark.quad)) if name in cut else name not in unreadable
        ):
            yield name, mark


def fax_header(key: Key, page: Page) -> str:
    """The line that a fax machine printed above the page, if any."""
    headers = key.capture.get("headers")
    return " ".join(headers[key.pages.index(page)].split()) if headers else ""


def stamps(key: Key, page: Page) -> list[Phrase]:
    """The rubber stamp that capture may have put on a first page, with its frame."""
    stamp = key.capture.get("stamp") if page is key.pages[0] else None
    return [Phrase.of([Word(stamp["text"], Rect(*stamp["rect"]))])] if stamp else []


def touch(before: Word, after: Word) -> bool:
    """Whether they read as one word, like a dollar sign and its amount."""
    gap, height = after.rect.left - before.rect.right, max(before.rect.height, after.rect.height)
    return (before.text in "$(" or after.text[0] in "%)*,.:;") and gap < 0.3 * height


def words_of(mark: Mark, page: Page) -> list[Word]:
    """Each word of a mark, as tall as the whole line."""
    words, line = mark.text.split(), page.flat(mark.quad)
    if len(words) < 2:
        return [Word(mark.text, line)]
    gaps = mark.gaps or _format_1_gaps(mark.text, line)
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), line.width]
    return [
        Word(word, line._replace(left=line.left + start, right=line.left + end))
        for word, start, end in zip(words, starts, ends, strict=False)
    ]


def _format_1_gaps(text: str, line: Rect) -> tuple[Gap, ...]:
    """Format 1 records no gaps, so the line is set again in the face that best fits its shape."""

    def sizes(face: Face) -> tuple[float, float]:
        """The type size that would give the line its width, and the one for its height."""
        _, left, bottom, right, top = font(face).extent(text)
        return EM * line.width / (right - left), EM * line.height / (top - bottom)

    fits = {face: sizes(face) for face in _FACES if font(face).has(text)}
    face = min(fits, key=lambda face: abs(fits[face][0] - fits[face][1]))
    return font(face).gaps(text, fits[face][0])


def captioned(geometry: Geometry, schema: Mapping[str, Any]) -> Geometry:
    """Format 1 records no captions, so there they are found as on an IRS blank."""
    return geometry if geometry.blocks else with_captions(geometry, dict(schema_fields(schema)))


def schema_fields(node: Mapping[str, Any], name: str = "") -> Iterator[tuple[str, Field]]:
    if "items" in node:
        yield from schema_fields(node["items"], f"{name}*.")
    elif "properties" in node:
        for part, child in node["properties"].items():
            yield from schema_fields(child, f"{name}{part}.")
    else:
        name, box = name[:-1], node["x-box"]
        box = tuple(box) if isinstance(box, list) else box
        yield name, Field(name, node["x-type"], box, node["title"])
