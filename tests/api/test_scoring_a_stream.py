import random
import tempfile
from pathlib import Path

import pytest

import generator
from generator.api import streaming
from generator.building.maker import Maker
from generator.core.geometry import Rect

PLAIN = {"templates": "builtin", "conditions": "clean"}
REQUESTS = {
    "amended": {"seed": 9, "count": 23, "forms": "w-2,1099-int", "tags": "packet,w-2c"} | PLAIN,
    "listed": {"preset": "starter", "templates": "builtin"},
}


def careless_predictions(corpus, seed):
    """Some values are left out, swapped or read from a caption, and some come with their box."""
    chance = random.Random(seed)
    for document in corpus:
        fields = {name: value for name, value in document.values.items() if value}
        page, geometry = document.key.pages[0], document.geometry()[0]
        lost, swapped, miscopied = chance.sample(sorted(fields), 3)
        fields[swapped] = fields.pop(lost)
        fields[miscopied] = max((word.text for word in geometry.words), key=len)
        for box in geometry.boxes:
            for name in fields.keys() & box.fields:
                if not isinstance(fields[name], dict):
                    place = list(Rect.around(page.quad(box.rect)))
                    fields[name] = {"value": fields[name], "bbox": place}
        title = corpus.schema(document.key.form, document.key.year)["title"]
        yield {"id": document.id, "form": title, "fields": fields}
    for question in corpus.questions():
        yield {"id": question.id, "answer": question.answer if chance.random() < 0.7 else "12.34"}


@pytest.mark.parametrize("kept_bytes", [0, 1 << 30])
@pytest.mark.parametrize("name", REQUESTS)
def test_a_stream_scores_and_compares_as_its_folder(name, kept_bytes, tmp_path, monkeypatch):
    corpus = generator.build(tmp_path / "built", jobs=1, **REQUESTS[name])
    monkeypatch.setattr(streaming, "_KEPT_BYTES", kept_bytes)
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "nowhere"))
    stream = generator.stream(**REQUESTS[name])
    a, b = list(careless_predictions(stream, 1)), list(careless_predictions(corpus, 2))

    report = generator.score(stream, a, unseal=True)
    assert report == generator.score(corpus, a, unseal=True)
    assert 0 < report.headline.accuracy < 1
    assert "page-text" in {failure.cause for failure in report.failures}
    assert generator.compare(stream, a, b) == generator.compare(corpus, a, b)
    keys, folder = stream.answer_keys(), generator.open_corpus(corpus)._folder
    assert sorted(keys.forms_and_years()) == sorted(folder.forms_and_years())
    assert (set(keys.forms), set(keys.splits)) == (set(folder.forms), set(folder.splits))
    assert list(Path().iterdir()) == []


@pytest.fixture
def stream():
    return generator.stream(seed=4, count=6, forms="w-2", **PLAIN)


def right_answers(stream):
    return [{"id": document.id, "fields": document.values} for document in stream]


def test_scoring_does_not_make_the_documents_again(stream, monkeypatch):
    predictions = right_answers(stream)
    monkeypatch.delattr(Maker, "households")
    assert generator.score(stream, predictions).headline.accuracy == 1


def test_a_long_stream_keeps_no_keys(stream, monkeypatch):
    monkeypatch.setattr(streaming, "_MOST_WORTH_KEEPING", len(stream) - 1)
    assert generator.score(stream, right_answers(stream)).headline.accuracy == 1
    assert not stream._kept


def test_editing_a_documents_key_does_not_change_the_score(stream):
    predictions = right_answers(stream)
    stream[-1].key.fields["wages"].value = "1.00"
    assert generator.score(stream, predictions).headline.accuracy == 1


def test_a_streams_schema_is_the_folders(stream, tmp_path):
    corpus = generator.build(tmp_path / "built", jobs=1, seed=4, count=6, forms="w-2", **PLAIN)
    year = stream[0].key.year
    for strict in (False, True):
        assert stream.schema("W2", year, strict) == corpus.schema("w-2", year, strict)
    with pytest.raises(generator.GenCorpusError, match="Choose from"):
        stream.schema("1098", year)


def test_what_the_stream_lacks_is_an_error(stream):
    predictions = right_answers(stream)
    with pytest.raises(generator.GenCorpusError, match="w-2"):
        generator.score(stream, predictions, forms="1098")
    with pytest.raises(generator.GenCorpusError, match=f"not in corpus {stream.corpus_id}"):
        generator.score(stream, [{"id": "0123456789abcdef", "fields": {}}])
    with pytest.raises(generator.GenCorpusError, match="whole stream"):
        generator.score(stream[:2], predictions[:2])
