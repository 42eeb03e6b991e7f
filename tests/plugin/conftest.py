import re
import sys
from itertools import count
from pathlib import Path

import pytest

from tests.plugin.commands import cli as cli

MANUAL = (Path(__file__).parents[2] / "docs/reference/plugins.md").read_text("utf-8")
TUTORIAL = re.search(r'```python title="rent.py"\n(.*?)```', MANUAL, re.S)[1]
_packages = count()


@pytest.fixture
def tutorial():
    return TUTORIAL


@pytest.fixture
def plugin(tmp_path):
    """Writes the manual's family, with some of its text replaced."""

    def plugin(changes=(), name="rent.py"):
        code = TUTORIAL
        for old, new in dict(changes).items():
            assert old in code
            code = code.replace(old, new)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(code, "utf-8")
        return path

    return plugin


@pytest.fixture
def install(plugin, tmp_path, monkeypatch):
    """Lays a package out as an installer does, for this process and its children."""
    site, modules = tmp_path / "site", []
    site.mkdir()
    monkeypatch.setenv("PYTHONPATH", str(site))

    def install(changes=(), entry="rent"):
        modules.append(module := f"rent_family_{next(_packages)}")
        path = plugin(changes, f"site/{module}.py")
        about = site / f"{module}-1.2.dist-info"
        about.mkdir()
        (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.2\n")
        (about / "entry_points.txt").write_text(
            f"[gen_corpus.families]\n{entry} = {module}:FAMILY\n"
        )
        monkeypatch.syspath_prepend(site)
        return path

    yield install
    for module in modules:
        sys.modules.pop(module, None)
