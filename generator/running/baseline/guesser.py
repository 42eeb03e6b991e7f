"""A baseline that answers questions without reading. What it gets right, a corpus gives away."""

import re
from collections.abc import Sequence
from pathlib import Path

from generator.core.values import MONEY_LIKE
from generator.pdf.reader import open_pdf, page_words

_ASKS_WHETHER = re.compile(r"(?:^|[.?] |, )(?:is|did|does|do) (?:the|any|it) ", re.IGNORECASE)
_ASKS_FOR_A_FILE = re.compile(r"\bWhich (?:document|file)\b")
_FIRST_OF_TWO = re.compile(r": (.+?) or |(?:^|\. )([^.]+?\.?) and .+ each sent")
_NAMES_NO_FORM = re.compile(r"was reported for|tax forms for")


def _largest_figure(paths: Sequence[Path]) -> str:
    """Of all that the files' text layers hold, under whatever caption."""
    figures = ["0.00"]
    for path in paths:
        with open_pdf(path) as document:
            for page in document:
                figures += MONEY_LIKE.findall(" ".join(word.text for word in page_words(page)))
    return max(figures, key=lambda figure: float(figure.replace(",", "")))


def guess(question: str, paths: Sequence[Path]) -> dict[str, str | None]:
    answer: str | None
    if _ASKS_FOR_A_FILE.search(question):
        answer = paths[0].name
    elif _ASKS_WHETHER.search(question):
        answer = "yes"
    elif named := _FIRST_OF_TWO.search(question):
        answer = named[1] or named[2]
    elif _NAMES_NO_FORM.search(question):
        answer = None
    elif "0 if" in question:
        answer = "0"
    else:
        answer = _largest_figure(paths)
    return {"answer": answer}
