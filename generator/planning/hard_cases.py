"""The hard cases. Each says where it applies, what it changes, and how a key proves it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from difflib import SequenceMatcher
from fnmatch import filter as matching
from functools import cache
from typing import Literal, NamedTuple

from generator.core.keys import Key
from generator.core.values import Value, from_key
from generator.layout.kinds import Layout, Lookalike
from generator.layout.legends import reads_as_later
from generator.plugin.family import Family
from generator.world.amounts import LARGE_AMOUNT

_NEAR_DAYS = 45
_LONG_NAME = 38
_MANY_LOTS = 3_000
MANY_SALES = "many-sales"
OMITTED_1099, MISTYPED_W2, MISSING_SOURCE = "omitted-1099", "mistyped-w-2", "missing-source"
OF_RETURNS = (OMITTED_1099, MISTYPED_W2, MISSING_SOURCE)


class Offer(NamedTuple):
    """A form in one layout and year, on which a hard case might be shown."""

    family: Family
    layout: Layout
    year: int

    def has(self, *fields: str) -> bool:
        return all(name in self.family.table(self.year).fields for name in fields)


class Exhibit(NamedTuple):
    """A finished document that claims a hard case."""

    key: Key
    household: Sequence[Key]
    family: Family | None  # None where its code is not at hand


@dataclass(frozen=True)
class HardCase:
    tag: str
    # "values" and "pair" are demands on the facts. A pair is two statements that resemble each
    # other, and "versions" are the documents that follow a statement. "ties" are discrepancies.
    changes: Literal["values", "pair", "versions", "layout", "household", "ties"]
    applies: Callable[[Offer, str], bool]
    proof: Callable[[Exhibit], bool]
    versions: tuple[str, ...] = ()
    needs_facts: bool = False  # for a case that is not of values, but cannot do without some
    alone: bool = False  # no other case can share its statement
    excludes: tuple[str, ...] = ()
    is_ordinary: bool = False  # common in real mail, so it does not make a listed household hard
    on_request: bool = False  # left out unless a recipe names it
    against: str | None = None  # the form that a discrepancy needs beside it

    def can_show(self, offer: Offer) -> bool:
        return self.applies(offer, self.tag)

    @property
    def is_demand(self) -> bool:
        return self.needs_facts or self.changes in ("values", "pair")


def _anywhere(offer: Offer, tag: str) -> bool:
    return True


def _names_parties(offer: Offer, tag: str) -> bool:
    return offer.has("issuer.name", "recipient.name")


def _names_recipient(offer: Offer, tag: str) -> bool:
    return offer.has("recipient.name")


def _is_yearly_mail(offer: Offer, tag: str) -> bool:
    return _names_parties(offer, tag) and not offer.family.periodic


def _may_have_namesake(offer: Offer, tag: str) -> bool:
    return _is_yearly_mail(offer, tag) and not offer.family.has_one_issuer


def _adds_up_others(offer: Offer, tag: str) -> bool:
    return bool(offer.family.totals)


def _family_plants(offer: Offer, tag: str) -> bool:
    return tag in offer.family.plants


def is_source_for(tag: str, form: str) -> bool:
    """Whether a statement of this form can be what a return's discrepancy is about."""
    if tag == OMITTED_1099:
        return "1099" in form
    return tag != MISTYPED_W2 or form == "w-2"


def _family_honours(offer: Offer, tag: str) -> bool:
    return tag in offer.family.hard_cases


def _layout_draws(offer: Offer, tag: str) -> bool:
    return isinstance(offer.layout, Lookalike) and tag in offer.layout.tags


def _correctable(offer: Offer, tag: str) -> bool:
    return offer.has("corrected") and offer.family.is_correctable


def _voidable(offer: Offer, tag: str) -> bool:
    """A form that is reissued by stamp has no CORRECTED box, and is not withdrawn this way."""
    drawable = _layout_draws(offer, tag) or not isinstance(offer.layout, Lookalike)
    return drawable and offer.has("corrected") and not offer.has("reissued")


def _amounts(key: Key) -> list[int]:
    fields = (field for field in key.fields.values() if field.type == "money")
    return [cents for f in fields if isinstance(cents := from_key("money", f.value), int)]


def _follows(key: Key, kind: str) -> bool:
    return key.relation is not None and key.relation.kind == kind


def _near(one: Value, other: Value) -> bool:
    if isinstance(one, date) and isinstance(other, date):
        return 0 < abs((one - other).days) <= _NEAR_DAYS
    if isinstance(one, int) and isinstance(other, int):
        return 0 < 10 * abs(one - other) <= max(abs(one), abs(other))
    return False


def _has_near_pair(seen: Exhibit) -> bool:
    distractors = {each.name: from_key(each.type, each.value) for each in seen.key.distractors}
    values = {**seen.key.boxes().values, **distractors}
    return any(
        _near(values[one], values[other])
        for first, second in (seen.family.near_pairs if seen.family else [("*", "*")])
        for others in [matching(values, second)]
        for one in matching(values, first)
        for other in others
    )


def _has_zero_and_blank(seen: Exhibit) -> bool:
    amounts = {field.value for field in seen.key.fields.values() if field.type == "money"}
    return {None, "0.00"} <= amounts


def _has_second_state(seen: Exhibit) -> bool:
    return seen.key.value("states.1.state") not in (None, seen.key.value("states.0.state"))


def _has_footnote(seen: Exhibit) -> bool:
    return any(
        other.kind == "footnoted"
        and seen.key.value(other.name.removeprefix("footnoted.")) not in (None, other.value)
        for other in seen.key.distractors
    )


