"""Which of an output's JSON keys may be printed.

A key may be data, as in {"Jane Roe": {...}} or {"accounts": {"99887766554": {...}}}. No rule can
tell the name `roe` from the field `wages`, so a key is printed only if it is made of listed words.
"""

import re
from functools import lru_cache
from importlib.resources import files

_FIELD_WORDS = frozenset(files(__package__).joinpath("field_words.txt").read_text("utf-8").split())
_WORD_BREAK = re.compile(r"[_.\-]|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
# The only numbers that pass are those of boxes, lines, forms, sections of the tax code, and rows.
_LABEL = re.compile(
    r"\b(?:(?:address|box|line) ?[0-9]{1,2}[a-z]?|w ?2[cg]?|(?:form|section) ?(?:1099|1202|1250"
    r"|199a|409a|897|8949))\b"
)
_ROW = re.compile(r"(?<=[a-z0-9]\.)[0-9]{1,3}(?=\.[a-z])")  # as in lots.0.proceeds
_MAX_KEY_LENGTH = 100


def printable_key(key: str, number: int) -> str:
    """The key, or else its `number` among its object's keys."""
    return key if len(key) <= _MAX_KEY_LENGTH and _is_field_name(key) else f"<key {number}>"


@lru_cache(maxsize=4096)
def _is_field_name(key: str) -> bool:
    return key.split() == [key] and is_made_of_field_words(key)  # as "First State Bank" is


def is_made_of_field_words(key: str) -> bool:
    words = _LABEL.sub("", _WORD_BREAK.sub(" ", _ROW.sub("", key)).lower()).split()
    return all(word in _FIELD_WORDS or word.removesuffix("s") in _FIELD_WORDS for word in words)
