"""Figures, values and tables as plain text."""

from collections.abc import Iterator, Sequence
from math import floor

from generator.scoring.statistics.intervals import Interval

_VALUE_WIDTH = 32


def percent(rate: float | None) -> str:
    """Never rounded up to 100%, which would hide a failure."""
    if rate is None:
        return "-"
    return f"{floor(rate * 1e4) / 100}%" if 0.9995 <= rate < 1 else f"{rate:.1%}"


def span(interval: Interval) -> str:
    return f"{percent(interval.low)} to {percent(interval.high)}"


def points(value: float, interval: Interval) -> str:
    return f"{value * 100:+.2f} points ({interval.low * 100:+.2f} to {interval.high * 100:+.2f})"


def shown(value: object, width: int = _VALUE_WIDTH) -> str:
    """A pipeline's text on one line, with its control characters spelled out."""
    text = "(blank)" if value is None else str(value)
    text = text if len(text) <= width else text[: width - 3] + "..."
    return text if text.isprintable() else ascii(text)[1:-1]


def table(header: Sequence[str], rows: Sequence[Sequence[object]], left: int) -> Iterator[str]:
    """The first `left` columns hold text, and the rest figures."""
    lines = [[f"{c:,}" if type(c) is int else str(c) for c in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    yield from [""] if rows else []
    for line in lines if rows else ():
        cells = zip(line, widths, strict=True)
        padded = (c.ljust(w) if n < left else c.rjust(w) for n, (c, w) in enumerate(cells))
        yield "  ".join(padded).rstrip()


def listing(
    header: Sequence[str], rows: Sequence[Sequence[object]], count: int, show: int
) -> Iterator[str]:
    yield from table(header, rows[:show], len(header))
    if (more := count - len(rows[:show])) > 0 and show:
        yield f"... and {more:,} more: see --show and --json."
