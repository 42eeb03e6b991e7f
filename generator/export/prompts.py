"""What a model is told, in the `chat` export and in the Inspect tasks."""

from typing import Any

import msgspec

from generator.store.schemas import Schema

QUESTION = (
    "Answer the question from the documents above. Reply with one JSON object, and nothing "
    'else: {"answer": "a short answer", "citations": ["the name of each file that you used"]}. '
    "Where a document was corrected, amended or sent twice, its latest version counts, once. "
    'If the documents do not answer it, give "answer": null.\n\n'
)
_FIELDS = (
    "Read the pages above, which are of this form: {title}. Reply with one JSON object in the "
    "shape below, and nothing else. The shape gives each field's type, and its box or its label. "
    "A list has an item for each row, in the order printed. Give only what these pages show: "
    "leave out a box that is blank, not ticked, cut off or illegible. Write money as "
    '"-1234.50", a date as "2025-01-31", a ticked box as true, and all else as a string, as '
    "printed. A tax, deduction or withdrawal is positive, even if the page marks it with a minus. "
    "Where a footnote replaces an amount, give the footnote's figure.\n\n"
)


def _shape(node: Schema) -> Any:
    if "items" in node:
        return [_shape(node["items"])]
    if "properties" in node:
        return {name: _shape(child) for name, child in node["properties"].items()}
    box = node.get("x-box")
    place = "/".join(box) if isinstance(box, list) else box
    label = f"box {place}" if place else node.get("title")
    return f"{node.get('x-type')}, {label}"


def fields_prompt(schema: Schema) -> str:
    """It is the same for every document of a form, and far shorter than the schema."""
    return _FIELDS.format(title=schema.get("title")) + msgspec.json.encode(_shape(schema)).decode()
