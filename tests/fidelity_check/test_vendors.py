"""Our own documents' values, in envelopes that the vendors' SDKs build or validate."""

import json

import pytest

from generator import open_corpus

azure = pytest.importorskip("azure.ai.documentintelligence.models")
documentai = pytest.importorskip("google.cloud.documentai")
botocore_session = pytest.importorskip("botocore.session")

from botocore.validate import validate_parameters  # noqa: E402


def by_azure(values):
    def field(text):
        is_money = text[-3:-2] == "."
        typed = {"value_number": float(text)} if is_money else {"value_string": text}
        return azure.DocumentField(
            type="number" if is_money else "string",
            content=text,
            confidence=0.987,
            spans=[azure.DocumentSpan(offset=7013, length=81)],
            bounding_regions=[azure.BoundingRegion(page_number=1, polygon=[1.257, 0.753] * 4)],
            **typed,
        )

    fields = {name: field(text) for name, text in values.items()}
    fields["Ticked"] = azure.DocumentField(type="selectionMark", value_selection_mark="selected")
    result = azure.AnalyzeResult(
        api_version="2024-11-30",
        model_id="my-custom-model",
        content="Words that its OCR misread",
        pages=[azure.DocumentPage(page_number=1, width=8.5, height=11, unit="inch", spans=[])],
        documents=[azure.AnalyzedDocument(doc_type="mine", fields=fields, spans=[], confidence=1)],
    )
    return {"status": "succeeded", "analyzeResult": result.as_dict()}


def by_google(values):
    corners = {"normalized_vertices": [{"x": 0.1257, "y": 0.753}] * 4}
    place = {"page_refs": [{"bounding_poly": corners}]}
    entities = [
        {"type_": name, "mention_text": text, "confidence": 0.987, "page_anchor": place, "id": "q7"}
        for name, text in values.items()
    ]
    document = documentai.Document(text="Words that its OCR misread", entities=entities)
    return json.loads(
        documentai.ProcessResponse.to_json(documentai.ProcessResponse(document=document))
    )


def by_textract(values):
    place = {"BoundingBox": {"Left": 0.1257, "Top": 0.753, "Width": 0.213, "Height": 0.013}}
    fields = [
        {"Type": name, "ValueDetections": [{"Text": text, "Confidence": 98.7, "Geometry": place}]}
        for name, text in values.items()
    ]
    fields.append({"Type": "TICK", "ValueDetections": [{"SelectionStatus": "NOT_SELECTED"}]})
    page = {"Page": 1, "Extractions": [{"LendingDocument": {"LendingFields": fields}}]}
    response = {"JobStatus": "SUCCEEDED", "Results": [page], "AnalyzeLendingModelVersion": "1.07"}
    model = botocore_session.Session().get_service_model("textract")
    validate_parameters(response, model.operation_model("GetLendingAnalysis").output_shape)
    return response


def by_bedrock(values):
    box = {"left": 0.1257, "top": 0.753, "width": 0.213, "height": 0.013}
    note = {"confidence": 0.987, "type": "string", "geometry": [{"boundingBox": box, "page": 1}]}
    return {
        "matched_blueprint": {"name": "Mine", "arn": "arn:example:blueprint/7", "confidence": 1},
        "inference_result": values,
        "explainability_info": [dict.fromkeys(values, note)],
    }


@pytest.fixture(scope="module")
def document(build):
    corpus = open_corpus(build(forms=["1099-int"], layouts=["lookalike"], count=6))
    return next(
        (corpus.root / each.key.path, {name: each.values[name] for name in NAMES})
        for each in corpus
        if all(map(each.values.get, NAMES))
        if {mark.ink for _, mark in each.key.named_marks()} == {"text"}
    )


NAMES = ("interest_income", "issuer.name", "recipient.name", "recipient.zip")


