"""How soon the viewer opens a large corpus, and what a report and a static copy cost.

    python benchmarks/viewing.py [--documents 100000]

It needs the `dev` extra and `chromium` on the PATH. The large corpus repeats the lines of a built
one under new ids. Each time runs from the start of the command; Chromium is already open.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright
from timing import GEN_CORPUS, cost

import generator

DISTINCT = 200
ID = re.compile(rb'(?<=")[0-9a-f]{16}(?=")')
FIRST_SCREEN = """() => {
    const images = [...document.querySelectorAll("#items img")];
    const shown = images.filter(image => image.getBoundingClientRect().top < innerHeight);
    return shown.length && shown.every(image => image.naturalWidth);
}"""
STAGES = {
    "the list is shown": "() => document.querySelector('#items li')",
    "the first screen has its thumbnails": FIRST_SCREEN,
    "filters cover every document": "() => listing.dataset.read === 'true'",
}


def repeated(small, out, times):
    shutil.copytree(small.root, out)
    everything = [*(each.key for each in small), *small.questions()]
    ids = {name.encode() for each in everything for name in (each.id, each.household)}
    for name in ("keys.jsonl", "questions.jsonl"):
        marked = ID.sub(lambda m: m[0] + b"\0" * (m[0] in ids), (small.root / name).read_bytes())
        with (out / name).open("wb") as file:
            file.writelines(marked.replace(b"\0", b"%04x" % turn) for turn in range(times))
    manifest = json.loads((out / "manifest.json").read_bytes())
    for name, count in manifest["counts"].items():
        manifest["counts"][name] = (
            count * times if isinstance(count, int) else {k: n * times for k, n in count.items()}
        )
    (out / "manifest.json").write_text(json.dumps(manifest))
    return out


def cpu_of_children():
    """Chromium, its driver and the server, together."""
    children = psutil.Process().children(recursive=True)
    return sum(sum(child.cpu_times()[:2]) for child in children)


def opening(browser, corpus):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    time.sleep(3)  # until Chromium is idle
    start, before = time.perf_counter(), cpu_of_children()
    command = [*GEN_CORPUS, "view", str(corpus), "--no-open", "--unseal"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            process = psutil.Process(server.pid)
            page.goto(server.stdout.readline().strip(), wait_until="commit")
            for stage, reached in STAGES.items():
                page.wait_for_function(reached, timeout=0, polling=20)
                wall, cpu = time.perf_counter() - start, sum(process.cpu_times()[:2])
                total = cpu_of_children() - before
                print(f"  {stage}: {wall:.2f} s; CPU {cpu:.2f} s in the server, {total:.2f} in all")
            print(f"  the server holds {process.memory_info().rss / 1e6:.0f} MB")
        finally:
            page.close()
            server.terminate()


def megabytes(path):
    return sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file()) / 1e6


def sharing(small, work):
    spent = cost(*GEN_CORPUS, "view", small.root, "--out", work / "copy", "--unseal", "--jobs", 1)
    print(f"A static copy of {DISTINCT}: {spent.cpu:.1f} CPU s, {megabytes(work / 'copy'):.1f} MB")
    wrong = [{"id": each.id, "fields": dict.fromkeys(each.values, "48213.07")} for each in small]
    wrong += [{"id": each.id, "answer": "48213.07"} for each in small.questions()]
    (work / "wrong.json").write_text(json.dumps(wrong))
    score = [*GEN_CORPUS, "score", small.root, work / "wrong.json", "--unseal"]
    plain, full = (cost(*score, *more, exits=[1]) for more in ([], ["--html", work / "r.html"]))
    size = megabytes(work / "r.html")
    print(f"A report with every value wrong: {full.cpu - plain.cpu:.1f} CPU s more, {size:.1f} MB")


def chromium(driver):
    return driver.chromium.launch(
        executable_path=shutil.which("chromium"),
        args=["--disable-gpu", "--disable-background-networking"],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=100_000)
    times = parser.parse_args().documents // DISTINCT
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        work = Path(folder)
        small = generator.build(work / "small", seed=1, count=DISTINCT, templates="builtin", jobs=1)
        sharing(small, work)
        large = repeated(small, work / "large", times)
        browser = chromium(driver)
        for corpus, count in ((small.root, DISTINCT), (large, times * DISTINCT)):
            size, load = megabytes(corpus / "keys.jsonl"), os.getloadavg()[0]
            print(f"{count:,} documents, {size:.0f} MB of keys, at a load average of {load:.1f}")
            opening(browser, corpus)


if __name__ == "__main__":
    main()
