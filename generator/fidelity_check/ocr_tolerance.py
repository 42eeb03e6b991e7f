"""When a value that OCR did not see may be on the page all the same."""

from collections.abc import Sequence

from generator.fidelity_check.claims import Claim
from generator.pdf.ocr import Line, Reading
from generator.scoring.spelling import words

SURE = 0.99  # a line read with less confidence may hold a wrong character
LEGIBLE = 0.9
_ILLEGIBLE_SHARE = 0.1
_SHORTEST = 4
_LONGEST = 200
_LOOKALIKES = str.maketrans("oqilszbg", "00115286")


def _shape(text: str) -> str:
    """Without what OCR gets wrong even when it is sure: spaces, punctuation, O for 0."""
    return "".join(words(text)).translate(_LOOKALIKES)


def contradicts(reading: Reading, text: str) -> bool:
    """Whether OCR is sure that a word of a PDF's text is printed as something else."""
    read, written = _shape(reading.text), _shape(text)
    return (
        reading.confidence >= LEGIBLE
        and read not in written
        and (not written or written not in read)
    )


def is_illegible(lines: Sequence[Line]) -> bool:
    total = sum(len(line.text) for line in lines)
    unsure = sum(len(line.text) for line in lines if line.confidence < LEGIBLE)
    return unsure > _ILLEGIBLE_SHARE * total


class Readings:
    """All that OCR has read of a document, to look for near misses in."""

    def __init__(self) -> None:
        self._all = self._unsure = ""
        self._illegible = False

    def add(self, lines: Sequence[Line], is_the_only_text: bool) -> None:
        self._all += "".join(_shape(line.text) for line in lines) + "|"
        self._unsure += "".join(_shape(one.text) + "|" for one in lines if one.confidence < SURE)
        self._illegible |= is_illegible(lines) or (is_the_only_text and not lines)

    def doubt(self, claim: Claim) -> str | None:
        """Why OCR cannot rule this value out, or None if it can."""
        if not self._all:
            return None
        shapes = [_shape(one)[:_LONGEST] for one in claim.spellings]
        if len(shapes[0]) < _SHORTEST:
            return "too short for OCR to rule out"
        for shape in (one for one in shapes if len(one) >= _SHORTEST):
            if shape in self._all or _occurs_within(shape, self._unsure, 1 + len(shape) // 6):
                return "close to an uncertain OCR reading"
        return "the page is too poor for OCR to rule it out" if self._illegible else None


def _occurs_within(pattern: str, text: str, edits: int) -> bool:
    """Whether some part of `text` is that few edits from `pattern`, by Myers' bit vectors."""
    places: dict[str, int] = {}
    for index, character in enumerate(pattern):
        places[character] = places.get(character, 0) | 1 << index
    distance, last = len(pattern), 1 << len(pattern) - 1
    mask = 2 * last - 1
    up, down = mask, 0
    for character in text:
        equal = places.get(character, 0)
        diagonal = (((equal & up) + up) ^ up) | equal | down
        rises, falls = down | ~(diagonal | up), up & diagonal
        distance += bool(rises & last) - bool(falls & last)
        if distance <= edits:
            return True
        up, down = (falls << 1 | ~(diagonal | rises << 1)) & mask, rises << 1 & diagonal & mask
    return False
