"""The sort of a value, which settles a name such as `state`: "OH" is no tax, and 12.50 no state."""

from typing import Literal, TypeAlias

from generator.scoring.fields.naming.targets import Target
from generator.scoring.spelling import read_checkbox, read_money

Sort: TypeAlias = Literal["tick", "mark", "amount", "digits", "percent", "mixed", "words", "group"]

_WITH_DIGITS: frozenset[Sort] = frozenset({"amount", "digits", "percent", "mixed"})
_WRITTEN = _WITH_DIGITS | {"words"}
_BY_PART: dict[str, frozenset[Sort]] = {
    "state": frozenset({"words"}),
    "city": frozenset({"words"}),
    "zip": frozenset({"amount", "digits"}),
    "issuer_id": _WITH_DIGITS,
}


def sort_of(value: object) -> Sort:
    if isinstance(value, bool):
        return "tick"
    if isinstance(value, int | float):
        return "amount"
    if isinstance(value, dict | list):
        return "group"
    text = str(value).strip()
    if not any(map(str.isdigit, text)):
        # A lone letter, such as Y or N, may be a code.
        is_code = len(text) == 1 and text.isalpha() and text not in "Xx"
        return "words" if is_code or read_checkbox(text) is None else "mark"
    if read_money(text) is not None:
        return "amount"
    return "percent" if "%" in text else "mixed" if any(map(str.isalpha, text)) else "digits"


def fits(target: Target, sort: Sort) -> bool:
    if sort == "group":
        return True
    if target.type == "checkbox":
        return sort in ("tick", "mark")
    if target.kind in ("ticks", "party"):
        return sort in ("words", "mixed")
    if target.type == "money":
        return sort in ("amount", "digits", "mixed")
    if target.type in ("number", "year"):
        return sort in _WITH_DIGITS
    return sort in _BY_PART.get(target.pattern.replace("#", ".").rpartition(".")[2], _WRITTEN)
