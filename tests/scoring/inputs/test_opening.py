"""What is wrapped is opened, and what is not scored is listed."""

import json

import pytest

from generator.core.errors import InputError
from generator.scoring.inputs import files
from generator.scoring.inputs.predictions import Predictions
from generator.scoring.summary import score
from tests.scoring.made import make_corpus, make_key, write_lines

FIELDS = {"wages": "17338.88", "issuer": {"state": "OH"}}
TEXT = json.dumps(FIELDS, indent=1)
BOXES = '[{"name": "wages", "value": 17338.88}, {"name": "issuer.state", "value": "OH"}]'
FENCED = f"Here it is:\n```json\n{TEXT}\n```\nAnything else?"


def counts(report):
    return report.fields.correct, report.fields.wrong + report.fields.invented


@pytest.mark.parametrize(
    "record",
    [
        {"document": FIELDS},
        {"document": TEXT},
        {"fields": {"wages": "17338.88"}, "issuer": {"state": "OH"}},
        {"fields": {}, **FIELDS},
        {"fields": TEXT},
        {"fields": FENCED},
        {"documents": json.dumps([FIELDS])},
        {"output": FENCED},
        {"output": BOXES},
        {"whatever": TEXT},
        {"output": json.dumps({"id": "its own", "form": "w-2", "fields": FIELDS})},
        {"output": {"documents": [{"fields": FIELDS}]}},
        {"wages": "17338.88", "issuer": json.dumps(FIELDS["issuer"])},
        {"response": {"id": "chat-1", "choices": [{"message": {"role": "a", "content": FENCED}}]}},
        {"content": [{"type": "text", "text": TEXT}]},
    ],
    ids=lambda record: json.dumps(record)[:30],
)
def test_wrapped_fields_are_scored(one, record):
    report = score(one, [{"id": "aa"} | record])
    assert (counts(report), report.unknown_fields, report.run.errors) == ((2, 0), [], 0)


@pytest.mark.parametrize("text", [FENCED, json.dumps(TEXT), json.dumps(FENCED), BOXES])
def test_a_file_may_hold_a_reply_as_it_came(one, tmp_path, text):
    (tmp_path / "aa.json").write_text(text)
    assert counts(score(one, tmp_path)) == (2, 0)


def test_a_files_name_is_its_id_only_where_it_gives_none(tmp_path):
    name, other = "0123456789abcdef", tmp_path / "fedcba9876543210.json"
    corpus = make_corpus(tmp_path / "corpus", [make_key(name)])
    (tmp_path / f"{name}.json").write_text(TEXT)
    other.write_text(json.dumps([{"id": name} | FIELDS]))
    for file in (tmp_path / f"{name}.json", other):
        assert counts(score(corpus, file)) == (2, 0)


def test_a_line_may_be_encoded_twice(one, tmp_path):
    file = write_lines(tmp_path / "p.jsonl", [json.dumps({"id": "aa", "fields": FIELDS})])
    assert counts(score(one, file)) == (2, 0)


@pytest.mark.parametrize("text", [TEXT[:-8], '{"wages": 1, "wages": 2}', f"{TEXT}\n{TEXT}"])
def test_a_garbled_reply_is_that_documents_error(one, text):
    for name in ("fields", "output"):
        report = score(one, [{"id": "aa", name: text}])
        assert (report.coverage.predicted, report.run.errors) == (0, 1)


