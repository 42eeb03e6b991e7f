"""Every failure or change, for the HTML reports. A report's own lists hold only the first."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

import msgspec

from generator.core.values import KeyValue
from generator.scoring.outcomes import Outcome, ScoredAnswer

MAX_VALUE_LENGTH = 500
MAX_REPLY_LENGTH = 2000

Direction: TypeAlias = Literal["fixed", "broken", "unsure"]


class Finding(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    """In a comparison, `status`, `given`, `cause` and `source` are those of the side that fails."""

    name: str  # a field, or a question's kind
    status: str
    expected: KeyValue
    given: KeyValue = None
    cause: str | None = None  # or an answer's reason
    source: str | None = None
    change: Direction | None = None
    other: KeyValue = None  # what the other side gave


_ENCODER = msgspec.msgpack.Encoder()
_DECODER = msgspec.msgpack.Decoder(tuple[str, str, list[Finding]])


def legible(value: KeyValue, length: int = MAX_VALUE_LENGTH) -> KeyValue:
    """A pipeline's text, cut short, with every invisible character but a line break spelled out."""
    if not isinstance(value, str):
        return value
    text = value if len(value) <= length else value[:length] + "…"
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def of_field(each: Outcome) -> Finding:
    given = legible(each.given)
    return Finding(each.field, each.status, each.expected, given, each.cause, each.source)


def of_answer(answer: ScoredAnswer) -> Finding:
    question, reply = answer.question, legible(answer.given, MAX_REPLY_LENGTH)
    return Finding(question.kind, answer.status, question.answer, reply, answer.fault)


class Ledger:
    """By document or question. They are packed, which takes a quarter of the memory."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []

    def add(self, subject: str, findings: Iterable[Finding], path: str = "") -> None:
        if listed := list(findings):
            self._packed.append(_ENCODER.encode((subject, path, listed)))

    def __iter__(self) -> Iterator[tuple[str, str, list[Finding]]]:
        """An id, a document's path, and its findings."""
        return map(_DECODER.decode, self._packed)
