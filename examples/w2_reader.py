"""Two ways to read boxes 1 to 6 of a W-2 from a PDF's text. The tutorial tests both.

    pip install pdfplumber
    gen-corpus run corpus examples/w2_reader.py:below_caption
    gen-corpus run corpus examples/w2_reader.py:same_box

Neither does OCR, so neither finds anything in a scan.
"""

import re
from collections.abc import Callable
from pathlib import Path

import pdfplumber
from pdfplumber.page import Page

Area = tuple[float, float, float, float]  # left, top, right and bottom, in points

# The names are this reader's own. The scorer matches them to the corpus's by their box numbers.
CAPTIONS = {
    "box_1": r"\b1\.? Wages, tips",
    "box_2": r"\b2\.? Fed(eral|\.)? income tax",
    "box_3": r"\b3\.? Soc(ial|\.) sec(urity|\.) wages",
    "box_4": r"\b4\.? Soc(ial|\.) sec(urity|\.) tax",
    "box_5": r"\b5\.? Medicare wages",
    "box_6": r"\b6\.? Medicare tax",
}
AMOUNT = re.compile(r"\$?\d[\d,]*\.\d\d")


def below_caption(path: Path) -> dict[str, str]:
    """The first attempt: an amount stands just below its caption, as on the IRS's own form."""

    def area(page: Page, caption: dict) -> Area:
        left, _, right, _ = ruled_box(page, caption)
        return left, caption["bottom"], right, caption["bottom"] + 30

    return read(path, area)


def same_box(path: Path) -> dict[str, str]:
    """The second attempt: an amount stands anywhere in the ruled box that holds its caption."""
    return read(path, ruled_box)


def read(path: Path, area_of: Callable[[Page, dict], Area]) -> dict[str, str]:
    """For each box, the topmost amount in the area that `area_of` gives for its caption."""
    found: dict[str, str] = {}
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            amounts = [word for word in page.extract_words() if AMOUNT.fullmatch(word["text"])]
            for name, pattern in CAPTIONS.items():
                # A sheet may hold several copies. The last caption is on one of them, and
                # not in a summary of pay above them.
                captions = page.search(pattern, case=False)
                if name in found or not captions:
                    continue
                area = area_of(page, captions[-1])
                if inside := [word for word in amounts if is_inside(word, area)]:
                    found[name] = min(inside, key=lambda word: word["top"])["text"]
    return found


def centre(thing: dict) -> tuple[float, float]:
    return (thing["x0"] + thing["x1"]) / 2, (thing["top"] + thing["bottom"]) / 2


def is_inside(word: dict, area: Area) -> bool:
    x, y = centre(word)
    left, top, right, bottom = area
    return left < x < right and top < y < bottom


def ruled_box(page: Page, caption: dict) -> Area:
    """The area between the nearest rules on the caption's four sides."""
    x, y = centre(caption)
    rules = [edge for edge in page.edges if edge.get("stroke")]  # and not the edges of a tint
    upright = [rule["x0"] for rule in rules if rule["top"] < y < rule["bottom"]]
    level = [rule["top"] for rule in rules if rule["x0"] < x < rule["x1"]]
    return (
        max((each for each in upright if each < x), default=0),
        max((each for each in level if each < y), default=0),
        min((each for each in upright if each > x), default=page.width),
        min((each for each in level if each > y), default=page.height),
    )
