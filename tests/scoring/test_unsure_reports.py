"""How each report treats a reply that the rules cannot settle."""

import json
from xml.etree import ElementTree

import pytest

from generator.core.keys import Basis, Question
from tests.scoring.made import make_corpus, make_key, write_lines
from tests.support.unsure import make_unsure, vague

RIGHT = "17,338.88"
ASKED = {
    "household": "h",
    "split": "dev",
    "stratum": "random",
    "kind": "lookup",
    "question": "What were the wages?",
    "answer": "17338.88",
    "type": "money",
    "documents": ["aa"],
    "basis": Basis("Ann", 2025, {"w-2": ["wages"]}),
} | {name: [] for name in ("accept", "superseded", "must_not_contain", "tags")}


@pytest.fixture
def replies(tmp_path, monkeypatch):
    make_unsure(monkeypatch)
    questions = [Question(id=f"q{n}", **ASKED) for n in range(4)]
    make_corpus(tmp_path / "corpus", [make_key("aa")], questions)

    def replies(name, *said):
        records = [{"id": f"q{n}", "answer": text} for n, text in enumerate(said)]
        return write_lines(tmp_path / name, records)

    return replies


def test_score_gives_both_accuracies_and_gates_on_the_lower(replies, run):
    file = replies("p.jsonl", RIGHT, RIGHT, "$5.00", vague(RIGHT))
    result = run("score", "corpus", file, "--json", "--fail-under", "60%", "--junit", "j.xml")
    report = json.loads(result.stdout)
    questions = report["questions"]
    found = [questions[name] for name in ("unsure", "accuracy", "accuracy_without_unsure")]
    assert (found, result.exit_code) == ([1, 1 / 2, 2 / 3], 1)
    assert "1 unsure" in report["gates"][-1]["detail"]
    junit = ElementTree.parse("j.xml").getroot()
    [skipped] = junit.findall(".//testcase[skipped]")
    assert (skipped.get("name"), junit.get("skipped"), junit.get("failures")) == ("q3", "1", "1")


def test_compare_calls_an_unsure_reply_neither_fixed_nor_broken(replies, run):
    a = replies("a.jsonl", RIGHT, vague(RIGHT), RIGHT, RIGHT)
    b = replies("b.jsonl", vague(RIGHT), RIGHT, "$5.00", RIGHT)
    found = json.loads(run("compare", "corpus", a, b, "--json").stdout)
    difference = found["strata"]["random"]["questions"]
    assert (difference["unsure"], difference["fixed"], difference["broken"]) == (2, 0, 1)
    assert "is unsure: 2" in run("compare", "corpus", a, b).stdout
