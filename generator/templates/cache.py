"""The cache folder: blanks under their own names, their parsed pages, and accepted re-posts."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from generator.runtime.atomic import write_whole
from generator.templates.download import NotObtainedError
from generator.templates.pins import Pin

_MOST_PAGE_BYTES = 1 << 26


def read_capped(path: Path, max_bytes: int) -> bytes:
    try:
        if path.stat().st_size > max_bytes:
            raise NotObtainedError(f"it is larger than {max_bytes:,} bytes")
        return path.read_bytes()
    except FileNotFoundError:
        missing = "file" if path.parent.is_dir() else "folder"
        raise NotObtainedError(f"there is no such {missing}") from None
    except OSError as error:
        raise NotObtainedError(f"it cannot be read ({error.strerror})") from error


def _record(cache: Path, pin: Pin, sha256: str) -> Path:
    # Each record is its own file, so runs that share the cache cannot overwrite each other's.
    # The name includes the page and its fingerprint, because only that page was compared.
    return cache / "accepted" / f"{pin.file}.{sha256}.{pin.page}.{pin.fingerprint[:16]}"


def record_accepted(cache: Path, pin: Pin, sha256: str) -> None:
    write_whole(_record(cache, pin, sha256), b"")


def is_accepted(cache: Path, pin: Pin, sha256: str) -> bool:
    try:
        return _record(cache, pin, sha256).is_file()
    except OSError:
        return False


@dataclass(frozen=True)
class ParsedPages:
    """The pages of one cached blank, as this installation parsed them. They only save time.

    A page has one file, which other code or another posting of the blank replaces.
    """

    blank: Path  # in the cache
    origin: str  # all that decides the result: the blank's hash, the code and its libraries

    def _file(self, number: int, first: int) -> Path:
        return self.blank.parent / "parsed" / f"{self.blank.name}.{first}.{number}"

    def _seal(self, number: int, first: int, data: bytes) -> bytes:
        return hashlib.sha256(f"{self.origin} {first} {number} ".encode() + data).digest()

    def load(self, number: int, first: int) -> bytes | None:
        """None if the file is missing, damaged or of another origin."""
        try:
            sealed = read_capped(self._file(number, first), _MOST_PAGE_BYTES)
        except NotObtainedError:
            return None
        seal, data = sealed[:32], sealed[32:]
        return data if seal == self._seal(number, first, data) else None

    def save(self, number: int, first: int, data: bytes) -> None:
        with suppress(OSError):
            if self.blank.is_file():  # a cluster's worker may be on a machine without this cache
                write_whole(self._file(number, first), self._seal(number, first, data) + data)
