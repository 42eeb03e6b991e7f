"""Finding things in Chromium: filters, search, the address, coverage and lost files."""

import pytest

from generator import open_corpus, save_view, view
from tests.viewer.helpers import find, listed

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def page(page):
    page.route("**/*.jpg", lambda route: route.fulfill(body=b""))
    return page


def test_a_sealed_split_is_named_and_not_listed(sampled, page):
    with view(sampled) as viewer:
        page.goto(viewer.url)
        assert listed(page) == [each.id for each in sampled.filter(split="dev")][:48]
        count = sampled.manifest.counts.splits["test"]
        expect(page.locator("#sealed")).to_contain_text(f"its {count} documents")
        expect(page.locator("#sealed")).to_contain_text("--unseal")
        assert page.locator("[name=split] option").all_inner_texts() == ["All", "dev"]
        page.fill("[name=search]", find(sampled, split="test").id)
        expect(page.locator("output")).to_have_text("Nothing matches.")


def test_the_skip_link_leaves_the_filters_in_the_address(varied, served, page):
    page.goto(f"{served}#form=1098")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()
    page.reload()
    assert page.url.endswith("#form=1098") and listed(page) == [find(varied, form="1098").id]


def test_after_back_a_menu_and_its_table_agree(varied, served, page):
    page.goto(f"{served}coverage.html")
    page.select_option("#across", "layout")
    page.click("#matrix a[href$='form=1098&layout=builtin']")
    assert listed(page) == [find(varied, form="1098").id]
    page.select_option("[name=form]", "1098-e")
    page.click("#items a")
    page.wait_for_url("**/documents/*")
    page.go_back()
    assert listed(page) == [find(varied, form="1098-e").id]
    expect(page.locator("[name=form]")).to_have_value("1098-e")
    page.go_back()
    expect(page.locator("#across")).to_have_value("layout")
    layouts = sorted(varied.manifest.counts.layouts)
    expect(page.locator("#matrix thead th[scope]")).to_have_text(layouts)


def test_next_and_previous_keep_to_the_filter_across_parts(varied, served, page, monkeypatch):
    monkeypatch.setattr("generator.viewer.site.PART_SIZE", 2)
    ids = [each.id for each in varied.filter(form="1099-int", layout=["builtin"])]
    page.goto(f"{served}#form=1099-int&layout=builtin")
    assert listed(page) == ids and len(ids) > 2
    page.click("#items a")
    for button, order in (("#next", ids), ("#previous", ids[::-1])):
        for name in order[:-1]:
            page.wait_for_url(f"**/{name}.html#*")
            page.click(button)
        page.wait_for_url(f"**/{order[-1]}.html#*")
        expect(page.locator(button)).to_have_attribute("aria-busy", "false")
        assert page.locator(button).get_attribute("href") is None
    page.click("#filter")
    assert listed(page) == ids


def test_next_keeps_to_a_kind_of_question(filed, filed_copy, page):
    ids = [each.id for each in filed.questions() if each.kind == "sum"]
    page.goto(f"{filed_copy}questions.html#kind=sum")
    page.click("#items a")
    page.wait_for_url(f"**/{ids[0]}.html#*")
    page.keyboard.press("]")
    page.wait_for_url(f"**/{ids[1]}.html#*")


def test_a_condition_finds_those_that_add_modifiers_to_it(varied, served, page):
    def having(*conditions):
        return [each.id for each in varied.filter(condition=conditions)]

    page.goto(served)
    for choice, conditions in (
        ("scan", ["scan+turn180"]),
        ("rotate90", ["clean+rotate90"]),
        ("clean", ["clean", "clean+rotate90", "clean+rotate270"]),
        ("clean alone", ["clean"]),
    ):
        page.select_option("[name=condition]", choice)
        assert listed(page) == having(*conditions)
    for typed in ("condition=scan+turn180", "search=scan"):
        page.goto(f"{served}coverage.html")
        page.goto(f"{served}#{typed}")
        assert listed(page) == having("scan+turn180")


def test_a_search_finds_its_words_in_any_order(varied, served, page):
    key, asked = find(varied, form="1098"), next(varied.questions())
    name = key.plain_value("recipient.name").split()
    page.goto(served)
    page.fill("[name=search]", f"photo  {name[-1].upper()} {name[0]}")
    assert listed(page) == [key.id]
    page.fill("[name=search]", "1099int compact")
    assert listed(page) == [find(varied, form="1099-int", layout="compact").id]
    page.goto(f"{served}questions.html")
    page.fill("[name=search]", " ".join(asked.question.split()[::-2]))
    assert asked.id in listed(page) and len(listed(page)) < varied.manifest.counts.questions


def test_households_are_listed_whole_across_parts(varied, served, page, monkeypatch):
    monkeypatch.setattr("generator.viewer.site.PART_SIZE", 3)
    households = [each.key.household for each in varied]
    page.goto(f"{served}households.html")
    assert listed(page) == [*dict.fromkeys(households)]
    page.select_option("[name=form]", "1098")
    wanted = find(varied, form="1098").household
    expect(page.locator("#items li")).to_contain_text(f"{households.count(wanted)} documents")
    page.click("#items a")
    page.wait_for_url(f"**/households/{wanted}.html")


def test_coverage_shows_a_condition_that_no_document_has(build, page):
    corpus = open_corpus(build(count=1, forms=["1098-e"], conditions=["clean", "fax"]))
    [absent] = {"clean", "fax"} - corpus.manifest.counts.conditions.keys()
    with view(corpus, unseal=True) as viewer:
        page.goto(f"{viewer.url}coverage.html")
        bar = page.locator("[data-facet=condition] tr", has_text=absent)
        expect(bar.locator(".number")).to_have_text("0")
        expect(page.locator("#matrix thead")).to_contain_text(absent)
        assert bar.locator("a").count() == 0


def test_each_bar_of_a_partial_copy_leads_to_as_many_documents(sampled, page, tmp_path):
    saved = save_view(sampled, tmp_path, limit=3, jobs=1)
    page.goto(saved.home.with_name("coverage.html").as_uri())
    expect(page.locator("output")).to_have_text(f"{saved.documents} documents")
    bars = page.eval_on_selector_all(
        ".bars a", "links => links.map(a => [a.href, a.closest('tr').lastChild.textContent])"
    )
    assert len(bars) > 4
    for address, count in bars:
        page.goto(address)
        expect(page.locator("#items li")).to_have_count(int(count))


def test_a_missing_or_damaged_file_gets_a_message(varied, copied, page):
    page.unroute("**/*.jpg")
    missing, damaged = find(varied, form="1098"), find(varied, tag="corrected")
    (copied / missing.path).unlink()
    (copied / damaged.path).write_bytes(b"%PDF-1.7")
    with view(copied) as viewer:
        page.goto(f"{viewer.url}#search={missing.id}")
        expect(page.locator("#items")).to_contain_text("missing or damaged")
        page.click("#items a")
        expect(page.get_by_role("alert")).to_contain_text("is missing. Rebuild the corpus")
        expect(page.locator(".key")).to_contain_text(missing.value("mortgage_interest"))
        assert page.locator("img, a[href*='files/']").count() == 0
        page.goto(f"{viewer.url}changes/{damaged.id}.html")
        expect(page.locator(".beside section").last).to_contain_text("missing or damaged")
    page.faults[:] = [each for each in page.faults if "status of 500" not in str(each)]
