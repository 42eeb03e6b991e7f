import json
from datetime import date
from decimal import Decimal

import pytest

from generator.core.errors import InputError
from generator.scoring.answers.judge_format import Request, read_judgement

REPLY = "Hard to say, but Alder Bank, going by 3f9a.pdf."


def read(result, kind="money"):
    return tuple(read_judgement(result, Request("Which?", kind, REPLY)))


@pytest.mark.parametrize(
    ("kind", "result", "value"),
    [
        ("money", {"asserts": "value", "value": "$1,924.90"}, "1924.90"),
        ("money", '<think>{"value": 1}</think>\n```json\n{"value": "(0.05)"}\n```', "-0.05"),
        ("money", '{"level": "info"}\n{"answer": 12}', "12.00"),
        ("money", Decimal("12.5"), "12.50"),
        ("money", '"0"\n', "0.00"),
        ("money", "4,166.667", "4166.667"),
        ("date", date(2025, 1, 31), "2025-01-31"),
        ("date", "January 31, 2025", "2025-01-31"),
        ("boolean", False, "no"),
        ("boolean", "Yes.", "yes"),
        ("text", "Alder Bank", "Alder Bank"),
        ("document", "3f9a", "3f9a"),
    ],
)
def test_a_value_is_read_in_any_plain_form(kind, result, value):
    assert read(result, kind) == ("value", value)


@pytest.mark.parametrize("word", ["not-in-documents", "several", "nothing"])
def test_each_other_finding_has_its_word(word):
    shapes = [word.upper(), {"asserts": word}, json.dumps({"asserts": word, "value": ""})]
    assert {read(shape, kind) for shape in shapes for kind in ("money", "text")} == {(word, "")}


@pytest.mark.parametrize("kind", ["money", "date", "boolean", "text", "document"])
@pytest.mark.parametrize(
    "result",
    [
        *(None, "", "null", "None", "N/A", {}, [], {"answer": None}, {"asserts": None}),
        *({"asserts": "none"}, {"asserts": "value", "value": ""}, {"error": "down"}),
        *({"asserts": "not-in-documents", "value": "5.00"}, {"value": ["5.00", "6.00"]}),
        *("Rate limit exceeded", "correct", '{"asserts": "not-in-doc', float("nan")),
    ],
    ids=ascii,
)
def test_a_null_or_rubbish_is_never_a_finding(kind, result):
    with pytest.raises(InputError, match="is neither"):
        read(result, kind)
