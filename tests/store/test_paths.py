"""A path that a corpus names must stay in its folder."""

import pytest

from generator.core.errors import InputError
from generator.store.folder import inside


@pytest.mark.parametrize("path", ["../corpus-2/a.pdf", "../corpus.pdf", "..", "a\0.pdf"])
def test_a_neighbour_with_a_longer_name_is_outside(path, tmp_path):
    with pytest.raises(InputError, match="leads outside"):
        inside(tmp_path / "corpus", path)


def test_a_corpus_may_be_reached_through_a_link(tmp_path):
    (tmp_path / "corpus").mkdir()
    (link := tmp_path / "latest").symlink_to("corpus")
    assert inside(link, "documents/a.pdf") == link / "documents/a.pdf"
