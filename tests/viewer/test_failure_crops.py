"""Which failures get crops, and where a crop says that a given text is printed."""

import random
from collections import Counter
from types import SimpleNamespace

import pdfplumber
import pytest

from generator import score
from generator.core.geometry import Rect
from generator.core.keys import Geometry, Page, Word
from generator.scoring.spelling import words
from generator.store.folder import CorpusFolder
from generator.viewer.catalogue import Catalogue
from generator.viewer.failure_crops import chosen
from generator.viewer.failure_list import FailureList, fair_share
from generator.viewer.failure_places import Places
from generator.viewer.print_finder import PagePrint, find_print
from tests.viewer.helpers import find, predictions
from tests.viewer.reports import INVENTED


def listed(corpus, given):
    ledger = score(corpus, given, unseal=True).details.fields
    return FailureList(ledger, Catalogue(CorpusFolder(corpus)).documents.entry)


def test_a_fair_share_is_the_largest_that_fits():
    chance = random.Random(1)
    for _ in range(200):
        sizes = [chance.randint(1, 40) for _ in range(chance.randint(1, 9))]
        room = chance.randint(len(sizes), 200)
        share = fair_share(sizes, room)
        assert sum(min(size, share) for size in sizes) <= room
        assert share == max(sizes) or sum(min(size, share + 1) for size in sizes) > room


def test_forms_take_turns_and_every_field_gets_a_crop_before_any_gets_two(sampled):
    order = [(each.form, each.sort.field) for each in listed(sampled, []).candidates()]
    forms, fields = {form for form, _ in order}, set(order)
    assert Counter(form for form, _ in order[: 2 * len(forms)]) == dict.fromkeys(forms, 2)
    assert set(order[: len(fields)]) == fields and len(order) > 3 * len(fields)


def test_a_rare_cause_keeps_its_crop(sampled):
    wrong = {each.id: {"issuer.name": None} for each in sampled}
    last = list(wrong)[-1]
    wrong[last] = {"issuer.name": f"Zq{INVENTED}"}
    [first] = chosen(listed(sampled, predictions(sampled, **wrong)).candidates(), 1, 1)
    assert (first.id, first.sort.cause) == (last, "nowhere")


def test_crops_lie_in_a_bounded_number_of_documents(sampled):
    taken = chosen(listed(sampled, []).candidates(), 1000, 5)
    assert len({each.id for each in taken}) == 5 and len(taken) > 25


@pytest.mark.parametrize(
    ("printed", "given", "kind"),
    [
        (["$5,000"], "5000.00", "money"),
        (["April", "15,", "2026"], "2026-04-15", "date"),
        (["IN"], "IN", "identifier"),
        ([".", "."], ". .", "money"),
        (["Copy", "B"], "copy b", "text"),
    ],
)
def test_other_print_is_found_by_its_meaning_and_nearest_to_the_field(printed, given, kind):
    lines = [printed, ["made", "in", "copy", "booths", "for", "$5,001"], printed]
    laid = [
        Word(text, Rect(20 * column, 100 * row, 20 * column + 18, 100 * row + 9))
        for row, line in enumerate(lines)
        for column, text in enumerate(line)
    ]
    corpus = SimpleNamespace(geometry=lambda page: Geometry(612, 792, [], laid))
    page = PagePrint(corpus, Page(1, 612, 792, ""), [])
    found = find_print([page], given, kind, (0, 120), garbled=False)
    assert found.quads == [word.rect.quad for word in laid[-len(printed) :]] and found.places == 2
    assert find_print([page], "Zq", kind, (0, 0), garbled=False) is None


@pytest.mark.parametrize("form", ["1099-div", "1099-consolidated"])
def test_other_print_is_found_where_another_reader_sees_it(varied, form):
    """Runs of the page's own words are given as the issuer's name."""
    key, chance = find(varied, form=form), random.Random(1)
    folder = CorpusFolder(varied)
    places, checked = Places(Catalogue(folder)), 0
    with pdfplumber.open(varied.root / key.path) as pdf:
        for _ in range(12):
            printed = [word.text for word in folder.geometry(chance.choice(key.pages)).words]
            start = chance.randrange(len(printed) - 3)
            text = " ".join(printed[start : start + chance.randint(1, 3)])
            given = [{"id": key.id, "fields": {"issuer.name": text}}]
            for _, _, findings in score(varied, given, fields="issuer.name").details.fields:
                if findings[0].cause != "page-text":
                    continue
                *_, place = places.of_field(key.id, findings[0])
                page = pdf.pages[place.highlight.page.number - 1]
                marked = [Rect.around(s.quad) for s in place.highlight.shapes if s.kind == "taken"]
                seen = "".join(
                    c["text"]
                    for rect in marked
                    for c in page.chars
                    if rect.left <= (c["x0"] + c["x1"]) / 2 <= rect.right
                    and rect.top - 2 <= (c["top"] + c["bottom"]) / 2 <= rect.bottom + 2
                )
                assert "".join(words(text)) in "".join(words(seen)), text
                checked += 1
    assert checked >= 6
