"""`coco`: each line of print as an object, with its box, its quad and its text."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import count
from pathlib import Path

import msgspec

from generator.core.geometry import Quad
from generator.core.keys import Page
from generator.export.format import SCRATCH, File, Format, Output, ascii_json
from generator.export.page_content import legible_marks, stamps, static_phrases
from generator.export.pictures import Picture, from_pictures, image_file
from generator.pdf.phrases import Phrase

# Numbered from 1 in this order in every export, so that one corpus can test what another trained.
CATEGORIES = {
    **dict.fromkeys(("money", "date", "year", "number", "identifier", "text", "checkbox"), "field"),
    **dict.fromkeys(("distractor", "static"), "other"),
}
_IDS = {name: number for number, name in enumerate(CATEGORIES, 1)}
_encode = msgspec.json.Encoder().encode


def _annotation(picture: Picture, category: str, quad: Quad, text: str, field: str | None) -> bytes:
    left, top, right, bottom = picture.box(quad)
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = corners = picture.corners(quad)
    annotation = {
        "category_id": _IDS[category],
        "bbox": (left, top, right - left, bottom - top),
        "area": round(abs((cx - ax) * (dy - by) - (cy - ay) * (dx - bx)) / 2, 2),
        "iscrowd": 0,
        "segmentation": [[round(along, 2) for corner in corners for along in corner]],
        "text": text,
        "field": field,
    }
    return _encode(annotation)


class Coco(Format):
    has_images = True

    @cached_property
    def _static(self) -> Callable[[Page], list[Phrase]]:
        return static_phrases(self.corpus)

    def _annotations(self, picture: Picture) -> Iterator[bytes]:
        key, page, _ = picture
        for name, mark in legible_marks(key, page):
            category = key.fields[name].type if name in key.fields else "distractor"
            yield _annotation(picture, category, mark.quad, mark.text, name)
        for phrase in (*self._static(page), *stamps(key, page)):
            yield _annotation(picture, "static", page.quad(phrase.rect), phrase.text, None)

    def _page(self, file: File, picture: Picture) -> Iterator[Output]:
        (key, page, _), (name, data) = picture, image_file(picture)
        name = file.subfolder + name
        yield Output(f"{file.split}/images/{name}", data)
        width, height = picture.size
        about = {"file_name": name, "width": width, "height": height}
        about |= {"document": key.id, "page": page.number, "form": key.form}
        about |= {"layout": key.layout, "condition": key.condition}
        # Ids are added in `finish`, which sees every page. Encoded JSON has no tab in it.
        row = b"\t".join([_encode(about), *self._annotations(picture)]) + b"\n"
        yield Output(file.split + SCRATCH, row, is_row=True)

    def convert(self, file: File) -> Iterator[Output]:
        return from_pictures(partial(self._page, file), file, self.read(file.path), self.dpi)

    def _pieces(self, pages: Path) -> Iterator[bytes]:
        source = f"Synthetic US tax documents: gen-corpus {self.corpus.manifest.corpus_id}"
        categories = [{"id": _IDS[n], "name": n, "supercategory": s} for n, s in CATEGORIES.items()]
        head = {"info": {"description": source}, "licenses": [], "categories": categories}
        yield _encode(head)[:-1] + b',"images":['
        with pages.open("rb") as rows:
            for image, row in enumerate(rows, 1):
                about = row.rstrip().partition(b"\t")[0]
                yield b'%b\n{"id":%d,%b' % (b"," * (image > 1), image, about[1:])
            yield b'],"annotations":['
            rows.seek(0)
            ids = count(1)
            for image, row in enumerate(rows, 1):
                yield b"".join(
                    b'%b\n{"id":%d,"image_id":%d,%b' % (b"," * (number > 1), number, image, one[1:])
                    for one, number in zip(row.rstrip().split(b"\t")[1:], ids, strict=False)
                )
        yield b"]}\n"

    def finish(self, folder: Path) -> Iterator[Output]:
        for split in self.splits:
            for piece in self._pieces(folder / (split + SCRATCH)):
                # pycocotools opens the file in the system's encoding.
                yield Output(f"{split}/annotations.json", ascii_json(piece), is_row=True)
