"""Who gets a return, which parts it has, and how far it is from taxcalc's and tenforty's.

python -m benchmarks.return_rules [--seed N] [--households COUNT] [--returns COUNT]

It needs the `dev` extra, and exits with 1 if any figure is outside its tolerance.
"""

import argparse
import sys
import time
from collections import Counter
from typing import get_args

from generator.forms.f1040.rules import YEARS, PartName, Reason, prepare, reasons_against
from generator.household.population import household
from generator.world.tax import FilingStatus
from tests.forms.f1040.rules import oracles


def shares(title: str, rows: dict[str, list[float]]) -> None:
    print(f"\n| {title} | {' | '.join(map(str, YEARS))} |\n|---|---|---|")
    for name, by_year in rows.items():
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in by_year)} |")


def who_gets_one(seed: int, how_many: int) -> None:
    started = time.process_time()
    homes = [household(seed, index) for index in range(how_many)]
    returns = {year: [each for home in homes if (each := prepare(home, year))] for year in YEARS}
    each_one = 1000 * (time.process_time() - started) / how_many / len(YEARS)
    print(f"{each_one:.1f} CPU ms for a household and year, with its facts and statements")

    rows = {"All": [len(returns[year]) / how_many for year in YEARS]}
    for status in get_args(FilingStatus):
        of = sum(home.filing_status == status for home in homes)
        rows[status] = [sum(r.filing_status == status for r in returns[y]) / of for y in YEARS]
    shares("Households with a return", rows)

    met = [Counter(r for home in homes for r in reasons_against(home, year)) for year in YEARS]
    ranked = sorted(Reason, key=lambda reason: -sum(counts[reason] for counts in met))
    shares("Reason", {each.value: [counts[each] / how_many for counts in met] for each in ranked})

    def with_part(name: PartName, year: int) -> float:
        return sum(bool(each.all(name)) for each in returns[year]) / len(returns[year])

    shares("Part", {name: [with_part(name, y) for y in YEARS] for name in get_args(PartName)})


def agrees(seed: int, how_many: int) -> bool:
    returns = oracles.filed_returns(seed, how_many)
    gaps = [*oracles.taxcalc_gaps(returns, oracles.second_opinions(returns))]
    gaps += oracles.tenforty_gaps(returns)
    print("\n| Figure | Compared | Not zero | Largest gap |\n|---|---|---|---|")
    for figure in (*oracles.FIGURES, "line 16"):
        own = [gap for gap in gaps if gap.figure == figure]
        filled, largest = sum(gap.ours != 0 for gap in own), max(gap.size for gap in own)
        print(f"| {figure} | {len(own):,} | {filled:,} | {largest:.2f} |")
    for figure, ours, theirs, (home, tax_return) in (wrong := oracles.too_wide(gaps)):
        index = home.people[0].lineage.household
        print(f"household {index}, {tax_return.year}, {figure}: {ours:.0f} against {theirs:.2f}")
    return not wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1040)
    parser.add_argument("--households", type=int, default=20_000)
    parser.add_argument("--returns", type=int, default=5_000)
    options = parser.parse_args()
    who_gets_one(options.seed, options.households)
    sys.exit(0 if agrees(options.seed, options.returns) else 1)


if __name__ == "__main__":
    main()
