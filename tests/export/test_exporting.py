import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import generator
from generator.core.errors import InputError
from generator.export.destination import staged
from generator.store.folder import has_checksum, read_sums
from tests.support.files import contents
from tests.support.processes import invoke

OPTIONS = {
    "hf": {"dpi": 72},
    "chat": {"dpi": 20},
    "funsd": {"dpi": 72},
    "coco": {"dpi": 72},
    "csv": {},
    "text": {},
    "markdown": {},
    "blind": {},
}


@pytest.fixture
def source(format, request):
    return request.getfixturevalue("secret" if format == "blind" else "mixed")


def command(*words):
    return invoke("export", *words)


@pytest.mark.parametrize("format", OPTIONS)
def test_workers_write_the_same_bytes_with_a_receipt(source, exported, tmp_path, format):
    steps = []
    done = generator.export_corpus(
        source,
        format,
        tmp_path / "out",
        jobs=2,
        progress=lambda *step: steps.append(step),
        **OPTIONS[format],
    )
    written = contents(done.path)
    assert written == contents(exported(source, format, **OPTIONS[format]))
    assert steps[-1] == (len(source), len(source))
    sums = dict(read_sums(done.path / f".gen-corpus-{format}.sha256"))
    assert len(sums) == done.files == len(written) - 1
    assert all(has_checksum(done.path / name, sha256) for name, sha256 in sums.items())
    assert [entry.name for entry in tmp_path.iterdir()] == ["out"]


@pytest.mark.parametrize("format", OPTIONS)
def test_a_corpus_at_a_url_gives_the_same_bytes(source, exported, tmp_path, format):
    memory = pytest.importorskip("fsspec").filesystem("memory")
    pytest.importorskip("upath")
    memory.pipe({f"/{format}/{n}": (source.root / n).read_bytes() for n in contents(source.root)})
    generator.export_corpus(
        f"memory://{format}", format, tmp_path / "out", jobs=1, **OPTIONS[format]
    )
    memory.rm(f"/{format}", recursive=True)
    assert contents(tmp_path / "out") == contents(exported(source, format, **OPTIONS[format]))


def test_the_command_reports_in_json(mixed, tmp_path):
    run = command(mixed.root, "--format", "CSV", "--out", tmp_path, "--split", "dev,test", "--json")
    splits = {name: mixed.manifest.counts.splits[name] for name in ("dev", "test")}
    assert json.loads(run.stdout) == {
        "path": str(tmp_path),
        "format": "csv",
        "corpus_id": mixed.manifest.corpus_id,
        "splits": splits,
        "documents": sum(splits.values()),
        "files": 2,
    }


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--format cocoa", "Did you mean 'coco'"),
        ("--format csv --split validation", "Choose from: dev, test, train"),
        ("--format csv --dpi 100", "holds no images"),
        ("--format hf --pdf --dpi 100", "holds no images"),
        ("--format coco --pdf", "belongs to the hf format"),
        ("--format hf --dpi 0", "from 1 to 600"),
        ("--format hf --dpi nan", "from 1 to 600"),
    ],
)
def test_bad_options_are_refused_and_leave_nothing(mixed, tmp_path, words, message):
    run = command(mixed.root, "--out", tmp_path / "out", *words.split())
    assert (run.exit_code, run.stdout) == (2, "")
    assert message in run.stderr
    assert not any(tmp_path.iterdir())


def test_its_own_earlier_export_is_replaced_whole(mixed, tmp_path):
    generator.export_corpus(mixed, "csv", tmp_path / "out")
    (tmp_path / "out" / ".DS_Store").touch()
    generator.export_corpus(mixed, "csv", tmp_path / "out", splits="dev")
    assert contents(tmp_path).keys() == {"out/dev.csv", "out/.gen-corpus-csv.sha256"}


@pytest.mark.parametrize(
    ("format", "change", "message"),
    [
        ("csv", "dev.csv", "was changed"),
        ("csv", "notes.txt", "was added"),
        ("text", "dev.csv", "not an earlier text export"),
    ],
)
def test_any_other_folder_is_left_alone(mixed, tmp_path, format, change, message):
    generator.export_corpus(mixed, "csv", tmp_path / "out")
    (tmp_path / "out" / change).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=message):
        generator.export_corpus(mixed, format, tmp_path / "out")
    assert contents(tmp_path) == before


