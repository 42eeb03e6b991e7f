"""True values score in the shapes that models return, with no mapping, and errors do not."""

import json
from collections import Counter
from functools import cache
from random import Random

import pytest

import generator
from tests.scoring.shapes import changes, chat, schemas, transcripts
from tests.scoring.shapes.page import read_page

FORMS = ["w-2", "1099-int", "1099-div", "1099-nec", "1098"]
YEARS = [2024, 2025, 2026]
SHAPES = [
    chat.nested_snake,
    chat.numbers_with_words,
    chat.grouped_by_topic,
    chat.pascal_spelled_out,
    transcripts.printed_labels,
    transcripts.box_numbers,
    transcripts.list_of_boxes,
    schemas.flat_camel,
    schemas.with_confidence,
    schemas.spreadsheet_row,
]
CHANGES = [
    changes.one_cent,
    changes.one_digit_of_an_identifier,
    changes.one_digit_of_an_address,
    changes.row_dropped,
    changes.row_added,
    changes.amounts_swapped,
]


def own_names(page):
    """Stands for the key's own shape, in which the checks must hold as well."""


def extraction(shape, key, values):
    if shape is own_names:
        return values
    return json.loads(json.dumps(shape(read_page(key, values))))


@pytest.fixture(scope="module")
def corpus(build):
    recipe = {"forms": FORMS, "years": YEARS, "hard": 0, "splits": {"dev": 1}, "corrections": 8}
    mix = {"forms": dict.fromkeys(FORMS, 1), "layouts": {"builtin": 3, "lookalike": 2}}
    return generator.open_corpus(build(count=120, mix=mix, **recipe))


@pytest.fixture(scope="module")
def documents(corpus):
    return list(corpus)


@pytest.fixture(scope="module")
def score(corpus, documents):
    """Scores a shape, with new values for the documents in `changed`."""

    def score(shape, changed):
        predictions = [
            {"id": d.id, "fields": extraction(shape, d.key, d.values | changed.get(d.id, {}))}
            for d in documents
        ]
        return generator.score(corpus, predictions, max_failures=100_000)

    return score


@pytest.fixture(scope="module")
def true_report(score):
    return cache(lambda shape: score(shape, {}))


def faults(report):
    return Counter((f.id, f.field, f.status, str(f.given)) for f in report.failures)


def test_the_corpus_has_every_form_and_year_and_both_kinds_of_layout(documents):
    assert {d.key.year for d in documents} == set(YEARS)
    kinds = {(d.key.form, d.key.layout == "builtin") for d in documents}
    assert kinds == {(form, builtin) for form in FORMS for builtin in (True, False)}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_gives_every_value_on_the_page(shape, documents):
    other = {"money": "0.07", "date": "1999-01-01", "number": "7", "year": "1999"}
    checked = set()
    for document in documents:
        key, values = document.key, document.values
        whole = extraction(shape, key, values)
        for field, value in values.items():
            if not value or (key.form, key.year, field) in checked:
                continue
            checked.add((key.form, key.year, field))
            if value is True:
                new = False
            elif field.endswith(".state"):
                new = "VT" if value == "WY" else "WY"
            else:
                new = other.get(key.fields[field].type, f"Z{value}")
            assert extraction(shape, key, values | {field: new}) != whole, (key.form, field)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("shape", [own_names, *SHAPES])
def test_true_values_score_99_percent_and_invent_nothing(shape, form, true_report):
    report = true_report(shape)
    counts = report.strata["random"].by_form[form]
    failures = [f for f in report.failures if f.form == form]
    commonest = Counter((f.field, f.status) for f in failures).most_common(12)
    assert counts.accuracy >= 0.99, commonest
    assert not [f for f in failures if f.status == "invented" or f.cause == "nowhere"]


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("shape", [own_names, *SHAPES])
def test_every_change_is_caught(shape, change, documents, score, true_report):
    random = Random(f"{shape.__name__} {change.__name__}")
    choices = {d.id: list(change(d.key, d.values)) for d in documents}
    changed = {id_: random.choice(options) for id_, options in choices.items() if options}
    assert changed

    # Only a fault that the true values did not have shows that the change was seen.
    caught = {id_ for id_, *_ in faults(score(shape, changed)) - faults(true_report(shape))}
    assert {id_: new for id_, new in changed.items() if id_ not in caught} == {}
