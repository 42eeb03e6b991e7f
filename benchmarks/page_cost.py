"""What a clean page of each recipe costs beside one of the first: whole build, one worker.

    python benchmarks/page_cost.py benchmarks/brokerage.toml benchmarks/pay-stubs.toml

The builds take turns, and each figure is the median of the rounds.
"""

import argparse
from pathlib import Path
from statistics import median

from timing import GEN_CORPUS, cost, folder_on_disk

from generator.store.folder import CorpusFolder


def milliseconds_a_page(recipe):
    with folder_on_disk() as folder:
        out = Path(folder) / "corpus"
        options = ("--recipe", recipe, "--conditions", "clean", "--jobs", 1, "--out", out)
        return 1000 * cost(*GEN_CORPUS, *options).cpu / CorpusFolder(out).manifest.counts.pages


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    recipes = options.recipes
    rounds = [[milliseconds_a_page(each) for each in recipes] for _ in range(options.rounds)]
    costs = [median(column) for column in zip(*rounds, strict=True)]
    print("| Recipe | CPU ms a page | Times the first |\n|---|---|---|")
    for recipe, each in zip(recipes, costs, strict=True):
        print(f"| {recipe.stem} | {each:.1f} | {each / costs[0]:.2f} |")


if __name__ == "__main__":
    main()