def test_places_that_cannot_be_replaced_are_refused(mixed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    places = {
        mixed.root: "left alone",
        mixed.root / "keys.jsonl": "is a file",
        ".": "working folder",
    }
    for out, message in places.items():
        with pytest.raises(InputError, match=message):
            generator.export_corpus(mixed, "csv", out)
    with pytest.raises(InputError, match="Export to a folder"):
        generator.export_corpus(mixed, "csv", "memory://bucket/out")


def test_a_file_that_arrives_meanwhile_is_spared(mixed, tmp_path):
    def arrive(done, total):
        (tmp_path / "notes.txt").write_text("mine")

    with pytest.raises(InputError, match="left alone"):
        generator.export_corpus(mixed, "csv", tmp_path, progress=arrive)
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("notes.txt", "mine")]


def test_two_exports_cannot_write_one_folder(mixed, tmp_path):
    with staged(tmp_path / "out", "csv"), pytest.raises(InputError, match="Another command"):
        generator.export_corpus(mixed, "csv", tmp_path / "out")


@pytest.mark.parametrize("renames", [0, 1])
def test_an_interruption_keeps_the_earlier_export(mixed, tmp_path, monkeypatch, renames):
    generator.export_corpus(mixed, "csv", tmp_path / "out")
    before, rename, calls = contents(tmp_path), Path.rename, []

    def interrupted(path, target):
        calls.append(path)
        if len(calls) == renames + 1:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        generator.export_corpus(mixed, "csv", tmp_path / "out", splits="dev")
    assert contents(tmp_path) == before


def test_a_killed_export_shows_nothing_and_the_next_clears_up(mixed, tmp_path):
    code = (
        "import generator, os, sys; "
        "generator.export_corpus(sys.argv[1], 'text', sys.argv[2], progress=lambda *_: os._exit(9))"
    )
    assert (
        subprocess.run([sys.executable, "-c", code, mixed.root, tmp_path / "out"]).returncode == 9
    )
    assert not (tmp_path / "out").exists()
    generator.export_corpus(mixed, "csv", tmp_path / "out")
    assert [entry.name for entry in tmp_path.iterdir()] == ["out"]
    assert not list(tmp_path.rglob("*.txt"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda keys: keys.replace('{"id":"', '{"id":"../../../'), "gives the file name"),
        (lambda keys: keys.replace('"documents/', '"../'), "leads outside"),
        (lambda keys: keys.replace('"documents/', '"documents/x'), "is missing"),
        (lambda keys: keys.partition("\n")[2], "its manifest counts"),
    ],
)
def test_a_damaged_corpus_gives_no_export(mixed, tmp_path, damage, message):
    keys = shutil.copytree(mixed.root, tmp_path / "corpus") / "keys.jsonl"
    keys.write_text(damage(keys.read_text("utf-8")), "utf-8")
    with pytest.raises(InputError, match="has changed since it was built"):
        generator.export_corpus(keys.parent, "hf", tmp_path / "out", dpi=10)
    keys.with_name("SHA256SUMS").unlink()
    with pytest.raises(InputError, match=message):
        generator.export_corpus(keys.parent, "hf", tmp_path / "out", dpi=10)
    assert [entry.name for entry in tmp_path.iterdir()] == ["corpus"]


def test_no_format_loads_a_family_or_a_plugin(secret, tmp_path):
    code = """
import generator, sys
for format in sys.argv[3:]:
    generator.export_corpus(sys.argv[1], format, f"{sys.argv[2]}/{format}", splits="test")
assert not {"generator.forms", "generator.plugin"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code, secret.root, tmp_path, *OPTIONS], check=True)


@pytest.mark.parametrize("order", [1, -1])
def test_the_function_and_the_subpackage_import_in_any_order(order):
    steps = ["import generator.export.table", "from generator import export_corpus"][::order]
    steps += ["assert generator.export.table.Table and generator.export_corpus is export_corpus"]
    subprocess.run(
        [sys.executable, "-c", "\n".join([*steps, "assert callable(export_corpus)"])], check=True
    )
