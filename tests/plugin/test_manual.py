"""The manual has every name of the plugin API, and says nothing of it that is not so."""

import inspect
import re
from pathlib import Path

from generator import plugin

DOCS = Path(__file__).parents[2] / "docs/reference"
PAGES = {
    name: (DOCS / f"{name}.md").read_text("utf-8")
    for name in ("plugins", "household", "lookalikes")
}


def test_every_name_is_documented():
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", " ".join(PAGES.values()), re.S))
    names = [n for n, each in vars(plugin).items() if n[0] != "_" and not inspect.ismodule(each)]
    assert len(names) > 50
    assert [name for name in names if not re.search(rf"\b{name}\b", code)] == []


def test_each_fact_has_what_its_row_lists():
    rows = re.findall(r"^\| `([A-Z]\w+)` \|(?:.*\|)? (`.*) \|$", PAGES["household"], re.M)
    assert len(rows) > 25
    for name, listed in rows:
        kind = getattr(plugin, name)
        has = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}
        assert set(re.findall(r"`(\w+)[(`]", listed)) <= has, name
