"""`markdown`: each page in reading order, as ground truth for document parsers."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

import msgspec

from generator.core.keys import Key, Page
from generator.export.format import File, Format, Output
from generator.export.hub import card_head
from generator.export.page_content import pages_with_own_values
from generator.export.reading.pages import page_markdown
from generator.store.folder import CARD

_INDEX = "pages.jsonl"
_CARD = """\
A row is one page. `markdown` is what the page says, in reading order, with headings and tables.
`file` is the document that has the page, from this folder, and `page` counts from 1. The same text
is in `markdown_file`. A page that is no document has the `form` `none`.

A caption is in bold, before its value. ☒ and ☐ are checkboxes. `~~12.00~~` was struck out by
hand, and `▒` stands for a value that cannot be read.
"""


class Markdown(Format):
    documents_per_worker = 200
    files_per_batch = 32

    @cached_property
    def _markdown(self) -> Callable[[Key, Page], str]:
        return page_markdown(self.corpus)

    def convert(self, file: File) -> Iterator[Output]:
        stem = f"{file.split}/{file.subfolder}{file.stem}"
        document = stem + PurePosixPath(file.path).suffix
        yield Output(document, self.read(file.path))
        for key, page in pages_with_own_values(file):
            name, markdown = f"{stem}-{page.number}.md", self._markdown(key, page)
            yield Output(name, markdown.encode())
            row = {
                "id": key.id,
                "file": document,
                "page": page.number,
                "markdown_file": name,
                "markdown": markdown,
                "form": key.form,
                "layout": key.layout,
                "condition": key.condition,
            }
            yield Output(f"{file.split}/{_INDEX}", msgspec.json.encode(row) + b"\n", is_row=True)

    def finish(self, folder: Path) -> Iterator[Output]:
        head = card_head(self, "image-to-text", "document-parsing", _INDEX)
        yield Output(CARD, (head + _CARD).encode())
