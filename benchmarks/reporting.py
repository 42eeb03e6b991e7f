"""What the HTML report of a large corpus costs to write, to open and to filter.

    python benchmarks/reporting.py [--documents 10000]

It needs the `dev` extra and `chromium` on the PATH. The corpus repeats the lines of a built one
under new ids. Chromium's times are CPU seconds of the page's main thread, with layout.
"""

import argparse
import json
import os
import random
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import GEN_CORPUS, cost
from viewing import DISTINCT, chromium, repeated

import generator

RUNS = {"mostly right": 0.02, "mostly wrong": 0.9}  # the share of values and answers that fail
PAINTED = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
STEPS = {
    "choosing a form": lambda page: page.select_option("#failures [name=form]", "w-2"),
    "choosing a field": lambda page: page.select_option("#failures [name=field]", "wages"),
    "clearing the filters": lambda page: page.click("#failures .clear"),
    "a search": lambda page: page.fill("#failures input", "w-2 48213"),
}


def write_predictions(corpus, file, failing):
    chance = random.Random(1)

    def given(value):
        if chance.random() >= failing:
            return value
        return chance.choice([None, "48213.07", f"{str(value)[:-1]}7"])

    with file.open("w") as out:
        for each in corpus:
            fields = {name: given(value) for name, value in each.values.items() if value}
            print(json.dumps({"id": each.id, "fields": fields}), file=out)
        for asked in corpus.questions():
            print(json.dumps({"id": asked.id, "answer": given(asked.answer)}), file=out)


def writing(name, command, report):
    plain, full = (cost(*command, *more, exits=[0, 1]) for more in ([], ["--html", report]))
    print(
        f"{name}: {plain.cpu:.1f} CPU s; with --html {full.cpu:.1f}, in at most "
        f"{full.peak_mb:.0f} MB, for a file of {report.stat().st_size / 1e6:.1f} MB"
    )


def reading(browser, report):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def thread_seconds():
        page.evaluate(PAINTED)
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    page.goto(report.as_uri())
    before = thread_seconds()
    print(f"  opening: {before:.2f} s. {page.inner_text('#failures output')}")
    for step, act in STEPS.items():
        act(page)
        now = thread_seconds()
        print(f"  {step}: {now - before:.2f} s")
        before = now
    page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=10_000)
    times = parser.parse_args().documents // DISTINCT
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        work = Path(folder)
        small = generator.build(work / "small", seed=1, count=DISTINCT, templates="builtin", jobs=1)
        large = repeated(small, work / "large", times)
        (large / "SHA256SUMS").unlink()  # it lists the keys before they were repeated
        browser = chromium(driver)
        print(f"{times * DISTINCT:,} documents, at a load average of {os.getloadavg()[0]:.1f}")
        files = [work / f"{name}.jsonl" for name in RUNS]
        for (name, failing), file in zip(RUNS.items(), files, strict=True):
            write_predictions(generator.open_corpus(large), file, failing)
            writing(f"score, {name}", [*GEN_CORPUS, "score", large, file, "--unseal"], work / "r")
            reading(browser, (work / "r").rename(work / "r.html"))
        writing("compare", [*GEN_CORPUS, "compare", large, *files, "--unseal"], work / "r.html")
        reading(browser, work / "r.html")


if __name__ == "__main__":
    main()
