"""Whether confidences mean what they say, and which documents they could spare a review."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from generator.scoring.outcomes import ScoredDocument
from generator.scoring.results import Calibration, ConfidenceBin, Review, Skipped
from generator.scoring.statistics.intervals import clustered

DEFAULT_ERROR_RATE = 0.05
BINS = 10
FOLDS = 5


class Rated(NamedTuple):
    """A document as a review sees it."""

    household: int
    confidence: float | None  # its lowest; without one, it is always reviewed
    is_wrong: bool  # a missed value has no confidence, and yet makes it so
    sealed: bool


class _Bins:
    def __init__(self) -> None:
        self.values, self.right, self.confidence = [0] * BINS, [0] * BINS, [0.0] * BINS

    def add(self, confidence: float, is_right: bool) -> None:
        number = min(int(confidence * BINS + 1e-9), BINS - 1)
        self.values[number] += 1
        self.right[number] += is_right
        self.confidence[number] += confidence

    def listed(self) -> list[ConfidenceBin]:
        sums = enumerate(zip(self.values, self.confidence, self.right, strict=True))
        return [
            ConfidenceBin(n / BINS, (n + 1) / BINS, values, confidence / values, right / values)
            for n, (values, confidence, right) in sums
            if values
        ]


class CalibrationTally:
    def __init__(self) -> None:
        self._all, self._unsealed = _Bins(), _Bins()

    def add(self, document: ScoredDocument) -> None:
        for each in document.outcomes:
            if each.confidence is not None:
                for bins in (self._all,) if document.sealed else (self._all, self._unsealed):
                    bins.add(each.confidence, each.status == "correct")

    def calibration(self, given: int) -> Calibration | None:
        """`given` counts the values with and without a confidence."""
        bins = self._all.listed()
        if not (values := sum(each.values for each in bins)):
            return None
        gaps = sum(each.values * abs(each.confidence - each.accuracy) for each in bins)
        return Calibration(values, given - values, gaps / values, self._unsealed.listed())


def threshold_for(documents: Iterable[Rated], error_rate: float) -> float | None:
    """The lowest confidence such that, of the documents at or above it, few enough are wrong."""
    rated = [each for each in documents if each.confidence is not None]
    rated.sort(key=attrgetter("confidence"), reverse=True)
    lowest, skipped, wrong = None, 0, 0
    for confidence, alike in groupby(rated, attrgetter("confidence")):
        for each in alike:
            skipped, wrong = skipped + 1, wrong + each.is_wrong
        if wrong <= error_rate * skipped + 1e-9:
            lowest = confidence
    return lowest


def _passing(documents: Iterable[Rated], threshold: float | None) -> list[Rated]:
    if threshold is None:
        return []
    return [d for d in documents if d.confidence is not None and d.confidence >= threshold]


def _skipped(passing: Sequence[Rated], documents: int, level: float) -> Skipped:
    households: dict[int, list[bool]] = defaultdict(list)
    for each in passing:
        households[each.household].append(each.is_wrong)
    wrong = sum(each.is_wrong for each in passing)
    return Skipped(
        documents=documents,
        skipped=len(passing),
        wrong=wrong,
        share=len(passing) / documents,
        error_rate=wrong / len(passing) if passing else None,
        interval=clustered([(sum(each), len(each)) for each in households.values()], level),
    )


def _cross_validated(documents: Sequence[Rated], error_rate: float, level: float) -> Skipped:
    """Each fifth of the households is judged by the threshold that the other four give."""
    households = dict.fromkeys(each.household for each in documents)
    folds = {household: number % FOLDS for number, household in enumerate(households)}
    passing = []
    for fold in range(FOLDS):
        threshold = threshold_for((d for d in documents if folds[d.household] != fold), error_rate)
        passing += _passing((d for d in documents if folds[d.household] == fold), threshold)
    return _skipped(passing, len(documents), level)


def review(documents: Sequence[Rated], error_rate: float, level: float) -> Review | None:
    """Sealed documents never help to choose the threshold, and so are a fair test of it."""
    known = [each for each in documents if not each.sealed]
    sealed = [each for each in documents if each.sealed]
    if all(each.confidence is None for each in known):
        return None
    threshold = threshold_for(known, error_rate)
    held_out = _cross_validated(known, error_rate, level)
    return Review(
        error_rate=error_rate,
        threshold=threshold,
        fitted=_skipped(_passing(known, threshold), len(known), level),
        held_out=held_out,
        sealed=_skipped(_passing(sealed, threshold), len(sealed), level) if sealed else None,
        proven=threshold is not None and held_out.interval.high <= error_rate,
    )
