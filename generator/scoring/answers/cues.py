"""The words and phrases of `cues.toml`, read when the first reply in prose needs them."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_WORD = re.compile(r"[a-z]+")
_ENDING = re.compile(r"(?<=...)(?:s|e|es|ed|ing|ings)$")
_STEM_LENGTH = 6


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))


@cache
def cue(*names: str) -> re.Pattern[str]:
    """Matches any phrase of these cues."""
    phrases = "|".join(phrase for name in names for phrase in _file()["cues"][name])
    return re.compile(rf"\b(?:{phrases})\b", re.IGNORECASE)


def says(text: str, *names: str) -> bool:
    return cue(*names).search(text) is not None


@cache
def _plain_words() -> frozenset[str]:
    return frozenset(_file()["words"]["plain"].split())


def stems(text: str) -> set[str]:
    """The words that say what a text is about, cut so that "deducted" is "deduction"."""
    plain, synonyms = _plain_words(), _file()["synonyms"]
    return {
        _ENDING.sub("", synonyms.get(word, word))[:_STEM_LENGTH]
        for word in _WORD.findall(text.lower())
        if len(word) > 1 and word not in plain and word.removesuffix("s") not in plain
    }


@cache
def listed_stems(name: str) -> frozenset[str]:
    return frozenset(stems(_file()["words"][name]))
