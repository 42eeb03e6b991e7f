"""Amounts in words, such as "seven hundred eighty dollars and five cents"."""

import re
from collections.abc import Iterator

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: number for number, word in enumerate(_UNITS.split(), 1)} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"thousand": 10**3, "million": 10**6}
_START = rf"(?:{'|'.join(_SMALL)})\b"
_NEXT = rf"(?:,? and |, |[ -])(?:{_START}|hundred|thousand|million)"
_NUMBER = rf"(?:{_START}|a(?= hundred| thousand))(?:{_NEXT}){{0,20}}"
_CENTS = rf"(?:{_START}(?:[ -]{_START})?|\d\d?)"
_AMOUNT = re.compile(
    rf"(?<![\w.,$])(?P<small>{_CENTS})(?: cents?\b| ?¢)|"
    rf"\b(?P<whole>{_NUMBER})(?: and (?P<fraction>\d\d)/100)?(?P<unit> (?:us )?(?:dollars?|bucks))?"
    rf"(?:,?(?: and)? (?P<cents>{_CENTS}) cents?)?",
    re.IGNORECASE,
)


def amounts_in_words(text: str) -> Iterator[tuple[int, int, int]]:
    """The cents of each, with its start and end. A small number with no unit is a count."""
    for match in _AMOUNT.finditer(text):
        dollars = _number(match["whole"] or "0")
        if match["unit"] or match["small"] or dollars >= 100:
            cents = _number(match["small"] or match["fraction"] or match["cents"] or "0")
            yield 100 * dollars + cents, *match.span()


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    total = group = 0
    for word in re.findall("[a-z]+", text.lower()):
        if word == "hundred":
            group = 100 * (group or 1)
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += _SMALL.get(word, 0)
    return total + group
