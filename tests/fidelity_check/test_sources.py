import json
import zlib

import numpy as np
import pypdf
import pypdfium2 as pdfium
import pytest
from click.testing import CliRunner
from PIL import Image
from reportlab.lib.utils import ImageReader

from generator.cli.main import main
from generator.core.errors import InputError
from generator.core.stream import Stream
from generator.fidelity_check import fidelity, sources
from generator.pdf import ocr
from tests.needs import needs_ocr

LINES = ("Harbor Savings Bank", "Interest income 1,924.90", "Account 4471-209981")


def picture(file):
    return pdfium.PdfDocument(file)[0].render(2.5, grayscale=True).to_pil()


def command(*arguments):
    return CliRunner().invoke(main, ["fidelity", "--jobs", "1", *map(str, arguments)])


def test_what_is_typed_into_a_form_is_in_the_source(pdf, verdict):
    form = pdf("Wages", draw=lambda c: c.acroForm.textfield(name="w", value="310.25", x=99, y=99))
    assert [verdict(form, value) for value in (310.25, 310.26)] == ["supported", "invented"]


def test_ink_that_is_not_text_stops_an_accusation(pdf, verdict):
    def scribble(canvas):
        path = canvas.beginPath()
        path.moveTo(0, 0)
        for x in range(30):
            path.lineTo(x, x % 2 * 9)
        canvas.drawPath(path, fill=1)

    def image(side):
        return lambda c: c.drawImage(ImageReader(Image.new("L", (9, 9))), 200, 0, side, side)

    def furniture(canvas):
        canvas.roundRect(5, 5, 50, 50, 4)
        canvas.grid(range(0, 300, 10), range(0, 90, 10))

    def verdicts(draw):
        return [verdict(pdf(*LINES, draw=draw), value) for value in (55.5, "Acme")]

    assert verdicts(furniture) == ["invented", "invented"]
    assert verdicts(image(20)) == ["invented", "unverifiable"]
    assert verdicts(image(150)) == verdicts(scribble) == ["unverifiable", "unverifiable"]


@needs_ocr
def test_an_image_is_read_by_ocr_even_on_its_side(pdf, check, tmp_path):
    photo = tmp_path / "photo.PNG"
    picture(pdf(*LINES)).rotate(90, expand=True).save(photo)
    output = {"bank": "Harbor Savings Bank", "interest": 1924.9, "tax": 462.17}
    blind = check(photo, output)
    assert (blind.counts.unverifiable, blind.unread_pages) == (3, 1)
    report = check(photo, output, ocr=True)
    found = [(finding.verdict, finding.value) for finding in report.findings]
    assert found == [("invented", "462.17"), ("lost", "4471-209981")]


@pytest.mark.parametrize("mode", ["I;16", "RGBA", "CMYK"])
def test_ink_survives_any_pixel_format(tmp_path, mode):
    ink = np.eye(40, dtype=np.uint8)
    image = {
        "I;16": lambda: Image.fromarray(60_000 - ink.astype(np.uint16) * 50_000),
        "RGBA": lambda: Image.fromarray(ink[..., None] * np.uint8([0, 0, 0, 255])),
        "CMYK": lambda: Image.fromarray(255 - 255 * ink).convert("CMYK"),
    }[mode]()
    image.save(tmp_path / "fax.tif", save_all=True, append_images=[image])
    with sources.opened(tmp_path / "fax.tif") as pages:
        assert [((page.picture() < 128) == ink).all() for page in pages] == [True, True]


