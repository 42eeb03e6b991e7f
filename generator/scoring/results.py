"""The report of `score`. Its JSON has these names and shapes."""

from functools import cached_property

from msgspec import Struct

from generator.core.values import KeyValue
from generator.scoring.ledger import Ledger
from generator.scoring.outcomes import Cause, Reason, Status
from generator.scoring.statistics.intervals import Interval


class Counts(Struct):
    correct: int = 0
    wrong: int = 0
    missed: int = 0
    invented: int = 0
    blank: int = 0  # rightly blank, and so in no rate
    exact: int = 0  # of the correct, those spelled as the key or the page has them
    ocr_shapes: int = 0  # of the correct, amounts such as 17.338.88

    @property
    def scored(self) -> int:
        return self.correct + self.wrong + self.missed + self.invented


class FieldScore(Counts, kw_only=True):
    """Rates are None where there is nothing to take them of."""

    documents: int
    accuracy: float | None  # correct, of all but the rightly blank
    interval: Interval
    exact_accuracy: float | None
    precision: float | None  # correct, of the values given
    recall: float | None  # correct, of the values on the page


class Tally(Struct):
    correct: int = 0
    total: int = 0


class QuestionCounts(Tally):
    unsure: int = 0  # replies that neither the rules nor a judge could settle
    judged: int = 0  # replies that a judge read
    accuracy: float | None = None  # over all strata; an unsure reply counts as a failure
    accuracy_without_unsure: float | None = None


class Rate(Tally, kw_only=True):
    accuracy: float | None
    interval: Interval


class Estimate(Struct):
    value: float
    interval: Interval


class ConfidenceBin(Struct):
    low: float
    high: float
    values: int
    confidence: float  # their mean
    accuracy: float


class Calibration(Struct):
    values: int  # given with a confidence
    without_confidence: int
    expected_error: float  # the gap between confidence and accuracy, averaged over the values
    bins: list[ConfidenceBin]  # without sealed documents


class Skipped(Struct, kw_only=True):
    """The documents that a threshold spares a review."""

    documents: int
    skipped: int
    wrong: int  # of the skipped
    share: float
    error_rate: float | None
    interval: Interval  # of the error rate


class Review(Struct, kw_only=True):
    error_rate: float  # the share of skipped documents that may be wrong
    threshold: float | None  # for a document's lowest confidence; None if none meets the rate
    fitted: Skipped  # on the documents that chose the threshold, and so optimistic
    held_out: Skipped  # by cross-validation
    sealed: Skipped | None
    proven: bool  # whether the whole interval of `held_out` is within `error_rate`


class StratumScore(Struct, kw_only=True):
    """`by_split` and the totals include sealed documents. The other views leave them out."""

    fields: FieldScore
    questions: Rate  # an unsure reply counts as a failure
    questions_without_unsure: Rate
    perfect_documents: Rate
    form_type: Rate
    locations: Rate
    documents_split_right: Rate  # of those in packets, where predictions give pages
    packets_split_right: Rate
    citations: Rate
    by_split: dict[str, FieldScore]
    by_form: dict[str, FieldScore]
    by_layout: dict[str, FieldScore]
    by_condition: dict[str, FieldScore]
    by_tag: dict[str, FieldScore]
    by_field: dict[str, dict[str, FieldScore]]  # by form, then by pattern
    questions_by_split: dict[str, Rate]
    questions_by_kind: dict[str, Rate]
    calibration: Calibration | None  # where confidences were given
    review: Review | None


class Headline(Struct):
    stratum: str  # `random` wherever the corpus has it
    accuracy: float | None
    interval: Interval
    mix: dict[str, float] | None  # the shares that it is weighted to


class HouseholdsNeeded(Struct):
    households: int
    effective: float  # what they count as, since some hold more than others
    target: float  # for the interval's lower limit
    is_floor: bool  # whether the target is the floor that was given
    needed: int  # households like these, at the same accuracy


class FieldFailure(Struct):
    id: str
    path: str
    form: str
    field: str
    status: Status
    expected: KeyValue
    given: KeyValue
    cause: Cause | None
    source: str | None


class SplitFailure(Struct):
    id: str
    path: str
    form: str
    expected: list[int]  # its pages
    given: list[list[int]]  # those of each predicted document that has any of them


class AnswerFailure(Struct):
    id: str
    kind: str
    question: str
    status: str
    expected: KeyValue
    given: str | None
    reason: Reason | None


class UnknownName(Struct):
    form: str
    name: str
    count: int
    nearest: str | None


class MatchedName(Struct):
    form: str
    name: str
    field: str
    by: str
    count: int


class NamesSeen(Struct, kw_only=True):
    matched: list[MatchedName]
    unknown: list[UnknownName]
    more_unknown: int = 0  # beyond the commonest, which are listed
    sealed_matched: int = 0  # left out, because only sealed documents have them
    sealed_unknown: int = 0

    @property
    def is_any(self) -> bool:
        return bool(self.matched or self.unknown or self.sealed_matched or self.sealed_unknown)


class Details(Struct):
    """What an HTML report shows beyond the JSON. Nothing in it is of a sealed document."""

    fields: Ledger
    answers: Ledger
    names: list[NamesSeen]  # for each set of predictions


class Detailed(Struct, dict=True):
    @cached_property
    def details(self) -> Details | None:
        """Set by `score` and `compare`. It is no member, so JSON, `==` and `repr` leave it out."""
        return None


class NotOffered(Struct):
    """A field that is left out of the score, because the vendor's model does not return it."""

    vendor: str
    form: str
    field: str
    printed: int  # values of it on the pages


class Coverage(Struct):
    documents: int = 0
    predicted: int = 0
    sealed: int = 0
    questions: int = 0
    answered: int = 0
    unreadable_fields: int = 0


class Run(Struct):
    """What the predictions file says of the run that wrote it."""

    errors: int
    commonest_errors: dict[str, int]
    timed: int
    median_seconds: float | None
    p95_seconds: float | None
    total_seconds: float


class Gate(Struct):
    name: str
    passed: bool
    detail: str


class Report(Detailed, kw_only=True):
    corpus_id: str
    passed: bool
    headline: Headline
    households_needed: HouseholdsNeeded | None  # if too few of them widen its interval
    gates: list[Gate]
    confidence: float
    selection: dict[str, list[str]]  # the splits, forms and fields asked for
    coverage: Coverage
    fields: Counts  # counts add up over strata; rates are given only within one
    questions: QuestionCounts
    strata: dict[str, StratumScore]
    gap: Estimate | None  # field accuracy on `random` less that on `hard`
    nowhere: int  # given values that are nowhere on the page, sealed ones too
    causes: dict[Cause, int]
    reasons: dict[Reason, int]
    unknown_fields: list[UnknownName]
    matched_names: list[MatchedName]
    not_offered: list[NotOffered]
    run: Run
    notes: list[str]
    failures: list[FieldFailure]  # those that trip the gate first, and the missed last
    failures_left_out: int
    split_failures: list[SplitFailure]
    split_failures_left_out: int
    answer_failures: list[AnswerFailure]
    answer_failures_left_out: int
    unsure_answers: list[AnswerFailure]
    unsure_answers_left_out: int
