"""The cache folder: blanks under their own names, their parsed pages, and accepted re-posts."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from generator.runtime.atomic import write_whole
from generator.templates.download import NotObtainedError
from generator.templates.parsed_files import ParsedFiles
from generator.templates.pins import Pin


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
    """The parsed pages of one cached blank."""

    blank: Path  # in the cache
    origin: str

    @property
    def _files(self) -> ParsedFiles:
        return ParsedFiles(self.blank.parent, self.origin)

    def load(self, number: int, first: int) -> bytes | None:
        return self._files.load(f"{self.blank.name}.{first}.{number}")

    def save(self, number: int, first: int, data: bytes) -> None:
        with suppress(OSError):
            if self.blank.is_file():  # a cluster's worker may be on a machine without this cache
                self._files.save(f"{self.blank.name}.{first}.{number}", data)
