"""This checkout beside an earlier release: CPU per page, whole process, one worker.

    python benchmarks/releases.py OLD_ENVIRONMENT/bin/gen-corpus [--rounds 3] [WORD ...]

The two take turns, and each figure is the least of its rounds. A WORD keeps only the builds
whose names have it.
"""

import argparse
import json
import shutil
from pathlib import Path

from timing import GEN_CORPUS, cost, folder_on_disk, released

from generator.recipe.model import preset_path, read_recipe

CLEAN = ("--conditions", "clean")
BUILDS = {
    "starter": (),
    "sample, clean": ("--count", 1500, *CLEAN),
    "sample, scanned": ("--count", 400, "--conditions", "scan"),
    "eval": ("--preset", "eval"),
    "hard": ("--preset", "hard"),
    "nine forms, official": (
        "--recipe",
        Path(__file__).resolve().with_name("nine-forms.toml"),
        "--count",
        2000,
        *CLEAN,
    ),
    "lookalikes": ("--count", 800, "--layouts", "lookalike", *CLEAN),
}
# Official pages are the cheapest, so a dearer draw shows most on them. Both releases must have one.
_WITHOUT_OFFICIAL = {
    "1099-consolidated": ("--count", 200),
    "w-2c": ("--count", 1000, "--layouts", "builtin"),
}
for form in read_recipe(preset_path("sample"))["forms"]:  # those that every release has
    options = _WITHOUT_OFFICIAL.get(form, ("--count", 1000, "--layouts", "official"))
    BUILDS[f"{form} alone"] = ("--forms", form, *options, *CLEAN)


def milliseconds_a_page(command, options, out):
    shutil.rmtree(out, ignore_errors=True)
    spent = cost(*command, "--seed", 2027, *options, "--jobs", 1, "--out", out, folder=out.parent)
    return 1000 * spent.cpu / json.loads((out / "manifest.json").read_text())["counts"]["pages"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", help="the gen-corpus command of the earlier release")
    parser.add_argument("words", nargs="*")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_intermixed_args()
    commands = (released(given.earlier), GEN_CORPUS)
    print("| Build | Earlier, CPU ms a page | Now | Ratio |\n|---|---|---|---|")
    with folder_on_disk() as folder:
        for name, options in BUILDS.items():
            if given.words and not any(word in name for word in given.words):
                continue
            rounds = [
                [milliseconds_a_page(each, options, Path(folder, "out")) for each in commands]
                for _ in range(given.rounds)
            ]
            earlier, now = map(min, zip(*rounds, strict=True))
            print(f"| {name} | {earlier:.2f} | {now:.2f} | {now / earlier:.2f} |", flush=True)


if __name__ == "__main__":
    main()
