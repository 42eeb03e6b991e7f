"""The table in docs/reference/forms.md says what the families declare."""

import re
from importlib import import_module
from pathlib import Path

from generator.forms import PACKAGES
from generator.layout.kinds import Lookalike
from generator.planning.hard_cases import HARD_CASES, Offer

PAGE = Path(__file__).parents[2] / "docs/reference/forms.md"
OF_FEW = {
    "many-sales": {"1099-consolidated"},
    "negative": {"1099-b", "1099-consolidated", "k-1"},
    "reissued": {"w-2"},
    "several-accounts": {"1099-int"},
}
FAMILIES = [import_module(f"generator.forms.{name}").FAMILY for name in PACKAGES.values()]


def shows(family, tag):
    layouts = ((each, year) for year in family.years for each in family.layouts_in(year).values())
    return any(HARD_CASES[tag].can_show(Offer(family, layout, year)) for layout, year in layouts)


def declared(family):
    common = [tag for tag, case in HARD_CASES.items() if case.changes != "ties"]
    lacking = [tag for tag in common if tag not in OF_FEW and not shows(family, tag)]
    return [
        [family.id],
        [str(year) for year in family.years if "official" in family.layouts_in(year)],
        [str(year) for year in family.years if "builtin" in family.layouts_in(year)],
        [layout.name for layout in family.layouts if isinstance(layout, Lookalike)],
        [] if family.amends else lacking,
    ]


def test_the_table_lists_each_form_with_its_years_layouts_and_tags():
    rows = [line for line in PAGE.read_text("utf-8").splitlines() if line.startswith("| `")]
    listed = [
        [re.findall(r"(?<=`)[\w-]+(?=`)|20\d\d", cell) for cell in row.split("|")[1:-1]]
        for row in rows
    ]
    assert listed == [declared(family) for family in FAMILIES]


def test_the_rare_tags_belong_to_the_forms_named():
    assert {tag: {f.id for f in FAMILIES if shows(f, tag)} for tag in OF_FEW} == OF_FEW
