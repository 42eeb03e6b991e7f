"""Reports as plain text."""

import json
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from generator.scoring.comparison import Change, Comparison, Difference
from generator.scoring.output.confidence_lines import calibration_lines, review_lines
from generator.scoring.output.name_lines import name_lines
from generator.scoring.output.text import listing, points, table
from generator.scoring.output.text import percent as percent
from generator.scoring.output.text import shown as shown
from generator.scoring.output.text import span as span
from generator.scoring.results import FieldFailure, FieldScore, Rate, Report, StratumScore

_WORST_FIELDS = 10
_OTHER_RATES = (
    *("perfect_documents", "form_type", "locations"),
    *("documents_split_right", "packets_split_right"),
)


def as_json(report: object) -> str:
    return json.dumps(msgspec.to_builtins(report), indent=2)


def _rate(rate: Rate) -> str:
    return f"{percent(rate.accuracy)} ({span(rate.interval)}), {rate.correct:,} of {rate.total:,}"


def _field_rows(view: str, scores: Mapping[str, FieldScore]) -> list[Sequence[object]]:
    return [
        (
            *(f"{view} {name}", percent(s.accuracy), span(s.interval)),
            *(s.correct, s.wrong, s.missed, s.invented),
        )
        for name, s in scores.items()
        if s.scored
    ]


def _fields(name: str, stratum: StratumScore) -> Iterator[str]:
    total = stratum.fields
    rows = _field_rows("all", {"fields": total})
    for view in ("split", "form", "layout", "condition", "tag"):
        scores = getattr(stratum, f"by_{view}")
        rows += _field_rows(view, scores) if len(scores) > 1 or view == "tag" else []
    failing = {
        f"{form} {field}": score
        for form, scores in stratum.by_field.items()
        for field, score in scores.items()
        if score.correct < score.scored
    }
    worst = sorted(failing, key=lambda field: failing[field].correct - failing[field].scored)
    rows += _field_rows("worst", {field: failing[field] for field in worst[:_WORST_FIELDS]})
    header = "ACCURACY", "INTERVAL", "CORRECT", "WRONG", "MISSED", "INVENTED"
    yield from table([f"{name.upper()} STRATUM", *header], rows, 1)
    yield (
        f"Exact match {percent(total.exact_accuracy)}, precision {percent(total.precision)}, "
        f"recall {percent(total.recall)}. OCR shapes accepted: {total.ocr_shapes:,}. "
        f"Rightly blank: {total.blank:,}."
    )
    for label in _OTHER_RATES:
        if (rate := getattr(stratum, label)).total:
            yield f"{label.replace('_', ' ').capitalize()}: {_rate(rate)}"
    if stratum.calibration:
        yield from calibration_lines(stratum.calibration)
    if stratum.review:
        yield from review_lines(stratum.review)


def _questions(name: str, stratum: StratumScore) -> Iterator[str]:
    splits = stratum.questions_by_split
    rates = {"all questions": stratum.questions}
    if stratum.questions_without_unsure.total < stratum.questions.total:
        rates["without the unsure"] = stratum.questions_without_unsure
    rates |= {f"split {split}": splits[split] for split in splits if len(splits) > 1}
    rates |= {f"kind {kind}": rate for kind, rate in stratum.questions_by_kind.items()}
    rates["citations"] = stratum.citations
    rows = [
        (label, percent(rate.accuracy), span(rate.interval), rate.correct, rate.total)
        for label, rate in rates.items()
        if rate.total
    ]
    yield from table([f"{name.upper()} STRATUM", "ACCURACY", "INTERVAL", "CORRECT", "OF"], rows, 1)


def describe(failure: FieldFailure) -> str:
    cause = f": {failure.cause}" if failure.cause else ""
    return failure.status + cause + (f" ({failure.source})" if failure.source else "")


def _counted(label: str, counts: Mapping[str, int]) -> Iterator[str]:
    if counts:
        yield f"\n{label}: " + ", ".join(f"{shown(n, 100)} {c:,}" for n, c in counts.items())


def _unsure(report: Report, show: int) -> Iterator[str]:
    rows = [(f.id, f.kind, shown(f.expected), shown(f.given, 70)) for f in report.unsure_answers]
    header = ["UNSURE", "KIND", "EXPECTED", "GIVEN"]
    yield from listing(header, rows, len(rows) + report.unsure_answers_left_out, show)
    if unsure := report.questions.unsure:
        advice = "" if report.questions.judged else " --judge can settle them."
        yield f"\nUnsure replies: {unsure:,}. Gates count them as failures.{advice}"
    if judged := report.questions.judged:
        yield f"Replies read by the judge: {judged:,}."


