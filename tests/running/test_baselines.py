import shutil
from collections import Counter

import pytest

from generator.core.geometry import Rect
from generator.core.keys import Word
from generator.running import run
from generator.running.baseline import extract
from generator.running.baseline.boxes import Slot, read_boxes
from generator.scoring.spelling import read_money
from generator.store.folder import CorpusFolder
from tests.needs import needs_ocr


def amounts_found(key, result):
    return [
        read_money(result["fields"].get(name)) == read_money(field.value)
        for name, field in key.fields.items()
        if field.type == "money" and field.value
    ]


def interest_forms(corpus, layout):
    keys = CorpusFolder(corpus).keys()
    return [k for k in keys if (k.form, k.layout, k.condition) == ("1099-int", layout, "clean")]


@pytest.fixture(scope="module")
def interest(build):
    return build(count=12, forms=["1099-int"], layouts=["builtin", "compact"], conditions=["clean"])


@needs_ocr
def test_only_ocr_finds_outlined_money_and_neither_needs_the_keys(interest, tmp_path):
    forms = interest_forms(interest, "builtin")
    key = next(each for each in forms if not each.value("recipient.joint_holder"))
    file = shutil.copy(interest / key.path, tmp_path)
    schemas = shutil.copytree(interest / "schemas", tmp_path / "schemas")
    from_text = extract.text_layer(file, schemas)
    assert from_text["fields"]["recipient.name"] == key.fields["recipient.name"].printed
    assert set(amounts_found(key, from_text)) == {False}
    assert set(amounts_found(key, extract.with_ocr(file, schemas))) == {True}


def test_money_in_the_text_is_read_without_ocr(interest, monkeypatch):
    monkeypatch.setattr(extract, "_ocr_words", None)
    found = [
        one
        for key in interest_forms(interest, "compact")
        for one in amounts_found(key, extract.with_ocr(interest / key.path, interest / "schemas"))
    ]
    assert sum(found) > 0.7 * len(found)


@pytest.mark.parametrize("lines", ["Wages 1,200 Tips 3.50", "1,200 Wages 3.50 Tips"])
def test_captions_may_stand_above_or_below_their_values(lines):
    words = [Word(text, Rect(0, 12 * at, 40, 12 * at + 8)) for at, text in enumerate(lines.split())]
    slots = [Slot(name, "money", name, ()) for name in ("wages", "tips")]
    assert read_boxes(words, slots, Counter()) == {"wages": "1,200", "tips": "3.50"}


def test_the_baseline_runs_on_every_starter_document(starter, tmp_path, lines):
    summary = run(starter, "text-layer", tmp_path / "predictions.jsonl", jobs=1)
    assert summary.errors == {}
    named = [
        lines()[key.id].get("form") == key.form
        for key in CorpusFolder(starter).keys()  # noqa: SIM118
        if key.condition == "clean" and key.id in lines()
    ]
    assert sum(named) > 0.9 * len(named)