@needs_ocr
def test_crops_are_read_in_order_and_a_missing_extra_is_named(pdf, monkeypatch):
    page = np.asarray(picture(pdf(*LINES)).convert("RGB"))
    crops = [page[45 + 55 * n : 90 + 55 * n, 40:430] for n in range(3)]
    assert tuple(reading.text for reading in ocr.read_crops(crops)) == LINES
    monkeypatch.setattr(ocr, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install .*rapidocr"):
        fidelity("a.pdf", "a.json", ocr=True)


@pytest.mark.parametrize("text", ['n,sum\n5,924.90\n6,"1,200.00"', "n;sum\n5;924,90\n6;1.200,00"])
def test_csv_cells_stay_apart(tmp_path, check, text):
    (tmp_path / "table.csv").write_text(text)
    assert check(tmp_path / "table.csv", [5, 924.9, 1200]).counts.supported == 3


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"", "is empty"),
        ("a.pdf", b"<html>Sign in</html>", "is not a PDF"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0", "is not an image"),
        ("a.txt", "Total".encode("utf-16"), "not UTF-8"),
        ("a.docx", b"PK", "Convert it"),
    ],
)
def test_a_bad_source_is_named(tmp_path, check, name, content, message):
    (tmp_path / name).write_bytes(content)
    assert message in check(tmp_path / name, {}).error


@pytest.mark.parametrize(
    ("output", "message"),
    [(b'{"a": 5,}', "line 1, column"), (b"[" * 10**5, "nested"), (b"[" * 99 + b"]" * 99, "nested")],
    ids=range(3),
)
def test_a_bad_output_is_named(check, output, message):
    assert message in check("Total", output).error


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_PAGES", "MAX_CHARACTERS"])
def test_limits(pdf, check, monkeypatch, limit):
    monkeypatch.setattr(sources, limit, 0)
    for source in (pdf(*LINES), "Total 5.00\fTax 1.00"):
        assert "over the limit" in check(source, {}).error


def test_a_locked_pdf_and_a_huge_image_are_refused(pdf, check, tmp_path):
    assert "needs a password" in check(pdf(*LINES, encrypt="secret"), {}).error
    for side in (11_000, 20_000):
        (tmp_path / "huge.gif").write_bytes(
            b"GIF89a" + side.to_bytes(2, "little") * 2 + b"\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
        )
        assert "120 megapixels" in check(tmp_path / "huge.gif", {}).error


def test_damaged_files_each_get_a_report_or_a_reason(pdf, tmp_path):
    whole = {".pdf": pdf(*LINES).read_bytes()}
    for suffix in (".png", ".jpg", ".tif"):
        picture(pdf(*LINES)).resize((60, 30)).save(tmp_path / f"image{suffix}")
        whole[suffix] = (tmp_path / f"image{suffix}").read_bytes()
    (folder := tmp_path / "damaged").mkdir()
    stream = Stream.of("damage")
    for number, suffix in enumerate(list(whole) * 40):
        data = bytearray(whole[suffix])
        for _ in range(6):
            data[stream.below(min(len(data), 1500))] = stream.below(256)
        (folder / f"{number}{suffix}").write_bytes(data[: stream.between(1, 3 * len(data))])
        (folder / f"{number}.json").write_text("{}")
    errors = [one.error for one in fidelity(folder, folder, ocr=False, jobs=1).documents]
    assert len(errors) == 160 and None in errors and any(errors)
    assert all("damaged" in error or "limit" in error for error in errors if error)


def test_a_pdf_that_takes_too_long_is_given_up(pdf, tmp_path):
    writer = pypdf.PdfWriter(clone_from=pdf("x"))
    content = pypdf.generic.StreamObject()
    content.set_data(zlib.compress(b"0 0 m 1 1 l S\n" * 1_000_000))
    content[pypdf.generic.NameObject("/Filter")] = pypdf.generic.NameObject("/FlateDecode")
    writer.pages[0].replace_contents(content)
    writer.write(tmp_path / "slow.pdf")
    (tmp_path / "slow.json").write_text("{}")
    with pytest.raises(InputError, match=r"Timed out after 0\.3 s"):
        fidelity(tmp_path / "slow.pdf", tmp_path / "slow.json", timeout=0.3)


def test_the_command_gates_on_invention_and_keeps_values_private(pdf, tmp_path):
    source, output = pdf(*LINES), tmp_path / "out.json"
    output.write_text('{"interest": 1924.9, "tax": {"federal": 462.17}}', "utf-16")
    before = set(tmp_path.iterdir())
    for flags in ([], ["--json"]):
        result = command(source, output, *flags)
        assert result.exit_code == 1 and "tax.federal" in result.stdout
        assert "462.17" not in result.output and "209981" not in result.output
    result = command(source, output, "--ignore", "tax", "--show-values")
    assert result.exit_code == 0 and "4471-209981" in result.stdout
    assert set(tmp_path.iterdir()) == before


