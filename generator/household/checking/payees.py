"""Invented shops, utilities and other payees, from `payees.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from generator.core.stream import Stream
from generator.world.name_patterns import Pattern, draw_name, patterns

_LENGTHS = range(8, 31)


@cache
def payees() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "payees.toml").read_text("utf-8"))


@cache
def _patterns(trade: str) -> tuple[Pattern, ...]:
    style, *trades = payees()["names"][trade]
    return patterns("firms", style, tuple(trades))


def name_of(stream: Stream, trade: str) -> str:
    return draw_name(stream, _patterns(trade), _LENGTHS)
