"""No command takes a user's name as scratch, replaces its own input, or writes half a file."""

import json
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from generator import open_corpus
from tests.scaffold.blanks import rent_statement
from tests.support.files import contents
from tests.support.processes import command_line, invoke, limit_file_size, start

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")
SCRATCH_ENDINGS = ("new", "lock", "unfinished", "tmp", "part", "partial", "old", "bak")
# Runs the command, and sends itself a signal as it writes its first file of a given kind.
SIGNALLED = """
import os, sys
from generator.cli.main import main

number, ending, *words = sys.argv[1:]
sent = []

def watch(event, arguments):
    writes = event == "open" and arguments[2] & os.O_WRONLY
    if writes and str(arguments[0]).endswith(ending) and not sent:
        sent.append(True)
        os.kill(os.getpid(), int(number))

sys.addaudithook(watch)
main(words)
"""


@pytest.fixture(autouse=True)
def inputs(build, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    corpus = open_corpus(shutil.copytree(build(count=4, forms=["1099-int"]), "corpus"))
    lines = [{"id": document.id, "fields": document.values} for document in corpus]
    Path("right.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    Path("folder/deep").mkdir(parents=True)
    Path("folder/deep/line.json").write_text(json.dumps(lines[0]))
    Path("names.toml").write_text('interest = "interest_income"\n')
    Path("mine.py").write_text("def extract(path):\n    return {'note': 'x' * 300}\n")
    Path("form.pdf").write_bytes(rent_statement())


@pytest.mark.parametrize(
    "words",
    [
        "run corpus mine:extract --jobs 1 --resume --out right.jsonl",
        "run corpus mine:extract --jobs 1 --force --out right.jsonl",
        "score corpus right.jsonl --html out",
        "view corpus --jobs 1 --limit 1 --out out",
        "export corpus --format csv --out out",
        "families new rent --from form.pdf --out out",
        "rebuild corpus --jobs 1 --out out",
    ],
)
def test_files_named_like_the_output_are_left_alone(words):
    out = words.split()[-1]
    for ending in SCRATCH_ENDINGS:
        for name in (f"{out}.{ending}", f".{out}.{ending}"):
            Path(name).write_text("mine")
    before = contents(Path())
    assert invoke(*words.split()).exit_code == 0
    changed = {name for name, _ in before.items() ^ contents(Path()).items()}
    assert {name.partition("/")[0] for name in changed} <= {out}


@pytest.mark.parametrize(
    "words",
    [
        "score corpus right.jsonl --mapping names.toml --junit names.toml",
        "score corpus right.jsonl --mapping names.toml --html folder/../names.toml",
        "score corpus folder --junit folder/deep/line.json",
        "run corpus mine:extract --force --out mine.py",
        "run corpus mine.py:extract --force --out mine.py",
        "run corpus TOOL --force --out mine.py",
        "run corpus TOOL --force --out names.toml",
    ],
)
def test_an_output_never_replaces_an_input(words):
    tool, before = f"{sys.executable} mine.py --names=names.toml {{}}", contents(Path())
    result = invoke(*(tool if word == "TOOL" else word for word in words.split()))
    assert (result.exit_code, "would replace the input" in result.stderr) == (2, True)
    assert contents(Path()) == before


def test_a_rebuild_with_other_bytes_does_not_replace_its_own_manifest():
    """A different zlib, say, gives a corpus that the manifest's hashes no longer describe."""
    sums, manifest = Path("corpus/SHA256SUMS"), Path("corpus/manifest.json")
    sums.write_text("".join(reversed(sums.read_text().splitlines(keepends=True))))
    changes = {"files_sha256": contents(sums.parent)[sums.name], "libraries": {"pillow": "1.0"}}
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))
    before = contents(Path())
    result = invoke("rebuild", manifest, "--out", "corpus", "--force", "--jobs", 1)
    assert (result.exit_code, "would replace the input" in result.stderr) == (2, True)
    assert contents(Path()) == before


def test_a_hard_link_to_the_keys_is_not_written_through():
    os.link("corpus/keys.jsonl", "out.jsonl")
    before = contents(Path("corpus"))
    assert invoke("run", "corpus", "mine:extract", "--force", "--out", "out.jsonl").exit_code == 0
    assert contents(Path("corpus")) == before


@posix
@pytest.mark.parametrize(
    ("words", "old"),
    [
        ("score corpus right.jsonl --html report", "report"),
        ("score corpus right.jsonl --junit report", "report"),
        ("run corpus mine:extract --resume --out right.jsonl", "report"),
        ("templates inspect form.pdf", "form-widgets-p1.png"),
        ("view corpus --jobs 1 --out out", "report"),
        ("families new rent --from form.pdf --out out", "report"),
    ],
)
def test_a_full_disk_changes_nothing(words, old):
    Path(old).write_text("the old one")
    before, names = contents(Path()), set(Path().iterdir())
    process = start(command_line(*words.split()), preexec_fn=limit_file_size(100))
    errors = process.communicate(timeout=120)[1]
    assert (process.returncode, "File too large" in errors) == (2, True), errors
    assert (contents(Path()), set(Path().iterdir())) == (before, names)


@posix
def test_a_run_that_fills_the_disk_leaves_whole_lines_and_resumes():
    words = ["run", "corpus", "mine:extract", "--jobs", 1]
    process = start(command_line(*words), preexec_fn=limit_file_size(500))
    assert "File too large" in process.communicate(timeout=120)[1]
    assert len(list(map(json.loads, Path("predictions.jsonl").read_text().splitlines()))) == 1
    assert "0 failed, 1 kept" in invoke(*words).stdout


@posix
@pytest.mark.parametrize(
    ("words", "ending", "stop", "exists"),
    [
        ("view corpus --jobs 1 --limit 1", ".jpg", "SIGTERM", True),
        ("view corpus --jobs 1 --limit 1", ".jpg", "SIGKILL", True),
        ("view corpus --jobs 1 --limit 1", ".jpg", "SIGKILL", False),
        ("families new rent --from form.pdf", "family.py", "SIGKILL", True),
        ("export corpus --format csv", ".csv", "SIGTERM", False),
    ],
)
def test_a_stopped_command_does_not_block_the_next(words, ending, stop, exists):
    words, before = [*words.split(), "--out", "out"], contents(Path())
    if exists:
        Path("out").mkdir()
    process = start([sys.executable, "-c", SIGNALLED, f"{signal.Signals[stop]:d}", ending, *words])
    process.communicate(timeout=120)
    assert process.returncode == (143 if stop == "SIGTERM" else -signal.SIGKILL)
    assert stop == "SIGKILL" or contents(Path()) == before
    assert not list(Path().glob("out/[!.]*"))
    assert invoke(*words).exit_code == 0
    assert contents(Path("out")) and not list(Path().rglob("*.gen-corpus-partial"))
