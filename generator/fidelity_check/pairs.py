"""Pairing each source with its output."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from generator.core.errors import InputError
from generator.fidelity_check.output_values import (
    LINES_SUFFIXES,
    MAX_OUTPUT_BYTES,
    Output,
    members,
    parse,
)

IMAGE_FORMATS = {
    **{".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".tif": "TIFF", ".tiff": "TIFF"},
    **{".webp": "WEBP", ".bmp": "BMP", ".gif": "GIF"},
}
TEXT_SUFFIXES = (".txt", ".text", ".md", ".csv", ".tsv")
_SOURCE_SUFFIXES = {".pdf", *IMAGE_FORMATS, *TEXT_SUFFIXES}
_JSON = {".json", *LINES_SUFFIXES}


class Pair(Struct):
    source: str
    output: Output


class Pairing(NamedTuple):
    pairs: list[Pair]
    without_output: list[str]  # sources
    unpaired: dict[str, str]  # outputs, each with the reason


def pair_up(source: Path, output: Path) -> Pairing:
    for path in (source, output):
        if not (path.is_file() or path.is_dir()):
            raise InputError(f"{path} is not a file or a folder. Check the path.")
    if source.suffix.lower() in _JSON:
        raise InputError(f"{source} is JSON. Give the document first and its output second.")
    if source.is_file() and output.is_file() and not _is_a_run(output):
        return Pairing([Pair(str(source), Output(str(output)))], [], {})
    files = _files(source) if source.is_dir() else [source]
    sources = [file for file in files if file.suffix.lower() in _SOURCE_SUFFIXES or file == source]
    # A file of another kind is paired too if nothing else fits, so that its report says why not.
    others = [file for file in files if file.suffix.lower() not in _SOURCE_SUFFIXES | _JSON]
    lookups = [_by_name(each, source) for each in (sources, others)]
    pairs: dict[Path, Pair] = {}
    unpaired: dict[str, str] = {}
    for name, where in _outputs(output):
        name = name.lower().replace("\\", "/")
        found = (by.get(each) for by in lookups for each in (name, name.rpartition("/")[2]))
        matches = next(filter(None, found), [])
        if not matches and source.is_file():
            continue
        label = str(where).rstrip(",")
        if len(matches) != 1:
            fault = f"matches both {matches[0]} and {matches[1]}" if matches else "has no source"
            unpaired[label] = f"{where} {fault}. Name each output after one file in {source}."
        elif matches[0] in pairs:
            unpaired[label] = f"{where} is a second output for {matches[0]}. Keep one."
        else:
            pairs[matches[0]] = Pair(str(matches[0]), where)
    if not pairs:
        nothing = f"{output} holds no output for {source}. Name each NAME.json."
        raise InputError(next(iter(unpaired.values()), nothing))
    without_output = [str(file) for file in sources if file not in pairs]
    return Pairing([pairs[file] for file in files if file in pairs], without_output, unpaired)


def _by_name(files: list[Path], source: Path) -> dict[str, list[Path]]:
    by_name: dict[str, list[Path]] = {}
    for file in files:
        relative = file.relative_to(source if source.is_dir() else source.parent)
        for name in {
            relative.as_posix(),
            relative.with_suffix("").as_posix(),
            file.name,
            file.stem,
        }:
            by_name.setdefault(name.lower(), []).append(file)
    return by_name


def _is_a_run(output: Path) -> bool:
    """Whether a file holds the predictions for several sources, of which only one is meant."""
    if output.suffix.lower() not in LINES_SUFFIXES:
        return False
    with output.open("rb") as file:
        first = file.readline(MAX_OUTPUT_BYTES + 1)
        if not first.strip() or not file.read(1024).strip():
            return False
    record = members(parse(first, Output(str(output), 1)))
    bodies = {"fields", "documents", "error", "citations"}
    return "id" in record and bool(record.keys() & bodies)


def _files(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if not any(part.startswith(".") for part in file.relative_to(folder).parts)
        and file.is_file()
    )


def _outputs(output: Path) -> Iterator[tuple[str, Output]]:
    """Each output, after the name that it gives for its source."""
    if output.is_dir():
        for file in (each for each in _files(output) if each.suffix.lower() == ".json"):
            name = file.relative_to(output).with_suffix("").as_posix()
            yield name, Output(str(file))
        return
    if output.suffix.lower() == ".json":
        raise InputError(
            f"{output} is one output. For a folder of sources, give a folder of NAME.json files, "
            "or a .jsonl file with a line for each."
        )
    with output.open("rb") as lines:
        for number, line in enumerate(iter(lambda: lines.readline(MAX_OUTPUT_BYTES + 1), b""), 1):
            if not line.strip():
                continue
            where = Output(str(output), number, lines.tell() - len(line))
            record = members(parse(line, where))
            if "id" not in record:
                raise InputError(f'{where} has no "id". Give each line its source\'s name as "id".')
            if not _is_failure(record) and not _is_answer(record):
                yield str(record["id"]), where


def _is_failure(record: dict[str, Any]) -> bool:
    return "error" in record and record.keys() <= {"id", "error", "seconds"}


def _is_answer(record: dict[str, Any]) -> bool:
    return {"answer", "citations"} <= record.keys()
