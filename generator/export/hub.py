"""`hf`: a Hugging Face image folder or PDF folder, with Donut's `ground_truth` and a card."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from generator.core.keys import Key
from generator.export.format import File, Format, Output, is_shown
from generator.store.folder import CARD

_DESCRIBED = ("form", "year", "layout", "condition", "stratum", "household")
HUB_SPLITS = {"train": "train", "dev": "validation", "test": "test"}
_CARD_HEAD = """\
---
pretty_name: Synthetic US tax documents
language: [en]
task_categories: [{task}]
tags: [synthetic, document-ai, {tool}]
configs:
- config_name: default
  data_files:
{data_files}
---

# Synthetic US tax documents

Exported by gen-corpus from corpus `{corpus_id}`. Every person, firm and number is invented.
Unless its recipe asked for valid identifiers, SSNs are in group 00 and EINs begin with 00. Phones
are 555-01xx. Not for filing.

"""
_CARD = """\
| Split | Documents |
|---|---|
{sizes}

A row is {row}. No household is in two splits.

`ground_truth` is a JSON string. Its `gt_parse` holds the values that the row shows, all as strings:
money as `1234.50`, dates as `2025-01-31` and a ticked box as `true`. Blank and unticked boxes are
left out, and so are values that the key marks `unreadable`.
The other columns describe the row: `id`, {columns} and `tags`.
"""


def _with_lists(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    if node and all(map(str.isdecimal, node)):
        return [_with_lists(node[row]) for row in sorted(node, key=int)]
    return {name: _with_lists(child) for name, child in node.items()}


def shown_values(
    key: Key, pages: Container[int] | None = None, tick: object = "true"
) -> dict[str, Any]:
    """Nested as in the form's schema. Donut makes text of each leaf, so a tick is text already."""
    tree: dict[str, Any] = {}
    for name, field in key.fields.items():
        if is_shown(field) and (pages is None or any(mark.page in pages for mark in field.marks)):
            node, (*groups, last) = tree, name.split(".")
            for group in groups:
                node = node.setdefault(group, {})
            node[last] = tick if field.value is True else field.value
    return {name: _with_lists(child) for name, child in tree.items()}


def _page_range(key: Key) -> str:
    first, last = key.pages[0].number, key.pages[-1].number
    return str(first) if first == last else f"{first}-{last}"


def file_values(file: File) -> dict[str, Any]:
    """A packet is a list of its documents, in the order of their pages."""
    if len(file.keys) == 1:
        return shown_values(file.keys[0])
    keys = sorted(file.keys, key=lambda key: key.pages[0].number)
    listed = [{"form": k.form, "pages": _page_range(k), "fields": shown_values(k)} for k in keys]
    return {"documents": listed}


def joined(words: Iterable[object]) -> str:
    return ",".join(dict.fromkeys(map(str, words)))


def _row(name: str, keys: Sequence[Key], values: dict[str, Any], **first: object) -> Output:
    """No column is a list or may be null, since each split's types are inferred by themselves."""
    row = {
        "file_name": name,
        **first,
        **{column: joined(getattr(key, column) for key in keys) for column in _DESCRIBED},
        "tags": joined(tag for key in keys for tag in key.tags),
        "ground_truth": msgspec.json.encode({"gt_parse": values}).decode(),
    }
    return metadata_row(keys[0].split, row)


def metadata_row(split: str, row: Mapping[str, object]) -> Output:
    return Output(f"{split}/metadata.jsonl", msgspec.json.encode(row) + b"\n", is_row=True)


def card_head(format: Format, task: str, tool: str, pattern: str = "**") -> str:
    """It tells `datasets` where each split is, and a reader what the documents are."""
    files = (
        f"  - {{split: {HUB_SPLITS[split]}, path: '{split}/{pattern}'}}" for split in format.splits
    )
    corpus_id = format.corpus.manifest.corpus_id
    return _CARD_HEAD.format(task=task, tool=tool, data_files="\n".join(files), corpus_id=corpus_id)


class _Folder(Format):
    row: str

    def finish(self, folder: Path) -> Iterator[Output]:
        counts = self.corpus.manifest.counts.splits
        card = _CARD.format(
            sizes="\n".join(f"| {HUB_SPLITS[s]} | {counts[s]:,} |" for s in self.splits),
            row=self.row.format(dpi=self.dpi),
            columns=", ".join(f"`{column}`" for column in _DESCRIBED),
        )
        yield Output(CARD, (card_head(self, "image-to-text", "donut") + card).encode())


class ImageFolder(_Folder):
    has_images = True
    row = (
        "one page at {dpi:g} dpi, numbered by `page`; one that is no document has the `form` `none`"
    )

    def convert(self, file: File) -> Iterator[Output]:
        from generator.export.pictures import Picture, from_pictures, image_file

        def outputs(picture: Picture) -> Iterator[Output]:
            (key, page, _), (name, data) = picture, image_file(picture)
            name = file.subfolder + name
            yield Output(f"{file.split}/{name}", data)
            yield _row(name, [key], shown_values(key, [page.number]), id=key.id, page=page.number)

        return from_pictures(outputs, file, self.read(file.path), self.dpi)


class PdfFolder(_Folder):
    documents_per_worker = 2000
    files_per_batch = 64
    row = "one PDF; for a file of several statements, `gt_parse` lists its `documents`"

    def convert(self, file: File) -> Iterator[Output]:
        from generator.pdf.reader import as_pdf

        name = f"{file.subfolder}{file.stem}.pdf"
        yield Output(f"{file.split}/{name}", as_pdf(self.read(file.path)))
        yield _row(name, file.keys, file_values(file), id=file.stem)