@pytest.mark.parametrize(
    ("name", "text", "unknown"),
    [
        ("p.jsonl", json.dumps({"id": "aa", "fields": FIELDS, "zebra": 1}), "zebra"),
        ("p.jsonl", json.dumps({"id": "aa", "documents": [FIELDS], "tax": 1}), "tax"),
        ("p.jsonl", json.dumps({"id": "aa", "documents": [FIELDS], "fields": {"a": 1}}), "fields"),
        ("p.jsonl", json.dumps({"id": "aa", "fields": FIELDS, "pages": [{"zebra": 1}]}), "zebra"),
        ("p.csv", "id,field,value,zebra\naa,wages,17338.88,1\naa,issuer.state,OH,", "zebra"),
        ("p.csv", "id,wages,,issuer.state\naa,17338.88,5,OH", "no heading"),
    ],
)
def test_what_is_not_scored_is_listed(one, tmp_path, name, text, unknown):
    (tmp_path / name).write_text(text)
    report = score(one, tmp_path / name)
    [listed] = report.unknown_fields
    assert counts(report) == (2, 0)
    assert unknown in listed.name


def test_a_loose_member_cannot_hide_a_field_of_the_same_name(one):
    assert counts(score(one, [{"id": "aa", "fields": FIELDS, "wages": "1.00"}])) == (1, 1)


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("is_array", [False, True])
def test_a_file_reads_the_same_in_blocks_of_any_size(tmp_path, monkeypatch, indent, is_array):
    records = [{"id": f"a{n}", "fields": {"name": "é" * n, **FIELDS}} for n in range(9)]
    parts = [records] if is_array else records
    text = "\r\n".join(json.dumps(each, indent=indent, ensure_ascii=False) for each in parts)
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    good.write_bytes(text.encode())
    bad.write_bytes(text.replace('"a7",', '"a7"').encode())

    def read():
        with pytest.raises(InputError, match="broken JSON") as error:
            Predictions(bad)
        found = Predictions(good)
        return [found.get(name) for name in found], str(error.value)

    whole = read()
    assert len(whole[0]) == len(records)
    for size in (1, 7, 100):
        monkeypatch.setattr(files, "_BLOCK_BYTES", size)
        assert read() == whole


def reshape(record):
    return dict(pair.split("=") for pair in record["said"].split())


def test_an_adapter_reshapes_each_record_and_need_not_keep_its_id(one, tmp_path):
    record = {"said": "wages=17338.88 tax=1"}
    (tmp_path / "aa.json").write_text(json.dumps(record))
    for source in ([{"id": "aa"} | record], tmp_path):
        assert counts(score(one, source, adapter=reshape)) == (1, 1)
        assert counts(score(one, source, adapter=lambda each: [reshape(each)])) == (1, 1)


def test_an_adapter_may_find_the_id_or_give_many_records(one):
    def many(batch):
        return [{"id": name, "wages": wages} for name, wages in batch["rows"]]

    assert counts(score(one, [{"rows": [["aa", 17338.88]]}], adapter=many)) == (1, 0)
    given = [{"ref": "aa"}]
    assert counts(score(one, given, adapter=lambda r: {"id": r["ref"], **FIELDS})) == (2, 0)


@pytest.mark.parametrize(
    ("name", "body", "code", "said"),
    [
        ("fine", "print('hello'); return {'wages': record['pay']}", 0, '"correct": 1'),
        ("raises", "return record['salary']", 2, "line 1: the adapter failed with KeyError"),
        ("exits", "raise SystemExit(0)", 2, "the adapter failed with SystemExit"),
        ("forgets", "pass", 2, "line 1: the adapter returned NoneType"),
        ("odd", "return {'wages': object()}", 2, "cannot be read"),
        ("broken", "return (", 2, "SyntaxError"),
    ],
)
def test_an_adapter_from_the_command(one, run, tmp_path, monkeypatch, name, body, code, said):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / f"adapter_{name}.py").write_text(f"def adapt(record):\n    {body}\n")
    file = write_lines(tmp_path / "p.jsonl", [{"id": "aa", "pay": 17338.88}])
    result = run("score", one, file, "--json", "--adapter", f"adapter_{name}.py:adapt")
    assert result.exit_code == code
    assert said in result.output
    assert code or json.loads(result.stdout)["passed"]
    assert run("compare", one, file, file, "--adapter", f"adapter_{name}:adapt").exit_code == code
