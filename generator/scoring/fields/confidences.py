"""A prediction's confidences, from 0 to 1 however they were written."""

import unicodedata
from collections.abc import Sequence

from generator.scoring.outcomes import Outcome


def read_confidence(written: object) -> float | None:
    """From 0 to 100 as yet, since only the rest of a document shows its scale. -1 if unreadable."""
    if written is None or written == "":
        return None
    if type(written) is float and 0 <= written <= 100:
        return written
    text = unicodedata.normalize("NFKC", str(written)).strip().replace(",", ".")
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        return -1
    if not 0 <= number <= 100:
        return -1
    return number / 100 if text.endswith("%") else number


def settle(outcomes: Sequence[Outcome], of_document: object) -> tuple[float | None, int]:
    """Rescales one document's confidences. Gives the lowest, and how many cannot be read.

    A document that has any confidence above 1 has them all from 0 to 100.
    """
    stated = read_confidence(of_document)
    numbers = [n for n in (stated, *(each.confidence for each in outcomes)) if n is not None]
    if not numbers:
        return None, 0
    whole = 100 if max(numbers) > 1 else 1
    for each in outcomes:
        if each.confidence is not None:
            each.confidence = each.confidence / whole if each.confidence >= 0 else None
    readable = [number / whole for number in numbers if number >= 0]
    return min(readable, default=None), len(numbers) - len(readable)
