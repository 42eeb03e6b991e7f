"""Amazon Bedrock Data Automation: a blueprint's custom output for one document."""

from collections.abc import Iterator, Mapping
from typing import Any

from generator.scoring.vendors.envelope import (
    Bounds,
    Json,
    Response,
    VendorDocument,
    VendorValue,
    edges,
    enclosing,
    fraction,
    is_given,
    member,
    pages_of,
)

MARKERS = frozenset({"inference_result", "matched_blueprint", "errorType", "customOutputStatus"})


def read(data: Json) -> Response | None:
    if "errorType" in data and "errorMessage" in data:
        return Response("bedrock", [], f"{data['errorType']}: {data['errorMessage']}")
    if data.get("customOutputStatus") == "NO_MATCH":
        return Response("bedrock", [], "No blueprint matched.")
    if "inference_result" not in data and "matched_blueprint" not in data:
        return None
    explained = data.get("explainability_info") or []
    notes = {
        name: note
        for each in (explained if isinstance(explained, list) else [explained])
        for name, note in each.items()
    }
    values = [
        value
        for name, given in (data.get("inference_result") or {}).items()
        for value in _values(name, given, notes.get(name))
    ]
    kind = member(data.get("matched_blueprint"), "name")
    indices = member(data.get("split_document"), "page_indices") or ()
    pages = tuple(int(index) + 1 for index in indices)
    document = VendorDocument(
        kind or member(data.get("document_class"), "type"), pages or pages_of(values), values
    )
    return Response("bedrock", [document])


def _values(name: str, given: Any, note: Any) -> Iterator[VendorValue]:
    """`note` has the shape of `given`, with a confidence and a place for each value."""
    if isinstance(given, Mapping | list):
        notes = dict(enumerate(note)) if isinstance(note, list) else note or {}
        for part, child in given.items() if isinstance(given, Mapping) else enumerate(given):
            yield from _values(f"{name}.{part}", child, notes.get(part))
    elif is_given(given):
        confidence = fraction(member(note, "confidence"))
        yield VendorValue(name, given, None, *_place(member(note, "geometry")), confidence)


def _place(geometry: list[Json] | None) -> tuple[int | None, Bounds | None]:
    """A value of several lines has a box for each."""
    if not geometry:
        return None, None
    page = geometry[0].get("page")
    on_page = (member(each, "boundingBox") for each in geometry if each.get("page") == page)
    boxes = [edges(b["left"], b["top"], b["width"], b["height"]) for b in on_page if b]
    return int(page) if page else None, enclosing(boxes)