def _has_cover(seen: Exhibit) -> bool:
    key, first = seen.key, seen.key.pages[0].number
    amounts = (field for field in key.fields.values() if field.type == "money")
    return len(key.pages) > 1 and all(m.page > first for field in amounts for m in field.marks)


def _is_second_correction(seen: Exhibit) -> bool:
    """It corrects a correction, and the pages alone tell which of the two came later."""
    before = seen.key.relation and seen.key.relation.of
    return any(
        other.id == before and _follows(other, "corrects") and reads_as_later(seen.key, other)
        for other in seen.household
    )


def _has_namesake(seen: Exhibit) -> bool:
    name = str(seen.key.plain_value("issuer.name"))
    return any(
        0.75 < SequenceMatcher(None, name, str(other.plain_value("issuer.name"))).ratio() < 1
        for other in seen.household
        if other.form == seen.key.form
    )


def _has_other_year(seen: Exhibit) -> bool:
    year, issuer = seen.key.year, seen.key.plain_value("issuer.name")
    return any(k.year != year and k.plain_value("issuer.name") == issuer for k in seen.household)


def _has_other_recipient(seen: Exhibit) -> bool:
    return len({key.plain_value("recipient.name") for key in seen.household}) > 1


def _discrepancy(
    tag: str, applies: Callable[[Offer, str], bool], against: str | None = None
) -> HardCase:
    """The rule on ties proves what the key records."""

    def is_recorded(seen: Exhibit) -> bool:
        return any(each.tag == tag for each in seen.key.discrepancies)

    return HardCase(tag, "ties", applies, is_recorded, alone=True, on_request=True, against=against)


# fmt: off
_CASES = (
    HardCase("confusable", "values", _family_honours, _has_near_pair),
    HardCase("large-amounts", "values", _family_honours,
             lambda seen: any(abs(cents) >= LARGE_AMOUNT for cents in _amounts(seen.key))),
    HardCase(MANY_SALES, "values", lambda offer, tag: offer.family.id == "1099-consolidated",
             lambda seen: f"lots.{_MANY_LOTS - 1}.proceeds" in seen.key.fields,
             excludes=("confusable", "negative", "large-amounts"), on_request=True),
    HardCase("negative", "values", _family_honours,
             lambda seen: any(cents < 0 for cents in _amounts(seen.key))),
    HardCase("several-states", "values", _family_honours, _has_second_state),
    HardCase("zero-vs-blank", "values", _family_honours, _has_zero_and_blank),

    HardCase("similar-payers", "pair", _may_have_namesake, _has_namesake),
    HardCase("two-years", "pair", _is_yearly_mail, _has_other_year),

    HardCase("corrected", "versions", _correctable, lambda seen: _follows(seen.key, "corrects"),
             ("corrected",), is_ordinary=True),
    HardCase("corrected-twice", "versions", _correctable, _is_second_correction,
             ("corrected", "corrected-twice")),
    HardCase("corrected-to-zero", "versions", _voidable,
             lambda seen: _follows(seen.key, "corrects") and set(_amounts(seen.key)) == {0},
             ("corrected-to-zero",), needs_facts=True, alone=True),
    HardCase("duplicate", "versions", _anywhere, lambda seen: _follows(seen.key, "duplicates"),
             ("duplicate",)),
    HardCase("reissued", "versions", lambda offer, tag: offer.has("reissued"),
             lambda seen: _follows(seen.key, "duplicates") and seen.key.value("reissued") is True,
             ("reissued",)),

    HardCase("cover-page", "layout", _is_yearly_mail, _has_cover),
    HardCase("footnote", "layout", _layout_draws, _has_footnote),
    # Where last year's column is invented, it would contradict last year's own statement.
    HardCase("prior-year", "layout", _layout_draws,
             lambda seen: any(other.kind == "prior-year" for other in seen.key.distractors),
             excludes=("two-years",)),
    HardCase("several-accounts", "layout", _layout_draws,
             lambda seen: len(seen.key.boxes().rows("accounts")) > 1,
             needs_facts=True, is_ordinary=True),

    HardCase("long-names", "household", _names_recipient,
             lambda seen: len(str(seen.key.value("recipient.name"))) >= _LONG_NAME),
    # A packet changes what a file is, so nobody gets one unasked.
    HardCase("packet", "household", _names_recipient,
             lambda seen: sum(key.path == seen.key.path for key in seen.household) > 1,
             on_request=True),
    HardCase("spouses", "household", _names_recipient, _has_other_recipient),

    *(_discrepancy(tag, _adds_up_others) for tag in OF_RETURNS),
    _discrepancy("stub-contradicts-w-2", _family_plants, against="w-2"),
    _discrepancy("unsourced-deposit", _family_plants),
    _discrepancy("broken-balance", _family_plants),
)
# fmt: on
HARD_CASES = {case.tag: case for case in sorted(_CASES, key=lambda case: case.tag)}
COPIES = ("duplicate", "reissued")  # the versions that change no figure
VOIDED = "corrected-to-zero"


@cache
def hard_case(tag: str) -> HardCase:
    """Any other tag is the id of a form that amends another, such as `w-2c`."""
    return HARD_CASES.get(tag) or HardCase(
        tag,
        "versions",
        lambda offer, _: offer.family.is_correctable,
        lambda seen: seen.key.form == tag and _follows(seen.key, "amends"),
        (tag,),
        alone=True,
    )


def can_share_a_statement(tags: Collection[str]) -> bool:
    cases = [hard_case(tag) for tag in tags]
    if len(cases) > 1 and any(case.alone for case in cases):
        return False
    adds_documents = [case for case in cases if case.changes in ("versions", "pair")]
    return len(adds_documents) < 2 and not any(tag in tags for c in cases for tag in c.excludes)
