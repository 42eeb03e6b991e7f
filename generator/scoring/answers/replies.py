"""Scoring the replies to a corpus's questions: by the rules, and then by any judge."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from generator.core.errors import InputError
from generator.core.keys import Key, Question
from generator.scoring.answers.verdicts import score_answer
from generator.scoring.inputs.predictions import Location, Predictions
from generator.scoring.outcomes import ScoredAnswer
from generator.store.answer_keys import AnswerKeys

Judge: TypeAlias = str | Callable[..., Any]


class AnswerScorer:
    def __init__(
        self,
        corpus: AnswerKeys,
        predictions: Predictions,
        is_asked: Callable[[Question], bool],
        *,
        sealed: str | None,
        require_citations: bool,
        judge: Judge | None,
        judge_cache: Location | None,
        judge_jobs: int | None = None,
        judge_timeout: float | None = None,
    ) -> None:
        self._corpus, self._predictions, self._is_asked = corpus, predictions, is_asked
        self._sealed, self._require_citations = sealed, require_citations
        self._judge = None
        if judge is not None:
            from generator.scoring.answers.judge import Judging  # it brings in the worker pool

            self._judge = Judging(judge, judge_cache, corpus.root, judge_jobs, judge_timeout)
        elif judge_cache is not None:
            raise InputError("--judge-cache keeps a judge's results. Name the judge with --judge.")
        self._has_asked = False

    def score(
        self, questions: Sequence[Question], household: Mapping[str, Key]
    ) -> list[ScoredAnswer]:
        answers = self._by_rules(questions, household)
        if self._judge is None:
            return answers
        if not self._has_asked:  # about every household at once, so that the calls overlap
            self._judge.read(list(self._unsure()))
            self._has_asked = True
        return [self._judge.settle(each, self._predictions, household) for each in answers]

    def _by_rules(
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

    def _unsure(self) -> Iterator[ScoredAnswer]:
        for keys, questions in self._corpus.households():
            answers = self._by_rules(questions, {key.id: key for key in keys})
            yield from (each for each in answers if each.status == "unsure")

    def notes(self) -> list[str]:
        """How the judge failed, if it did."""
        return list(self._judge.notes()) if self._judge else []
