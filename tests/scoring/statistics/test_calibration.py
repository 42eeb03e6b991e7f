import json
from random import Random
from statistics import mean

import pytest

from generator.scoring.statistics.calibration import Rated, review
from generator.scoring.summary import score
from tests.scoring.made import make_corpus, make_key, write_lines

KEYS = [make_key(f"a{n}", household=f"a{n}") for n in range(10)]
SEALED = [make_key(f"b{n}", household=f"b{n}", split="test") for n in range(2)]
CHOSEN = {"fields": "wages,tax"}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return make_corpus(tmp_path_factory.mktemp("rated"), KEYS + SEALED)


def rated(key, confidence, wages="17338.88", tax="1924.90"):
    fields = {"wages": wages, "tax": tax}
    return {"id": key.id} | {n: {"value": v, "confidence": confidence} for n, v in fields.items()}


def stratum(corpus, given, **options):
    return score(corpus, given, **CHOSEN, **options).strata["random"]


def test_bins_and_the_expected_error_by_hand(corpus):
    given = [rated(KEYS[0], 1), rated(KEYS[1], 0.9, tax="1"), rated(KEYS[2], 0.3)]
    found = stratum(corpus, [*given, {"id": "a3", "wages": 1}]).calibration
    bins = [(each.low, each.values, each.confidence, each.accuracy) for each in found.bins]
    assert bins == [(0.3, 2, 0.3, 1), (0.9, 4, pytest.approx(0.95), 0.75)]
    assert found.expected_error == pytest.approx((2 * 0.7 + 4 * 0.2) / 6)
    assert (found.values, found.without_confidence) == (6, 1)


def test_every_way_to_write_a_confidence_means_the_same(corpus, tmp_path):
    fields = {"wages": "17338.88", "tax": "1924.90"}
    (tmp_path / "p.csv").write_text(
        "id;field;value;confidence\na0;wages;17338.88;0,8\na0;tax;1924.90;80%\n"
    )
    apart = {"id": "a0", "fields": fields, "confidence": dict.fromkeys(fields, 0.8)}
    expected = stratum(corpus, [rated(KEYS[0], 0.8)])
    assert expected.calibration.values == 2
    for given in ([rated(KEYS[0], 80)], [rated(KEYS[0], "80 %")], [apart], tmp_path / "p.csv"):
        assert stratum(corpus, given) == expected
    whole = stratum(corpus, [{"id": "a0", "confidence": 0.8} | fields])
    assert (whole.calibration, whole.review) == (None, expected.review)


@pytest.mark.parametrize("odd", ["high", -0.5, 101, float("nan"), True])
def test_a_confidence_that_is_no_share_is_counted_and_left_out(corpus, odd):
    report = score(corpus, [rated(KEYS[0], odd)], **CHOSEN)
    assert (report.fields.correct, report.strata["random"].calibration) == (2, None)
    assert any("Confidences left out: 2" in note for note in report.notes)


def test_a_missed_value_makes_a_confident_document_wrong(corpus):
    given = [rated(key, 0.99 - n / 100) for n, key in enumerate(KEYS[:8])]
    given[5] = rated(KEYS[5], 0.94, tax=None)
    found = stratum(corpus, given, splits="dev").review
    assert (found.threshold, found.fitted.share) == (pytest.approx(0.95), 0.5)
    lenient = stratum(corpus, given, splits="dev", error_rate=0.125).review
    assert (lenient.fitted.skipped, lenient.fitted.wrong, lenient.proven) == (8, 1, False)


def test_the_sealed_split_tests_the_threshold_and_never_chooses_it(corpus, run, tmp_path):
    given = [rated(key, 0.9) for key in KEYS] + [rated(SEALED[0], 0.95, tax="1924.91")]
    given.append(rated(SEALED[1], 0.2))
    found = stratum(corpus, given)
    assert (found.review.threshold, found.review.sealed.skipped) == (0.9, 1)
    assert (found.review.sealed.error_rate, found.calibration.values) == (1, 24)
    assert [each.values for each in found.calibration.bins] == [20]
    alone = stratum(corpus, given, splits="test")
    assert (alone.review, alone.calibration.bins) == (None, [])
    command = "score", corpus, write_lines(tmp_path / "p.jsonl", given), "--fields", "wages,tax"
    summary = run(*command).stdout
    assert "lowest confidence is 0.9 or more" in summary
    assert "The bins leave out the sealed test split's 4." in summary
    report = json.loads(run(*command, "--error-rate", "1%", "--json").stdout)
    assert report["strata"]["random"]["review"]["error_rate"] == 0.01
    assert run(*command, "--error-rate", "100%").exit_code == 2


def test_cross_validation_sees_through_a_threshold_that_fits_by_luck():
    """Confidences that mean nothing, where 20% of documents are wrong."""
    chance, fitted, held_out = Random(1), [], []
    for _ in range(150):
        documents = [Rated(n, chance.random(), chance.random() < 0.2, False) for n in range(60)]
        found = review(documents, 0.05, 0.95)
        assert not found.proven
        fitted.append(found.fitted)
        held_out.append(found.held_out)

    def error_rate(trials):
        return mean(each.wrong for each in trials) / mean(each.skipped for each in trials)

    assert error_rate(fitted) < 0.05 < 0.13 < error_rate(held_out)


def test_enough_right_documents_prove_the_rate():
    documents = [Rated(n, 0.9 if n % 4 else 0.1, not n % 4, False) for n in range(200)]
    found = review(documents, 0.05, 0.95)
    assert (found.threshold, found.held_out.share, found.proven) == (0.9, 0.75, True)
