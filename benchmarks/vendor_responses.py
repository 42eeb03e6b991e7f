"""CPU time and memory of `score` on Azure's responses, with a page of OCR in each.

    PYTHONPATH=. python benchmarks/vendor_responses.py

It needs the `dev` extra, for Azure's types.
"""

import argparse
import json
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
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


def write(base, folder, count):
    """A corpus of `count` keys, and its responses both as a folder and as lines."""
    corpus = CorpusFolder(base)
    responses = [with_ocr(corpus, key) for key in islice(corpus.keys(), count)]
    repeat(base, folder, count)
    (folder / "azure").mkdir()
    with (folder / "azure.jsonl").open("w") as lines:
        for key, text in zip(CorpusFolder(folder).keys(), cycle(responses)):
            (folder / "azure" / f"{key.id}.json").write_text(text)
            print(f'{{"id": "{key.id}", "response": {text}}}', file=lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=500)
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as scratch:
        base = Path(scratch, "base")
        options = f"--seed 1 --count {DISTINCT} --forms {FORMS} --conditions clean --jobs 1"
        command(*options.split(), "--templates", "builtin", "--out", base)
        for size in (count // 25, count, 10 * count):
            folder = Path(scratch, str(size))
            # In another process, since a command's peak memory starts from that of this one.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write, base, folder, size).result()
            for given in (folder / "azure", folder / "azure.jsonl"):
                seconds, megabytes, output = command("score", folder, given, "--unseal", "--json")
                print(
                    f"{size:,} responses, {(folder / 'azure.jsonl').stat().st_size >> 20} MB, in "
                    f"{given.name}: {seconds:.2f} CPU s, {megabytes:.0f} MB, "
                    f"accuracy {json.loads(output)['headline']['accuracy']:.2%}"
                )


if __name__ == "__main__":
    main()
