"""Cutting a whole address into its parts.

Every part is a stretch of the given text, so a wrong character stays wrong. The key only says
where to cut a text that has no comma or line break there.
"""

import re
from collections.abc import Mapping

from generator.scoring.fields.abbreviations import shortened, state_code

MAX_LENGTH = 500  # a longer text is no address, and is left whole

_GAP = " \t\r\n,;|"
_BREAK = re.compile(r"\s*[\n,;|][\s,;|]*|\s+[/·•–—-]\s+")
_WORD = re.compile(r"[^\W_]+")
_PHONE = re.compile(
    r"(?:\b(?:tel|telephone|phone|ph)\b\.?(?: no\b\.?| number)?:? *)?"
    r"(?<![\w-])((?:\+?1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|(?:\+1)?\d{10})(?![\w-])",
    re.IGNORECASE,
)
_COUNTRY = re.compile(
    r"(?<![^\s,;|])(?:U\.?S\.?(?:A\.?)?|United States(?: of America)?)\Z", re.IGNORECASE
)
_ZIP = re.compile(r"(?<![\d-])\d{4,9}(?: ?[- ] ?\d{4})?\.?\Z")
_STREET_START = re.compile(r"\d|(?:P\.? ?O\.?|Post Office) ?Box\b", re.IGNORECASE)
_LONGEST_STATE = 3  # words
_LONGEST_NAME = 20


def split_address(text: str, right: Mapping[str, str]) -> dict[str, str]:
    """Those of name, street, city, state, zip, country and phone that the text holds.

    `right` has the key's name and city.
    """
    if len(text) > MAX_LENGTH:
        return {"street": text}
    parts = {}
    if phone := _PHONE.search(text):
        parts["phone"], text = phone[1], f"{text[: phone.start()]}\n{text[phone.end() :]}"
    text, place = _cut_place(text.strip(_GAP + "/·•–—-"))
    if place:
        text, place["city"] = _cut_city(text, right.get("city", ""))
    name, text = _cut_name(text, right.get("name", ""))
    parts |= {"name": name, "street": _BREAK.sub(", ", text), **place}
    return {part: piece.strip(_GAP) for part, piece in parts.items() if piece.strip(_GAP)}


def _cut(ending: re.Pattern[str], text: str) -> tuple[str, str]:
    found = ending.search(text)
    return (text[: found.start()].rstrip(_GAP), found[0]) if found else (text, "")


def _cut_place(text: str) -> tuple[str, dict[str, str]]:
    """The state, with its ZIP code and the country before or after that."""
    rest, country = _cut(_COUNTRY, text)
    rest, zip_code = _cut(_ZIP, rest)
    if not country:
        rest, country = _cut(_COUNTRY, rest)
    starts = [word.start() for word in re.finditer(r"[^\s,;|]+", rest)][-_LONGEST_STATE:]
    for start in starts:
        before, state = rest[:start], rest[start:]
        # With no ZIP code after it, the Ct of "12 Oak Ct" is not Connecticut.
        stands_apart = zip_code or before.rstrip(" ").endswith((",", "\n"))
        is_misread = len(zip_code) >= 5 and len(state) == 2 and state.isupper()
        if stands_apart and (state_code(state) or is_misread):
            return before.rstrip(_GAP), {"state": state, "zip": zip_code, "country": country}
    return text, {}


def _cut_name(text: str, right: str) -> tuple[str, str]:
    """Whatever stands before the street."""
    ends = [word.end() for word in re.finditer(r"[^\s,;|]+", text)][:_LONGEST_NAME]
    name = shortened("name", right)
    # The right name is passed over, since it may hold a number.
    known = max((end for end in ends if shortened("name", text[:end]) == name), default=0)
    after_breaks = [gap.end() for gap in _BREAK.finditer(text, known)]
    after_spaces = [gap.end() for gap in re.finditer(r"\s+", text)]
    starts = [known, *after_breaks]
    starts += [at for at in after_spaces if at > known and _may_end_a_name(text, known, at)]
    start = next((at for at in starts if _STREET_START.match(text, at)), known)
    return text[:start].strip(_GAP + "/·•–—-"), text[start:].lstrip(_GAP)


def _may_end_a_name(text: str, start: int, end: int) -> bool:
    """A name has no digit, and a street has more than a number: "Apt 504" is neither."""
    following = _BREAK.split(text[end:])[0].split()
    return len(following) > 1 and not any(map(str.isdigit, text[start:end]))


def _cut_city(text: str, right: str) -> tuple[str, str]:
    gaps = list(_BREAK.finditer(text))
    street, city = (text[: gaps[-1].start()], text[gaps[-1].end() :]) if gaps else ("", text)
    if not any(map(str.isdigit, city)):
        return street, city
    # The city runs on from the street, so it is taken to have as many words as the key's.
    starts = [word.start() for word in _WORD.finditer(text)]
    start = starts[-min(len(_WORD.findall(right)) or 1, len(starts))]
    return (text, "") if any(map(str.isdigit, text[start:])) else (text[:start], text[start:])
