"""Nothing of the test split is served or copied until it is unsealed."""

import json
import re
import shutil
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

import generator
from generator import GenCorpusError, save_view, view
from generator.store.files import locate
from tests.support.processes import invoke
from tests.viewer.helpers import edit_lines, find


@pytest.fixture(scope="module")
def halved(filed, tmp_path_factory):
    """`filed`, with the household of the broken tie moved to the test split."""
    root = shutil.copytree(filed.root, tmp_path_factory.mktemp("halved") / "corpus")
    household = find(filed, tag="mistyped-w-2").household

    def move(lines):
        for line in lines:
            line["split"] = "test" if line["household"] == household else "dev"

    for name in ("keys.jsonl", "questions.jsonl"):
        edit_lines(root / name, move)
    manifest = json.loads((root / "manifest.json").read_bytes())
    moved = sum(each.key.household == household for each in filed)
    manifest["counts"]["splits"] = {"dev": len(filed) - moved, "test": moved}
    (root / "manifest.json").write_text(json.dumps(manifest))
    (root / "SHA256SUMS").unlink()
    return generator.open_corpus(root)


def secrets(corpus):
    """Every id, tag, value, question and answer that only the test split has."""
    found = {"dev": set(), "test": set()}
    for key in (each.key for each in corpus):
        entries = [*key.fields.values(), *key.distractors]
        found[key.split] |= {
            key.id,
            key.household,
            key.form,
            key.layout,
            *key.tags,
            *key.plain.values(),
        }
        found[key.split] |= {text for each in entries for text in (each.value, each.printed)}
    for asked in corpus.questions():
        found[asked.split] |= {asked.id, asked.question, asked.answer, *asked.superseded}
    public = " ".join(map(str, found["dev"]))
    # A short one could be any coordinate.
    telling = (each for each in found["test"] if isinstance(each, str) and len(each) > 7)
    return {each.encode() for each in telling if each not in public}


def contents(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


def fetch(url):
    try:
        return 200, build_opener(ProxyHandler({})).open(url).read()
    except HTTPError as error:
        return error.code, error.read()


def test_no_byte_that_is_copied_or_served_tells_of_the_test_split(halved, filed_copy, tmp_path):
    everything = contents(locate(filed_copy))
    hidden = secrets(halved)
    in_full = b"".join(everything.values())
    assert b"mistyped-w-2" in hidden and sum(each in in_full for each in hidden) > 100

    saved = save_view(halved, tmp_path, jobs=1)
    copy = contents(tmp_path)
    assert (saved.documents, saved.sealed) == tuple(halved.manifest.counts.splits.values())
    with view(halved) as viewer:
        served = {path: fetch(viewer.url + path) for path in everything}
    assert {path: body for path, (status, body) in served.items() if status == 200} == copy
    refusals = [body for status, body in served.values() if status != 200]
    assert refusals and all(b"sealed" in body and b"--unseal" in body for body in refusals)
    told = b"".join([*map(str.encode, copy), *copy.values(), *set(refusals)])
    assert [each for each in hidden if each in told] == []
    assert {each.file() for each in halved.filter(split="test")}.isdisjoint(copy.values())


def test_unsealing_shows_the_test_split_and_says_so(halved):
    key = find(halved, split="test", form="w-2")
    with view(halved, unseal=True) as viewer:
        status, body = fetch(f"{viewer.url}documents/{key.id}.html")
    assert status == 200 and key.value("wages").encode() in body
    assert b"test split unsealed" in body


def test_the_command_says_what_it_left_out(sampled, tmp_path):
    options = ["--out", tmp_path, "--limit", "1", "--jobs", "1", "--json"]
    result = invoke("view", sampled.root, *options)
    count = sampled.manifest.counts.splits["test"]
    assert json.loads(result.stdout)["sealed"] == count
    assert re.search(rf"sealed.*\({count}\).*--unseal", result.stderr)


def test_choosing_only_sealed_documents_is_an_error_that_says_how_to_unseal(
    sampled, build, tmp_path
):
    all_test = build(count=1, forms=["1098-e"], splits={"test": 1})
    for arguments in ([sampled.root, "--split", "test"], [all_test]):
        for more in (["--no-open"], ["--out", tmp_path / "copy"]):
            result = invoke("view", *arguments, *more)
            assert result.exit_code == 2 and "sealed" in result.stderr
            assert "--unseal" in result.stderr
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(GenCorpusError, match="unseal=True"):
        view(all_test)
    assert save_view(all_test, tmp_path, unseal=True, jobs=1).documents == 1
