"""Whole corpora under capture, and `verify --ocr` on true and false keys."""

import json
import shutil

import msgspec
import pytest
from click.testing import CliRunner

from generator.checks.ocr_agreement import gate_of
from generator.cli.main import main
from generator.layout.sheet import Sheet
from generator.pdf import ocr
from generator.pdf.faces import MONO, Style
from generator.store.folder import KEYS, CorpusFolder
from tests.needs import needs_ocr

TWINS = "clean,fax+stamp+turn90,photo+highlight+rotate180,photocopy+hand+struck,ocr-layer+hide"


def cli(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--jobs", "1"], catch_exceptions=False)


def built(folder, conditions, count, *more):
    result = cli(
        *("build", "--seed", 3, "--count", count, "--conditions", conditions, "--forms", "w-2"),
        *("--layouts", "builtin", "--out", folder, *more),
    )
    assert result.exit_code == 0, result.output
    return CorpusFolder(folder)


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return built(tmp_path_factory.mktemp("twins") / "corpus", TWINS, 5, "--twins", "--strength", 0)


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    return built(tmp_path_factory.mktemp("scanned") / "corpus", "scan", 1, "--strength", 0)


@pytest.fixture(autouse=True)
def crops_in_the_tests_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


def test_twins_say_the_same_under_every_condition(twins):
    first, *others = twins.keys()
    assert [key.condition for key in (first, *others)] == TWINS.split(",")
    for key in others:
        assert (key.twin_of, key.boxes()) == (first.id, first.boxes())
        hidden = [name for name, field in key.fields.items() if field.unreadable]
        assert len(hidden) == ("hide" in key.condition)
        assert [d.kind for d in key.distractors] == ["struck-out"] * ("struck" in key.condition)


@needs_ocr
def test_true_keys_pass(twins):
    result = cli("verify", twins.root, "--ocr", "--json")
    report = json.loads(result.stdout)["ocr"]
    # One misreading of a dozen handwritten amounts is too near its floor to count on.
    assert all(gate["ok"] for gate in report["gates"] if "by hand" not in gate["values"])
    assert len(report["disagreements"]) <= 3
    assert result.exit_code == (0 if report["ok"] else 1)
    amounts = [tally["total"] for tally in report["tallies"] if tally["type"] == "money"]
    assert sum(amounts) == 5 * amounts[0] - 1  # all but the hidden one


def swap(wages, tax):
    wages.marks[0].quad, tax.marks[0].quad = tax.marks[0].quad, wages.marks[0].quad


def shift(wages, tax):
    wages.marks[0].quad = tuple((x + 9, y) for x, y in wages.marks[0].quad)


def alter_value(wages, tax):
    wages.value = wages.value[:-1] + str(9 - int(wages.value[-1]))


def alter_throughout(wages, tax):
    alter_value(wages, tax)
    wages.printed = wages.marks[0].text = wages.printed[:-1] + wages.value[-1]


@needs_ocr
@pytest.mark.parametrize("spoil", [swap, shift, alter_value, alter_throughout])
def test_a_false_key_fails_and_is_listed_with_its_crop(scanned, tmp_path, spoil):
    from generator.building.readback import read_back

    folder = shutil.copytree(scanned.root, tmp_path / "corpus")
    assert read_back(CorpusFolder(folder), jobs=1, types={"money"}).ok
    [key] = scanned.keys()
    spoil(*[field for field in key.fields.values() if field.box in ("1", "2")])
    (folder / KEYS).write_bytes(msgspec.json.encode(key) + b"\n")
    result = read_back(CorpusFolder(folder), jobs=1, types={"money"})
    assert not result.ok
    boxes = [key.fields[each.name].box for each in result.disagreements]
    assert boxes == (["1", "2"] if spoil is swap else ["1"])
    assert result.disagreements[0].crop.read_bytes().startswith(b"\x89PNG")


@needs_ocr
def test_the_command_fails_on_read_back_alone(scanned, monkeypatch):
    monkeypatch.setattr(ocr, "read_amount", lambda crop: ocr.Reading("7", 1))
    result = cli("verify", scanned.root, "--ocr")
    assert result.exit_code == 1
    assert "keep all" in result.stdout
    assert "Read-back fails on money under scan" in result.stdout


def test_without_the_extra_the_command_says_how_to_get_it(scanned, monkeypatch):
    monkeypatch.setattr(ocr, "available", lambda: False)
    result = cli("verify", scanned.root, "--ocr")
    assert result.exit_code == 2
    assert 'pip install "onnxruntime' in result.stderr


def test_only_harsher_settings_lower_a_floor(scanned):
    [key] = scanned.keys()
    floors = [
        gate_of(msgspec.structs.replace(key, capture=key.capture | change), "money", False)[2]
        for change in ({}, {"speckle": 5}, {"dpi": 300}, {"speckle": 300}, {"dpi": 100})
    ]
    assert floors == [99, 99, 99, 95, 95]


@needs_ocr
@pytest.mark.parametrize("amount", ["0.00", "$0.00", "10,000.08"])
@pytest.mark.parametrize("size", [7, 8, 9])
def test_a_dotted_zero_reads_as_a_zero(amount, size):
    from generator.building.readback import SCALE, crop
    from generator.capture.raster import render

    sheet = Sheet(100, 40)
    sheet.mark("amount", amount, 10, 20, Style(MONO, size), "text")
    cut = crop(render(sheet, 72 * SCALE).pixels, sheet.marks[0].rect.quad)
    assert ocr.read_line(cut).text == ocr.read_amount(cut).text == amount
