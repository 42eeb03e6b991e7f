import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from generator.core import requirements

PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"
PROJECT = tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]


@pytest.mark.parametrize("extra", ["ocr", "dask", "s3"])
def test_an_extras_libraries_are_those_of_pyproject(extra):
    declared = PROJECT["optional-dependencies"][extra]
    assert set(map(Requirement, requirements.of_extra(extra))) == set(map(Requirement, declared))


def test_a_font_is_named_with_its_version():
    assert requirements.pinned("fontpkg-arimo") in PROJECT["dependencies"]
