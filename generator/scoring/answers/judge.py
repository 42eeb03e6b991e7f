"""Asking a judge what unsure replies assert, and comparing that with the key."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import takewhile
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from generator.core.errors import InputError
from generator.core.keys import Key
from generator.runtime.guarded import check_limits
from generator.scoring.answers.judge_cache import cache_for
from generator.scoring.answers.judge_calls import started
from generator.scoring.answers.judge_format import Judgement, Request, request_for
from generator.scoring.answers.verdicts import score_answer
from generator.scoring.inputs.predictions import Predictions
from generator.scoring.outcomes import ScoredAnswer
from generator.scoring.spelling import words

JOBS = 4
TIMEOUT_SECONDS = 120.0
_GIVE_UP_AFTER = 20  # failures of a judge that has never succeeded
_ERRORS_SHOWN = 3
# A judge's message may repeat the question or the reply.
_SEALED_ERROR = "these are in the sealed test split, so only --unseal shows its messages."


class Judging:
    """One judge's work on one set of predictions."""

    def __init__(
        self,
        judge: str | Callable[..., Any],
        cache: str | os.PathLike[str] | None,
        corpus: Path | None,
        jobs: int | None,
        timeout: float | None,
    ) -> None:
        self._judge = judge.strip() if isinstance(judge, str) else judge
        if not (self._judge if isinstance(judge, str) else callable(judge)):
            raise InputError(f"--judge is {judge!r}. Give a command, or module:function.")
        self._jobs = JOBS if jobs is None else jobs
        self._timeout = TIMEOUT_SECONDS if timeout is None else timeout
        check_limits(self._jobs, self._timeout, prefix="--judge-")
        self._cache = cache_for(self._judge, cache, corpus)
        self._errors: Counter[str] = Counter()
        self._found: dict[Request, Judgement] = {}
        self._unjudged = 0

    def read(self, unsure: Sequence[ScoredAnswer]) -> None:
        """Gets a judgement of each, from the cache or else from the judge."""
        requests = list(map(request_for, unsure))
        wanted = dict.fromkeys(requests)
        found = self._cache.read(wanted)
        new = [request for request in wanted if request not in found]
        if new or not found:  # with nothing to judge, a mistyped judge is still an error
            unsealed = {request_for(each) for each in unsure if not each.sealed}
            self._ask(new, unsealed, has_worked=bool(found))
            found = self._cache.read(wanted)  # another scorer's result may have come first
        self._unjudged = sum(request not in found for request in requests)
        self._found = found

    def settle(
        self, answer: ScoredAnswer, predictions: Predictions, household: Mapping[str, Key]
    ) -> ScoredAnswer:
        judgement = self._found.get(request_for(answer)) if answer.status == "unsure" else None
        return settled(answer, judgement, predictions, household) if judgement else answer

    def _ask(self, requests: Sequence[Request], unsealed: set[Request], has_worked: bool) -> None:
        def is_worth_asking(_: Request) -> bool:
            return has_worked or self._errors.total() < _GIVE_UP_AFTER

        with ExitStack() as stack:
            ask = stack.enter_context(started(self._judge, self._jobs, self._timeout))
            if not requests:
                return
            keep = stack.enter_context(self._cache.keeping())
            for request, reply in ask(takewhile(is_worth_asking, requests)):
                if reply.error is None:
                    keep(request, Judgement(*reply.value))
                    has_worked = True
                else:
                    self._errors[reply.error if request in unsealed else _SEALED_ERROR] += 1

    def notes(self) -> Iterator[str]:
        if self._unjudged:
            yield (
                f"Replies that stay unsure because the judge failed: {self._unjudged:,}. "
                "Scoring again asks it about those alone."
            )
            for error, count in self._errors.most_common(_ERRORS_SHOWN):
                yield f"The judge failed on {count:,}: {error}"


def settled(
    unsure: ScoredAnswer,
    judgement: Judgement,
    predictions: Predictions,
    household: Mapping[str, Key],
) -> ScoredAnswer:
    """The verdict on a reply that said only what the judge found in it."""
    question, judged = unsure.question, replace(unsure, judged=True)
    if judgement.asserts == "several":
        return replace(judged, status="wrong", reason="several-values")
    if judgement.asserts == "nothing":
        return replace(judged, status="wrong", reason="no-answer")
    value = judgement.value if judgement.asserts == "value" else None
    prediction = predictions.get(question.id)
    found = score_answer(question, prediction and prediction._replace(answer=value), household)
    if value is not None and question.answer is None and found.status != "wrong":
        return replace(judged, status="wrong", reason="not-refused")
    if found.status == "unsure" and not _is_part_or_whole(judgement.value, str(question.answer)):
        return replace(judged, status="wrong", reason="wrong-value")
    return replace(judged, status=found.status, reason=found.reason)


def _is_part_or_whole(one: str, other: str) -> bool:
    """A name that is cut short, or has words added, is neither the key nor another name."""
    ours, theirs = set(words(one)), set(words(other))
    return ours <= theirs or theirs <= ours
