"""The ways in which a shape writes its keys and values."""

import re
from datetime import date
from decimal import Decimal

ABSENT = object()
ACRONYMS = {"ein", "ssn", "tin", "id", "zip", "us", "fatca", "cusip", "rtn", "ttoc"}


def _table(text):
    return dict(pair.strip().split(" ", 1) for pair in text.split(","))


STATES = _table("""
    AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut,
    DE Delaware, DC District of Columbia, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois,
    IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland,
    MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, MT Montana,
    NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York,
    NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania,
    RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah,
    VT Vermont, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming""")
STREET_WORDS = _table("""
    St Street, Ave Avenue, Rd Road, Dr Drive, Ln Lane, Ct Court, Blvd Boulevard, Pkwy Parkway,
    Hwy Highway, Cir Circle, Pl Place, Ter Terrace, Trl Trail, Apt Apartment,
    N North, S South, E East, W West""")
FIRM_WORDS = _table("Corp. Corporation, Inc. Incorporated, Co. Company")


def spelled_out(text, words):
    return " ".join(words.get(word, word) for word in text.split())


def pascal(name):
    return "".join(_capitalised(word) for word in name.split("_"))


def camel(name):
    first, _, rest = name.partition("_")
    return first + pascal(rest)


def title(name):
    return " ".join(_capitalised(word) for word in name.split("_"))


def _capitalised(word):
    return word.upper() if word in ACRONYMS else word.capitalize()


def snake(label):
    return "_".join(re.findall(r"[a-z0-9]+", re.sub(r"['.]|\(s\)", "", label.lower())))


def dollars(amount):
    return f"${amount:,}"


def with_commas(amount):
    return f"{amount:,}"


def us_date(day):
    return f"{day:%m/%d/%Y}"


def long_date(day):
    return f"{day:%B} {day.day}, {day.year}"


def present(**members):
    """The members that have a value, for what only some forms print."""
    return {name: value for name, value in members.items() if value}


def as_json(tree, money=float, day=date.isoformat, ticks=(False, True), blank=None, key=str):
    """Writes each amount, date, tick and blank of the tree in one style."""

    def write(node):
        match node:
            case dict():
                members = {key(name): write(value) for name, value in node.items()}
                if blank is ABSENT:
                    return {k: v for k, v in members.items() if v not in (ABSENT, [], {})}
                return members
            case list():
                return [None if item is None else write(item) for item in node]
            case Decimal():
                return money(node)
            case date():
                return day(node)
            case bool():
                return ticks[node]
        return blank if node is None else node

    return write(tree)
