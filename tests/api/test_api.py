import json
import pickle
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import numpy
import pytest

import generator
from generator.api.schemas import published

ROOT = Path(__file__).parents[2]
SAMPLE = {"seed": 9, "count": 23, "templates": "builtin", "tags": ["packet", "corrected"]}


@pytest.mark.parametrize("request_", [SAMPLE, {"preset": "starter", "templates": "builtin"}])
def test_a_stream_equals_the_built_corpus_in_any_order(request_, tmp_path, monkeypatch):
    corpus = generator.build(tmp_path / "built", jobs=1, **request_)
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    stream = generator.stream(**request_)
    assert (len(stream), stream.corpus_id) == (len(corpus), corpus.manifest.corpus_id)
    assert stream[-1] == list(corpus)[-1]
    stream = pickle.loads(pickle.dumps(stream))
    for index, built in reversed(list(enumerate(corpus))):
        made = pickle.loads(pickle.dumps(stream[index]))
        assert (made.key, made.pdf(), made.geometry()) == (built.key, built.pdf(), built.geometry())
    assert list(stream.questions()) == list(corpus.questions())
    assert list(Path().iterdir()) == []
    with pytest.raises(IndexError):
        stream[len(corpus)]


def test_a_stream_never_falls_back_to_other_layouts(tmp_path):
    with pytest.raises(generator.GenCorpusError, match="offline"):
        generator.stream(seed=1, cache=tmp_path)


def test_filters_combine_and_a_wrong_name_is_an_error(starter):
    corpus = generator.open_corpus(starter)
    [scan] = corpus.filter(form="W2", condition="scan", year=2025)
    assert len(list(corpus.filter(form=["1098", "1098-e"]))) == 4
    assert [d.key.form for d in corpus.filter(tag="corrected")] == ["1099-div"]
    assert corpus.document(scan.id).values["wages"] == scan.key.fields["wages"].value
    assert [image.size for image in scan.images(dpi=72)] == [(612, 792)] * len(scan.key.pages)
    assert "wages" in corpus.schema("w2", 2025)["properties"]
    assert pickle.loads(pickle.dumps(scan)).pdf() == scan.pdf()
    for wrong in ({"form": "w-3"}, {"forms": "w-2"}):
        with pytest.raises(generator.GenCorpusError, match="Did you mean"):
            corpus.filter(**wrong)


def test_a_year_that_the_corpus_lacks_is_an_error_and_none_filters_nothing(starter):
    corpus = generator.open_corpus(starter)
    assert len(list(corpus.filter(form="1098,1098-e", split=None, year=numpy.int64(2025)))) == 4
    for ask in (lambda: corpus.filter(year=1999), lambda: corpus.schema("w-2", 1999)):
        with pytest.raises(generator.GenCorpusError, match=r"Choose from: .*2025"):
            ask()


def test_a_stream_is_told_from_a_corpus():
    documents = generator.stream(seed=1, count=1, templates="builtin")
    for use in (generator.verify, generator.open_corpus):
        with pytest.raises(generator.GenCorpusError, match="same request to `build`"):
            use(documents)


def test_a_corpus_object_can_be_verified_and_scored(starter):
    corpus = generator.open_corpus(starter)
    assert generator.verify(corpus).ok
    report = generator.score(corpus, [{"id": d.id, "fields": d.values} for d in corpus])
    assert report.headline.accuracy == 1


def test_reading_imports_no_pdf_or_image_library(starter):
    script = f"""
import sys, generator
assert all(d.pdf() and d.geometry() for d in generator.open_corpus({str(starter)!r}))
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "generator.api.corpus" in loaded
    assert {"pypdf", "pypdfium2", "PIL", "cv2", "numpy", "fontTools"}.isdisjoint(loaded)


@pytest.mark.parametrize("way", ["../secret", "absolute", "link"])
def test_a_path_in_a_key_cannot_leave_the_corpus(way, starter, tmp_path):
    folder = shutil.copytree(starter, tmp_path / "corpus")
    (tmp_path / "secret").write_text("private")
    (folder / "link").symlink_to(tmp_path / "secret")
    key = json.loads((folder / "keys.jsonl").read_text("utf-8").splitlines()[0])
    key["path"] = str(tmp_path / "secret") if way == "absolute" else way
    (folder / "keys.jsonl").write_text(json.dumps(key))
    with pytest.raises(generator.GenCorpusError, match="leads outside"):
        next(iter(generator.open_corpus(folder))).pdf()


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "manifest.json").write_text('{"format_version": 3}')
    with pytest.raises(generator.GenCorpusError, match="Upgrade gen-corpus"):
        generator.open_corpus(tmp_path)


def test_the_published_schemas_are_current_and_fit_real_files(starter):
    schemas = {path.name: path.read_bytes() for path in (ROOT / "docs/schemas").iterdir()}
    assert schemas == published()

    def lines(path):
        return [json.loads(line) for line in path.read_text("utf-8").splitlines()]

    presets = (ROOT / "generator/recipe/presets").iterdir()
    samples = {
        "manifest": [json.loads((starter / "manifest.json").read_text("utf-8"))],
        "keys": lines(starter / "keys.jsonl"),
        "questions": lines(starter / "questions.jsonl"),
        "layouts": lines(next((starter / "layouts").rglob("*.json"))),
        "recipe": [tomllib.loads(path.read_text("utf-8")) for path in presets],
        "predictions": [{"id": "a", "fields": {"wages": "1.00"}}, {"id": "b", "answer": "No"}],
    }
    for name, instances in samples.items():
        validator = jsonschema.Draft202012Validator(json.loads(schemas[f"{name}.json"]))
        for instance in instances:
            validator.validate(instance)
        assert not validator.is_valid({"id": 3, "seed": "x"})
