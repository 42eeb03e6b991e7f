"""Every command and Python call, on several presets and sizes: CPU seconds and peak memory.

    python benchmarks/interfaces.py FOLDER [--presets sample uploads] [--sizes 1 100] [--only score]

Each is a whole process with one worker, on the preset as it is. The whole table takes hours, so
FOLDER keeps the corpora and the results, and a run measures only what is missing there. Runs on
different presets or sizes may share it. Put it on an ordinary disk with 60 GB free.
"""

import argparse
import json
import shutil
import sys
from pathlib import Path

from timing import GEN_CORPUS, Cost, cost

PRESETS = ("sample", "returns", "lending", "uploads")
SEED = 0x6A09E667F3BCC908  # `export --format blind` refuses a small one
ONE = ("--jobs", 1)
EXPORTS = ("csv", "blind", "text", "markdown", "hf", "funsd", "coco", "chat")

NO_EXTRACTOR = "def extract(path):\n    return {}\n"
FIRST_PAGE = """
from urllib.request import ProxyHandler, build_opener
with generator.view('corpus', unseal=True) as viewer:
    build_opener(ProxyHandler({})).open(viewer.url).read()
"""
# `a` and `b` have the keys, less the first amount of every tenth document and every tenth answer.
# `files` has the values of each file's documents together, as `fidelity` wants them.
PREDICTIONS = """
import json
from itertools import groupby
from pathlib import Path
corpus = generator.open_corpus('corpus')
with open('a.jsonl', 'w') as a, open('b.jsonl', 'w') as b:
    for place, document in enumerate(corpus):
        for file, spoiled in ((a, 0), (b, 1)):
            values = {name: value for name, value in document.values.items() if value}
            amounts = [name for name in values if document.key.fields[name].type == 'money']
            if amounts and place % 10 == spoiled:
                del values[amounts[0]]
            print(json.dumps({'id': document.id, 'fields': values}), file=file)
    for place, question in enumerate(corpus.questions()):
        for file, spoiled in ((a, 0), (b, 1)):
            answer = '' if place % 10 == spoiled else question.answer
            print(json.dumps({'id': question.id, 'answer': answer}), file=file)
with open('files.jsonl', 'w') as file:
    for _, household in groupby(corpus, lambda document: document.key.household):
        files = {}
        for document in household:
            values = {name: value for name, value in document.values.items() if value}
            files.setdefault(Path(document.key.path).stem, []).append(values)
        for name, documents in files.items():
            print(json.dumps({'id': name, 'documents': documents}), file=file)
"""


def command(*words):
    return (*GEN_CORPUS, *words)


def python(code):
    return (sys.executable, "-c", f"import generator\n{code}")


def commands(preset, count):
    """Each runs in a folder that holds `corpus` and predictions for it, and may write `out`."""
    build = command("--preset", preset, "--seed", SEED, "--count", count, "--out", "corpus", *ONE)
    run, written = command("run", "corpus"), ("--out", "out/run.jsonl", *ONE)
    return {
        "`build`": build,
        "`build`, already there": build,
        "`rebuild`": command("rebuild", "corpus", "--out", "out", *ONE),
        "`verify`": command("verify", "corpus", *ONE),
        "`run text-layer`": (*run, "text-layer", *written),
        "`score`": command("score", "corpus", "a.jsonl"),
        "`score --html`": command("score", "corpus", "a.jsonl", "--html", "out/report.html"),
        "`compare`": command("compare", "corpus", "a.jsonl", "b.jsonl"),
        "`compare --html`": command(
            "compare", "corpus", "a.jsonl", "b.jsonl", "--html", "out/report.html"
        ),
        "`fidelity --no-ocr`": command(
            "fidelity", "corpus/documents", "files.jsonl", "--no-ocr", *ONE
        ),
        **{
            f"`export`, `{name}`": command(
                "export", "corpus", "--format", name, "--out", "out", *ONE
            )
            for name in EXPORTS
        },
        "`view --out`": command("view", "corpus", "--out", "out", "--unseal", *ONE),
    }


