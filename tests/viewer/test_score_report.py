import json
import random
import re
from collections import Counter
from functools import partial
from urllib.parse import urlencode

import msgspec
import pypdfium2
import pytest

from generator import GenCorpusError, html_report, open_corpus, score
from generator.core.fields import split_row
from generator.core.geometry import Rect
from generator.scoring.ledger import Ledger
from generator.scoring.results import Report
from generator.scoring.scorer import Scorer
from generator.store.folder import CorpusFolder
from generator.viewer import failure_list
from generator.viewer.highlights import of_field
from tests.scoring.vendors.sdk_responses import textract
from tests.scoring.vendors.true_names import Page
from tests.support.processes import invoke
from tests.support.unsure import make_unsure, vague
from tests.viewer import reports
from tests.viewer.helpers import MARKUP, PHONE, find, fits, is_inked, predictions, under
from tests.viewer.reports import INVENTED, counts, data_of, html, options, wrong_answers

# Follows each chart's links in turn, and gives what its row counts beside what the list then says.
FOLLOW_ROWS = """links => links.map(link => {
    link.click();
    const section = link.getAttribute("href").slice(1).split("?")[0];
    const said = document.querySelector(`#${section} output`).value.match(/of (\\S+)/)[1];
    return [link.hash, link.closest("tr").lastElementChild.textContent.split(" ")[0], said];
})"""


@pytest.fixture
def show(page, tmp_path):
    return partial(reports.show, page, tmp_path)


@pytest.fixture
def command(varied, tmp_path):
    wrong = {find(varied, form="1098").id: {"mortgage_interest": INVENTED}}
    (tmp_path / "mine.json").write_text(json.dumps(predictions(varied, **wrong)))

    def command(*options, corpus=varied.root):
        arguments = ["score", corpus, tmp_path / "mine.json", *options]
        return invoke(*arguments)

    return command


@pytest.fixture(scope="module")
def poor(sampled):
    """Predictions with more failures than a report's JSON lists."""
    chance = random.Random(1)
    wrong = {
        each.id: {
            name: chance.choice([None, None, INVENTED, each.values["issuer.name"]])
            for name, value in each.values.items()
            if value is not False and chance.random() < 0.9
        }
        for each in sampled
    }
    return predictions(sampled, **wrong) + wrong_answers(sampled)


@pytest.fixture(scope="module")
def poor_report(sampled, poor):
    report = score(sampled, poor, unseal=True, max_failures=100)
    assert report.failures_left_out > 300
    return html_report(report, sampled, max_crops=4).decode()


@pytest.fixture(scope="module")
def truth(sampled, poor):
    """What each filter should see of each failure, from the scorer itself."""
    return [
        {
            **{name: [getattr(key, name)] for name in ("form", "layout", "split", "stratum")},
            "tag": key.tags,
            "field": [each.pattern],
            "cause": [each.cause or "missed"],
            "outcome": [each.status],
        }
        for key, each in Scorer(sampled, poor, unseal=True).failures()
    ]


def test_the_command_writes_a_report_though_a_gate_fails(command, varied, tmp_path):
    result = command("--html", tmp_path / "new" / "report.html", "--json")
    assert result.exit_code == 1
    assert result.stdout == command("--json").stdout
    text = (tmp_path / "new" / "report.html").read_text("utf-8")
    assert varied.manifest.corpus_id in text and INVENTED in text and ">Failed<" in text
    assert str(tmp_path.parent) not in text
    assert {address[:5] for address in re.findall(r'(?:src|href)="([^#].*?)"', text)} == {"data:"}


def test_without_html_the_commands_keep_no_failure_for_it(command, varied, tmp_path, monkeypatch):
    kept = []
    monkeypatch.setattr(Ledger, "add", lambda *added: kept.append(added))
    command()
    compared = invoke("compare", varied.root, tmp_path / "mine.json", varied.root / "keys.jsonl")
    assert compared.exit_code == 0 and kept == []
    command("--html", tmp_path / "report.html")
    assert kept


