"""A household's page, and the way from a return's line to its boxes, in Chromium."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

from generator import open_corpus, view
from tests.viewer.helpers import (
    PHONE,
    cents,
    edit_lines,
    find,
    fits,
    is_inked,
    is_uncovered,
    row,
    under,
)

expect = pytest.importorskip("playwright.sync_api").expect


def of_household(corpus, key, form):
    return [e.key for e in corpus.filter(form=form) if e.key.household == key.household]


def tie(page, words):
    return page.locator(".tie", has=page.locator("h4", has_text=words))


def amounts(end):
    return [cents(text) for text in end.locator("li > span > .literal").all_inner_texts()]


def test_a_household_shows_its_people_its_documents_and_its_ties(filed, filed_copy, page):
    filing = find(filed, tag="mistyped-w-2")
    [w2], [stub], [bank] = (
        of_household(filed, filing, form) for form in ("w-2", "pay-stub", "bank-statement")
    )
    page.goto(f"{filed_copy}documents/{w2.id}.html")
    page.click("text=Its household")
    person = page.locator("#people li", has_text=filing.plain_value("recipient.name"))
    expect(person).to_contain_text("taxpayer")
    expect(page.locator("#years h3")).to_have_text([f"{filing.year} 4 documents"])

    wages = tie(page, "agree with box 1 of the W-2")
    ends = [amounts(each) for each in wages.locator(".end").all()]
    assert ends == [[cents(stub.value("taxable_wages_ytd"))], [cents(w2.value("wages"))]]
    deposit = tie(page, "net pay is a deposit")
    ends = [amounts(each) for each in deposit.locator(".end").all()]
    assert ends == [[cents(stub.value("net_pay"))]] * 2

    [planted] = filing.discrepancies
    broken = page.locator(".tie.broken")
    expect(broken).to_contain_text([planted.tie[1:]])
    expect(broken).to_contain_text("Broken on purpose (mistyped-w-2)")
    [line], [box] = (amounts(each) for each in broken.locator(".end").all())
    assert line - (box + 50) // 100 * 100 == cents(planted.amount)

    page.set_viewport_size(PHONE)
    assert fits(page)
    deposit.locator("li a").first.click()
    page.wait_for_url(f"**/{bank.id}.html#*")
    expect(page.locator("tr.lit")).to_contain_text(stub.value("net_pay"))
    assert is_uncovered(page.locator("polygon.value.lit").first)


def test_one_click_leads_from_a_returns_line_to_its_boxes(filed, filed_copy, page):
    interest = find(filed, tag="corrected-twice")
    [filing] = of_household(filed, interest, "1040")
    w2s = of_household(filed, interest, "w-2")
    page.goto(f"{filed_copy}documents/{filing.id}.html")
    row(page, "wages").get_by_role("link").click()
    expect(page.locator("h1")).to_contain_text("line 1a")
    for key in w2s:
        panel = page.locator(".stacked section", has=page.locator(f"a[href*='{key.id}']"))
        assert panel.locator("polygon.lit:not(.box)").count() == len(key.fields["wages"].marks)
    first = page.locator(".stacked section").first.locator("polygon.lit:not(.box)").first
    assert is_uncovered(first) and is_inked(under(page, first)[0])
    assert page.locator(".term-row").count() == len(w2s)

    page.go_back()
    row(page, "taxable_interest").press("Enter")
    expect(page.locator(".state")).to_have_text("agrees")
    assert interest.id in page.locator(".term-row a").first.get_attribute("href")
    total = page.locator(".total .number").last.inner_text()
    assert cents(total) == cents(filing.value("taxable_interest"))
    page.set_viewport_size(PHONE)
    assert fits(page)


def test_a_break_that_no_key_records_is_marked_too(filed, tmp_path, page):
    root, stub = shutil.copytree(filed.root, tmp_path / "corpus"), find(filed, form="pay-stub")

    def alter(lines):
        [line] = (each for each in lines if each["id"] == stub.id)
        line["fields"]["taxable_wages_ytd"]["value"] = "9999999.00"

    edit_lines(root / "keys.jsonl", alter)
    with view(root) as viewer:
        page.goto(f"{viewer.url}households/{stub.household}.html")
    wages = tie(page, "agree with box 1 of the W-2")
    expect(wages.locator(".state")).to_have_text("broken")
    expect(wages).to_contain_text("No key records this break")
    expect(wages).to_contain_text("9,999,999.00")


def test_a_plugins_form_shows_its_recorded_ties_without_the_plugin(filed, tmp_path, page):
    root, filing = shutil.copytree(filed.root, tmp_path / "corpus"), find(filed, tag="mistyped-w-2")

    def rename(lines):
        for line in lines:
            line["form"] = line["form"].replace("1040", "state-return")

    edit_lines(root / "keys.jsonl", rename)
    manifest = json.loads((root / "manifest.json").read_bytes())
    (root / "manifest.json").write_text(json.dumps(manifest | {"plugins": {"state-return": "1"}}))
    with view(root) as viewer:
        page.goto(f"{viewer.url}households/{filing.household}.html")
        expect(page.locator("main")).to_contain_text("The rules of STATE-RETURN are in a plugin")
        ends = page.locator(".tie.broken .end > a")
        assert [each.get_attribute("href")[-21:-5] for each in ends.all()] == (
            filing.discrepancies[0].documents
        )
        expect(tie(page, "agree with box 1 of the W-2")).to_be_visible()
        ends.first.click()
        expect(page.locator("h1")).to_contain_text("STATE-RETURN")


def test_a_household_of_the_first_format_has_people_and_no_ties(tmp_path, page):
    with tarfile.open(Path(__file__).parents[1] / "released/0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    key = next(iter(open_corpus(tmp_path / "corpus"))).key
    with view(tmp_path / "corpus", unseal=True) as viewer:
        page.goto(f"{viewer.url}households/{key.household}.html")
    expect(page.locator("#people")).to_contain_text(key.value("recipient.name"))
    expect(page.locator("main")).to_contain_text("Another release drew this corpus")
    assert page.locator(".tie").count() == 0
