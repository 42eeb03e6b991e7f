"""One page of a source, whatever kind of file it came from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.core.errors import InputError

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from pypdfium2 import PdfDocument

MAX_PAGES = 2000


@dataclass(frozen=True, slots=True)
class SourcePage:
    text: str
    picture: "Callable[[], NDArray[Any]] | None" = None
    image_share: float = 0  # how much of the page images cover
    outlines: bool = False  # shapes that may be lettering
    # The open PDF and the page's index in it, for comparing its text with its print.
    pdf: "tuple[PdfDocument, int] | None" = None


def over_limit(file: Path, limit: str) -> InputError:
    return InputError(f"{file} is over the limit of {limit}. Split or shrink it.")
