"""CPU time and memory of `score` on Azure's responses, with a page of OCR in each.

    PYTHONPATH=. python benchmarks/vendor_responses.py

It needs the `dev` extra, for Azure's types.
"""

import argparse
import json
import tempfile
from itertools import cycle
from pathlib import Path

from scoring import DISTINCT, FORMS, command, repeat

from generator.store.folder import CorpusFolder
from tests.scoring.vendors.sdk_responses import azure
from tests.scoring.vendors.true_names import Page


def with_ocr(corpus, key):
    """The response as text, with each word of the form as Azure lists it."""
    response = azure(Page(key))
    for page, listed in zip(key.pages, response["pages"], strict=True):
        listed["words"] = [
            {
                "content": word.text,
                "polygon": [round(each / 72, 4) for corner in word.rect.quad for each in corner],
                "confidence": 0.99,
                "span": {"offset": number, "length": len(word.text)},
            }
            for number, word in enumerate(corpus.geometry(page).words)
        ]
    return json.dumps(response)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=500)
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as scratch:
        base = Path(scratch, "base")
        options = f"--seed 1 --count {DISTINCT} --forms {FORMS} --conditions clean --jobs 1"
        command(*options.split(), "--templates", "builtin", "--out", base)
        corpus = CorpusFolder(base)
        responses = [with_ocr(corpus, key) for key in corpus.keys()]  # noqa: SIM118
        for size in (count // 25, count, 10 * count):
            folder = repeat(base, Path(scratch, str(size)), size)
            files, lines = folder / "azure", folder / "azure.jsonl"
            files.mkdir()
            with lines.open("w") as file:
                for key, text in zip(CorpusFolder(folder).keys(), cycle(responses)):
                    (files / f"{key.id}.json").write_text(text)
                    print(f'{{"id": "{key.id}", "response": {text}}}', file=file)
            for given in (files, lines):
                seconds, megabytes, output = command("score", folder, given, "--unseal", "--json")
                print(
                    f"{size:,} responses, {lines.stat().st_size >> 20} MB, in {given.name}: "
                    f"{seconds:.2f} CPU s, {megabytes:.0f} MB, "
                    f"accuracy {json.loads(output)['headline']['accuracy']:.2%}"
                )


if __name__ == "__main__":
    main()
