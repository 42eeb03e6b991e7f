"""Which field each name is taken for. The cases are in names.txt."""

import json
from functools import cache, partial
from pathlib import Path

import pytest

from generator.building.schemas import form_schema
from generator.plugin.registry import Registry
from generator.scoring.fields.names import FormNames
from generator.store.schemas import read_schema_as
from tests.scoring.made import make_key

KEY = make_key("aa")


def cases():
    form = year = None
    for line in Path(__file__).with_name("names.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            form, year = line.strip("[]").split()
        elif line and not line.startswith("#"):
            given, _, expected = line.rpartition(" -> ")
            if not given.startswith("{"):
                expected = f"?{given}" if expected == "?" else f"{expected}=5"
                given = json.dumps({given: 5})
            yield pytest.param(form, int(year), given, expected, id=f"{form} {given[:70]}")


@pytest.fixture(scope="module")
def names_of(tmp_path_factory):
    @cache
    def names_of(form, year):
        file = tmp_path_factory.mktemp("schemas") / "schema.json"
        file.write_text(json.dumps(form_schema(Registry().family(form), year)))
        return FormNames(form, partial(read_schema_as, file), {}, ())

    return names_of


@pytest.mark.parametrize(("form", "year", "given", "expected"), list(cases()))
def test_each_name_fills_its_field_or_is_listed(names_of, form, year, given, expected):
    cells = names_of(form, year).cells(json.loads(given), "here", KEY)
    found = [f"{name}={value}" for name, value in cells.values.items()]
    found += [f"?{name}" for name in cells.unknown]
    assert sorted(each.replace(" ", "_") for each in found) == sorted(expected.split())
