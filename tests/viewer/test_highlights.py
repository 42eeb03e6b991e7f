from generator.store.folder import CorpusFolder
from generator.viewer import highlights
from tests.viewer.helpers import find


def test_a_crop_shows_the_caption_that_the_layout_records(varied):
    corpus, key = CorpusFolder(varied.root), find(varied, form="1099-consolidated")
    highlight = highlights.of_field(corpus, key, "lots.0.proceeds", "expected")
    page = highlight.page
    words = [w.text for w in corpus.geometry(page).words if page.quad(w.rect) in highlight.context]
    assert "proceeds" in " ".join(words).lower() and len(words) < 5
