"""The parts of a report that are not rates: coverage, causes, names and the first failures."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from math import ceil
from statistics import median

from msgspec.structs import replace

from generator.core.values import KeyValue
from generator.scoring import ledger
from generator.scoring.fields.causes import DATE_SWAPPED, ZEROS_LOST
from generator.scoring.fields.zeros import is_zero
from generator.scoring.inputs.files import bare_id
from generator.scoring.inputs.predictions import Predictions
from generator.scoring.name_tally import MAX_UNKNOWN_NAMES, NameTally
from generator.scoring.outcomes import FAILED, Cause, Reason, ScoredAnswer, ScoredDocument
from generator.scoring.results import (
    AnswerFailure,
    Coverage,
    Details,
    FieldFailure,
    NamesSeen,
    NotOffered,
    QuestionCounts,
    Run,
    SplitFailure,
)
from generator.scoring.statistics.tallies import share
from generator.scoring.vendors.tables import load_vendor

_MAX_SHOWN_LENGTH = 500
_COMMONEST_ERRORS = 5


def _clipped(value: KeyValue) -> KeyValue:
    return value[:_MAX_SHOWN_LENGTH] if isinstance(value, str) else value


class Findings:
    def __init__(self, listed: int, errors: Container[str], details: Details | None) -> None:
        """`details` takes every failure, and the lists here take the first `listed`."""
        self.listed, self._errors, self._details = listed, errors, details
        self.attempted: set[str] = set()  # a run that only gave errors was still an attempt
        self.coverage = Coverage()
        self.sealed_ids: set[str] = set()  # of errors, whose messages may quote a document
        self.nowhere = self.failed_fields = self.failed_answers = self.failed_splits = 0
        self.splits: list[SplitFailure] = []
        self.misreadings: Counter[str | None] = Counter()
        self.causes: Counter[Cause] = Counter()
        self.reasons: Counter[Reason] = Counter()
        self.names = NameTally()
        self.not_offered: Counter[tuple[str, str, str]] = Counter()
        self.vendor_fields: dict[tuple[str, str], set[str]] = defaultdict(set)  # those scored
        self.unread_confidences = self.zeros = 0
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
        names = (key.id, bare_id(key.path)) if self._errors else ()
        erred = [name for name in names if name in self._errors]
        if document.predicted or erred:
            self.attempted.add("fields")
        if document.sealed:
            self.sealed_ids.update(erred)
        self.names.add(document)
        if document.vendor:
            self._add_vendors(document, document.vendor)
        self.unread_confidences += document.unread_confidences
        if (split := document.splitting) and not (split.is_right or document.sealed):
            self.failed_splits += 1
            if len(self.splits) < self.listed:
                pages = [page.number for page in key.pages]
                self.splits.append(SplitFailure(key.id, key.path, key.form, pages, split.given))
        failed = [] if is_perfect else [o for o in document.outcomes if o.status in FAILED]
        if self._details and not document.sealed:
            self._details.fields.add(key.id, map(ledger.of_field, failed), key.path)
        for each in failed:
            self.nowhere += each.cause == "nowhere"
            if document.sealed:
                continue
            self.failed_fields += 1
            if each.cause:
                self.causes[each.cause] += 1
                self.misreadings[each.source] += each.cause == "misread"
                self.zeros += each.status == "invented" and is_zero(each.given)
            rank = self.fields[0 if each.cause == "nowhere" else 1 if each.cause else 2]
            if len(rank) < self.listed:
                what = each.status, each.expected, _clipped(each.given), each.cause, each.source
                rank.append(FieldFailure(key.id, key.path, key.form, each.field, *what))

    def _add_vendors(self, document: ScoredDocument, vendor: str) -> None:
        """A model may offer a table's first row alone. Then the others are listed by number."""
        form, scored = document.key.form, {each.pattern for each in document.outcomes}
        self.vendor_fields[vendor, form] |= scored
        for each in document.not_offered:
            if each.pattern not in scored:
                self.not_offered[vendor, form, each.pattern] += bool(each.expected)
            elif each.expected:
                self.not_offered[vendor, form, each.field] += 1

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
        if self._details:
            self._details.answers.add(question.id, [ledger.of_answer(answer)])
        if reason := answer.fault:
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

    def question_counts(self) -> QuestionCounts:
        counts = self.questions
        return replace(
            counts,
            accuracy=share(counts.correct, counts.total),
            accuracy_without_unsure=share(counts.correct, counts.total - counts.unsure),
        )

    def fields_not_offered(self) -> list[NotOffered]:
        listed = [
            NotOffered(vendor, form, field, printed)
            for (vendor, form, field), printed in self.not_offered.items()
            if printed or field not in self.vendor_fields[vendor, form]
        ]
        return sorted(listed, key=lambda each: (each.vendor, each.form))

    def _vendor_notes(self) -> Iterator[str]:
        for name in sorted({name for name, _ in self.vendor_fields}):
            vendor = load_vendor(name)
            forms = sorted(form for its_name, form in self.vendor_fields if its_name == name)
            if untabled := [form for form in forms if form not in vendor.tables]:
                yield (
                    f"No names of {vendor.title} are known for {', '.join(untabled)}, so all "
                    "their fields count. Choose with --forms or --fields, or add a --mapping."
                )
            tables = filter(None, map(vendor.tables.get, forms))
            if partial := [str(table.form) for table in tables if table.about.level == "code"]:
                yield (
                    f"The names of {vendor.title} for {', '.join(partial)} are not confirmed by "
                    "the vendor. Its models may offer more fields than are scored here."
                )

    def notes(self, names: NamesSeen) -> Iterator[str]:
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
        if self.zeros:
            yield f"Zeros for blank boxes: {self.zeros:,}. --zero-is-blank accepts them."
        if self.unread_confidences:
            yield (
                f"Confidences left out: {self.unread_confidences:,}. Write each as a number from "
                "0 to 1, or from 0 to 100."
            )
        if more := names.more_unknown:
            yield f"Unknown names beyond the commonest {MAX_UNKNOWN_NAMES}: {more:,}."
        yield from self._vendor_notes()


def run_of(predictions: Predictions, sealed: Container[str]) -> Run:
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
