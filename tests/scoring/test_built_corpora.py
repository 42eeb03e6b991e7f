"""Scoring against corpora that the generator built."""

from itertools import groupby

import pytest

from generator.core.fields import split_row
from generator.scoring.scorer import Scorer
from generator.scoring.summary import score
from generator.store.folder import CorpusFolder
from tests.scoring.made import truth


@pytest.fixture(scope="module")
def hard(build):
    tags = ["packet", "corrected", "w-2c", "prior-year", "several-states", "negative"]
    return CorpusFolder(build(count=120, tags=tags, splits={"dev": 1}))


@pytest.fixture(params=["starter", "hard"])
def corpus(request):
    found = request.getfixturevalue(request.param)
    return found if isinstance(found, CorpusFolder) else CorpusFolder(found)


def test_keys_are_perfect_in_every_view(corpus):
    report = score(corpus, [corpus.file("keys.jsonl"), corpus.file("questions.jsonl")])
    assert (report.failures, report.answer_failures, report.unknown_fields) == ([], [], [])
    for each in report.strata.values():
        views = (each.by_form, each.by_layout, each.by_condition, each.by_tag, each.by_split)
        scores = [s for view in (*views, *each.by_field.values()) for s in view.values()]
        assert {s.exact_accuracy for s in scores if s.scored} == {1}
        rates = (each.questions, each.citations, each.locations, each.form_type)
        assert {rate.accuracy for rate in rates} == {1}
        for view in (each.by_form, each.by_layout, each.by_condition):
            assert sum(s.correct for s in view.values()) == each.fields.correct


def test_an_empty_file_scores_zero(corpus, tmp_path):
    (tmp_path / "empty.jsonl").touch()
    report = score(corpus, tmp_path / "empty.jsonl")
    assert (report.headline.accuracy, report.questions.correct) == (0, 0)
    assert report.questions.total == corpus.manifest.counts.questions


def test_the_floor_holds_for_whatever_was_attempted(starter):
    keys, questions = starter / "keys.jsonl", starter / "questions.jsonl"
    errors = [{"id": each.id, "error": "crashed"} for each in CorpusFolder(starter).questions()]
    assert score(starter, keys, fail_under=1).passed
    assert score(starter, questions, fail_under=1).passed
    assert not score(starter, [keys, *errors], fail_under=1).passed


def test_printed_values_in_reversed_rows_and_packets_are_perfect(hard):
    def backwards(key):
        filled = ((*split_row(n), field) for n, field in key.fields.items() if field.value)
        return {
            pattern.replace("*", str(999 - (row or 0))): (field.accept or ["yes"])[-1]
            for pattern, row, field in filled
        }

    files = groupby(sorted(hard.keys(), key=lambda key: key.path), lambda key: key.path)
    records = [{"id": path, "documents": list(map(backwards, keys))[::-1]} for path, keys in files]
    assert max(len(record["documents"]) for record in records) > 1
    assert list(Scorer(hard, records).failures()) == []


def test_answers_in_sentences_pass_and_lists_of_numbers_do_not(hard):
    sentences, lists = [], []
    for keys, questions in hard.households():
        everything = " ".join(mark.text for key in keys for _, mark in key.named_marks())
        for asked in questions:
            about = (
                f"{asked.basis.person}'s {asked.basis.year} Form {', '.join(asked.basis.fields)}"
            )
            issuer = f" from {asked.basis.issuers[0]}" if len(asked.basis.issuers) == 1 else ""
            said = asked.accept[0] if asked.accept else "not in these files"
            earlier = "".join(f" It was originally {old}." for old in asked.superseded)
            sentences.append({"id": asked.id, "answer": f"On {about}{issuer}: {said}.{earlier}"})
            if asked.type == "money":
                lists.append({"id": asked.id, "answer": f"{said} {everything}"})
    failed = [each.status for each in Scorer(hard, sentences).failed_answers()]
    assert set(failed) <= {"unsure"} and len(failed) < len(sentences) / 200
    assert score(hard, lists).questions.correct == 0 < len(lists)


def amounts(key):
    found = {n: f.value for n, f in key.fields.items() if f.type == "money" and f.value}
    return {name: value for name, value in found.items() if split_row(name)[1] is None}


def planted(cause, key, keys):
    """A field and a value for it that has this cause and no other."""
    own, printed = amounts(key), {field.value for field in key.fields.values()}
    before = amounts(keys[key.relation.of]) if key.relation else {}
    for name, value in own.items():
        candidates = {
            "superseded": [before.get(name)],
            "other-box": [] if key.relation else own.values(),
            "distractor": {d.value for d in key.distractors if d.type == "money"} - printed,
            "misread": {value[:-1] + str((int(value[-1]) + 1) % 10)} - printed,
            "nowhere": ["86420975.31"],
        }[cause]
        if others := sorted(set(candidates) - {value, None}):
            return {name: others[0]}
    return {}


@pytest.mark.parametrize("cause", ["superseded", "other-box", "distractor", "misread", "nowhere"])
def test_planted_errors_are_found_with_their_cause(hard, cause):
    keys = {key.id: key for key in hard.keys()}  # noqa: SIM118
    changes = {name: planted(cause, key, keys) for name, key in keys.items()}
    found = Scorer(hard, [truth(key, changes[name]) for name, key in keys.items()]).failures()
    expected = [(name, field, cause) for name in changes for field in changes[name]]
    assert sorted((key.id, each.field, each.cause) for key, each in found) == sorted(expected)
    assert len(expected) >= 3
