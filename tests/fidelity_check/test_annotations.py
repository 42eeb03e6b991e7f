"""A model's own envelope: what stands beside a value is no claim about the page."""

import json

import pytest

SOURCE = "Employer Harbor Tools\nWages $1,234.50"


def envelopes(amount):
    box = {"x": 0.11, "y": 0.27, "width": 0.3, "height": 0.02, "page": 3, "unit": "ratio"}
    return [
        {"wages": {"value": amount, "type": "currency", "confidence": 0.97, "bbox": [7, 8, 9, 11]}},
        {"wages": {"text": f"${amount:,.2f}", "score": 0.97, "box": [[7, 8], [9, 11]]}},
        {"wages": {"value": str(amount), "score": "0.97", "box": ["7", "8", "9.5", "11"]}},
        {"wages": {"Value": amount, "Confidence": "high", "Location": box}},
        {"wages": {"value": amount, **{name: box[name] for name in ("x", "y", "width")}}},
        {"wages": amount, "wages_confidence": 97, "wages_bbox": [7, 8, 9, 11], "pageNumber": 3},
        {"values": {"wages": amount}, "confidences": {"wages": 0.97}, "document_type": "pay stub"},
        [{"name": "gross_pay_total", "value": amount}],
        [{"field": "Federal wages", "value": amount, "start": 31, "end": 39, "logprob": -0.02}],
        {
            "entities": [
                {"type": "BOX_ONE", "text": str(amount), "span": [31, 39], "id": 7, "conf": 1}
            ]
        },
        {"wages": {"value": amount, "confidence": 0.9, "reasoning": "It is beside the label."}},
        {
            "model": "reader-large",
            "status": "succeeded",
            "usage": {"prompt_tokens": 812, "cost": 0.004},
            "processing_time_ms": 1840,
            "data": {"wages": {"normalized_value": amount, "valueType": "number", "page": 3}},
        },
    ]


@pytest.mark.parametrize("shape", range(len(envelopes(0))))
def test_only_the_value_is_checked_and_a_changed_cent_is_caught(check, shape):
    true, changed = (check(SOURCE, envelopes(amount)[shape]).counts for amount in (1234.5, 1234.51))
    assert (true.supported, true.invented, true.unverifiable, true.kept) == (1, 0, 0, 1)
    assert (changed.supported, changed.invented, changed.lost) == (0, 1, 1)


@pytest.mark.parametrize(
    "output",
    [
        {"score": 712},
        {"model": "Roadster"},
        {"type": "Wire", "amount": 1234.5, "confidence": 0.9},
        {"length": 36, "value": 1234.5},
        {"start": "2025-01-31", "value": 1234.5, "confidence": 0.9},
        {"name": "Acme Growth Fund", "value": 1234.5, "confidence": 0.9},
        {"name": "First State Bank", "value": 1234.5, "confidence": 0.9},
        {"location": "Dayton", "value": 1234.5, "confidence": 0.9},
        {"box": {"tips": 77.25}, "value": 1234.5, "confidence": 0.9},
        {"value": 1234.5, "content": "1,234.60", "confidence": 0.9},
        {"pages": [{"page": 1, "tips": 77.25}]},
        {"page": {"tips": 77.25}},
        {"form": {"tips": 77.25}, "data": {}},
    ],
    ids=json.dumps,
)
def test_a_documents_own_field_is_checked_though_it_is_named_like_an_annotation(check, output):
    assert check(SOURCE, output).counts.invented == 1
