"""What every format is written against."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import Any, ClassVar, NamedTuple

import msgspec
from msgspec.structs import replace

from generator.core.errors import InputError
from generator.core.keys import FieldKey, Key, OtherPage, Page
from generator.store.files import read_file
from generator.store.folder import CorpusFolder

SCRATCH = ".scratch"  # ends the name of a list that only `finish` needs
NO_FORM = "none"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


class File(msgspec.Struct, gc=False):
    """One file of the corpus. A packet has several keys."""

    path: str
    split: str
    documents: int
    keys: list[Key]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.path).stem

    @property
    def subfolder(self) -> str:
        return subfolder(self.path)

    def pages(self) -> list[tuple[Key, Page]]:
        """Every page of the file, in order."""
        keys = [*self.keys, *map(self._empty_key, self.keys[0].other_pages)]
        pages = [(key, page) for key in keys for page in key.pages]
        return sorted(pages, key=lambda pair: pair[1].number)

    def _empty_key(self, page: OtherPage) -> Key:
        """For a page that is no document. It has the file's name, and no form or value."""
        return replace(
            self.keys[0],
            id=self.stem,
            form=NO_FORM,
            layout=page.kind,
            capture=page.capture,
            tags=["packet"],
            pages=[page],
            fields={},
            distractors=[],
        )


class Output(NamedTuple):
    path: str
    data: bytes
    is_row: bool = False  # rows are added to their file in the corpus's order


def subfolder(path: str) -> str:
    """Empty, or as `7f/` in a corpus so large that it spreads its documents out."""
    return "".join(f"{part}/" for part in path.split("/")[1:-1])


def page_name(key: Key, page: Page) -> str:
    return f"{key.id}-{page.number}"


def is_shown(field: FieldKey) -> bool:
    return bool(field.marks) and not field.unreadable


def ascii_json(data: bytes) -> bytes:
    """The same JSON with its other characters escaped."""
    if data.isascii():
        return data
    return _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], data.decode()).encode()


def files_of(household: Iterable[Key]) -> list[File]:
    files: dict[str, list[Key]] = {}
    for key in household:
        files.setdefault(key.path, []).append(key)
    return [File(path, keys[0].split, len(keys), keys) for path, keys in files.items()]


class Format:
    """It is sent to each worker, where `convert` runs. The other methods run in the parent."""

    has_images: ClassVar[bool] = False
    # Starting a worker costs about as much as converting this many documents.
    documents_per_worker: ClassVar[int] = 16
    files_per_batch: ClassVar[int] = 4
    questions_left_out = 0  # `finish` may count some

    def __init__(self, root: Path, splits: Sequence[str], dpi: float) -> None:
        self.root, self.splits, self.dpi = root, splits, dpi

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.root, self.splits, self.dpi)

    @cached_property
    def corpus(self) -> CorpusFolder:
        return CorpusFolder(self.root)

    def read(self, path: str) -> bytes:
        return read_file(self.corpus.file(path))

    def files(self) -> Iterator[File]:
        keys = (key for key in self.corpus.keys() if key.split in self.splits)  # noqa: SIM118
        for _, household in groupby(keys, lambda key: key.household):
            yield from files_of(household)

    def begin(self) -> Iterable[Output]:
        return ()

    def convert(self, file: File) -> Iterable[Output]:
        raise NotImplementedError

    def finish(self, folder: Path) -> Iterable[Output]:
        """`folder` holds all earlier output."""
        return ()


def damaged(what: str) -> InputError:
    return InputError(f"The corpus is damaged: {what}. Rebuild it from its manifest.")
