"""Returns as values, and as pages drawn without a build."""

from datetime import date
from functools import cache

import pymupdf
from msgspec.structs import replace

from generator.forms.f1040 import FAMILY, rules
from generator.forms.f1040.values import field_values
from generator.layout.blank_file import BlankFile
from generator.layout.paper import Paper
from generator.layout.prepared import PreparedLayout
from generator.pdf.writer import assemble
from tests.households import households


def values_of(prepared):
    filer = prepared.people[0]
    return {"recipient.name": filer.name, "recipient.tin": filer.tin, **field_values(prepared)}


@cache
def prepared_returns():
    every = (rules.prepare(home, year) for home in households()[:500] for year in FAMILY.years)
    return [each for each in every if each]


def with_lots(year, checkbox, count):
    """A return of Form 1040 alone, with one Form 8949 put behind it."""
    plain = next(each for each in prepared_returns() if (each.year, len(each.parts)) == (year, 1))
    lots = tuple(
        rules.Lot(
            f"{n} sh. Lot{n}",
            "Various",
            date(year, 6, 2),
            "W" if n % 2 else "",
            rules.Sums(n * 1100_00, n * 1200_00, n % 2 * 7_00 or None, n % 2 * 7_00 - n * 100_00),
        )
        for n in range(1, count + 1)
    )
    sales = rules.Part("form_8949", {}, checkbox=checkbox, lots=lots)
    return replace(plain, parts=(*plain.parts, sales))


@cache
def _layout(name, year, mirror):
    layout, table = FAMILY.layouts_in(year)[name], FAMILY.table(year)
    return PreparedLayout(
        layout, FAMILY.heading, table, year, lambda pin: BlankFile((mirror / pin.file).read_bytes())
    )


def drawn(values, year, layout="builtin", mirror=None):
    """With amounts as text, so that another reader can find them."""
    paper = Paper(FAMILY.heading, FAMILY.table(year), values, year, "text")
    _layout(layout, year, mirror).draw(paper)
    return paper


def opened(paper):
    return pymupdf.open(stream=assemble([sheet.pdf_page() for sheet in paper.sheets]))
