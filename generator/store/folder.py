"""A finished corpus, in a folder or at a URL, read lazily."""

import hashlib
import io
import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import TypeVar, get_args

import msgspec

from generator.core.errors import InputError, resolve
from generator.core.keys import Geometry, Key, Page, Question, Split
from generator.core.manifest import FORMAT_VERSION, Manifest
from generator.core.readings import add_other_readings
from generator.store.files import Location, each, is_url, locate, open_to_read, read_file
from generator.store.schemas import read_schema_as, schema_files

T = TypeVar("T")

MANIFEST = "manifest.json"
SUMS = "SHA256SUMS"
KEYS = "keys.jsonl"
QUESTIONS = "questions.jsonl"
CARD = "README.md"

# By the suffix of a document's file.
MEDIA_TYPES = {
    "pdf": "application/pdf",
    "jpg": "image/jpeg",
    "png": "image/png",
    "tif": "image/tiff",
}

MAX_MANIFEST_BYTES = 4 << 20
MAX_LINE_BYTES = 64 << 20


def geometry_path(geometry_id: str) -> str:
    return f"layouts/{geometry_id[:2]}/{geometry_id}.json"


def schema_path(form: str, year: int) -> str:
    return f"schemas/{form}-{year}.json"


def has_checksum(path: Path, sha256: str) -> bool:
    if not is_url(path) and not os.path.isfile(path):  # noqa: PTH113 (false on too long a name)
        return False
    try:
        with open_to_read(path) as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == sha256
    except FileNotFoundError:
        return False


class _Versioned(msgspec.Struct):
    format_version: int


def _is_folder(path: Path) -> bool:
    """The manifest is tried first, since a web server may not show a folder as one."""
    return (path / MANIFEST).is_file() or path.is_dir()


def read_manifest(location: Location) -> Manifest:
    """`location` is a manifest, or the folder that holds one."""
    path = locate(location)
    file = path / MANIFEST if _is_folder(path) else path
    if not file.is_file():
        lack = "it does not exist" if file == path else f"it has no {MANIFEST}"
        raise InputError(
            f"{path} is not a corpus: {lack}. Name a folder that gen-corpus built, or run an "
            "interrupted build again to finish it."
        )
    if file.stat().st_size > MAX_MANIFEST_BYTES:
        raise InputError(f"{file} is over {MAX_MANIFEST_BYTES >> 20} MB, so it is not a manifest.")
    try:
        text = read_file(file).decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Versioned).format_version
        if version > FORMAT_VERSION:
            raise InputError(
                f"{file} is in format {version}, and this release reads up to format "
                f"{FORMAT_VERSION}. Upgrade gen-corpus."
            )
        return msgspec.json.decode(text, type=Manifest)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{file} is not a gen-corpus manifest: {error}.") from None


def _real_prefix(path: Path) -> str:
    """What the real path of all that lies in it starts with."""
    # `Path.resolve` raises on a loop of links.
    return os.path.normcase(os.path.realpath(path)).rstrip(os.sep) + os.sep


class _Bounds:
    """Tells which paths stay in a folder, once links are followed."""

    def __init__(self, root: Path) -> None:
        self._root, self._prefix = root, "" if is_url(root) else _real_prefix(root)

    def hold(self, relative: str) -> bool:
        if is_url(self._root):
            return {"", ".."}.isdisjoint(relative.split("/"))
        return "\0" not in relative and _real_prefix(self._root / relative).startswith(self._prefix)

    def path(self, relative: str) -> Path:
        if not self.hold(relative):
            raise InputError(
                f"The path {relative!r} leads outside {self._root}. If that is a link, copy the "
                "corpus with `cp -rL`; otherwise rebuild it."
            )
        return self._root / relative


def inside(root: Path, relative: str) -> Path:
    """The file that a key or a checksum line names, which must lie in the corpus."""
    return _Bounds(root).path(relative)


def read_sums(file: Path) -> Iterator[tuple[str, str]]:
    """(path, SHA-256) for each line."""
    with io.TextIOWrapper(open_to_read(file), "utf-8", "replace") as lines:
        for line in lines:
            checksum, _, path = line.rstrip("\n").partition("  ")
            if path:
                yield path, checksum


