"""What a command costs as a whole process, children included."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

GEN_CORPUS = (sys.executable, "-m", "generator")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


@contextmanager
def folder_on_disk():
    """In the checkout, since the system's folder for temporary files may be in memory."""
    parent = Path(__file__).resolve().parents[1] / "corpus_out"
    with tempfile.TemporaryDirectory(prefix="benchmark-", dir=parent) as name:
        yield Path(name)


class Cost(NamedTuple):
    cpu: float  # seconds
    wall: float
    peak_mb: float  # of the largest process


def released(command):
    """The `gen-corpus` of another release's environment, kept from seeing this checkout."""
    return ("env", "-u", "PYTHONPATH", Path(command).absolute())


def cost(*command, folder=None, exits=(0,)):
    start = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), cwd=folder, env=os.environ | _ONE_THREAD, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in exits:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(cpu, time.perf_counter() - start, usage.ru_maxrss / 1024)
