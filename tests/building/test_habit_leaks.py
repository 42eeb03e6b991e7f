"""No printing habit predicts a split, a stratum or whether a figure counts."""

import pytest
from msgspec.structs import replace

from generator.core.stream import Stream
from generator.store.folder import CorpusFolder
from tests.support.leaks import LIMIT, SECRETS, leaks

RECIPE = {
    "count": 900,
    "hard": 40,
    "corrections": 30,
    "splits": {"train": 1, "dev": 1, "test": 1},
    "questions_per_document": 0,
}


@pytest.fixture(scope="module")
def keys(build):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("generator.building.maker.enforce", lambda *_: None)  # half the time
        return list(CorpusFolder(build(**RECIPE)).keys())


def test_no_habit_tells_a_secret(keys):
    found = leaks(keys)
    assert len({habit for habit, _ in found}) >= 20
    assert {pair: round(score, 1) for pair, score in found.items() if abs(score) > LIMIT} == {}


def with_habit(keys, percent):
    """One habit in place of the others. All of an issuer's documents share one draw."""
    luck = [Stream.of(key.household, str(key.value("issuer.name"))) for key in keys]
    return [
        replace(key, habits=["planted"] * stream.chance(percent(key)))
        for key, stream in zip(keys, luck, strict=True)
    ]


@pytest.mark.parametrize("secret", SECRETS)
def test_a_planted_leak_is_found(keys, secret):
    leaky = with_habit(keys, lambda key: 55 if SECRETS[secret](key) else 10)
    assert leaks(leaky)["planted", secret] > LIMIT


def test_a_habit_of_one_kind_of_page_is_no_leak(keys):
    honest = with_habit(keys, lambda key: 80 * (key.form == "w-2c" or key.layout != "builtin"))
    assert max(map(abs, leaks(honest).values())) < LIMIT
