"""Numbers, money, dates, checkboxes and blanks as people and models write them.

Each `read_` function takes one whole value and gives None when it is no such thing. Each `find_`
function takes free text and gives whole values only, so 924.90 is never found in 1,924.90.
"""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from generator.core.letters import unaccented
from generator.core.values import MONTHS

_BLANKS = frozenset(
    {"", "-", "--", "---", "–", "—", "$", "n/a", "n.a.", "na", "#n/a", "<na>", "nan", "none"}
    | {"null", "nil", "blank", "(blank)", "empty", "not applicable", "not available"}
    | {"not found", "not present", "not provided", "not reported", "not specified"}
)
_TICKED = frozenset(
    {"true", "t", "yes", "y", "1", "1.0", "x", "[x]", "on", "checked", "ticked", "selected"}
    | {":selected:", "✓", "✔", "☑", "☒", "✗", "✘"}
)
_UNTICKED = frozenset(
    {"false", "f", "no", "n", "0", "0.0", "[ ]", "[]", "off", "unchecked", "not checked"}
    | {"unticked", "unselected", "not_selected", ":unselected:", "☐"}
)

# The spellings of a number without its sign. Each captures the whole part, and then any decimals.
_NUMBER = re.compile(
    # 1.234,50 as much of Europe writes it, or 1.234.50 as OCR often reads 1,234.50
    r"(\d{1,3}(?:[,. '’]\d{3})+)[.,](\d\d?)"
    # 1,234.567, or 1,23,456.7 as India groups it, or 1.234.567
    r"|((?!0,)\d{1,3}(?:[, '’]\d{3})+|\d{1,3}(?:,\d\d)+,\d{3}|\d{1,3}(?:\.\d{3}){2,})"
    r"(?:\.(\d*))?"
    # 1234.567 or .5
    r"|(?=\.?\d)(\d*)(?:\.(\d*))?"
    # 1234,5
    r"|(\d+),(\d\d?)",
    re.ASCII,
)
_PLAIN_AMOUNT = re.compile(r"-?(?:[0-9]{1,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(\.[0-9]{2})?")
_SCIENTIFIC = re.compile(r"-?[0-9]\.[0-9]+[eE][-+][0-9]{1,2}")
_CURRENCY = re.compile(r"us\$|\$|usd|dollars?")
_ACCOUNTING_ZERO = re.compile(r" *\$ *[-−–] *")  # how a spreadsheet shows 0.00
_OCR_SHAPE = re.compile(r"\d\.\d{3}\.\d\d(?!\d)")
_MAX_NUMBER_LENGTH = 60
_MAX_DOLLARS = 10**15
_MONEY_IN_TEXT = re.compile(
    r"(?=[-−–($\dUmMnN])"  # all that a match can start with, which saves trying the rest
    r"(?P<open>\(\s?)?(?P<minus>(?<![\w)%-])[-−–]|\b(?i:minus|negative) )?"
    r"(?:(?P<dollar>\$|\bUSD) ?(?P<inner>[-−(])?|(?<![\w/#])(?<!\d[.,:-]))"
    r"(?P<digits>\d+(?:[.,]\d+)*)(?![\w%]|[.,/:-]\d|-[A-Z]+\b)(?P<close>\s?\))?",
    re.ASCII,
)

_MONTH_NUMBERS = {month[:3].lower(): number for number, month in enumerate(MONTHS, 1)}
_MONTH = "|".join([*MONTHS, "Sept", *_MONTH_NUMBERS])
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_DATE = (
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
    r"|(\d\d?)([-/.])(\d\d?)\5(\d{4}|\d\d)"
    rf"|({_MONTH})\.?[ -]{_DAY}(?:, ?|[ -])(\d{{4}})"
    rf"|{_DAY}(?: of |[ -])({_MONTH})\.?,?[ -](\d{{4}}|\d\d)"
)
_TIME = r"(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[AP]M|Z|UTC|[+-]\d\d:?\d\d)?)?"
_WHOLE_DATE = re.compile(rf"(?:{_DATE}){_TIME}", re.IGNORECASE | re.ASCII)
_MAY_START_A_DATE = r"(?=\d|[a-z]{3,9}\.?[ -]\d)"  # which saves trying each month at each word
_DATE_IN_TEXT = re.compile(
    rf"(?<![\w/-]){_MAY_START_A_DATE}(?<!\d\.)(?:{_DATE})(?!\d|[/.-]\d)", re.I | re.ASCII
)
_YEARLESS = re.compile(
    rf"(?:--)?(\d\d?)[-/](\d\d?)|({_MONTH})\.?[ -]?{_DAY}|{_DAY}[ -]?({_MONTH})\.?", re.I | re.ASCII
)
_CENTURY_PIVOT = 50  # 49 is 2049, and 50 is 1950

_WORD = re.compile(r"[^\W_]+")


class FoundMoney(NamedTuple):
    cents: int  # negative after a minus sign, and in brackets
    start: int
    end: int
    bracketed: bool  # in prose, ($12.00) may be an aside and not a loss
    bare: bool  # digits alone, which may as well be a year, a box or a count


