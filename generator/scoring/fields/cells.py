"""One predicted document under the key's names."""

from typing import Any, NamedTuple

from generator.core.errors import InputError
from generator.scoring.outcomes import NameMatch

MAX_DEPTH = 32
# Members beside a `value` that only say where it is, how it is printed or how sure it is.
ANNOTATIONS = frozenset({
    "value", "confidence", "page", "bbox", "quad", "marks", "block", "type", "text", "raw",
    "content", "printed", "accept", "unreadable", "box", "line", "label", "source", "isempty",
    "eithersign",
})  # fmt: skip


class Cells(NamedTuple):
    """Rows are not yet in the key's order."""

    values: dict[str, object]
    # For a value given as an object, its page, box and so on. `block` is true where that is the
    # place of more than this value, such as a whole address.
    places: dict[str, dict[str, Any]]
    unknown: list[str]
    matched: list[NameMatch]
    held: frozenset[str] = frozenset()  # the tables whose rows it names, which stay where they are


def too_deep(where: str) -> InputError:
    return InputError(f"{where}, is nested more than {MAX_DEPTH} deep. Flatten its fields.")
