"""Calibration, and the documents that could skip review, as plain text."""

from collections.abc import Iterator
from math import floor

from generator.scoring.output.text import percent, span, table
from generator.scoring.results import Calibration, Review


def calibration_lines(calibration: Calibration) -> Iterator[str]:
    rows = [
        (f"{b.low:.1f} to {b.high:.1f}", b.values, percent(b.confidence), percent(b.accuracy))
        for b in calibration.bins
    ]
    yield from table(["CONFIDENCE", "VALUES", "MEAN", "ACCURACY"], rows, 1)
    yield (
        f"Expected calibration error: {calibration.expected_error * 100:.1f} points, on "
        f"{calibration.values:,} values. Values with no confidence: "
        f"{calibration.without_confidence:,}."
    )
    if sealed := calibration.values - sum(b.values for b in calibration.bins):
        yield f"The bins leave out the sealed test split's {sealed:,}."


def shown_threshold(threshold: float) -> str:
    return f"{floor(threshold * 1e6 + 1e-6) / 1e6:g}"  # rounded up, it would skip fewer


def review_lines(review: Review) -> Iterator[str]:
    aim = f"at most {review.error_rate * 100:g}% of them wrong (--error-rate)"
    if review.threshold is None:
        yield f"\nNo threshold lets documents skip review with {aim}."
        return
    trials = {
        "where it was chosen (optimistic)": review.fitted,
        "cross-validated": review.held_out,
        "sealed test split": review.sealed,
    }
    rows = [
        (name, percent(s.share), s.skipped, s.wrong, percent(s.error_rate), span(s.interval))
        for name, s in trials.items()
        if s
    ]
    yield (
        f"\nDocuments whose lowest confidence is {shown_threshold(review.threshold)} or more "
        f"could skip review, with {aim}."
    )
    yield from table(["THRESHOLD TRIED", "SHARE", "SKIP", "WRONG", "RATE", "INTERVAL"], rows, 1)
    if not review.proven:
        yield "The cross-validated interval reaches above that rate, so it is not proven."
