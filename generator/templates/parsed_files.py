"""The cache's `parsed/` folder, which keeps what is slow to read from blanks and fonts."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from generator.runtime.atomic import write_whole

_MOST_BYTES = 1 << 26


@dataclass(frozen=True)
class ParsedFiles:
    """What this installation has parsed. It only saves time.

    A name has one file, which is replaced by what has another origin.
    """

    cache: Path
    origin: str  # all that decides the result: the source's hash, the code and its libraries

    def _seal(self, name: str, data: bytes) -> bytes:
        return hashlib.sha256(f"{self.origin} {name} ".encode() + data).digest()

    def load(self, name: str) -> bytes | None:
        """None if the file is missing, damaged or of another origin."""
        try:
            with (self.cache / "parsed" / name).open("rb") as file:
                sealed = file.read(_MOST_BYTES)  # a longer file fails its seal
        except OSError:
            return None
        seal, data = sealed[:32], sealed[32:]
        return data if seal == self._seal(name, data) else None

    def save(self, name: str, data: bytes) -> None:
        with suppress(OSError):
            write_whole(self.cache / "parsed" / name, self._seal(name, data) + data)
