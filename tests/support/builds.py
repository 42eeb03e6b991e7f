"""Small builds, and ways to watch and compare them."""

import pytest

from generator.building.order import build_folder
from generator.building.ordering import place_order
from generator.runtime.atomic import PARTIAL
from generator.templates.source import TemplateSource
from tests.support.files import contents
from tests.support.processes import command_line

CHEAP = {"forms": "1098-e", "layouts": "builtin", "conditions": "clean", "hard": 0}
# Each has at least three households, and so three small chunks.
PRESET_COUNTS = {"returns": 30, "lending": 30, "uploads": 18}


def build_into(
    out, *, jobs=1, force=False, progress=None, scheduler=None, plugins=(), preset=None, **recipe
):
    source = TemplateSource.from_environment()
    if preset:
        recipe = {"seed": 1, "count": PRESET_COUNTS[preset], "templates": "builtin", **recipe}
    else:
        recipe = {"seed": 1, "count": 6, **CHEAP, **recipe}
    order, folder = place_order(recipe, source, preset=preset, out=out, plugins=plugins)
    return build_folder(order, folder, jobs, force, progress, scheduler)


def command(out, count, *more, forms="1098-e"):
    cheap = ["--forms", forms, "--layouts", "builtin", "--conditions", "clean"]
    return command_line("--seed", 1, "--count", count, *cheap, "--out", out, *more)


def records(parent):
    return list(parent.glob(f"**/*{PARTIAL}/*/chunks/*/*"))


def published(folder):
    return {name: sha for name, sha in contents(folder).items() if not name.startswith(PARTIAL)}


def stop_at(documents, error=KeyboardInterrupt):
    def progress(done, total):
        if done >= documents:
            raise error

    return progress


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr("generator.building.chunks.CHUNK_DOCUMENTS", 2)


@pytest.fixture
def expected(tmp_path_factory):
    """The files that one undisturbed process builds."""

    def expected(**recipe):
        return contents(build_into(tmp_path_factory.mktemp("plain") / "c", **recipe).folder)

    return expected
