"""Finding a vendor's response in some JSON, whatever it is wrapped in."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from generator.core.errors import InputError
from generator.scoring.vendors import azure, bedrock, google, textract
from generator.scoring.vendors.envelope import Json, Response, error_text, is_given

_READERS = {"azure": azure, "google": google, "textract": textract, "bedrock": bedrock}
_ERROR_MARKERS = frozenset({"error", "Error", "__type"})
_MARKERS = _ERROR_MARKERS.union(*(reader.MARKERS for reader in _READERS.values()))
# In a large object below the top, only these are opened. To search every field would slow all
# other predictions.
_WRAPPERS = frozenset(
    {"fields", "documents", "document", "response", "result", "results", "output", "data", "body"}
    | {"outputSegments", "customOutput"}
)
# What vendors send beside a response's body.
ABOUT_THE_CALL = frozenset(
    {"humanReviewStatus", "human_review_status", "semanticModality", "ResponseMetadata", "status"}
    | {"customOutputStatus", "standardOutput"}
)
_SIGNS = _MARKERS | _WRAPPERS
_MAX_WRAPPERS = 6
_FEW_MEMBERS = 4
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError, ArithmeticError, RecursionError)


def read_response(data: object, where: str = "The output") -> Response | None:
    """The documents in a vendor's response, or None if `data` holds no response.

    `data` is parsed JSON. The response may stand under any member of it, as an object or as a
    string, and may be a list of parts. `where` names it in the error for a malformed response.
    """
    if isinstance(data, dict) and _is_plain(data):
        return None
    parts = list(_parts(data, where, 0))
    if len(parts) < 2:
        return parts[0] if parts else None
    vendors = {part.vendor for part in parts} - {""}
    if len(vendors) > 1:
        names = " and ".join(sorted(vendors))
        raise InputError(f"{where} holds responses of {names}. Give each vendor its own file.")
    documents = [document for part in parts for document in part.documents]
    errors = [part.error for part in parts[:-1] if part.error != textract.MORE_PAGES]
    error = next(filter(None, [*errors, parts[-1].error]), None)
    under = tuple(name for part in parts for name in part.under)
    beside = tuple(dict.fromkeys(path for part in parts for path in part.beside))
    return Response(min(vendors, default=""), documents, error, under, beside)


def _is_plain(data: Json) -> bool:
    """A quick test for the commonest prediction: an id, and fields that start with a bare value."""
    fields = data.get("fields")
    if len(data) > 2 or "id" not in data or not isinstance(fields, dict):
        return False
    is_bare = not isinstance(next(iter(fields.values()), None), dict)
    return is_bare and len(fields) > _FEW_MEMBERS and _SIGNS.isdisjoint(fields)


def _parts(data: Any, where: str, depth: int) -> Iterator[Response]:
    if depth > _MAX_WRAPPERS:
        return
    if isinstance(data, str):
        data = _parsed(data)
    if isinstance(data, list):
        yield from _among(dict(enumerate(data)), range(len(data)), where, depth)
    elif isinstance(data, dict):
        if not _MARKERS.isdisjoint(data) and (response := _read(data, where)):
            yield response
        else:
            yield from _among(data, _holders(data, depth), where, depth)


def _among(
    members: Mapping[Any, Any], searched: Iterable[str | int], where: str, depth: int
) -> list[Response]:
    """The responses in these members. Below the top, the first names the members that hold none."""
    found = {
        name: parts
        for name in searched
        if isinstance(inner := members[name], dict | list) or (type(inner) is str and "{" in inner)
        if (parts := list(_parts(inner, where, depth + 1)))
        # An error of no known vendor, deep in anyone's JSON, may be only a log.
        if parts[0].vendor or not depth or name in _WRAPPERS or type(name) is int
    }
    responses = [
        part._replace(under=(str(name),), beside=tuple(f"{name}.{path}" for path in part.beside))
        for name, parts in found.items()
        for part in parts
    ]
    if responses and depth:
        others = [
            str(name)[:200]
            for name, value in members.items()
            if name not in found and name not in ABOUT_THE_CALL and is_given(value)
        ]
        responses[0] = responses[0]._replace(beside=(*responses[0].beside, *others))
    return responses


def _holders(data: Json, depth: int) -> Iterable[str]:
    """The members to search. A response that is kept beside a prediction's fields is not it."""
    for name in ("fields", "documents", "answer"):
        if data.get(name):
            return [] if name == "answer" else [name]
    return sorted(_WRAPPERS.intersection(data)) if depth and len(data) > _FEW_MEMBERS else data


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _read(data: Json, where: str) -> Response | None:
    for vendor, reader in _READERS.items():
        if reader.MARKERS.isdisjoint(data):
            continue
        try:
            response: Response | None = reader.read(data)
        except _MALFORMED as error:
            raise InputError(
                f"{where} looks like a response of {vendor.title()}, but a part of it has another "
                f"shape ({type(error).__name__}). Save the response as it came, or use --adapter."
            ) from None
        if response:
            return response
    return _refusal(data)


def _refusal(data: Json) -> Response | None:
    """What a service sends in place of a result."""
    if any(data.get(name) for name in _WRAPPERS):
        return None
    if "__type" in data:
        said = data.get("message") or data.get("Message")
        return Response("", [], f"{data['__type']}: {said}") if said else None
    error = data.get("error") or data.get("Error")
    is_coded = isinstance(error, Mapping) and ("code" in error or "Code" in error)
    return Response("", [], error_text(error)) if is_coded else None
