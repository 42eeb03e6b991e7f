"""A household: its people, its documents by year, and the ties between them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from generator.core.fields import JOINT_HOLDER
from generator.core.keys import Key
from generator.viewer.household import Household
from generator.viewer.pages.versions import chain

# The fields that name someone of the household. The group is how their other fields begin.
_PERSON = re.compile(r"(recipient|spouse|dependents\.\d+|covered\.\d+)\.name")
_ADDRESS = ("street", "city", "state", "zip")


@dataclass
class Person:
    name: str
    tin: str = ""
    roles: set[str] = field(default_factory=set)  # as a return or a policy gives them
    documents: int = 0  # that are addressed to them


def _role(key: Key, party: str) -> str:
    if party.startswith("dependents"):
        kin = str(key.value(f"{party}.relationship") or "").lower()
        return f"dependent ({kin})" if kin else "dependent"
    if party == "recipient" and "filing_status.single" in key.fields:
        return "taxpayer"
    return "spouse" if party == "spouse" else ""


def _people(keys: Iterable[Key]) -> list[Person]:
    """Each once, however the issuers spell them."""
    people: dict[str, Person] = {}

    def named(name: object) -> Person:
        return people.setdefault(str(name).casefold(), Person(str(name)))

    for key in keys:
        for found in filter(None, map(_PERSON.fullmatch, key.fields)):
            if name := key.plain_value(found[0]):
                person, party = named(name), found[1]
                person.documents += party == "recipient"
                person.roles |= {_role(key, party)} - {""}
                tin = str(key.plain_value(f"{party}.tin") or "")
                person.tin = max(person.tin, tin, key=lambda each: sum(map(str.isdigit, each)))
        if name := key.plain_value(JOINT_HOLDER):
            named(name).documents += 1
    return [*people.values()]


def _address(keys: Iterable[Key]) -> str:
    """From the document that gives the most of it."""
    given = ([key.plain_value(f"recipient.{part}") for part in _ADDRESS] for key in keys)
    street, city, state, postcode = max(given, key=lambda parts: sum(map(bool, parts)))
    region = " ".join(str(part) for part in (state, postcode) if part)
    return ", ".join(str(part) for part in (street, city, region) if part)


def overview(home: Household) -> dict[str, object]:
    keys, ties = [*home.keys.values()], home.ties()
    forms = {key.form for key in keys}
    in_order = sorted(keys, key=lambda key: (-key.year, key.form, str(_period(key))))
    return {
        "home": home,
        "first": keys[0],
        "people": _people(keys),
        "address": _address(keys),
        "versions": [next(v for v in chain(home, key) if v.key is key) for key in in_order],
        "broken": [each for each in ties if each.state == "broken"],
        "kept": [each for each in ties if each.state != "broken"],
        "without_rules": sorted(forms - home.families(forms).keys()),
    }


def _period(key: Key) -> object:
    return key.value("pay_date") or key.value("period_end")
