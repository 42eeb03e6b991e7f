"""Finding each box's caption on a page that we did not draw: an IRS blank, or corpus format 1.

Both its place and its words must agree. A caption stands by the box or heads its column, with no
other text between them, and it gives the box's number or most of its field's label. A box gets no
caption rather than a doubtful one. Distances are in points.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from generator.core.fields import Field, split_row
from generator.core.geometry import Rect
from generator.core.keys import Box, Caption, Geometry, Word
from generator.layout.found_blocks import found_blocks
from generator.layout.nearness import are_level, middle, shared_width
from generator.pdf.phrases import BOX_NUMBER, Phrase

_WORD = re.compile(r"[^\W\d_]{2,}")
_FILLER = frozenset(("of", "the", "and", "or", "on", "in", "for", "to", "box", "no", "number"))
_NUMBERED = re.compile(rf"^{BOX_NUMBER.pattern}(?: |$)|\((?:box|BOX) (\w+)\)")
_LINE_NUMBER = re.compile(r"\d\d?[a-z]?")
_BEFORE_A_CHOICE = re.compile(r".*[:?] ")  # as in "Type: Savings"
_LONGEST_CAPTION = 24  # words, unless it is a checkbox's or a numbered line's
_NEAR = 26
_LABEL_GAP = 14  # between a box and the label or number that touches it
# Added to the distance of words below a box or off its corner. They are usually another box's
# caption, so they count only if they give this box's number.
_OFF_SIDE = 50


class _Wanted(NamedTuple):
    """What a box's caption may say, and where it may stand."""

    labels: tuple[frozenset[str], ...]  # the stems of each field's label
    numbers: tuple[str, ...]
    is_tick: bool
    is_column: bool


class _Text(NamedTuple):
    block: int
    words: Sequence[Word]
    rect: Rect  # with its number
    stems: frozenset[str]
    number: str | None
    has_leader: bool  # dots lead from its end to what it labels


@lru_cache(maxsize=8192)
def _stems(text: str) -> frozenset[str]:
    """The answer "No" counts, and the abbreviation "no." does not."""
    words = (word.lower() for word in _WORD.findall(text) if word.lower() not in _FILLER)
    answer = ["no"] if text.partition(".")[0] == "No" else []
    return frozenset([*(word[:6] for word in words), *answer])


def _number(text: str) -> str | None:
    if _LINE_NUMBER.fullmatch(text):
        return text
    numbered = _NUMBERED.search(text)
    return (numbered[1] or numbered[2]).lower() if numbered else None


def _numbers(before: Phrase, block: Phrase) -> bool:
    """Whether `before` is the number of `block`, which the blank has set apart."""
    first = block.words[0].rect
    is_beside = 0 < first.left - before.rect.right < _NEAR and are_level(before.rect, first)
    return is_beside and bool(BOX_NUMBER.fullmatch(before.text) and _stems(block.text))


def _texts(blocks: Sequence[Phrase]) -> Iterator[_Text]:
    """The blocks that could be captions. A number that is set apart counts as part of its text."""
    numbered = {at + 1 for at, pair in enumerate(pairwise(blocks)) if _numbers(*pair)}
    for at, block in enumerate(blocks):
        whole = Phrase.of([*blocks[at - 1].words, *block.words]) if at in numbered else block
        stems, number = _stems(block.text), _number(whole.text)
        runs_on = block.words[0].text == "/"  # the rest of a heading, as in "Name / CUSIP"
        if (stems or number) and not runs_on and at + 1 not in numbered:
            has_leader = at + 1 < len(blocks) and blocks[at + 1].words[0].text == "."
            yield _Text(at, block.words, whole.rect, stems, number, has_leader)


def _wanted(box: Box, fields: Mapping[str, Field]) -> _Wanted | None:
    held = {name: field for name in box.fields if (field := fields.get(split_row(name)[0]))}
    if not held:
        return None
    first = next(iter(held.values()))
    is_tick = first.type == "checkbox"
    labels = [_BEFORE_A_CHOICE.sub("", f.label) if is_tick else f.label for f in held.values()]
    numbers = [number.lower() for name, field in held.items() if (number := field.box_of(name))]
    return _Wanted(tuple(map(_stems, labels)), tuple(numbers), is_tick, "*" in first.name)


def _has_another_number(text: _Text, wanted: _Wanted) -> bool:
    """Line 25b is printed as "b", and a field of box 12 may stand in 12a."""
    if not text.number or not (wanted.numbers or wanted.is_tick):
        return False
    return not any(text.number.startswith(own) or text.number == own[-1] for own in wanted.numbers)


def _likeness(text: _Text, wanted: _Wanted) -> float | None:
    """None unless the words give the box's number, or else most of a field's label."""
    said, is_long = text.stems, len(text.words) > _LONGEST_CAPTION
    recall = max(len(said & each) / max(min(len(each), len(said) + 1), 1) for each in wanted.labels)
    precision = len(said & frozenset.union(*wanted.labels)) / max(len(said), 1)
    likeness = recall + precision / 2
    if _has_another_number(text, wanted) or text.words[0].text == "•":
        return None
    if wanted.is_tick:  # one number often covers several checkboxes, so it proves less
        return likeness if recall >= 0.5 else None
    if text.number in wanted.numbers:
        return None if is_long and wanted.is_column and not text.has_leader else likeness + 0.8
    is_apt = text.has_leader or (precision >= 0.25 and not is_long)
    return likeness if recall >= 0.5 and is_apt else None


