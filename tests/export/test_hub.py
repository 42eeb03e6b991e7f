import json

import numpy as np
import pytest
from PIL import Image

import generator

HUB_SPLITS = {"train": "train", "dev": "validation", "test": "test"}


def leaves(node):
    if not isinstance(node, dict | list):
        return [node]
    children = node.values() if isinstance(node, dict) else node
    return [leaf for child in children for leaf in leaves(child)]


def rows_of(folder):
    files = sorted(folder.glob("*/metadata.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("by_card", [True, False])
def test_datasets_loads_each_page_into_its_split(mixed, exported, load, by_card):
    folder = str(exported(mixed, "hf", dpi=72))
    loaded = load(folder) if by_card else load("imagefolder", data_dir=folder)
    rows = {(split, row["id"], row["page"]): row for split in loaded for row in loaded[split]}
    assert len(rows) == sum(map(len, loaded.values())) == mixed.manifest.counts.pages
    for document in mixed:
        key = document.key
        for page, drawn in zip(key.pages, document.images(72), strict=True):
            row = rows[HUB_SPLITS[key.split], key.id, page.number]
            assert (row["form"], row["condition"]) == (key.form, key.condition)
            assert (row["image"].mode, row["image"].size) == ("RGB", drawn.size)
            error = np.abs(np.asarray(row["image"], int) - np.asarray(drawn)).mean()
            assert error <= (2 if key.condition.startswith("scan") else 0)


def test_ground_truth_is_what_that_page_shows_and_all_strings(mixed, exported):
    keys, empty = {document.id: document.key for document in mixed}, 0
    for row in rows_of(exported(mixed, "hf", dpi=72)):
        if row["form"] == "none":
            assert row["ground_truth"] == '{"gt_parse":{}}'
            continue
        shown = [
            "true" if field.value is True else field.value
            for field in keys[row["id"]].fields.values()
            if not field.unreadable and row["page"] in {mark.page for mark in field.marks}
        ]
        assert sorted(leaves(json.loads(row["ground_truth"])["gt_parse"])) == sorted(shown)
        empty += not shown
    assert empty < len(keys)
    assert any(field.unreadable for key in keys.values() for field in key.fields.values())


def test_datasets_loads_the_pdfs_byte_for_byte(mixed, exported, load):
    loaded = load(str(exported(mixed, "hf", pdf=True)))
    files = {document.key.path: document for document in mixed}
    rows = [row for split in loaded.values() for row in split.with_format("arrow")[:].to_pylist()]
    assert len(rows) == len(files) < len(mixed)
    for row in rows:
        with open(row["pdf"]["path"], "rb") as file:  # noqa: PTH123
            assert file.read() == files[f"documents/{row['id']}.pdf"].pdf()


def test_the_pdfs_ground_truth_scores_full_marks(mixed, exported):
    predictions = []
    for row in rows_of(exported(mixed, "hf", pdf=True)):
        parse = json.loads(row["ground_truth"])["gt_parse"]
        predictions.append(
            {"id": row["id"], **(parse if "documents" in parse else {"fields": parse})}
        )
    counts = generator.score(mixed, predictions, unseal=True).fields
    assert counts.correct == counts.scored > 100
    assert generator.score(mixed, predictions[1:], unseal=True).fields.missed > 0


def test_one_split_at_the_dpi_asked_for(mixed, exported):
    folder = exported(mixed, "hf", splits="DEV", dpi=36)
    assert sorted(entry.name for entry in folder.glob("[!.]*")) == ["README.md", "dev"]
    assert {max(Image.open(file).size) for file in folder.glob("dev/*.png")} == {396}
    assert (
        f"| validation | {mixed.manifest.counts.splits['dev']} |"
        in (folder / "README.md").read_text()
    )
