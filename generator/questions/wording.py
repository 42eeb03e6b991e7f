"""A draft of a question, and its words."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from generator.core.keys import Basis
from generator.core.stream import Stream
from generator.core.values import format_date
from generator.plugin.family import Family

_FIRST_PERSON_PERCENT = 25
_INTRODUCTIONS = ("I'm {person}.", "My name is {person}.", "This is {person}.")
# Where the grammar is sure. A wording that names its person in any other way is left as it is.
_PRONOUNS = (
    (re.compile(r"\{person\}'s"), "my"),
    (re.compile(r"(?<=\bdid )\{person\}"), "I"),
    (re.compile(r"(?:(?<=\b[Ff]or )|(?<=\bto )|(?<=\bpay ))\{person\}"), "me"),
)


class Draft(NamedTuple):
    kind: str
    basis: Basis
    wordings: Sequence[str]
    noun: str
    family: Family  # of the document that the words name
    whether: bool = False  # for a kind that may ask for a yes or no
    slots: Mapping[str, str] = {}  # further words, and any that the basis would give wrongly
    trap: Sequence[str] = ()


@cache
def _wordings() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("wordings.toml").read_text("utf-8"))


def wordings(name: str, whether: bool = False) -> list[str]:
    return _wordings()[f"{name}-whether" if whether else name]


def form_name(family: Family) -> str:
    if family.periodic:
        return family.id.replace("-", " ")
    if not family.has_standard_layout():
        return family.heading.title
    number = family.heading.number
    return number if number.startswith("Schedule") else f"Form {number}"


def document_name(family: Family, basis: Basis) -> str:
    issuer = f" from {basis.issuers[0]}" if basis.issuers and not family.totals else ""
    if basis.period:
        day = format_date(date.fromisoformat(basis.period), "January 31, 2025")
        is_paid = "pay_date" in family.table(basis.year).fields
        return f"{form_name(family)}{issuer} {'paid on' if is_paid else 'ending'} {day}"
    return f"{basis.year} {form_name(family)}{issuer}"


def _in_first_person(wording: str, stream: Stream) -> str:
    mine = wording
    for pattern, pronoun in _PRONOUNS:
        mine = pattern.sub(pronoun, mine)
    if "{person}" in mine:
        return wording
    return f"{stream.pick(_INTRODUCTIONS)} {mine[0].upper()}{mine[1:]}"


def worded(draft: Draft, stream: Stream) -> str:
    basis, wording = draft.basis, stream.pick(draft.wordings)
    if stream.chance(_FIRST_PERSON_PERCENT):
        wording = _in_first_person(wording, stream)
    issuer, other, *_ = *basis.issuers, "", ""
    row = next(iter(basis.row.values()), "")
    slots = {
        "person": basis.person,
        "spouse": basis.spouse,
        "year": basis.year,
        "issuer": issuer,
        "from_issuer": issuer and f" from {issuer}",
        "other": other,
        "row": row,
        "noun": draft.noun.replace("{row}", row),
        "form": form_name(draft.family),
        "document": document_name(draft.family, basis),
    }
    slots |= draft.slots
    for slot, words in slots.items():
        if str(words).endswith("."):  # "Inc." may also end the sentence
            wording = wording.replace(f"{{{slot}}}.", f"{{{slot}}}")
    return wording.format(**slots)
