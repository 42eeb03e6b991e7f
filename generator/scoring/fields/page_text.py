"""The print on a page as text to search. Each view of it is made only when it is asked for."""

import re
from collections.abc import Hashable, Iterable
from functools import cached_property, lru_cache

from msgspec import Raw, Struct

from generator.scoring.spelling import find_dates, find_money, words
from generator.store.answer_keys import AnswerKeys

_HAS_DIGIT = re.compile(r"(?<!\S)[^\s\d]*+\d\S*")


class _Word(Struct, array_like=True, gc=False):
    text: str
    rect: Raw


class _Words(Struct, gc=False):
    """A page's geometry without its rectangles, which take most of the time to read."""

    words: list[_Word]


@lru_cache(maxsize=16_384)
def _amounts(word: str) -> tuple[int, ...]:
    return tuple(abs(found.cents) for found in find_money(word))


class Text:
    def __init__(self, pieces: Iterable[str]) -> None:
        self._text = " ".join(pieces)

    @classmethod
    def of_page(cls, corpus: AnswerKeys, geometry: str) -> "Text":
        """The captions and all else that is no mark."""
        page = corpus.geometry_as(geometry, _Words)
        return cls([word.text for word in page.words])

    @cached_property
    def phrase(self) -> str:
        """Its words, each between spaces."""
        return f" {' '.join(words(self._text))} "

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.phrase.split())

    @cached_property
    def fused(self) -> str:
        return self.phrase.replace(" ", "")

    def has_token(self, token: str) -> bool:
        """As a whole word, and in the same case."""
        return re.search(rf"\b{re.escape(token)}\b", self._text) is not None

    @cached_property
    def amounts(self) -> frozenset[int]:
        """Without their signs."""
        return frozenset(c for word in _HAS_DIGIT.findall(self._text) for c in _amounts(word))

    @cached_property
    def dates(self) -> frozenset[Hashable]:
        return frozenset(found.day for found in find_dates(self._text))