def score_lines(report: Report, show: int) -> Iterator[str]:
    coverage, headline, run = report.coverage, report.headline, report.run
    has_fields = coverage.predicted or not coverage.answered
    yield (
        f"Corpus {report.corpus_id}: {coverage.predicted:,} of {coverage.documents:,} documents "
        f"predicted, {coverage.answered:,} of {coverage.questions:,} questions answered."
    )
    yield from (f"Only {n}: {', '.join(names)}" for n, names in report.selection.items() if names)
    if has_fields:
        yield (
            f"Field accuracy {percent(headline.accuracy)} ({report.confidence * 100:g}% interval "
            f"{span(headline.interval)}) on the {headline.stratum} stratum"
            + (", weighted to your mix." if headline.mix else ".")
        )
        if report.gap:
            yield f"Gap, random less hard: {points(report.gap.value, report.gap.interval)}."
        for name, stratum in report.strata.items():
            yield from _fields(name, stratum)
        yield from _counted("Causes", {str(n): c for n, c in report.causes.items()})
        rows: list[Sequence[object]] = [
            (f.id, f.form, f.field, shown(f.expected), shown(f.given), describe(f))
            for f in report.failures
        ]
        header = ["DOCUMENT", "FORM", "FIELD", "EXPECTED", "GIVEN", "OUTCOME"]
        yield from listing(header, rows, len(rows) + report.failures_left_out, show)
        rows = [(f.id, f.form, str(f.expected), shown(str(f.given))) for f in report.split_failures]
        header = ["SPLIT WRONGLY", "FORM", "PAGES", "GIVEN"]
        yield from listing(header, rows, len(rows) + report.split_failures_left_out, show)
    yield from name_lines(report, show)
    if coverage.answered:
        for name, stratum in report.strata.items():
            yield from _questions(name, stratum)
        rows = [
            (f.id, f.kind, shown(f.expected), shown(f.given), f.reason or f.status)
            for f in report.answer_failures
        ]
        header = ["QUESTION", "KIND", "EXPECTED", "GIVEN", "OUTCOME"]
        yield from listing(header, rows, len(rows) + report.answer_failures_left_out, show)
        yield from _unsure(report, show)
    yield from _counted(f"Errors in the run ({run.errors:,})", run.commonest_errors)
    yield ""
    if run.timed:
        yield f"Seconds: median {run.median_seconds:.3g}, 95th percentile {run.p95_seconds:.3g}."
    if coverage.unreadable_fields:
        yield f"Unreadable fields left out: {coverage.unreadable_fields:,}."
    yield from report.notes
    for gate in report.gates:
        yield f"{'PASS' if gate.passed else 'FAIL'} {gate.name}: {gate.detail}."


def _changes(title: str, changes: Sequence[Change], count: int, show: int) -> Iterator[str]:
    rows = [(c.id, c.form, c.field, shown(c.expected), shown(c.a), shown(c.b)) for c in changes]
    yield from listing([title, "FORM", "FIELD", "EXPECTED", "A", "B"], rows, count, show)


def verdict(difference: Difference) -> str:
    if difference.verdict is None:
        return "not told apart"
    if difference.interval.low <= 0 <= difference.interval.high:
        return f"B is {difference.verdict} in most households where they differ"
    return f"B is {difference.verdict}"


def _difference(title: str, each: Difference) -> Iterator[str]:
    if each.difference is not None:
        yield (
            f"\n{title}: A {percent(each.a)}, B {percent(each.b)}, "
            f"{points(each.difference, each.interval)}: {verdict(each)}.\n"
            f"Fixed {each.fixed:,}, broken {each.broken:,}, "
            f"agreement {percent(each.agreement)}. Households: {each.better_households:,} "
            f"better, {each.worse_households:,} worse."
        )
    if each.unsure:
        yield (
            f"{title} left out, since a reply of A or B is unsure: {each.unsure:,}. "
            "--judge can settle them."
        )


def comparison_lines(comparison: Comparison, show: int) -> Iterator[str]:
    yield f"Corpus {comparison.corpus_id}: B less A, {comparison.confidence * 100:g}% intervals."
    for name, stratum in comparison.strata.items():
        for what, each in (("fields", stratum.fields), ("questions", stratum.questions)):
            yield from _difference(f"{name.capitalize()} {what}", each) if each else ()
    fields = comparison.by_field
    rows = [(each.form, each.field, each.fixed, each.broken) for each in fields]
    yield from listing(["FORM", "FIELD", "FIXED", "BROKEN"], rows, len(rows), show)
    yield from _changes("BROKEN", comparison.broken, sum(each.broken for each in fields), show)
    yield from _changes("FIXED", comparison.fixed, sum(each.fixed for each in fields), show)
    if comparison.sealed:
        yield f"\nThe test split ({comparison.sealed:,} documents) is in the totals only."
    if comparison.not_offered:
        yield f"Values left out, which a vendor's model does not offer: {comparison.not_offered:,}."
    yield from comparison.notes
