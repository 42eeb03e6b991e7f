"""From the lines of a return to the boxes behind them."""

from collections import Counter

import pytest

from generator import open_corpus, view
from generator.core.fields import split_row
from generator.forms.f1040 import FAMILY
from generator.plugin.registry import Registry
from generator.store.folder import CorpusFolder
from generator.viewer.catalogue import Catalogue
from generator.viewer.household import Household
from tests.viewer.helpers import cents, find, is_uncovered, row

expect = pytest.importorskip("playwright.sync_api").expect
ROWS = ("schedule_b.interest.*.amount", "schedule_b.dividends.*.amount")


@pytest.fixture(scope="module")
def returns(build):
    forms = ["1040", *(form for form in FAMILY.reads if form != "1095-a")]
    recipe = {"require": ["1040"], "splits": {"dev": 1}, "questions_per_document": 0}
    return open_corpus(build(count=120, forms=forms, **recipe))


@pytest.fixture(scope="module")
def traced(returns):
    """Each return, with the origins of its lines."""
    catalogue = Catalogue(CorpusFolder(returns))
    keys = (each.key for each in returns.filter(form="1040"))
    return [(key, Household(catalogue, key.household).origins(key)) for key in keys]


def test_the_table_names_only_real_lines_and_boxes():
    by_line = FAMILY.line_sources().boxes
    assert by_line.keys() <= {field.name for field in FAMILY.fields}
    registry = Registry()
    for line, wanted in by_line.items():
        for read in wanted.reads:
            names = {field.name for field in registry.family(read.form).fields}
            boxes = {f"{read.rows}.*.{box}" if read.rows else box.lstrip("-") for box in read.boxes}
            assert boxes & names, (line, read.form)


def test_every_line_is_its_parts_and_every_part_is_its_boxes(traced):
    kinds = set()
    for key, origins in traced:
        for name, origin in origins.items():
            added = sum(part.sign * cents(part.line.value) for part in origin.parts)
            assert added == cents(key.value(name))
            assert all(part.adds_up or part.note for part in origin.parts), name
            assert {each.year for each in origin.statements} <= {key.year}
            kinds.add(split_row(name)[0])
    assert len(kinds) > 50


def test_every_listed_payer_and_lot_has_boxes_of_its_own(traced):
    used = Counter()
    for key, origins in traced:
        for name in (name for name in key.fields if key.value(name)):
            payer = key.value(name.replace(".amount", ".payer"))
            is_payers = split_row(name)[0] in ROWS and payer != "Subtotal"
            if is_payers or split_row(name)[0].endswith(".lots.*.proceeds"):
                assert len(origins[name].statements) == 1
                used.update((t.figure.key.id, t.figure.name) for t in origins[name].terms)
    assert set(used.values()) == {1}


def test_one_click_leads_from_a_lot_and_from_a_payer_to_its_statement(returns, traced, page):
    def having(ending):
        return next(
            (key, name)
            for key, _ in traced
            for name in key.fields
            if name.endswith(ending) and key.value(name)
        )

    page.route("**/*.jpg", lambda route: route.fulfill(body=b""))
    with view(returns) as viewer:
        key, lot = having(".lots.0.proceeds")
        page.goto(f"{viewer.url}documents/{key.id}.html")
        row(page, lot).get_by_role("link").click()
        page.wait_for_url("**#field=*")
        expect(page.locator("h1")).to_contain_text("1099-")
        proceeds = page.locator("tr.lit .literal").inner_text()
        assert abs(cents(proceeds) - cents(key.value(lot))) <= 50

        key, amount = having("schedule_b.interest.0.amount")
        page.goto(f"{viewer.url}documents/{key.id}.html")
        row(page, amount).get_by_role("link").click()
        expect(page.locator("h1")).to_contain_text("line 1 of the")
        expect(page.locator("h1")).to_contain_text("Schedule B")
        payer = key.value("schedule_b.interest.0.payer")
        expect(page.locator(".term-row").first).to_contain_text(payer, ignore_case=True)


def test_a_line_that_adds_other_lines_leads_to_all_of_their_boxes(filed, filed_copy, page):
    interest = find(filed, tag="corrected-twice")
    keys = [each.key for each in filed if each.key.household == interest.household]
    [filing] = (key for key in keys if key.form == "1040")
    page.goto(f"{filed_copy}documents/{filing.id}.html")
    row(page, "total_income").get_by_role("link").click()
    expect(page.locator("h1")).to_contain_text("line 9")
    lines = page.locator(".part .line-row .number").all_inner_texts()
    assert sum(map(cents, lines)) == cents(filing.value("total_income"))
    shown = page.locator(".stacked").inner_html()
    assert all(key.id in shown for key in keys if key.form == "w-2") and interest.id in shown
    assert is_uncovered(page.locator("h1")) and page.locator(".bad-note").count() == 0


def test_boxes_that_do_not_add_up_to_their_line_are_marked(filed, filed_copy, page):
    filing = find(filed, tag="mistyped-w-2")
    above = "total_withholding" if "withheld" in filing.discrepancies[0].tie else "total_wages"
    page.goto(f"{filed_copy}sources/{filing.id}-{above}.html")
    expect(page.locator(".bad-note")).to_contain_text("do not add up")
    page.click(".bad-note a")
    expect(page.locator(".tie.broken")).to_be_visible()
