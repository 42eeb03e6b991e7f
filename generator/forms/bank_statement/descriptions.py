"""A transaction in the words of its bank, and what those words say of it."""

import re
import tomllib
from datetime import timedelta
from importlib.resources import files

from generator import plugin as p

LARGE_DEPOSIT = 2_000_00  # from which a lender asks where the money came from

_WORDS: dict[str, list[str]] = tomllib.loads(
    (files(__package__) / "descriptions.toml").read_text("utf-8")
)
_SYSTEMS = len(_WORDS["payroll"])
_KEEPS_CASE = 1
_NO_SOURCE = re.compile(r"(ATM )?(MOBILE|BRANCH|TELLER|COUNTER|CASH) DEPOSIT( REF \d+)?", re.I)
_MORTGAGE = re.compile(r"\bMTG PMT\b|^MORTGAGE PAYMENT\b", re.I)
_INTEREST = re.compile(r"INTEREST( PAYMENT| PAID| CREDIT)?( FROM .+)?", re.I)


def last_four(number: str) -> str:
    return "".join(filter(str.isdigit, number))[-4:]


def descriptions(case: p.Case, transactions: list[p.Transaction]) -> list[str]:
    system = p.Stream.of(case.issuer.tin, "banking system").below(_SYSTEMS)
    stream, home = case.stream.child("references"), case.household.address
    place, found = f"{home.city} {home.state}", []
    for each in transactions:
        words = _WORDS[each.kind][system]
        if each.kind == "interest" and each.cents >= LARGE_DEPOSIT:
            words += " from {party}"
        made = each.day - timedelta(stream.below(3))
        text = words.format(
            party=each.party,
            person=f"{each.person.first} {each.person.last}" if each.person else "",
            number=each.number,
            last4=last_four(each.number),
            id=p.Stream.of(each.party).digits(8) if "{id}" in words else "",
            ref=stream.digits(7),
            made=f"{made.month:02}/{made.day:02}",
            place=place,
        )
        found.append(text if system == _KEEPS_CASE else text.upper())
    return found


def names_no_source(description: str) -> bool:
    return bool(_NO_SOURCE.fullmatch(description))


def is_mortgage(description: str) -> bool:
    return bool(_MORTGAGE.search(description))


def is_interest(description: str) -> bool:
    return bool(_INTEREST.fullmatch(description))
