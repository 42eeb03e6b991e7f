"""Scoring the replies to a corpus's questions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from generator.core.keys import Key, Question
from generator.scoring.answers.verdicts import score_answer
from generator.scoring.inputs.predictions import Location, Predictions
from generator.scoring.outcomes import ScoredAnswer
from generator.store.folder import CorpusFolder

Judge: TypeAlias = str | Callable[..., Any]


class AnswerScorer:
    def __init__(
        self,
        corpus: CorpusFolder,
        predictions: Predictions,
        is_asked: Callable[[Question], bool],
        *,
        sealed: str | None,
        require_citations: bool,
        judge: Judge | None,
        judge_cache: Location | None,
    ) -> None:
        self._predictions, self._is_asked = predictions, is_asked
        self._sealed, self._require_citations = sealed, require_citations

    def score(
        self, questions: Sequence[Question], household: Mapping[str, Key]
    ) -> list[ScoredAnswer]:
        return [
            score_answer(
                question,
                self._predictions.get(question.id),
                household,
                sealed=question.split == self._sealed,
                require_citations=self._require_citations,
            )
            for question in filter(self._is_asked, questions)
        ]
