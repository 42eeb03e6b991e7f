"""Every addition that the viewer shows comes to its answer, as read from the page's own text."""

import re
import shutil
from html import unescape

import pytest

from generator.checks.ties import broken_ties
from generator.store.folder import CorpusFolder
from generator.viewer.household import Household
from generator.viewer.site import Site
from generator.viewer.workings import superseded_fields
from tests.viewer.helpers import cents, edit_lines

AMOUNT = r"-?[\d,]+\.\d\d"
READ_OFF = ("lookup", "original", "which-document", "unanswerable")


def totals_shown(html):
    """Adds up each table, and checks it against the total and the rounding that it prints."""
    totals = []
    for table in re.findall(r'<tbody class="addition">(.*?)</tbody>', html, re.DOTALL):
        rows = re.findall(r'<tr[^>]* class="([\w-]+)".*?(<td.*?)</tr>', table, re.DOTALL)
        added, printed = 0, []
        for kind, cells in rows:
            amount = sum(map(cents, re.findall(AMOUNT, cells)))
            if kind == "term-row":
                added += -amount if "−" in cells else amount
            elif kind == "total":
                printed.append(amount)
        assert printed[0] == added and abs(printed[-1] - added) <= 50
        totals.append(printed[-1])
    return totals


def check_last_step(step, totals, asked):
    figures = [*map(cents, re.findall(AMOUNT, step))]
    if "=" not in step:
        first, second = figures
        verb = "equals" if first == second else "more" if first > second else "less"
        assert figures == totals and verb in step
        return
    assert sorted(figures[:-1]) == sorted(totals) and figures[-1] == cents(asked.answer)
    if asked.kind == "monthly-income":
        paydays, months = re.search(r"(?:× (\d+) paydays )?÷ (\d+)", step).groups(1)
        assert abs(sum(totals) * int(paydays) / int(months) - figures[-1]) <= 0.5
    else:
        assert figures[0] - figures[1] == figures[2]


@pytest.fixture(params=["filed", "w2c_sums", "hard"])
def site(request):
    return Site(CorpusFolder(request.getfixturevalue(request.param)), unseal=True)


def test_every_worked_answer_is_shown_and_comes_out_right(site):
    worked = [
        asked
        for asked in site.corpus.questions()
        if asked.kind not in READ_OFF and not asked.basis.discrepancy
    ]
    assert len(worked) > 10
    for asked in worked:
        html = site.get(f"questions/{asked.id}.html").decode()
        totals = totals_shown(html)
        if step := re.search(r'last-step literal">(.*?)<', html):
            check_last_step(unescape(step[1]), totals, asked)
        else:
            assert totals == [cents(asked.answer)], asked


def test_an_addition_that_misses_its_answer_is_not_shown(w2c_sums, tmp_path):
    root = shutil.copytree(w2c_sums.root, tmp_path / "corpus")
    asked = next(each for each in w2c_sums.questions() if each.kind == "sum")
    path = f"questions/{asked.id}.html"
    assert b'id="working"' in Site(CorpusFolder(root)).get(path)
    edit_lines(root / "questions.jsonl", lambda lines: [q.update(answer="0.01") for q in lines])
    assert b'id="working"' not in Site(CorpusFolder(root)).get(path)


def test_a_w2cs_earlier_figure_is_superseded_and_its_correct_one_is_not(w2c_sums):
    asked = next(each for each in w2c_sums.questions() if each.kind == "sum" and each.superseded)
    keys = [each.key for each in w2c_sums if each.key.household == asked.household]
    names = {name.partition(".")[0] for _, name in superseded_fields(asked, keys)}
    assert "previous" in names and "correct" not in names


def test_the_ties_shown_as_broken_are_those_that_verify_finds(site):
    for keys, _ in site.corpus.households():
        home = Household(site.catalogue, keys[0].household)
        ties = home.ties()
        found = broken_ties(home.families(key.form for key in keys), keys)
        broken = {(each.mine.key.id, each.rule) for each in ties if each.state == "broken"}
        assert broken == {(key.id, rule) for key, rule, _ in found}
        for line in (each for each in ties if each.addition and each.state == "agrees"):
            html = site.get(
                f"sources/{line.mine.key.id}-{line.mine.terms[0].figure.name}.html"
            ).decode()
            assert totals_shown(html) == [sum(term.figure.cents for term in line.mine.terms)]