@pytest.mark.parametrize("name", ["mine.json", "corpus/keys.jsonl", "corpus/manifest.json"])
@pytest.mark.parametrize("option", ["--html", "--junit"])
def test_a_report_never_replaces_an_input(command, copied, tmp_path, option, name):
    before = (tmp_path / name).read_bytes()
    result = command(option, tmp_path / name, corpus=copied)
    assert result.exit_code == 2 and "would replace" in result.stderr
    assert (tmp_path / name).read_bytes() == before


def test_two_reports_need_two_files(command, tmp_path):
    result = command("--html", tmp_path / "out", "--junit", tmp_path / "out")
    assert result.exit_code == 2 and not (tmp_path / "out").exists()


def test_a_report_of_another_corpus_is_refused(varied, sampled):
    with pytest.raises(GenCorpusError, match=varied.manifest.corpus_id):
        html_report(score(varied, []), sampled)


def test_a_report_read_back_from_json_says_what_it_lacks(varied, show):
    report = score(varied, [], max_failures=7)
    again = msgspec.json.decode(msgspec.json.encode(report), type=Report)
    page = show(html_report(again, varied, max_crops=0).decode())
    assert counts(page) == (7, 7)
    assert f"{report.failures_left_out:,} more are in no count" in page.inner_text(".caps")


def test_only_a_floor_earns_a_pass(varied, show):
    page = show(html(varied, []))
    assert page.inner_text("h1") == "0.0% of fields are right"
    assert page.inner_text(".verdict") == "No floor set" and page.locator(".good").count() == 0
    assert "No floor was set" in page.inner_text(".notes")
    page = show(html(varied, [], fail_under=0.5))
    assert "Failed\nrandom fields below the floor" in page.inner_text(".heading")
    page = show(html(varied, predictions(varied), fail_under=0.5))
    assert page.inner_text(".verdict.good") == "Passed" and "No floor" not in page.content()
    assert "No field failed" in page.inner_text("#failures") and not page.locator(".worst").count()


def test_a_value_from_nowhere_and_one_for_a_blank_box_have_different_words(varied, show):
    key = find(varied, form="1098")
    blank = next(n for n, f in key.fields.items() if f.type == "money" and f.value is None)
    given = predictions(varied, **{key.id: {blank: key.value("mortgage_interest")}})
    text = show(html(varied, given)).inner_text("main")
    assert "Values from nowhere: 0" in text and "1 invented (given for a blank box)" in text
    assert "invention" not in text.lower()


def test_the_worst_form_condition_and_field_lead_and_one_bad_value_does_not(sampled, show):
    keys = [each.key for each in sampled.filter(stratum="random")]
    [(form, _), *_, (rare_form, _)] = Counter(key.form for key in keys).most_common()
    many = [key for key in keys if key.form == form][1:]
    wrong = {key.id: {"issuer.name": None} for key in many}
    rare = next(key for key in keys if key.form == rare_form)
    filled = {name for key in keys for name, field in key.fields.items() if field.value}
    never = next(n for n, f in rare.fields.items() if f.type != "checkbox" and n not in filled)
    wrong[rare.id] = {never: INVENTED}
    page = show(html(sampled, predictions(sampled, **wrong), unseal=True))
    assert page.locator(".worst .name").all_inner_texts() == [form, "clean", f"{form} issuer.name"]
    assert "small sample" not in page.inner_text(".lead")
    assert page.locator(".broad tbody th").first.inner_text().startswith(rare_form)
    page.locator(".worst a").last.click()
    assert counts(page) == (len(many), len(many))
    page = show(html(sampled, predictions(sampled, **{rare.id: wrong[rare.id]}), unseal=True))
    assert "small sample" in page.locator(".worst").last.inner_text()


