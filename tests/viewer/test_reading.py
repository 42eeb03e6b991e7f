"""Reading a page in Chromium: lit ink, zoom, versions and additions."""

import colorsys
import re

import pytest

from generator import view
from tests.viewer.helpers import (
    PHONE,
    cents,
    edit_lines,
    find,
    is_inked,
    is_uncovered,
    quad,
    row,
    under,
)

expect = pytest.importorskip("playwright.sync_api").expect
LOT = "lots.0.proceeds"


@pytest.fixture
def statement(varied, served, page):
    page.goto(f"{served}documents/{find(varied, form='1099-consolidated').id}.html")
    return page


def height(polygon):
    return polygon.evaluate("p => p.getBBox().height * p.getScreenCTM().d")


@pytest.mark.parametrize("size", [{"width": 1280, "height": 600}, PHONE])
def test_pointing_at_ink_brings_its_row_into_view(statement, size):
    statement.set_viewport_size(size)
    ink = statement.locator("polygon:not(.box)")
    # The first distractor is at the top of the page, and its row is at the end of the key.
    for shape in (statement.locator("polygon.distractor").first, ink.last, ink.first):
        shape.hover()
        assert is_uncovered(statement.locator("tr.lit"))


def test_small_figures_are_enlarged_and_pages_zoom(statement):
    statement.keyboard.press("0")
    small = height(quad(statement, LOT))
    row(statement, LOT).click()
    assert height(quad(statement, LOT)) == small < 7
    statement.click("#zoom-in")
    statement.keyboard.press("+")
    statement.keyboard.press("+")
    assert height(quad(statement, LOT)) == pytest.approx(3 * small, rel=0.02)
    assert is_uncovered(quad(statement, LOT))
    before = quad(statement, LOT).bounding_box()
    statement.mouse.move(300, 400)
    statement.mouse.down()
    statement.mouse.move(340, 430)
    statement.mouse.up()
    after = quad(statement, LOT).bounding_box()
    assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((40, 30), abs=1)
    assert is_inked(under(statement, quad(statement, LOT))[0])

    statement.reload()
    row(statement, LOT).click()
    assert height(quad(statement, LOT)) >= 7 and is_uncovered(quad(statement, LOT))


def test_lit_ink_has_a_colour_of_its_own(statement):
    def hue(selector):
        fill = statement.locator(selector).first.evaluate("p => getComputedStyle(p).fill")
        return 360 * colorsys.rgb_to_hsv(*map(int, re.findall(r"\d+", fill)))[0]

    row(statement, "issuer.tin").hover()
    for other in ("polygon.distractor", "polygon.value:not(.lit)"):
        assert 60 < (hue("polygon.value.lit") - hue(other)) % 360 < 300


def test_choosing_the_same_row_again_scrolls_back(statement):
    row(statement, LOT).click()
    statement.evaluate("scrollTo(0, 0)")
    assert not is_uncovered(quad(statement, LOT))
    row(statement, LOT).click()
    assert is_uncovered(quad(statement, LOT))


def test_a_twice_corrected_form_shows_its_whole_chain(filed, filed_copy, page):
    last = find(filed, tag="corrected-twice")
    middle = filed.document(last.relation.of).key
    chain = [filed.document(middle.relation.of).key, middle, last]
    changed = {*middle.relation.changed, *last.relation.changed}
    for key in chain:
        page.goto(f"{filed_copy}documents/{key.id}.html")
        page.click("a[href*='changes/']")
        expect(page.locator(".role")).to_have_text(["Original", "Correction 1", "Correction 2"])
    expect(page.locator(".beside .chip")).to_have_text(["superseded", "superseded", "counts"])
    expect(page.locator("#change-count")).to_contain_text(f"{len(changed)} field")
    for name in changed:
        cells = row(page, name).locator("td").all_inner_texts()
        assert cells == [key.value(name) or "blank" for key in chain]


def test_pages_side_by_side_can_be_set_upright(filed, filed_copy, page):
    page.goto(f"{filed_copy}changes/{find(filed, tag='corrected-twice').id}.html")
    page.locator("tr[data-link]").first.click()
    shapes = page.locator("polygon.changed.lit:visible")
    assert not under(page, shapes.last)[1]
    page.check("#show-upright")
    assert shapes.count() >= 3 and all(map(is_uncovered, shapes.all()))
    grey, level = under(page, shapes.last)
    assert level and is_inked(grey)


def test_a_long_table_of_changes_is_shown_whole_with_its_count(varied, copied, page):
    key = find(varied, tag="corrected")

    def change_more(lines):
        [line] = (each for each in lines if each["id"] == key.id)
        line["relation"]["changed"] = list(key.fields)[:15]

    edit_lines(copied / "keys.jsonl", change_more)
    with view(copied) as viewer:
        page.goto(f"{viewer.url}changes/{key.id}.html")
        expect(page.locator("#change-count")).to_have_text("15 fields changed")
        assert is_uncovered(page.locator("tr[data-link]").nth(14))


def test_a_sum_over_a_w2c_adds_only_the_figures_that_count(w2c_sums, page):
    sums = (each for each in w2c_sums.questions() if each.kind == "sum" and each.superseded)
    asked = max(sums, key=lambda each: len(each.documents))
    with view(w2c_sums) as viewer:
        page.goto(f"{viewer.url}questions/{asked.id}.html")
        added = page.locator(".term-row .number").all_inner_texts()
        assert len(added) > 1 and sum(map(cents, added)) == cents(asked.answer)
        assert cents(page.locator(".total .number").inner_text()) == cents(asked.answer)
        struck = page.locator(".superseded-row del").all_inner_texts()
        assert struck and set(struck).isdisjoint(added)
        ink = page.eval_on_selector_all(
            ".evidence polygon",
            "all => all.map(p => [p.dataset.link, getComputedStyle(p).fill])",
        )
        colours = {
            kind: {
                dict(ink)[each.get_attribute("data-link")]
                for each in page.locator(f".{kind}-row").all()
            }
            for kind in ("term", "superseded")
        }
    assert len(colours["term"]) == 1 and colours["term"].isdisjoint(colours["superseded"])