def test_folders_and_json_lines_pair_by_name(pdf, tmp_path):
    for name in ("A.pdf", "b.pdf", "c.pdf"):
        pdf(*LINES, name=name)
    (tmp_path / "b.pdf").write_text("broken")
    records = [{"id": name, "fields": {"x": 1924.9}, "seconds": 7.5} for name in ("a", "b.pdf")]
    (lines := tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, records)))
    result = command(tmp_path, lines, "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == 2
    assert (report["totals"]["supported"], report["totals"]["invented"]) == (1, 0)
    assert report["without_output"] == [str(tmp_path / "c.pdf")]
    assert fidelity(tmp_path / "A.pdf", lines).totals.supported == 1
    (tmp_path / "d.json").write_text("{}")
    assert "d.json has no source" in command(tmp_path, tmp_path).stderr


def test_a_source_of_another_kind_or_a_stray_output_costs_only_itself(pdf, tmp_path):
    pdf(*LINES, name="plain.pdf")
    for name in ("photo.heic", "plain.docx", "notes.xlsx"):
        (tmp_path / name).write_bytes(b"\0\0\0\x18ftypheic")
    for name in ("plain", "photo", "stray"):
        (tmp_path / f"{name}.json").write_text('{"interest": 1924.9}')
    result = command(tmp_path, tmp_path, "--no-ocr")
    assert result.exit_code == 2 and "1 checked, 2 unreadable, 0 without" in result.stdout
    assert "photo.heic is not a kind of source" in result.stdout
    assert "stray.json has no source" in result.stdout


def with_character_map(file, printed, text, turn=0):
    """The same ink, whose text has each of `text` for the character of `printed` in its place."""
    pairs = " ".join(f"<{ord(a):02x}> <{ord(b):04x}>" for a, b in zip(printed, text, strict=True))
    stream = pypdf.generic.StreamObject()
    stream.set_data(f"begincmap {len(text)} beginbfchar {pairs} endbfchar endcmap".encode())
    writer = pypdf.PdfWriter(clone_from=file)
    for font in writer.pages[0].rotate(turn)["/Resources"]["/Font"].values():
        font.get_object()[pypdf.generic.NameObject("/ToUnicode")] = writer._add_object(stream)
    writer.write(file)
    return file


@needs_ocr
@pytest.mark.parametrize(
    ("printed", "text", "turn"),
    [("0123456789", "7418529630", 0), ("0123456789", "qwxzkjvcmn", 90), ("Habor", "Tenam", 0)],
)
def test_text_that_differs_from_its_print_accuses_no_true_value(pdf, check, printed, text, turn):
    source = with_character_map(pdf(*LINES, "Fee 35.68"), printed, text, turn)
    output = {"bank": "Harbor Savings Bank", "interest": 1924.9, "fee": 35.68, "tax": 462.17}
    # Without OCR, only digits and capitals that are read as others of their kind give it away.
    assert bool(check(source, output).counts.invented) != text.isdigit()
    report = check(source, output, ocr=True)
    found = [(finding.verdict, finding.value) for finding in report.findings]
    assert found == [("invented", "462.17"), ("lost", "4471-209981")]
    assert report.text.faults == ["text that differs from the print"]


@needs_ocr
def test_text_that_agrees_with_its_print_needs_no_page_read_by_ocr(pdf, check):
    report = check(pdf(*LINES), {"interest": 1924.91}, ocr=True)
    assert (report.counts.invented, report.ocr_pages, report.text.grade) == (1, 0, "good")


def test_an_empty_json_lines_output_is_no_pass(pdf, tmp_path):
    (tmp_path / "output.jsonl").touch()
    with pytest.raises(InputError, match="is empty"):
        fidelity(pdf("Total 5.00"), tmp_path / "output.jsonl", ocr=False, jobs=1)


def test_a_pdf_that_shows_nothing_accuses_no_value(pdf, check):
    assert "blank or damaged" in check(pdf(), {"total": 5.0}).error
