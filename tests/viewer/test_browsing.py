"""The viewer in headless Chromium."""

import re

import pytest

from generator import view
from tests.viewer.helpers import (
    MARKUP,
    PHONE,
    edit_lines,
    find,
    fits,
    is_inked,
    listed,
    quad,
    row,
    under,
)

expect = pytest.importorskip("playwright.sync_api").expect
LIT = re.compile("lit")


def test_filters_and_pages_give_what_the_python_api_does(sampled, page, monkeypatch):
    monkeypatch.setattr("generator.viewer.site.PART_SIZE", 20)
    page.route("**/thumbnails/*", lambda route: route.fulfill(body=b""))
    ids, counts = [each.id for each in sampled], sampled.manifest.counts
    with view(sampled, unseal=True) as viewer:
        page.goto(viewer.url)
        expect(page.locator("#listing")).to_have_attribute("data-read", "true")
        assert listed(page) == ids[:48]
        page.keyboard.press("]")
        assert listed(page) == ids[48:]
        for wanted in (
            {"form": "1098", "split": "test"},
            {"layout": "compact", "condition": "clean"},
            {"tag": min(counts.tags), "stratum": "hard"},
        ):
            for facet, name in wanted.items():
                page.select_option(f"[name={facet}]", name)
            page.reload()
            expect(page.locator("#listing")).to_have_attribute("data-read", "true")
            assert listed(page) == [each.id for each in sampled.filter(**wanted)] != []
            page.click("#clear")
        page.keyboard.press("/")
        page.keyboard.type(ids[-1][:10].upper())
        assert listed(page) == ids[-1:]
        page.keyboard.type("zz")
        expect(page.locator("output")).to_have_text("Nothing matches.")


def test_quads_lie_on_their_ink_under_every_condition(varied, served, page):
    for each in varied.filter(form=["1099-int", "1098", "1098-e"]):
        page.goto(f"{served}documents/{each.id}.html")
        grey, level = under(page, quad(page, "recipient.tin"))
        assert is_inked(grey), each
        assert level == ("+" not in each.key.condition)
        if not level:
            page.check("#show-upright")
            grey, level = under(page, quad(page, "recipient.tin"))
            assert is_inked(grey) and level, each
    quad(page, "recipient.tin").evaluate("p => p.setAttribute('transform', 'translate(50 0)')")
    assert not is_inked(under(page, quad(page, "recipient.tin"))[0])


def test_rows_and_quads_light_each_other(varied, served, page):
    key = find(varied, form="1099-consolidated")
    page.goto(f"{served}documents/{key.id}.html")
    assert page.locator("polygon:not(.box)").count() == len(key.named_marks())
    row(page, "issuer.tin").hover()
    expect(quad(page, "issuer.tin")).to_have_class(LIT)
    quad(page, "recipient.tin").hover()
    assert page.locator("tr.lit th").all_inner_texts() == ["recipient.tin"]
    expect(quad(page, "issuer.tin")).not_to_have_class(LIT)
    far = quad(page, "lots.0.proceeds")
    expect(far).not_to_be_in_viewport()
    row(page, "lots.0.proceeds").focus()
    expect(far).to_have_class(LIT)
    expect(far).to_be_in_viewport()
    expect(row(page, "corrected")).to_be_hidden()
    page.check("#show-blanks")
    expect(row(page, "corrected")).to_be_visible()


def test_the_keyboard_alone_gets_from_the_list_to_a_quad(varied, served, page):
    def tab_to(selector):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    keys = [each.key for each in varied]
    page.goto(served)
    expect(page.locator("#items li")).to_have_count(len(keys))
    tab_to("#items a")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{keys[1].id}.html")
    tab_to(".key tr")
    page.keyboard.press("ArrowDown")
    expect(quad(page, [n for n, f in keys[1].fields.items() if f.value][1])).to_have_class(LIT)
    page.keyboard.press("]")
    page.wait_for_url(f"**/{keys[2].id}.html")


