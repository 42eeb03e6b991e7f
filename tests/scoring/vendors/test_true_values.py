"""Vendors' responses that hold a built corpus's true values, and the same with one fault."""

import json
from itertools import groupby

import pytest

from generator.scoring.comparison import compare
from generator.scoring.scorer import Scorer
from generator.scoring.summary import score
from generator.store.folder import CorpusFolder
from tests.scoring.made import write_lines
from tests.scoring.vendors.sdk_responses import CONFIDENCE, FORMS, azure, bedrock, google, textract
from tests.scoring.vendors.true_names import Page

vendors = pytest.mark.parametrize("vendor", FORMS, ids=lambda vendor: vendor.__name__)


@pytest.fixture(scope="module")
def corpus(build):
    tags = ["packet", "corrected", "several-states"]
    years = [2024, 2025, 2026]
    return CorpusFolder(
        build(count=90, forms=FORMS[azure], tags=tags, years=years, splits={"dev": 1})
    )


def files_of(corpus, vendor):
    """Each file's keys, as far as the vendor has a model for them."""
    keys = sorted(corpus.keys(), key=lambda key: key.path)
    known = (key for key in keys if key.form in FORMS[vendor])
    return [list(keys) for _, keys in groupby(known, lambda key: key.path)]


def records(corpus, vendor, changes=lambda key: {}):
    return [
        {"id": keys[0].path, "response": vendor(*(Page(key, changes(key)) for key in keys))}
        for keys in files_of(corpus, vendor)
    ]


@pytest.fixture(scope="module")
def truths(corpus):
    return {vendor: records(corpus, vendor) for vendor in FORMS}


def failures(corpus, given, vendor):
    found = Scorer(corpus, given, forms=FORMS[vendor]).failures()
    return {(key.id, each.field, each.status) for key, each in found}


@vendors
def test_true_values_are_all_right_with_no_mapping(corpus, truths, vendor):
    report = score(corpus, truths[vendor], forms=FORMS[vendor])
    assert (report.failures, report.unknown_fields) == ([], [])
    assert {each.by for each in report.matched_names} == {vendor.__name__}
    assert {each.form for each in report.matched_names} == set(FORMS[vendor])
    for stratum in report.strata.values():
        assert stratum.form_type.accuracy == (None if vendor is google else 1)
        assert stratum.locations.accuracy > 0.97
        [only] = stratum.calibration.bins
        assert (only.confidence, only.values) == (CONFIDENCE, stratum.fields.correct)


def off_by_a_cent(key, names):
    name = [name for name in names if key.fields[name].type == "money"][-1]
    value = key.fields[name].value
    return {name: value[:-1] + str((int(value[-1]) + 1) % 10)}


def off_by_a_digit(key, names):
    name = "recipient.zip" if "recipient.zip" in names else "recipient.tin"
    text = key.fields[name].printed
    at = next(n for n, letter in enumerate(text) if letter.isdigit())
    return {name: f"{text[:at]}{(int(text[at]) + 1) % 10}{text[at + 1 :]}"}


def without_a_row(key, names):
    rows = [name.rpartition(".")[0] + "." for name in names if ".0." in name]
    return {name: None for name in names if rows and name.startswith(rows[0])}


@vendors
@pytest.mark.parametrize("fault", [off_by_a_cent, off_by_a_digit, without_a_row])
def test_one_changed_cent_digit_or_row_is_caught(corpus, truths, vendor, fault):
    changes = {}
    for household in Scorer(corpus, truths[vendor], forms=FORMS[vendor]).households():
        for each in household.documents:
            right = [outcome.field for outcome in each.outcomes if outcome.status == "correct"]
            has_amount = any(each.key.fields[name].type == "money" for name in right)
            changes[each.key.id] = fault(each.key, right) if has_amount else {}
    status = "missed" if fault is without_a_row else "wrong"
    expected = {(name, field, status) for name in changes for field in changes[name]}
    given = records(corpus, vendor, lambda key: changes[key.id])
    found = failures(corpus, given, vendor)
    # Where a state shares its box with the payer's number, it is scored only if it is given.
    assert {field for _, field, _ in expected - found} <= {"states.0.state"}
    assert set() < found <= expected
    assert {name for name, _, _ in found} == {name for name in changes if changes[name]}


