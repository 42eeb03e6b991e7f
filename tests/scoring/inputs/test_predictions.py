import json
from datetime import date
from decimal import Decimal

import pytest

from generator.core.errors import InputError
from generator.scoring.inputs.predictions import Predictions
from generator.scoring.summary import score
from tests.scoring.made import make_corpus, make_key

FIELDS = {"wages": "17,338.88", "issuer": {"state": "OH"}, "lots": [{"name": "Birch"}]}
RECORD = {"id": "aa", "fields": FIELDS}
LINE = json.dumps(RECORD)
WIDE = 'id,wages,issuer.state,lots.0.name,tips\naa,"17,338.88",OH,Birch,N/A\n'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.jsonl", f"\ufeff\r\n{LINE}\r\n\r\n"),
        ("p.json", json.dumps([RECORD], indent=2)),
        ("p.json", json.dumps({"predictions": [RECORD]})),
        ("p.json", json.dumps({"aa.pdf": FIELDS})),
        ("p.txt", f"```json\n{LINE}\n```\n"),
        ("p.jsonl", json.dumps({"File Name": "C:\\scans\\AA.PDF", **FIELDS, "tips": float("nan")})),
        (
            "p.jsonl",
            '{"ID":"aa","Fields":{"Wages":17338.88,"IssuerState":"oh","lots[1].Name":"Birch"}}',
        ),
        ("p.jsonl", json.dumps({"id": "aa", "output": {"data": FIELDS}})),
        ("p.jsonl", json.dumps({**RECORD, "error": "page 2 timed out"})),
        ("p.csv", WIDE.replace("tips", "error").replace("N/A", "FALSE")),
        ("p/aa.json", json.dumps(FIELDS)),
        ("p/deep/aa.pdf.json", LINE),
        ("p.csv", WIDE),
        ("p.csv", "\ufeffResults\r\n\r\n" + WIDE.replace("\n", ",\r\n") + ",,,,\r\n"),
        ("p.csv", "sep=;\nID;Wages;Issuer State;lots_0_name\naa;17.338,88;OH;Birch\n"),
        (
            "p.tsv",
            "File\tField\tValue\naa\twages\t$17,338.88\naa\tissuer.state\tOH\naa\tlots.5.name\tBirch",
        ),
        (
            "p.csv",
            "id,field,value\naa,wages,17338.88\nAA.pdf,issuer.state,OH\naa,lots.0.name,Birch",
        ),
    ],
)
def test_every_shape_scores_the_same(one, tmp_path, name, text):
    file = tmp_path / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
    report = score(one, tmp_path / name.split("/")[0])
    assert (report.fields.correct, report.fields.wrong, report.fields.invented) == (3, 0, 0)
    assert report.unknown_fields == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("p.jsonl", f"{LINE}\n\n{LINE}", "line 3, repeats the id 'aa' of .*line 1"),
        ("p.json", f"[\n{LINE},\n{LINE}]", "line 3, repeats the id"),
        ("p.jsonl", LINE + '\n{"id": "zz"}', "line 2, has the id 'zz', .* not in corpus c0ffee"),
        ("p.jsonl", f"{LINE}\n{LINE[:30]}\n{LINE}", "line 2, is broken JSON"),
        ("p.json", f"[{LINE},", "inside an array"),
        ("p.jsonl", '{"fields": {}}', "line 1, has no id"),
        ("p.jsonl", '{"id": "aa", "fields": "text"}', "line 1: .* must be an object"),
        ("p.jsonl", '{"id": "aa", "answer": "text"}', "line 1, gives an .answer. for a document"),
        ("p.jsonl", '{"id": "aa", "wages": 1, "wages": 2}', "line 1, gives 'wages' two values"),
        ("p.jsonl", '{"id": "aa", "x": ' + "[" * 99 + "]" * 99 + "}", "line 1, is nested"),
        ("p.jsonl", '{"id": "aa", "x": ' + "[" * 99_999, "line 1, is nested"),
        ("p.jsonl", LINE + "\n\udcff", "line 2, is not UTF-8"),
        ("p.csv", "id,wages\naa,17,338.88", "line 2, has 3 cells under 2"),
        ("p.csv", "id,wages\naa,1\naa,2", "line 3, repeats the id"),
        ("p.csv", "id,field,value\naa,wages,1\naa,wages,2", "line 3, gives 'wages' .* second time"),
        ("p.csv", 'id,wages\naa,"1\n', "line 2, is broken CSV"),
        ("p.csv", "id,wages,wages\n", "line 1, has two columns 'wages'"),
        ("p.csv", "wages,tax\n1,2", "id column"),
    ],
    ids=lambda value: value[:20],
)
def test_errors_name_the_file_and_line(one, tmp_path, name, text, message):
    (tmp_path / name).write_bytes(text.encode(errors="surrogateescape"))
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        score(one, tmp_path / name)


