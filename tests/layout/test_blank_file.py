"""Parsed pages in the template cache save time, and can change nothing."""

import shutil
from dataclasses import replace

import pytest

from generator.building.order import build_folder
from generator.building.ordering import place_order
from generator.layout import blank_file
from generator.layout.blank_file import BlankFile
from generator.layout.official import blank_page
from generator.pdf.writer import assemble
from generator.templates.acroform import open_blank
from generator.templates.cache import ParsedPages
from generator.templates.pins import irs_pin
from generator.templates.source import TemplateSource
from tests.templates.made import FORM, PIN


@pytest.fixture
def parses(monkeypatch):
    """The numbers of the pages that are parsed, rather than loaded."""
    numbers = []

    def counted(reader, number, first):
        numbers.append(number)
        return blank_page(reader, number, first)

    monkeypatch.setattr(blank_file, "blank_page", counted)
    return numbers


@pytest.fixture
def kept(tmp_path):
    (tmp_path / PIN.file).write_bytes(FORM)
    return ParsedPages(tmp_path / PIN.file, "this code")


def shown(page):
    return assemble([page.art]), page.words, page.widgets, page.regions


def is_right(kept):
    [page] = BlankFile(FORM, kept).pages(PIN)
    return shown(page) == shown(blank_page(open_blank(FORM), PIN.page, PIN.page))


def test_a_page_is_parsed_once_and_loaded_unchanged(kept, parses):
    assert is_right(kept)
    assert is_right(kept)
    assert parses == [PIN.page]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"\x07"]
)
def test_a_damaged_page_is_parsed_again_and_mended(kept, parses, tmp_path, damage):
    assert is_right(kept)
    [file] = (tmp_path / "parsed").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert is_right(kept)
    assert is_right(kept)
    assert len(parses) == 2


def test_a_page_that_other_code_parsed_is_replaced(kept, parses, tmp_path):
    replace(kept, origin="other code").save(PIN.page, PIN.page, b"whatever it made")
    assert is_right(kept)
    assert len(parses) == len(list((tmp_path / "parsed").iterdir())) == 1


def test_one_page_s_file_does_not_pass_for_another_s(kept, tmp_path):
    kept.save(1, 1, b"the second page")
    [file] = (tmp_path / "parsed").iterdir()
    file.rename(file.with_name(f"{PIN.file}.2.2"))
    assert kept.load(2, 2) is None


def test_a_cache_that_cannot_be_written_is_done_without(kept, tmp_path):
    (tmp_path / "parsed").write_text("a file is in the way")
    assert is_right(kept)


def test_nothing_is_written_where_the_blank_is_not_cached(tmp_path):
    assert is_right(ParsedPages(tmp_path / "elsewhere" / PIN.file, "this code"))
    assert not list(tmp_path.iterdir())


def test_a_page_is_the_same_whichever_pages_were_parsed_before_it(mirror):
    pin = irs_pin("fw2--2025.pdf")
    data = (mirror / pin.file).read_bytes()
    used = BlankFile(data)
    used.pages(replace(pin, page=pin.copies[0].page))
    used.static_page(pin.back)
    assert list(map(shown, used.pages(pin))) == list(map(shown, BlankFile(data).pages(pin)))


def test_a_corpus_is_the_same_from_a_cold_cache_and_a_warm_one(mirror, tmp_path, parses):
    source = TemplateSource(tmp_path / "cache", str(mirror))
    recipe = {"seed": 3, "count": 4, "forms": ["1099-int"], "layouts": ["official"]}

    def built():
        shutil.rmtree(tmp_path / "corpus", ignore_errors=True)
        order, out = place_order(
            recipe | {"conditions": ["clean"]}, source, out=tmp_path / "corpus"
        )
        return build_folder(order, out, 1).manifest

    cold, parsed = built(), len(parses)
    assert built() == cold
    assert len(parses) == parsed > 0
