"""Which members of an output describe its extraction, and so claim nothing about the page.

Names are compared without case or separators. One that a document could use too, such as `type`
or `length`, counts only with a value of the right kind, or beside the value that it describes.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from generator.core.errors import squash
from generator.fidelity_check.private_keys import is_made_of_field_words
from generator.scoring.inputs.lenient_json import Members

_CONFIDENCE = re.compile(r".*(?:confidence|certainty|logprob)(?:s|scores?|level)?|conf|probability")
_PLACE = re.compile(
    r".*(?:bbox|bounding(?:box|poly|polygon|region|rect)|polygon|vertices)(?:e?s|2d)?"
    r"|geometry|quads?|box2d|(?:text|page)anchor|(?:char|text)?(?:spans?|offsets)"
    r"|(?:source)?page(?:s|numbers?|num|no|index|idx|count)?|numpages"
    r"|(?:start|end)(?:index|offset|char|pos)|char(?:start|end|interval)"
)
_RUN = re.compile(
    r".*tokens|model(?:id|version)|(?:api|schema)version|(?:request|trace)id|(?:finish|stop)reason"
    r"|(?:processing|elapsed|latency)(?:time)?(?:ms|seconds)?|(?:doc|document|form)(?:type|class)"
    r"|(?:processed|extracted)at"
)
_TYPE = re.compile(r"(?:value|data|field)?(?:type|kind)|dtype|format")
_DATA_TYPES = re.compile(
    r"str(?:ing)?|text|number|numeric|int(?:eger)?|float|double|decimal|currency|money|amount"
    r"|date(?:time)?|time|bool(?:ean)?|checkbox|selectionmark|object|array|list|table|address|null"
    r"|percent(?:age)?|identifier|enum"
)
_HOLDS_A_VALUE = re.compile(r"(?:raw|normali[sz]ed|parsed|extracted|field)?(?:value|text|content)")
_HOLDS_FIELDS = re.compile(
    r"(?:extracted)?(?:fields|data)|results?|output|extractions?|predictions?|entities|documents"
)
# What may stand beside a value or beside the fields, and not be copied from the page.
_LAYOUT = re.compile(
    r"score|prob|box(?:es)?|rect|coord(?:inate)?s|location|position|region|offset|length|start|end"
    r"|[xy][0-4]?|[xy]m(?:in|ax)|[wh]|width|height|left|top|right|bottom|line|row|col(?:umn)?"
    r"|index|id"
)
_NAMING = re.compile(r"(?:field|entity)?(?:name|label|key|id|type|kind)|field|category|unit")
_REMARKS = re.compile(r"reason(?:ing)?|rationale|explanation|method|source|status|warnings")
_ABOUT_THE_RUN = re.compile(
    r"id|model|engine|provider|version|usage|meta|created(?:at)?|timestamp|seconds|duration(?:ms)?"
    r"|file(?:name)?|form|language|errors?"
)
_NUMBER = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?")
_IDENTIFIER = re.compile(r"[a-z][a-z0-9]*[_A-Z][\w.]*|[A-Z]+_[A-Z0-9_]+")


def annotations(members: Members) -> Iterator[bool]:
    """For each member of an object, whether it is one."""
    named = [(squash(name), value) for name, value in members]
    plain = [_is_always_one(name, value) for name, value in named]
    has_value = any(_HOLDS_A_VALUE.fullmatch(name) for name, _ in named)
    is_described = has_value and (any(plain) or any(_is_measure(*each) for each in named))
    has_fields = any(_HOLDS_FIELDS.fullmatch(n) and isinstance(v, list) for n, v in named)
    for (name, value), is_one in zip(named, plain, strict=True):
        yield bool(
            is_one
            or (has_value and _NAMING.fullmatch(name) and _is_a_fields_name(value))
            or (is_described and _LAYOUT.fullmatch(name) and _is_geometry(value))
            or ((is_described or has_fields) and _REMARKS.fullmatch(name))
            or (has_fields and _ABOUT_THE_RUN.fullmatch(name) and not _is_a_record(name, value))
        )


def _is_always_one(name: str, value: Any) -> bool:
    if _TYPE.fullmatch(name):
        return isinstance(value, str) and _DATA_TYPES.fullmatch(squash(value)) is not None
    if name == "pages":  # which may also hold each page's fields
        return _is_numbers(value)
    return any(names.fullmatch(name) for names in (_CONFIDENCE, _RUN)) or (
        _PLACE.fullmatch(name) is not None and not _holds_a_value(name, value)
    )


def _holds_a_value(name: str, value: Any) -> bool:
    return name in ("page", "span", "spans") and isinstance(value, list) and not _is_geometry(value)


def _is_measure(name: str, value: Any) -> bool:
    """A score from 0 to 1, or a box of numbers."""
    if name in ("score", "prob"):
        return _is_number(value) and 0 <= Decimal(value) <= 1
    is_block = isinstance(value, list) and _is_geometry(value)
    return name in ("x", "x0", "left") or (is_block and _LAYOUT.fullmatch(name) is not None)


def _is_number(value: Any) -> bool:
    return isinstance(value, Decimal) or (isinstance(value, str) and bool(_NUMBER.fullmatch(value)))


def _is_numbers(value: Any) -> bool:
    return _is_number(value) or (type(value) is list and all(map(_is_numbers, value)))


def _is_geometry(value: Any) -> bool:
    """Numbers alone, or under names such as `x` and `page`."""
    if isinstance(value, Members):
        named = ((squash(name), child) for name, child in value)
        return all(
            name == "unit"
            or ((_LAYOUT.fullmatch(name) or _PLACE.fullmatch(name)) and _is_geometry(child))
            for name, child in named
        )
    return all(map(_is_geometry, value)) if isinstance(value, list) else _is_number(value)


def _is_a_record(name: str, value: Any) -> bool:
    return isinstance(value, list) and name not in ("usage", "meta", "model", "error", "errors")


def _is_a_fields_name(value: Any) -> bool:
    """`gross_pay` or "Employee name" is, and "Acme Growth Fund" is not."""
    if not isinstance(value, str):
        return False
    if len(value.split()) > 1 and value.istitle():  # "First State Bank"
        return False
    return _IDENTIFIER.fullmatch(value) is not None or is_made_of_field_words(value)
