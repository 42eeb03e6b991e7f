"""Builds on a real `dask scheduler` with two `dask worker` processes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from generator.core.errors import CheckError, InputError
from generator.runtime import cluster as dask_map
from generator.runtime.pool import WorkerError
from generator.store.files import locate
from tests.runtime.conftest import Cluster
from tests.support.builds import PRESET_COUNTS, build_into, stop_at
from tests.support.files import contents
from tests.support.processes import free_port, start, wait_until

pytest.importorskip("distributed")

PLUGIN = """
from dataclasses import replace
from pathlib import Path

from generator.forms.f1098_e import FAMILY as LOAN
from generator.plugin import Identity
from wording import NAME

with open({log!r}, "a") as log:
    print(__file__, file=log)


FAMILY = replace(LOAN, id=NAME, identities=[Identity("a breach", lambda _: {holds})])
"""


def plugin(folder, holds=True):
    folder.mkdir()
    (folder / "family.py").write_text(PLUGIN.format(log=f"{folder}.log", holds=holds))
    (folder / "wording.py").write_text(
        "from pathlib import Path\nNAME = Path(__file__).with_name('id.txt').read_text()"
    )
    (folder / "id.txt").write_text("own-loan")
    return {"plugins": [folder / "family.py"], "forms": "own-loan"}


def test_a_cluster_writes_the_same_bytes_to_s3(bucket, cluster, expected, small_chunks):
    recipe = {"count": 8, "conditions": "clean,scan", "layouts": "builtin,lookalike"}
    build_into(f"{bucket}/dask", jobs=None, scheduler=cluster.address, **recipe)
    assert contents(locate(f"{bucket}/dask")) == expected(**recipe)


@pytest.mark.parametrize("preset", PRESET_COUNTS)
def test_a_preset_begun_here_ends_the_same_on_a_cluster(
    preset, cluster, expected, tmp_path, small_chunks
):
    out = tmp_path / "out"
    with pytest.raises(KeyboardInterrupt):
        build_into(out, preset=preset, progress=stop_at(1))
    built = build_into(out, preset=preset, jobs=None, scheduler=cluster.address)
    assert 0 < built.resumed < PRESET_COUNTS[preset]
    assert contents(out) == expected(preset=preset)


def test_blanks_travel_to_workers(cluster, mirror, expected, tmp_path, monkeypatch):
    monkeypatch.setenv("GEN_CORPUS_MIRROR", str(mirror))  # after the workers have started
    monkeypatch.setenv("GEN_CORPUS_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    build_into("out", jobs=None, scheduler=cluster.address, layouts="official")
    assert contents(tmp_path / "out") == expected(layouts="official")


def test_a_plugin_travels_with_its_modules_and_data(cluster, expected, tmp_path):
    recipe = plugin(tmp_path / "plugin")
    build_into(tmp_path / "out", jobs=None, scheduler=cluster.address, **recipe)
    here, *there = map(Path, (tmp_path / "plugin.log").read_text().splitlines())
    assert there
    assert here not in there
    assert contents(tmp_path / "out") == expected(**recipe)


def test_a_breach_on_a_worker_leaves_nothing(cluster, tmp_path, small_chunks):
    recipe = plugin(tmp_path / "plugin", holds=False)
    with pytest.raises(CheckError, match="a breach"):
        build_into(tmp_path / "in/out", jobs=None, scheduler=cluster.address, **recipe)
    assert list((tmp_path / "in").iterdir()) == []


def test_what_a_killed_client_left_running_does_no_harm(cluster, gate, tmp_path):
    out, count = tmp_path / "out", 45
    words = gate.command(out, count, "--scheduler", cluster.address)
    gate.shut()
    killed = start(words)
    gate.held(1)
    killed.kill()
    killed.communicate(timeout=120)
    claims, process = set(tmp_path.glob("*/*/run-*")), start(words)
    wait_until(lambda: set(tmp_path.glob("*/*/run-*")) - claims)
    gate.open()
    errors = process.communicate(timeout=120)[1]
    assert process.returncode == 0, errors
    start(gate.command(tmp_path / "plain", count, "--jobs", 1)).communicate(timeout=120)
    assert contents(out) == contents(tmp_path / "plain")
    assert sorted(tmp_path.iterdir()) == [out, tmp_path / "plain"]


def test_a_local_build_resumes_on_a_cluster_that_loses_a_worker(
    cluster, gate, expected, tmp_path, small_chunks
):
    out, recipe = tmp_path / "out", {"count": 12, **gate.recipe}
    with pytest.raises(KeyboardInterrupt):
        build_into(out, progress=stop_at(2), **recipe)
    gate.shut()
    with ThreadPoolExecutor(1) as thread:
        building = thread.submit(build_into, out, jobs=None, scheduler=cluster.address, **recipe)
        try:
            held = gate.held(1)
            next(worker for worker in cluster.workers if worker.pid in held).kill()
        finally:
            gate.open()
    assert 2 <= building.result().resumed < 12
    cluster.wait_for(1)
    cluster.workers.append(cluster.add_worker())
    assert contents(out) == expected(**recipe)
    cluster.wait_for(2)


def test_a_cluster_that_is_unfit_is_refused(s3_environment, tmp_path, monkeypatch):
    monkeypatch.setattr(dask_map, "NO_WORKER_SECONDS", 1)
    (other := tmp_path / "other/pillow-1.0.dist-info").mkdir(parents=True)
    (other / "METADATA").write_text("Name: pillow\nVersion: 1.0\n")
    parent = tmp_path / "in"
    with ExitStack() as stack:
        cluster = Cluster(tmp_path, stack)

        def build():
            build_into(parent / "out", jobs=None, scheduler=cluster.address)

        with pytest.raises(WorkerError, match="no worker"):
            build()
        monkeypatch.setattr(dask_map, "NO_WORKER_SECONDS", 120)
        cluster.add_worker(PYTHONPATH=str(other.parent))
        for _ in ("it joins during the build", "it is there at the start"):
            with pytest.raises(InputError, match=r"tcp://127.* has pillow 1\.0, not"):
                build()
        assert list(parent.iterdir()) == []


def test_a_lost_scheduler_is_reported(s3_environment, tmp_path):
    def items():
        yield 1
        cluster.scheduler.kill()
        yield from range(10)

    with ExitStack() as stack:
        cluster = Cluster(tmp_path, stack)
        with pytest.raises(WorkerError, match="run the same command again"):
            list(dask_map.cluster_map(abs, items(), cluster.address, dict))


def test_a_malformed_address_is_refused_before_any_client_starts(monkeypatch):
    monkeypatch.setattr("distributed.Client", None)
    for address in ("", "127.0.0.1", "127.0.0.1:port", "tpc://127.0.0.1:1"):
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            list(dask_map.cluster_map(abs, [1], address, dict))


def test_an_address_without_a_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(dask_map, "CONNECT_SECONDS", 0.5)
    address = f"127.0.0.1:{free_port()}"
    with pytest.raises(InputError, match="No Dask scheduler answers"):
        build_into(tmp_path / "out", jobs=None, scheduler=address)
    with pytest.raises(InputError, match="not both"):
        build_into(tmp_path / "out", jobs=2, scheduler=address)
    assert list(tmp_path.iterdir()) == []
