"""Finding a document or a question by id, reading only as much of the corpus as is needed."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterator
from typing import Annotated, Generic, TypeAlias, TypeVar

import msgspec

from generator.core.errors import InputError
from generator.core.keys import Key, Question
from generator.store.files import open_to_read
from generator.store.folder import KEYS, MAX_LINE_BYTES, QUESTIONS, CorpusFolder

T = TypeVar("T")
K = TypeVar("K")
# An id becomes a file's name in a static copy.
Id: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"\A[0-9A-Za-z_-]{1,100}\Z")]


class Entry(msgspec.Struct, gc=False):
    """As much of a line as a list shows and filters by."""

    id: Id
    household: Id
    split: str
    stratum: str
    tags: list[str]

    def listed(self) -> dict[str, object]:
        return msgspec.structs.asdict(self)


class _Named(msgspec.Struct, gc=False, frozen=True):
    value: str | None = None


class _Parties(msgspec.Struct, Generic[T], gc=False, frozen=True, rename="{}.name".format):
    issuer: T | None = None
    recipient: T | None = None


class DocumentEntry(Entry, gc=False):
    form: str
    year: int
    layout: str
    condition: str
    fields: _Parties[_Named]
    plain: _Parties[str] = _Parties()

    def listed(self) -> dict[str, object]:
        listed = msgspec.structs.asdict(self)
        del listed["fields"], listed["plain"]
        for party in _Parties.__struct_fields__:
            printed = getattr(self.fields, party) or _Named()
            listed[party] = getattr(self.plain, party) or printed.value or ""
        return listed


class QuestionEntry(Entry, gc=False):
    kind: str
    question: str
    answer: str | bool | None


E = TypeVar("E", bound=Entry)


class NotFoundError(InputError):
    """The corpus has nothing of that name."""


class LeftOutError(NotFoundError):
    """The corpus has it, in a split that is not shown."""

    def __init__(self, name: str, split: str) -> None:
        super().__init__(f"{name} is in the {split} split, which this view leaves out.")
        self.split = split


class LineIndex(Generic[E, T]):
    """One JSON Lines file. It keeps each line's entry and offset, and reads the rest on request."""

    def __init__(
        self,
        corpus: CorpusFolder,
        name: str,
        kinds: tuple[type[E], type[T]],
        splits: Collection[str],
    ) -> None:
        self._file, self._splits = corpus.file(name), splits
        self._entry, self._whole = kinds
        self._lock = threading.Lock()
        self._offset = self._lines = 0
        self._ended = False
        self._located: dict[str, tuple[int, int, int]] = {}  # position, offset and line number
        self._households: dict[str, list[str]] = defaultdict(list)
        self._left_out: dict[str, str] = {}  # the split of each such line and household
        self.entries: list[E] = []

    def _decode(self, line: bytes, kind: type[K], number: int) -> K:
        try:
            return msgspec.json.decode(line, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise InputError(
                f"{self._file}, line {number}, is damaged: {error}. "
                "Rebuild the corpus from its manifest."
            ) from None

    def read_until(self, enough: Callable[[], bool]) -> None:
        if self._ended or enough():
            return
        with self._lock, open_to_read(self._file) as file:
            file.seek(self._offset)
            while not enough():
                if not (line := file.readline(MAX_LINE_BYTES)):
                    self._ended = True
                    return
                entry = self._decode(line, self._entry, self._lines + 1)
                if not self._splits or entry.split in self._splits:
                    self.entries.append(entry)
                    self._households[entry.household].append(entry.id)
                    self._located[entry.id] = len(self.entries) - 1, self._offset, self._lines + 1
                else:
                    self._left_out[entry.id] = self._left_out[entry.household] = entry.split
                self._offset += len(line)
                self._lines += 1

    def between(self, start: int, stop: int) -> list[E]:
        self.read_until(lambda: len(self.entries) >= stop)
        return self.entries[max(start, 0) : stop]

    def position(self, name: str) -> int:
        self._find(name, self._located)
        return self._located[name][0]

    def _find(self, name: str, among: Container[str]) -> None:
        self.read_until(lambda: name in among or name in self._left_out)
        if name in self._left_out:
            raise LeftOutError(name, self._left_out[name])
        if name not in among:
            raise NotFoundError(f"There is no {name} in {self._file.name}.")

    def find_household(self, name: str) -> None:
        self._find(name, self._households)

    def entry(self, name: str) -> E:
        return self.entries[self.position(name)]

    def get(self, name: str) -> T:
        self.position(name)
        _, offset, number = self._located[name]
        with open_to_read(self._file) as file:
            file.seek(offset)
            return self._decode(file.readline(MAX_LINE_BYTES), self._whole, number)

    def has_reached(self, household: str) -> bool:
        return household in self._households

    def ids_of(self, household: str) -> list[str]:
        """Those of its lines that have been read."""
        return self._households.get(household, [])

    def close_after(self, count: int) -> None:
        """From now on the file ends after this many entries."""
        for entry in self.entries[count:]:
            del self._located[entry.id]
            self._households.pop(entry.household, None)
        del self.entries[count:]
        self._ended = True


class Catalogue:
    """Both files are in household order, which tells when a household has been read in full."""

    def __init__(self, corpus: CorpusFolder, splits: Collection[str] = ()) -> None:
        self.corpus = corpus
        self.documents = LineIndex(corpus, KEYS, (DocumentEntry, Key), splits)
        self.questions = LineIndex(corpus, QUESTIONS, (QuestionEntry, Question), splits)

    def document_ids(self, household: str) -> list[str]:
        index = self.documents
        index.read_until(
            lambda: index.has_reached(household) and index.entries[-1].household != household
        )
        return index.ids_of(household)

    def keys_of(self, household: str) -> dict[str, Key]:
        self.documents.find_household(household)
        return {name: self.documents.get(name) for name in self.document_ids(household)}

    def questions_of(self, household: str) -> Iterator[Question]:
        self.document_ids(household)
        self._catch_up_questions()
        return map(self.questions.get, self.questions.ids_of(household))

    def _catch_up_questions(self) -> None:
        read = self.questions.entries
        self.questions.read_until(
            lambda: bool(read) and not self.documents.has_reached(read[-1].household)
        )

    def keep_first(self, count: int) -> None:
        """Leaves out all after the household of the `count`th document."""
        for last in self.documents.between(0, count)[-1:]:
            end = self.documents.position(self.document_ids(last.household)[-1]) + 1
            self.documents.close_after(end)
        self._catch_up_questions()
        kept = sum(self.documents.has_reached(each.household) for each in self.questions.entries)
        self.questions.close_after(kept)
