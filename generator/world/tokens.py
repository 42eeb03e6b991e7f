"""Invented digital assets."""

from typing import Literal, NamedTuple, TypeAlias

from generator.core.stream import Stream
from generator.world.name_patterns import draw_name, patterns
from generator.world.tables import words

TokenKind: TypeAlias = Literal["coin", "stablecoin", "nft"]

TOKENS_OF_A_KIND = 400
_CODE_CHARACTERS = "0123456789BCDFGHJKLMNPQRSTVWXZ"  # those of ISO 24165, which has no vowel


class Token(NamedTuple):
    name: str
    code: str  # in the shape of a Digital Token Identifier, but with a vowel, so it is nobody's
    price: int  # roughly, in cents


def token(kind: TokenKind, number: int) -> Token:
    """The same in every household and corpus."""
    stream = Stream.of("token", kind, number)
    name = draw_name(stream, patterns("firms", "token", words("securities", kind)), range(31))
    characters = [stream.pick(_CODE_CHARACTERS) for _ in range(9)]
    characters[stream.between(1, 7)] = stream.pick("AEU")
    price = 1_00 if kind == "stablecoin" else stream.skewed(5, 90_000_00)
    return Token(name, "".join(characters), price)
