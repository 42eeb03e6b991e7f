"""The rows of a report's charts, worst first, each with the address of its failures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from generator.scoring.comparison import FieldChanges
from generator.scoring.results import FieldScore, Rate, StratumScore
from generator.viewer.failure_list import Labels

FEW_DOCUMENTS = 5
_WORST_FIELDS = 12
_AXIS_STARTS = (0.96, 0.9, 0.8, 0.6, 0.0)  # each has a round figure halfway to 100%


def address(section: str, **filters: str) -> str:
    """Both lists' filters can stand in one address, so those of answers have a prefix."""
    prefix = "answer-" if section == "answers" else ""
    return f"#{section}?" + urlencode({prefix + name: value for name, value in filters.items()})


class RateRow(NamedTuple):
    label: str
    score: FieldScore | Rate
    link: str | None = None

    @property
    def tried(self) -> int:
        return self.score.total if isinstance(self.score, Rate) else self.score.scored

    @property
    def failed(self) -> int:
        return self.tried - self.score.correct

    @property
    def is_small(self) -> bool:
        documents = self.score.documents if isinstance(self.score, FieldScore) else self.tried
        return min(documents, self.tried) < FEW_DOCUMENTS


def by_rate(rows: Iterable[RateRow]) -> list[RateRow]:
    scored = (row for row in rows if row.tried)
    return sorted(scored, key=lambda row: (row.score.correct / row.tried, -row.tried))


def rate_rows(
    scores: Mapping[str, FieldScore | Rate], section: str = "", view: str = "", **filters: str
) -> list[RateRow]:
    """With a `section`, each row leads there, with its name as the filter `view`."""
    return by_rate(
        RateRow(name, score, address(section, **filters, **{view: name}) if section else None)
        for name, score in scores.items()
    )


def field_rows(name: str, stratum: StratumScore) -> list[RateRow]:
    return by_rate(
        row._replace(label=f"{form} {row.label}")
        for form, scores in stratum.by_field.items()
        for row in rate_rows(scores, "failures", "field", stratum=name, form=form)
    )


def worst(rows: Sequence[RateRow]) -> RateRow | None:
    """Of those at or below the average, the one whose interval ends lowest.

    One bad document has a wide interval, so it does not outrank many that are nearly as bad.
    But a row with both more failures and a lower rate is worse by any measure.
    """
    failed, tried = sum(row.failed for row in rows), sum(row.tried for row in rows)
    below = [row for row in rows if row.failed and row.failed * tried >= failed * row.tried]
    if not below:
        return None
    surest = min(below, key=lambda row: (row.score.interval.high, -row.failed))
    return by_rate(row for row in below if row is surest or row.failed > surest.failed)[0]


def failing_most(rows: Sequence[RateRow]) -> list[RateRow]:
    """The worst field is always among them."""
    first = worst(rows)
    failing = (row for row in rows if row.failed)
    return by_rate(sorted(failing, key=lambda r: (r is not first, -r.failed))[:_WORST_FIELDS])


def axis_start(rows: Iterable[RateRow]) -> float:
    """Rates crowd near 100%, so a chart starts as high as its lowest interval allows."""
    lowest = min((row.score.interval.low for row in rows), default=0)
    return next((start for start in _AXIS_STARTS if start <= lowest), 0)


class ChangeRow(NamedTuple):
    label: str
    broken: int
    fixed: int
    filters: dict[str, str]


def _most_broken_first(rows: Iterable[ChangeRow]) -> list[ChangeRow]:
    return sorted(rows, key=lambda row: (-row.broken, -row.fixed, row.label))


def changes_by(counts: Mapping[tuple[Labels, str | None], int], view: str) -> list[ChangeRow]:
    sums: dict[str, Counter[str | None]] = defaultdict(Counter)
    for (labels, change), count in counts.items():
        for name in labels.tag if view == "tag" else [getattr(labels, view)]:
            sums[name][change] += count
    return _most_broken_first(
        ChangeRow(name, each["broken"], each["fixed"], {view: name}) for name, each in sums.items()
    )


def changes_by_field(changes: Iterable[FieldChanges]) -> list[ChangeRow]:
    return _most_broken_first(
        ChangeRow(f"{c.form} {c.field}", c.broken, c.fixed, {"form": c.form, "field": c.field})
        for c in changes
        if c.form != "question"
    )


def changes_by_kind(changes: Iterable[FieldChanges]) -> list[ChangeRow]:
    return _most_broken_first(
        ChangeRow(c.field, c.broken, c.fixed, {"field": c.field})
        for c in changes
        if c.form == "question"
    )
