"""The two baselines: choosing the words to read, and the form that they belong to."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium

from generator.core.errors import squash
from generator.core.geometry import Rect
from generator.core.keys import Word
from generator.pdf.reader import open_document, page_words
from generator.running.baseline.boxes import AMOUNT, Slot, phrases_of, read_boxes
from generator.running.baseline.parties import read_parties
from generator.store.schemas import read_schema


class _Form(NamedTuple):
    name: str
    year: str
    slots: list[Slot]
    captions: frozenset[str]


def text_layer(path: Path, schema_folder: Path) -> dict[str, Any]:
    with open_document(path) as document:
        return _extract([page_words(page) for page in document], schema_folder)


def with_ocr(path: Path, schema_folder: Path) -> dict[str, Any]:
    """Like `text_layer`, topped up with OCR when the form has no money in its text."""
    with open_document(path) as document:
        pages = [page_words(page) for page in document]
        result = _extract(pages, schema_folder)
        if any(AMOUNT.fullmatch(str(value)) for value in result["fields"].values()):
            return result
        for number, words in enumerate(pages):
            words += [
                seen
                for seen in _ocr_words(document, number)
                if not any(seen.rect.overlaps(word.rect) for word in words)
            ]
    return _extract(pages, schema_folder)


def _ocr_words(document: pdfium.PdfDocument, number: int) -> Iterator[Word]:
    """OCR gives lines; a word's box is estimated from its position in the line."""
    from generator.running.page_ocr import LONG_SIDE, page_for_ocr, read_upright

    scale = max(document.get_page_size(number)) / LONG_SIDE
    for line in read_upright(page_for_ocr(document, number)):
        rect = Rect(*(side * scale for side in line.rect))
        rect = rect.inset(min(rect.height / 5, 2), rect.height / 4)
        step = rect.width / len(line.text)
        for word in re.finditer(r"[^\s$]+", line.text):
            left, right = (rect.left + step * edge for edge in word.span())
            yield Word(word[0], rect._replace(left=left, right=right))


def _extract(pages: list[list[Word]], schema_folder: Path) -> dict[str, Any]:
    text = " ".join(word.text for words in pages for word in words)
    if not text:
        return {"fields": {}}
    form = _identify(text, _forms(schema_folder))
    fields: dict[str, Any] = {}
    rows: Counter[str] = Counter()
    for words in pages:
        phrases = phrases_of(words)
        found = read_boxes(phrases, form.slots, rows)
        if not any(name.startswith("recipient.") for name in fields):
            names = {slot.name for slot in form.slots}
            found |= {name: value for name, value in read_parties(phrases).items() if name in names}
        fields = found | fields
    if any(slot.name == "calendar_year" for slot in form.slots) and form.year in text:
        fields.setdefault("calendar_year", form.year)
    return {"form": form.name, "fields": fields}


def _identify(text: str, forms: list[_Form]) -> _Form:
    squashed = squash(text)
    # A form's years, and many forms, share captions, so each is looked for once.
    present = {each for each in set().union(*[form.captions for form in forms]) if each in squashed}
    years = {year: min(text.count(year), 3) for year in {form.year for form in forms}}

    def fit(form: _Form) -> float:
        found, named = len(form.captions & present), squash(form.name) in squashed
        return found - 0.2 * (len(form.captions) - found) + 5 * named + 0.1 * years[form.year]

    return max(forms, key=fit)


@cache
def _forms(schema_folder: Path) -> list[_Form]:
    forms = []
    for file in sorted(schema_folder.glob("*.json")):
        schema, (name, _, year) = read_schema(file), file.stem.rpartition("-")
        slots = []
        for field, kind in schema["x-fields"].items():
            node = schema
            for part in field.split("."):
                node = node["items"] if part == "*" else node["properties"][part]
            box = node.get("x-box") or ()
            boxes = tuple(map(squash, [box] if isinstance(box, str) else box))
            slots.append(Slot(field, kind, squash(node["title"]), boxes))
        forms.append(_Form(name, year, slots, frozenset(slot.caption for slot in slots)))
    return forms
