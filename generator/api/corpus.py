"""A corpus and its documents, read lazily and without any PDF or image library."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from generator.core.errors import InputError, resolve, unknown
from generator.core.keys import Geometry, Key, Page, Question
from generator.core.values import KeyValue
from generator.store.answer_keys import AnswerKeys
from generator.store.folder import CorpusFolder
from generator.store.schemas import Schema, packet_schema, strict_schema

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Document:
    """One statement, in one layout and condition."""

    key: Key
    _read: Callable[[str], bytes] = field(repr=False, compare=False)
    _geometry: Callable[[Page], Geometry] = field(repr=False, compare=False)

    def __repr__(self) -> str:
        return f"<Document {self.id}: {self.key.form}, {self.key.layout}, {self.key.condition}>"

    @property
    def id(self) -> str:
        return self.key.id

    @property
    def values(self) -> dict[str, KeyValue]:
        """Every field by its dotted name. A blank is None."""
        return {name: entry.value for name, entry in self.key.fields.items()}

    def file(self) -> bytes:
        """The whole file, as it arrived. In a packet, `key.pages` are this document's part."""
        return self._read(self.key.path)

    def pdf(self) -> bytes:
        """The whole file as a PDF. An image file's pixels are put into one, unchanged."""
        if self.key.path.endswith(".pdf"):
            return self.file()
        from generator.pdf.reader import as_pdf

        return as_pdf(self.file())

    def images(self, dpi: float = 150) -> "list[Image]":
        """This document's pages. A key's points times dpi / 72 are their pixels."""
        from generator.pdf.render import page_images

        return list(page_images(self.file(), [page.number for page in self.key.pages], dpi))

    def geometry(self) -> list[Geometry]:
        """Each page's boxes and static words, which `key.pages[n].quad(rect)` places."""
        return [self._geometry(page) for page in self.key.pages]


class Filter(TypedDict, total=False):
    """Each is one name, or several of which any will do. Commas may join them."""

    form: str | Iterable[str]
    layout: str | Iterable[str]
    condition: str | Iterable[str]
    tag: str | Iterable[str]
    split: str | Iterable[str]
    stratum: str | Iterable[str]
    year: int | Iterable[int]


class Corpus:
    """A corpus folder. Opening one reads only its manifest."""

    def __init__(self, folder: Path | str) -> None:
        self._folder = CorpusFolder(folder)
        self.root, self.manifest = self._folder.root, self._folder.manifest

    def __repr__(self) -> str:
        return f"<Corpus {self.manifest.corpus_id}: {len(self)} documents in {self.root}>"

    def __fspath__(self) -> str:
        return str(self.root)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Corpus, (os.fspath(self),)

    def __len__(self) -> int:
        return self.manifest.counts.documents

    def __iter__(self) -> Iterator[Document]:
        return map(self._document, self._folder.keys())

    def _read(self, path: str) -> bytes:
        return self._folder.file(path).read_bytes()

    def _geometry(self, page: Page) -> Geometry:
        return self._folder.geometry(page)

    def _document(self, key: Key) -> Document:
        return Document(key, self._read, self._geometry)

    def document(self, document_id: str) -> Document:
        """This reads through the keys, so iterate to get many."""
        for document in self:
            if document.id == document_id:
                return document
        raise InputError(f"Corpus {self.manifest.corpus_id} has no document {document_id!r}.")

    def filter(self, **wanted: Unpack[Filter]) -> Iterator[Document]:
        """The documents that match in every way given. A name that none has is an error."""
        chosen = {what: self._names(what, x) for what, x in wanted.items() if x is not None}

        def matches(key: Key) -> bool:
            return all(
                not names.isdisjoint(key.tags if what == "tag" else [str(getattr(key, what))])
                for what, names in chosen.items()
            )

        return map(self._document, filter(matches, self._folder.keys()))

    def _names(self, what: str, given: Any) -> set[str]:
        if what not in Filter.__optional_keys__:
            raise unknown("filter", what, Filter.__optional_keys__)
        several = isinstance(given, Iterable) and not isinstance(given, str)
        words = (",".join(map(str, given)) if several else str(given)).split(",")
        if what == "year":
            known = sorted({str(year) for _, year in self._folder.forms_and_years()})
        else:
            known = getattr(self.manifest.counts, "strata" if what == "stratum" else f"{what}s")
        return {resolve(f"{what} in this corpus:", word, known) for word in words if word}

    def questions(self) -> Iterator[Question]:
        return self._folder.questions()

    def schema(self, form: str, year: int, strict: bool = False) -> dict[str, Any]:
        """The form's JSON Schema, with each field's definition, format and blank rule.

        With `strict`, it is in the form that OpenAI's, Anthropic's and Google's models take.
        """
        return schema_of(self._folder, self._folder.forms_and_years(), form, year, strict)

    def packet_schema(self, strict: bool = False) -> dict[str, Any]:
        """For a file of several documents, or of an unknown form: a list of any form here."""
        return packet_schema(self.root, strict)


def schema_of(
    corpus: AnswerKeys, offered: Iterable[tuple[str, int]], form: str, year: int, strict: bool
) -> Schema:
    held = {f"{each[0]}-{each[1]}": each for each in offered}
    name = resolve("form and year in this corpus:", f"{form}-{year}", held)
    stored = corpus.schema_as(*held[name], Schema)
    return strict_schema(stored) if strict else stored


def open_corpus(folder: Path | str) -> Corpus:
    return Corpus(folder)
