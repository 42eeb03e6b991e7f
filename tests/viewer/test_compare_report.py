import copy
import json
from functools import partial

import pytest

from generator import GenCorpusError, compare, html_report
from tests.support.processes import invoke
from tests.support.unsure import make_unsure, vague
from tests.viewer import reports
from tests.viewer.helpers import MARKUP, PHONE, find, fits, is_inked, predictions, under
from tests.viewer.reports import INVENTED, counts, data_of, options, wrong_answers


@pytest.fixture
def show(page, tmp_path):
    return partial(reports.show, page, tmp_path)


def html(corpus, a, b, max_crops=0, **options):
    return html_report(compare(corpus, a, b, **options), corpus, max_crops=max_crops).decode()


@pytest.fixture
def command(varied, tmp_path):
    broken = {each.id: {"issuer.name": None} for each in varied}
    for name, given in (("old", predictions(varied)), ("new", predictions(varied, **broken))):
        (tmp_path / name).mkdir()
        (tmp_path / name / "p.json").write_text(json.dumps(given))
    return partial(invoke, "compare", varied.root, tmp_path / "old/p.json", tmp_path / "new/p.json")


def test_the_command_names_both_sides_and_prints_what_it_always_does(command, varied, tmp_path):
    result = command("--html", tmp_path / "out" / "c.html", "--json")
    assert result.exit_code == 0 and result.stdout == command("--json").stdout
    text = (tmp_path / "out" / "c.html").read_text("utf-8")
    assert ">old/p.json<" in text and ">new/p.json<" in text and str(tmp_path) not in text
    assert len(data_of(text)["failures"]["rows"]) == len(varied)


@pytest.mark.parametrize("name", ["old/p.json", "new/p.json"])
def test_it_never_replaces_an_input(command, tmp_path, name):
    before = (tmp_path / name).read_bytes()
    result = command("--html", tmp_path / name)
    assert result.exit_code == 2 and (tmp_path / name).read_bytes() == before


def test_a_copy_of_a_comparison_is_refused(varied):
    with pytest.raises(GenCorpusError, match="what compare returns"):
        html_report(copy.deepcopy(compare(varied, [], [])), varied)


def test_fixed_and_broken_fields_show_both_values_and_their_crops(varied, show):
    fixed, broken = find(varied, form="1098"), find(varied, layout="bank")
    a = predictions(varied, **{fixed.id: {"mortgage_interest": MARKUP, "Odd name": "1"}})
    b = predictions(varied, **{broken.id: {"interest_income": broken.value("issuer.name")}})
    page = show(html(varied, a, b, 9))
    assert page.inner_text("h1") == "B fixed 1 field and broke 1"
    first, second = page.locator("article").all()
    right = broken.value("interest_income")
    assert first.locator("dd").all_inner_texts() == [right, right, broken.value("issuer.name")]
    right = fixed.value("mortgage_interest")
    assert second.locator("dd").all_inner_texts() == [right, MARKUP, right]
    assert "broken" in first.inner_text() and "fixed" in second.inner_text()
    for shape in (first.locator("polygon.taken"), second.locator("polygon.expected")):
        assert is_inked(under(page, shape.first)[0])
    assert "A: 1 unknown field name" in page.inner_text("#names")
    assert page.locator("#planted").count() == 0
    page.set_viewport_size(PHONE)
    assert fits(page)


def test_each_count_in_a_chart_leads_to_its_changes(sampled, show):
    a = predictions(sampled, **{e.id: {"issuer.name": None} for e in sampled.filter(form="1098")})
    b = predictions(sampled, **{e.id: {"recipient.name": "Zed"} for e in sampled})
    right = [{"id": each.id, "answer": each.answer} for each in sampled.questions()]
    page = show(html(sampled, a + wrong_answers(sampled), b + right, max_changes=1))
    followed = page.locator(".changes td a").evaluate_all("""links => links.map(link => {
        link.click();
        const output = document.querySelector(`${link.hash.split("?")[0]} output`);
        return [link.textContent, output.value.match(/of (\\S+)/)[1]];
    })""")
    assert len(followed) > 15 and [pair for pair in followed if pair[0] != pair[1]] == []
    page.evaluate("location.hash = 'failures'")
    unsealed = [each.key.form for each in sampled.filter(split="dev")]
    assert options(page, "change") == {"broken": len(unsealed), "fixed": unsealed.count("1098")}
    assert page.inner_text(".verdict") == "B is better in part and worse in part"


def test_answers_show_both_replies_and_the_unsure_are_set_apart(varied, show, monkeypatch):
    make_unsure(monkeypatch)
    asked = [each for each in varied.questions() if each.type == "money" and each.answer][:3]
    replies = [(asked[0].answer, None), (INVENTED, asked[1].answer), (INVENTED, vague("so"))]
    a, b = (
        [{"id": q.id, "answer": pair[side]} for q, pair in zip(asked, replies, strict=True)]
        for side in (0, 1)
    )
    page = show(html(varied, a, b, 9))
    assert page.inner_text("h1") == "B fixed 1 answer and broke 1"
    assert [card.locator("dd").all_inner_texts()[1:] for card in page.locator("article").all()] == [
        [asked[0].answer, "a refusal, with no text"],
        [INVENTED, asked[1].answer],
        [INVENTED, vague("so")],
    ]
    assert page.locator("article:has(polygon.expected)").count() == 3
    page.locator(".notes a").click()
    assert counts(page, "answers") == (1, 1) and "unsure" in page.inner_text("article")


def test_the_test_split_leaves_no_trace_until_it_is_unsealed(sampled, monkeypatch):
    make_unsure(monkeypatch)
    key = find(sampled, split="test", form="1099-int")
    asked = [q for q in sampled.questions() if q.split == "test" and q.type == "money" and q.answer]
    wrong = {"interest_income": INVENTED, "Name from the page": "1.00", "issuer.name": None}
    wrong["Payer Name"] = key.value("issuer.name")
    a = predictions(sampled) + [{"id": q.id, "answer": q.answer} for q in asked[:2]]
    b = predictions(sampled, **{key.id: wrong})
    b += [{"id": asked[0].id, "answer": "7.77"}, {"id": asked[1].id, "answer": vague("secret")}]
    secrets = [key.id, asked[0].id, asked[1].id, INVENTED, '"7.77"', "secret", "data:image/webp"]
    secrets += [f'"{key.value("interest_income")}"', "Name from the page", "Payer Name"]
    secrets += ["interest_income", "1099-int", asked[0].kind + '"']
    sealed, unsealed = html(sampled, a, b, 9), html(sampled, a, b, 1, unseal=True)
    assert [secret for secret in secrets if secret in sealed] == []
    assert [secret for secret in secrets if secret not in unsealed] == []
    assert "B fixed 0 fields and broke 1" in sealed and "in the totals above only" in sealed
