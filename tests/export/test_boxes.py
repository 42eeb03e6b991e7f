"""FUNSD and COCO, checked against the exported pixels and against another reader of the PDFs."""

import json
import re
import shutil
import weakref

import numpy as np
import pymupdf
import pytest
from PIL import Image
from scipy.ndimage import label

import generator
from generator.capture.condition_names import BASES, MODIFIERS
from generator.core.geometry import Rect
from generator.export import pictures
from generator.export.funsd import Funsd
from generator.pdf.colourless import grey_if_colourless

CONDITIONS = [
    "clean",
    "clean+rotate90",
    "clean+hand+struck+rotate180",
    "scan+highlight+stamp+turn90",
    "photocopy+holes+turn180",
    "fax+turn270",
    "photo+stain",
    "ocr-layer+hide+rotate270",
    "clean+live-fields+locked",
    "clean+bad-text+overprint",
    "screenshot+png",
    "photo+crop+jpeg",
    "fax+cut-off+tiff",
]


@pytest.fixture(scope="module")
def twins(build):
    recipe = {"forms": ["1099-int"], "layouts": ["builtin"], "corrections": 0, "hard": 0}
    folder = build(count=len(CONDITIONS), conditions=CONDITIONS, twins=True, money="text", **recipe)
    return generator.open_corpus(folder)


def funsd_page(folder, key, page):
    name = f"{key.id}-{page.number}"
    text = (folder / key.split / "annotations" / f"{name}.json").read_text("ascii")
    return json.loads(text)["form"], Image.open(folder / key.split / "images" / f"{name}.png")


def spill(image, boxes, shift=0):
    """The share of the boxes' ink that lies just outside them, and the least ink in any."""
    pixels, inside, outside = np.asarray(image.convert("L"), int), [], 0
    for left, top, right, bottom in np.asarray(boxes) + shift:
        near = pixels[top - 2 : bottom + 2, left - 2 : right + 2]
        ink = near < 0.6 * np.percentile(near, 90)
        inside.append(ink[2:-2, 2:-2].sum())
        strokes, _ = label(ink)  # a neighbour's ink is joined to none in the box
        outside += (ink & np.isin(strokes, strokes[2:-2, 2:-2])).sum() - inside[-1]
    return outside / sum(inside), min(inside)


def assert_enclosed(image, boxes):
    outside, least = spill(image, boxes)
    assert outside < 0.03  # the upright box of a slanting line may cut its neighbour
    assert least > 0
    assert min(spill(image, boxes, shift)[0] for shift in (-3, 3)) > 0.05


def test_the_conditions_here_are_all_that_there_are(twins):
    parts = {part for name in twins.manifest.counts.conditions for part in name.split("+")}
    assert parts == {*BASES, *MODIFIERS}


def test_funsd_boxes_enclose_their_ink_under_every_condition(twins, exported):
    for document in twins:
        form, image = funsd_page(exported(twins, "funsd"), document.key, document.key.pages[0])
        for kind in ("answer", "question"):
            items = [item for item in form if item["label"] == kind]
            assert_enclosed(image, [word["box"] for item in items for word in item["words"]])


def test_coco_boxes_enclose_their_ink_under_every_condition(twins, exported):
    checked = 0
    for file in exported(twins, "coco").glob("*/annotations.json"):
        coco = json.loads(file.read_text("ascii"))
        for about in coco["images"]:
            own = [a for a in coco["annotations"] if a["image_id"] == about["id"] and a["field"]]
            if about["condition"].startswith("photo+"):
                # In a block of steeply slanting lines, each upright box cuts its neighbours' ink.
                own = [a for a in own if not a["field"].startswith("issuer.")]
            boxes = [(x, y, x + w, y + h) for x, y, w, h in (a["bbox"] for a in own)]
            assert_enclosed(Image.open(file.parent / "images" / about["file_name"]), boxes)
            checked += 1
    assert checked == len(CONDITIONS)


def as_format_1(corpus, folder):
    """A copy without the gaps, blocks and captions, which format 1 did not record."""
    shutil.copytree(corpus.root, folder)
    (folder / "SHA256SUMS").unlink()
    for file in [folder / "keys.jsonl", *folder.glob("layouts/*/*.json")]:
        file.write_bytes(re.sub(rb',"(gaps|blocks)":[^}]*', b"", file.read_bytes()))
    return generator.open_corpus(folder)


