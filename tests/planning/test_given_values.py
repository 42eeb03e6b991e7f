"""Reading a statement's `values`, and refusing what is wrong with its place."""

import json
import re
from datetime import date
from pathlib import Path

import pytest

import generator
from generator.core.errors import InputError, TemplateError
from generator.core.fields import Field
from generator.household.given import GivenAddress, GivenChild, GivenHolding, GivenJob, GivenLoan
from generator.plugin.drawn_fields import is_always_drawn
from generator.plugin.registry import Registry
from generator.recipe.model import ListedHousehold, ListedStatement
from tests.support.own_cases import W2, made

PAGE = (Path(__file__).parents[2] / "docs/reference/own-cases.md").read_text("utf-8")
HEAD = 'templates = "builtin"\n[[households]]\n[[households.statements]]\n'


def test_every_way_of_writing_the_same_values_gives_one_corpus():
    named = {"Interest income": 1000.1, "states.0.state": "OH", "states.0.tax": 5, "fatca": True}
    spellings = [
        {1: "1,000.10", "states": [{"tax": "$5", "state": "Ohio"}], "fatca": "yes"},
        {"Box 1": 1000.1, "states": {"0": {"state": "oh"}}, "17": 5.0, "FATCA": "X"},
        {"interest-income": "1000.1", "states[0].tax": 5, "states": {"state": "OH"}, "fatca": 1},
    ]
    ids = {
        made({"form": "1099-int", "values": values, "inconsistent": True}).corpus_id
        for values in (named, *spellings)
    }
    assert len(ids) == 1


@pytest.mark.parametrize(
    ("form", "line", "says"),
    [
        ("w-2", "values.wagez = 1", "values.wagez: .*Did you mean 'wages'"),
        ("w-2", "values.states.0.taxx = 1", "Did you mean 'states.0.tax'"),
        ("w-2", "values.wages = 1000.105", "values.wages: .*never rounded"),
        ("w-2", "values.wages = 58.420", "never rounded"),
        ("w-2", "values.wages = true", "not an amount"),
        ("w-2", "values.retirement_plan = 5", "true or false"),
        ("w-2", "values.12a = 5", "box12.0.code, box12.0.amount"),
        ("w-2", "values = { 1 = 5, wages = 5 }", "given twice"),
        ("w-2", "values.states.1.tax = 5", "count from 0"),
        ("w-2", "values.states.0.state = 'Ohoi'", "Did you mean 'Ohio'"),
        ("w-2", "values.corrected = true", "tags"),
        ("w-2", "values.recipient.tin = '123-45-6789'", "always drawn"),
        ("w-2", "values.states.0.issuer_id = '1'", "always drawn"),
        ("w-2", "values.issuer.name = 'Acme 12-3456789'", "always drawn"),
        ("w-2", "values.recipient.zip = 2134", "ZIP"),
        ("w-2", "values.issuer.name = '山'", "no glyph"),
        (
            "w-2",
            "values = { 1 = 5, 5 = 4 }",
            'break the rules? "box 1 is box 5.*inconsistent = true',
        ),
        ("w-2", "inconsistent = true", "Give `values`"),
        ("k-1", "layout = 'lookalike'", "Its layouts are: official, builtin"),
        ("w-2", "valeus = {}", "Did you mean 'values'"),
        ("w-2", "person = 2", "person"),
        ("1099-b", "values.cusip = '123456789'", "not a CUSIP"),
        ("1099-nec", "values.cash_tips = 5", "only in 2026"),
        ("1040", "values.11 = 5", "Did you mean box 11a or 11b"),
        ("1040", "tags = ['spouses']", "cannot show spouses"),
        ("w-2", "tags = ['packet']", "cannot show packet"),
    ],
)
def test_a_mistake_is_refused_with_its_line(form, line, says, tmp_path):
    recipe = tmp_path / "case.toml"
    recipe.write_text(f'{HEAD}form = "{form}"\n{line}\n', "utf-8")
    with pytest.raises(InputError, match=says) as refusal:
        generator.build(tmp_path / "out", recipe=recipe)
    assert str(refusal.value).startswith(f"{recipe}, line 5, households[0].statements[0].")
    assert list(tmp_path.iterdir()) == [recipe]


@pytest.mark.parametrize(
    ("values", "says"),
    [
        ({"box12": [{"code": code, "amount": 1} for code in "CDEVW"]}, r"box12\.4.*fewer rows"),
        ({"localities": [{"name": "W" * 150, "wages": 1}]}, r"localities\.0\.name: .*not fit"),
    ],
)
def test_a_value_that_no_layout_has_room_for_is_refused(values, says):
    with pytest.raises(InputError, match=says):
        made({"form": "w-2", "values": W2 | values, "inconsistent": True})


@pytest.mark.parametrize(
    ("form", "facts", "place"),
    [
        ("w-2", {"address": {"city": "Xy" * 90}}, "address.city"),
        ("bank-statement", {"jobs": [{"employer": "W" * 190}]}, "jobs[0].employer"),
        ("1040", {"children": [{"age": 3, "name": "W" * 190}]}, "children[0].name"),
    ],
)
def test_a_name_with_no_room_is_refused_where_it_was_given(form, facts, place):
    with pytest.raises(InputError, match="legible minimum") as refusal:
        made({"form": form}, household=facts)
    assert str(refusal.value).startswith(f"households[0].{place}: ")


def test_a_return_never_shortens_a_given_name():
    name = "Anna Maria Luisa Wolfe-Schlegel"
    [filed] = made({"form": "1040"}, household={"children": [{"age": 3, "name": name}]})
    assert filed.values["dependents.0.name"] == name


