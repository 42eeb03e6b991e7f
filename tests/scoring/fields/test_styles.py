"""True values are right in any model's shape, on every form, and no change to them passes."""

import copy
import tarfile
from pathlib import Path

import pytest

import generator
from generator.core.stream import Stream
from generator.plugin.registry import Registry
from generator.scoring.scorer import Scorer
from generator.store.folder import CorpusFolder
from tests.scoring.fields.styles import STYLES, Truth, box_numbers, printed_labels

PER_FORM_AND_YEAR = 2


@pytest.fixture(scope="module")
def corpus(build):
    return build(forms=Registry().builtin_ids(), years=[2024, 2026], count=150)


@pytest.fixture(scope="module")
def truths(corpus):
    chosen = {}
    for key in CorpusFolder(corpus).keys():  # noqa: SIM118
        chosen.setdefault((key.form, key.year), []).append(key)
    return [Truth(corpus, key) for keys in chosen.values() for key in keys[:PER_FORM_AND_YEAR]]


def scored(corpus, truths, style):
    records = [{"id": truth.key.id, "fields": style(truth)} for truth in truths]
    households = Scorer(corpus, records, unseal=True).households()
    return [each for household in households for each in household.documents if each.predicted]


def failed(document):
    return [each for each in document.outcomes if each.status not in ("correct", "blank")]


def with_a_digit_changed(truth, stream):
    """The last digit of an amount is its cents."""
    names = [n for n, v in truth.values.items() if isinstance(v, str) and any(map(str.isdigit, v))]
    name = stream.pick([n for n in names if not truth.key.fields[n].unreadable])
    text = truth.values[name]
    places = [at for at, character in enumerate(text) if character.isdigit()]
    at = places[-1] if stream.chance(50) else stream.pick(places)
    changed = copy.copy(truth)
    digit = (int(text[at]) + stream.pick([1, 9])) % 10
    changed.values = truth.values | {name: f"{text[:at]}{digit}{text[at + 1 :]}"}
    return changed


@pytest.mark.parametrize("style", STYLES)
def test_true_values_are_all_correct(corpus, truths, style):
    documents = scored(corpus, truths, style)
    assert len(documents) == len(truths)
    assert [(d.key.form, failed(d), d.unknown) for d in documents if failed(d) or d.unknown] == []


@pytest.mark.parametrize("style", STYLES)
def test_one_changed_digit_is_always_caught(corpus, truths, style):
    stream = Stream.of("changed", style.__name__)
    documents = scored(corpus, [with_a_digit_changed(truth, stream) for truth in truths], style)
    assert [each.key.id for each in documents if not failed(each)] == []


@pytest.mark.parametrize("style", [box_numbers, printed_labels])
def test_a_format_1_corpus_and_a_plugins_form_need_no_mapping(tmp_path, style):
    with tarfile.open(Path(__file__).parents[2] / "released" / "0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    plugin = tmp_path / "rent"
    generator.build(plugin, plugins=[tmp_path / "rent.py"], count=4, seed=1, conditions=["clean"])
    for corpus in (tmp_path / "corpus", plugin):
        truths = [Truth(corpus, key) for key in CorpusFolder(corpus).keys()]  # noqa: SIM118
        documents = scored(corpus, truths, style)
        assert documents
        assert [failed(each) for each in documents if failed(each)] == []
