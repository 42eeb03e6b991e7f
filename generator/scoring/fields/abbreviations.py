"""Addresses and names that are the same value, spelled out or abbreviated."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from generator.scoring.fields.tables import Rewriter, table
from generator.scoring.spelling import words

_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_NOT_DIGITS = re.compile(r"\D+")
_PLUS_FOUR = re.compile(r"(?<!\d)(\d{5})[- ]?\d{4}\s*$")
_LONGEST_STATE = 3  # words


@cache
def _rewriter(kind: str) -> Rewriter:
    return Rewriter(table("abbreviations")[kind])


def shortened(kind: str, text: str) -> str:
    """The text's letters, with each word abbreviated. `kind` is a table of abbreviations.toml."""
    return "".join(_rewriter(kind)([word for word in words(text) if word != "and"]))


@lru_cache(maxsize=4096)
def state_code(text: str) -> str | None:
    """In lower case, from a state's name or its code."""
    code = "".join(_rewriter("state")(words(text)))
    return code if code in table("abbreviations")["state"] else None


def without_plus_four(text: str) -> str:
    return _PLUS_FOUR.sub(r"\1", text)


def is_same_address(given: str, right: str) -> bool:
    """A street, or a whole address. Spacing is free, except between two digits."""
    if not _NOT_DIGITS.sub("", right).startswith(_NOT_DIGITS.sub("", given)):
        return False
    theirs = _address_words(given)
    shorten = _rewriter("street")
    return any(
        _joined(theirs) == _joined(ours) or _joined(shorten(theirs)) == _joined(shorten(ours))
        for ours in map(_address_words, {right, without_plus_four(right)})
    )


def _address_words(text: str) -> list[str]:
    """With no country, and with the code of a state that stands before a ZIP code."""
    found = [word for word in words(_THOUSANDS.sub("", text)) if word != "and"]
    zips = [at for at, word in enumerate(found) if at and len(word) == 5 and word.isdigit()]
    if not zips:
        return found
    before, after = found[: zips[-1]], _rewriter("country")(found[zips[-1] :])
    for size in range(_LONGEST_STATE, 0, -1):
        if code := state_code(" ".join(before[-size:])):
            return [*before[:-size], code, *(word for word in after if word != "us")]
    return found


def _joined(pieces: Sequence[str]) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(pieces))
