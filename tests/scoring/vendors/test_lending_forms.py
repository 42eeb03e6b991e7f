"""The tables for pay stubs, bank statements, returns and the like, on true values."""

import calendar
import tomllib
from importlib.resources import files

import pytest
from msgspec.structs import replace

from generator.core.keys import FieldKey
from generator.scoring.scorer import Scorer
from generator.scoring.summary import score
from generator.scoring.vendors.tables import load_vendor
from generator.scoring.vendors.targets import field_named
from generator.store.folder import CorpusFolder
from tests.scoring.made import TYPES, make_corpus, make_key
from tests.scoring.vendors.sdk_responses import valid_for_textract
from tests.scoring.vendors.true_names import Page


def scored(build, form, respond):
    """The fields that are right, and those that are wrong, in one document of this form."""
    corpus = CorpusFolder(build(count=1, forms=[form], splits={"dev": 1}))
    key = next(corpus.keys())
    households = Scorer(corpus, [{"id": key.id, "r": respond(Page(key))}]).households()
    [found] = (d for each in households for d in each.documents if d.key.id == key.id)
    assert found.form_correct is not False
    right = {each.pattern for each in found.outcomes if each.status == "correct"}
    return right, {each.field for each in found.outcomes if each.cause}, found


def text(read):
    return read.text if read else ""


def azure_field(value):
    if isinstance(value, dict):
        return {"type": "object", "valueObject": {n: azure_field(v) for n, v in value.items()}}
    if isinstance(value, list):
        return {"type": "array", "valueArray": list(map(azure_field, value))}
    return {"type": "string", "valueString": value}


def azure(kind, fields):
    return {"docType": kind, "fields": azure_field(fields)["valueObject"]}


def test_textracts_regular_pay_is_the_row_of_that_label(build):
    def respond(page, row="earnings.0."):
        names = {"CURRENT_REGULAR_PAY": row + "amount", "YTD_REGULAR_PAY": row + "ytd"}
        names |= {"CURRENT_NET_PAY": "net_pay", "PAY_DATE": "pay_date"}
        fields = [
            {"Type": t, "ValueDetections": [{"Text": text(page(o))}]} for t, o in names.items()
        ]
        result = {"Page": 1, "Extractions": [{"LendingDocument": {"LendingFields": fields}}]}
        kind = {"PageType": [{"Value": "PAYSLIPS"}], "PageNumber": []}
        return valid_for_textract({"Results": [result | {"PageClassification": kind}]})

    right, wrong, found = scored(build, "pay-stub", respond)
    assert (right, wrong) == ({"earnings.*.amount", "earnings.*.ytd", "net_pay", "pay_date"}, set())
    assert "earnings.0.label" in {each.field for each in found.not_offered}
    _, wrong, _ = scored(build, "pay-stub", lambda page: respond(page, "taxes.0."))
    assert "earnings.0.ytd" in wrong


def test_bedrocks_three_tables_of_taxes_are_our_one(build):
    def respond(page):
        columns = {"ItemDescription": "label", "Period": "amount", "YTD": "ytd"}
        rows = [{t: text(page(row + o)) for t, o in columns.items()} for row in page.rows("taxes")]
        result = {"FederalTaxes": rows[:1], "StateTaxes": rows[1:2], "CityTaxes": rows[2:]}
        return {"matched_blueprint": {"name": "Payslip"}, "inference_result": result}

    _, _, found = scored(build, "pay-stub", respond)
    assert {o.status for o in found.outcomes if o.expected and "taxes." in o.field} == {"correct"}


def test_azures_transactions_and_months(build):
    def statement(page):
        columns = {"Date": "date", "DepositAmount": "deposit", "WithdrawalAmount": "withdrawal"}
        rows = [
            {t: text(page(r + o)) for t, o in columns.items()} for r in page.rows("transactions")
        ]
        return azure("bankStatement.us", {"Accounts": [{"Transactions": rows}]})

    def coverage(page):
        rows = [
            {"Month": month, "MonthlyEnrollmentPremiums": text(page(f"months.{number}.premium"))}
            for number, month in enumerate(calendar.month_name[1:])
        ]
        return azure("tax.us.1095A", {"Coverages": rows})

    right, wrong, _ = scored(build, "bank-statement", statement)
    assert ({"transactions.*.date", "transactions.*.withdrawal"} <= right, wrong) == (True, set())
    assert scored(build, "1095-a", coverage)[:2] == ({"months.*.premium"}, set())


