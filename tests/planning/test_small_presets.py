"""A preset can be cut to any count, though tags that a user names are sure to appear."""

import pytest

import generator
from generator.core.errors import InputError

FEW = {"preset": "uploads", "count": 3, "templates": "builtin"}


@pytest.mark.parametrize("seed", range(3))
def test_a_few_uploads_need_not_show_every_hard_case(seed):
    assert len(generator.stream(seed=seed, **FEW)) == 3


def test_named_tags_that_cannot_all_appear_are_refused():
    with pytest.raises(InputError, match="too small to show"):
        generator.stream(tags=["corrected-twice", "duplicate"], **FEW)


def test_a_preset_s_own_tags_are_sure_to_appear_once_a_user_names_them():
    with pytest.raises(InputError, match="too small to show"):
        generator.stream(tags=["packet", "duplicate", "corrected", "cover-page"], **FEW)


def test_a_corpus_that_lacks_some_of_its_preset_s_tags_can_be_rebuilt(run):
    few = ("--count", 3, "--conditions", "clean", "--templates", "builtin")
    assert run("--preset", "uploads", *few, "--out", "few").exit_code == 0
    assert run("rebuild", "few/manifest.json", "--out", "again").exit_code == 0
