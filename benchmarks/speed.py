"""gen-corpus beside other routes to the same work: CPU a page, whole process, one worker.

    python -m venv rivals && rivals/bin/pip install -r benchmarks/rivals.txt
    python benchmarks/speed.py rivals/bin/python RELEASE_0.1.0/bin/gen-corpus [WORD ...]

The two sides take turns, and each figure is the median of the rounds. A WORD keeps only the
rows whose names have it. `--slow-routes` adds two routes that make only a sample. Their start-up
is measured and spread over the whole count, as if they had made every document.
"""

import argparse
import json
import shutil
from functools import partial
from pathlib import Path
from statistics import median

from timing import GEN_CORPUS, cost, folder_on_disk, released

from generator.layout.box_text import names_in
from generator.plugin.registry import Registry
from generator.store.folder import CorpusFolder
from generator.templates.acroform import open_blank, widgets
from generator.templates.source import TemplateSource

HERE = Path(__file__).parent.resolve()
SLOW_ROUTES = {"reportlab": 200, "pypdfform": 60}  # with the size of each one's sample
WARM_UP = 20


def rivals_job(corpus, folder):
    """Our corpus's values, by widget."""
    blanks, places, documents = {}, {}, []
    for form in corpus.manifest.counts.forms:
        layout = Registry().family(form).layouts_in(2025)["official"]
        data = TemplateSource.from_environment().fetch(layout.pin).data
        (folder / layout.pin.file).write_bytes(data)
        blanks[form] = {"path": str(folder / layout.pin.file), "page": layout.pin.page}
        places[form] = [
            (widget, names_in(getattr(slot, "template", slot)))
            for widget in widgets(open_blank(data), layout.pin.page)
            if (slot := layout.widgets.get(widget.short))
        ]
    for key in corpus.keys():  # noqa: SIM118
        boxes = [
            {
                "partial": widget.name.rpartition(".")[2],
                "rect": widget.rect,
                "text": "\n".join(field.printed for field in filled),
                "money": filled[0].type == "money",
                "tick": filled[0].type == "checkbox",
            }
            for widget, names in places[key.form]
            if (filled := [key.fields[name] for name in names if key.value(name)])
        ]
        documents.append((key.form, boxes))
    (folder / "job.json").write_text(json.dumps({"blanks": blanks, "documents": documents}))


def emptied(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def pages_in(corpus):
    return CorpusFolder(corpus).manifest.counts.pages


class Bench:
    """Each method times one side once, and gives its CPU seconds a page."""

    def __init__(self, folder, options):
        self.folder, self.count, self.seed = folder, options.count, options.seed
        self.rivals, self.earlier = options.rivals, released(options.earlier)

    def build(self, recipe, *options):
        out = emptied(self.folder / "ours")
        request = ("--recipe", HERE / recipe, "--seed", self.seed, "--count", self.count)
        return cost(*GEN_CORPUS, *request, *options, "--jobs", 1, "--out", out).cpu / pages_in(out)

    def route(self, name, condition):
        """It fills the same forms with the values of our first build."""
        if not (self.folder / "job.json").exists():
            rivals_job(CorpusFolder(self.folder / "ours"), self.folder)

        def seconds(documents):
            out = emptied(self.folder / "theirs")
            script = (self.rivals, HERE / "routes.py", name, condition, self.folder / "job.json")
            return cost(*script, documents, out, folder=out).cpu

        seconds(1)  # fills the caches of Python and of Augraphy's compiler
        if name not in SLOW_ROUTES:
            return seconds(self.count) / self.count
        start, sample = seconds(WARM_UP), SLOW_ROUTES[name]
        each = (seconds(WARM_UP + sample) - start) / sample
        return (start + each * (self.count - WARM_UP)) / self.count

    def platypus(self):
        out = emptied(self.folder / "theirs")
        return cost(self.rivals, HERE / "platypus_route.py", self.count, out).cpu / self.count

    def old_corpus(self):
        """The `sample` preset as the earlier release builds it, so that both can read it."""
        corpus = self.folder / "old"
        if not corpus.exists():
            cost(*self.earlier, "--seed", self.seed, "--count", self.count // 4, "--out", corpus)
        return corpus

    def verify(self, command):
        corpus = self.old_corpus()
        return cost(*command, "verify", corpus, "--jobs", 1).cpu / pages_in(corpus)

    def export(self, command):
        corpus, out = self.old_corpus(), emptied(self.folder / "export")
        words = ("export", corpus, "--format", "hf", "--out", out, "--jobs", 1)
        return cost(*command, *words).cpu / pages_in(corpus)


def contests(bench, slow_routes):
    """The work, the other side's name, and what times ours and theirs."""
    for work, condition in (("Clean official pages", "clean"), ("Scanned official pages", "scan")):
        ours = partial(bench.build, "nine-forms.toml", "--conditions", condition)
        for route in ("pymupdf", *(SLOW_ROUTES if slow_routes else ())):
            yield work, route, ours, partial(bench.route, route, condition)
    lookalikes = ("every-form.toml", "--layouts", "lookalike", "--conditions", "clean")
    yield "Clean lookalikes", "platypus", partial(bench.build, *lookalikes), bench.platypus
    for work, timed in (("`verify`", bench.verify), ("`export --format hf`", bench.export)):
        yield work, "the earlier release", partial(timed, GEN_CORPUS), partial(timed, bench.earlier)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", help="the Python of an environment with benchmarks/rivals.txt")
    parser.add_argument("earlier", help="the gen-corpus command of release 0.1.0")
    parser.add_argument("words", nargs="*")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=20270102)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--slow-routes", action="store_true")
    options = parser.parse_intermixed_args()
    options.rivals = Path(options.rivals).absolute()
    print("| Work | Beside | Ours, CPU ms a page | Theirs | Ratio |\n|---|---|---|---|---|")
    with folder_on_disk() as folder:
        for work, rival, ours, theirs in contests(Bench(folder, options), options.slow_routes):
            if options.words and not any(word in work for word in options.words):
                continue
            rounds = [(ours(), theirs()) for _ in range(options.rounds)]
            own, other = (1000 * median(side) for side in zip(*rounds, strict=True))
            ratio = other / own
            print(f"| {work} | {rival} | {own:.2f} | {other:.2f} | {ratio:.1f} |", flush=True)


if __name__ == "__main__":
    main()
