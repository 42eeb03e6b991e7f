"""Draws the pictures of docs/reference/capture.md, from built-in layouts."""

import subprocess
import tempfile
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageDraw, ImageFont
from timing import GEN_CORPUS

from generator.core.geometry import Rect
from generator.store.folder import CorpusFolder

IMAGES = Path(__file__).parents[1] / "docs" / "images"
BASES = ["scan", "photocopy", "fax", "photo"]
MODIFIED = ["scan+hand+struck", "scan+highlight+stain+hide", "fax+stamp+holes", "photo+hand+stamp"]
FRAMED = ["screenshot", "photo+crop", "scan+cut-off", "screenshot+crop"]


def twins(folder, conditions, strength, layout="builtin"):
    """The first page of one statement under each condition, with its key."""
    recipe = folder / "recipe.toml"
    recipe.write_text(
        f'seed = 8\ncount = {len(conditions)}\nforms = ["w-2"]\nlayouts = ["{layout}"]\n'
        f"hard = 0\ntwins = true\nconditions = {conditions}\n"
        f"[capture]\nstrength = {strength}\ncolour = true"
    )
    command = ["--recipe", recipe, "--force", "--out", folder / "corpus"]
    subprocess.run([*GEN_CORPUS, *command], check=True)
    corpus = CorpusFolder(folder / "corpus")
    keys = corpus.keys()
    return [(key, pdfium.PdfDocument(corpus.file(key.path).read_bytes())[0]) for key in keys]


def view(page, area, scale):
    return page.render(scale=scale).to_pil().crop([round(side * scale) for side in area])


def save(name, tiles, columns):
    """`tiles` are (caption, picture)."""
    width = max(picture.width for _, picture in tiles) + 8
    height = max(picture.height for _, picture in tiles) + 30
    sheet = Image.new("RGB", (width * columns, height * len(tiles) // columns), "#dde1e6")
    for number, (caption, picture) in enumerate(tiles):
        x, y = number % columns * width + 4, number // columns * height + 4
        ImageDraw.Draw(sheet).text((x, y), caption, "black", ImageFont.load_default(16))
        sheet.paste(picture, (x, y + 22))
    sheet.save(IMAGES / name, quality=72, optimize=True)


def close_up(key, page):
    x, y, *_ = Rect.around(key.fields["wages"].marks[0].quad)
    caption = f"{key.condition}, strength {key.capture['strength']:g}"
    return caption, view(page, (x - 72, y - 22, x + 48, y + 38), 2.5)


def fitted(page, width, height):
    scale = min(width / page.get_width(), height / page.get_height())
    return page.render(scale=2 * scale).to_pil().reduce(2)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        usual, most = (twins(Path(scratch), BASES, strength) for strength in (0.5, 1))
        modified = twins(Path(scratch), MODIFIED, 0.5)
        framed = twins(Path(scratch), FRAMED, 0.5, "payroll-4up")
    whole = [(key.condition, view(page, (0, 0, *page.get_size()), 0.49)) for key, page in usual]
    save("capture-conditions.jpg", whole, 4)
    save("capture-strength.jpg", [close_up(*each) for each in usual + most], 4)
    tops = [(key.condition, view(page, (0, 0, 612, 560), 1)) for key, page in modified]
    save("capture-modifiers.jpg", tops, 2)
    save("capture-framing.jpg", [(k.condition, fitted(p, 330, 520)) for k, p in framed], 4)


if __name__ == "__main__":
    main()
