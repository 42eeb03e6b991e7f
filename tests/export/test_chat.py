"""The `chat` export, through `datasets` and TRL, and back through the scorer."""

import json
import re
import shutil
from collections import defaultdict
from functools import reduce
from pathlib import PurePosixPath

import jsonschema
import numpy as np
import pytest
from msgspec.structs import replace

import generator
from generator.core.errors import InputError
from generator.core.fields import split_row
from generator.export import chat_pages
from generator.export.chat import join_parts
from tests.support.processes import invoke

DPI = 20


@pytest.fixture(scope="module")
def returns(build):
    return generator.open_corpus(build("returns", seed=3, count=45, conditions=["clean"]))


@pytest.fixture(scope="module")
def cut(build):
    return generator.open_corpus(build(count=6, conditions=["scan+cut-off"], forms=["w-2"]))


@pytest.fixture(scope="module")
def format_1(released):
    return generator.open_corpus(released / "corpus")


@pytest.fixture(params=["mixed", "secret", "returns", "cut", "format_1"])
def corpus(request):
    return request.getfixturevalue(request.param)


def rows_of(folder, task):
    lines = (line for file in folder.glob("*/metadata.jsonl") for line in file.open("rb"))
    return [row for row in map(json.loads, lines) if row["task"] == task]


def reply_of(row):
    return json.loads(row["messages"][1]["content"][0]["text"])


def pages_of(row):
    """By document, the numbers of its pages in their file."""
    pages = defaultdict(list)
    for name in row["file_names"]:
        document, number = PurePosixPath(name).stem.split("-")
        pages[document].append(int(number))
    return pages


def predictions_of(folder):
    parts = defaultdict(list)
    for row in rows_of(folder, "extraction"):
        parts[row["id"]].append(reply_of(row))
    documents = [{"id": name, "fields": reduce(join_parts, each)} for name, each in parts.items()]
    return documents + [{"id": row["id"], **reply_of(row)} for row in rows_of(folder, "question")]


def leaves(node):
    if not isinstance(node, dict | list):
        return [str(node)]
    return [
        leaf for child in (node.values() if type(node) is dict else node) for leaf in leaves(child)
    ]


def assert_full_marks(corpus, folder):
    result = generator.score(corpus, predictions_of(folder), unseal=True, require_citations=True)
    assert result.fields.correct == result.fields.scored > 0
    assert result.questions.correct == result.questions.total == len(rows_of(folder, "question"))


def assert_replies_are_on_their_pages(corpus, folder):
    keys = {document.id: document.key for document in corpus}
    for row in rows_of(folder, "extraction"):
        key, [numbers] = keys[row["id"]], pages_of(row).values()
        pages = {page.number: page for page in key.pages if page.number in numbers}

        def shows(mark, pages=pages):
            page = pages.get(mark.page)
            return page and all(
                0 <= x <= page.width and 0 <= y <= page.height for x, y in mark.quad
            )

        shown = (
            f.value for f in key.fields.values() if not f.unreadable and any(map(shows, f.marks))
        )
        assert sorted(leaves(reply_of(row))) == sorted(map(str, shown))


def test_trl_takes_each_row_with_its_own_pages_in_order(mixed, exported, load):
    trl = pytest.importorskip("trl.data_utils")
    splits = load(str(exported(mixed, "chat", dpi=DPI)))
    assert splits.keys() == {"train", "validation", "test"}
    assert splits["train"].features == splits["validation"].features == splits["test"].features
    drawn, tasks = {document.id: document.images(DPI) for document in mixed}, set()
    households = {document.key.household: document.key.split for document in mixed}
    for split, row in ((name, row) for name in splits for row in splits[name]):
        assert households[row["household"]] == split.replace("validation", "dev")
        assert trl.is_conversational(row)
        user, assistant = trl.prepare_multimodal_messages(row["messages"], images=row["images"])
        assert (user["role"], assistant["role"]) == ("user", "assistant")
        assert len(row["images"]) == row["pages"] > 0
        for label, part in zip(user["content"][:-1:2], user["content"][1::2], strict=True):
            name, number = re.match(r"(?:File (\w+), p|P)age (\d+)", label["text"]).groups()
            page = np.asarray(drawn[name or row["id"]][int(number) - 1], int)
            is_jpeg = part["image"].format == "JPEG"
            assert np.abs(page - part["image"]).mean() <= (2 if is_jpeg else 0)
        tasks.add(row["task"])
        with pytest.raises(ValueError, match="does not match"):
            trl.prepare_multimodal_messages(row["messages"], images=row["images"][1:])
    assert tasks == {"extraction", "question"}


def test_each_page_of_a_document_is_stored_once(mixed, exported):
    stored = sorted(file.stem for file in exported(mixed, "chat", dpi=DPI).glob("*/images/*"))
    assert stored == sorted(f"{each.id}-{page.number}" for each in mixed for page in each.key.pages)


