"""The watermark on every page of a household whose names are given."""

import numpy as np
import pymupdf
import pytest

import generator
from generator.capture import conditions
from generator.core.errors import CheckError, InputError
from generator.core.geometry import Rect
from tests.support.own_cases import W2, made
from tests.support.tampering import Tampering

NAME, FIRM = "Zoë de la O'Brien-Nguyễn, Jr.", "=A&B <b>{issuer}</b>; Ltd"
NAMED = {"form": "w-2", "layout": "builtin", "values": W2 | {"issuer.name": FIRM}}
WORST = {"strength": 1, "dpi": 100, "blur": 0.5, "fade": 1, "threshold": 150, "toner": 0}


def grey(document):
    pixmap = pymupdf.open(stream=document.pdf())[0].get_pixmap(dpi=144, colorspace="gray")
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width)


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    statements = [NAMED | {"values": W2 | {"recipient.name": NAME}}, {"form": "1098-e"}]
    folder = tmp_path_factory.mktemp("named") / "corpus"
    households = [{"statements": statements}]
    return generator.build(folder, households=households, templates="builtin", conditions="clean")


def test_a_name_on_one_form_is_printed_exactly_on_all_and_each_is_a_specimen(named):
    assert [(each.values["recipient.name"], each.key.specimen) for each in named] == [
        (NAME, True)
    ] * 2
    assert generator.verify(named).ok
    assert "SPECIMEN" in (named.root / "README.md").read_text("utf-8")


def test_given_names_and_addresses_rebuild(run):
    values = W2 | {"recipient": {"name": NAME, "street": "1 Rue d'Été Apt 4", "state": "Ohio"}}
    households = [{"statements": [NAMED | {"values": values}]}]
    [first] = generator.build(
        "first", households=households, templates="builtin", conditions="clean"
    )
    assert first.values["recipient.street"] == "1 Rue d'Été Apt 4"
    run("rebuild", "first/manifest.json", "--out", "again")
    assert [each.file() for each in generator.Corpus("again")] == [first.file()]


def test_a_firms_name_is_on_its_other_forms_too():
    documents = made(NAMED | {"tags": ["two-years"]}, seed=4)
    assert [each.values["issuer.name"] for each in documents] == [FIRM, FIRM]


@pytest.mark.parametrize(
    ("given", "is_specimen"),
    [
        ({"box14.0.label": "ACME"}, True),
        ({"issuer.zip": "02134"}, True),
        ({"12a.code": "DD"}, False),
    ],
)
def test_any_given_words_make_a_specimen_and_a_code_does_not(given, is_specimen):
    [document] = made({"form": "w-2", "values": W2 | given, "inconsistent": True})
    assert document.key.specimen == is_specimen


def test_the_watermark_crosses_the_page_and_spares_every_value(monkeypatch):
    [marked] = made(NAMED)
    monkeypatch.setattr("generator.planning.plan.HouseholdPlan.is_specimen", True)
    monkeypatch.setattr("generator.layout.sheet.watermark", lambda *_: "")
    monkeypatch.setattr("generator.building.maker.enforce", lambda *_: None)
    changed = grey(marked) != grey(made(NAMED)[0])
    assert all(
        np.any(part) for band in np.array_split(changed, 6) for part in np.array_split(band, 4, 1)
    )
    for _, mark in marked.key.named_marks():
        left, top, right, bottom = (round(2 * edge) for edge in Rect.around(mark.quad))
        assert mark.page > 1 or not changed[top:bottom, left:right].any()


@pytest.mark.parametrize(
    "condition",
    ["fax+cut-off", "scan+crop", "photocopy", "photo+jpeg", "screenshot", "clean+live-fields"],
)
def test_no_condition_washes_it_out_and_the_rule_sees_when_one_does(condition, monkeypatch):
    [document] = made(NAMED, conditions=condition, capture=WORST)
    assert document.key.specimen
    documents = made(NAMED, conditions=condition, capture=WORST)
    monkeypatch.setattr(conditions, "grey_for", lambda base: None)
    with pytest.raises(CheckError, match="lacks the SPECIMEN watermark"):
        documents[0]


def test_a_packets_stray_pages_need_it_too(monkeypatch):
    statements = [NAMED | {"tags": ["packet"]}, {"form": "1098-e", "tags": ["cover-page"]}]
    seed = next(n for n in range(20) if made(*statements, seed=n)[0].key.other_pages)
    real = conditions.capture

    def unmarked(paper, *rest, **named):
        paper.is_specimen = False
        return real(paper, *rest, **named)

    monkeypatch.setattr("generator.building.other_pages.capture", unmarked)
    with pytest.raises(InputError, match="lacks the SPECIMEN watermark"):
        made(*statements, seed=seed)


def test_a_key_cannot_deny_that_it_is_a_specimen(named):
    spoilt = Tampering(named.root, lambda key: key.form == "w-2")
    assert spoilt.broken() == set()
    spoilt.key.specimen = False
    assert spoilt.broken() == {"specimen"}
    for key in spoilt.keys:
        key.specimen = False
    assert spoilt.broken() == {"specimen"}
