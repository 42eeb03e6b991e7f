"""Predictions against a corpus, one household at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict, Unpack, get_args

from generator.core.errors import InputError, resolve, unknown
from generator.core.keys import Key, Question, Split
from generator.scoring.answers.replies import AnswerScorer, Judge
from generator.scoring.fields.documents import DocumentScorer
from generator.scoring.fields.names import Names, Renames
from generator.scoring.inputs.adapter import Adapter
from generator.scoring.inputs.files import bare_id
from generator.scoring.inputs.predictions import Location, Predictions, Source
from generator.scoring.outcomes import FAILED, Failure, ScoredAnswer, ScoredHousehold
from generator.store.answer_keys import Unwritten, answer_keys
from generator.store.folder import CorpusFolder

SEALED_SPLIT = "test"


class Selection(TypedDict, total=False):
    """What to score. A list of names may also be one string with commas."""

    splits: str | Sequence[str]
    forms: str | Sequence[str]
    fields: str | Sequence[str]  # names, groups, globs, or `type:money`
    mapping: Renames | None  # from the pipeline's field names to the corpus's
    adapter: Adapter | None  # reshapes each raw record
    unseal: bool
    require_citations: bool
    zero_is_blank: bool
    judge: Judge | None  # says what an unsure reply asserts
    judge_cache: Location | None  # the file that keeps its results
    judge_jobs: int | None
    judge_timeout: float | None  # seconds, for each call


def _listed(names: str | Iterable[str]) -> list[str]:
    parts = (
        part for name in ([names] if isinstance(names, str) else names) for part in name.split(",")
    )
    return [part.strip() for part in parts if part.strip()]


class Scorer:
    """Each method reads the keys afresh and holds one household of them."""

    def __init__(
        self,
        corpus: CorpusFolder | Unwritten | Location,
        predictions: Source,
        **selection: Unpack[Selection],
    ) -> None:
        self.corpus = answer_keys(corpus)
        if stray := selection.keys() - Selection.__optional_keys__:
            raise unknown("option", min(stray), Selection.__optional_keys__)
        splits, forms = _listed(selection.get("splits", ())), _listed(selection.get("forms", ()))
        self.splits = [resolve("split", name, get_args(Split)) for name in splits]
        self.forms = [resolve("form", name, self.corpus.forms) for name in forms]
        self.fields = _listed(selection.get("fields", ()))
        self.names = Names(self.corpus, selection.get("mapping"), self.fields)
        self.predictions = Predictions(predictions, selection.get("adapter"))
        self._sealed = None if selection.get("unseal") else SEALED_SPLIT
        self._zero_is_blank = selection.get("zero_is_blank", False)
        self._answers = AnswerScorer(
            self.corpus,
            self.predictions,
            self._is_asked,
            sealed=self._sealed,
            require_citations=selection.get("require_citations", False),
            judge=selection.get("judge"),
            judge_cache=selection.get("judge_cache"),
            judge_jobs=selection.get("judge_jobs"),
            judge_timeout=selection.get("judge_timeout"),
        )

    def households(self) -> Iterator[ScoredHousehold]:
        """Every outcome, sealed ones too. Ids that the corpus lacks are an error at the end."""
        scorer = DocumentScorer(
            self.corpus, self.predictions, self.names, self._sealed, self._zero_is_blank
        )
        unseen, scored_any = dict.fromkeys(self.predictions), False
        for keys, questions in self.corpus.households():
            household = {key.id: key for key in keys}
            files: dict[str, list[Key]] = {}
            for key in keys:
                files.setdefault(key.path, []).append(key)
            for name in (*household, *map(bare_id, files), *(q.id for q in questions)):
                unseen.pop(name, None)
            if self.splits and keys[0].split not in self.splits:
                continue
            documents = [
                document
                for file in files.values()
                if self._wants(key.form for key in file)
                for document in scorer.score(file, household)
                if self._wants([document.key.form])
            ]
            answers = self._answers.score(questions, household)
            if documents or answers:
                scored_any = True
                yield ScoredHousehold(documents, answers)
        if unseen:
            first = next(iter(unseen))
            raise InputError(
                f"{self.predictions.where(first)}, has the id {first[:80]!r}, which is not in "
                f"corpus {self.corpus.corpus_id} ({len(unseen):,} of "
                f"{len(self.predictions):,} ids are not). Score against the corpus that these "
                "predictions were made from, or run the extractor again."
            )
        if not scored_any:
            splits = ", ".join(self.corpus.splits)
            raise InputError(f"No document has that split and form. The splits here: {splits}.")
        self.names.check_chosen()

    def notes(self) -> list[str]:
        """On the mapping and the judge. Call it after scoring."""
        return [*self.names.mapping_notes(), *self._answers.notes()]

    def _is_asked(self, question: Question) -> bool:
        in_split = not self.splits or question.split in self.splits
        return in_split and self._wants(question.basis.fields)

    def _wants(self, forms: Iterable[str]) -> bool:
        return not self.forms or any(form in self.forms for form in forms)

    def failures(self) -> Iterator[Failure]:
        """Each wrong, missed or invented field that is not sealed, with its document's key."""
        for household in self.households():
            for document in household.documents:
                if not document.sealed:
                    failed = (each for each in document.outcomes if each.status in FAILED)
                    yield from (Failure(document.key, outcome) for outcome in failed)

    def failed_answers(self) -> Iterator[ScoredAnswer]:
        """Each wrong, missed, unsure or wrongly cited answer that is not sealed."""
        for household in self.households():
            yield from (each for each in household.answers if each.failed and not each.sealed)
