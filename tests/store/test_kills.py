"""A build is killed, or its disk fails, at any moment: nothing is lost, and it goes on."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from generator.core.stream import Stream
from tests.support.builds import PRESET_COUNTS, build_into, published, records
from tests.support.files import contents

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="the builds are forked"),
    pytest.mark.usefixtures("small_chunks"),
]


@pytest.fixture(scope="module")
def attempt():
    with subprocess.Popen(
        [sys.executable, "-m", "tests.store.faulty_builds"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as builder:

        def attempt(out, **request):
            print(json.dumps({"out": str(out), **request}), file=builder.stdin, flush=True)
            return json.loads(builder.stdout.readline())

        yield attempt


def test_fifty_kills_at_random_moments(attempt, expected, tmp_path):
    out, wanted, stream = tmp_path / "out", expected(count=12), Stream.of(8, "kills")
    whole = attempt(out, count=12)
    shutil.rmtree(out)
    kills = 0
    while kills < 50:
        if kills % 2:
            moment = {"seconds": whole["seconds"] * stream.below(1000) / 1000}
        else:
            moment = {"fault": "SIGKILL", "step": stream.below(len(whole["steps"]))}
        status = attempt(out, count=12, **moment)["status"]
        assert status in (0, -signal.SIGKILL)
        kills += status != 0
        if out.exists():
            assert contents(out) == wanted
            assert status or list(tmp_path.iterdir()) == [out]
            shutil.rmtree(out)
    attempt(out, count=12)
    assert contents(out) == wanted
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize("fault", ["SIGKILL", "ENOSPC"])
def test_a_fault_at_every_step_of_replacing_a_corpus(fault, attempt, expected, tmp_path):
    ready, out = tmp_path / "ready", tmp_path / "out"
    build_into(ready, seed=2, count=2)
    (ready / "documents/mine.txt").write_text("mine")
    old = contents(ready)
    new = expected(count=2) | {"documents/mine.txt": old["documents/mine.txt"]}
    # The chunks are made once, so that each attempt is quick to reach the publishing.
    steps = attempt(shutil.copytree(ready, out), count=2, force=True)["steps"]
    made = next(n for n, (_, path) in enumerate(steps) if path.endswith("README.md"))
    attempt(ready, count=2, force=True, fault="SIGKILL", step=made)
    seen = set()
    for step in range(1000):
        shutil.rmtree(out)
        shutil.copytree(ready, out)
        result = attempt(out, count=2, force=True, fault=fault, step=step)
        if "steps" in result and len(result["steps"]) <= step:
            break
        assert (
            result["status"] == -signal.SIGKILL
            or "steps" in result
            or ("No space left" in result["error"])
        )
        now = published(out)
        assert now in (old, new) or "manifest.json" not in now
        seen.add("old" if now == old else "new" if now == new else "none")
        build_into(out, count=2, force=True)
        assert contents(out) == new
    assert seen >= {"old", "new"}
    assert fault != "SIGKILL" or "none" in seen


def test_a_killed_build_redoes_only_the_chunk_under_way(attempt, expected, tmp_path):
    steps = attempt(tmp_path / "plain", count=12)["steps"]
    last_document = max(n for n, (_, path) in enumerate(steps) if path.endswith(".pdf"))
    out = tmp_path / "again" / "out"
    out.parent.mkdir()
    attempt(out, count=12, fault="SIGKILL", step=last_document - 1)
    chunks = len(records(out.parent))
    assert chunks > 2
    redone = {path for _, path in attempt(out, count=12)["steps"] if "/chunks/0/" in path}
    assert [Path(path).name for path in redone] == [str(chunks - 1)]
    assert contents(out) == expected(count=12)


@pytest.mark.parametrize("preset", PRESET_COUNTS)
def test_a_preset_outlasts_a_kill_a_full_disk_and_a_damaged_file(preset, attempt, tmp_path):
    steps = attempt(tmp_path / "plain", preset=preset)["steps"]
    files = [
        n for n, (event, path) in enumerate(steps) if event == "open" and "/documents/" in path
    ]
    out = tmp_path / "again" / "out"
    out.parent.mkdir()

    killed = attempt(out, preset=preset, fault="SIGKILL", step=files[-1])
    assert killed["status"] == -signal.SIGKILL
    assert "No space left" in attempt(out, preset=preset, fault="ENOSPC", step=6)["error"]
    assert not out.exists()
    first = Path(steps[files[0]][1]).name
    [damaged] = out.parent.glob(f"**/{first}")
    damaged.write_bytes(damaged.read_bytes()[:-1])

    assert 0 < attempt(out, preset=preset)["resumed"] < PRESET_COUNTS[preset]
    assert contents(out) == contents(tmp_path / "plain")
    assert list(out.parent.iterdir()) == [out]


def test_a_read_only_folder(attempt, tmp_path):
    out = tmp_path / "out"
    assert "Read-only file system" in attempt(out, fault="EROFS")["error"]
    assert list(tmp_path.iterdir()) == []
    before = contents(build_into(out).folder)
    assert attempt(out, fault="EROFS")["reused"]
    assert "Read-only file system" in attempt(out, fault="EROFS", seed=2, force=True)["error"]
    assert contents(out) == before
