"""A page's words are its runs of characters that lie close together."""

import random

import pymupdf

from generator.core.geometry import Rect, around
from generator.pdf.reader import open_pdf, page_words


def words_letter_by_letter(page, blanks):
    layer, height, words, in_word = page.get_textpage(), page.get_height(), [], False
    for at in range(layer.count_chars()):
        letter = layer.get_text_range(at, 1).replace("\ufffe", "-").replace("\x02", "-")
        if letter.isspace() or letter in blanks:
            in_word = False
            continue
        left, bottom, right, top = layer.get_charbox(at)
        rect = Rect(left, height - top, right, height - bottom)
        if in_word and words[-1][1].inset(-5).overlaps(rect):
            text, before = words.pop()
            letter, rect = text + letter, around([before, rect])
        words.append((letter, rect))
        in_word = True
    return [(text, rect.rounded()) for text, rect in words]


def test_words_are_as_when_they_are_joined_letter_by_letter():
    chance, pdf = random.Random(5), pymupdf.open()
    for _ in range(10):
        page = pdf.new_page()
        for _ in range(40):
            text = "".join(chance.choices("ab1.,é-_  ", k=chance.randint(1, 12)))
            place = chance.uniform(0, 300), chance.uniform(50, 300)
            page.insert_text(place, text, fontsize=chance.choice([6, 10, 40]))
    with open_pdf(pdf.tobytes()) as document:
        for page in document:
            assert page_words(page, "_") == words_letter_by_letter(page, "_") != []
