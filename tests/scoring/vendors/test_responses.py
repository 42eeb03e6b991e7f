"""Envelopes and tables of names, on responses small enough to read."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.core.errors import InputError
from generator.core.fields import FieldTable, split_row
from generator.plugin.registry import Registry
from generator.scoring.fields import documents
from generator.scoring.inputs import predictions
from generator.scoring.summary import score
from generator.scoring.vendors import tables
from generator.scoring.vendors.envelope import VendorValue
from generator.scoring.vendors.loose_rows import in_rows
from generator.scoring.vendors.responses import read_response
from generator.store.folder import CorpusFolder
from tests.scoring.made import make_corpus, make_key
from tests.scoring.vendors.sdk_responses import FORMS, azure, valid_for_textract
from tests.scoring.vendors.true_names import Page

VENDORS = [vendor.__name__ for vendor in FORMS]


def named(response):
    return {value.name: value.value for each in response.documents for value in each.values}


def azure_document(kind, **fields):
    typed = {name: {"type": "string", "valueString": text} for name, text in fields.items()}
    return {"docType": kind, "fields": typed}


def test_the_older_azure_sdk_writes_values_and_corners_in_its_own_way():
    corners = [{"x": 1, "y": 2}, {"x": 3, "y": 2.5}]
    amount = {"value_type": "float", "value": 5.25, "content": "5.25", "confidence": 0.5}
    amount["bounding_regions"] = [{"page_number": 2, "polygon": corners}]
    row = {"value_type": "dictionary", "value": {"Amount": amount}, "content": None}
    blank = {"value_type": "string", "value": None, "content": None, "bounding_regions": []}
    fields = {"Other": blank, "AdditionalInfo": {"value_type": "list", "value": [row]}}
    result = {
        "model_id": "prebuilt-tax.us.w2",
        "pages": [{"page_number": 2, "width": 8.5, "height": 11, "unit": "inch"}],
        "documents": [{"doc_type": "tax.us.w2", "fields": fields}],
    }
    [(kind, pages, [value])] = read_response(result).documents
    assert (kind, pages) == ("tax.us.w2", (2,))
    assert value[:6] == ("AdditionalInfo.0.Amount", 5.25, "5.25", 2, (72, 144, 216, 180), 0.5)


def test_googles_properties_anchors_and_pixels():
    types = pytest.importorskip("google.cloud.documentai")
    outline = {"vertices": [{"x": 0, "y": 50}, {"x": 100, "y": 100}]}
    amount = {
        "type_": "item/amount",
        "text_anchor": {"text_segments": [{"end_index": 4}]},
        "page_anchor": {"page_refs": [{"bounding_poly": outline}]},
    }
    loss = {"money_value": {"units": -3, "nanos": -250_000_000}}
    entities = [
        {"type_": "item", "mention_text": "whole row", "properties": [amount]},
        {"type_": "item", "properties": [{"type_": "loss", "normalized_value": loss}]},
        {"type_": "tick", "mention_text": "☐", "normalized_value": {"boolean_value": False}},
    ]
    pages = [{"dimension": {"width": 200, "height": 400}}]
    document = types.Document(text="1.50 due", pages=pages, entities=entities)
    for data in (types.Document.to_dict(document), json.loads(types.Document.to_json(document))):
        response = read_response(data)
        assert named(response) == {"item.0.amount": "1.50", "item.1.loss": "-3.25", "tick": False}
        assert response.documents[0].values[0].bounds == (0, 0.125, 0.5, 0.25)


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ({"error": {"code": "429", "message": "Slow down"}}, "429: Slow down"),
        (
            {
                "status": "failed",
                "createdDateTime": "2025",
                "error": {"code": "A", "innererror": {"message": "B"}},
            },
            "A: B",
        ),
        ({"status": "running", "createdDateTime": "2025"}, "running"),
        ({"analyzeResult": {"modelId": "prebuilt-layout", "pages": []}}, "prebuilt-layout"),
        (
            {"error": {"code": 3, "message": "No pages", "status": "INVALID_ARGUMENT"}},
            "3: No pages",
        ),
        ({"uri": "", "text": "a", "pages": [{"dimension": {}}]}, "no entities"),
        ({"JobStatus": "IN_PROGRESS"}, "IN_PROGRESS"),
        ({"DocumentMetadata": {"Pages": 1}, "Blocks": []}, "only AnalyzeLending"),
        (
            {"Error": {"Code": "Throttled", "Message": "Rate"}, "ResponseMetadata": {}},
            "Throttled: Rate",
        ),
        ({"__type": "AccessDeniedException", "message": "No"}, "AccessDeniedException: No"),
        ({"status": "ClientError", "errorType": "Bad", "errorMessage": "File"}, "Bad: File"),
        ({"outputSegments": [{"customOutputStatus": "NO_MATCH"}]}, "No blueprint"),
    ],
)
def test_a_vendors_error_is_missed_and_summarised(one, response, message):
    for record in (response, {"fields": response}, {"response": response}):
        report = score(one, [{"id": "aa"} | record])
        assert (report.coverage.predicted, report.unknown_fields) == (0, [])
        [error] = report.run.commonest_errors
        assert message in error


def test_an_empty_file_in_a_folder_is_summarised_as_an_error(one, tmp_path):
    (tmp_path / "aa.json").write_text("\n")
    assert score(one, tmp_path).run.commonest_errors == {"The file is empty.": 1}


def test_a_file_that_holds_only_null_is_that_documents_error(one, tmp_path):
    (tmp_path / "aa.json").write_text("null\n")
    report = score(one, tmp_path)
    assert (report.coverage.predicted, report.run.commonest_errors) == (
        0,
        {"The prediction is null.": 1},
    )


def test_pages_that_textract_did_not_return_are_an_error_beside_the_rest(one):
    wages = {"Type": "WAGES", "ValueDetections": [{"Text": "17,338.88"}]}
    page = {"Page": 1, "Extractions": [{"LendingDocument": {"LendingFields": [wages]}}]}
    for more in ({"NextToken": "a"}, {"JobStatus": "PARTIAL_SUCCESS"}):
        report = score(one, [{"id": "aa"} | valid_for_textract({"Results": [page]} | more)])
        assert (report.fields.correct, report.run.errors) == (1, 1)


@pytest.mark.parametrize(
    "own",
    [
        {"model_id": "mine", "doc_type": "w-2", "fields": {"wages": {"value": 1, "type": "money"}}},
        {"model_id": "mine", "documents": [{"doc_type": "w-2", "fields": {"wages": 1}}]},
        {"entities": [{"type": "wages", "value": 5, "normalized_value": "5.00"}]},
        {"uri": "a.pdf", "text": "Wages", "pages": [1], "wages": 1},
        {"Results": [{"wages": 1}]},
        {"fields": {"wages": 1}, "raw": {"analyzeResult": {}}},
        {"wages": 1, "log": {"first_try": {"error": {"code": 429}}}},
    ],
)
def test_anyones_json_is_not_taken_for_a_response(own):
    assert read_response(own) is None


def test_a_name_without_a_field_is_listed_and_can_be_mapped(one):
    document = azure_document(
        "tax.us.w2", WagesTipsAndOtherCompensation="17338.88", W2Copy="B", NewBox="1924.90"
    )
    records = [{"id": "aa", "response": document, "cost": 2}]
    report = score(one, records)
    unknown = {each.name for each in report.unknown_fields}
    assert unknown == {"W2Copy", "NewBox", "cost (beside the prediction)"}
    [pair] = report.matched_names
    assert (pair.name, pair.field, pair.by) == ("WagesTipsAndOtherCompensation", "wages", "azure")
    report = score(one, records, mapping={"NewBox": "tax", "W2Copy": "", "cost": ""})
    assert (report.fields.correct, report.unknown_fields) == (2, [])


WAGES = azure_document("tax.us.w2", WagesTipsAndOtherCompensation="17338.88")


@pytest.mark.parametrize(
    ("record", "unread"),
    [
        ({"azure": {"payload": WAGES}}, []),
        ({"fields": {"azure": {"payload": WAGES, "cost": 2}}}, ["fields.azure.cost"]),
        ({"fields": {"tax": 5, "response": WAGES}}, ["fields.tax"]),
        ({"documents": [WAGES, {"fields": {"tax": 5}}]}, ["documents.1"]),
        ({"first": WAGES, "second": WAGES}, []),
    ],
)
def test_a_response_is_found_in_any_wrapper_and_the_rest_is_listed(one, record, unread):
    report = score(one, [{"id": "aa"} | record])
    assert [(each.field, each.by) for each in report.matched_names] == [("wages", "azure")]
    listed = [each.name for each in report.unknown_fields]
    assert listed == [f"{name} (beside the prediction)" for name in unread]


def test_textracts_swapped_rows_are_wrong_beside_a_blank_cell():
    key = make_key("aa", {"lots.0.name": None})
    given = {"lots.*.name": ["Birch"], "lots.*.proceeds": ["2200.20", "100.10"]}
    columns = {name: [VendorValue(name, each) for each in given[name]] for name in given}
    rows = {value.value: row for _, row, value in in_rows(columns, key)}
    assert rows == {"Birch": 1, "2200.20": 0, "100.10": 1}


def test_a_customers_model_is_held_to_every_field(one):
    report = score(one, [{"id": "aa"} | azure_document("w2", wages="17338.88", tax="1924.90")])
    assert (report.fields.correct, report.not_offered) == (2, [])
    assert report.fields.missed == score(one, []).fields.missed - 2


@pytest.mark.parametrize(
    ("kind", "right"), [("tax.us.w2", 1), ("prebuilt:tax.us.w2", 1), ("tax.us.1099NEC.2023", 0)]
)
def test_the_document_type_is_the_predicted_form(one, kind, right):
    report = score(one, [{"id": "aa"} | azure_document(kind, Box1="17338.88")])
    assert report.strata["random"].form_type.accuracy == right


def test_a_box_means_what_it_meant_in_the_documents_year():
    table = tables.load_vendor("azure").tables["1099-misc"]
    found = [table.target("Box14", year) for year in (2024, 2026)]
    assert found == ["golden_parachute", "overtime_compensation"]


def test_azure_may_give_interest_for_each_account(build):
    corpus = CorpusFolder(build(count=20, forms=["1099-int"], splits={"dev": 1}))
    key = next(key for key in corpus.keys() if key.value("accounts.1.interest_income"))  # noqa: SIM118
    names = [
        name for name, f in key.fields.items() if name.endswith(".interest_income") and f.value
    ]
    response = azure(Page(key))
    response["documents"][0]["fields"]["Transactions"]["valueArray"] += [
        {"type": "object", "valueObject": {"Box1": {"valueNumber": float(key.value(name))}}}
        for name in names
    ]
    report = score(corpus, [{"id": key.id} | response], fields="type:money")
    assert [each for each in report.failures if each.id == key.id] == []
    by_field = report.strata[key.stratum].by_field["1099-int"]
    assert by_field["accounts.*.interest_income"].correct == len(names)


@pytest.mark.parametrize("name", VENDORS)
def test_every_name_in_a_table_leads_to_a_field_in_some_year(name):
    for form, table in tables.load_vendor(name).tables.items():
        years = Registry().family(form).years
        fields = {
            n: f
            for y in years
            for n, f in FieldTable(Registry().family(form).fields, y).fields.items()
        }
        targets = {tables.in_year(each, year) for each in table.targets.values() for year in years}
        plain = {t.removesuffix("+") for t in targets if t and "#" not in t and "[" not in t}
        lacking = {
            target
            for target in plain
            if not any(split_row(n)[0] in fields for n in tables.BLOCKS.get(target, [target]))
        }
        # Sets are shared with forms that lack these.
        assert lacking <= {"calendar_year"}, form


OWN_TABLE = """
title = "Test"
fallback = "none"
sets.none = {}
[forms.w-2]
level = "schema"
row_keys = { lines = "number" }
[forms.w-2.names]
"lines[{}].amount" = { each = "1 2", field = "#{}" }
BIRCH = "lots[^birch].proceeds"
OAK = "lots[oak].proceeds"
"""


def test_a_table_can_name_lines_by_number_and_rows_by_label(tmp_path, monkeypatch):
    key = make_key("aa")
    key.fields["wages"].box, key.fields["tax"].box = "1", "2"
    key.fields["lots.1.label"] = key.fields.pop("lots.1.name")
    corpus = make_corpus(tmp_path, [key])
    for module in (documents, predictions):
        monkeypatch.setattr(module, "load_vendor", lambda name: tables.read_vendor(name, OWN_TABLE))

    def faults(**result):
        report = score(corpus, [{"id": "aa", "inference_result": result}])
        return [(each.field, each.status) for each in report.failures]

    lines = [{"number": "2", "amount": 1924.9}, {"number": 1, "amount": 17338.88}]
    assert faults(lines=lines, BIRCH=2200.2) == []
    assert faults(lines=lines[:1], BIRCH=100.1) == [
        ("lots.1.proceeds", "wrong"),
        ("wages", "missed"),
    ]
    assert [status for _, status in faults(lines=lines, BIRCH=2200.2, OAK=5)] == ["invented"]


def _paths(node, path=()):
    yield path
    children = (
        node.items() if isinstance(node, dict) else enumerate(node) if type(node) is list else ()
    )
    for part, child in children:
        yield from _paths(child, (*path, part))


@pytest.fixture(scope="module")
def samples(build):
    corpus = CorpusFolder(build(count=8, forms=["w-2"], tags=["several-states"], splits={"dev": 1}))
    key = next(corpus.keys())
    return corpus, [json.dumps({"id": key.id} | vendor(Page(key))) for vendor in FORMS]


@settings(max_examples=120)
@given(
    st.data(), st.sampled_from([None, 0, -1e308, float("nan"), "x", True, [], [1], {}, {"a": [{}]}])
)
def test_a_damaged_response_is_scored_or_refused_in_words(samples, data, damage):
    corpus, texts = samples
    node = record = json.loads(data.draw(st.sampled_from(texts)))
    *path, last = data.draw(st.sampled_from(list(_paths(record))[2:]))
    for part in path:
        node = node[part]
    node[last] = damage
    try:
        report = score(corpus, [record])
    except InputError as error:
        assert "Prediction 1" in str(error)
    else:
        assert report.coverage.predicted or report.run.errors


def test_the_docs_give_each_tables_level():
    page = (Path(__file__).parents[3] / "docs/reference/vendors.md").read_text("utf-8")
    for name in VENDORS:
        vendor = tables.load_vendor(name)
        rows = [line for line in page.splitlines() if line.startswith(f"| {vendor.title} |")]
        for form, table in vendor.tables.items():
            assert any(f"`{form}`" in row and f"| {table.about.level} |" in row for row in rows)
