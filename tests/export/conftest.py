import functools
import tarfile
from pathlib import Path

import pytest

import generator

SPLITS = {"train": 40, "dev": 30, "test": 30}


def _statement(form, condition="clean", **more):
    return {"form": form, "condition": condition, **more}


@pytest.fixture(scope="session")
def mixed(build):
    """A packet, documents of several pages, turned pages and a hidden amount, in three splits."""
    households = [
        [
            _statement("w-2", tags=["packet"]),
            _statement("1099-int", layout="bank", tags=["footnote"]),
            _statement("1099-div", tags=["corrected"]),
        ],
        [_statement("1099-b", tags=["cover-page"]), _statement("1099-nec", "clean+rotate270")],
        [_statement("w-2", "fax+turn90"), _statement("1098-e", "scan+hide+stamp")],
    ]
    households = [{"statements": statements} for statements in households]
    folder = build("starter", seed=9, households=households, splits=SPLITS)
    corpus = generator.open_corpus(folder)
    assert corpus.manifest.counts.splits.keys() == SPLITS.keys()
    assert corpus.manifest.counts.tags["packet"] > 1
    return corpus


@pytest.fixture(scope="session")
def secret(build):
    """Its seed cannot be guessed, so it can be exported blind."""
    recipe = {"count": 40, "tags": ["packet", "corrected"], "splits": SPLITS}
    return generator.open_corpus(build(seed=0xC0FFEE_5EED_1234_56, **recipe))


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).parents[1] / "released/0.1.0.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """Exports once a session. Copy the folder before changing it."""

    @functools.cache
    def export(root, format, **options):
        out = tmp_path_factory.mktemp("export") / format
        generator.export_corpus(root, format, out, jobs=1, **options)
        return out

    return lambda corpus, format, **options: export(str(corpus.root), format, **options)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)  # in case it was imported before
    return lambda *args, **options: datasets.load_dataset(*args, cache_dir=tmp_path, **options)
