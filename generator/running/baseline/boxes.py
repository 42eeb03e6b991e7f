"""The baselines' method: find each field's caption, and take the nearest value."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from generator.core.errors import squash
from generator.core.geometry import Rect, around, rect_of
from generator.core.keys import Word
from generator.pdf.phrases import phrases as join_words
from generator.scoring.spelling import read_date

# Without cents, only a comma or a dollar sign tells an amount from a box's number.
AMOUNT = re.compile(r"[-(]?(?:\$?\d[\d,.]*\.\d\d|\$?\d{1,3}(?:,\d{3})+|\$\d+)\)?")
_STANDS_ALONE = re.compile(f"{AMOUNT.pattern}|X").fullmatch
_MOST_LINES = 4  # of a caption
_LINE_GAP = 7  # points, as are the rest
_BOX_HEIGHT = 34
_BOX_WIDTH = 280
_ROW_GAP = 24
_LAST_RESORT = 60
_FILLER = re.compile(r"[$.·_…]+")
_BOX_NUMBER = re.compile(r"(?:Box ?)?(\d\d?[a-f]?|[a-f])\b ?[.:-]? ?")
_SHAPES: dict[str, Callable[[str], object]] = {
    "money": re.compile(rf"{AMOUNT.pattern}|0").fullmatch,
    "date": lambda text: read_date(text) or text.lower() == "various",
    "year": re.compile(r"20\d\d").fullmatch,
    "number": re.compile(r"\d[\d,.]* ?%?").fullmatch,
    "identifier": re.compile(r"(?=.*\d)[A-Z\d*][A-Z\d* -]+|[A-Z]{1,2}|\d").fullmatch,
    "text": re.compile(r"[A-Z\d].{2,}").fullmatch,
    "checkbox": re.compile("[Xx]").fullmatch,
}


class Slot(NamedTuple):
    name: str
    type: str
    caption: str  # squashed, like the boxes
    boxes: tuple[str, ...]


def _level(one: Rect, other: Rect) -> bool:
    return abs(one.top + one.bottom - other.top - other.bottom) < 8


def phrases_of(words: list[Word]) -> list[Word]:
    """Neighbouring words joined, from the top of the page down."""
    found = join_words([word for word in words if not _FILLER.fullmatch(word.text)], _STANDS_ALONE)
    joined = (Word(phrase.text, phrase.rect) for phrase in found)
    return sorted(joined, key=lambda phrase: (phrase.rect.top, phrase.rect.left))


def _wrapped(phrases: list[Word], at: int) -> list[Word]:
    """A phrase with the lines that may continue it."""
    lines, rect = [phrases[at]], phrases[at].rect
    for other in phrases[at + 1 :]:
        left, top, right, _ = other.rect
        if top >= rect.bottom + _LINE_GAP or len(lines) == _MOST_LINES:
            break
        if rect.top + 3 < top and left < rect.right and rect.left < right:
            lines.append(other)
            rect = other.rect
    return lines


def _matches(phrases: list[Word], slots: list[Slot]) -> Iterator[tuple[float, Slot, list[Word]]]:
    by_first_letters: dict[str, list[Slot]] = {}
    for slot in slots:
        by_first_letters.setdefault(slot.caption[:4], []).append(slot)
    for at, phrase in enumerate(phrases):
        numbered = _BOX_NUMBER.match(phrase.text)
        box, start = (numbered[1], numbered.end()) if numbered else ("", 0)
        first = squash(phrase.text[start:])
        if not (first and (likely := by_first_letters.get(first[:4]))):
            continue
        lines = _wrapped(phrases, at)
        texts = [squash(line.text) for line in lines[1:]]
        for slot in likely:
            text, used = first, 1
            for more in texts:
                if not slot.caption.startswith(text + more[:4]):
                    break
                text, used = text + more, used + 1
            shared = sum(takewhile(bool, map(str.__eq__, text, slot.caption)))
            fit = shared / max(len(text), len(slot.caption))
            fit += (0.5 if box in slot.boxes else -0.3) if box else 0
            if fit > 0.6:
                yield fit, slot, lines[:used]


def _distance(slot: Slot, caption: Rect, value: Rect) -> float | None:
    """How far a value is from a caption that it could belong to."""
    if slot.type == "checkbox":
        across = max(caption.left - value.right, value.left - caption.right, 0)
        down = max(caption.top - value.bottom, value.top - caption.bottom, 0)
        near = across < 60 and down < 12
        if near or (_level(caption, value) and value.left > caption.right):
            return across + 3 * down
        return None
    if _level(caption, value) and value.left > caption.right and "*" not in slot.name:
        gap = value.left - caption.right
        return gap / 100 if slot.type == "money" or gap < 100 else _LAST_RESORT + gap / 100
    reach = _BOX_WIDTH if slot.type == "money" else 20
    under = caption.left < value.right and value.left < max(caption.right, caption.left + reach)
    if under and caption.bottom - 1 < value.top < caption.bottom + _BOX_HEIGHT:
        return value.top - caption.bottom + max(value.left - caption.right, 0) / 10 + 5
    return None


def _as_it_is(rect: Rect) -> Rect:
    return rect


def _upside_down(rect: Rect) -> Rect:
    return rect_of((rect.left, -rect.bottom, rect.right, -rect.top))


def _paired(
    captions: dict[Slot, Rect], values: list[Word], turn: Callable[[Rect], Rect]
) -> dict[Slot, Word]:
    """Each value goes to its nearest caption, and each caption keeps its nearest value."""
    turned = [(slot, turn(rect)) for slot, rect in captions.items()]
    # No value farther above or below its caption than this can belong to it.
    bands = [(rect.top - _BOX_HEIGHT, rect.bottom + _BOX_HEIGHT) for _, rect in turned]
    claims = []
    for value in values:
        _, top, _, bottom = place = turn(value.rect)
        for (high, low), (slot, rect) in zip(bands, turned, strict=True):
            if top < low and high < bottom:
                distance = _distance(slot, rect, place)
                if distance is not None and _SHAPES[slot.type](value.text):
                    claims.append((distance, slot, value))
    taken: dict[Slot, Word] = {}
    spent: set[Word] = set()
    for _, slot, value in sorted(claims, key=lambda claim: claim[0]):
        if value not in spent:
            spent.add(value)
            taken.setdefault(slot, value)
    return taken


def read_boxes(phrases: list[Word], slots: list[Slot], rows: Counter[str]) -> dict[str, Any]:
    """`rows` counts each table's rows on earlier pages, and gains this page's."""
    captions: dict[Slot, Rect] = {}
    spent: set[Word] = set()
    for _, slot, lines in sorted(_matches(phrases, slots), key=lambda match: -match[0]):
        if slot not in captions and lines[0] not in spent:
            captions[slot] = around(line.rect for line in lines)
            spent.update(lines)
    values = [phrase for phrase in phrases if phrase not in spent]
    # Some issuers put captions below their values. The reading that fills more boxes is kept.
    taken = max((_paired(captions, values, turn) for turn in (_as_it_is, _upside_down)), key=len)
    fields: dict[str, Any] = {
        slot.name: True if slot.type == "checkbox" else value.text
        for slot, value in taken.items()
        if "*" not in slot.name
    }
    columns = {slot: value for slot, value in taken.items() if "*" in slot.name}
    return fields | _read_rows(columns, phrases, rows)


def _read_rows(
    columns: dict[Slot, Word], phrases: list[Word], rows: Counter[str]
) -> dict[str, Any]:
    """Follow each column down from its first value, and join the cells that are level."""
    cells = []
    for slot, first in columns.items():
        last = first.rect
        for phrase in phrases:
            rect = phrase.rect
            aligned = abs(rect.left - last.left) < 2 or abs(rect.right - last.right) < 2
            if aligned and 0 <= rect.top - last.top < _ROW_GAP:
                if not _SHAPES[slot.type](phrase.text):
                    break
                cells.append((phrase, slot))
                last = rect
    fields: dict[str, Any] = {}
    latest: dict[str, Rect] = {}
    for cell, slot in sorted(cells, key=lambda pair: pair[0].rect.top):
        table = slot.name.partition("*")[0]
        if table not in latest or not _level(latest[table], cell.rect):
            latest[table] = cell.rect
            rows[table] += 1
        name = slot.name.replace("*", str(rows[table] - 1))
        fields[name] = True if slot.type == "checkbox" else cell.text
    return fields