def calls(preset, count):
    request = f"preset={preset!r}, seed={SEED}, count={count}"
    code = {
        "`build()`": f"generator.build('out', jobs=1, {request})",
        "`stream()`, every file": f"for each in generator.stream({request}): each.file()",
        "`stream()`, the last file": f"generator.stream({request})[-1].file()",
        "`open_corpus()`": "generator.open_corpus('corpus')",
        "`open_corpus()`, every file": "for each in generator.open_corpus('corpus'): each.file()",
        "`verify()`": "assert generator.verify('corpus', jobs=1).ok",
        "`run()`, an idle function": "generator.run('corpus', 'idle:extract', 'out/run', jobs=1)",
        "`score()`": "generator.score('corpus', 'a.jsonl')",
        "`score(stream())`": f"generator.score(generator.stream({request}), 'a.jsonl')",
        "`html_report(score())`": (
            "generator.html_report(generator.score('corpus', 'a.jsonl'), 'corpus')"
        ),
        "`compare()`": "generator.compare('corpus', 'a.jsonl', 'b.jsonl')",
        "`fidelity()`": "generator.fidelity('corpus/documents', 'files.jsonl', ocr=False, jobs=1)",
        "`export_corpus()`, `csv`": "generator.export_corpus('corpus', 'csv', 'out', jobs=1)",
        "`view()`, its first page": FIRST_PAGE,
        "`save_view()`, limit 100": (
            "generator.save_view('corpus', 'out', limit=100, jobs=1, unseal=True)"
        ),
    }
    return {label: python(each) for label, each in code.items()}


def interfaces(preset, count):
    return commands(preset, count) | calls(preset, count)


def results_in(folder):
    file = folder / "results.jsonl"
    lines = file.read_text("utf-8").splitlines() if file.exists() else []
    return {label: Cost(*spent) for label, spent in map(json.loads, lines)}


def measure(folder, preset, count, only):
    folder.mkdir(parents=True, exist_ok=True)
    for label, words in interfaces(preset, count).items():
        is_wanted = label == "`build`" or not only or any(word in label for word in only)
        if label in results_in(folder) or not is_wanted:
            continue
        if label == "`build`":  # or it would resume one that was stopped
            shutil.rmtree(folder)
        shutil.rmtree(folder / "out", ignore_errors=True)
        (folder / "out").mkdir(parents=True)
        spent = cost(*words, folder=folder)
        shutil.rmtree(folder / "out")
        if label == "`build`":
            cost(*python(PREDICTIONS), folder=folder)
            (folder / "idle.py").write_text(NO_EXTRACTOR)
        with (folder / "results.jsonl").open("a", encoding="utf-8") as file:
            print(json.dumps([label, spent]), file=file)
        print(preset, count, label, spent, file=sys.stderr, flush=True)


def seconds(value):
    return f"{value:.1f}" if value < 10 else f"{value:,.0f}"


def print_table(folder, presets, sizes):
    """A cell has the seconds at each size, then the most memory at any size."""
    print("| |", " | ".join(f"`{preset}`" for preset in presets), "|")
    print("|---" * (1 + len(presets)) + "|")
    columns = [[results_in(folder / f"{preset}-{size}") for size in sizes] for preset in presets]
    for label in interfaces("", 0):
        if all(label in results for column in columns for results in column):
            cells = (
                " / ".join(seconds(results[label].cpu) for results in column)
                + f" ({max(results[label].peak_mb for results in column):.0f})"
                for column in columns
            )
            print(f"| {label} |", " | ".join(cells), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--presets", nargs="+", default=PRESETS)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 100, 20_000])
    parser.add_argument("--only", nargs="+", help="rows whose names have one of these words")
    options = parser.parse_args()
    for size in options.sizes:
        for preset in options.presets:
            measure(options.folder / f"{preset}-{size}", preset, size, options.only)
    print_table(options.folder, options.presets, options.sizes)


if __name__ == "__main__":
    main()
