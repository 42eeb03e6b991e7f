"""Grouping the words of a page that we did not draw into blocks. Distances are in points."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from generator.core.geometry import Rect, around
from generator.core.keys import Geometry, Word
from generator.layout.nearness import holds
from generator.pdf.phrases import Phrase, paragraphs

_TEXT_KINDS = ("paragraph", "heading", "title")


def _is_one_word(before: Word, after: Word) -> bool:
    first, second, text = before.rect, after.rect, before.text + after.text
    if text.isdecimal() and first.height > 10:
        return abs(second.top - first.top) < 2 and -2 < second.left - first.right < first.height / 2
    if before.text.isdecimal() and len(after.text) == 1 and after.text.islower():
        return abs(second.bottom - first.bottom) < 1 and -1 < second.left - first.right < 1.5
    is_narrow = len(after.text) == 1 and first.width < 5 and text.isalpha()
    return is_narrow and abs(second.left - first.left) < 1 and -1 < second.top - first.bottom < 3


def whole_words(words: Iterable[Word]) -> list[Word]:
    """Joins words that a blank sets in pieces: a large year, `14a`, or `Code` down a column."""
    whole: list[Word] = []
    for word in words:
        if whole and len(word.text) < 3 and _is_one_word(whole[-1], word):
            text, rect = whole.pop()
            word = Word(text + word.text, around([rect, word.rect]))
        whole.append(word)
    return whole


def is_ornament(word: Word) -> bool:
    """Leader dots and braces guide the eye, and are not read."""
    return not word.text.strip(".{}")


def _runs_on(upper: Rect, lower: Rect, first: Word) -> bool:
    """Whether two paragraphs are one sentence, which the blank has set line by line."""
    is_lower_case = len(first.text) > 1 and first.text.isalpha() and first.text.islower()
    return is_lower_case and abs(lower.left - upper.left) < 3 and -2 < lower.top - upper.bottom < 6


def _stays_in(marked: Sequence[Rect], current: int, word: Word) -> bool:
    """Text that follows on a paragraph's short last line lies in both rectangles."""
    own, *following = marked[current : current + 2]
    is_in_next = any(own.contains(each, 1) and holds(each, word.rect) for each in following)
    return holds(own, word.rect) and not is_in_next


def _marked_starts(words: Sequence[Word], marked: Sequence[Rect]) -> Iterator[int]:
    """Where each of the paragraphs that the PDF marks begins. Other words go by their places."""
    current: int | None = None
    for at, word in enumerate(words):
        if current is not None and _stays_in(marked, current, word):
            continue
        after = 0 if current is None else current + 1
        numbers = (*range(after, len(marked)), *range(after))
        found = next((n for n in numbers if holds(marked[n], word.rect)), None)
        if found is None:
            is_new = not at or current is not None or len(paragraphs(words[at - 1 : at + 1])) > 1
        else:
            is_new = current is None or not _runs_on(marked[current], marked[found], word)
        if is_new:
            yield at
        current = found


def _marked_blocks(words: Sequence[Word], marked: Sequence[Rect]) -> Iterator[Phrase]:
    """The leader dots and the dollar sign after a caption are a block of their own."""
    for start, end in pairwise([*_marked_starts(words, marked), len(words)]):
        last = end
        while last > start and (is_ornament(words[last - 1]) or words[last - 1].text == "$"):
            last -= 1
        yield from (Phrase.of(part) for part in (words[start:last], words[last:end]) if part)


def found_blocks(geometry: Geometry) -> list[Phrase]:
    """A tagged PDF says which words belong together. On any other page, their places do."""
    words = whole_words(geometry.words)
    if not any(region.kind == "paragraph" for region in geometry.regions):
        return paragraphs(words)
    marked = [region.rect for region in geometry.regions if region.kind in _TEXT_KINDS]
    return list(_marked_blocks(words, marked))
