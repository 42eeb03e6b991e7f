import pytest

from generator.scoring.summary import score
from tests.scoring.made import make_corpus, make_key, truth, write_lines

ROWS = {"lots.0.proceeds": "0.00", "lots.1.proceeds": "0.00", "lots.2.name": "Cedar"}
KEY = make_key("aa", {"tax": "0.00", **ROWS, "lots.2.proceeds": None})


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return make_corpus(tmp_path_factory.mktemp("zeros"), [KEY])


@pytest.mark.parametrize(
    "changes",
    [
        {"tips": 0},
        {"tips": "$0.00", "tax": None},
        {"lots.7.proceeds": 0},
        {"lots.0.proceeds": None, "lots.2.proceeds": "0"},
        {"lots.0.name": "Cedar", "lots.2.name": "Alder"},
        {"lots.0.name": None, "lots.5.name": "Alder"},
    ],
    ids=str,
)
def test_a_zero_and_a_blank_are_alike_only_when_asked(corpus, changes):
    given = [truth(KEY, changes)]
    assert score(corpus, given).failures
    report = score(corpus, given, zero_is_blank=True)
    assert (report.failures, report.passed) == ([], True)
    assert report.fields.correct == score(corpus, [truth(KEY)]).fields.correct


@pytest.mark.parametrize(
    ("changes", "status"),
    [({"wages": 0}, "missed"), ({"tax": "0.01"}, "wrong"), ({"tips": "0.01"}, "invented")],
)
def test_other_values_are_not(corpus, changes, status):
    [failure] = score(corpus, [truth(KEY, changes)], zero_is_blank=True).failures
    assert failure.status == status


def test_saying_nothing_still_scores_zero(corpus):
    for given in ([], [{"id": "aa", "fields": {}}], [{"id": "aa", "tips": 0}]):
        assert score(corpus, given, zero_is_blank=True).fields.correct == 0


def test_the_option_opens_the_invention_gate_and_evens_a_comparison(one, run, tmp_path):
    a = write_lines(tmp_path / "a.jsonl", [truth(make_key("aa"))])
    b = write_lines(tmp_path / "b.jsonl", [truth(make_key("aa"), {"tips": 0})])
    refused = run("score", one, b)
    assert (refused.exit_code, run("score", one, b, "--zero-is-blank").exit_code) == (1, 0)
    assert "--zero-is-blank" in refused.stdout
    assert "broken 1" in run("compare", one, a, b).stdout
    assert "broken 0" in run("compare", one, a, b, "--zero-is-blank").stdout
