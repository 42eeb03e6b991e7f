"""Questions about a return and its sources, and what a guesser makes of all kinds."""

from collections import Counter, defaultdict

import pytest

import generator
from generator.planning.hard_cases import HARD_CASES

TAGS = [tag for tag, case in HARD_CASES.items() if case.changes == "ties"]


@pytest.fixture(scope="module")
def corpus(build):
    request = {"count": 130, "conditions": ["clean"], "tags": TAGS}
    return generator.open_corpus(build("returns", **request))


def test_a_trace_may_cite_the_return_and_must_cite_its_sources(corpus):
    question = next(each for each in corpus.questions() if each.kind == "trace")
    home = [each.key for each in corpus if each.key.household == question.household]
    [return_id] = [key.id for key in home if key.form == "1040" and key.counts]
    stranger = next(key.id for key in home if key.form == "bank-statement")

    def is_right(cited):
        answer = {"id": question.id, "answer": question.answer, "citations": cited}
        return generator.score(corpus, [answer], require_citations=True).questions.correct == 1

    assert is_right(question.documents) and is_right([return_id, *question.documents])
    assert not is_right([return_id]) and not is_right([stranger, *question.documents])


def test_every_discrepancy_is_asked_about(corpus):
    at_fault = {each.id for each in corpus if each.key.discrepancies}
    found = [q for q in corpus.questions() if q.kind == "discrepancy" and q.answer is False]
    assert found and all(at_fault.intersection(question.documents) for question in found)
    assert {tag for question in found for tag in question.tags} >= set(TAGS) - {"omitted-1099"}


def test_clean_households_are_asked_the_same_in_the_same_words(build, lines):
    request = {"forms": ["1040", "w-2"], "require": ["1040", "w-2"], "tags": ["mistyped-w-2"]}
    asked = defaultdict(Counter)
    for question in lines(build(count=120, hard=40, **request), "questions.jsonl"):
        if question["kind"] == "discrepancy" and question["type"] == "boolean":
            asked[question["answer"]][question["question"].partition(" agree ")[2]] += 1
    assert asked[True].keys() == asked[False].keys()
    assert 0.3 < asked[True].total() / (asked[True] + asked[False]).total() < 0.7


def test_no_discrepancy_is_asked_about_where_none_could_be(build, lines):
    questions = lines(build("lending", count=60, conditions=["clean"]), "questions.jsonl")
    kinds = {question["kind"] for question in questions}
    assert "discrepancy" not in kinds and kinds >= {"agreement", "monthly-income", "year-change"}


def test_the_guesser_is_near_chance(build, tmp_path):
    forms = ["w-2", "w-2c", "1099-int", "1099-nec", "1098", "1098-e"]
    folder = build(count=500, forms=forms, hard=0, corrections=20, splits={"dev": 1}, money="text")
    generator.run(folder, "guesser", tmp_path / "guesses.jsonl", questions=True, jobs=1)
    report = generator.score(folder, tmp_path / "guesses.jsonl")
    rates = report.strata["random"].questions_by_kind
    for kind, rate in rates.items():
        chance = 0.5 if kind in ("changed", "comparison", "which-document", "unanswerable") else 0.2
        assert rate.interval.low <= chance, kind
    assert 0 < report.questions.correct < 0.3 * report.questions.total


def test_questions_reach_beyond_the_headline_box(hard, lines):
    questions = lines(hard, "questions.jsonl")
    w2 = [q["basis"]["fields"].get("w-2") for q in questions if q["kind"] == "lookup"]
    groups = Counter(fields[0].partition(".")[0] for fields in w2 if fields)
    assert groups["wages"] < groups.total() / 3
    assert groups["box12"] and groups["states"]
    mine = [q for q in questions if " my " in q["question"]]
    assert 0.1 < len(mine) / len(questions) < 0.3