@pytest.fixture(scope="module")
def w2(build):
    """A W-2 with two states, and the corpus that holds it."""
    corpus = CorpusFolder(build(count=8, forms=["w-2"], tags=["several-states"], splits={"dev": 1}))
    taxes = ((key, {key.value(f"states.{n}.tax") for n in (0, 1)}) for key in corpus.keys())  # noqa: SIM118
    return corpus, next(key for key, both in taxes if len(both - {None}) == 2)


def outcomes_of(w2, response):
    corpus, key = w2
    scored = Scorer(corpus, [{"id": key.id, "response": response}]).households()
    [document] = (d for each in scored for d in each.documents if d.key.id == key.id)
    return document.outcomes


def faults_in(w2, response):
    outcomes = outcomes_of(w2, response)
    return [(o.field, o.status) for o in outcomes if o.status not in ("correct", "blank")]


@vendors
def test_copies_count_once_and_one_misread_copy_is_caught(w2, vendor):
    key = w2[1]
    copies = [Page(key)] * 3
    assert outcomes_of(w2, vendor(*copies, Page(key))) == outcomes_of(w2, vendor(Page(key)))
    for name in ("wages", "states.0.tax"):
        [(field, _)] = faults_in(w2, vendor(*copies, Page(key, off_by_a_cent(key, [name]))))
        assert field.endswith(name.rpartition(".")[2])


@pytest.mark.parametrize("vendor", [azure, textract, bedrock])
def test_amounts_in_each_others_rows_are_wrong(w2, vendor):
    swapped = {f"states.{n}.tax": w2[1].value(f"states.{1 - n}.tax") for n in (0, 1)}
    assert faults_in(w2, vendor(Page(w2[1], swapped))) == [(name, "wrong") for name in swapped]


def test_a_gap_in_one_of_textracts_columns_moves_no_other_value(w2):
    response = textract(Page(w2[1], {"states.0.tax": None}))
    assert faults_in(w2, response) == [("states.0.tax", "missed")]


def test_textracts_rows_go_by_their_places_and_not_by_its_order(w2):
    response = textract(Page(w2[1]))
    fields = response["Results"][0]["Extractions"][0]["LendingDocument"]["LendingFields"]
    fields.append(fields.pop([field["Type"] for field in fields].index("STATE")))
    assert faults_in(w2, response) == []


@pytest.mark.parametrize("vendor", [azure, google, bedrock])
def test_a_statement_that_a_packet_lacks_is_missed_and_not_filled_by_a_copy(corpus, vendor):
    first, second, *rest = next(keys for keys in files_of(corpus, vendor) if keys[1:])
    given = [{"id": first.path, "response": vendor(*map(Page, [first, first, *rest]))}]
    found = failures(corpus, given, vendor)
    assert {status for name, _, status in found if name == second.id} == {"missed"}
    assert first.id not in {name for name, _, _ in found}


def test_the_sections_of_a_consolidated_statement_may_come_as_forms_of_their_own(corpus):
    files = files_of(corpus, azure)
    [key] = next(keys for keys in files if not keys[1:] and keys[0].value("lots.0.proceeds"))
    response = azure(Page(key))
    [whole] = response["documents"]
    sections = [name for name in whole["fields"] if name.startswith("1099-")]
    for name in sections:
        fields = whole["fields"].pop(name)["valueObject"]
        if name == "1099-B":
            summary = {"Summary": fields.pop("Summary")}
            whole["fields"][name] = {"type": "object", "valueObject": summary}
        else:
            fields = {"Transactions": {"valueArray": [{"valueObject": fields}]}}
        response["documents"].append(
            {"docType": f"tax.us.{name.replace('-', '')}", "fields": fields}
        )
    found = failures(corpus, [{"id": key.id} | response], azure)
    assert key.id not in {name for name, _, _ in found}


def snake_case(value, is_names=False):
    if isinstance(value, list):
        return list(map(snake_case, value))
    if not isinstance(value, dict):
        return value
    return {
        name if is_names else "".join(f"_{c.lower()}" if c.isupper() else c for c in name): (
            snake_case(item, name in ("fields", "valueObject") and not is_names)
        )
        for name, item in value.items()
    }


