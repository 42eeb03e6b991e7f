"""Words that an extractor has put in a standard form, which the page prints in another."""

import re
from collections.abc import Iterator

from generator.core.values import MONTHS
from generator.fidelity_check.text_index import TextIndex
from generator.scoring.fields.abbreviations import state_code
from generator.scoring.fields.tables import listed, table

_US_PHONE = re.compile(r"\+1(?:[ ().-]{0,2}[0-9]){10}")
_MONTH = re.compile(r"((?:19|20)[0-9]{2})-(0[1-9]|1[0-2])")
_TIME = re.compile(r"([01][0-9]|2[0-3]):([0-5][0-9]):([0-5][0-9])")


def is_restated(text: str, tokens: tuple[str, ...], index: TextIndex) -> bool:
    if any(map(index.holds, _spellings(text, tokens))):
        return True
    if not any(map(str.isalpha, text)):
        return False
    if code := state_code(text):
        # In capitals, or Indiana and Oregon would be on every page.
        names = listed(table("abbreviations")["state"][code])
        is_named = any(index.holds(name.replace(" ", "")) for name in names)
        return is_named or re.search(rf"\b{code.upper()}\b", index.text) is not None
    return len(tokens) > 1 and index.holds_abbreviated(tokens)


def _spellings(text: str, tokens: tuple[str, ...]) -> Iterator[str]:
    if _US_PHONE.fullmatch(text):
        yield "".join(tokens)[1:]
    elif month := _MONTH.fullmatch(text):
        name = MONTHS[int(month[2]) - 1].lower()
        yield from (each + month[1] for each in (name, name[:3], month[2]))
    elif time := _TIME.fullmatch(text):
        hour, rest = int(time[1]), time[2] + time[3].replace("00", "")
        on_the_dial, half = hour % 12 or 12, "am" if hour < 12 else "pm"
        yield from (f"{hour}{rest}", f"{hour:02}{rest}")
        yield from (f"{on_the_dial}{rest}{half}", f"{on_the_dial:02}{rest}{half}")
    elif "and" in tokens[1:-1]:  # for "&"
        yield "".join(token for token in tokens if token != "and")
