"""The values that a text holds, indexed so that each look-up is quick and matches whole values."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from itertools import accumulate

from generator.core.values import MONTHS
from generator.scoring import spelling
from generator.scoring.fields.float32 import narrowed
from generator.scoring.fields.tables import Rewriter, table

CURRENCY_CODES = ("USD", "EUR", "GBP", "CAD", "AUD", "NZD", "CHF", "JPY", "CNY", "INR", "MXN")
_SNIPPET = 40
_LONGEST_NUMBER = 60  # characters
_MAX_FLOAT = 10**15
_NUMBER = re.compile(r"(?:(?<![^\s$(-])\.)?\d+(?:[.,]\d+|['’]\d{3})*", re.ASCII)
# A currency, a percent sign, or the star of a footnote.
_UNIT = re.compile("|".join([*CURRENCY_CODES, r"us\$|dollars?|[$€£]|%(?=\)?\Z)|\*+\Z"]), re.I)
_RUN = re.compile(r"\d+|[^\d ]+")
_EITHER_SIGN_BEFORE = re.compile(r"[-−–(] ?[$€£]? ?\Z")
_EITHER_SIGN_AFTER = re.compile(r"[-−–]| ?(?:CR|DR)\b")
_DAY_FIRST = re.compile(r"(?<![\d./-])(1[3-9]|2\d|3[01])([./-])(0?[1-9]|1[0-2])\2((?:19|20)\d\d)\b")
_DATE_RANGE = re.compile(r"(/\d\d(?:\d\d)?)-(?=\d\d?/\d\d?/\d)")
_MONTH = rf"(?:{'|'.join(month[:3] for month in MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# Each is looked ahead for, since in "15 Dec 16 Dec" they overlap.
_YEARLESS = re.compile(
    r"(?<![\w/.,$])(?=(\d\d?/\d\d?|(?<!-)\d\d?-\d\d?(?!-)"
    rf"|(?:{_MONTH}[ -]?{_DAY}|{_DAY}[ -]?{_MONTH})(?!\.?,?[ -]?(?:19|20)\d\d(?!\w|[.,]\d)))"
    r"(?![\w/]|[.,]\d))",
    re.IGNORECASE,
)
_DAY_RANGE = re.compile(rf"\b({_MONTH}) {_DAY} ?(?:[-–]|to|through) ?({_DAY})\b(?![.,/]\d)", re.I)
_YEAR = re.compile(r"(?<![\w.,$-])(?:19|20)\d\d(?![\w-]|[.,]\d)")
_PERCENTAGE = re.compile(r"(?<![\d.,])(\d{1,3}(?:\.\d{1,9})?) ?%", re.ASCII)
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3}){1,5},\d\d?(?![\d.,])")
_EXPONENT = re.compile(r"(?<![\w.])\d\.\d{1,20}[eE][-+][01]?\d\b")


def _month_first(day_first: re.Match[str]) -> str:
    return f"{day_first[3]}/{day_first[1]}/{day_first[4]}"


def plain(text: str) -> str:
    """Rewrites unambiguous spellings, such as 31.01.2025 or 1 234,50, to the usual ones."""
    text = _DAY_FIRST.sub(_month_first, unicodedata.normalize("NFKC", text))
    text = _DATE_RANGE.sub(lambda match: f"{match[1]} | ", text)
    text = _EXPONENT.sub(lambda match: f"{Decimal(match[0]):f}", text)
    return _SPACED_THOUSANDS.sub(lambda match: match[0].replace(" ", ""), text)


def read_quantity(text: str) -> Decimal | None:
    """A number in any currency, or a percentage."""
    return spelling.read_number(_UNIT.sub("", text, count=2))


# A number is read for its token, for its sign and again in the output.
_read_digits = lru_cache(maxsize=4096)(spelling.read_number)


def _number_in(match: re.Match[str]) -> Decimal | None:
    """Of a match of `_NUMBER`. One that is too long to be a number is not kept."""
    return _read_digits(match[0]) if len(match[0]) <= _LONGEST_NUMBER else None


def tokens(text: str) -> list[str]:
    """Runs of letters or of digits. A number stays whole and keeps its point."""
    found, start = [], 0
    for match in _NUMBER.finditer(text):
        if not match[0].isdigit() and (number := _number_in(match)) is not None:
            found += _runs(text[start : match.start()])
            found.append(str(number))
            start = match.end()
    return found + _runs(text[start:])


def _runs(text: str) -> list[str]:
    return _RUN.findall(" ".join(spelling.words(text)))


@cache
def _abbreviator() -> Rewriter:
    kinds = table("abbreviations")
    entries: dict[str, str] = {}
    for kind in ("street", "city", "name", "state"):
        for short, others in kinds[kind].items():
            entries[short] = f"{entries.get(short, '')},{others}"
    return Rewriter(entries)


class TextIndex:
    def __init__(self, texts: Iterable[str]) -> None:
        self.text = plain("\n".join(texts))
        self._tokens = tokens(self.text)
        self.vocabulary = frozenset(self._tokens)
        self._joined = "".join(self._tokens)

    @cached_property
    def _one_line(self) -> str:
        return " ".join(self.text.split())

    @cached_property
    def dates(self) -> frozenset[date]:
        return frozenset(found.day for found in spelling.find_dates(self._one_line))

    @cached_property
    def undated(self) -> "TextIndex":
        """Without its dates, so that none is pieced together from the ends of two others."""
        pieces, start = [], 0
        for found in spelling.find_dates(self._one_line):
            pieces += [self._one_line[start : found.start], "date"]
            start = found.end
        return TextIndex([*pieces, self._one_line[start:]]) if pieces else self

    @cached_property
    def yearless_dates(self) -> frozenset[tuple[int, int]]:
        """The month and day of each date such as 12/15, and of each end of "Dec 1-15"."""
        text = self._one_line
        written = [*_YEARLESS.findall(text), *map(" ".join, _DAY_RANGE.findall(text))]
        day_first = ("/".join(each.split("/")[::-1]) for each in written)
        read = spelling.read_month_and_day
        found = (read(one) or read(other) for one, other in zip(written, day_first, strict=True))
        return frozenset(filter(None, found))

    @cached_property
    def days_of_the_year(self) -> frozenset[tuple[int, int]]:
        return self.yearless_dates | {(day.month, day.day) for day in self.dates}

    @cached_property
    def years(self) -> frozenset[int]:
        alone = map(int, _YEAR.findall(self._one_line))
        return frozenset([*alone, *(day.year for day in self.dates)])

    @cached_property
    def by_float32(self) -> dict[float, list[Decimal]]:
        """The magnitudes, by what a 32-bit float makes of each."""
        found: dict[float, list[Decimal]] = {}
        for number in self.numbers:
            if number < _MAX_FLOAT:
                found.setdefault(narrowed(float(number)), []).append(number)
        return found

    @cached_property
    def numbers(self) -> dict[Decimal, set[str]]:
        """Each magnitude, with the signs that it is printed with: "+", "-" or "()"."""
        numbers: dict[Decimal, set[str]] = {}
        amounts = {}
        for amount in spelling.find_money(self.text):
            if digits := _NUMBER.search(self.text, amount.start, amount.end):
                amounts[digits.end()] = amount
        for match in _NUMBER.finditer(self.text):
            start, end = match.span()
            found, after = amounts.get(end), self.text[end : end + 4]
            if not found and match[0].isdigit() and not after.upper().startswith(("%", "USD")):
                continue  # a piece of a date or an identifier
            if (number := _number_in(match)) is None:
                continue
            if found and found.cents < 0:
                signs = {"()" if found.bracketed else "-"}
            elif _EITHER_SIGN_AFTER.match(after) or _EITHER_SIGN_BEFORE.search(
                self.text, max(start - 4, 0), start
            ):
                signs = {"+", "-"}
            else:
                signs = {"+"}
            numbers.setdefault(number, set()).update(signs)
        return numbers

    @cached_property
    def percentages(self) -> frozenset[Decimal]:
        return frozenset(map(Decimal, _PERCENTAGE.findall(self.text)))

    @cached_property
    def run_together(self) -> str:
        """Words and numbers too long or too odd to be one, in which a value may lie hidden."""
        numbers = (match[0] for match in _NUMBER.finditer(self.text))
        odd = [n.replace(",", "") for n in numbers if not n.isdigit() and read_quantity(n) is None]
        return " ".join(sorted({*odd, *(word for word in self.vocabulary if len(word) > 18)}))

    @cached_property
    def _starts(self) -> frozenset[int]:
        return frozenset(accumulate(map(len, self._tokens), initial=0))

    @cached_property
    def _sorted_starts(self) -> list[int]:
        return sorted(self._starts, key=self._snippet)

    def _snippet(self, start: int) -> str:
        return self._joined[start : start + _SNIPPET]

    @cached_property
    def _abbreviated(self) -> "TextIndex":
        return TextIndex([" | ".join(_abbreviator()(self._tokens))])

    def holds_abbreviated(self, words: Sequence[str]) -> bool:
        """As `holds`, with St for Street, Corp for Corporation and OH for Ohio on both sides."""
        return self._abbreviated.holds("".join(_abbreviator()(words)))

    def holds(self, joined: str) -> bool:
        """Whether some run of whole tokens spells this, however it is spaced or punctuated."""
        if joined in self.vocabulary:
            return True
        head, starts = joined[:_SNIPPET], self._sorted_starts
        for index in range(bisect_left(starts, head, key=self._snippet), len(starts)):
            start = starts[index]
            if not self._joined.startswith(head, start):
                break
            if start + len(joined) in self._starts and self._joined.startswith(joined, start):
                return True
        return False