def test_handwritten_words_each_have_a_box_around_their_own_ink(twins, exported):
    [document] = [each for each in twins if "hand" in each.key.condition]
    form, image = funsd_page(exported(twins, "funsd", dpi=300), document.key, document.key.pages[0])
    answers = [item for item in form if item["label"] == "answer" and len(item["words"]) > 1]
    assert len(answers) > 2
    pixels = np.asarray(image.convert("L"))
    for left, top, right, bottom in (word["box"] for item in answers for word in item["words"]):
        inked = (pixels[top:bottom, left - 4 : right + 4] < 200).any(axis=0)
        assert inked[4:7].any() and inked[-7:-4].any()
        assert not inked[-3:].any()  # the page is upside down, and a comma may follow a word


@pytest.mark.parametrize(("dpi", "format"), [(150, 2), (60, 2), (150, 1)])
def test_values_are_cut_into_words_where_mupdf_has_them(twins, exported, dpi, format, tmp_path):
    twins = twins if format > 1 else as_format_1(twins, tmp_path / "old")
    [clean] = twins.filter(condition="clean")
    theirs = pymupdf.open(stream=clean.pdf())[0].get_text("words")
    # A pen sets its own words, and a crop's flat page starts at its own corner.
    for key in (each.key for each in twins if not re.search("hand|crop", each.key.condition)):
        page = key.pages[0]
        form, image = funsd_page(
            exported(twins, "funsd", **{"dpi": dpi} if dpi < 150 else {}), key, page
        )
        scale = image.width / page.width
        for word in (w for item in form if item["label"] == "answer" for w in item["words"]):
            left, top, right, bottom = (edge / scale for edge in word["box"])
            flat = Rect.around(
                map(page.warp.invert if page.warp else tuple, Rect(left, top, right, bottom).quad)
            )
            assert any(
                text in (word["text"], word["text"] + ",")
                and y0 < (flat.top + flat.bottom) / 2 < y1
                and abs(x0 - flat.left) < 3
                and abs(x1 - flat.right) < (3 if text == word["text"] else 5)
                for x0, y0, x1, y1, text, *_ in theirs
            ), (key.condition, word)


def test_funsd_holds_every_word_once_in_sound_boxes(mixed, exported):
    folder = exported(mixed, "funsd", dpi=72)
    assert len(list(folder.glob("*/images/*"))) == mixed.manifest.counts.pages
    for document in mixed:
        key = document.key
        for page, geometry in zip(key.pages, document.geometry(), strict=True):
            form, image = funsd_page(folder, key, page)
            assert [item["id"] for item in form] == list(range(len(form)))
            words = [word for item in form for word in item["words"]]
            for left, top, right, bottom in (each["box"] for each in form + words):
                assert 0 <= left < right <= image.width
                assert 0 <= top < bottom <= image.height
            hidden = key.capture.get("hidden", ())
            marks = [
                (n, m) for n, m in key.named_marks() if m.page == page.number and n not in hidden
            ]
            printed = [word.text for word in geometry.words] + [mark.text for _, mark in marks]
            printed += [key.capture["stamp"]["text"]] if "stamp" in key.capture else []
            assert sorted(" ".join(w["text"] for w in words).split()) == sorted(
                " ".join(printed).split()
            )
            answered = {item["field"] for item in form if item["label"] == "answer"}
            assert answered == {name for name, _ in marks} & key.fields.keys()


def assert_linked_to_own_captions(corpus, folder):
    linked = 0
    for key in (document.key for document in corpus):
        form, _ = funsd_page(folder, key, key.pages[0])
        for item in (item for item in form if item["label"] == "answer"):
            field = key.fields[item["field"]]
            for question, answer in item["linking"]:
                assert (form[question]["label"], answer) == ("question", item["id"])
                assert [question, answer] in form[question]["linking"]
            if field.type == "money" and field.box:
                [[question, _]] = item["linking"]
                assert form[question]["words"][0]["text"] == field.box, item
                linked += 1
    assert linked > 40