@pytest.mark.parametrize("as_a_run", [False, True])
@pytest.mark.parametrize("envelope", [by_azure, by_google, by_textract, by_bedrock])
def test_true_values_are_supported_and_a_changed_cent_is_caught(
    check, document, envelope, as_a_run
):
    def checked(values):
        output = {"id": "a", "fields": envelope(values)} if as_a_run else envelope(values)
        return check(source, output, show_values=False)

    source, values = document
    counts = checked(values).counts
    assert (counts.supported, counts.invented, counts.unverifiable) == (len(NAMES), 0, 0)
    changed = checked(
        values | {"interest_income": f"{float(values['interest_income']) + 0.01:.2f}"}
    )
    assert [f.where for f in changed.findings if f.verdict == "invented"] == ["interest_income"]


@pytest.mark.parametrize(
    ("member", "changed", "where"),
    [("valueNumber", 1234.6, "Wages"), ("content", "1,234.60", "Wages.text")],
)
def test_the_typed_value_and_the_text_are_both_checked(check, member, changed, where):
    response = by_azure({"Wages": "1234.50"})
    response["analyzeResult"]["documents"][0]["fields"]["Wages"][member] = changed
    assert [(f.verdict, f.where) for f in check("Wages 1,234.50", response).findings] == [
        ("invented", where)
    ]


@pytest.mark.parametrize(
    ("table", "column", "invented"),
    [("Summary", "Category", 0), ("Transactions", "BasisStatus", 0), ("Summary", "Name", 1)],
)
def test_a_vendors_own_code_for_a_category_is_not_invented(check, table, column, invented):
    code = {"type": "string", "valueString": "shortTermBasisReportedToIRS"}
    rows = {"type": "array", "valueArray": [{"type": "object", "valueObject": {column: code}}]}
    report = check("Short-term sales", {"docType": "tax.us.1099B", "fields": {table: rows}})
    assert [finding.verdict for finding in report.findings] == ["invented"] * invented


def test_a_vendors_names_are_kept_private_and_can_be_ignored(check):
    response = by_bedrock({"summary": {"text": "Fine"}, "Jane Roe": {"rows": [{"tips": 5.25}]}})
    report = check("Total", response, ignore=["summary"], show_values=False)
    assert [finding.where for finding in report.findings] == ["<key 2>.rows.0.tips"]


def test_a_services_error_is_no_pass_and_is_quoted_only_on_request(check):
    refusal = {"error": {"code": "InvalidRequest", "message": "Cannot open Jane Roe"}}
    assert "Jane" in check("Total", refusal).error
    assert "Jane" not in check("Total", refusal, show_values=False).error


def chat_responses(text):
    openai, anthropic, genai = map(
        pytest.importorskip, ("openai.types.chat", "anthropic.types", "google.genai.types")
    )
    about = {"id": "reply-77", "model": "reader-large"}
    choice = {
        "index": 0,
        "finish_reason": "stop",
        "message": {"role": "assistant", "content": text},
    }
    return [
        openai.ChatCompletion(choices=[choice], created=17, object="chat.completion", **about),
        anthropic.Message(
            content=[{"type": "text", "text": f"Here it is:\n{text}"}],
            role="assistant",
            type="message",
            usage={"input_tokens": 812, "output_tokens": 40},
            **about,
        ),
        genai.GenerateContentResponse(candidates=[{"content": {"parts": [{"text": text}]}}]),
    ]


@pytest.mark.parametrize("as_a_run", [False, True])
def test_the_json_in_a_chat_apis_response_is_what_is_checked(check, as_a_run):
    for response in chat_responses('{"wages": 1234.5, "tips": 77.25}'):
        output = response.model_dump(mode="json")
        report = check("Wages 1,234.50", {"id": "a", "fields": output} if as_a_run else output)
        assert (report.counts.supported, [f.where for f in report.findings]) == (1, ["tips"])
    for response in chat_responses('{"wages": 12'):
        assert "no whole JSON" in check("Wages", response.model_dump(mode="json")).error
