import pytest

from generator.scoring.summary import score
from tests.scoring.made import make_corpus, make_key, truth


def perfect(folder, households, each, **options):
    keys = [make_key(f"a{n}", household=f"h{n // each}") for n in range(households * each)]
    return score(make_corpus(folder, keys), list(map(truth, keys)), **options)


@pytest.mark.parametrize(("floor", "target"), [(0.9, 0.9), (None, 0.97)])
def test_the_number_that_the_note_gives_is_just_enough(tmp_path, floor, target):
    report = perfect(tmp_path / "few", 4, 5, fail_under=floor)
    found = report.households_needed
    assert (found.households, found.target) == (4, target)
    [note] = (note for note in report.notes if "households" in note)
    assert f"about {found.needed} like them" in note
    assert "per_household" in note
    enough = perfect(tmp_path / "enough", found.needed, 1, fail_under=floor)
    assert (enough.headline.interval.low >= target, enough.households_needed) == (True, None)
    assert perfect(tmp_path / "short", found.needed - 1, 1).headline.interval.low < target


def test_households_are_not_blamed_where_values_are_too_few(tmp_path):
    assert perfect(tmp_path, 4, 5, fields="wages").households_needed is None


def test_spreading_is_not_advised_where_each_household_has_one_document(tmp_path):
    [note] = (note for note in perfect(tmp_path, 20, 1).notes if "households" in note)
    assert note.endswith("Raise --count.")
