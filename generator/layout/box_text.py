"""Box text: the small language that says what a box holds.

    "{issuer.city}, {issuer.state} {issuer.zip}"   values; punctuation stays with the one before
    "Account {account_number}"                     static words, dropped when the values are blank
    "{recipient.name#1}"                           one part of a value that is made of `Parts`
    "{calendar_year:short}"                        the last two digits of a year
    "{recipient.tin[0:3]}"                         some characters of a value that is split up
    "{recipient.tin:digits}"                       without its dashes, as in a comb
    "{born[0:2]:MMDDYYYY}", "{tax:#####cc}"        a date or an amount by a picture of its cells
    "wages"                                        short for "{wages}"

A newline starts a new line. Lines with only blank values close up.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from generator.core.pictures import PICTURE

_TOKEN = re.compile(
    r"( *)(?:\{([\w.]+)(?:#(\d)|\[(\d+):(\d+)\])?"
    rf"(:short|:digits|:(?:{PICTURE}))?\}}([,;:/]*)"
    r"|([^{ ](?:[^{]*[^{ ])?))"
)
_BARE_NAME = re.compile(r"[a-z_][\w.]*")


class Token(NamedTuple):
    spaces_before: int
    name: str | None
    part: int | None
    shape: str  # ":short", ":digits", a colon and a picture, or ""
    text: str  # static words, or the punctuation after a value
    span: tuple[int, int] | None = None


@lru_cache(maxsize=16_384)
def parse(box_text: str) -> tuple[tuple[Token, ...], ...]:
    if _BARE_NAME.fullmatch(box_text):
        return ((Token(0, box_text, None, "", ""),),)
    return tuple(
        tuple(
            Token(
                len(spaces),
                name or None,
                int(part) if part else None,
                shape,
                end or words,
                (int(start), int(stop)) if stop else None,
            )
            for spaces, name, part, start, stop, shape, end, words in _TOKEN.findall(line)
        )
        for line in box_text.split("\n")
    )


def sole_token(box_text: str) -> Token | None:
    """The value of a box text that holds one and nothing else."""
    tokens = [token for line in parse(box_text) for token in line]
    return tokens[0] if len(tokens) == 1 and tokens[0].name and not tokens[0].text else None


@lru_cache(maxsize=16_384)
def names_in(box_text: str) -> tuple[str, ...]:
    return tuple([token.name for line in parse(box_text) for token in line if token.name])
