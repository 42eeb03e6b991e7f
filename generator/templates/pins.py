"""What the project knows of a blank form before it has the file."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# Files under irs-pdf/ are overwritten with each revision; these keep their revision.
IRS_PRIOR = "https://www.irs.gov/pub/irs-prior/"


@dataclass(frozen=True)
class Pin:
    """One revision of a fillable PDF, and the page of it that documents are drawn on."""

    file: str
    sha256: tuple[str, ...]  # every known posting of the revision
    page: int  # the recipient's copy, from 0
    fingerprint: str  # `acroform.fingerprint` of that page
    confirmed: bool = True  # someone else has published the same hash for the URL
    url: str | None = None  # filled in with the irs-prior URL of `file`, unless `path` is given
    path: Path | None = None  # a local blank: never downloaded, but checked like any other
    more_pages: tuple[int, ...] = ()  # the rest of a form of several; the fingerprint covers them

    @property
    def pages(self) -> tuple[int, ...]:
        return (self.page, *self.more_pages)

    def __post_init__(self) -> None:
        if self.file in ("", "..") or Path(self.file).name != self.file:
            raise ValueError(f"A pin's file is a name without a folder, not {self.file!r}.")
        if not self.sha256 or any(len(digest) != 64 for digest in self.sha256):
            raise ValueError(f"The pin of {self.file} needs a tuple of SHA-256 digests in hex.")
        if self.url is None and self.path is None:
            object.__setattr__(self, "url", IRS_PRIOR + self.file)


@cache
def _irs_pins() -> dict[str, Pin]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {
        file: Pin(file, **row | {key: tuple(row.get(key, ())) for key in ("sha256", "more_pages")})
        for file, row in table.items()
    }


def irs_pin(file: str) -> Pin:
    """One of the blanks in `pins.toml`."""
    return _irs_pins()[file]
