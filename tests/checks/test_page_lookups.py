"""The quick ways of looking at a page give what the plain ways do."""

import random
from itertools import islice

import numpy as np

from generator.checks import Evidence, Rule, breaches, breaches_of_each
from generator.checks.ink import _is_inked
from generator.checks.page_index import Places
from generator.core.geometry import Rect
from generator.pdf.reader import open_document, text_within
from generator.store.folder import CorpusFolder


def some_rect(chance, side=100):
    left, top = chance.randrange(side), chance.randrange(side)
    tallest = chance.choice([8, 8, 8, side])
    return Rect(left, top, left + chance.randrange(side // 3), top + chance.randrange(tallest))


def test_places_finds_just_the_rectangles_that_overlap():
    chance = random.Random(1)
    for count in range(60):
        places = [(str(number), some_rect(chance)) for number in range(count)]
        for rect in (some_rect(chance) for _ in range(30)):
            expected = {place for place in places if place[1].overlaps(rect)}
            assert set(Places(places).overlapping(rect)) == expected


def test_ink_is_judged_against_the_median_of_the_paper_around_it():
    chance, verdicts = np.random.default_rng(2), set()
    for _ in range(1500):
        size, contrast = chance.integers(3, 14, 2), int(chance.choice([28, 48]))
        greys = chance.normal(chance.integers(256), chance.integers(1, 40), size)
        around = greys.clip(0, 255).astype(np.uint8)
        inside = around[1:-1, 1:-1]
        expected = (np.abs(inside - np.median(around)) > contrast).mean() > 0.03
        assert _is_inked(inside, around, contrast) == expected
        verdicts.add(expected)
    assert verdicts == {True, False}


def test_the_text_within_a_rectangle_is_what_pypdfium2_reads_there(starter):
    corpus, chance = CorpusFolder(starter), random.Random(3)
    key = next(key for key in corpus.keys() if key.condition == "clean")  # noqa: SIM118
    with open_document(corpus.file(key.path)) as document:
        layer, height = document[0].get_textpage(), key.pages[0].height
        for rect in [Rect(0, 0, 612, 792), *(some_rect(chance, 600) for _ in range(200))]:
            left, top, right, bottom = rect
            expected = layer.get_text_bounded(left, height - bottom, right, height - top)
            assert text_within(layer, rect, height) == expected.replace("\x02", "-")


def test_a_rule_that_names_a_condition_covers_only_that_base_or_modifier(starter):
    key = next(CorpusFolder(starter).keys())
    key.condition = "photo+crop+jpeg"
    named = [None, "photo", "crop", "scan", "cut-off"]
    covered = [name for name in named if Rule("", "", print, name).applies_to(key)]
    assert covered == [None, "photo", "crop"]


def test_households_checked_together_break_what_each_does_alone(starter):
    corpus, chance, households = CorpusFolder(starter), random.Random(7), []
    for keys, questions in islice(corpus.households(), 6):
        key = chance.choice(keys)
        key.counts = not key.counts
        if chance.random() < 0.5:  # which ends this household's checks early
            chance.choice(key.named_marks())[1].page = 999
        read = lambda path: corpus.file(path).read_bytes()  # noqa: E731
        households.append(Evidence(keys, questions, read, corpus.geometry, {}, "auto"))
    alone = [list(breaches(each)) for each in households]
    assert all(alone)
    assert list(breaches_of_each(households)) == [each for found in alone for each in found]
