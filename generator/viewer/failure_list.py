"""A report's failures or changes as data, which the page's script filters and draws.

Rows name their document and their sort by number, so that half a million of them stay small.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import msgspec

from generator.core.fields import split_row
from generator.core.values import KeyValue
from generator.scoring.ledger import Finding, Ledger
from generator.viewer.catalogue import DocumentEntry, QuestionEntry

T = TypeVar("T", bound=Hashable)

_Kind: TypeAlias = tuple[str, str, str | None]  # field, cause and change

MAX_LISTED = 500_000
# Crops are chosen among this many, which leaves room to pass over documents.
_CANDIDATES = 30_000


class Labels(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the filters know of a document or a question."""

    split: str
    stratum: str
    tag: tuple[str, ...]
    form: str = ""
    layout: str = ""
    condition: str = ""


class Sort(msgspec.Struct, frozen=True, omit_defaults=True):
    """What they know of one failure."""

    name: str
    field: str  # the name with `*` for its row
    outcome: str
    cause: str  # its outcome, if it has no cause
    change: str | None
    rank: int  # the gravest are listed first
    counted: str  # a right answer with wrong citations is listed, and fails in no rate


class Row(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    subject: int
    sort: int
    expected: KeyValue = None
    given: KeyValue = None
    source: str | None = None
    other: KeyValue = None


class Candidate(NamedTuple):
    """A row that may get a crop."""

    row: int
    id: str
    form: str
    sort: Sort
    finding: Finding


class _Numbered(dict[T, int], Generic[T]):
    def __missing__(self, item: T) -> int:
        self[item] = len(self)
        return self[item]


def _sort_of(name: str, status: str, cause: str | None, change: str | None) -> Sort:
    rank = 0 if cause == "nowhere" else 1 if cause else 2 if status == "unsure" else 3
    counted = "right" if status == "correct" else "failed"
    return Sort(name, split_row(name)[0], status, cause or status, change, rank, counted)


def _labels_of(entry: DocumentEntry | QuestionEntry) -> Labels:
    shared = entry.split, entry.stratum, tuple(entry.tags)
    if isinstance(entry, QuestionEntry):
        return Labels(*shared)
    return Labels(*shared, entry.form, entry.layout, entry.condition)


def fair_share(counts: Iterable[int], room: int) -> int:
    """The most that any one group may keep. Smaller groups keep all, and none keeps nothing."""
    ascending = sorted(counts)
    for position, count in enumerate(ascending):
        if count > (share := room // (len(ascending) - position)):
            return max(share, 1)
        room -= count
    return max(ascending, default=0)


def _in_turns(candidates: Iterable[Candidate], sizes: Counter[Hashable]) -> list[Candidate]:
    """One of every field, with forms taking turns. Then given values, and then missed ones."""

    def field(each: Candidate) -> Hashable:
        return each.form, each.sort.field, each.sort.change

    turns: Counter[Hashable] = Counter()
    placed = []
    for each in sorted(candidates, key=lambda each: (each.sort.rank, -sizes[field(each)])):
        stage = 2 if each.sort.outcome == "missed" else 1
        queue: Hashable = field(each), each.sort.cause
        if field(each) not in turns:
            stage, queue, turns[field(each)] = 0, (each.form, each.sort.change), 0
        turns[queue] += 1
        placed.append(((stage, turns[queue]), each))
    return [each for _, each in sorted(placed, key=lambda pair: pair[0])]


class FailureList:
    """Beyond `MAX_LISTED`, the largest groups lose rows. What they lose is still counted."""

    def __init__(
        self, ledger: Ledger, entry: Callable[[str], DocumentEntry | QuestionEntry]
    ) -> None:
        self._labels: _Numbered[Labels] = _Numbered()
        self._subjects: list[tuple[str, int, str, str]] = []  # id, labels, year or question, path
        self._sorts: list[Sort] = []
        self._sort_numbers: list[list[int]] = []  # by subject
        self._kinds: list[_Kind] = []  # by sort
        self._groups: Counter[tuple[str, _Kind]] = Counter()  # by form and kind
        self._rows: list[bytes] = []  # the JSON of each subject's rows
        self._unlisted: Counter[tuple[int, int]] = Counter()  # by labels and sort
        self._candidates: list[Candidate] = []
        self.listed = 0
        self._count(ledger, entry)
        self.total = self._groups.total()
        self.share = fair_share(self._groups.values(), MAX_LISTED)
        self._list(ledger)

    def _count(self, ledger: Ledger, entry: Callable[[str], DocumentEntry | QuestionEntry]) -> None:
        sorts: _Numbered[tuple[str, str, str | None, str | None]] = _Numbered()
        for name, path, findings in ledger:
            found = entry(name)
            text = found.question if isinstance(found, QuestionEntry) else str(found.year)
            self._subjects.append((name, self._labels[_labels_of(found)], text, path))
            self._sort_numbers.append(
                [sorts[f.name, f.status, f.cause, f.change] for f in findings]
            )
        self._sorts = [_sort_of(*each) for each in sorts]
        self._kinds = [(each.field, each.cause, each.change) for each in self._sorts]
        for labels, numbers in self._by_subject():
            self._groups.update((labels.form, self._kinds[number]) for number in numbers)

    def _by_subject(self) -> Iterator[tuple[Labels, Sequence[int]]]:
        labels = list(self._labels)
        return zip((labels[n] for _, n, *_ in self._subjects), self._sort_numbers, strict=True)

    def _list(self, ledger: Ledger) -> None:
        candidates = fair_share(self._groups.values(), _CANDIDATES)
        turns: Counter[Hashable] = Counter()
        subjects = enumerate(zip(ledger, self._by_subject(), strict=True))
        for subject, ((name, _, findings), (labels, numbers)) in subjects:
            rows: list[Row] = []
            for each, number in zip(findings, numbers, strict=True):
                group = labels.form, self._kinds[number]
                turn = turns[group] = turns[group] + 1
                if turn > self.share:
                    self._unlisted[self._labels[labels], number] += 1
                    continue
                if turn <= candidates:
                    where = self.listed + len(rows), name, labels.form, self._sorts[number]
                    self._candidates.append(Candidate(*where, each))
                rows.append(
                    Row(subject, number, each.expected, each.given, each.source, each.other)
                )
            if rows:
                self._rows.append(msgspec.json.encode(rows)[1:-1])
                self.listed += len(rows)

    def candidates(self) -> list[Candidate]:
        """In the order in which they should get crops."""
        sizes: Counter[Hashable] = Counter()
        for (form, (field, _, change)), count in self._groups.items():
            sizes[form, field, change] += count
        return _in_turns(self._candidates, sizes)

    def counts(self) -> Counter[tuple[Labels, str | None]]:
        """By labels and change."""
        return Counter(
            (labels, self._sorts[number].change)
            for labels, numbers in self._by_subject()
            for number in numbers
        )

    def data(self) -> dict[str, object]:
        return {
            "labels": list(self._labels),
            "subjects": self._subjects,
            "sorts": self._sorts,
            "rows": msgspec.Raw(b"[%b]" % b",".join(self._rows)),
            "unlisted": [(*cell, count) for cell, count in self._unlisted.items()],
        }
