"""The values in an extraction service's or a chat API's response, without its envelope."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from generator.core.errors import InputError
from generator.fidelity_check.claims import claim_of
from generator.scoring.inputs.lenient_json import Members, as_written
from generator.scoring.inputs.records import open_record
from generator.scoring.vendors.envelope import VendorValue
from generator.scoring.vendors.responses import read_response

# Their values are the vendor's own codes, such as `shortTermBasisReportedToIRS`.
_CLASSIFICATION = re.compile(
    r"(?:IdentityDocument\.ID_TYPE|Summary\.\d+\.Category|\.BasisStatus)\Z"
)
# The member that holds a model's reply, and those beside it that tell a chat API's response.
_CHAT_APIS = {
    "choices": ("object", "system_fingerprint"),
    "content": ("stop_reason",),
    "candidates": ("usageMetadata", "usage_metadata", "modelVersion", "model_version"),
    "output": ("parallel_tool_calls", "stopReason"),
}


def vendor_values(tree: Any, where: str, show_error: bool) -> list[tuple[str, Any]] | None:
    """Each value after its dotted name, or None if the tree holds no vendor's response."""
    if (response := read_response(_plain(tree), where)) is None:
        return None
    if not response.documents:
        said = f": {response.error}" if show_error else ". --show-values prints its message."
        raise InputError(f"{where} is a service's error, or a response with no named fields{said}")
    several = len(response.documents) > 1
    return [
        (f"documents.{number}.{name}" if several else name, value)
        for number, document in enumerate(response.documents)
        for each in document.values
        for name, value in _claimed(each)
    ]


def without_chat_envelope(tree: Any, where: str) -> Any:
    """The JSON that the model wrote, if the tree is a chat API's response."""
    record = dict(tree) if isinstance(tree, Members) else {}
    for holder, markers in _CHAT_APIS.items():
        if isinstance(record.get(holder), list) and not record.keys().isdisjoint(markers):
            opened = open_record({holder: _plain(record[holder])})
            if not (body := opened.get("fields") or opened.get("documents")):
                raise InputError(f"{where} is a model's reply with no whole JSON. Ask it again.")
            return as_written(json.dumps(body, default=str), where)
    return tree


def _claimed(each: VendorValue) -> Iterator[tuple[str, Any]]:
    """The typed value, and the text that was read if that says something else."""
    value = None if _CLASSIFICATION.search(each.name) else each.value
    if type(value) in (int, float):
        value = Decimal(str(value))
    yield each.name, value if isinstance(value, str | Decimal) else None
    typed, read = claim_of(value), claim_of(each.text)
    if typed and read and not typed.says_the_same(read):
        yield f"{each.name}.text", each.text


def _plain(tree: Any) -> Any:
    if isinstance(tree, Members):
        return {name: _plain(child) for name, child in tree}
    return list(map(_plain, tree)) if isinstance(tree, list) else tree