def test_the_replies_score_full_marks(corpus, exported):
    assert_full_marks(corpus, exported(corpus, "chat", dpi=DPI))


def test_a_reply_has_just_what_its_images_show(corpus, exported):
    assert_replies_are_on_their_pages(corpus, exported(corpus, "chat", dpi=DPI))


def test_a_reply_follows_the_schema_and_the_shape_in_its_prompt(secret, exported):
    def assert_within(reply, shape):
        assert isinstance(shape, str) or type(reply) is type(shape)
        for name in reply if isinstance(shape, dict) else ():
            assert_within(reply[name], shape[name])
        for item in reply if isinstance(shape, list) else ():
            assert_within(item, shape[0])

    years = {document.id: document.key.year for document in secret}
    for row in rows_of(exported(secret, "chat", dpi=DPI), "extraction"):
        shape = row["messages"][0]["content"][-1]["text"].rpartition("\n")[2]
        assert_within(reply_of(row), json.loads(shape))
        schema = secret.schema(row["kind"], years[row["id"]])
        jsonschema.Draft202012Validator(schema).validate(reply_of(row))


def test_a_question_shows_what_it_reads_and_every_version_of_that(corpus, exported):
    keys = {document.id: document.key for document in corpus}
    questions = {question.id: question for question in corpus.questions()}
    for row in rows_of(exported(corpus, "chat", dpi=DPI), "question"):
        question, pages = questions[row["id"]], pages_of(row)
        assert list(pages) == sorted(pages)
        for key in keys.values():
            assert not key.relation or (key.id in pages) == (key.relation.of in pages)
        for key in map(keys.get, question.documents):
            read = {
                name for side in question.basis.sides() for name in side.fields.get(key.form, ())
            }
            for name, field in key.fields.items():
                if field.marks and {name, split_row(name)[0]} & {*read, "recipient.name"}:
                    assert field.marks[0].page in pages[key.id]


def test_an_unanswerable_question_shows_the_figure_that_tempts(secret, exported):
    keys = {document.id: document.key for document in secret}
    traps = {each.id: each.must_not_contain for each in secret.questions() if each.answer is None}
    rows = [r for r in rows_of(exported(secret, "chat", dpi=DPI), "question") if r["id"] in traps]
    assert rows
    for row in rows:
        assert reply_of(row) == {"answer": None, "citations": []}
        shown = {field.value for name in pages_of(row) for field in keys[name].fields.values()}
        assert not shown.isdisjoint(traps[row["id"]])


def test_long_documents_are_cut_into_parts_that_join_again(returns, tmp_path, monkeypatch):
    monkeypatch.setattr(chat_pages, "MAX_VALUES", 15)
    generator.export_corpus(returns, "chat", tmp_path, dpi=1, jobs=1)
    rows = rows_of(tmp_path, "extraction")
    assert max(row["parts"] for row in rows) > 2
    assert sum(row["pages"] for row in rows) == returns.manifest.counts.pages
    assert_replies_are_on_their_pages(returns, tmp_path)
    assert_full_marks(returns, tmp_path)


def test_no_cut_falls_inside_an_item_of_a_list(returns):
    key = next(iter(returns)).key
    field = key.fields["recipient.name"]
    pages = [replace(key.pages[0], number=number) for number in range(1, 15)]
    fields = {
        f"shops.0.line_{page}": replace(field, marks=[replace(field.marks[0], page=page)])
        for page in (12, 13)
    }
    for given, sizes in [({}, [12, 2]), (fields, [11, 3])]:
        parts = chat_pages.parts_of(replace(key, pages=pages, fields=given))
        assert [len(part.pages) for part in parts] == sizes


def test_questions_that_need_too_many_pages_are_reported(returns, tmp_path, monkeypatch):
    monkeypatch.setattr(chat_pages, "MAX_PAGES", 2)
    run = invoke(
        "export", returns.root, "--format", "chat", "--out", tmp_path, "--dpi", 1, "--jobs", 1
    )
    left_out = (tmp_path / "left-out.txt").read_text().split()
    kept = [row["id"] for row in rows_of(tmp_path, "question")]
    assert sorted(left_out + kept) == sorted(question.id for question in returns.questions())
    assert f"too many pages: {len(left_out)}." in run.stdout
    sizes = re.findall(r"(\d+) \| (\d+) \|$", (tmp_path / "README.md").read_text(), re.M)
    assert np.array(sizes, int).sum(axis=0).tolist() == [len(kept), len(left_out)]


def test_a_question_that_cites_no_document_of_its_household_is_refused(mixed, tmp_path):
    questions = shutil.copytree(mixed.root, tmp_path / "corpus") / "questions.jsonl"
    questions.write_bytes(questions.read_bytes().replace(b'"documents":["', b'"documents":["x'))
    questions.with_name("SHA256SUMS").unlink()
    with pytest.raises(InputError, match="cites a document"):
        generator.export_corpus(questions.parent, "chat", tmp_path / "out", dpi=DPI)
