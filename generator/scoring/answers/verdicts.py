"""Scoring an answer and its citations."""

from collections.abc import Mapping, Sequence

from generator.core.errors import InputError
from generator.core.keys import Key, Question
from generator.scoring.answers.bare_values import Verdict, bare_verdict
from generator.scoring.answers.citations import is_cited
from generator.scoring.inputs.predictions import Prediction
from generator.scoring.outcomes import ScoredAnswer
from generator.scoring.spelling import read_money

MAX_ANSWER_LENGTH = 20_000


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
    verdict = _verdict(question, text, citations or [], household)
    cited = None
    if question.documents and (citations is not None or require_citations):
        cited = is_cited(question, citations or [], household)
    if verdict == "correct" or verdict == "unsure":
        if not (require_citations and cited is False):
            return ScoredAnswer(question, verdict, sealed, text, None, cited)
        verdict = "miscited"
    return ScoredAnswer(question, "wrong", sealed, text, verdict, cited)


def _verdict(
    question: Question, text: str, citations: Sequence[str], household: Mapping[str, Key]
) -> Verdict:
    if len(text) > MAX_ANSWER_LENGTH:
        return "several-values"
    if verdict := bare_verdict(question, text, household):
        return verdict
    # Imported late, so that scoring fields or bare values compiles none of its patterns.
    from generator.scoring.answers.prose import prose_verdict

    return prose_verdict(question, text, citations, household)