def views(report):
    return [
        (s.fields.correct, s.locations, s.form_type, s.calibration) for s in report.strata.values()
    ]


def numbers_as_text(response):
    return json.loads(json.dumps(response), parse_float=str, parse_int=str)


ENVELOPES = {
    "azure with numbers as text": (azure, lambda p: numbers_as_text(azure(p, unit="pixel"))),
    "azure rest": (azure, lambda p: {"status": "succeeded", "analyzeResult": azure(p)}),
    "azure as run writes it": (azure, lambda p: {"fields": azure(p), "seconds": 1.5}),
    "azure beside the id": (azure, azure),
    "azure in pixels": (azure, lambda p: azure(p, unit="pixel")),
    "azure in snake case": (azure, lambda p: snake_case(azure(p))),
    "azure without pages": (azure, lambda p: azure(p)["documents"][0]),
    "azure as a string": (azure, lambda p: {"body": json.dumps(azure(p))}),
    "google beside the id": (google, google),
    "google rest": (google, lambda p: {"document": google(p), "humanReviewStatus": {"state": 1}}),
    "google in snake case": (google, lambda p: {"fields": google(p, snake_case=True)}),
    "textract beside the id": (textract, textract),
    "textract in parts": (
        textract,
        lambda p: {"a": [textract(p) | {"NextToken": "1"}, textract(p)]},
    ),
    "bedrock beside the id": (bedrock, bedrock),
    "bedrock at once": (
        bedrock,
        lambda p: {"outputSegments": [{"customOutput": json.dumps(bedrock(p))}]},
    ),
}


@pytest.mark.parametrize(("vendor", "wrap"), ENVELOPES.values(), ids=ENVELOPES)
def test_every_envelope_scores_the_same(w2, tmp_path, vendor, wrap):
    corpus, key = w2
    plain = score(corpus, [{"id": key.id, "response": vendor(Page(key))}])
    record = wrap(Page(key))
    (tmp_path / "out").mkdir()
    file = tmp_path / "out" / f"{key.id}.json"
    file.write_text(json.dumps(record, indent=1))
    for source in (write_lines(tmp_path / "p.jsonl", [{"id": key.id} | record]), file.parent, file):
        report = score(corpus, source)
        assert (report.failures, report.unknown_fields, report.run.errors) == (
            plain.failures,
            [],
            0,
        )
        assert views(report) == views(plain)
    assert plain.fields.correct > 15


def test_fields_that_are_not_offered_are_listed_and_not_missed(corpus, truths, run, tmp_path):
    given = write_lines(tmp_path / "p.jsonl", truths[textract])
    report = json.loads(run("score", corpus.root, given, "--forms", "w-2", "--json").stdout)
    left_out = {each["field"]: each["printed"] for each in report["not_offered"]}
    w2s = [key for key in corpus.keys() if key.form == "w-2"]  # noqa: SIM118
    assert left_out["control_number"] == sum(bool(key.value("control_number")) for key in w2s)
    assert "wages" not in left_out
    printed = sum(bool(field.value) for key in w2s for field in key.fields.values())
    assert report["fields"]["correct"] + sum(left_out.values()) == printed
    text = run("score", corpus.root, given, "--forms", "w-2", "--show", 3).stdout
    assert "Not offered by Amazon Textract" in text
    assert "box12.*.code" in text
    assert "or --json lists them all" in text


def test_a_failed_call_misses_only_what_the_model_offers(w2):
    corpus, key = w2
    truths = records(corpus, textract)
    failed = {"id": key.path, "response": {"JobStatus": "FAILED", "StatusMessage": "Too big"}}
    report = score(corpus, [failed if each["id"] == key.path else each for each in truths])
    assert report.fields.scored == score(corpus, truths).fields.scored
    assert report.run.commonest_errors == {"FAILED: Too big": 1}
    assert {each.id for each in report.failures} == {key.id}


def test_two_vendors_are_compared_on_what_both_offer(corpus, truths):
    found = compare(corpus, truths[azure], truths[textract], forms="w-2")
    assert (found.fixed, found.broken) == ([], [])
    assert found.not_offered > 0