def test_googles_bank_statement_has_names_for_each_direction(build):
    def entity(kind, read):
        return {"type": kind, "mentionText": text(read)}

    def item(page, row):
        way = "deposit" if page(row + "deposit") else "withdrawal"
        cells = {"": way, "_date": "date", "_description": "description"}
        names = {f"table_item/transaction_{way}{t}": row + o for t, o in cells.items()}
        return {"type": "table_item", "properties": [entity(t, page(o)) for t, o in names.items()]}

    def respond(page):
        names = {"client_name": "recipient.name", "starting_balance": "opening_balance"}
        rows = [item(page, row) for row in page.rows("transactions")]
        return {"entities": [entity(t, page(o)) for t, o in names.items()] + rows}

    right, wrong, found = scored(build, "bank-statement", respond)
    assert {"recipient.name", "opening_balance", "transactions.*.withdrawal"} <= right
    assert not wrong
    assert "total_deposits" in {each.field for each in found.not_offered}
    assert not [o for o in found.outcomes if o.status == "missed" and "transactions" in o.field]


@pytest.mark.parametrize(
    ("names", "wrong"),
    [(["Ann Roe", "Bo Poe"], []), (["Bo Poe"], ["Bo Poe"]), (["Ann Roe", "Bo Doe"], ["Bo Doe"])],
)
def test_a_name_that_is_given_twice_may_be_the_joint_holders(tmp_path, monkeypatch, names, wrong):
    holders = {"recipient.name": "Ann Roe", "recipient.joint_holder": "Bo Poe"}
    for name in holders:
        monkeypatch.setitem(TYPES, name, "text")
    corpus = make_corpus(tmp_path, [make_key("aa", holders)])
    entities = [{"type": "EmployeeName", "mentionText": name} for name in names]
    report = score(corpus, [{"id": "aa", "entities": entities}])
    assert [each.given for each in report.failures if each.given] == wrong
    assert wrong or report.fields.correct == 2


def test_a_returns_lines_by_number_and_a_schedules_kept_apart(build):
    def lines(page):
        return {line: text(page(*page.boxes()[line])) for line in ("9", "15", "24")}

    def from_azure(page):
        own = {f"Box{line}": amount for line, amount in lines(page).items()}
        return [azure("tax.us.1040", own), azure("tax.us.1040ScheduleC", {"Box9": "1.23"})]

    def from_bedrock(page):
        items = [
            {"number_item": line, "amount_value": amount} for line, amount in lines(page).items()
        ]
        rows = [page(row + "name").text.rsplit(maxsplit=1) for row in page.rows("dependents")]
        people = [{"first_name": first, "last_name": last} for first, last in rows]
        return {"inference_result": {"filing_items": items, "dependents_table": people}}

    for respond in (from_azure, from_bedrock):
        right, wrong, _ = scored(build, "1040", respond)
        assert ("total_income" in right, wrong) == (True, set())
    assert scored(build, "1040", from_azure)[2].unknown == ["Box9"]


@pytest.mark.parametrize(
    ("name", "kinds"),
    [("YTD_REGULAR_PAY", {"regular", "salary"}), ("HOLIDAY_HOURLY_RATE", {"holiday"})],
)
def test_a_row_is_found_under_every_label_that_a_stub_prints(name, kinds):
    labels = tomllib.loads((files("generator.forms.pay_stub") / "labels.toml").read_text("utf-8"))
    target = load_vendor("textract").tables["pay-stub"].target(name, 2025)
    for kind, printed in labels["earnings"].items():
        for label in printed:
            row = {"earnings.0.label": FieldKey(type="text", value=label, marks=[])}
            found = field_named(target, replace(make_key("aa"), fields=row))
            assert found.startswith("earnings.0.") == (kind in kinds), label
