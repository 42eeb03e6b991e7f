import json
import re

import numpy as np
import pytest
from PIL import Image

from generator import GenCorpusError, save_view
from generator.core.geometry import Rect
from generator.store.files import locate
from tests.support.files import contents
from tests.support.processes import invoke
from tests.viewer.helpers import edit_lines, find


@pytest.fixture(scope="module")
def saved(varied, tmp_path_factory):
    return save_view(varied, tmp_path_factory.mktemp("shared") / "a copy #1", jobs=1)


def broken_links(folder):
    return [
        (file.name, target)
        for file in folder.rglob("*.html")
        for target in re.findall(r'(?:src|href)="(?!data:)([^"#]+)', file.read_text("utf-8"))
        if not (file.parent / target).is_file() or target.startswith("/")
    ]


def test_every_link_leads_to_a_file(saved, varied):
    assert (saved.documents, saved.questions) == (len(varied), varied.manifest.counts.questions)
    assert broken_links(saved.home.parent) == []
    page = next(saved.home.parent.glob("pages/*"))
    moved = page.rename(page.with_suffix(".moved"))
    assert broken_links(saved.home.parent)
    moved.rename(page)


def test_every_link_of_a_return_and_its_household_leads_to_a_file(filed_copy):
    folder = locate(filed_copy)
    assert list(folder.glob("sources/*")) and broken_links(folder) == []


def test_a_pages_picture_is_as_sharp_as_the_page(saved, varied):
    document = next(varied.filter(form="1099-consolidated"))
    mark = document.key.fields["lots.0.proceeds"].marks[0]
    around = [2 * edge for edge in Rect.around(mark.quad).inset(-2)]
    copied = Image.open(saved.home.parent / f"pages/{document.id}-{mark.page}.jpg")
    drawn = document.images(144)[mark.page - 1]
    first, second = (np.asarray(each.convert("L").crop(around), int) for each in (copied, drawn))
    assert second.std() > 50 and np.abs(first - second).mean() < 6


def test_it_works_from_disk(saved, varied, page):
    from playwright.sync_api import expect

    page.goto(saved.home.as_uri())
    expect(page.locator("#items li")).to_have_count(len(varied))
    page.select_option("[name=condition]", "photo")
    page.wait_for_function("() => document.querySelector('#items img').naturalWidth > 0")
    page.click("#items a")
    expect(page.locator(".heading code")).to_have_text(find(varied, condition="photo").id)
    page.wait_for_function("() => document.querySelector('.paper img').naturalWidth > 0")
    page.go_back()
    expect(page.locator("#items li")).to_have_count(1)
    page.click("nav >> text=Coverage")
    expect(page.locator("#matrix tbody tr:has(a)")).to_have_count(len(varied.manifest.counts.forms))


def test_a_part_holds_whole_households_and_nothing_of_the_rest(sampled, tmp_path):
    options = ["--split", "test", "--unseal", "--limit", "1", "--jobs", "1", "--json"]
    result = invoke("view", str(sampled.root), "--out", str(tmp_path), *options)
    household = find(sampled, split="test").household
    everything = [*(each.key for each in sampled), *sampled.questions()]
    copy = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    held = {each.id for each in everything if each.id.encode() in copy}
    assert held == {each.id for each in everything if each.household == household}
    counts = json.loads(result.stdout)
    assert counts["documents"] + counts["questions"] == len(held)
    assert broken_links(tmp_path) == [] and not list(tmp_path.glob(".*"))


def test_workers_write_the_same_files(twinned, tmp_path):
    for jobs in (1, 2):
        save_view(twinned, tmp_path / str(jobs), unseal=True, jobs=jobs)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    assert list(tmp_path.glob("1/twins/*")) and broken_links(tmp_path / "1") == []


def test_other_files_are_left_alone(copied, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    before = contents(tmp_path)
    for out in (tmp_path, tmp_path / "index.html", copied, copied / "view"):
        with pytest.raises(GenCorpusError, match="--out"):
            save_view(copied, out, jobs=1)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("change", [{"id": "../../outside"}, {"path": "documents/lost.pdf"}])
def test_a_damaged_corpus_leaves_nothing_behind(copied, tmp_path, change):
    edit_lines(copied / "keys.jsonl", lambda lines: lines[1].update(change))
    with pytest.raises(GenCorpusError, match="Rebuild the corpus"):
        save_view(copied, tmp_path / "copy", jobs=1)
    assert list(tmp_path.iterdir()) == [copied]
