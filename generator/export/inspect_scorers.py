"""This project's scoring, as Inspect AI's scorers and metrics."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import msgspec
from inspect_ai.model import GenerateConfig, Model, get_model, model_roles
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
from inspect_ai.solver import TaskState

from generator.core.errors import InputError
from generator.core.keys import Key, Question
from generator.export.format import File, files_of
from generator.running.extractor_output import answer_from, fields_from
from generator.scoring.answers.judge import TIMEOUT_SECONDS, settled
from generator.scoring.answers.judge_format import Judgement, read_judgement, request_for
from generator.scoring.answers.verdicts import score_answer
from generator.scoring.fields.documents import DocumentScorer
from generator.scoring.fields.names import Names
from generator.scoring.inputs.predictions import Predictions
from generator.scoring.outcomes import FAILED, Outcome, ScoredAnswer
from generator.scoring.statistics.tallies import Trials
from generator.store.folder import CorpusFolder

Household: TypeAlias = tuple[list[Key], list[Question]]
T = TypeVar("T")

_STATUSES = ("correct", "wrong", "missed", "invented")
_ANSWER_STATUSES = ("correct", "wrong", "missed", "unsure")
_CONFIDENCE = 0.95
_GRADER_RETRIES = 3  # Inspect would retry for ever


class Households:
    """A corpus's keys and questions, kept packed until a sample needs them."""

    def __init__(self, corpus: str) -> None:
        self.corpus = CorpusFolder(corpus)
        self.corpus.require_true_keys()
        self._packed = {
            keys[0].household: msgspec.msgpack.encode((keys, asked))
            for keys, asked in self.corpus.households()
        }

    def of(self, state: TaskState) -> Household:
        if (packed := self._packed.get(state.metadata["household"])) is None:
            raise InputError(f"{self.corpus.root} is no longer the corpus that this run began on.")
        return msgspec.msgpack.decode(packed, type=Household)

    def files(self, state: TaskState) -> list[File]:
        files = {file.path: file for file in files_of(self.of(state)[0])}
        return [files[path] for path in state.metadata["files"]]


@metric
def pooled_accuracy() -> Metric:
    """As `gen-corpus score` has it: over all that was scored, and never across strata."""

    def compute(scores: list[SampleScore]) -> Value:
        strata: dict[str, Trials] = defaultdict(Trials)
        for each in scores:
            about, counts = each.sample_metadata or {}, cast(dict[str, float], each.score.value)
            household = int(about["household"], 16)
            strata[about["stratum"]].add(household, counts["correct"], sum(counts.values()))
        results: dict[str, float] = {}
        for prefix, stratum in zip(("", "hard_"), sorted(strata, reverse=True), strict=False):
            rate = strata[stratum].rate(_CONFIDENCE)
            figures = zip(("accuracy", "low", "high"), (rate.accuracy, *rate.interval), strict=True)
            results |= {prefix + name: figure or 0.0 for name, figure in figures}
        return results

    return compute


def _scored(
    state: TaskState, score: Callable[[Predictions], T], read: Callable[[str], dict[str, Any]]
) -> tuple[T, str | None]:
    """A reply that cannot be read is scored as no reply, and the second item says why."""
    try:
        return score(Predictions([{**read(state.output.completion), "id": state.sample_id}])), None
    except InputError as error:
        return score(Predictions([])), str(error)


@scorer(metrics=[pooled_accuracy()])
def fields_scorer(corpus: str) -> Scorer:
    households = Households(corpus)
    names = Names(households.corpus, None, ())

    async def score(state: TaskState, target: Target) -> Score:
        household, [file] = {k.id: k for k in households.of(state)[0]}, households.files(state)

        def outcomes_of(given: Predictions) -> list[Outcome]:
            scored = DocumentScorer(households.corpus, given, names, None).score(
                file.keys, household
            )
            return [outcome for document in scored for outcome in document.outcomes]

        is_packet = len(file.keys) > 1
        outcomes, error = _scored(state, outcomes_of, lambda reply: fields_from(reply, is_packet))
        failures = (
            f"{each.field}: {each.status}, expected {each.expected!r}, given {each.given!r}"
            + (f" ({each.cause})" if each.cause else "")
            for each in outcomes
            if each.status in FAILED
        )
        counts = {name: sum(each.status == name for each in outcomes) for name in _STATUSES}
        return Score(value=counts, explanation=error or "\n".join(failures))

    return score


@metric
def unsure_replies() -> Metric:
    """How many there are. `accuracy` counts them as failures."""

    def compute(scores: list[SampleScore]) -> Value:
        return {"unsure": sum(cast(dict[str, float], e.score.value)["unsure"] for e in scores)}

    return compute


async def _judgement(grader: Model, answer: ScoredAnswer) -> Judgement:
    request = request_for(answer)
    config = GenerateConfig(timeout=int(TIMEOUT_SECONDS), max_retries=_GRADER_RETRIES)
    output = await grader.generate(request.prompt, config=config.merge(grader.config))
    return read_judgement(output.completion, request)


@scorer(metrics=[pooled_accuracy(), unsure_replies()])
def questions_scorer(corpus: str, require_citations: bool = False) -> Scorer:
    households = Households(corpus)

    async def score(state: TaskState, target: Target) -> Score:
        keys, asked = households.of(state)
        [question] = (each for each in asked if each.id == state.sample_id)
        household = {key.id: key for key in keys}

        def by_rules(given: Predictions) -> tuple[ScoredAnswer, Predictions]:
            prediction = given.get(question.id)
            found = score_answer(
                question, prediction, household, require_citations=require_citations
            )
            return found, given

        (found, given), error = _scored(state, by_rules, answer_from)
        # Without the role, `get_model` would have the model under test grade itself.
        if found.status == "unsure" and "grader" in model_roles():
            try:
                found = settled(
                    found, await _judgement(get_model(role="grader"), found), given, household
                )
            except Exception as failure:  # each provider has errors of its own
                error = f"The grader failed, so the reply stays unsure: {failure}"
        if found.status == "unsure":
            error = error or "The rules cannot tell what the reply asserts. A grader may."
        return Score(
            value={name: int(found.status == name) for name in _ANSWER_STATUSES},
            answer=found.given,
            explanation=error or found.reason,
            metadata={"judged": found.judged},
        )

    return score
