"""What scoring finds for each field and question. Every total is a count of these."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from generator.core.keys import Key, Question
from generator.core.values import KeyValue

Status: TypeAlias = Literal["correct", "wrong", "missed", "invented", "blank"]
Match: TypeAlias = Literal["exact", "normalised", "ocr"]
Cause: TypeAlias = Literal[
    "superseded",
    "other-box",
    "distractor",
    "other-document",
    "misread",
    "partial",
    "page-text",
    "nowhere",
]
Reason: TypeAlias = Literal[
    "wrong-value",
    "superseded",
    "forbidden",
    "several-values",
    "refused",
    "not-refused",
    "miscited",
    "no-answer",
]

FAILED: frozenset[Status] = frozenset({"wrong", "missed", "invented"})


class Outcome(Struct, gc=False):
    field: str  # as the key names it; an extra row is numbered after the key's last
    pattern: str  # the same with `*` for the row
    status: Status
    expected: KeyValue
    given: KeyValue = None  # as it was written; a number is turned into text
    match: Match | None = None  # how a correct value matched
    cause: Cause | None = None  # set for every wrong or invented value
    source: str | None = None  # the field, distractor or document it came from, or how it differs
    located: bool | None = None  # whether its location is right, if one was given
    extra: bool = False  # in a row or a document that the key does not have
    confidence: float | None = None  # from 0 to 1, if one was given


class Failure(NamedTuple):
    """A wrong, missed or invented field. `key.fields[outcome.field]` exists unless `extra`."""

    key: Key
    outcome: Outcome


class NameMatch(NamedTuple):
    """A pipeline's name that is not ours, and the field that it was taken for."""

    name: str  # with `*` for a row
    field: str
    by: str  # such as "label", "box", "mapping" or "azure"


class Splitting(NamedTuple):
    """How a prediction that gives pages divided a packet, as it bears on one document."""

    is_right: bool
    given: list[list[int]]  # the pages of each predicted document that has any of this one's
    packet_is_right: bool | None  # on a packet's first key only


class ScoredDocument(Struct, gc=False):
    key: Key
    outcomes: list[Outcome]
    predicted: bool  # false when there was no prediction for it, or only an error
    sealed: bool  # whether reports may show it in totals only
    given_form: str | None
    form_correct: bool | None
    unknown: list[str]  # names that were given a value and are no field of this form
    matched: list[NameMatch]
    unreadable: int  # fields left out because the page does not show them legibly
    has_places: bool = False  # if not, no outcome has a location or a confidence
    vendor: str | None = None  # whose own model read it, or failed to
    not_offered: Sequence[Outcome] = ()  # left out, because that model does not return them
    confidence: float | None = None  # the lowest that was given
    unread_confidences: int = 0  # such as "high", which is no number
    splitting: Splitting | None = None


class ScoredAnswer(Struct, gc=False):
    question: Question
    status: Literal["correct", "wrong", "missed", "unsure"]
    sealed: bool
    given: str | None = None
    reason: Reason | None = None
    cited: bool | None = None  # whether its citations are right, if it gave any
    judged: bool = False  # whether a judge said what it asserts

    @property
    def failed(self) -> bool:
        return self.status != "correct" or self.cited is False

    @property
    def fault(self) -> Reason | None:
        """Its reason, or else wrong citations, which by default cost no accuracy."""
        return self.reason or ("miscited" if self.cited is False else None)


class ScoredHousehold(NamedTuple):
    documents: list[ScoredDocument]
    answers: list[ScoredAnswer]
