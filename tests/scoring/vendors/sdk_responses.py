"""Responses built through the vendors' own types. Each takes a `Page` for each document."""

import json
from functools import cache

import pytest

from generator.core.geometry import Rect
from tests.scoring.vendors import true_names
from tests.scoring.vendors.true_names import Read

CONFIDENCE = 0.75  # exact in float32
ADDRESS = {"street_address": "street", "city": "city", "state": "state", "postal_code": "zip"}


def _nested(pairs):
    tree = {}
    for name, read in pairs:
        if read:
            *groups, last = name.split(".")
            node = tree
            for group in groups:
                node = node.setdefault(group, {})
            node[last] = read
    return tree


def _is_array(node):
    return all(name.isdigit() for name in node)


def _azure_value(read, page, models):
    if read.type in ("issuer", "recipient"):
        # Azure takes some addresses apart, and gives only the text of others.
        parts = {theirs: page(f"issuer.{ours}").text for theirs, ours in ADDRESS.items()}
        address = models.AddressValue(**parts if read.type == "issuer" else {})
        return {"type": "address", "value_address": address}
    if read.type in ("money", "number"):
        return {"type": "number", "value_number": float(read.value)}
    if read.type == "date" and read.value[0].isdigit():
        return {"type": "date", "value_date": read.value}
    if read.type == "checkbox":
        return {"type": "boolean", "value_boolean": True}
    if read.type == "group":
        return {"type": "selectionGroup", "value_selection_group": read.value}
    return {"type": "string", "value_string": read.value}


def azure(*pages, unit="inch"):
    """The SDK's `AnalyzeResult.as_dict()`."""
    models = pytest.importorskip("azure.ai.documentintelligence.models")
    scale = 1 / 72 if unit == "inch" else 200 / 72
    sizes = {n: (w * scale, h * scale) for page in pages for n, (w, h) in page.sizes.items()}

    def region(number, rect):
        width, height = sizes[number]
        corners = [each for x, y in rect.quad for each in (x * width, y * height)]
        return models.BoundingRegion(page_number=number, polygon=corners)

    def field(node, page):
        if isinstance(node, Read):
            return models.DocumentField(
                content=node.text,
                bounding_regions=[region(node.page, node.rect)],
                confidence=CONFIDENCE,
                **_azure_value(node, page, models),
            )
        children = {name: field(child, page) for name, child in node.items()}
        if _is_array(node):
            return models.DocumentField(type="array", value_array=list(children.values()))
        return models.DocumentField(type="object", value_object=children)

    def document(page):
        name = page.key.form.replace("-", "").upper().replace("CONSOLIDATED", "COMBO")
        tree = _nested(true_names.azure_pairs(page))
        return models.AnalyzedDocument(
            doc_type=f"tax.us.{name.replace('W', 'w')}.2023",
            bounding_regions=[region(number, Rect(0, 0, 1, 1)) for number in page.sizes],
            fields={name: field(node, page) for name, node in tree.items()},
            spans=[],
            confidence=1,
        )

    return models.AnalyzeResult(
        api_version="2024-11-30",
        model_id="prebuilt-tax.us",
        string_index_type="textElements",
        content="",
        pages=[
            models.DocumentPage(page_number=number, width=width, height=height, unit=unit, spans=[])
            for number, (width, height) in sizes.items()
        ],
        documents=list(map(document, pages)),
    ).as_dict()


