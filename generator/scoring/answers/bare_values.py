"""A reply that is one value and nothing else, which is compared exactly."""

from collections.abc import Hashable, Mapping
from typing import Literal, TypeAlias

from generator.core.keys import Key, Question
from generator.scoring.answers.asked_boxes import amounts_in, asked_boxes
from generator.scoring.fields.causes import earlier_versions
from generator.scoring.inputs.files import bare_id
from generator.scoring.outcomes import Reason
from generator.scoring.spelling import is_blank, read_checkbox, read_date, read_money, words

Verdict: TypeAlias = Reason | Literal["correct", "unsure"]  # a reason says why it is wrong


def read_bare_value(question: Question, text: str, household: Mapping[str, Key]) -> Hashable:
    """Cents, a date, a truth value, a document's id, or words. None if the text is no such thing.

    Any wording could be a value of type "text", so only codes and known names are read.
    """
    if question.type == "money":
        return read_money(text)
    if question.type == "date":
        return read_date(text)
    if question.type == "boolean":
        return None if is_blank(text) else read_checkbox(text)
    if question.type == "document":
        name = text if text in household else bare_id(text)
        if name in household or len(text.split()) != 1:
            return name if name in household else None
        return next((key.id for key in household.values() if bare_id(key.path) == name), None)
    said = words(text)
    if any(said == words(name) for name in (str(question.answer), *question.accept)):
        return question.answer
    if len(text) <= 2 and text.isalnum():
        return text  # another code
    rivals = (*question.superseded, *question.basis.issuers)
    return next((name for name in rivals if said == words(name)), None)


def bare_verdict(question: Question, text: str, household: Mapping[str, Key]) -> Verdict | None:
    """None unless the text is a bare value, or is blank, which is a refusal."""
    value = read_bare_value(question, text, household)
    if value is None:
        if not is_blank(text):
            return None
        if question.answer is None:
            return "correct"
        means_zero = text.strip().lower() in ("none", "nil")
        is_zero = question.type == "money" and read_money(question.answer) == 0
        return "correct" if means_zero and is_zero else "refused"

    def is_among(*spellings: object) -> bool:
        return any(value == read_bare_value(question, str(each), household) for each in spellings)

    if question.answer is None:
        return "forbidden" if is_among(*question.must_not_contain) else "not-refused"
    if is_among(question.answer):
        return "correct"
    is_old = is_among(*question.superseded) or _is_another_version(question, value, household)
    return "superseded" if is_old else "wrong-value"


def _is_another_version(question: Question, value: Hashable, household: Mapping[str, Key]) -> bool:
    """Those that `superseded` does not list: a later figure, or an earlier document."""
    if question.type == "document":
        wanted = household[str(question.answer)]
        return any(key.id == value for key in earlier_versions(wanted, household))
    return question.kind == "original" and value in amounts_in(asked_boxes(question, household))
