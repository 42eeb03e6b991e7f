"""Google Document AI: a `Document`, in camel case or snake case. It states no document type."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from generator.scoring.vendors.envelope import (
    Bounds,
    Json,
    Response,
    VendorDocument,
    VendorValue,
    around,
    error_text,
    fraction,
    is_given,
    member,
    pages_of,
)

MARKERS = frozenset({"entities", "mimeType", "mime_type", "shardInfo", "shard_info", "uri"})
_ENTITY_MEMBERS = {
    "mentionText": str,
    "textAnchor": dict,
    "pageAnchor": dict,
    "normalizedValue": dict,
    "properties": list,
}


def read(data: Json) -> Response | None:
    if not _is_document(data):
        return None
    values = list(_values(data.get("entities") or (), "", data))
    error = data.get("error")
    # The SDK writes an error of code 0 where there was none.
    failed = isinstance(error, Mapping) and (error.get("code") or error.get("message"))
    nothing = None if values else "The processor found no entities."
    return Response("google", _by_page(values), error_text(error) if failed else nothing)


def _by_page(values: Sequence[VendorValue]) -> list[VendorDocument]:
    """A processor does not split a packet. A row stays whole, on the page where it starts."""
    first = min(pages_of(values), default=None)
    starts: dict[str, int | None] = {}
    pages: dict[int | None, list[VendorValue]] = {}
    for value in values:
        page, row = value.page or first, value.name.rpartition(".")[0]
        pages.setdefault(starts.setdefault(row, page) if row else page, []).append(value)
    return [VendorDocument(None, (page,) if page else (), its) for page, its in pages.items()]


def _is_document(data: Json) -> bool:
    """Anyone's JSON may have `entities` or a `uri`."""
    entities = data.get("entities")
    if not entities:
        pages = data.get("pages")
        page = pages[0] if isinstance(pages, list) and pages else None
        is_laid_out = isinstance(page, dict) and ("dimension" in page or "layout" in page)
        return ("text" in data and is_laid_out) or member(data, "entityRelations") is not None
    return isinstance(entities, list) and any(
        (value := member(entity, name)) and isinstance(value, shape)
        for entity in entities
        if isinstance(entity, Mapping)
        for name, shape in _ENTITY_MEMBERS.items()
    )


def _values(entities: Sequence[Json], prefix: str, document: Json) -> Iterator[VendorValue]:
    rows: Counter[str] = Counter()
    for entity in entities:
        kind = str(entity.get("type") or entity.get("type_") or "")
        # A property's type may repeat its parent's: `line_item/amount`.
        name = prefix + (kind.rpartition("/")[2] if prefix else kind)
        if children := entity.get("properties"):
            yield from _values(children, f"{name}.{rows[name]}.", document)
            rows[name] += 1
            continue
        text = member(entity, "mentionText") or _anchored(member(entity, "textAnchor"), document)
        typed = _typed(member(entity, "normalizedValue"), text)
        if is_given(value := text if typed is None else typed):
            # Protocol buffers cannot tell a confidence of 0 from none.
            confidence = fraction(entity.get("confidence") or None)
            yield VendorValue(name, value, text or None, *_place(entity, document), confidence)


def _anchored(anchor: Json | None, document: Json) -> str:
    whole = document.get("text") or ""
    pieces = (
        whole[int(member(each, "startIndex") or 0) : int(member(each, "endIndex") or 0)]
        for each in member(anchor, "textSegments") or ()
    )
    return str(member(anchor, "content") or "".join(pieces)).strip()


def _typed(normalised: Json | None, text: str) -> Any:
    """A normalised name or address may come from Google's own records, so the text goes first."""
    if (ticked := member(normalised, "booleanValue")) is not None:
        return ticked
    if (money := member(normalised, "moneyValue")) is not None:
        nanos = Decimal(money.get("nanos") or 0).scaleb(-9)
        return f"{(int(money.get('units') or 0) + nanos).normalize():f}"
    day = member(normalised, "dateValue")
    if day and all(day.get(part) for part in ("year", "month", "day")):
        return f"{int(day['year']):04}-{int(day['month']):02}-{int(day['day']):02}"
    if text:
        return None
    others = (member(normalised, name) for name in ("text", "floatValue", "integerValue"))
    return next(filter(is_given, others), None)


def _place(entity: Json, document: Json) -> tuple[int | None, Bounds | None]:
    """Pages count from 0 here, and a 0 is left out wherever it would stand."""
    references = member(member(entity, "pageAnchor"), "pageRefs")
    if not references:
        return None, None
    index, pages = int(references[0].get("page") or 0), document.get("pages") or ()
    page = pages[index] if index < len(pages) else {}
    number = int(member(page, "pageNumber") or index + 1)
    outline, size = member(references[0], "boundingPoly"), page.get("dimension") or {}
    if corners := member(outline, "normalizedVertices"):
        across = down = 1.0
    elif (corners := member(outline, "vertices")) and size.get("width") and size.get("height"):
        across, down = 1 / float(size["width"]), 1 / float(size["height"])
    else:
        return number, None
    xs, ys = ([corner.get(axis) or 0 for corner in corners] for axis in "xy")
    return number, around(xs, ys, across, down)
