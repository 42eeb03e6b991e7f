"""Running one format over a corpus, on all cores and in flat memory."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import IO, Any, Literal, TypeAlias

import msgspec

from generator.core.errors import InputError, resolve
from generator.export.destination import receipt_name, staged
from generator.export.format import SCRATCH, File, Format, Output, damaged
from generator.runtime.parallel import ordered_map, worker_count
from generator.store.files import Location, is_url, locate, open_to_write, write_file
from generator.store.folder import CorpusFolder
from generator.store.writer import checksum

FormatName: TypeAlias = Literal["hf", "chat", "funsd", "coco", "csv", "text", "markdown", "blind"]

_FORMATS = {
    "hf": "hub.ImageFolder",
    "chat": "chat.Chat",
    "funsd": "funsd.Funsd",
    "coco": "coco.Coco",
    "csv": "table.Table",
    "text": "text.Text",
    "markdown": "markdown.Markdown",
    "blind": "blind.Blind",
}
_DEFAULT_DPI = 150
_PLAIN_PATH = re.compile(r"(?:\w[\w.-]*/)*\w[\w.-]*")


class Exported(msgspec.Struct, omit_defaults=True):
    path: Path
    format: str
    corpus_id: str
    splits: dict[str, int]  # documents in each
    documents: int
    files: int
    questions_left_out: int = 0  # by `chat`, since they need too many pages


class _Batch(list[File]):
    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (msgspec.msgpack.encode(list(self)),)  # far quicker than pickling keys


def _unpack(data: bytes) -> _Batch:
    return _Batch(msgspec.msgpack.decode(data, type=list[File]))


class _Converted(msgspec.Struct):
    documents: int
    sums: list[str] = []
    rows: list[Output] = []


class _Converter:
    """Writes whole files where it runs, and hands rows back to be joined in order."""

    def __init__(self, format: Format, folder: Path) -> None:
        self._format, self._folder = format, folder

    def __call__(self, batch: _Batch) -> _Converted:
        outputs = (output for file in batch for output in self._format.convert(file))
        return self.keep(outputs, sum(file.documents for file in batch))

    def keep(self, outputs: Iterable[Output], documents: int = 0) -> _Converted:
        done = _Converted(documents)
        for output in outputs:
            if not _PLAIN_PATH.fullmatch(output.path):
                raise damaged(f"a key gives the file name {output.path[:200]!r}")
            if output.is_row:
                done.rows.append(output)
            else:
                write_file(self._folder / output.path, output.data)
                done.sums.append(f"{checksum(output.data)}  {output.path}\n")
        return done


def _batches(format: Format) -> Iterator[_Batch]:
    files = format.files()
    while batch := _Batch(islice(files, format.files_per_batch)):
        yield batch


def _write(
    format: Format, folder: Path, receipt: IO[bytes], jobs: int, advance: Callable[[int], None]
) -> int:
    """Returns the number of files."""
    converter, files = _Converter(format, folder), 0
    lists: dict[str, IO[bytes]] = {}
    with ExitStack() as stack:

        def add(done: _Converted) -> None:
            nonlocal files
            files += len(done.sums)
            receipt.write("".join(done.sums).encode())
            for path, row, _ in done.rows:
                if path not in lists:
                    lists[path] = stack.enter_context(open_to_write(folder / path))
                lists[path].write(row)

        add(converter.keep(format.begin()))
        with closing(ordered_map(converter, _batches(format), jobs)) as results:
            for done in results:
                add(done)
                advance(done.documents)
        for file in lists.values():
            file.flush()
        for output in format.finish(folder):
            add(converter.keep([output]))
    kept = [path for path in lists if not path.endswith(SCRATCH)]
    for path in lists.keys() - kept:
        (folder / path).unlink()
    for path in kept:
        with (folder / path).open("rb") as written:
            receipt.write(
                f"{hashlib.file_digest(written, 'sha256').hexdigest()}  {path}\n".encode()
            )
    return files + len(kept)


def _format_class(name: str, pdf: bool, dpi: float | None) -> type[Format]:
    if pdf and name != "hf":
        raise InputError(f"--pdf belongs to the hf format, not to {name}. Drop it.")
    module, _, member = ("hub.PdfFolder" if pdf else _FORMATS[name]).partition(".")
    kind: type[Format] = getattr(import_module(f"generator.export.{module}"), member)
    if dpi is not None and not kind.has_images:
        raise InputError("This export holds no images, so --dpi would do nothing. Drop it.")
    return kind


def export_corpus(
    corpus: Location,
    format: FormatName,
    out: Location,
    *,
    splits: str | Sequence[str] = (),
    dpi: float | None = None,
    pdf: bool = False,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Exported:
    """Write a corpus, which may lie at a URL, into the folder `out` in another tool's format.

    `out` must be new, empty or an untouched earlier export in this format. `dpi` is 150 unless
    given, and `pdf` makes `hf` hold PDFs in place of images.
    """
    name = resolve("format", format, _FORMATS)
    kind, source = _format_class(name, pdf, dpi), CorpusFolder(corpus)
    source.require_true_keys()
    manifest, chosen = source.manifest, source.chosen_splits(splits)
    counts = {split: manifest.counts.splits[split] for split in chosen}
    total, done = sum(counts.values()), 0

    def advance(documents: int) -> None:
        nonlocal done
        done += documents
        if progress:
            progress(done, total)

    # Far from the corpus, a worker mostly waits for it, and so pays off sooner.
    per_worker = Format.documents_per_worker if is_url(source.root) else kind.documents_per_worker
    jobs = worker_count(jobs, total // per_worker)
    writer = kind(source.root, chosen, _DEFAULT_DPI if dpi is None else dpi)
    with staged(out, name) as folder, open_to_write(folder / receipt_name(name)) as receipt:
        files = _write(writer, folder, receipt, jobs, advance)
        if done != total:
            raise damaged(f"its manifest counts {total:,} documents and its keys {done:,}")
    return Exported(
        locate(out), name, manifest.corpus_id, counts, total, files, writer.questions_left_out
    )