def test_charts_are_sorted_by_rate_and_each_row_leads_to_its_failures(poor_report, show):
    page = show(poor_report)
    charts = page.locator("table.rates").evaluate_all(
        "all => all.map(t => [...t.tBodies[0].rows].map(r => parseFloat(r.cells[2].textContent)))"
    )
    assert len(charts) > 10 and all(rates == sorted(rates) for rates in charts)
    followed = page.locator(":not(details) > .charts a, .bars a").evaluate_all(FOLLOW_ROWS)
    assert [each for each in followed if each[1] != each[2]] == []
    views = {name for address, *_ in followed for name in re.findall(r"([a-z-]+)=", address)}
    assert views >= {"form", "field", "condition", "layout", "tag", "split", "cause"}
    assert views >= {"answer-field", "answer-cause", "answer-split"}


def check_counts(page, truth, chance, rounds):
    """Under random filters, the total and every menu's counts are the scorer's own."""
    for _ in range(rounds):
        model = chance.choice(truth)
        names = chance.sample([name for name in model if model[name]], chance.randint(0, 3))
        chosen = {name: model[name][0] for name in names}
        page.evaluate("hash => location.hash = hash", f"failures?{urlencode(chosen)}")

        def matching(but=None, chosen=chosen):
            filters = [(name, value) for name, value in chosen.items() if name != but]
            return [each for each in truth if all(v in each[name] for name, v in filters)]

        assert counts(page)[1] == len(matching())
        for name in ("form", "field", "cause", "tag"):
            expected = Counter(value for each in matching(name) for value in each[name])
            assert +Counter(options(page, name)) == expected
        assert set(options(page, "form")) == {each["form"][0] for each in truth}


def test_every_count_is_true_under_any_filters(poor_report, truth, show):
    check_counts(show(poor_report), truth, random.Random(2), 6)


def test_past_the_cap_each_field_keeps_a_share_and_counts_stay_true(
    sampled, poor, truth, show, monkeypatch
):
    monkeypatch.setattr(failure_list, "MAX_LISTED", 300)
    page = show(html(sampled, poor, unseal=True))
    share = int(re.search(r"the first (\d+) of each", page.inner_text("#failures .caps"))[1])
    groups = Counter((each["form"][0], each["field"][0], each["cause"][0]) for each in truth)
    assert sum(min(n, share) for n in groups.values()) <= 300
    assert sum(min(n, share + 1) for n in groups.values()) > 300
    check_counts(page, truth, random.Random(3), 4)
    for group in (max(groups, key=groups.get), list(groups)[-1]):
        query = urlencode(dict(zip(("form", "field", "cause"), group, strict=True)))
        page.evaluate("hash => location.hash = hash", f"failures?{query}")
        assert counts(page) == (min(share, groups[group]), groups[group])
    page.click("#failures .clear")
    page.fill("#failures input", INVENTED)
    assert "not searched" in page.inner_text("#failures output")


def test_one_field_of_one_form_is_listed_whole_and_alone(varied, show):
    key = find(varied, form="1099-consolidated")
    lots = [name for name in key.fields if split_row(name)[0] == "lots.*.description"]
    page = show(html(varied, []))
    page.select_option("#failures [name=form]", key.form)
    page.select_option("#failures [name=field]", "lots.*.description")
    if len(lots) > 50:
        page.click("#failures .more")
    assert lots and page.locator("article h3 code").all_inner_texts() == lots
    page.click("#failures .clear")
    page.fill("#failures input", "lots.*.description")
    assert counts(page)[1] == len(lots)
    page.fill("#failures input", f"{key.id.upper()} {lots[0]}")
    assert counts(page) == (1, 1) and "dev split" in page.inner_text("article .about")
    assert key.path in page.inner_text("article .about")


def test_a_long_list_can_be_shown_to_its_end(poor_report, truth, show):
    page = show(poor_report, "#failures?form=1098")
    total = sum(each["form"] == ["1098"] for each in truth)
    assert counts(page) == (50, total)
    page.click("#failures .more")
    assert page.locator("#failures article").count() == total
    assert page.locator("#failures .more").is_hidden()


