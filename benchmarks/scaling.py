"""How soon the command answers, what a second worker gains, and how cost grows with the count.

    python benchmarks/scaling.py [--only start workers growth]

Run it on an idle machine: the first two parts measure the time on the clock.
"""

import argparse
from pathlib import Path
from statistics import median

from timing import GEN_CORPUS, cost, folder_on_disk

NINE_FORMS = ("--recipe", Path(__file__).with_name("nine-forms.toml").resolve())


def build(*options):
    with folder_on_disk() as folder:
        return cost(*GEN_CORPUS, *options, "--out", Path(folder, "corpus"))


def start():
    for label, once in (
        ("--help", lambda: cost(*GEN_CORPUS, "--help")),
        ("plan", lambda: cost(*GEN_CORPUS, "plan", "--at-least", "95%", "--expected", "98%")),
        ("families list", lambda: cost(*GEN_CORPUS, "families", "list")),
        ("templates list", lambda: cost(*GEN_CORPUS, "templates", "list")),
        ("the starter corpus", lambda: build("--seed", 42)),
    ):
        print(f"{label}: {median(once().wall for _ in range(7)):.2f} s")


def workers():
    for condition, count in (("clean", 20_000), ("scan", 10_000)):
        options = (*NINE_FORMS, "--conditions", condition, "--count", count)
        one, two = (build(*options, "--jobs", jobs).wall for jobs in (1, 2))
        print(f"{count:,} {condition}: {one:.1f} s on one worker, {two:.1f} s on two", end=", ")
        print(f"{one / two:.2f} times as fast")


def growth():
    for count in (10_000, 100_000):
        spent = build(*NINE_FORMS, "--conditions", "clean", "--count", count, "--jobs", 1)
        print(f"{count:,} clean: {1000 * spent.cpu / count:.2f} ms each, {spent.peak_mb:.0f} MB")


def main():
    parts = {part.__name__: part for part in (start, workers, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    for name in parser.parse_args().only:
        parts[name]()


if __name__ == "__main__":
    main()