@pytest.mark.parametrize(("templates", "format"), [("builtin", 2), ("official", 2), ("builtin", 1)])
def test_each_amount_is_linked_to_the_caption_with_its_box_number(
    build, exported, request, templates, format, tmp_path
):
    if templates == "official":
        request.getfixturevalue("mirror")
    forms = ["w-2", "w-2g", "1098", "1098-e", "1099-b", "1099-div", "1099-int", "1099-misc"]
    corpus = generator.open_corpus(build(forms=forms, templates=templates, layouts=[templates]))
    corpus = corpus if format > 1 else as_format_1(corpus, tmp_path / "old")
    assert_linked_to_own_captions(corpus, exported(corpus, "funsd", dpi=50))


def test_a_caption_that_names_no_block_is_reported_as_damage(twins, tmp_path):
    copy = shutil.copytree(twins.root, tmp_path / "corpus")
    for file in copy.glob("layouts/*/*.json"):
        file.write_bytes(file.read_bytes().replace(b'"captions":[[', b'"captions":[[999'))
    with pytest.raises(generator.GenCorpusError, match=r"damaged: layouts/.*Rebuild"):
        generator.export_corpus(copy, "funsd", tmp_path / "out", jobs=1, dpi=20)


@pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")
def test_pycocotools_loads_it_and_gives_its_own_boxes_full_marks(mixed, exported):
    coco_module = pytest.importorskip("pycocotools.coco")
    from pycocotools.cocoeval import COCOeval

    folder, keys, pages = exported(mixed, "coco", dpi=72), {d.id: d.key for d in mixed}, 0
    for split in mixed.manifest.counts.splits:
        coco = coco_module.COCO(folder / split / "annotations.json")
        assert len(coco.anns) == len(coco.dataset["annotations"])
        for about in coco.imgs.values():
            pages += 1
            if about["form"] == "none":
                assert not any(one["field"] for one in coco.imgToAnns[about["id"]])
                continue
            key = keys[about["document"]]
            image = Image.open(folder / split / "images" / about["file_name"])
            assert (key.split, image.size) == (split, (about["width"], about["height"]))
            found = [one for one in coco.imgToAnns[about["id"]] if one["field"] in key.fields]
            marks = [
                (name, field.type, mark)
                for name, field in key.fields.items()
                for mark in field.marks
                if mark.page == about["page"] and not field.unreadable
            ]
            for one, (name, kind, mark) in zip(found, marks, strict=True):
                assert (one["field"], one["text"]) == (name, mark.text)
                assert coco.cats[one["category_id"]]["name"] == kind
                assert one["segmentation"][0] == pytest.approx(np.ravel(mark.quad), abs=1)
                mask, (x, y, width, height) = coco.annToMask(one), one["bbox"]
                assert mask[y : y + height, x : x + width].sum() == mask.sum()
                assert mask.sum() == pytest.approx(one["area"], rel=0.3)
    assert pages == mixed.manifest.counts.pages

    def precision(shift):
        found = [
            {**one, "score": 1, "bbox": list(np.add(one["bbox"], [0, shift, 0, 0]))}
            for one in coco.anns.values()
            if one["field"]
        ]
        judge = COCOeval(coco, coco.loadRes(found), "bbox")
        judge.params.catIds = sorted({one["category_id"] for one in found})
        judge.evaluate(), judge.accumulate(), judge.summarize()
        return judge.stats[0]

    assert precision(0) == pytest.approx(1)
    assert precision(5) < 0.3


def test_a_picture_is_let_go_before_the_next_is_drawn(mixed, monkeypatch):
    """At 600 dpi, two of them would take most of a worker's memory."""
    alive = []

    def drawn(*_):
        while True:
            assert not any(reference() is not None for reference in alive)
            yield remembered(np.zeros((4, 4), np.uint8))

    def remembered(pixels):
        alive.append(weakref.ref(pixels))
        return pixels

    monkeypatch.setattr(pictures, "displayed_pages", drawn)
    funsd = Funsd(mixed.root, list(mixed.manifest.counts.splits), 72)
    file = max(funsd.files(), key=lambda file: len(file.pages()))
    assert len(list(funsd.convert(file))) == 2 * len(alive) > 2


@pytest.mark.parametrize("row", [0, 199])
def test_one_coloured_pixel_keeps_a_page_in_colour(row):
    pixels = np.full((200, 10, 3), 90, np.uint8)
    assert grey_if_colourless(pixels).shape == (200, 10)
    pixels[row, 3, 2] = 91
    assert grey_if_colourless(pixels) is pixels
