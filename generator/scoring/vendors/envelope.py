"""What every vendor's response is turned into, and what the readers share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = Mapping[str, Any]
# Left, top, right and bottom: in fractions of the page, or in points where a number is above 1.
Bounds: TypeAlias = tuple[float, float, float, float]


class VendorValue(NamedTuple):
    name: str  # the vendor's, as `StateTaxInfos.0.State`, or `Box2b[totalDistribution]` for a tick
    value: Any  # the vendor's typed value where it gives one, and otherwise the text
    text: str | None = None  # what it read on the page, if it says so
    page: int | None = None  # from 1
    bounds: Bounds | None = None
    confidence: float | None = None  # from 0 to 1
    is_part: bool = False  # whether the bounds are a larger block's, such as an address's


class VendorDocument(NamedTuple):
    """A statement, one copy of it, or one page of it. A name may repeat, and blanks are absent."""

    kind: str | None  # the vendor's document type
    pages: tuple[int, ...]
    values: list[VendorValue]


class Response(NamedTuple):
    vendor: str  # as its module and its file of names are called; "" if an error does not tell
    documents: list[VendorDocument]
    error: str | None = None  # beside documents, it says that some are missing
    under: tuple[str, ...] = ()  # the members of the outermost object that held it
    beside: tuple[str, ...] = ()  # the paths of what else those members held


@cache
def _snake_case(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()


def member(data: Json | None, name: str) -> Any:
    """By its name in the REST API, or in snake case as the Python SDKs write it."""
    if not data:
        return None
    value = data.get(name)
    return data.get(_snake_case(name)) if value is None else value


def is_given(value: object) -> bool:
    return value is not None and value != ""


def around(xs: Sequence[Any], ys: Sequence[Any], across: float = 1, down: float = 1) -> Bounds:
    """The bounds of these corners, multiplied by `across` and `down`."""
    xs, ys = list(map(float, xs)), list(map(float, ys))
    return min(xs) * across, min(ys) * down, max(xs) * across, max(ys) * down


def edges(left: Any, top: Any, width: Any, height: Any) -> Bounds:
    return float(left), float(top), float(left) + float(width), float(top) + float(height)


def enclosing(boxes: Sequence[Bounds]) -> Bounds | None:
    xs, ys = [x for box in boxes for x in box[::2]], [y for box in boxes for y in box[1::2]]
    return around(xs, ys) if boxes else None


def fraction(confidence: Any, whole: int = 1) -> float | None:
    return None if confidence is None else float(confidence) / whole


def pages_of(values: Iterable[VendorValue]) -> tuple[int, ...]:
    return tuple(sorted({value.page for value in values if value.page}))


def error_text(error: object) -> str:
    """A service's error object as "code: message"."""
    if not isinstance(error, Mapping):
        return str(error)
    parts = {str(name).lower(): part for name, part in error.items()}
    said = [str(parts[name]) for name in ("code", "message") if parts.get(name)]
    inner = parts.get("innererror")
    return ": ".join([*said, *([error_text(inner)] if inner else [])]) or str(error)
