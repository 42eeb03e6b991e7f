"""Texts that hold several values: "D 100.00; DD 250.00", "OH/12-345", "Retirement plan: yes"."""

import re

from generator.scoring.fields.abbreviations import state_code
from generator.scoring.spelling import read_checkbox

MAX_LENGTH = 2000  # a longer text is left whole

_AMOUNT = r"\(?-?\$? ?-?\d[\d,]*(?:\.\d+)*\)?"
_ONLY_AMOUNT = re.compile(_AMOUNT)
_WITH_AMOUNT = re.compile(
    rf"(.*?[^\s:=,])(?:[\s:=,]+(?:[-–—/] +)?|(?<=[A-Za-z)])[-–/]?(?=[$\d]))({_AMOUNT})"
)
_BETWEEN_PAIRS = re.compile(r"[\n;|]|(?<=\.\d\d),?\s+(?:/ )?|(?<=\d),\s+(?=[A-Za-z])")
_HAS_CENTS = re.compile(r"\.\d\d$")
_CODE = re.compile(r"(?:code[ :]+)?([A-Za-z]{1,2})(?: ?\(.*\)| ?[-–—:] .+)?", re.IGNORECASE)
_STATE_FIRST = re.compile(r"([A-Za-z][A-Za-z ]+?)[\s/,:–—-]*(\d.*)", re.DOTALL)
_BETWEEN_TICKS = re.compile(r"[\n;|,]| and |(?<=.)(?=[☐☑☒]|\[[ xX]?\])")
_MARK_FIRST = re.compile(r"([☐☑☒✓✔]|\[[ xX]?\])\s*(.+)")
_MARK_LAST = re.compile(r"(.+?)\s*(?:[:=]\s*(.*)|\((.+)\))")


def pairs(text: str) -> list[tuple[str, str]]:
    """Each label with its amount. Either may be ""."""
    if len(text) > MAX_LENGTH:
        return [(text, "")]
    pieces = [piece for each in _BETWEEN_PAIRS.split(text) if (piece := each.strip())]
    found = []
    while pieces:
        piece = pieces.pop(0)
        following = pieces[0] if pieces else ""
        is_amount_next = bool(_ONLY_AMOUNT.fullmatch(following))
        if _ONLY_AMOUNT.fullmatch(piece):
            is_label_next = following and not is_amount_next and not _HAS_CENTS.search(following)
            found.append((pieces.pop(0) if is_label_next else "", piece))
        elif is_amount_next and not _HAS_CENTS.search(piece):
            found.append((piece, pieces.pop(0)))
        else:
            both = _WITH_AMOUNT.fullmatch(piece)
            found.append((both[1], both[2]) if both else (piece, ""))
    return found


def bare_code(text: str) -> str:
    """D, from "Code D" or "D - Elective deferrals"."""
    found = _CODE.fullmatch(text.strip())
    return found[1] if found else text


def state_and_number(text: str) -> tuple[str, str] | None:
    found = _STATE_FIRST.fullmatch(text.strip()) if len(text) <= MAX_LENGTH else None
    is_state = found and (state_code(found[1]) or (len(found[1]) == 2 and "/" in text))
    return (found[1], found[2]) if found and is_state else None


def tick_words(text: str) -> list[str]:
    pieces = _BETWEEN_TICKS.split(text[:MAX_LENGTH])
    return [piece for each in pieces if (piece := each.strip())]


def marked(text: str) -> tuple[str, bool]:
    """A checkbox's words, and whether it is ticked. It is, unless a mark beside it says not."""
    if first := _MARK_FIRST.fullmatch(text):
        return first[2], bool(read_checkbox(first[1]))
    if last := _MARK_LAST.fullmatch(text):
        is_ticked = read_checkbox(last[3] or last[2])
        if is_ticked is not None:
            return last[1], is_ticked
    return text, True
