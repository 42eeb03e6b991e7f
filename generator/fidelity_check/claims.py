"""An output value as a claim about the source, and whether a text supports it."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from generator.core.errors import squash
from generator.fidelity_check.report import Verdict
from generator.fidelity_check.restatements import is_restated
from generator.fidelity_check.text_index import (
    CURRENCY_CODES,
    TextIndex,
    plain,
    read_quantity,
    tokens,
)
from generator.scoring import spelling
from generator.scoring.fields.float32 import is_float32_of, narrowed, nearest_cents

_MASK = re.compile(r"\A[xX*•#]{2,}[-xX*•# ]*(?=\d{3,})")
_MORE_TICKS = ("notselected", "marked", "unmarked", "signed", "unsigned")
_HOME_COUNTRY = ("us", "usa", "unitedstates")
_FLOAT_DIGITS = 15


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    tokens: tuple[str, ...]
    number: Decimal | None = None
    day: date | None = None

    @property
    def joined(self) -> str:
        return "".join(self.tokens)

    @property
    def is_amount(self) -> bool:
        """A number that cannot be an identifier, as bare digits may be."""
        return self.number is not None and not self.text.replace(" ", "").isdigit()

    @property
    def spellings(self) -> list[str]:
        """How the value may be printed, without spaces or commas."""
        if self.day:
            year, month, day = self.day.isoformat().split("-")
            return [self.joined, month + day + year, month + day + year[2:]]
        if self.number is None:
            return [self.joined]
        if self.number != round(self.number, 2) and nearest_cents(self.number) is None:
            return [self.joined]
        return list(dict.fromkeys([f"{abs(self.number):.2f}", self.joined]))

    def says_the_same(self, other: "Claim") -> bool:
        if self.number is not None and other.number is not None:
            sizes = abs(self.number), abs(other.number)
            return sizes[0] == sizes[1] or is_float32_form(*sizes)
        return self.day == other.day if self.day else self.joined == other.joined


def _is_a_label(text: str) -> bool:
    """A tick or a currency, for which the page has a mark and not the word."""
    word = squash(text)
    is_code = len(word) == 1 and word != "x"  # such as 1 or T, which may be printed
    is_tick = spelling.read_checkbox(text) is not None and not is_code and not word.isdigit()
    return is_tick or word in _MORE_TICKS or text.strip().upper() in CURRENCY_CODES


def claim_of(value: str | Decimal | bool | None) -> Claim | None:
    """None for what cannot be looked up in a text: a blank, a tick, a currency or punctuation."""
    if isinstance(value, Decimal):
        if abs(value.adjusted()) > 20:
            return Claim(str(value), (str(value),))
        # 0.1 + 0.2 is written 0.30000000000000004.
        noisy = len(value.as_tuple().digits) > _FLOAT_DIGITS and value != value.to_integral_value()
        value = f"{Decimal(f'{value:.{_FLOAT_DIGITS}g}').normalize() if noisy else value:f}"
    if not isinstance(value, str) or spelling.is_blank(value) or _is_a_label(value):
        return None
    text = plain(value).encode(errors="replace").decode().strip()
    parts = tuple(tokens(_MASK.sub("", text)))
    if not parts:
        return None
    padded = text.isdigit() and text.startswith("0") and len(text) > 1
    number = None if padded else read_quantity(text)
    if number is not None and abs(number.adjusted()) > 20:
        number = None
    return Claim(text, parts, number, spelling.read_date(text))


def look_for(claim: Claim, index: TextIndex) -> tuple[Verdict, str]:
    """The verdict if this text were all that the source shows, and its reason."""
    if claim.day in index.dates:
        return "supported", ""
    if not claim.is_amount and (index.undated if claim.day else index).holds(claim.joined):
        return "supported", ""
    if not claim.day and is_restated(claim.text, claim.tokens, index):
        return "supported", ""
    if (yearless := spelling.read_month_and_day(claim.text)) and yearless in index.days_of_the_year:
        return "supported", ""
    if claim.number is not None and (signs := printed_signs(claim.number, index)):
        if not claim.number or signs & ({"-", "()"} if claim.number < 0 else {"+"}):
            return "supported", ""
        return "unverifiable", "printed, but its sign is a matter of convention"
    if claim.day and (found := _without_its_year(claim.day, index)):
        return found
    if claim.day and claim.day.day <= 12:
        swapped = claim.day.replace(month=claim.day.day, day=claim.day.month)
        if swapped in index.dates:
            return "unverifiable", "printed, if the day comes before the month"
    if claim.number and abs(claim.number) < 1 and abs(claim.number) * 100 in index.percentages:
        return "unverifiable", "printed as a percentage"
    if any(len(one) > 3 and one in index.run_together for one in claim.spellings):
        return "unverifiable", "inside text that is run together"
    if _is_in_pieces(claim, index):
        return "unverifiable", "printed only in pieces"
    if claim.joined in _HOME_COUNTRY:
        return "unverifiable", "a country that an address may imply"
    return "invented", "not in the source"


def printed_signs(number: Decimal, index: TextIndex) -> set[str]:
    """The signs that its magnitude is printed with, before any rounding by a 32-bit float."""
    size = abs(number)
    if size in index.numbers or not size:
        return index.numbers.get(size, set())
    alike = index.by_float32.get(narrowed(float(size)), ())
    return {sign for one in alike if is_float32_form(size, one) for sign in index.numbers[one]}


def is_float32_form(given: Decimal, printed: Decimal) -> bool:
    """5120.39990234375 is 5,120.40, and 10.456700325 is 10.4567 shares."""
    if not printed * 100 % 1:
        return is_float32_of(int(printed * 100), f"{given:f}")
    return f"{float(given):.9g}" == f"{narrowed(float(printed)):.9g}"


def _without_its_year(day: date, index: TextIndex) -> tuple[Verdict, str] | None:
    """A statement prints 12/15, and leaves the year to its heading."""
    is_printed = (day.month, day.day) in index.yearless_dates
    if is_printed and index.years == {day.year}:
        return "supported", ""
    is_near = not index.years or any(abs(day.year - year) <= 1 for year in index.years)
    if is_near and (is_printed or (day.day, day.month) in index.yearless_dates):
        return "unverifiable", "printed without its year"
    return None


def _is_in_pieces(claim: Claim, index: TextIndex) -> bool:
    if claim.day:
        return any(map(index.undated.holds, claim.spellings))
    if claim.is_amount:
        # Dollars and cents may have a box each, and thousands a space between them.
        exact = claim.spellings[0]
        split = (exact, exact.replace(".", ""))
        return any(one not in index.vocabulary and index.holds(one) for one in split)
    if re.fullmatch(r"20\d\d", claim.text):  # a form may print "20" and leave the rest to fill in
        return {"20", claim.text[2:]} <= index.vocabulary
    # A wrapped cell or a reordered name has all its words in the source, but apart.
    return not claim.joined.isdigit() and index.vocabulary.issuperset(claim.tokens)
