"""What is kept of a font saves opening it, and changes nothing that is drawn."""

import subprocess
import sys

import pytest

from generator.core.errors import InputError
from generator.pdf import font_cache, font_files, fonts
from generator.pdf.faces import SPECTRAL
from generator.templates.parsed_files import ParsedFiles


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The font files that fontTools has opened, with a cache in `tmp_path`."""
    faces, real = [], fonts.FontFile
    monkeypatch.setattr(fonts, "FontFile", lambda face: faces.append(face) or real(face))
    monkeypatch.setattr(font_cache, "_files", ParsedFiles(tmp_path, "this code"))
    return faces


def drawn(text="José paid $1,204.50"):
    fonts._subsets.clear()  # or a subset of another test would be handed back
    font = fonts.Font(SPECTRAL.bold)
    line = font.line(text, " ")
    paths = [font.path(figure) for figure in "$1,204.50"]
    return line.subset.numbered_from(4), line.string, list(line.words()), paths, font.has("ễ")


@pytest.fixture(autouse=True)
def own_subsets(monkeypatch):
    monkeypatch.setattr(fonts, "_subsets", {})


def test_a_kept_font_draws_the_same_and_is_not_opened(opened):
    assert drawn() == drawn()
    assert len(opened) == 1


def test_a_letter_that_was_not_kept_comes_from_the_font(opened):
    drawn()
    with_cache = drawn("Nguyễn")
    font_cache.keep_fonts_in(None)
    assert drawn("Nguyễn") == with_cache


def test_damaged_files_are_made_again(opened, tmp_path):
    right = drawn()
    for file in (tmp_path / "parsed").iterdir():
        file.write_bytes(file.read_bytes()[:-1] + b"?")
    assert drawn() == right == drawn()
    assert len(opened) == 2


def test_what_other_code_kept_is_not_used(opened, tmp_path):
    drawn()
    font_cache.keep_fonts_in(ParsedFiles(tmp_path, "other code"))
    drawn()
    assert len(opened) == 2


def test_a_kept_font_must_still_be_the_pinned_file(opened, monkeypatch):
    drawn()
    wrong = dict.fromkeys(font_files.pinned_hashes(), "0" * 64)
    monkeypatch.setattr(font_files, "pinned_hashes", lambda: wrong)
    with pytest.raises(InputError, match="not the pinned file"):
        drawn()


def test_a_build_keeps_its_fonts_and_the_next_writes_the_same_bytes(tmp_path):
    options = "--count 4 --forms 1098-e --conditions clean --layouts lookalike --cache cache --out"
    sums = []
    for out in ("first", "second"):
        command = [sys.executable, "-m", "generator", *options.split(), out]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        assert list(tmp_path.glob("cache/parsed/*.basic"))
        sums.append((tmp_path / out / "SHA256SUMS").read_bytes())
    assert sums[0] == sums[1]
