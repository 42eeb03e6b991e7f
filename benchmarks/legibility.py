"""How legible each condition is, as the tables of docs/reference/capture.md.

    python benchmarks/legibility.py read-back [--seed N] [--count N] [--crops DIR]
    python benchmarks/legibility.py harsh [--seed N] [--count N] [--strength X] [--dpi N]
    python benchmarks/legibility.py tesseract [--seed N] [--count N]

`read-back` and `harsh` need the `ocr` extra, and `tesseract` the program of that name.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

import pypdfium2 as pdfium
from timing import GEN_CORPUS

from generator.building.readback import read_back
from generator.store.folder import CorpusFolder

BASES = ("scan", "photocopy", "fax", "photo")
STRENGTHS = (0, 0.5, 1)
# Documents of each layout that hold 400 amounts or more.
LAYOUTS = {
    "official": 100,
    "builtin": 100,
    "bank": 50,
    "brokerage": 6,
    "compact": 100,
    "lender": 50,
    "payroll-2up": 30,
    "payroll-4up": 20,
    "payroll-summary": 25,
}
NINE_FORMS = Path(__file__).with_name("nine-forms.toml")


def build(folder, options, condition, strength, *more):
    subprocess.run(
        [
            *(*GEN_CORPUS, "--seed", str(options.seed)),
            *("--count", str(options.count), "--conditions", condition),
            *("--strength", str(strength), "--jobs", "1", "--force", "--out", folder, *more),
        ],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    return CorpusFolder(folder)


def read_back_table(folder, options):
    print("| Condition | Amounts | Agreed | Share | Floor |\n|---|---|---|---|---|")
    for condition in options.conditions or ("clean", *BASES, "screenshot", "scan+hand"):
        corpus = build(folder, options, condition, options.strength)
        crops = (options.crops or folder.parent) / condition
        result = read_back(corpus, jobs=1, types={"money"}, crops=crops)
        for _, values, agreed, total, floor in result.gates:
            row = f"`{condition}`, {values} | {total:,} | {agreed:,} | {agreed / total:.2%}"
            print(f"| {row} | {floor:g}% |", flush=True)
        if options.crops and result.disagreements:
            rows = (f"{d.crop.name}\t{d.expected}\t{d.read}\n" for d in result.disagreements)
            (crops / "readings.tsv").write_text("".join(rows), "utf-8")


def harsh_table(folder, options):
    """For each layout and condition: the amounts marked unreadable, and agreement on the rest."""
    recipe, conditions = folder.with_suffix(".toml"), options.conditions or BASES
    recipe.write_text("hard = 0\n" + (f"[capture]\ndpi = {options.dpi}" if options.dpi else ""))
    print(f"| Layout | {' | '.join(conditions)} |\n|{'---|' * (len(conditions) + 1)}")
    for layout in options.layouts or LAYOUTS:
        cells, more = [], ("--recipe", recipe, "--layouts", layout)
        sized = argparse.Namespace(seed=options.seed, count=options.count or LAYOUTS[layout])
        for condition in conditions:
            corpus = build(folder, sized, condition, options.strength, *more)
            fields = (field for key in corpus.keys() for field in key.fields.values())  # noqa: SIM118
            marked = [field.unreadable for field in fields if field.type == "money" and field.marks]
            crops = (options.crops or folder.parent) / f"{layout}-{condition}"
            gates = read_back(corpus, jobs=1, types={"money"}, crops=crops).gates
            agreed, total = sum(gate.agreed for gate in gates), sum(gate.total for gate in gates)
            rest = f"; {agreed / total:.1%} of {total}" if total else ""
            cells.append(f"{sum(marked) / len(marked):.0%}{rest}")
        print(f"| `{layout}` | {' | '.join(cells)} |", flush=True)


def tesseract_words(path, scratch):
    words = set()
    for page in pdfium.PdfDocument(path):
        page.render(scale=200 / 72, grayscale=True).to_pil().save(scratch)
        text = subprocess.run(
            ["tesseract", scratch, "-", "--dpi", "200", "--psm", "11"],
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            capture_output=True,
            check=True,
            text=True,
        ).stdout
        words |= {word.strip("$|[]_") for word in text.split()}
    return words


def recall(corpus, scratch):
    found = []
    for key in corpus.keys():  # noqa: SIM118
        words = tesseract_words(corpus.file(key.path), scratch)
        amounts = (field for field in key.fields.values() if field.type == "money" and field.marks)
        found += [not words.isdisjoint(field.accept) for field in amounts]
    return sum(found) / len(found), len(found)


def tesseract_table(folder, options):
    def measure(condition, strength):
        corpus = build(folder, options, condition, strength, "--recipe", NINE_FORMS)
        return recall(corpus, folder.with_suffix(".pgm"))

    share, amounts = measure("clean", 0)
    print(f"`clean`: {share:.0%} of {amounts} amounts.\n")
    print(f"| Strength | {' | '.join(map(str, STRENGTHS))} |\n|{'---|' * (len(STRENGTHS) + 1)}")
    for condition in options.conditions or BASES:
        shares = [f"{measure(condition, strength)[0]:.0%}" for strength in STRENGTHS]
        print(f"| `{condition}` | {' | '.join(shares)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    tables = {"read-back": read_back_table, "harsh": harsh_table, "tesseract": tesseract_table}
    parser.add_argument("table", choices=tables)
    parser.add_argument("--seed", type=int, default=731904)
    parser.add_argument("--count", type=int, help="documents in each cell")
    parser.add_argument("--conditions", type=lambda text: text.split(","))
    parser.add_argument("--strength", type=float, default=0.5, help="not for tesseract")
    parser.add_argument("--dpi", type=int, help="for harsh")
    parser.add_argument("--layouts", type=lambda text: text.split(","), help="for harsh")
    parser.add_argument("--crops", type=Path, help="keep the crops that disagree here")
    options = parser.parse_args()
    options.count = options.count or {"read-back": 110, "tesseract": 18}.get(options.table)
    with tempfile.TemporaryDirectory() as scratch:
        tables[options.table](Path(scratch, "corpus"), options)


if __name__ == "__main__":
    main()
