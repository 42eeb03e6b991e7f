"""Finding each box's caption on a page that we did not draw: an IRS blank, or corpus format 1.

A caption must stand by the box or head its column, and must also give the box's number or most of
its field's label. Distances are in points.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from generator.core.fields import Field, split_row
from generator.core.geometry import Rect, around
from generator.core.keys import Box, Caption, Geometry, Word
from generator.pdf.phrases import BOX_NUMBER, paragraphs

_WORD = re.compile(r"[^\W\d_]{2,}")
_FILLER = frozenset(("of", "the", "and", "or", "on", "in", "for", "to", "box", "no", "number"))
_NUMBERED = re.compile(rf"^{BOX_NUMBER.pattern}(?: |$)|\((?:box|BOX) (\w+)\)")
_LONGEST_CAPTION = 24  # words
_NEAR = 26
# Added to the distance of words below a box or off its corner. They are usually another box's
# caption, so they count only if they give this box's number.
_OFF_SIDE = 50


class _Wanted(NamedTuple):
    """What a box's caption may say, and where it may stand."""

    labels: tuple[frozenset[str], ...]  # the stems of each field's label
    numbers: tuple[str, ...]
    is_tick: bool
    is_column: bool


class _Candidate(NamedTuple):
    block: int
    rect: Rect
    stems: frozenset[str]
    number: str | None


def _is_one_word(before: Word, after: Word) -> bool:
    first, second, text = before.rect, after.rect, before.text + after.text
    if text.isdecimal() and first.height > 10:
        return abs(second.top - first.top) < 2 and -2 < second.left - first.right < first.height / 3
    is_narrow = len(after.text) == 1 and first.width < 5 and text.isalpha()
    return is_narrow and abs(second.left - first.left) < 1 and -1 < second.top - first.bottom < 3


def whole_words(words: Iterable[Word]) -> list[Word]:
    """Joins words that a blank sets in pieces: a year in large digits, or `Code` down a column."""
    whole: list[Word] = []
    for word in words:
        if whole and len(word.text) < 3 and _is_one_word(whole[-1], word):
            text, rect = whole.pop()
            word = Word(text + word.text, around([rect, word.rect]))
        whole.append(word)
    return whole


@lru_cache(maxsize=8192)
def _stems(text: str) -> frozenset[str]:
    return frozenset(w[:6] for w in _WORD.findall(text.lower()) if w not in _FILLER)


def _number(text: str) -> str | None:
    numbered = _NUMBERED.search(text)
    return (numbered[1] or numbered[2]).lower() if numbered else None


def _wanted(box: Box, fields: Mapping[str, Field]) -> _Wanted | None:
    held = {name: field for name in box.fields if (field := fields.get(split_row(name)[0]))}
    if not held:
        return None
    first = next(iter(held.values()))
    return _Wanted(
        tuple(_stems(field.label) for field in held.values()),
        tuple(number.lower() for name, field in held.items() if (number := field.box_of(name))),
        first.type == "checkbox",
        "*" in first.name,
    )


def _likeness(candidate: _Candidate, wanted: _Wanted) -> float | None:
    """None unless the words give the box's number, or else most of a field's label."""
    said, number = candidate.stems, candidate.number
    recall = max(len(said & each) / max(min(len(each), len(said) + 1), 1) for each in wanted.labels)
    precision = len(said & frozenset.union(*wanted.labels)) / max(len(said), 1)
    likeness = recall + precision / 2
    if number in wanted.numbers:
        if wanted.is_tick:  # one number often covers several checkboxes, so it proves less
            return likeness if recall >= 0.5 else None
        return likeness + 0.8
    if number and (wanted.numbers or wanted.is_tick) and not number.startswith(wanted.numbers):
        return None
    return likeness if recall >= 0.5 and precision >= 0.4 else None


def _distance(caption: Rect, box: Rect, wanted: _Wanted) -> float | None:
    """None unless the caption is in the box's column or row, or close by."""
    across = max(caption.left - box.right, box.left - caption.right)
    down = max(caption.top - box.bottom, box.top - caption.bottom)
    if wanted.is_tick and across < 2 * _NEAR and down < _NEAR / 2:
        return max(across, 0) + 2 * max(down, 0)
    if across < 0 and caption.top < box.bottom and (down < _NEAR or wanted.is_column):  # above
        return min(max(down, 0), _NEAR) + down / 100
    if down < -1 and caption.left < box.left:  # to the left
        return min(max(across, 0), 2 * _NEAR) / 2 + across / 100
    if across < 2 * _NEAR and down < _NEAR:
        return _OFF_SIDE + max(across, 0) + max(down, 0)
    return None


def with_captions(geometry: Geometry, fields: Mapping[str, Field]) -> Geometry:
    """The geometry with its `blocks` and `captions` filled in. `fields` are by pattern."""
    words = whole_words(geometry.words)
    blocks = paragraphs(words)
    candidates = [
        _Candidate(at, block.rect, _stems(text := block.text), _number(text))
        for at, block in enumerate(blocks)
        if len(block.words) <= _LONGEST_CAPTION
    ]
    alike: dict[_Wanted, list[tuple[_Candidate, float]]] = {}  # a column's cells share theirs
    captions = []
    for at, box in enumerate(geometry.boxes):
        if not (wanted := _wanted(box, fields)):
            continue
        if wanted not in alike:
            stems = frozenset.union(*wanted.labels)
            related = [c for c in candidates if c.stems & stems or c.number in wanted.numbers]
            alike[wanted] = [(each, how) for each in related if (how := _likeness(each, wanted))]
        scores = [
            (likeness - distance / 40, each.block)
            for each, likeness in alike[wanted]
            if (distance := _distance(each.rect, box.rect, wanted)) is not None
            and (distance < _OFF_SIDE or each.number in wanted.numbers)
        ]
        if scores:
            captions.append(Caption(max(scores)[1], at))
    starts = list(accumulate((len(block.words) for block in blocks), initial=0))[:-1]
    return replace(geometry, words=words, blocks=starts, captions=captions)