class FoundDate(NamedTuple):
    day: date
    start: int
    end: int


def is_blank(value: object) -> bool:
    """None, NaN, an empty container, or a word such as "N/A". Zero and False are not blank."""
    if isinstance(value, str):
        return value.strip().lower() in _BLANKS
    return value is None or value != value or value in ([], {})


def read_checkbox(value: object) -> bool | None:
    """A blank is an unticked box."""
    word = str(value).strip().lower()
    if word in _TICKED:
        return True
    return False if word in _UNTICKED or is_blank(value) else None


def read_number(text: str) -> Decimal | None:
    """With its sign, which may be a minus before or after it, or brackets. It has no unit."""
    if len(text) > _MAX_NUMBER_LENGTH:
        return None
    text = text.strip().replace("−", "-").replace("–", "-")
    if _SCIENTIFIC.fullmatch(text):
        return Decimal(text)
    sign = "-"
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip().removeprefix("-")
    elif text.startswith("-"):
        text = text[1:]
    elif text.endswith("-"):
        text = text[:-1]
    else:
        sign, text = "", text.removeprefix("+")
    if (match := _NUMBER.fullmatch(text.strip())) is None:
        return None
    whole, *decimals = (part for part in match.groups() if part is not None)
    return Decimal(f"{sign}0{''.join(filter(str.isdigit, whole))}.{''.join(decimals)}")


def read_money(value: object) -> int | None:
    """Cents, with their sign. A fraction of a cent is not rounded away."""
    if isinstance(value, str):
        if plain := _PLAIN_AMOUNT.fullmatch(value):  # by far the commonest, so it goes first
            return int(value.replace(",", "").replace(".", "")) * (1 if plain[1] else 100)
        text = unicodedata.normalize("NFKC", value).lower()
        if _ACCOUNTING_ZERO.fullmatch(text):
            return 0
        # A star points to a footnote.
        value = read_number(_CURRENCY.sub("", text, count=2).strip().rstrip("* "))
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return None
    if not -_MAX_DOLLARS < value < _MAX_DOLLARS:
        return None
    cents = round(value * 100)
    # Sums of binary floats, such as 0.1 + 0.2, still mean whole cents.
    return cents if -1e-4 < value * 100 - cents < 1e-4 else None


def is_ocr_shape(text: str) -> bool:
    """Whether an amount has a period for its thousands comma, as in 17.338.88."""
    return _OCR_SHAPE.search(text) is not None


def read_date(value: object) -> date | None:
    """The month comes first in 01/02/2025, as on US forms. Only 31/01/2025 is read day first."""
    text = " ".join(str(value).split())
    if len(text) == 8 and text.isdecimal():
        return _calendar_day(text[:4], text[4:6], text[6:])
    match = _WHOLE_DATE.fullmatch(text)
    return _matched_day(match) if match else None


def read_month_and_day(value: object) -> tuple[int, int] | None:
    """A date without its year, such as 12/15 or Dec 15."""
    if (match := _YEARLESS.fullmatch(" ".join(str(value).split()))) is None:
        return None
    month, day = match[1] or match[3] or match[6], match[2] or match[4] or match[5]
    in_leap_year = _calendar_day("2000", month, day)
    return (in_leap_year.month, in_leap_year.day) if in_leap_year else None


def _matched_day(match: re.Match[str]) -> date | None:
    if match[4] and int(match[4]) > 12:
        return _calendar_day(match[7], match[6], match[4])
    for year, month, day in ((1, 2, 3), (7, 4, 6), (10, 8, 9), (13, 12, 11)):
        if match[year]:
            return _calendar_day(match[year], match[month], match[day])
    return None


def _calendar_day(year: str, month: str, day: str) -> date | None:
    century = 0 if len(year) == 4 else 2000 if int(year) < _CENTURY_PIVOT else 1900
    try:
        return date(
            century + int(year), _MONTH_NUMBERS.get(month[:3].lower()) or int(month), int(day)
        )
    except ValueError:
        return None


def words(text: str) -> list[str]:
    """The words and numbers of a text, without case, accents or punctuation."""
    return _WORD.findall(unaccented(text).casefold())


def find_money(text: str) -> Iterator[FoundMoney]:
    """Each amount, leaving out percentages and the pieces of numeric dates and identifiers."""
    for match in _MONEY_IN_TEXT.finditer(text):
        cents = read_money(match["digits"])
        if cents is None:
            continue
        minus = bool(match["minus"]) or match["inner"] in ("-", "−")
        bracketed = bool(match["close"] and (match["open"] or match["inner"])) and not minus
        bare = match["digits"].isdigit() and not match["dollar"]
        yield FoundMoney(-cents if minus or bracketed else cents, *match.span(), bracketed, bare)


def find_dates(text: str) -> Iterator[FoundDate]:
    for match in _DATE_IN_TEXT.finditer(text):
        if day := _matched_day(match):
            yield FoundDate(day, *match.span())
