"""How far a page's own text can be trusted to hold all that the page shows."""

import re
from dataclasses import dataclass

from generator.core.values import MONEY_LIKE
from generator.fidelity_check.report import TextRating
from generator.fidelity_check.source_page import SourcePage

NO_TEXT = "no text"
SCAN = "text over an image"
NO_MONEY = "a form with no money"
FUSED = "fused words"
BROKEN = "broken glyphs"
MISMATCHED = "text that differs from the print"

_SCAN_SHARE = 0.5
_LOGO_SHARE = 0.03
_FUSED_SHARE = 0.02
_BROKEN_SHARE = 0.005
_AMOUNT = re.compile(r"(?<![\d,])" + MONEY_LIKE.pattern)
_FORM = re.compile(r"\bOMB No|\bForm\s(?:W-?\d|\d{4})|\$[ \t\r]*$", re.MULTILINE)
_FUSED = re.compile(r"[A-Za-z]{23,}|\d\.\d\d[\d,]{1,20}\.\d\d(?!\d)")
_BROKEN = re.compile(
    r"[\ufffd\ue000-\uf8ff\x00-\x08\x0e-\x1f\x7f-\x9f]|\(cid:\d+\)|â€|Ã[\xa0-\xbf]"
)
# An amount or a date with other characters for its digits. X, # and MM/DD/YYYY are a form's own.
_NO_DIGIT = r"[^\s\d.,/$#*_•xX-]"
_GARBLED_DIGITS = re.compile(
    rf"(?<![^\s$(-])(?:{_NO_DIGIT}{{1,3}}(?:,{_NO_DIGIT}{{3}})+\.{_NO_DIGIT}{{2}}"
    rf"|(?!(?i:mm/dd|dd/mm)){_NO_DIGIT}{{2}}/{_NO_DIGIT}{{2}}/{_NO_DIGIT}{{4}}(?<![a-z]{{4}}))(?![^\s)])"
)
_LATIN_WORD = re.compile(r"[A-Za-z]{4,}")
_VOWEL = re.compile(r"[aeiouy]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class PageRating:
    faults: tuple[str, ...]
    may_hide_words: bool
    may_hide_numbers: bool
    words: int
    amounts: int
    fused_words: int
    broken_glyphs: int


def rate_pages(pages: list[SourcePage]) -> list[PageRating]:
    any_money = any(_AMOUNT.search(page.text) for page in pages)
    return [_rate_page(page, any_money) for page in pages]


def _rate_page(page: SourcePage, any_money: bool) -> PageRating:
    text = page.text
    words, amounts, fused = len(text.split()), *(len(p.findall(text)) for p in (_AMOUNT, _FUSED))
    broken = len(_BROKEN.findall(text))
    # A page with outlines and one stray amount, such as a limit in the instructions, still lacks
    # its money. A page of plain instructions is fine if another page has amounts as text.
    moneyless = not any_money or (page.outlines and amounts <= 1)
    tests = {
        NO_TEXT: not words and (page.outlines or page.image_share > 0 or not page.picture),
        SCAN: words > 0 and page.image_share >= _SCAN_SHARE,
        NO_MONEY: moneyless and _FORM.search(text) is not None,
        FUSED: fused > _FUSED_SHARE * words,
        BROKEN: broken > _BROKEN_SHARE * len(text) or _is_scrambled(text),
    }
    faults = tuple(fault for fault, found in tests.items() if found)
    opaque = page.outlines or page.image_share > _LOGO_SHARE or broken > 0
    opaque = opaque or NO_TEXT in faults or BROKEN in faults
    return PageRating(
        faults,
        may_hide_words=opaque or page.image_share > 0,
        may_hide_numbers=opaque or NO_MONEY in faults,
        words=words,
        amounts=amounts,
        fused_words=fused,
        broken_glyphs=broken,
    )


def _is_scrambled(text: str) -> bool:
    """A font without a character map yields letters, but not words or numbers."""
    if _GARBLED_DIGITS.search(text):
        return True
    words = _LATIN_WORD.findall(text)
    return len(words) >= 20 and sum(not _VOWEL.search(word) for word in words) > 0.3 * len(words)


def rate_source(pages: list[PageRating]) -> TextRating:
    faults = list(dict.fromkeys(fault for page in pages for fault in page.faults))
    words = sum(page.words for page in pages)
    return TextRating(
        "none" if not words else "poor" if faults else "good",
        faults if words else [NO_TEXT],
        words,
        sum(page.amounts for page in pages),
        sum(page.fused_words for page in pages),
        sum(page.broken_glyphs for page in pages),
    )
