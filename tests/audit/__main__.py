import argparse
import sys
from pathlib import Path

from tests.audit.files import read_files
from tests.audit.rules import FILE_RULES, RULES, run
from tests.audit.statements import read_households

parser = argparse.ArgumentParser("python -m tests.audit", description="Audit answer keys.")
parser.add_argument(
    "corpus", nargs="+", type=Path, help="corpora of one seed, each of one year, are joined"
)
parser.add_argument("--examples", type=int, default=3, help="findings to show of a failed rule")
arguments = parser.parse_args()
for folder in arguments.corpus:
    if not (folder / "manifest.json").is_file():
        parser.error(f"{folder} is not a corpus: it has no manifest.json")

households = read_households(*arguments.corpus)
results = [run(rule, households) for rule in RULES.values()]
del households  # A large corpus is held once at a time.
files = [file for folder in arguments.corpus for file in read_files(folder)]
results += [run(rule, files) for rule in FILE_RULES.values()]
for result in results:
    print(result.describe(arguments.examples))
failed = sum(not result.passes for result in results)
print(f"{failed} of {len(results)} rules fail in {len(files)} households.")
sys.exit(1 if failed else 0)
