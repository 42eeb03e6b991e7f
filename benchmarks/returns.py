"""A page of a return beside a page of an official 1099: CPU, whole process, one worker.

    python benchmarks/returns.py [--count 2000]

Both builds are clean, on the IRS's blanks, with every check on.
"""

import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import median

from timing import GEN_CORPUS, cost

from generator.store.folder import CorpusFolder

BUILDS = {
    "Official 1099s": "1099-int,1099-div,1099-nec,1099-misc,1099-r,1099-g",
    "Returns": "1040",
}
OPTIONS = ("--layouts", "official", "--conditions", "clean", "--jobs", 1, "--seed", 1)
ROUNDS = 3


def milliseconds_a_page(forms, count, out):
    shutil.rmtree(out, ignore_errors=True)
    spent = cost(*GEN_CORPUS, "--forms", forms, "--count", count, *OPTIONS, "--out", out)
    return 1000 * spent.cpu / CorpusFolder(out).manifest.counts.pages


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="documents in each build")
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "corpus")
        # The builds take turns, so that a busy machine slows both alike.
        rounds = [
            [milliseconds_a_page(forms, count, out) for forms in BUILDS.values()]
            for _ in range(ROUNDS)
        ]
    figures = [median(each) for each in zip(*rounds, strict=True)]
    print("| Build | CPU ms a page | Times a 1099's |\n|---|---|---|")
    for name, each in zip(BUILDS, figures, strict=True):
        print(f"| {name} | {each:.1f} | {each / figures[0]:.2f} |")


if __name__ == "__main__":
    main()
