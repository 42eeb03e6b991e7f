"""The tables of equal words in `data/`. Each is read when it is first needed."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

_DATA = Path(__file__).with_name("data")


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((_DATA / f"{name}.toml").read_text(encoding="utf-8"))


def listed(text: str) -> list[str]:
    """The items of a list that is kept as one string with commas."""
    return [" ".join(item.split()) for item in text.split(",") if item.strip()]


class Rewriter:
    """Turns each listed word or phrase into the words that it is listed under."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self.phrases = {
            tuple(phrase.split()): usual.split()
            for usual, others in entries.items()
            for phrase in listed(others)
        }
        self._longest = {phrase[0]: len(phrase) for phrase in sorted(self.phrases, key=len)}

    def __call__(self, words: Sequence[str]) -> list[str]:
        rewritten: list[str] = []
        at = 0
        while at < len(words):
            phrase = tuple(words[at : at + self._longest.get(words[at], 1)])
            while len(phrase) > 1 and phrase not in self.phrases:
                phrase = phrase[:-1]
            rewritten += self.phrases.get(phrase, phrase)
            at += len(phrase)
        return rewritten