def test_a_box_number_means_its_value_and_not_the_tick_beside_it():
    [document] = made({"form": "1099-r", "values": {"1": 500, "2a": 500, "7": 7}})
    assert document.values["distribution_codes"] == "7"


def test_given_rows_choose_the_period():
    rows = [{"date": "3/4/25", "description": "CAFE", "withdrawal": 4.5}]
    [document] = made(
        {"form": "bank-statement", "values": {"transactions": rows}, "inconsistent": True}
    )
    assert document.values["period_end"] == "2025-03-31"


def test_values_nested_without_end_are_refused():
    values = {}
    values["states"] = values
    with pytest.raises(InputError, match="nested"):
        made({"form": "w-2", "values": values})


def test_a_given_date_chooses_the_year_and_the_period():
    values = {"period_start": "11/1/24", "period_end": date(2024, 11, 30)}
    [document] = made({"form": "bank-statement", "values": values})
    assert (document.key.year, document.values["period_end"]) == (2024, "2024-11-30")


def test_an_option_chooses_the_condition_unless_a_statement_names_its_own(tmp_path):
    recipe = tmp_path / "case.toml"
    recipe.write_text(f'{HEAD}form = "1098-e"\nvalues.1 = 700\n', "utf-8")
    assert generator.stream(recipe=recipe, conditions="fax")[0].key.condition == "fax"
    recipe.write_text(f'{HEAD}form = "1098-e"\ncondition = "scan"\n', "utf-8")
    with pytest.raises(InputError, match="conditions cannot be set"):
        generator.stream(recipe=recipe, conditions="fax")


def test_two_addresses_for_one_household_are_refused():
    first, second = ({"form": "1099-nec", "values": {"recipient.city": city}} for city in "AB")
    with pytest.raises(InputError, match=r"statements\[1\].values.recipient.city"):
        made(first, second)


def test_no_number_of_any_form_can_be_given():
    registry = Registry()
    fields = [field for form in registry.builtin_ids() for field in registry.family(form).fields]
    numbers = re.compile(r"(tin|ein|_id|number|phone|_account|identification)$")
    for field in (each for each in fields if each.type in ("identifier", "text", "number")):
        assert is_always_drawn(field) == bool(
            numbers.search(field.name) or field.name == "transaction"
        ), field.name


@pytest.mark.parametrize(
    ("name", "kind", "label", "is_drawn"),
    [
        ("box_7", "identifier", "Reference", True),
        ("routing_code", "identifier", "Bank", True),
        ("line_3", "text", "Spouse's social security number", True),
        ("policy_no", "number", "", True),
        ("remark_code", "identifier", "Remark", False),
        ("account_type", "text", "Account type", False),
    ],
)
def test_a_plugins_number_is_known_by_its_type_name_or_label(name, kind, label, is_drawn):
    assert is_always_drawn(Field(name, kind, None, label)) == is_drawn


def test_the_manual_has_every_key_of_a_listed_household():
    facts = (GivenAddress, GivenChild, GivenHolding, GivenJob, GivenLoan)
    keys = {
        key for kind in (ListedHousehold, ListedStatement, *facts) for key in kind.__struct_fields__
    }
    assert {key for key in keys if f"`{key}`" not in PAGE} == set()


def test_the_manuals_ten_lines_reproduce_a_bug(run, tmp_path):
    how_to = (Path(__file__).parents[2] / "docs/how-to/reproduce-a-bug.md").read_text("utf-8")
    [recipe] = re.findall(r'title="bug.toml"\n(.*?)```', how_to, re.DOTALL)
    [extractor] = re.findall(r'title="mine.py"\n(.*?)```', how_to, re.DOTALL)
    assert len(recipe.splitlines()) <= 10
    (tmp_path / "bug.toml").write_text(recipe, "utf-8")
    generator.build("bug", recipe="bug.toml")
    for name, pattern, accuracy in (("faulty", 'r"[', 0), ("mended", 'r"-?[', 1)):
        (tmp_path / f"{name}.py").write_text(extractor.replace('r"[', pattern), "utf-8")
        run("run", "bug", f"{name}.py:extract", "--force", "--jobs", "1")
        assert "1,000.10" in (tmp_path / "predictions.jsonl").read_text("utf-8")
        only = ("--fields", "ordinary_business_income")
        score = json.loads(run("score", "bug", "predictions.jsonl", *only, "--json").stdout)
        assert score["headline"]["accuracy"] == accuracy


def test_own_cases_stay_out_of_the_sealed_split_unless_splits_are_set():
    households = [{"statements": [{"form": "1098-e", "values": {"1": 700}}]}] * 6
    for splits, expected in ((None, "dev"), ({"test": 1}, "test")):
        documents = generator.stream(households=households, splits=splits, templates="builtin")
        assert {each.key.split for each in documents} == {expected}


def test_plain_households_from_python_keep_the_starters_settings():
    households = [{"statements": [{"form": "w-2"}]}] * 6
    documents = generator.stream(households=households, templates="builtin")
    assert {(each.key.split, each.key.layout) for each in documents} == {("dev", "builtin")}
    assert len(generator.stream(households=[{"statements": [{"form": "pay-stub"}]}])) == 1


def test_no_blank_is_needed_where_every_statement_names_another_layout(tmp_path):
    nowhere = {"templates": "official", "cache": tmp_path, "mirror": tmp_path, "offline": True}
    statement = {"form": "1099-nec", "layout": "builtin"}
    assert len(made(statement, **nowhere)) == 1
    with pytest.raises(TemplateError):
        made(statement, {"form": "1099-nec"}, **nowhere)
