import json
import shutil
from pathlib import Path

import pytest

import generator
from generator.core.errors import InputError
from tests.export.markdown.pages import pages_of


def test_datasets_loads_a_row_for_each_page_with_its_file(mixed, exported, load):
    folder = exported(mixed, "markdown")
    loaded = load(str(folder))
    rows = {(row["id"], row["page"]): row for split in loaded.values() for row in split}
    assert loaded.keys() == {"train", "validation", "test"}
    assert len(rows) == mixed.manifest.counts.pages
    assert "none" in {row["form"] for row in rows.values()}
    for row in rows.values():
        assert (folder / row["markdown_file"]).read_text("utf-8") == row["markdown"]
    for key in (document.key for document in mixed):
        row = rows[key.id, key.pages[0].number]
        assert (folder / row["file"]).read_bytes() == (mixed.root / key.path).read_bytes()
        assert ("FAX 555" in row["markdown"].partition("\n")[0]) == key.condition.startswith("fax")
        if stamp := key.capture.get("stamp"):
            assert row["markdown"].endswith(f"\n{stamp['text']}\n")


def test_each_page_of_a_packet_or_a_long_document_gets_its_own_values(mixed, exported):
    folder = exported(mixed, "markdown")
    for key, page, markdown, *_ in pages_of(mixed.root):
        file = folder / key.split / f"{Path(key.path).stem}-{page.number}.md"
        assert file.read_text("utf-8") == markdown


def test_a_damaged_layout_is_named(starter, tmp_path):
    folder = shutil.copytree(starter, tmp_path / "corpus")
    for file in (folder / "layouts").rglob("*.json"):
        file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | {"captions": [[9999, 0]]}))
    with pytest.raises(InputError, match=r"layouts/.* names words or boxes that it lacks"):
        generator.export_corpus(folder, "markdown", tmp_path / "out", jobs=1)