def test_filters_live_in_the_address(poor_report, show):
    page = show(poor_report)
    everything = counts(page)
    page.locator(".rates a", has_text=re.compile("^1098$")).first.click()
    assert page.locator("#failures h2").bounding_box()["y"] < 200
    of_form = counts(page)
    page.select_option("#failures [name=cause]", "nowhere")
    page.fill("#answers input", "interest")
    narrowed = counts(page), counts(page, "answers")
    page.click("nav a[href='#fields']")
    page.locator(".skip").press("Enter")
    page.reload()
    assert (counts(page), counts(page, "answers")) == narrowed
    assert page.input_value("#failures [name=cause]") == "nowhere" and of_form != narrowed[0]
    page.evaluate("history.go(-4)")
    page.wait_for_url(re.compile(r"form=1098$"))
    assert counts(page) == of_form and page.input_value("#failures [name=cause]") == ""
    page.go_back()
    assert counts(page) == everything
    page = show(poor_report, "#failures?form=no-such-form")
    assert counts(page) == (0, 0) and page.input_value("[name=form]") == "no-such-form"


def test_the_test_split_leaves_no_trace_until_it_is_unsealed(sampled, show):
    key = find(sampled, split="test", form="1099-int")
    other = next(each.key for each in sampled.filter(split="test") if each.key.path != key.path)
    asked = next(q for q in sampled.questions() if q.split == "test" and q.type == "money")
    wrong = {"interest_income": INVENTED, "recipient.name": None, "Name from the page": "1.00"}
    wrong |= {"issuer.name": None, "Payer Name": key.value("issuer.name")}
    open_names = {find(sampled, split="dev").id: {"Open name": "1.00"}}
    given = predictions(sampled, **{key.id: wrong}, **open_names)
    given = [each for each in given if each["id"] != other.id]
    given += [{"id": other.id, "error": "Text from the page"}, {"id": asked.id, "answer": "7.77"}]
    secrets = [key.id, other.id, asked.id, INVENTED, '"7.77"', "data:image/webp", "Payer Name"]
    secrets += [f'"{key.value(name)}"' for name in ("interest_income", "recipient.name")]
    secrets += ["Name from the page", "Text from the page"]
    sealed = html(sampled, given) + html(sampled, given, 4, splits="test")
    unsealed = html(sampled, given, 1, unseal=True)
    assert [secret for secret in secrets if secret in sealed] == []
    assert [secret for secret in secrets if secret not in unsealed] == []
    page = show(html(sampled, given))
    assert "in the totals only" in page.inner_text(".notes")
    assert "test split counts in each accuracy" in page.inner_text(".heading + p")
    assert "Open name" in page.inner_text("#names") and "1 unknown and 1 matched" in page.content()
    assert set(options(page, "split", "answers")) == {"dev"}
    assert page.locator("a[href*='split=test']").count() == 0


def test_a_lost_document_costs_only_its_crop(copied, show):
    corpus = open_corpus(copied)
    lost, kept = find(corpus, form="1098"), find(corpus, layout="bank")
    (copied / lost.path).unlink()
    blank = {"issuer.name": None}
    text = html(corpus, predictions(corpus, **{lost.id: blank, kept.id: blank}), 9)
    page = show(text)
    assert page.locator("article").count() == 2 and page.locator("article figure").count() == 1
    assert "missing or damaged" in page.locator("article", has_text=lost.id).inner_text()
    assert str(copied) not in text


