"""Confidence intervals for rates, and for differences between them.

A household's fields fail together, so the household is the unit of every interval. Each interval
also allows for a rare kind of household that the sample missed. `benchmarks/intervals.py` measures
how often they hold the true value.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple, TypeAlias, cast

from generator.core.errors import InputError, resolve

Method: TypeAlias = Literal["wilson", "clopper-pearson"]
Cluster: TypeAlias = tuple[float, float]  # one household's (right, tried)

_NO_ROOM = 1e-12  # less than this is rounding error


class Interval(NamedTuple):
    low: float
    high: float


def z_score(confidence: float) -> float:
    if not 0 < confidence < 1:
        raise InputError("Confidence must lie between 0% and 100%, such as 0.95 or 95%.")
    return NormalDist().inv_cdf((1 + confidence) / 2)


def _wilson_low(rate: float, count: float, confidence: float) -> float:
    """Wilson's lower limit, with two corrections. Without them, 95% can cover as little as 80%."""
    z = z_score(confidence)
    # The usual continuity correction is half a trial. Near 100% the lower limit does not need it.
    right = max(0.0, rate * count - min(0.5, 2 * (1 - rate)))
    spread = z * sqrt(right * (count - right) / count + z * z / 4)
    low = (right + z * z / 2 - spread) / (count + z * z) if right else 0.0
    # With few trials, Wilson's limit for a perfect run is higher than the exact one.
    exact_if_perfect: float = ((1 - confidence) / 2) ** (1 / count)
    return min(low, rate * exact_if_perfect)


def _clopper_pearson_low(rate: float, count: float, confidence: float) -> float:
    from scipy.special import betaincinv  # takes longer to import than a small corpus to score

    right = rate * count
    return float(betaincinv(right, count - right + 1, (1 - confidence) / 2)) if right else 0.0


# Each gives the lower limit for a rate that was seen in `count` independent trials.
_METHODS: dict[Method, Callable[[float, float, float], float]] = {
    "wilson": _wilson_low,
    "clopper-pearson": _clopper_pearson_low,
}


def read_method(name: str) -> Method:
    return cast(Method, resolve("interval", name, _METHODS))


def binomial(
    rate: float, count: float, confidence: float = 0.95, method: Method = "wilson"
) -> Interval:
    """For a rate seen in `count` households that each pass or fail whole."""
    low = _METHODS[method]
    return Interval(low(rate, count, confidence), 1 - low(1 - rate, count, confidence))


def clustered(
    clusters: Sequence[Cluster],
    confidence: float = 0.95,
    method: Method = "wilson",
    times: float = 1,
) -> Interval:
    """For the pooled rate of these households, or of `times` as many like them."""
    rate, pulls = _rate_and_pulls(clusters)
    sizes = [tried for _, tried in clusters]
    return _around(rate, pulls, sizes, Interval(0.0, 1.0), confidence, method, times)


def paired(a: Sequence[Cluster], b: Sequence[Cluster], confidence: float = 0.95) -> Interval:
    """For B's rate less A's, where both list the same households in the same order."""
    (rate_a, pulls_a), (rate_b, pulls_b) = _rate_and_pulls(a), _rate_and_pulls(b)
    pulls = [of_b - of_a for of_a, of_b in zip(pulls_a, pulls_b, strict=True)]
    sizes = [tried_a + tried_b for (_, tried_a), (_, tried_b) in zip(a, b, strict=True)]
    return _around(rate_b - rate_a, pulls, sizes, Interval(-1.0, 1.0), confidence, "wilson")


def unpaired(a: float, around_a: Interval, b: float, around_b: Interval) -> Interval:
    """For `a - b` from separate samples, by Newcombe's method."""
    return Interval(
        a - b - sqrt((a - around_a.low) ** 2 + (around_b.high - b) ** 2),
        a - b + sqrt((around_a.high - a) ** 2 + (b - around_b.low) ** 2),
    )


def outnumbers(many: int, few: int, confidence: float = 0.95) -> bool:
    """A sign test: whether `many` exceeds `few` by more than tossing a coin would explain."""
    return many - few - 1 > z_score(confidence) * sqrt(many + few)


def effective_count(sizes: Sequence[float]) -> float:
    """Kish's: where a few large households hold most fields, there are fewer."""
    return sum(sizes) ** 2 / sum(size * size for size in sizes)


def _rate_and_pulls(clusters: Sequence[Cluster]) -> tuple[float, list[float]]:
    """The pooled rate, and how far each household pulls it up or down."""
    total = sum(tried for _, tried in clusters) or 1
    rate = sum(right for right, _ in clusters) / total
    return rate, [(right - rate * tried) / total for right, tried in clusters]


def _around(
    estimate: float,
    pulls: Sequence[float],
    sizes: Sequence[float],
    possible: Interval,
    confidence: float,
    method: Method,
    times: float = 1,
) -> Interval:
    """The interval for a mean over households, each of which scores something `possible`."""
    if not any(sizes):
        return possible
    count = effective_count(sizes)
    variance = count * sum(pull * pull for pull in pulls)

    def margin(room: float) -> float:
        """How far the truth may lie towards an end of the possible range that is `room` away.

        Take the worst population that has the sample's mean and variance: some households lie at
        that very end, and the rest all score alike. The share of the rest is a binomial rate.
        """
        if room < _NO_ROOM:
            return 0.0
        rest = room * room / (room * room + variance)
        return room * (1 - _METHODS[method](rest, count * times, confidence) / rest)

    return Interval(
        estimate - margin(estimate - possible.low), estimate + margin(possible.high - estimate)
    )