def google(*pages, snake_case=False):
    """One `Document` for all of them, as `to_json` or `to_dict` writes it."""
    types = pytest.importorskip("google.cloud.documentai")
    count = max(number for page in pages for number in page.sizes)

    def entity(name, read):
        corners = [{"x": x, "y": y} for x, y in read.rect.quad]
        place = {"page": read.page - 1, "bounding_poly": {"normalized_vertices": corners}}
        typed = None
        if read.type == "money":
            units, cents = read.value.split(".")
            typed = {"money_value": {"units": int(units), "nanos": int(cents) * 10**7}}
        return types.Document.Entity(
            type_=name,
            mention_text=read.text,
            confidence=CONFIDENCE,
            page_anchor={"page_refs": [place]},
            normalized_value=typed,
        )

    size = {"width": 1700, "height": 2200, "unit": "pixels"}
    pairs = (pair for page in pages for pair in true_names.google_pairs(page))
    document = types.Document(
        text="Form",
        pages=[{"page_number": number + 1, "dimension": size} for number in range(count)],
        entities=[entity(name, read) for name, read in pairs if read],
    )
    if snake_case:
        return types.Document.to_dict(document)
    return json.loads(types.Document.to_json(document))


@cache
def _lending_shape():
    session = pytest.importorskip("botocore.session").get_session()
    return session.get_service_model("textract").operation_model("GetLendingAnalysis").output_shape


def valid_for_textract(response):
    shape = _lending_shape()
    pytest.importorskip("botocore.validate").validate_parameters(response, shape)
    return response


def _detection(read):
    left, top, right, bottom = read.rect
    box = {"Left": left, "Top": top, "Width": right - left, "Height": bottom - top}
    said = {"SelectionStatus": "SELECTED"} if read.value is True else {"Text": read.text}
    return said | {"Geometry": {"BoundingBox": box}, "Confidence": CONFIDENCE * 100}


def textract(*pages):
    """A result for each page of the file. Copies on one page repeat their names."""
    fields, kinds = {number: [] for page in pages for number in page.sizes}, {}
    for page in pages:
        for name, read in true_names.textract_pairs(page):
            if read:
                fields[read.page].append({"Type": name, "ValueDetections": [_detection(read)]})
                kinds[read.page] = page.key.form.upper().replace("-", "_")
    results = [
        {
            "Page": number,
            "PageClassification": {
                "PageType": [{"Value": kinds.get(number, "UNCLASSIFIED"), "Confidence": 99.0}],
                "PageNumber": [{"Value": "undetected", "Confidence": 100.0}],
            },
            "Extractions": [{"LendingDocument": {"LendingFields": found}}] if found else [],
        }
        for number, found in fields.items()
    ]
    about = {"DocumentMetadata": {"Pages": len(fields)}, "JobStatus": "SUCCEEDED"}
    return valid_for_textract(about | {"Results": results})


def bedrock(*pages):
    """The custom output, or a list of them. No SDK has a type for it: it is a file in S3."""

    def value(read):
        return float(read.value) if read.type == "money" else read.value

    def note(read):
        left, top, right, bottom = read.rect
        box = {"left": left, "top": top, "width": right - left, "height": bottom - top}
        place = [{"boundingBox": box, "page": read.page}]
        return {"success": True, "confidence": CONFIDENCE, "geometry": place, "value": value(read)}

    def mapped(node, leaf):
        if isinstance(node, Read):
            return leaf(node)
        children = {name: mapped(child, leaf) for name, child in node.items()}
        return list(children.values()) if _is_array(node) else children

    def output(page):
        tree = _nested(true_names.bedrock_pairs(page))
        name = "W2-Form" if page.key.form == "w-2" else f"Form-{page.key.form.upper()}"
        return {
            "matched_blueprint": {"name": name, "confidence": 1},
            "split_document": {"page_indices": [number - 1 for number in page.sizes]},
            "inference_result": mapped(tree, value),
            "explainability_info": [mapped(tree, note)],
        }

    return list(map(output, pages)) if pages[1:] else output(pages[0])


_USUAL = ["w-2", "1099-int", "1099-div", "1099-nec", "1099-misc"]
# By builder, the forms that it knows.
FORMS = {
    azure: [*_USUAL, "1099-r", "1098", "1099-consolidated"],
    google: _USUAL,
    textract: ["w-2", "1099-div"],
    bedrock: ["w-2", "1099-int", "1099-misc"],
}