def test_a_value_from_another_document_is_shown_where_it_is_printed(varied, show):
    key = find(varied, tag="corrected")
    name, original = key.relation.changed[0], varied.document(key.relation.of).key
    own, other = (find(varied, tag="packet", form=form) for form in ("1099-int", "1098-e"))
    wrong = {
        key.id: {name: original.value(name)},
        own.id: {"issuer.name": other.value("issuer.name")},
    }
    page = show(html(varied, predictions(varied, **wrong), 9))
    assert set(page.locator("figcaption").all_inner_texts()) == {
        f"Page {key.fields[name].marks[0].page}, {name}",
        f"Page {original.fields[name].marks[0].page}, {name} in 1099-DIV {original.id}",
        f"Page {own.pages[0].number}, issuer.name",
        f"Page {other.pages[0].number}, issuer.name in 1098-E {other.id}",
    }
    assert all(is_inked(under(page, each)[0]) for each in page.locator("polygon.taken").all())


@pytest.mark.parametrize("layout", ["builtin", "compact", "bank"])
def test_a_crop_takes_in_the_caption(varied, layout):
    folder, key = CorpusFolder(varied), find(varied, form="1099-int", layout=layout)
    highlight = of_field(folder, key, "interest_income", "expected")
    words = folder.geometry(highlight.page).words
    shown = [
        w.text.lower()
        for w in words
        if highlight.view.contains(Rect.around(highlight.page.quad(w.rect)))
    ]
    assert "interest income" in " ".join(shown) and len(shown) < len(words) / 2


def test_each_crop_marks_its_value_upright_beside_expected_and_given(varied, show):
    keys = [each.key for each in varied.filter(form=["1099-int", "1098", "1098-e"])]
    keys.append(find(varied, form="1099-consolidated"))
    last = {
        key.id: max(
            (f.marks[0].page, n) for n, f in key.fields.items() if f.type == "money" and f.value
        )[1]
        for key in keys
    }
    page = show(
        html(varied, predictions(varied, **{k: {n: INVENTED} for k, n in last.items()}), 99)
    )
    assert any(key.fields[last[key.id]].marks[0].page > key.pages[0].number for key in keys)
    for key in keys:
        card = page.locator("article", has_text=key.id)
        assert card.locator("dd").all_inner_texts() == [key.value(last[key.id]), INVENTED]
        grey, level = under(page, card.locator("polygon.expected").first)
        assert is_inked(grey) and level, key.condition


def test_other_print_is_marked_where_the_page_has_it(varied, show):
    keys = [find(varied, condition=each) for each in ("clean+rotate90", "scan+turn180")]
    wrong = {key.id: {"issuer.name": "Interest income"} for key in keys}
    page = show(html(varied, predictions(varied, **wrong), 9))
    assert options(page, "cause") == {"page-text": 2}
    for card in page.locator("article").all():
        grey, level = under(page, card.locator("polygon.taken"))
        assert is_inked(grey) and level


def test_an_answers_crops_tell_a_superseded_figure_from_the_one_that_counts(amended, show):
    of_amounts = (q for q in amended.questions() if q.superseded and q.type == "money")
    asked = next(q for q in of_amounts if q.kind in ("lookup", "sum"))
    given = [{"id": asked.id, "answer": asked.superseded[0]}]
    page = show(html(amended, given, 4, unseal=True), "#answers?answer-cause=superseded")
    assert page.locator("article figure").first.locator("polygon.expected").count() >= 1
    assert page.locator("article polygon.superseded").count() >= 1


def test_refusals_and_unsure_replies_show_their_text(varied, show, monkeypatch):
    make_unsure(monkeypatch)
    asked = [each for each in varied.questions() if each.type == "money" and each.answer]
    replies = [None, "I could not find that in the documents.", vague("it is\nsomething")]
    given = [{"id": q.id, "answer": reply} for q, reply in zip(asked, replies, strict=False)]
    page = show(html(varied, given, 4))
    said = [
        page.locator("article", has_text=q.id).locator(".given").inner_text() for q in asked[:4]
    ]
    assert said == ["a refusal, with no text", f"a refusal: {replies[1]}", replies[2], "no reply"]
    assert "of answers are right" in page.inner_text("h1") and not page.locator("#failures").count()
    assert page.locator("#answers polygon.expected").count() >= 3
    page.locator(".notes li", has_text="Unsure replies: 1").locator("a").click()
    assert counts(page, "answers") == (1, 1) and "dev split" in page.inner_text("article")


