import re
import tomllib
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.audit import law
from tests.audit.rules import RULES, run
from tests.audit.statements import Household, Statement, read_households

HERE = Path(__file__).parent
BROKEN = tomllib.loads((HERE / "broken.toml").read_text("utf-8"))
LAWFUL_SIDE, BROKEN_SIDE = 0, -1
PARTIES = {
    "issuer.name": "Oak LLC",
    "issuer.tin": "00-1111111",
    "recipient.name": "Ann",
    "recipient.tin": "123-00-4567",
    "recipient.street": "1 Oak St",
    "recipient.state": "VA",
}


def key_of(position, line, side):
    """The key that one side of a line of broken.toml describes."""
    heading, *settings = line.split()
    form, _, year = heading.split(">")[side].partition("@")
    values = dict(PARTIES)
    for name, both in (setting.split("=") for setting in settings):
        value = both.split(">")[side].replace("_", " ")
        values[name] = {"yes": True, "": None}.get(value, value)
    link, changed = values.pop("link", None), values.pop("changed", None)
    return {
        "id": position,
        "form": form,
        "year": int(year or 2025),
        "counts": bool(values.pop("counts", True)),
        "twin_of": None,
        "relation": link and {"kind": link, "of": position - 1, "changed": [changed]},
        "fields": {
            name: {"value": value, "type": "money" if str(value).endswith(".00") else "text"}
            for name, value in values.items()
        },
    }


def household_of(text, side=LAWFUL_SIDE):
    keys = [key_of(position, line, side) for position, line in enumerate(text.splitlines())]
    household = Household(is_random=True, complete_years={key["year"] for key in keys})
    household.add(keys)
    return household


@pytest.fixture(scope="module")
def corpus(build):
    years = [2024, 2025, 2026]
    return build(count=1500, forms=sorted(law.FORMS), years=years, questions_per_document=0)


@pytest.fixture(scope="module")
def followed(build):
    """The same few households in each year."""
    years = (2024, 2025, 2026)
    return [build(count=200, years=[year], hard=0, questions_per_document=0) for year in years]


def assert_passes(households):
    results = (run(rule, households) for rule in RULES.values())
    failed = [result.describe(examples=3) for result in results if not result.passes]
    assert not failed, "\n".join(failed)


def test_a_corpus_has_no_unlawful_form_and_no_contradiction(corpus):
    households = read_households(corpus)
    assert len(households) > 200
    assert {form.form for home in households for form in home.documents} == law.FORMS
    assert_passes(households)


def test_a_household_does_not_contradict_its_other_years(followed):
    households = read_households(*followed)
    assert sum(len(household.complete_years) == 3 for household in households) > 20
    assert_passes(households)


@pytest.mark.parametrize("name", RULES)
def test_a_rule_passes_a_lawful_household_and_fails_it_once_broken(name):
    lawful = run(RULES[name], [household_of(BROKEN[name], LAWFUL_SIDE)])
    assert lawful.examined
    assert lawful.findings == []
    assert not run(RULES[name], [household_of(BROKEN[name], BROKEN_SIDE)] * 40).passes


def test_rules_read_only_fields_that_exist(corpus, lines, monkeypatch):
    """A misspelt field would read as blank, and its rule would never apply."""

    def general(name):
        return re.sub(r"\.\d+\.", ".*.", name)

    read, look_up = set(), Statement.__getitem__
    monkeypatch.setattr(
        Statement, "__getitem__", lambda form, name: read.add(name) or look_up(form, name)
    )
    households = read_households(corpus)
    for name, rule in RULES.items():
        run(rule, [*households[:60], household_of(BROKEN[name])])
    known = {general(name) for key in lines(corpus) for name in key["fields"]}
    known |= {name.removeprefix("lots.*.") for name in known}
    assert set(map(general, read)) - known == set()


def test_a_statement_is_judged_as_it_finally_stands():
    household = household_of(
        "1099-misc rents=1.00\n1099-misc link=corrects rents=2.00\n"
        "1099-misc link=duplicates rents=2.00\n"
        "1099-misc rents=3.00\n1099-misc link=corrects rents=0.00\n"
        "w-2 wages=4.00 medicare_wages=4.00\nw-2c link=amends correct.wages=5.00"
    )
    boxes = ("rents", "wages", "medicare_wages")
    assert [form.amount(*boxes) for form in household.final] == [2, 9]
    assert [form.amount(*boxes) for form in household.versions] == [1, 2, 3, 8, 9]


def test_a_household_that_may_lack_forms_is_not_complete(build, followed):
    *whole, last = read_households(followed[0])
    assert all(household.complete_years == {2024} for household in whole)
    assert last.complete_years == set()
    assert not any(home.complete_years for home in read_households(build(forms=["5498"])))


def test_the_calendar_gives_the_exchanges_published_closures():
    published = {
        2024: "1/1 1/15 2/19 3/29 5/27 6/19 7/4 9/2 11/28 12/25",
        2025: "1/1 1/9 1/20 2/17 4/18 5/26 6/19 7/4 9/1 11/27 12/25",
        2026: "1/1 1/19 2/16 4/3 5/25 6/19 7/3 9/7 11/26 12/25",
    }
    for year, closures in published.items():
        days = (date(year, 1, 1) + timedelta(offset) for offset in range(365))
        closed = [day for day in days if day.weekday() < 5 and not law.is_trading_day(day)]
        assert " ".join(f"{day.month}/{day.day}" for day in closed) == closures


def test_the_audit_imports_nothing_from_the_generator():
    for module in HERE.glob("*.py"):
        assert not re.search(r"^\s*(from|import) generator", module.read_text("utf-8"), re.M)
