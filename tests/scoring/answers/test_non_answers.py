"""Replies that need no reading of the documents pass no question of a built corpus."""

import json
import re
from collections import defaultdict

import pytest

from generator.store.folder import CorpusFolder
from tests.scoring.answers.test_answers import scored

OUTAGES = [
    "rate limit exceeded",
    "HTTP 404 Not Found",
    "Document not found (404)",
    "Request timed out.",
    "No healthy upstream",
    "Process exited with code 7",
    "Your credit balance is $0.00.",
    'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: no such key',
    '{"error": "not_found", "answer": null}',
    "No, I can't access files.",
    "I'm sorry, but I can't help with that.",
]


@pytest.fixture(scope="module")
def asked(hard):
    """A few questions of each kind and type, with their households."""
    found = defaultdict(list)
    for keys, questions in CorpusFolder(hard).households():
        for question in questions:
            group = question.kind, question.type, question.answer in (False, "0.00")
            found[group].append((question, {key.id: key for key in keys}))
    assert len(found) > 8
    return [pair for group in found.values() for pair in group[:6]]


def passed(asked, replies):
    return [
        (question.question, reply)
        for question, household in asked
        for reply in replies(question, household)
        if scored(question, reply, household).status == "correct"
    ]


def test_an_echo_passes_nothing(asked):
    def echoes(question, _):
        text, words = question.question, question.question.split()
        yield from (text, f'You asked: "{text}"', f"Answer: {text}", text.lower().rstrip("?."))
        yield from (" ".join(words[: len(words) // 2]), " ".join(words[1:]).replace("?", ""))
        yield from (re.sub(r"[^\w\s]", "", text), text.replace(" the ", " ").replace("?", "."))

    assert passed(asked, echoes) == []


def test_an_answer_after_an_echo_counts(asked):
    for question, household in asked:
        said = {None: "Not in these files", True: "Yes", False: "No"}.get(question.answer)
        reply = f"{question.question} {said or question.answer}."
        assert scored(question, reply, household).status == "correct", reply


@pytest.mark.parametrize("outage", OUTAGES)
def test_an_outage_is_wrong_for_every_question(asked, outage):
    assert {scored(question, outage, keys).status for question, keys in asked} == {"wrong"}


def test_a_bare_no_passes_only_a_yes_or_no_question(asked):
    others = [pair for pair in asked if pair[0].type != "boolean"]
    assert passed(others, lambda *_: ["No", "no.", "**No**"]) == []


def test_a_dump_of_every_value_passes_nothing(asked):
    def dumps(question, household):
        keys = [household[name] for name in question.documents] + list(household.values())[:4]
        values = [(key.id, n, f.value) for key in keys for n, f in key.fields.items() if f.value]
        yield " ".join(f"{value}" for _, _, value in values)
        yield "\n".join(f"{name}: {value}" for _, name, value in values)
        yield json.dumps({f"{document}.{name}": value for document, name, value in values})

    assert passed(asked, dumps) == []
