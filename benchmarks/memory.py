"""Peak memory of one worker, for the builds that need the most.

python benchmarks/memory.py [--count 2000]
"""

import argparse
import tempfile
from pathlib import Path

from timing import GEN_CORPUS, cost

from generator.store.folder import CorpusFolder

MANY_SALES = ("--forms", "1099-consolidated", "--count", 1, "--tags", "many-sales")
HEAVIEST = "photo+stain+cut-off+turn90+tiff,photocopy+hand,fax+tiff,screenshot+png,scan+png"


def builds(count, folder):
    yield from (
        (f"`{name}`", ("--preset", name, "--count", count)) for name in ("uploads", "train")
    )
    yield "Photos", ("--conditions", "photo", "--count", count // 4)
    packets = ("--tags", "packet", "--conditions", HEAVIEST, "--strength", 1)
    yield "Packets at full strength", (*packets, "--count", count // 10)
    for condition in ("scan", "photo"):
        yield f"3,000 lots, `{condition}`", (*MANY_SALES, "--conditions", condition)
    for condition, dpi in (("scan", 600), ("photo", 400), ("photo", 600)):
        recipe = folder / f"{dpi}.toml"
        recipe.write_text(f"[capture]\ndpi = {dpi}\n")
        options = ("--recipe", recipe, "--conditions", condition, "--count", count // 40)
        yield f"`{condition}` at {dpi} dpi", options


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="of a preset; others have fewer")
    print("| Build | Pages | CPU ms a page | Peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, options in builds(parser.parse_args().count, Path(folder)):
            with tempfile.TemporaryDirectory() as scratch:
                out = Path(scratch, "corpus")
                spent = cost(*GEN_CORPUS, *options, "--seed", 77, "--jobs", 1, "--out", out)
                pages = CorpusFolder(out).manifest.counts.pages
            figures = f"{pages:,} | {1000 * spent.cpu / pages:.0f} | {spent.peak_mb:.0f}"
            print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
