"""Sheets that only say what a picture shows. They are keyed like any other, and never drawn."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from generator.core.geometry import Rect
from generator.core.keys import Caption, Geometry, Word
from generator.layout.sheet import PlacedMark, Sheet


def blocks_of(geometry: Geometry) -> list[list[Word]]:
    bounds = [*(geometry.blocks or [0]), len(geometry.words)]
    return [geometry.words[start:end] for start, end in pairwise(bounds)]


def bare_sheet(
    whole: Sheet,
    geometry: Geometry,
    marks: Iterable[PlacedMark],
    keeps_word: Callable[[Rect], bool] = lambda rect: True,
    keeps_box: Callable[[Rect], bool] = lambda rect: True,
) -> Sheet:
    """With the chosen words and boxes of the whole sheet's geometry, and their captions."""
    sheet = Sheet(geometry.width, geometry.height)
    sheet.marks, sheet.offset = list(marks), whole.offset
    sheet.regions = list(geometry.regions)
    sheet.signs = [sign for sign in whole.signs if keeps_word(sign.rect)]
    blocks, boxes = {}, {}  # from old numbers to new
    for number, block in enumerate(blocks_of(geometry)):
        if words := [word for word in block if keeps_word(word.rect)]:
            blocks[number] = len(sheet.blocks)
            add_block(sheet, words)
    for number, box in enumerate(geometry.boxes):
        if keeps_box(box.rect):
            boxes[number] = len(sheet.boxes)
            sheet.boxes.append(box)
    sheet.captions += [
        Caption(blocks[each.block], boxes[each.box], each.field)
        for each in geometry.captions
        if each.block in blocks and each.box in boxes
    ]
    return sheet


def add_block(sheet: Sheet, words: Iterable[Word]) -> None:
    sheet.blocks.append(len(sheet.words))
    sheet.words += words
