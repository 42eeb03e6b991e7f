"""One step of a name, taken apart: `box_16_state_wages_2` is a box, words and a row."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from generator.scoring.fields.naming.targets import Bag
from generator.scoring.fields.naming.wording import is_letter

MARKERS = ("box", "line", "item", "field")
_ORDINALS = {"first": 1, "primary": 1, "second": 2, "secondary": 2, "2nd": 2}
_HAVE_LINES = ("address", "street", "name")  # whose "line 1" is no box
_BOX = re.compile(r"\d{1,2}[a-z]?|[a-z]")


class Phrase(NamedTuple):
    whole: Bag  # with its numbers, since a label may hold some: "Box 2 amount is for tax year"
    after_box: Bag  # the same without its own box
    words: tuple[str, ...]  # without its box and row
    box: str | None
    is_marked: bool  # whether it says "box" or "line", or starts with the number
    starts_with_box: bool
    row: int | None

    @classmethod
    def of_words(cls, words: tuple[str, ...]) -> "Phrase":
        return cls(frozenset(words), frozenset(words), words, None, False, False, None)


def read_phrase(words: Sequence[str], boxes: Container[str], outer_box: str | None) -> Phrase:
    """`outer_box` is that of a group above it, under which "a" may be 12a."""
    rest, box, is_marked = _with_boxes_whole(words, boxes), None, False
    at = _box_position(rest, boxes, outer_box)
    if at is not None:
        box = rest.pop(at)
        is_marked = at == 0 and not is_letter(box)
        if at and rest[at - 1] in (*MARKERS, "b"):
            is_marked = True
            del rest[at - 1]
            at -= 1
        if rest and is_letter(rest[-1]) and box + rest[-1] in boxes:
            box += rest.pop()  # `box12_amount_b`
        if outer_box and is_letter(box) and outer_box + box in boxes:
            box = outer_box + box
        box = box.lstrip("0")
    numbers = [word for word in rest if word.isdecimal() and len(word) <= 2 and word != "28"]
    row = int(numbers[0]) if len(numbers) == 1 and "part" not in rest else None
    if row is None and len(rest) > 1 and not {"state", "local"}.isdisjoint(rest):
        is_state_number = rest[1:4] in (["issuer", "state", "id"], ["issuer", "state", "number"])
        if rest[0] in _ORDINALS and (rest[1] in ("state", "local") or is_state_number):
            row = _ORDINALS[rest.pop(0)]
        elif rest[-1] in _ORDINALS:
            row = _ORDINALS[rest.pop()]
    dropped = {*numbers, *MARKERS, "row"} if box or row is not None else ()
    return Phrase(
        whole=frozenset(word for word in words if not is_letter(word)),
        after_box=frozenset(word for word in rest if not is_letter(word)),
        words=tuple(word for word in rest if word not in dropped and not is_letter(word)),
        box=box,
        is_marked=is_marked,
        starts_with_box=at == 0,
        row=row,
    )


def _with_boxes_whole(words: Sequence[str], boxes: Container[str]) -> list[str]:
    """Joins a line to its column, as in "8a (d)", and an item's letter to its number: "I1"."""
    whole: list[str] = []
    for word in words:
        if whole and whole[-1] + word in boxes and (is_letter(whole[-1]) or is_letter(word)):
            whole[-1] += word
        else:
            whole.append(word)
    return whole


def _box_position(words: list[str], boxes: Container[str], outer_box: str | None) -> int | None:
    if not words:
        return None
    if words[0] == "b" and len(words) > 1 and words[1].lstrip("0") in boxes:
        return 1
    if words[0].lstrip("0") in boxes or f"{outer_box}{words[0]}" in boxes:
        return 0
    cited = None  # a label may cite another box: "included in box 2a"
    for at, word in enumerate(words[1:], 1):
        if at > 1 and words[at - 1] == "line" and words[at - 2] in _HAVE_LINES and word in "123":
            continue
        is_box = words[at - 1] in MARKERS[:2] and _BOX.fullmatch(word)
        if is_box and at > 1 and words[at - 2] == "including":
            cited = cited or at
        elif is_box or (words[at - 1] in MARKERS and word in boxes and not outer_box):
            return at
    if cited:
        return cited
    # With its letter, a number is a box wherever it stands: `ordinary_dividends_1a`.
    lettered = (at for at, word in enumerate(words) if word in boxes and word[:-1].isdecimal())
    return next((at for at in lettered if words[at][-1].isalpha()), None)
