"""How many households would narrow an interval that too few of them have left wide."""

from bisect import bisect_left
from collections.abc import Sequence

from generator.scoring.results import HouseholdsNeeded
from generator.scoring.statistics.intervals import Cluster, binomial, clustered, effective_count

DEFAULT_MARGIN = 0.03  # without a floor, the lower limit should be this near to the accuracy
_MOST = 10**7


def households_needed(
    clusters: Sequence[Cluster], trials: int, floor: float | None, confidence: float
) -> HouseholdsNeeded | None:
    """None if the interval is narrow enough, or if as many independent `trials` would not do."""
    clusters = [each for each in clusters if each[1]]
    if not clusters:
        return None
    rate = sum(right for right, _ in clusters) / sum(tried for _, tried in clusters)
    is_floor = floor is not None and floor < rate
    target = floor if floor is not None and is_floor else rate - DEFAULT_MARGIN
    if clustered(clusters, confidence).low >= target:
        return None
    if binomial(rate, trials, confidence).low < target:
        return None

    def is_enough(households: int) -> bool:
        return clustered(clusters, confidence, times=households / len(clusters)).low >= target

    needed = bisect_left(range(_MOST), True, lo=len(clusters), key=is_enough)
    effective = effective_count([tried for _, tried in clusters])
    return HouseholdsNeeded(len(clusters), effective, target, is_floor, needed)
