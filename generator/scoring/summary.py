"""`score`: one pass over the outcomes, into a report."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from math import ceil
from statistics import median
from typing import Unpack

from generator.core.errors import InputError
from generator.core.values import KeyValue
from generator.scoring.fields.causes import DATE_SWAPPED, ZEROS_LOST
from generator.scoring.gates import Floors, floor_gates, invention_gate, read_floors
from generator.scoring.inputs.files import bare_id
from generator.scoring.inputs.predictions import Location, Predictions, Source
from generator.scoring.outcomes import (
    FAILED,
    Cause,
    NameMatch,
    Reason,
    ScoredAnswer,
    ScoredDocument,
)
from generator.scoring.results import (
    AnswerFailure,
    Coverage,
    Estimate,
    FieldFailure,
    Headline,
    MatchedName,
    QuestionCounts,
    Report,
    Run,
    StratumScore,
    UnknownName,
)
from generator.scoring.scorer import Scorer, Selection
from generator.scoring.statistics.intervals import Method, read_method, unpaired, z_score
from generator.scoring.statistics.tallies import StratumTally, total
from generator.store.folder import CorpusFolder

MAX_LISTED = 1000
_MAX_UNKNOWN_NAMES = 200
_MAX_MATCHED_NAMES = 5000
_MAX_SHOWN_LENGTH = 500
_COMMONEST_ERRORS = 5


def _clipped(value: KeyValue) -> KeyValue:
    return value[:_MAX_SHOWN_LENGTH] if isinstance(value, str) else value


class _Findings:
    """The parts of a report that are not rates: coverage, causes and the first failures."""

    def __init__(self, listed: int, errors: Container[str]) -> None:
        self.listed, self._errors = listed, errors
        self.attempted: set[str] = set()  # a run that only gave errors was still an attempt
        self.coverage = Coverage()
        self.sealed_ids: set[str] = set()  # of errors, whose messages may quote a document
        self.nowhere = self.failed_fields = self.failed_answers = 0
        self.misreadings: Counter[str | None] = Counter()
        self.causes: Counter[Cause] = Counter()
        self.reasons: Counter[Reason] = Counter()
        self.unknown: Counter[tuple[str, str]] = Counter()
        self.matched: Counter[tuple[str, NameMatch]] = Counter()
        self.questions = QuestionCounts()
        self.unsure: list[AnswerFailure] = []
        self.unsealed_unsure = 0
        self.predicted_splits: Counter[str] = Counter()
        # Three lists, reported in this order so that missed values cannot crowd out those that fail
        # the invention gate: nowhere on the page, otherwise wrong, and missed.
        self.fields: tuple[list[FieldFailure], ...] = ([], [], [])
        self.answers: tuple[list[AnswerFailure], ...] = ([], [])  # wrong, and then missed

    def add_document(self, document: ScoredDocument, is_perfect: bool) -> None:
        key, coverage = document.key, self.coverage
        coverage.documents += 1
        coverage.predicted += document.predicted
        coverage.sealed += document.sealed
        coverage.unreadable_fields += document.unreadable
        self.predicted_splits[key.split] += document.predicted
        erred = [name for name in (key.id, bare_id(key.path)) if name in self._errors]
        if document.predicted or erred:
            self.attempted.add("fields")
        if document.sealed:
            self.sealed_ids.update(erred)
        for name in document.unknown:
            self.unknown[key.form, name] += 1
        for pair in document.matched:
            self.matched[key.form, pair] += 1
        for each in () if is_perfect else document.outcomes:
            if each.status not in FAILED:
                continue
            self.nowhere += each.cause == "nowhere"
            if document.sealed:
                continue
            self.failed_fields += 1
            if each.cause:
                self.causes[each.cause] += 1
                self.misreadings[each.source] += each.cause == "misread"
            rank = self.fields[0 if each.cause == "nowhere" else 1 if each.cause else 2]
            if len(rank) < self.listed:
                what = each.status, each.expected, _clipped(each.given), each.cause, each.source
                rank.append(FieldFailure(key.id, key.path, key.form, each.field, *what))

    def add_answer(self, answer: ScoredAnswer) -> None:
        question = answer.question
        self.questions.total += 1
        self.questions.correct += answer.status == "correct"
        self.questions.unsure += answer.status == "unsure"
        self.questions.judged += answer.judged
        self.coverage.questions += 1
        self.coverage.answered += answer.status != "missed"
        self.predicted_splits[question.split] += answer.status != "missed"
        if answer.status != "missed" or question.id in self._errors:
            self.attempted.add("questions")
        if answer.sealed and question.id in self._errors:
            self.sealed_ids.add(question.id)
        if answer.sealed or not answer.failed:
            return
        reason = answer.reason or ("miscited" if answer.cited is False else None)
        if reason:
            self.reasons[reason] += 1
        if answer.status == "unsure":
            self.unsealed_unsure += 1
            rank = self.unsure
        else:
            self.failed_answers += 1
            rank = self.answers[reason is None]
        if len(rank) < self.listed:
            given = answer.given and answer.given[:_MAX_SHOWN_LENGTH]
            what = answer.status, question.answer, given, reason
            rank.append(AnswerFailure(question.id, question.kind, question.question, *what))

    def notes(self) -> Iterator[str]:
        covered = [split for split, count in self.predicted_splits.items() if count]
        if not covered:
            yield "There is no prediction to score, so everything counts as missed."
        elif len(covered) < len(self.predicted_splits):
            yield (
                "Splits with no prediction count as missed. "
                f"To leave them out, pass --split {','.join(sorted(covered))}."
            )
        if self.coverage.sealed:
            yield (
                f"The test split ({self.coverage.sealed:,} documents) is in the totals only. "
                "--unseal shows its failures."
            )
        if swapped := self.misreadings[DATE_SWAPPED]:
            yield (
                f"Dates with day and month swapped: {swapped:,}. 01/02/2025 is read "
                "month first, as on the forms. If a spreadsheet did it, save dates as YYYY-MM-DD."
            )
        if shortened := self.misreadings[ZEROS_LOST]:
            yield (
                f"Identifiers without their leading zeros: {shortened:,}. Keep ZIP codes and "
                "account numbers as text, in JSON and in spreadsheets."
            )


def _run(predictions: Predictions, sealed: Container[str]) -> Run:
    seconds = sorted(predictions.seconds)
    errors = Counter(
        "(in the sealed test split)" if name in sealed else message[:_MAX_SHOWN_LENGTH]
        for name, message in predictions.errors.items()
    )
    return Run(
        errors=errors.total(),
        commonest_errors=dict(errors.most_common(_COMMONEST_ERRORS)),
        timed=len(seconds),
        median_seconds=median(seconds) if seconds else None,
        p95_seconds=seconds[ceil(0.95 * len(seconds)) - 1] if seconds else None,
        total_seconds=sum(seconds),
    )


def _gap(strata: Mapping[str, StratumScore]) -> Estimate | None:
    if len(strata) < 2:
        return None
    usual, hard = strata["random"].fields, strata["hard"].fields
    if usual.accuracy is None or hard.accuracy is None:
        return None
    interval = unpaired(usual.accuracy, usual.interval, hard.accuracy, hard.interval)
    return Estimate(usual.accuracy - hard.accuracy, interval)


def summarise(
    scorer: Scorer,
    *,
    fail_under: Floors = None,
    max_invented: int = 0,
    mix: Mapping[str, float] | None = None,
    confidence: float = 0.95,
    interval: Method = "wilson",
    max_failures: int = MAX_LISTED,
) -> Report:
    """`interval` is the method for single fields. The report lists up to `max_failures`."""
    z_score(confidence)
    interval = read_method(interval)
    if min(max_invented, max_failures) < 0:
        raise InputError("--max-invented and --max-failures must be 0 or more.")
    floors, found = read_floors(fail_under), _Findings(max_failures, scorer.predictions.errors)
    tallies: dict[str, StratumTally] = defaultdict(lambda: StratumTally(confidence, interval))
    for number, household in enumerate(scorer.households()):
        for document in household.documents:
            counts = tallies[document.key.stratum].add_document(number, document)
            found.add_document(document, counts.correct == counts.scored)
        for name, tally in tallies.items():
            tally.add_fields(each for each in household.documents if each.key.stratum == name)
        for answer in household.answers:
            tallies[answer.question.stratum].add_answer(number, answer)
            found.add_answer(answer)
    strata = {name: tallies[name].score() for name in sorted(tallies, reverse=True)}
    main, first = next(iter(strata.items()))
    headline = Headline(main, first.fields.accuracy, first.fields.interval, None)
    if mix:
        headline = Headline(main, *tallies[main].weighted(mix))
    gates = [invention_gate(found.nowhere, max_invented)]
    gates += floor_gates(floors, strata, headline, found.attempted)
    failures = [each for rank in found.fields for each in rank][:max_failures]
    answers = [each for rank in found.answers for each in rank][:max_failures]
    return Report(
        corpus_id=scorer.corpus.manifest.corpus_id,
        passed=all(gate.passed for gate in gates),
        headline=headline,
        gates=gates,
        confidence=confidence,
        selection={"splits": scorer.splits, "forms": scorer.forms, "fields": scorer.fields},
        coverage=found.coverage,
        fields=total(stratum.fields for stratum in strata.values()),
        questions=found.questions,
        strata=strata,
        gap=_gap(strata),
        nowhere=found.nowhere,
        causes=dict(found.causes.most_common()),
        reasons=dict(found.reasons.most_common()),
        unknown_fields=[
            UnknownName(form, name, count, scorer.names.nearest(form, name))
            for (form, name), count in found.unknown.most_common(_MAX_UNKNOWN_NAMES)
        ],
        matched_names=[
            MatchedName(form, *pair, count)
            for (form, pair), count in sorted(found.matched.most_common(_MAX_MATCHED_NAMES))
        ],
        run=_run(scorer.predictions, found.sealed_ids),
        notes=[*found.notes(), *scorer.notes()],
        failures=failures,
        failures_left_out=found.failed_fields - len(failures),
        answer_failures=answers,
        answer_failures_left_out=found.failed_answers - len(answers),
        unsure_answers=found.unsure,
        unsure_answers_left_out=found.unsealed_unsure - len(found.unsure),
    )


def score(
    corpus: CorpusFolder | Location,
    predictions: Source,
    *,
    fail_under: Floors = None,
    max_invented: int = 0,
    mix: Mapping[str, float] | None = None,
    confidence: float = 0.95,
    interval: Method = "wilson",
    max_failures: int = MAX_LISTED,
    **selection: Unpack[Selection],
) -> Report:
    """Score files or records against a corpus. A failed gate is `passed=False`, not an error."""
    return summarise(
        Scorer(corpus, predictions, **selection),
        fail_under=fail_under,
        max_invented=max_invented,
        mix=mix,
        confidence=confidence,
        interval=interval,
        max_failures=max_failures,
    )
