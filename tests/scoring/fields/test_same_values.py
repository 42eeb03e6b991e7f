"""What counts as the key's value, what does not, and what two values for one field come to."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.core.fields import split_row
from generator.core.keys import FieldKey
from generator.scoring.fields.matching import match
from generator.scoring.fields.names import Names
from generator.scoring.scorer import Scorer
from generator.scoring.summary import score
from generator.store.folder import CorpusFolder, schema_path
from tests.scoring.made import make_corpus, make_key

ADDRESS = "120 N Foxford Dr Apt 504, St. Louis, MO 63101"
VALUES = {
    "issuer.name": ("text", "3 Rivers Tool & Die Corp."),
    "issuer.street": ("text", "12 34th St Suite 300"),
    "issuer.city": ("text", "Kansas City"),
    "issuer.state": ("identifier", "KS"),
    "issuer.zip": ("identifier", "66101-1234"),
    "issuer.phone": ("identifier", "(913) 555-0100"),
    "recipient.name": ("text", "Ann N Cole"),
    "recipient.joint_holder": ("text", "Bo Cole Jr."),
    "recipient.street": ("text", "120 N Foxford Dr Apt 504"),
    "recipient.city": ("text", "St. Louis"),
    "recipient.state": ("identifier", "MO"),
    "recipient.zip": ("identifier", "63101"),
    "recipient.tin": ("identifier", "645-00-4442"),
    "property_address": ("text", ADDRESS),
    "account_number": ("identifier", "12345-6789"),
    "wages": ("money", "23021.67"),
    "principal": ("money", "300000.26"),
    "corrected": ("checkbox", True),
    "transactions.0.date": ("date", "2025-01-15", "01/15"),
    "transactions.0.deposit": ("money", "1200.00"),
    "transactions.0.withdrawal": ("money", None),
    "transactions.1.date": ("date", "2025-11-05", "11/05"),
    "transactions.1.deposit": ("money", None),
    "transactions.1.withdrawal": ("money", "88.15", "-88.15"),
    "transactions.2.date": ("date", "2025-12-15", "12/15"),
    "transactions.2.deposit": ("money", None),
    "transactions.2.withdrawal": ("money", "9.10", "-9.10"),
}


def field(kind, value, *accept):
    printed = "X" if value is True else value
    return FieldKey(type=kind, value=value, printed=printed, accept=list(accept), marks=[])


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    key = make_key("aa")
    key.fields = {name: field(*row) for name, row in VALUES.items()}
    root = make_corpus(tmp_path_factory.mktemp("values"), [key])
    types = {split_row(name)[0]: row[0] for name, row in VALUES.items()}
    (root / schema_path(key.form, key.year)).write_text(json.dumps({"x-fields": types}))
    return root


def document(corpus, fields, **selection):
    [household] = Scorer(corpus, [{"id": "aa", "fields": fields}], **selection).households()
    return household.documents[0]


def having(status, scored):
    return {each.field for each in scored.outcomes if each.status in status.split()}


@pytest.mark.parametrize(
    ("name", "value", "is_same"),
    [
        ("issuer.name", "3 Rivers Tool and Die Corporation", True),
        ("issuer.name", "3 Rivers Tool & Die Company", False),
        ("issuer.name", "3 Rivers Tool & Die", False),
        ("recipient.name", "Ann North Cole", False),
        ("recipient.joint_holder", "Bo Cole, Junior", True),
        ("issuer.street", "12 34th Street, Ste. 300", True),
        ("issuer.street", "1234th St Suite 300", False),
        ("issuer.street", "123 4th St Suite 300", False),
        ("recipient.street", "120 North Foxford Drive, Apartment #504", True),
        ("recipient.street", "120NFoxfordDrApt504", True),
        ("recipient.street", "12 0N Foxford Dr Apt 504", False),
        ("recipient.street", "120 South Foxford Drive Apt 504", False),
        ("recipient.street", "120 N Foxford Road Apt 504", False),
        ("recipient.city", "Saint Louis", True),
        ("recipient.state", "Missouri", True),
        ("recipient.state", "Montana", False),
        ("issuer.zip", "66101", True),
        ("issuer.zip", 661011234, True),
        ("issuer.zip", "66101-1235", False),
        ("recipient.zip", "63101-0001", False),
        ("account_number", "12345", False),
        (
            "property_address",
            "120 North Foxford Drive, Apt 504\nSaint Louis, Missouri 63101 USA",
            True,
        ),
        ("property_address", ADDRESS.replace("63101", "63102"), False),
        ("wages", 23021.669921875, True),
        ("wages", "23021.66992", True),
        ("wages", 23021.6699, True),
        ("wages", 23021.671, False),
        ("wages", 23021.6796875, False),
        ("principal", 300000.25, False),
    ],
)
def test_a_value_is_the_same_only_in_a_stated_spelling(corpus, name, value, is_same):
    assert having("correct" if is_same else "wrong", document(corpus, {name: value})) == {name}


def test_a_large_float32_is_known_by_the_amounts_beside_it(corpus):
    fields = {"wages": 23021.669921875, "principal": 300000.25}
    assert having("correct", document(corpus, fields)) == {"wages", "principal"}


def test_the_shortest_spelling_of_a_float32_may_lose_cents():
    assert match(field("money", "1234567.84"), 1234567.9, "wages")
    assert not match(field("money", "1234567.89"), 1234567.9, "wages")


@given(st.integers(1, 10**10), st.sampled_from([1, -1, 10, -100]), st.sampled_from([float, str]))
def test_float32_is_right_and_a_changed_cent_is_not(cents, step, written):
    right = field("money", f"{cents / 100:.2f}")
    single = float(np.float32(cents / 100))
    assert match(right, written(single), "wages") or round(single, 2) == single
    changed = f"{(cents + step) / 100:.2f}"
    if abs(step) == 1 or sum(map(str.__ne__, changed, right.value)) == 1:
        assert not match(right, written(changed), "wages")


@pytest.mark.parametrize(
    ("value", "cause", "passes"),
    [
        ("***-**-4442", "partial", True),
        ("XXXXX4442", "partial", True),
        ("***-**-9917", "nowhere", False),
    ],
)
def test_a_masked_tin_is_wrong_and_no_invention(corpus, value, cause, passes):
    report = score(corpus, [{"id": "aa", "fields": {"recipient.tin": value}}])
    assert (report.causes, report.passed) == ({cause: 1}, passes)


def test_a_moved_space_is_a_misreading(corpus):
    report = score(corpus, [{"id": "aa", "recipient.street": "12 0N Foxford Dr Apt 504"}])
    assert (report.failures[0].cause, report.failures[0].source) == ("misread", "spacing")


BLOCKS = [
    "3 Rivers Tool & Die Corp.\n12 34th St\nSuite 300\nKansas City, KS 66101-1234\n(913) 555-0100",
    "3 Rivers Tool & Die Corp. 12 34th St Suite 300 Kansas City Kansas 66101-1234 913-555-0100",
    "3 RIVERS TOOL & DIE CORP, 12 34TH ST, STE 300, KANSAS CITY, KS, US 66101 Tel: 913.555.0100",
    "3 Rivers Tool & Die Corp.|12 34th St Suite 300|Kansas City, KS 66101|USA|+1 913 555 0100",
]
ISSUER = {name for name in VALUES if name.startswith("issuer")}


@pytest.mark.parametrize("text", BLOCKS)
def test_a_whole_address_is_right_until_any_character_changes(corpus, text):
    assert having("correct", document(corpus, {"issuer": text})) == ISSUER
    names = Names(CorpusFolder(corpus), None, ()).of("w-2", 2025)
    [key] = CorpusFolder(corpus).keys()
    for at in (at for at, character in enumerate(text) if character.isdigit()):
        changed = f"{text[:at]}{(int(text[at]) + 1) % 10}{text[at + 1 :]}"
        values = names.cells({"issuer": changed}, "here", key).values
        assert not all(match(key.fields[name], values.get(name), name) for name in ISSUER), changed


def test_each_part_of_an_address_keeps_the_place_of_the_whole(corpus):
    [key] = CorpusFolder(corpus).keys()
    whole = {"value": ADDRESS, "page": 1, "confidence": 0.5}
    names = Names(CorpusFolder(corpus), None, ()).of("w-2", 2025)
    places = names.cells({"recipient.address": whole}, "here", key).places
    parts = ("street", "city", "state", "zip")
    assert places == {f"recipient.{part}": whole | {"block": True} for part in parts}


def test_a_bare_apartment_number_is_joined_to_its_street(corpus):
    for number, status in (("504", "correct"), ("505", "wrong")):
        fields = {"recipient": {"street": "120 N Foxford Dr", "apartment": number}}
        assert having(status, document(corpus, fields)) == {"recipient.street"}


@pytest.mark.parametrize("between", [" & ", " and ", "\n", " "])
def test_two_owners_in_one_name_are_both_read(corpus, between):
    scored = document(corpus, {"recipient.name": f"Ann N Cole{between}Bo Cole Jr."})
    assert having("correct", scored) == {"recipient.name", "recipient.joint_holder"}


@pytest.mark.parametrize(
    ("fields", "name", "status"),
    [
        ({"wages": 23021.67, "federal_wages": "$23,021.67"}, "wages", "correct"),
        ({"wages": 23021.67, "Wages": None, "WAGES": ""}, "wages", "correct"),
        ({"wages": 23021.67, "Wages": 23021.68}, "wages", "wrong"),
        ({"wages": 1, "federal_wages": 23021.67}, "wages", "wrong"),
        ({"a": {"wages": 23021.67}, "b": {"wages": 1}}, "wages", "wrong"),
        ({"wages": [23021.67, 1]}, "wages", "wrong"),
        ({"wages": 23021.67, "last_month": {"wages": 1}}, "wages", "correct"),
        ({"wages": 1, "last_month": {"wages": 23021.67}}, "wages", "wrong"),
        ({"corrected": True, "is_corrected": False}, "corrected", "wrong"),
        ({"recipient": {"city": "Saint Louis", "town": "St Louis"}}, "recipient.city", "correct"),
        ({"recipient": {"zip": "63101", "address": "Troy, MO 63102"}}, "recipient.zip", "wrong"),
        ({"recipient": {"name": "Ann N Cole", "last_name": "Kole"}}, "recipient.name", "wrong"),
    ],
)
def test_a_repeat_is_harmless_and_a_hedge_is_wrong(corpus, fields, name, status):
    assert name in having(status, document(corpus, fields))


def test_a_name_that_yields_is_listed(corpus):
    scored = document(corpus, {"wages": 23021.67, "last_month": {"wages": 1}})
    assert scored.unknown == ["last_month.wages"]


def test_the_report_shows_what_was_matched_to_what(corpus):
    fields = {"Wages": 1, "federal_wages": 1, "loan": 2, "boss": {"address": "Troy, MO 63102"}}
    mapping = {"loan": "principal", "boss": "issuer"}
    report = score(corpus, [{"id": "aa", "fields": fields}], mapping=mapping)
    assert [(each.name, each.field, each.by) for each in report.matched_names] == [
        ("boss.address", "issuer.city", "mapping"),
        ("boss.address", "issuer.state", "mapping"),
        ("boss.address", "issuer.zip", "mapping"),
        ("federal_wages", "wages", "plain name"),
        ("loan", "principal", "mapping"),
    ]


def test_a_mapping_may_point_at_a_whole_address(corpus):
    report = score(corpus, [{"id": "aa", "home": ADDRESS}], mapping={"home": "recipient.address"})
    assert report.fields.correct == 4
    assert not any("mapping" in note for note in report.notes)


CELLS = {name for name, row in VALUES.items() if name.startswith("transactions") and row[1]}
DATES = ["12/15", "Nov 5", "2025-01-15"]


def rows(*columns):
    return [{"date": day, **row} for day, row in zip(DATES, columns, strict=True)]


@pytest.mark.parametrize(
    "fields",
    [
        {"transactions": rows({"withdrawal": -9.1}, {"withdrawal": -88.15}, {"deposit": 1200})},
        {"transactions": rows({"debit": 9.1}, {"debit": "88.15", "credit": ""}, {"credit": 1200})},
        {"transactions": rows({"amount": -9.1}, {"amount": "($88.15)"}, {"amount": 1200})},
        {
            "activity": rows(
                {"amount": 9.1, "type": "debit"},
                {"amount": -88.15, "type": "Withdrawal"},
                {"amount": 1200, "type": "CR"},
            )
        },
        {
            "withdrawals": rows({"amount": 9.1}, {"amount": 88.15}, {})[:2],
            "deposits": [{"date": "1/15", "amount": 1200}],
            "total_deposits": 1200,
        },
    ],
)
def test_transactions_are_read_in_any_convention_and_order(corpus, fields):
    scored = document(corpus, fields)
    assert (having("correct", scored), having("wrong invented", scored)) == (CELLS, set())


@pytest.mark.parametrize(
    "second",
    [
        {"date": "11/05", "amount": 88.15},
        {"date": "11/05", "amount": -88.16},
        {"date": "11/05", "amount": -88.15, "type": "credit"},
        {"date": "1/15", "amount": -88.15},
        {"date": "2024-11-05", "amount": -88.15},
    ],
)
def test_a_wrong_direction_cent_or_day_is_caught(corpus, second):
    given = rows({"amount": -9.1}, second, {"amount": 1200})
    assert len(having("correct", document(corpus, {"transactions": given}))) == len(CELLS) - 1


WORDS = """value amount box label name address issuer recipient state transactions type 1 0 OH first
street unit line2 joint_holder wages corrected flags box12 a.b D"""
NAMES = st.sampled_from(WORDS.split())
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=8) | NAMES | st.just(ADDRESS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=4),
    max_leaves=12,
)


@given(st.dictionaries(NAMES, JUNK))
def test_any_shape_gives_each_field_one_outcome(corpus, fields):
    outcomes = document(corpus, fields).outcomes
    assert [each.field for each in outcomes if not each.extra] == list(VALUES)
