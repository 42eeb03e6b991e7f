"""Azure Document Intelligence: the REST response, and the SDKs' `as_dict()` and `to_dict()`."""

from collections.abc import Iterator, Mapping
from itertools import islice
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

MARKERS = frozenset(
    {"analyzeResult", "analyze_result", "modelId", "model_id", "docType", "doc_type"}
    | {"createdDateTime", "created_date_time", "fields"}
)
_FIELD_MEMBERS = frozenset(
    {"boundingRegions", "valueString", "valueNumber", "valueObject", "valueArray"}
    | {"bounding_regions", "value_string", "value_number", "value_object", "value_array"}
)
_POINTS_PER_INCH = 72
_MAX_INCHES = 17  # the largest page that Azure takes
_ADDRESS_PARTS = ("city", "state", "postalCode")


def read(data: Json) -> Response | None:
    result = member(data, "analyzeResult")
    if result is None and member(data, "createdDateTime") and "status" in data:
        error = data.get("error")
        unfinished = f"The analysis has no result: its status is {data['status']}."
        return Response("azure", [], error_text(error) if error else unfinished)
    if result is None and _is_document(data):
        return Response("azure", [_document(data, {})])
    if result is None and not _is_result(data):
        return None
    result = data if result is None else result
    pages = {int(member(page, "pageNumber") or 1): page for page in result.get("pages") or ()}
    documents = [_document(each, pages) for each in result.get("documents") or ()]
    nothing = f"The model {member(result, 'modelId')} found no document with fields."
    return Response("azure", documents, None if documents else nothing)


def _is_result(data: Json) -> bool:
    """Anyone's JSON may have a `model_id`."""
    if not member(data, "modelId"):
        return False
    documents = data.get("documents")
    if isinstance(documents, list) and documents:
        first = documents[0]
        is_versioned = member(data, "apiVersion") and "pages" in data
        return isinstance(first, dict) and bool(
            _is_document(first) or (is_versioned and member(first, "docType"))
        )
    return bool(member(data, "apiVersion")) and ("pages" in data or "content" in data)


def _is_document(data: Json) -> bool:
    """Anyone's JSON may have a `doc_type` and `fields`, but not fields that are written so."""
    fields, is_typed = data.get("fields"), bool(member(data, "docType"))
    if not fields or not isinstance(fields, dict):
        return is_typed and "spans" in data
    return any(
        isinstance(field, dict) and not _FIELD_MEMBERS.isdisjoint(field)
        for field in islice(fields.values(), None if is_typed else 1)
    ) or (is_typed and "spans" in data)


def _document(document: Json, pages: Mapping[int, Json]) -> VendorDocument:
    values = [
        value
        for name, field in (document.get("fields") or {}).items()
        for value in _values(name.strip(), field, pages)
    ]
    regions = member(document, "boundingRegions") or ()
    numbers = tuple(sorted({int(member(region, "pageNumber") or 1) for region in regions}))
    return VendorDocument(member(document, "docType"), numbers or pages_of(values), values)


def _typed(field: Json) -> tuple[str, Any]:
    """A field's type, in lower case, and its value of that type."""
    kind = str(field.get("type") or field.get("value_type") or field.get("kind") or "").lower()
    for name, value in field.items():
        if value is None or name == "value_type":
            continue
        if name in ("value", "values", "properties"):  # as the older SDKs have it
            return kind, value
        if name.startswith("value"):
            return name.removeprefix("value").replace("_", "").lower(), value
    return kind, None


def _values(name: str, field: Json | None, pages: Mapping[int, Json]) -> Iterator[VendorValue]:
    if not field:
        return
    kind, typed = _typed(field)
    if kind in ("object", "dictionary", "array", "list"):
        children = typed.items() if isinstance(typed, Mapping) else enumerate(typed or ())
        for part, child in children:
            yield from _values(f"{name}.{part}".strip(), child, pages)
        return
    text, confidence = field.get("content"), fraction(field.get("confidence"))
    page, bounds = _place(field, pages)
    if kind == "selectiongroup":
        for choice in typed or ():
            yield VendorValue(f"{name}[{choice}]", True, None, page, bounds, confidence, True)
        return
    if kind == "address":
        parts = _address(typed)
        # An address that Azure took apart only in part is better read from its text.
        if len(parts) > len(_ADDRESS_PARTS) or not text:
            for part, value in parts.items():
                yield VendorValue(f"{name}.{part}", value, None, page, bounds, confidence, True)
            return
        typed = None
    elif kind == "currency":
        typed = member(typed, "amount")
    if is_given(value := typed if is_given(typed) else text):
        yield VendorValue(name, value, text, page, bounds, confidence)


def _address(address: Json | None) -> dict[str, Any]:
    pieces = [member(address, name) for name in ("houseNumber", "road", "poBox")]
    street = member(address, "streetAddress") or " ".join(filter(None, pieces))
    unit = member(address, "unit")
    if street and unit and f" {unit} " not in f" {street} ".replace(",", " "):
        street += f" {unit}"
    parts = {"streetAddress": street} | {name: member(address, name) for name in _ADDRESS_PARTS}
    return {name: part for name, part in parts.items() if part}


def _place(field: Json, pages: Mapping[int, Json]) -> tuple[int | None, Bounds | None]:
    regions = member(field, "boundingRegions")
    if not regions:
        return None, None
    number = int(member(regions[0], "pageNumber") or 1)
    corners = [
        coordinate
        for region in regions
        if int(member(region, "pageNumber") or 1) == number
        for point in region.get("polygon") or member(region, "boundingBox") or ()
        for coordinate in ((point["x"], point["y"]) if isinstance(point, Mapping) else (point,))
    ]
    if not corners:
        return number, None
    xs, ys, page = corners[::2], corners[1::2], pages.get(number, {})
    if page.get("unit") != "inch" and page.get("width") and page.get("height"):
        return number, around(xs, ys, 1 / float(page["width"]), 1 / float(page["height"]))
    # Without the page's size, pixels cannot be placed.
    in_inches = page.get("unit") == "inch" or max(map(float, corners)) <= _MAX_INCHES
    return number, around(xs, ys, _POINTS_PER_INCH, _POINTS_PER_INCH) if in_inches else None