class CorpusFolder:
    def __init__(self, root: Location) -> None:
        self.root = locate(root)
        if not _is_folder(self.root) and self.root.is_file():
            raise InputError(f"{self.root} is a file. Name the corpus's folder.")
        self.manifest = read_manifest(self.root)
        self.corpus_id, self._bounds = self.manifest.corpus_id, _Bounds(self.root)
        self.forms, self.splits = self.manifest.counts.forms, self.manifest.counts.splits
        self._geometry = lru_cache(maxsize=256)(lambda name: self.geometry_as(name, Geometry))

    def file(self, relative: str) -> Path:
        """It may be a URL, so read it through its own methods."""
        path = self._bounds.path(relative)
        if not path.is_file():
            raise InputError(f"{path} is missing. Rebuild the corpus from its manifest.")
        return path

    def lines(self, name: str, kind: type[T]) -> Iterator[T]:
        """Each line of a JSON Lines file. A `kind` with fewer fields reads faster."""
        decoder = msgspec.json.Decoder(kind)
        with open_to_read(self.file(name)) as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), 1):
                try:
                    yield decoder.decode(line)
                except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                    raise InputError(
                        f"{self.root / name}, line {number}, is damaged: {error}. "
                        "Rebuild the corpus from its manifest."
                    ) from None

    def splits_named(self, names: str | Sequence[str]) -> list[str]:
        """The named splits, in the order train, dev, test. Commas may join names."""
        words = (names if isinstance(names, str) else ",".join(names)).replace(",", " ").split()
        present = self.manifest.counts.splits
        named = {resolve("split in this corpus:", word, present) for word in words}
        return [split for split in get_args(Split) if split in named]

    def chosen_splits(self, names: str | Sequence[str]) -> list[str]:
        """The named splits, or all of the corpus's if none is named."""
        return self.splits_named(names) or self.splits_named(list(self.manifest.counts.splits))

    def keys(self) -> Iterator[Key]:
        for key in self.lines(KEYS, Key):
            if self.manifest.format_version == 1:  # which did not list these readings
                add_other_readings(key.fields, key.layout)
            yield key

    def questions(self) -> Iterator[Question]:
        return self.lines(QUESTIONS, Question)

    def households(self) -> Iterator[tuple[list[Key], list[Question]]]:
        """Both files are in household order, so this holds one household at a time."""
        questions = self.questions()
        waiting = next(questions, None)
        for household, keys in groupby(self.keys(), lambda key: key.household):
            asked = []
            while waiting is not None and waiting.household == household:
                asked.append(waiting)
                waiting = next(questions, None)
            yield list(keys), asked
        if waiting is not None:
            raise InputError(
                f"The question {waiting.id} in {self.root / QUESTIONS} belongs to no household "
                "at that point in the file. Rebuild the corpus from its manifest."
            )

    def geometry(self, page: Page) -> Geometry:
        """The page's boxes and static words. `page.quad(rect)` says where each is displayed."""
        return self._geometry(page.geometry)

    def geometry_as(self, geometry_id: str, kind: type[T]) -> T:
        name = geometry_path(geometry_id)
        for geometry in self.lines(name, kind):
            return geometry
        raise InputError(f"{self.root / name} is empty. Rebuild the corpus from its manifest.")

    def forms_and_years(self) -> list[tuple[str, int]]:
        """Those that have a schema."""
        names = (file.stem.rpartition("-") for file in schema_files(self.root))
        return [(form, int(year)) for form, _, year in names if year.isdecimal()]

    def schema_as(self, form: str, year: int, kind: type[T]) -> T:
        return read_schema_as(self.file(schema_path(form, year)), kind)

    def sums(self) -> Iterator[tuple[str, str]]:
        """(path, SHA-256) for each file listed, and nothing if the list is missing."""
        return read_sums(self.root / SUMS) if (self.root / SUMS).is_file() else iter(())

    def require_true_keys(self) -> None:
        """Refuses keys or questions that were changed. Their line endings may have been."""
        for name, checksum in self.sums():
            if name not in (KEYS, QUESTIONS):
                continue
            found = hashlib.sha256()
            with open_to_read(self.file(name)) as file:
                while block := file.read(1 << 20):
                    found.update(block.replace(b"\r", b""))
            if found.hexdigest() != checksum:
                raise InputError(
                    f"{self.root / name} has changed since it was built, so its answers cannot be "
                    "trusted. Rebuild the corpus from its manifest."
                )

    def altered_files(self) -> Iterator[str]:
        """Each file that is missing or differs from its recorded hash."""
        if not has_checksum(self.root / SUMS, self.manifest.files_sha256):
            yield SUMS

        def altered(line: tuple[str, str]) -> str | None:
            name, checksum = line
            whole = self._bounds.hold(name) and has_checksum(self.root / name, checksum)
            return None if whole else name

        yield from filter(None, each(altered, self.sums(), self.root))
