"""SplitMix64, the only source of chance. Every draw is integer arithmetic."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

# Raise this whenever a released seed would give other values.
DRAW_VERSION = 2

MASK = (1 << 64) - 1
GAMMA = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB
_MILLION = 1_000_000
_HASHER = blake2b(digest_size=8)


def _hash(parts: tuple[str | int, ...]) -> bytes:
    hasher = _HASHER.copy()  # quicker than making one
    hasher.update("\x1f".join(map(str, parts)).encode())
    return hasher.digest()


def digest(*parts: str | int) -> str:
    """Sixteen hex digits that depend on every part."""
    return _hash(parts).hex()


class Stream:
    """One purpose's run of draws. The order of draws within a stream is part of the output."""

    __slots__ = ("origin", "state")

    def __init__(self, state: int) -> None:
        self.origin = self.state = state

    @classmethod
    def of(cls, *parts: str | int) -> "Stream":
        return cls(int.from_bytes(_hash(parts)))

    def child(self, *purpose: str | int) -> "Stream":
        """An unrelated stream. It is the same however many draws this one has made."""
        return Stream(int.from_bytes(_hash((self.origin, *purpose))))

    def next(self) -> int:
        return self.below(1 << 64)

    def below(self, limit: int) -> int:
        self.state = z = (self.state + GAMMA) & MASK
        z = ((z ^ (z >> 30)) * MIX_1) & MASK
        z = ((z ^ (z >> 27)) * MIX_2) & MASK
        return ((z ^ (z >> 31)) * limit) >> 64

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + self.below(high - low + 1)

    def chance(self, percent: float) -> bool:
        return self.below(100 * _MILLION) < round(percent * _MILLION)

    def binomial(self, tries: int, percent: float) -> int:
        """How many of `tries` chances come up."""
        return sum([self.chance(percent) for _ in range(tries)])

    def skewed(self, low: int, high: int) -> int:
        """From `low` to `high`, with each doubling about as likely, as amounts of money are."""
        floor = max(low, 1)
        doublings = max((high // floor).bit_length(), 1)
        while True:
            start = floor << self.below(doublings)
            value = self.between(start, 2 * start - 1)
            if value <= high or high < floor:
                return min(value, high)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        ticket = self.below(sum(weights.values()))
        for choice, weight in weights.items():
            ticket -= weight
            if ticket < 0:
                return choice
        raise ValueError("weighted() needs at least one positive weight")

    def shuffled(self, items: Iterable[T]) -> list[T]:
        deck = list(items)
        for top in range(len(deck) - 1, 0, -1):
            other = self.below(top + 1)
            deck[top], deck[other] = deck[other], deck[top]
        return deck

    def digits(self, count: int) -> str:
        """Up to 18 decimal digits."""
        return f"{self.below(10**count):0{count}}"