def _starts_after(text: _Text, box: Rect) -> bool:
    first = text.words[0].rect
    return are_level(first, box) and -2 < first.left - box.right < _LABEL_GAP


def _tick_distance(text: _Text, box: Rect, wanted: _Wanted) -> float | None:
    """A checkbox stands just before its label, or after it, or under it."""
    if _starts_after(text, box):
        return max(text.words[0].rect.left - box.right, 0)
    is_before = text.rect.top < middle(box) and text.rect.left < box.right
    if not is_before or text.words[-1].text[-1] in ":?":  # it introduces several checkboxes
        return None
    across, down = -shared_width(text.rect, box), box.top - text.rect.bottom
    is_near = down < -1 or (across < 2 * _NEAR and down < _NEAR / 2)
    if is_near or (text.number in wanted.numbers and down < _NEAR):
        return min(max(across, 0), 2 * _NEAR) + 2 * max(down, 0)
    return None


def _distance(text: _Text, box: Rect, wanted: _Wanted) -> float | None:
    """None unless the text is in the box's column or row, or close by."""
    if wanted.is_tick:
        return _tick_distance(text, box, wanted)
    caption = text.rect
    across = -shared_width(caption, box)
    down = max(caption.top - box.bottom, box.top - caption.bottom)
    is_level = down < -1 and caption.left < box.left
    if text.has_leader:
        return -_OFF_SIDE if is_level else None
    if across < 0 and caption.top < box.bottom and (down < _NEAR or wanted.is_column):  # above
        return min(max(down, 0), _NEAR) + down / 100
    if is_level:
        return min(max(across, 0), 2 * _NEAR) / 2 + across / 100
    if across < 2 * _NEAR and down < _NEAR and text.number in wanted.numbers:
        return _OFF_SIDE + max(across, 0) + max(down, 0)
    return None


def _is_clear(text: _Text, box: Rect, texts: Sequence[_Text]) -> bool:
    """Whether no other words stand between a text and a box."""
    own = text.rect
    if own.right < box.left and own.bottom > box.top:
        between = Rect(own.right, box.top + 1, box.left, box.bottom - 1)
    else:
        between = Rect(box.left, own.bottom, box.right, box.top)
    if between.height <= 0:
        return True
    return not any(
        between.overlaps(other.rect) and between.top < middle(other.rect) < between.bottom
        for other in texts
        if other.stems and other is not text
    )


def _number_at_left(box: Rect, texts: Sequence[_Text]) -> _Text | None:
    """As a return repeats each line's number beside its amount."""
    touching = (t for t in texts if not t.stems and -1 < box.left - t.rect.right < _LABEL_GAP)
    return next((text for text in touching if are_level(text.rect, box)), None)


def _captions(
    box: Rect, wanted: _Wanted, alike: Sequence[tuple[_Text, float]], texts: Sequence[_Text]
) -> list[_Text]:
    """The best of the texts that are `alike`, and then any number that touches the box."""
    number = None if wanted.is_tick else _number_at_left(box, texts)
    is_line = number and number.number in wanted.numbers and not wanted.is_column
    is_labelled = wanted.is_tick and any(_starts_after(t, box) for t in texts if not t.number)

    def may_be_caption(text: _Text) -> bool:
        if is_line:  # It has no caption in the margin, or on the line above.
            return bool(text.stems and (text.number or text.has_leader))
        return text is not number and (not is_labelled or are_level(text.rect, box))

    scores = [
        (likeness - distance / 40, text)
        for text, likeness in alike
        if (distance := _distance(text, box, wanted)) is not None and may_be_caption(text)
    ]
    best_first = (text for _, text in sorted(scores, key=lambda pair: -pair[0]))
    best = next((text for text in best_first if _is_clear(text, box, texts)), None)
    return [text for text in (best, number) if text]


def with_captions(geometry: Geometry, fields: Mapping[str, Field]) -> Geometry:
    """The geometry with its `blocks` and `captions` filled in. `fields` are by pattern."""
    blocks = found_blocks(geometry)
    texts = list(_texts(blocks))
    alike: dict[_Wanted, list[tuple[_Text, float]]] = {}  # a column's cells share theirs
    captions = []
    for at, box in enumerate(geometry.boxes):
        if not (wanted := _wanted(box, fields)):
            continue
        if wanted not in alike:
            stems = frozenset.union(*wanted.labels)
            related = [t for t in texts if t.stems & stems or t.number in wanted.numbers]
            alike[wanted] = [(each, how) for each in related if (how := _likeness(each, wanted))]
        captions += [
            Caption(t.block, at) for t in _captions(box.rect, wanted, alike[wanted], texts)
        ]
    words = [word for block in blocks for word in block.words]
    starts = list(accumulate((len(block.words) for block in blocks), initial=0))[:-1]
    return replace(geometry, words=words, blocks=starts, captions=captions)
