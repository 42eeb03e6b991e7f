"""Rows that a name picks out: a 1095-A's months, and a pay stub's taxes."""

import calendar
import re
import tomllib
from importlib.resources import files

import pytest

from generator.scoring.fields.tables import table
from generator.scoring.scorer import Scorer
from generator.store.folder import CorpusFolder

MONTHS = calendar.month_name[1:]
SHAPES = {
    "a member": lambda rows: {
        "coverage": [{"month": m, "premium": v} for m, v in zip(MONTHS, rows, strict=True) if v]
    },
    "keys": lambda rows: {
        "monthly": {m: {"premium": v} for m, v in zip(MONTHS, rows, strict=True)}
    },
    "flat names": lambda rows: {f"{m[:3]}_premium": v for m, v in zip(MONTHS, rows, strict=True)},
    "lines": lambda rows: {f"line_{21 + n}a": v for n, v in enumerate(rows)},
    "a column": lambda rows: {"monthly_premiums": rows},
    "our own": lambda rows: {"months": [{"premium": v} for v in rows]},
}


def faults(corpus, key, fields, within, **options):
    households = Scorer(corpus, [{"id": key.id, "fields": fields}], **options).households()
    [found] = (d for each in households for d in each.documents if d.key.id == key.id)
    assert found.unknown == []
    wrong = (each for each in found.outcomes if each.status not in ("correct", "blank"))
    return {each.field for each in wrong if re.fullmatch(within, each.field)}


def premiums(key):
    return [key.value(f"months.{number}.premium") for number in range(12)]


@pytest.fixture(scope="module")
def uneven_year(build):
    corpus = CorpusFolder(build(count=20, forms=["1095-a"], splits={"dev": 1}))
    return corpus, next(key for key in list(corpus.keys()) if len(set(premiums(key))) > 1)


@pytest.mark.parametrize("zero_is_blank", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_an_amount_under_the_wrong_month_is_wrong(uneven_year, shape, zero_is_blank):
    true = premiums(uneven_year[1])
    other = next(number for number, value in enumerate(true) if value != true[0])
    swapped = [*true]
    swapped[0], swapped[other] = true[other], true[0]
    for rows, expected in ((true, ()), (swapped, (0, other))):
        found = faults(
            *uneven_year, SHAPES[shape](rows), r"months.*premium", zero_is_blank=zero_is_blank
        )
        assert found == {f"months.{number}.premium" for number in expected}


def test_rows_that_name_no_month_are_paired_by_content(build):
    corpus = CorpusFolder(build(count=20, forms=["1095-a"], splits={"dev": 1}))
    key = next(key for key in list(corpus.keys()) if None in premiums(key))
    rows = [{"premium": value} for value in reversed(premiums(key)) if value]
    assert faults(corpus, key, {"months": rows}, r"months.*premium") == set()


TAXES = ("federal_income_tax", "social_security_tax", "medicare_tax")
TAX_SHAPES = {
    "flat": lambda rows: {n + end: row[c] for n, row in rows for c, end in enumerate(("", "_ytd"))},
    "flat in a group": lambda rows: {"taxes": TAX_SHAPES["flat"](rows)},
    "objects": lambda rows: {n: {"current": row[0], "year_to_date": row[1]} for n, row in rows},
    "keys": lambda rows: {"taxes": {n: {"amount": row[0], "ytd": row[1]} for n, row in rows}},
    "deductions": lambda rows: {
        "deductions": {n: row[0] for n, row in rows},
        "ytd": {n: row[1] for n, row in rows},
    },
}


@pytest.mark.parametrize("shape", TAX_SHAPES)
def test_a_taxs_name_finds_its_row_whatever_the_stub_calls_it(build, shape):
    corpus = CorpusFolder(build(count=6, forms=["pay-stub"], per_household=1, splits={"dev": 1}))
    labels = tomllib.loads(files("generator.forms.pay_stub").joinpath("labels.toml").read_text())
    keys = [
        k for k in list(corpus.keys()) if k.value("taxes.2.label") in labels["taxes"]["medicare"]
    ]
    assert keys
    for key in keys:
        rows = [(key.value(f"taxes.{n}.amount"), key.value(f"taxes.{n}.ytd")) for n in range(3)]
        true = TAX_SHAPES[shape]([*zip(TAXES, rows, strict=True)])
        swapped = TAX_SHAPES[shape]([*zip(TAXES, rows[::-1], strict=True)])
        assert faults(corpus, key, true, r"taxes\.[012]\..*") == set()
        assert faults(corpus, key, swapped, r"taxes\.[012]\..*")


@pytest.mark.parametrize("group", ["taxes", "earnings", "deductions"])
def test_each_named_row_finds_every_label_of_one_row_and_no_other(group):
    labels = tomllib.loads(files("generator.forms.pay_stub").joinpath("labels.toml").read_text())
    for row in table("row_names")["rows"][group]:
        found = {
            kind: {bool(re.search(row["label"], each.format("OH"), re.I)) for each in printed}
            for kind, printed in labels[group].items()
        }
        kinds = [kind for kind, hits in found.items() if True in hits]
        assert len(kinds) == 1 or kinds == ["regular", "salary"], row
        assert all(found[kind] == {True} for kind in kinds), row
