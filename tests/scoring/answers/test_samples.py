"""The replies that the rules were developed on. Models wrote and labelled them.

In `samples/replies.jsonl`, each question is followed by its right and wrong replies.
`samples/documents.jsonl` has names and amounts of their households, as release 0.1.0 drew.
"""

import json
from collections import defaultdict
from pathlib import Path

import msgspec
import pytest

from generator.core.keys import FieldKey, Question, Relation
from tests.scoring.answers.test_answers import scored
from tests.scoring.made import make_key


def lines(name):
    text = (Path(__file__).with_name("samples") / name).read_text("utf-8")
    return map(json.loads, text.splitlines())


def households():
    found = defaultdict(dict)
    for line in lines("documents.jsonl"):
        relation = line["relation"] and Relation(*line["relation"], [])
        key = make_key(line["id"], form=line["form"], year=line["year"], relation=relation)
        key.fields = {
            name: FieldKey(box=box, type=kind, value=value, marks=[])
            for name, (box, kind, value) in line["fields"].items()
        }
        found[line["household"]][key.id] = key
    return found


@pytest.fixture(scope="module")
def outcomes():
    """The label, the status and the text of each reply."""
    keys, found = households(), []
    for line in lines("replies.jsonl"):
        [(label, content)] = line.items()
        if label == "asked":
            asked = msgspec.convert(content, Question)
        else:
            found.append((label, scored(asked, content, keys[asked.household]).status, content))
    return found


def test_no_reply_is_misjudged(outcomes):
    misjudged = {("right", "wrong"), ("wrong", "correct")}
    assert [text for label, status, text in outcomes if (label, status) in misjudged] == []


@pytest.mark.parametrize(("label", "most"), [("right", 0.18), ("wrong", 0.29)])
def test_few_replies_are_left_unsure(outcomes, label, most):
    statuses = [status for given, status, _ in outcomes if given == label]
    assert len(statuses) > 300
    assert statuses.count("unsure") <= most * len(statuses)