@pytest.mark.parametrize(("fixture", "tag"), [("varied", "corrected"), ("amended", "w-2c")])
def test_a_correction_lies_beside_its_original(request, page, fixture, tag):
    corpus = request.getfixturevalue(fixture)
    key = find(corpus, tag=tag)
    original = corpus.document(key.relation.of).key
    name = next(name for name in key.relation.changed if original.fields[name].type == "money")
    with view(corpus, unseal=True) as viewer:
        page.goto(f"{viewer.url}documents/{original.id}.html")
        page.click(f"a[href$='changes/{key.id}.html']")
        page.wait_for_url("**/changes/*")
        after = key.value(name) or key.value(f"correct.{name}")
        assert row(page, name).locator("td").all_inner_texts() == [original.value(name), after]
        row(page, name).focus()
        left, right = page.locator(".beside section").all()
        assert left.bounding_box()["y"] == right.bounding_box()["y"]
        assert left.locator(".changed.lit").count() and right.locator(".changed.lit").count()


def test_twins_light_up_together(twinned, page):
    with view(twinned, unseal=True) as viewer:
        page.goto(f"{viewer.url}documents/{next(e.id for e in twinned if e.key.twin_of)}.html")
        page.click("text=Beside its twins")
        page.wait_for_url("**/twins/*")
        row(page, "interest_income").focus()
        assert page.locator(".beside section:has(polygon.value.lit)").count() == 2
        page.set_viewport_size(PHONE)
        assert fits(page)


def test_a_question_shows_its_answer_on_the_page(varied, served, page):
    asked = next(q for q in varied.questions() if q.kind == "lookup" and q.type == "money")
    page.goto(f"{served}questions.html#search={asked.id}")
    page.click("#items a")
    expect(page.locator(".asked")).to_have_text(asked.question)
    assert asked.answer in page.locator(".evidence td").all_inner_texts()
    assert is_inked(under(page, page.locator(".evidence polygon").first)[0])


def test_coverage_counts_lead_to_their_documents(varied, served, page):
    page.goto(f"{served}coverage.html")
    expect(page.locator("output")).to_have_text(f"{len(varied)} documents")
    bars = page.locator("[data-facet=form] tr:has(a)").all_inner_texts()
    assert {bar.split()[0]: int(bar.split()[1]) for bar in bars} == varied.manifest.counts.forms
    cell = page.locator("#matrix a[href$='form=1099-int&condition=clean+alone']")
    ids = [each.id for each in varied.filter(form="1099-int", condition="clean")]
    expect(cell).to_have_text(str(len(ids)))
    cell.click()
    expect(page.locator("#listing")).to_have_attribute("data-read", "true")
    assert listed(page) == ids


def test_a_keys_text_stays_text_and_every_page_fits_a_phone(copied, varied, page):
    def plant(lines):
        for line in lines:
            line["tags"].append(MARKUP)
            if "fields" in line:
                line["fields"][MARKUP] = {"type": "text", "value": MARKUP, "marks": []}
            else:
                line["question"] = MARKUP

    edit_lines(copied / "keys.jsonl", plant)
    edit_lines(copied / "questions.jsonl", plant)
    corrected, asked = find(varied, tag="corrected").id, next(varied.questions()).id
    page.set_viewport_size(PHONE)
    with view(copied) as viewer:
        for path in (
            "",
            "questions.html",
            "households.html",
            f"documents/{corrected}.html",
            f"questions/{asked}.html",
        ):
            page.goto(viewer.url + path)
            expect(page.locator("main")).to_contain_text(MARKUP)
            assert page.locator("#planted, img[src=x]").count() == 0 and fits(page), path
        home = f"households/{varied.document(corrected).key.household}.html"
        for path in ("coverage.html", f"changes/{corrected}.html", home):
            page.goto(viewer.url + path)
            expect(page.locator("#matrix a, .beside, #years").first).to_be_visible()
            assert fits(page), path
