"""Reading a user's file as text, and finding a document's id in a file's name."""

import re
from collections.abc import Iterator
from pathlib import Path

from generator.core.errors import InputError

MAX_FILE_BYTES = 2 << 30
_BLOCK_BYTES = 1 << 20
# What an id may be called, in order of preference and without case or separators.
ID_NAMES = ("id", "documentid", "docid", "questionid", "file", "filename", "path", "document")
_SUFFIXES = re.compile(r"(?:\.(?:pdf|json|png|jpe?g|tiff?|txt|md)){1,3}$")


def bare_id(name: object) -> str:
    """The id in an id, a file name or a path."""
    if type(name) is str and name.isalnum():  # the usual case, and much quicker
        return name.lower()
    return _SUFFIXES.sub("", str(name).strip().lower().replace("\\", "/").rpartition("/")[2])


def read_text(path: Path) -> str:
    return "".join(read_blocks(path))


def read_blocks(path: Path) -> Iterator[str]:
    """Whole lines, a megabyte or so at a time."""
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path} is over {MAX_FILE_BYTES >> 30} GB. Split it into several files.")
    line = 1
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES) + file.readline():
            try:
                text = block.decode("utf-8-sig")
            except UnicodeDecodeError as error:
                line += error.object.count(b"\n", 0, error.start)
                raise InputError(
                    f"{path}, line {line}, is not UTF-8 text. "
                    "Save the file as JSON or CSV in UTF-8."
                ) from None
            line += text.count("\n")
            yield text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