@pytest.mark.parametrize("title", ["", "x" * 150_000 + "\n"], ids=["untitled", "long title"])
def test_a_very_long_cell_is_scored_as_it_is_in_json(one, tmp_path, title):
    fields = {"issuer.name": "x" * 150_000, "wages": "17338.88"}
    table = f"{title}id,{','.join(fields)}\naa,{','.join(fields.values())}\n"
    (tmp_path / "p.csv").write_text(table)
    report = score(one, tmp_path / "p.csv")
    assert (report.fields.correct, report.fields.wrong) == (1, 1)
    assert report.failures == score(one, [{"id": "aa", **fields}]).failures


def test_a_table_numbers_the_parts_of_a_packet(tmp_path):
    keys = [make_key(n, {"wages": w}, path="pp.pdf") for n, w in (("aa", "1.00"), ("bb", "2.00"))]
    (tmp_path / "p.csv").write_text("id,part,form,wages\npp,1,w-2,2.00\npp,2,w-2,1.00\n")
    report = score(make_corpus(tmp_path / "corpus", keys), tmp_path / "p.csv")
    assert (report.fields.correct, report.strata["random"].form_type.correct) == (2, 2)


def test_an_object_without_a_value_is_listed_and_can_be_mapped(one):
    records = [{"id": "aa", "wages": {"zebra": 17338.88}}]
    report = score(one, records)
    assert report.passed
    assert [each.name for each in report.unknown_fields] == ["wages.zebra"]
    assert score(one, records, mapping={"wages.zebra": "wages"}).fields.correct == 1


def test_a_mapping_may_name_a_wrapper(one):
    records = [{"id": "aa", "data": {"box_1": 17338.88}}]
    for theirs in ("box_1", "data.box_1"):
        assert score(one, records, mapping={theirs: "wages"}).fields.correct == 1


@pytest.mark.parametrize(
    ("form", "given", "right"),
    [
        ("w-2", "IRS Form W2 (2025)", True),
        ("w-2", "W-2: Wage and Tax Statement", True),
        ("w-2", "W-2c", False),
        ("1099-consolidated", "Consolidated Form 1099", True),
        ("1099-consolidated", "1099Consolidated", True),
        ("1098", "form_1098_e", False),
    ],
)
def test_the_form_type_in_any_spelling(tmp_path, form, given, right):
    report = score(make_corpus(tmp_path, [make_key("aa", form=form)]), [RECORD | {"form": given}])
    assert report.strata["random"].form_type.accuracy == right


@pytest.mark.parametrize(
    "cited",
    [
        "/my docs/0123456789abcdef0/7F3A91C20B4E55D1.pdf",
        ["7f3a91c20b4e55d1.pdf, page 2"],
        [{"source": "7f3a91c20b4e55d1.pdf#page=1", "quote": "Wages"}],
    ],
)
def test_a_citation_may_carry_a_page_or_a_quotation(cited):
    prediction = Predictions([{"id": "q", "answer": "", "citations": cited}]).get("q")
    assert prediction.citations == ["7f3a91c20b4e55d1"]


def test_records_may_hold_python_values(one):
    fields = {"wages": Decimal("17338.88"), "sold": date(2025, 3, 4)}
    assert score(one, [{"id": "aa", "fields": fields}]).fields.correct == 2


def test_an_error_line_is_missed_and_summarised(one):
    report = score(one, [{"id": "aa", "error": "timed out", "seconds": 3}])
    assert report.fields.missed == report.fields.scored
    assert (report.run.commonest_errors, report.run.median_seconds) == ({"timed out": 1}, 3)
