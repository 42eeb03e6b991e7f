"""What is on a return's pages, as PyMuPDF reads them."""

import re
from datetime import date

import pytest
from msgspec.structs import replace

from generator.forms.f1040 import FAMILY, rules
from generator.forms.f1040.parts import PARTS
from generator.household.population import household
from generator.plugin import Rect
from tests.forms.f1040.returns import drawn, opened, prepared_returns, values_of, with_lots

YEARS = pytest.mark.parametrize("year", FAMILY.years)
LAYOUTS = pytest.mark.parametrize("layout", ["builtin", "official"])


@pytest.fixture
def blanks(layout, request):
    return request.getfixturevalue("mirror") if layout == "official" else None


def every_amount(year):
    """A different figure on each line, in the first row of each list."""
    fields = FAMILY.table(year).fields.values()
    amounts = (field.name.replace("*", "0") for field in fields if field.type == "money")
    return {name: 100 * number for number, name in enumerate(amounts, 70_001)}


@YEARS
def test_each_amount_stands_beside_the_number_of_its_line(year, mirror):
    table, paper = FAMILY.table(year), drawn(every_amount(year), year, "official", mirror)
    seen = 0
    for sheet, page in zip(paper.sheets, opened(paper), strict=True):
        words = [(Rect(*word[:4]), word[4]) for word in page.get_text("words")]
        for mark in sheet.marks:
            # A list or a table has its number at its side or its head, and captions check those.
            if re.search(
                r"box_|_direct|other_expense_|s\.0\.|interest\.0|passive_income", mark.name
            ):
                continue
            level = Rect(0, mark.rect.top + 2, mark.rect.left - 2, mark.rect.bottom - 2)
            numbers = [(r.right, text) for r, text in words if r.overlaps(level) and text != "("]
            assert max(numbers)[1] == table.get(mark.name).box, mark.name
            seen += 1
    assert seen > 250


@YEARS
def test_the_parts_follow_the_sequence_numbers_that_they_print(year, mirror):
    text = [page.get_text() for page in opened(drawn(every_amount(year), year, "official", mirror))]
    found = [re.search(r"Sequence No\.\s+(\d+)(A?)", page) for page in text]
    numbers = [(int(each[1]), each[2]) for each in found if each]
    assert numbers == sorted(numbers)
    assert len(set(numbers)) == len({part.table for part in PARTS[1:] if year in part.years})


@pytest.mark.parametrize(
    ("filled", "pages"),
    [
        ({}, []),
        ({"schedule_e.name": "A", "schedule_e.total_rents": 100}, ["Rental Real Estate and"]),
        ({"schedule_e.name": "A", "schedule_e.total_income": 100}, ["Estates and Trusts"]),
        ({"schedule_1.name": "A", "schedule_1.adjustments": 100}, ["Alimony rec", "Educator"]),
        ({"form_8949.box_e.name": "A"}, ["Long-Term. "]),
        ({"schedule_se.0.name": "A", "schedule_se.1.name": "B"}, ["Net farm profit or"] * 2),
    ],
)
def test_a_page_that_a_filer_would_not_file_is_left_out(filled, pages, mirror):
    attached = list(opened(drawn(filled, 2025, "official", mirror)))[2:]
    assert len(attached) == len(pages)
    assert all(words in page.get_text() for page, words in zip(attached, pages, strict=True))


@YEARS
@LAYOUTS
def test_sales_go_on_over_pages_that_each_have_their_own_head_and_totals(year, layout, blanks):
    prepared = with_lots(year, "B", 30)
    pages = [page.get_text() for page in opened(drawn(values_of(prepared), year, layout, blanks))]
    listed = [list(map(int, re.findall(r"sh\. Lot(\d+)", page))) for page in pages[-3:]]
    assert [lot for page in listed for lot in page] == list(range(1, 31))
    assert len(listed[0]) == {2024: 14, 2025: 11}[year]
    for page, lots in zip(pages[-3:], listed, strict=True):
        assert prepared.people[0].tin in page
        assert f"{1100 * sum(lots):,}" in page.split()
        assert f"({100 * sum(lots) - 7 * sum(n % 2 for n in lots):,})" in page.split()


@LAYOUTS
def test_more_payers_than_fit_go_on_a_second_page_with_no_total(layout, blanks):
    values = {"schedule_b.name": "Ann Filer", "schedule_b.total_interest": 98_765_00}
    values |= {f"schedule_b.interest.{row}.payer": f"Payer{row}" for row in range(16)}
    *_, first, second = (page.get_text() for page in opened(drawn(values, 2025, layout, blanks)))
    assert re.findall(r"Payer\d+", second) == ["Payer14", "Payer15"]
    assert "Ann Filer" in second
    assert "98,765" in first
    assert "98,765" not in second


@YEARS
def test_no_rule_of_a_blank_crosses_a_value(year, mirror):
    samples = {"money": 888_888_00, "date": date(year, 8, 28), "checkbox": True, "text": "Sample"}
    values = {
        name.replace("*", str(row)): "888-00-8888"
        if name.endswith("tin")
        else samples.get(field.type, "88")
        for name, field in FAMILY.table(year).fields.items()
        for row in range(4 if name.startswith("dependents.") else 1)
    }
    paper = drawn(values, year, "official", mirror)
    for sheet, page in zip(paper.sheets, opened(paper), strict=True):
        items = [item for drawing in page.get_drawings() for item in drawing["items"]]
        lines = [Rect.around(ends).inset(-0.2) for kind, *ends in items if kind == "l"]
        assert not [mark.name for mark in sheet.marks if any(map(mark.rect.overlaps, lines))]
    ssn = [mark.text for mark in paper.sheets[0].marks if mark.name == "recipient.tin"]
    assert ssn == ["888", "00", "8888"]


@LAYOUTS
def test_the_longest_names_fit_on_every_part(layout, blanks):
    homes = (household(1, index, long_names=True) for index in range(1500))
    families = [home for home in homes if home.married and home.dependants]
    families.sort(
        key=lambda home: -sum(len(each.name) for each in (*home.people, home.dependants[0]))
    )
    for year in FAMILY.years:
        values = values_of(next(filter(None, (rules.prepare(home, year) for home in families))))
        shown = next(value for name, value in values.items() if " & " in str(value))
        heads = [
            f"{part.name}.name" for part in PARTS[1:] if year in part.years and not part.repeats
        ]
        values |= dict.fromkeys(heads, shown) | {"schedule_e.total_rents": 100}
        assert drawn(values, year, layout, blanks).printed.keys() >= {*heads, "dependents.0.name"}


@pytest.mark.parametrize(("year", "name"), [(2024, "pension_note"), (2025, "pension_rollover")])
def test_a_rollover_is_a_word_in_2024_and_a_tick_after(year, name, mirror):
    plain = next(each for each in prepared_returns() if each.year == year)
    form = rules.Part("form_1040", {"5a": 9000_00, "5b": 0}, {"pension_rollover": True})
    paper = drawn(values_of(replace(plain, parts=(form,))), year, "official", mirror)
    marks = {mark.name: mark for mark in paper.sheets[0].marks}
    assert marks[name].text == {2024: "Rollover", 2025: "X"}[year]
    assert abs(marks[name].rect.bottom - marks["taxable_pensions"].rect.bottom) < 14
