"""Scoring a free-text answer and its citations."""

import re
from collections.abc import Container, Hashable, Mapping, Sequence

from generator.core.errors import InputError
from generator.core.fields import split_row
from generator.core.keys import Key, Question
from generator.scoring.answers import asserted_figure, prose
from generator.scoring.answers.amounts import amounts_in, offers_an_amount
from generator.scoring.answers.asserted_figure import Figure
from generator.scoring.answers.citations import first_version, is_cited
from generator.scoring.answers.prose import Mention
from generator.scoring.fields.causes import earlier_versions
from generator.scoring.inputs.files import bare_id
from generator.scoring.inputs.predictions import Prediction
from generator.scoring.outcomes import Reason, ScoredAnswer
from generator.scoring.spelling import find_dates, find_money, is_blank, read_date, read_money

MAX_ANSWER_LENGTH = 20_000
# Other values that may stand beside an answer that is declared, or is not itself an amount.
MAX_ASIDES = 3

_CODE_BEFORE = re.compile(r"(?<![\w.,-])[\dA-Z]{1,2}(?:,|/|,? or) ?$")
_CODE_AFTER = re.compile(r"(?:,|/|,? or) ?[\dA-Z]{1,2}(?![\w-]| [a-z]{3})")


def score_answer(
    question: Question,
    prediction: Prediction | None,
    household: Mapping[str, Key],
    *,
    sealed: bool = False,
    require_citations: bool = False,
) -> ScoredAnswer:
    """`household` holds, by id, the keys of the question's household."""
    if prediction and any(document.fields for document in prediction.documents):
        raise InputError(f'{prediction.where}, gives fields for a question. Give its "answer".')
    if prediction is None or not prediction.answered or prediction.answer == "":
        return ScoredAnswer(question, "missed", sealed)
    answer, citations = prediction.answer, prediction.citations
    if isinstance(answer, float) and read_money(answer) is not None:
        answer = f"{answer:.2f}"
    text = "" if answer is None else str(answer)
    if len(text) > MAX_ANSWER_LENGTH:
        reason: Reason | None = "several-values"
    else:
        reason = _fault(question, prose.cleaned(text), citations or [], household)
    cited = None
    if question.documents and (citations is not None or require_citations):
        cited = is_cited(question, citations or [], household)
    if require_citations and cited is False:
        reason = reason or "miscited"
    return ScoredAnswer(question, "wrong" if reason else "correct", sealed, text, reason, cited)


def _fault(
    question: Question, text: str, citations: Sequence[str], household: Mapping[str, Key]
) -> Reason | None:
    if _is_forbidden(question, text):
        return "forbidden"
    if question.answer is None:
        refuses = prose.is_refusal(text) and not offers_an_amount(text, question)
        return None if refuses else "not-refused"
    reason: Reason | None
    if question.type == "boolean":
        issuers = question.basis.issuers
        names = prose.find_issuers(text, *issuers) if question.kind == "comparison" else []
        said = prose.yes_or_no(text, question.kind, names)
        if said is not None:
            return None if said == question.answer else "wrong-value"
        reason = "wrong-value"
    elif question.type == "money":
        reason = _money_fault(question, text, household)
    elif question.type == "date":
        dates = [Figure(*found) for found in find_dates(text)]
        asked = {found.day for found in find_dates(question.question)}
        earlier = set(map(read_date, question.superseded))
        reason = _value_fault(question, text, dates, read_date(question.answer), earlier, asked)
    elif question.type == "document":
        reason = _document_fault(question, text, citations, household)
    elif question.kind == "comparison":
        reason = _comparison_fault(question, text)
    else:
        reason = _text_fault(question, text)
    if reason == "wrong-value" and prose.is_refusal(text):
        return reason if any(not found.bare for found in find_money(text)) else "refused"
    return reason


def _is_forbidden(question: Question, text: str) -> bool:
    amounts = {abs(found.cents) for found in find_money(text) if not found.bare}
    for banned in question.must_not_contain:
        cents = read_money(banned)
        if prose.find_names(text, [banned], []) if cents is None else abs(cents) in amounts:
            return True
    return False


