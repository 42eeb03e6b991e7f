"""Amazon Textract: the result of AnalyzeLending, which has one document for each page."""

from collections.abc import Iterator

from generator.scoring.vendors.envelope import (
    Bounds,
    Json,
    Response,
    VendorDocument,
    VendorValue,
    around,
    edges,
    fraction,
    is_given,
)

MARKERS = frozenset(
    {"JobStatus", "DocumentMetadata", "AnalyzeLendingModelVersion", "PageClassification", "Results"}
)
MORE_PAGES = "The response has a NextToken, so pages are missing. Save a list of all its parts."
_PERCENT = 100


def read(data: Json) -> Response | None:
    if "PageClassification" in data:  # as Textract writes each page to S3
        return Response("textract", [_document(data)])
    results = data.get("Results") or ()
    if (MARKERS - {"Results"}).isdisjoint(data) and not _are_pages(results):
        return None
    return Response("textract", [_document(result) for result in results], _error(data))


def _are_pages(results: object) -> bool:
    """Anyone's JSON may have `Results`."""
    return isinstance(results, list) and any(
        isinstance(result, dict) and "Extractions" in result for result in results
    )


def _error(data: Json) -> str | None:
    status = str(data.get("JobStatus") or "SUCCEEDED").strip().upper()
    if status != "SUCCEEDED":
        codes = (str(warning.get("ErrorCode")) for warning in data.get("Warnings") or ())
        return ": ".join(filter(None, [status, data.get("StatusMessage"), *codes]))
    if not data.get("Results"):
        return "The response has no Results. Of Textract's APIs, only AnalyzeLending names fields."
    return MORE_PAGES if data.get("NextToken") else None


def _document(result: Json) -> VendorDocument:
    page = int(result.get("Page") or 1)
    kinds = (result.get("PageClassification") or {}).get("PageType") or [{}]
    likeliest = max(kinds, key=lambda kind: float(kind.get("Confidence") or 0))
    values = [
        _value(name, detection, page)
        for extraction in result.get("Extractions") or ()
        for name, detection in _detections(extraction)
        if is_given(detection.get("Text")) or detection.get("SelectionStatus")
    ]
    return VendorDocument(likeliest.get("Value"), (page,), values)


def _detections(extraction: Json) -> Iterator[tuple[str, Json]]:
    """Textract hands identity cards and receipts to its other models, whose shape differs."""
    for field in (extraction.get("LendingDocument") or {}).get("LendingFields") or ():
        name = field.get("Type") or (field.get("KeyDetection") or {}).get("Text") or "OTHER"
        yield from ((name, detection) for detection in field.get("ValueDetections") or ())
    for model, fields in (
        ("IdentityDocument", "IdentityDocumentFields"),
        ("ExpenseDocument", "SummaryFields"),
    ):
        for field in (extraction.get(model) or {}).get(fields) or ():
            yield f"{model}.{field['Type']['Text']}", field.get("ValueDetection") or {}


def _value(name: str, detection: Json, page: int) -> VendorValue:
    text, confidence = detection.get("Text"), fraction(detection.get("Confidence"), _PERCENT)
    value = detection.get("SelectionStatus") or text
    if value in ("SELECTED", "NOT_SELECTED"):
        value, text = value == "SELECTED", None
    return VendorValue(name, value, text, page, _bounds(detection), confidence)


def _bounds(detection: Json) -> Bounds | None:
    geometry = detection.get("Geometry") or {}
    if box := geometry.get("BoundingBox"):
        return edges(box["Left"], box["Top"], box["Width"], box["Height"])
    corners = geometry.get("Polygon")
    return around([c["X"] for c in corners], [c["Y"] for c in corners]) if corners else None
