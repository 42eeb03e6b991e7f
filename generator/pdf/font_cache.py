"""Keeping what is parsed from a font in the cache folder, since fontTools is slow to give it."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from generator.pdf.faces import Face
from generator.templates.parsed_files import ParsedFiles

T = TypeVar("T")

_files: ParsedFiles | None = None


def keep_fonts_in(files: ParsedFiles | None) -> None:
    """For the whole process, as fonts are. It decides only how soon a font is ready."""
    global _files
    _files = files


def kept(face: Face, part: str, kind: type[T], parse: Callable[[], T]) -> T:
    files, name = _files, f"{face.file}.{face.weight or 0}.{part}"
    data = files.load(name) if files else None
    if data is None:
        data = msgspec.msgpack.encode(parse())
        if files:
            files.save(name, data)
    # What was just parsed is decoded too, so it cannot differ from what was kept.
    return msgspec.msgpack.decode(data, type=kind)