def _money_fault(question: Question, text: str, household: Mapping[str, Key]) -> Reason | None:
    right = read_money(question.answer) or 0
    earlier = set(map(read_money, question.superseded))
    workings = _workings(question, household)
    if question.kind in ("lookup", "original"):
        earlier, workings = (earlier | workings) - {right}, set()
    amounts = amounts_in(text, question, household.values(), {right, *earlier})
    allowed = workings | {-(cents or 0) for cents in workings}
    allowed |= {found.cents for found in find_money(question.question) if not found.bare}
    # An answer may say by how much a correction changed the figure.
    allowed |= {sign * (right - old) for old in earlier if old is not None for sign in (1, -1)}
    allowed |= {round(right, -2)}  # "about $925"
    if workings:
        allowed |= {0, -right}  # a blank term, and a difference with its sign
    fault = _value_fault(question, text, amounts, right, earlier, allowed)
    if not fault and workings and asserted_figure.ends_on_another_result(text, amounts, right):
        return None if asserted_figure.declared(text, amounts) == right else "wrong-value"
    return fault


def _value_fault(
    question: Question,
    text: str,
    found: Sequence[Figure],
    right: Hashable,
    versions: Container[Hashable],
    allowed: Container[Hashable],
) -> Reason | None:
    """`versions` are the figure's other versions, and `allowed` what else may be quoted."""
    mentions = [Mention(s, e, v == right) for v, s, e in found if v == right or v in versions]
    if not any(mention.right for mention in mentions):
        return "superseded" if mentions else "wrong-value"
    unexplained = {v for v, _, _ in found if v != right and v not in versions and v not in allowed}
    declared = asserted_figure.declared(text, found)
    if declared not in (None, right) and declared not in versions:
        return "wrong-value"
    if len(unexplained) > (MAX_ASIDES if declared == right else 0):
        return "several-values"
    if asserted_figure.gives_right_version(
        text, mentions, wants_earlier=question.kind == "original"
    ):
        return None
    return "wrong-value" if all(mention.right for mention in mentions) else "superseded"


def _workings(question: Question, household: Mapping[str, Key]) -> set[int | None]:
    """The amounts that the answer is worked out from, in every version of their statements."""
    asked = {name for names in question.basis.fields.values() for name in names}
    statements = {first_version(household[name], household) for name in question.documents}

    def is_asked(name: str) -> bool:
        box = name.removeprefix("correct.").removeprefix("previous.")  # a W-2c's two columns
        return box in asked or split_row(box)[0] in asked

    return {
        read_money(field.value)
        for key in household.values()
        if first_version(key, household) in statements
        for name, field in key.fields.items()
        if field.type == "money" and field.value and is_asked(name)
    }


def _comparison_fault(question: Question, text: str) -> Reason | None:
    winner = str(question.answer)
    other = next(name for name in question.basis.issuers if name != winner)
    mentions = prose.find_issuers(text, winner, other)
    is_named = any(mention.right for mention in mentions)
    return None if is_named and prose.names_the_winner(text, mentions) else "wrong-value"


def _text_fault(question: Question, text: str) -> Reason | None:
    right = [str(question.answer), *question.accept]
    mentions = prose.find_names(text, right, set(question.superseded) - set(right))
    if not any(mention.right for mention in mentions):
        return "superseded" if mentions else "wrong-value"
    if len({found.cents for found in find_money(text) if not found.bare}) > MAX_ASIDES:
        return "several-values"
    if len(right[0]) <= 2 and any(_is_one_of_several_codes(text, each) for each in mentions):
        return "several-values"
    wants_earlier = question.kind == "original"
    return (
        None if asserted_figure.gives_right_version(text, mentions, wants_earlier) else "superseded"
    )


def _is_one_of_several_codes(text: str, code: Mention) -> bool:
    before = _CODE_BEFORE.search(text, max(0, code.start - 8), code.start)
    is_listed = before and not prose.is_label(text, before.start())
    return bool(is_listed or _CODE_AFTER.match(text, code.end))


def _document_fault(
    question: Question, text: str, citations: Sequence[str], household: Mapping[str, Key]
) -> Reason | None:
    """The answer names the document, or else cites it alone."""
    wanted = household[str(question.answer)]
    right = {wanted.id, bare_id(wanted.path), *question.accept}
    known = {name for key in household.values() for name in (key.id, bare_id(key.path))}
    mentions = prose.find_names(text, right, known - right)
    if not mentions:
        alone = citations and right.issuperset(citations) and not is_blank(text)
        return None if alone else "wrong-value"
    earlier = {key.id for key in earlier_versions(wanted, household)}
    found = [
        Figure(wanted.id if is_right else text[start:end].lower(), start, end)
        for start, end, is_right in mentions
    ]
    return _value_fault(question, text, found, wanted.id, earlier, set())
