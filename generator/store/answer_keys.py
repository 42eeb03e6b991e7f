"""All that scoring reads of a corpus. A folder has it, and so has a stream."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Protocol, TypeVar, runtime_checkable

from generator.core.errors import InputError
from generator.core.keys import Geometry, Key, Page, Question
from generator.store.files import Location
from generator.store.folder import CorpusFolder

T = TypeVar("T")


class AnswerKeys(Protocol):
    @property
    def corpus_id(self) -> str: ...

    @property
    def root(self) -> Path | None: ...

    @property
    def forms(self) -> Collection[str]: ...

    @property
    def splits(self) -> Collection[str]: ...

    def households(self) -> Iterator[tuple[list[Key], list[Question]]]: ...

    def geometry(self, page: Page) -> Geometry: ...

    def geometry_as(self, geometry_id: str, kind: type[T]) -> T:
        """A `kind` with fewer fields than `Geometry` reads faster."""

    def forms_and_years(self) -> Collection[tuple[str, int]]:
        """Those that have a schema."""

    def schema_as(self, form: str, year: int, kind: type[T]) -> T: ...


@runtime_checkable
class Unwritten(Protocol):
    """A corpus that has no folder."""

    def answer_keys(self) -> AnswerKeys: ...


def answer_keys(corpus: CorpusFolder | Unwritten | Location) -> AnswerKeys:
    """A folder's keys are refused if they were changed after it was built."""
    if isinstance(corpus, Unwritten):
        return corpus.answer_keys()
    if isinstance(corpus, list):
        raise InputError(
            "A list of documents cannot be scored. Pass the whole stream or corpus, and narrow "
            "it with `forms` or `splits`, or ask for a smaller `count`."
        )
    folder = corpus if isinstance(corpus, CorpusFolder) else CorpusFolder(corpus)
    folder.require_true_keys()
    return folder