def test_a_rates_link_leaves_out_right_answers_that_are_miscited(varied, show):
    asked = [each for each in varied.questions() if each.type == "money" and each.answer]
    given = [{"id": each.id, "answer": each.answer, "citations": []} for each in asked]
    given[0]["answer"] = INVENTED
    page = show(html(varied, given))
    assert options(page, "cause", "answers")["miscited"] == len(asked) - 1
    followed = page.locator("#questions .charts a, #questions .bars a").evaluate_all(FOLLOW_ROWS)
    assert len(followed) > 3 and [each for each in followed if each[1] != each[2]] == []


def test_names_confidences_and_what_a_vendor_lacks_are_shown(sampled, show):
    keys = [each.key for each in sampled.filter(form="1099-div", split="dev")]
    given = [{"id": key.id, "response": textract(Page(key, {}))} for key in keys[1:]]
    given.append({"id": keys[0].id, "fields": {"Payer Name": "Zed", "ordinary_dvdnds_x": "1.00"}})
    report = score(sampled, given, forms="1099-div", splits="dev")
    page = show(html_report(report, sampled, max_crops=0).decode())
    page.locator("#names details").evaluate_all("all => all.forEach(each => each.open = true)")
    rows = [text.split("\t") for text in page.locator("#names tr").all_inner_texts()]
    assert ["ordinary_dvdnds_x", "ordinary_dividends", "1099-div", "1"] in rows
    assert ["Payer Name", "issuer.name by role", "1099-div", "1"] in rows
    assert ["1099-div", ", ".join(each.field for each in report.not_offered)] in rows
    stratum = report.strata["random"]
    text = page.inner_text("#fields")
    assert f"calibration error is {stratum.calibration.expected_error * 100:.1f} points" in text
    assert "Documents that could skip review" in text
    page.set_viewport_size(PHONE)
    assert fits(page)


def test_it_fits_a_phone_and_prints_what_is_shown(poor_report, show):
    page = show(poor_report, "#failures?form=1098&field=issuer.name&answer-search=nothing+at+all")
    with pypdfium2.PdfDocument(page.pdf()) as printed:
        text = " ".join(" ".join(each.get_textpage().get_text_range().split()) for each in printed)
    assert page.inner_text("#failures output") in text and "Clear filters" not in text
    assert text.count("Expected") == counts(page)[0]
    page.click("#failures .clear")
    page.set_viewport_size(PHONE)
    assert fits(page)


def test_a_pipelines_text_stays_text(varied, show):
    first, second = find(varied, form="1098"), find(varied, layout="bank")
    odd = {"issuer.name": MARKUP, "issuer.city": "\ud800\u202e\x00" + "W" * 30_000, MARKUP: "1"}
    odd["issuer.street"] = "<!--<script>"
    given = [each for each in predictions(varied, **{first.id: odd}) if each["id"] != second.id]
    given.append({"id": second.id, "error": MARKUP})
    given.append({"id": next(varied.questions()).id, "answer": MARKUP})
    text = html(varied, given, 4)
    assert max(len(str(row)) for row in data_of(text)["failures"]["rows"]) < 700
    page = show(text, "#failures?" + urlencode({"answer-tag": MARKUP}))
    assert page.inner_text("#answers output").count(MARKUP) == 1
    page.click("#answers .clear")
    assert page.locator("#planted, img[src=x]").count() == 0
    shown = page.inner_text("main")
    assert shown.count(MARKUP) == 4 and "<!--<script>" in shown and r"\ud800\u202e\x00W" in shown
    page.set_viewport_size(PHONE)
    assert fits(page)
