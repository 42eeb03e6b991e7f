"""Whether what a page prints for a party is a spelling of what its key calls plain.

The habits were applied by code that this shares nothing with.
"""

import re
from collections.abc import Iterator, Sequence

from generator.core.fields import JOINT_HOLDER
from generator.core.keys import Key
from generator.core.letters import first_name_first, unaccented

_HOLDERS = ("recipient.name", JOINT_HOLDER)
_PLUS_FOUR = re.compile(r"-\d{4}")
_SUFFIXES = ("JR.", "SR.", "II", "III", "IV")


def _folded(text: str) -> str:
    return unaccented(text).upper()


def could_be(printed: str, person: str, may_be_cut: bool = False) -> bool:
    """Whether the first name and the surname are the person's, and nothing else is against it."""
    theirs, own = _folded(first_name_first(printed)).split(), _folded(person).split()
    # A field ends in the surname, or after a comma in the given names.
    end = _folded(printed).split()[-1] if may_be_cut else None
    middles = [word for word in theirs if word not in _SUFFIXES][1:-1]

    def stands_for(word: str, whole: str) -> bool:
        is_spelled_out = word in middles and whole == word[0]
        return word == whole or is_spelled_out or (word == end and whole.startswith(word))

    if len(theirs) < 2 or not stands_for(theirs[0], own[0]):
        return False
    rest = iter(own[1:])
    return all(any(stands_for(word, whole) for whole in rest) for word in theirs[1:])


def _is_spelling(key: Key, name: str, plain: str) -> bool:
    printed = str(key.value(name))
    if _folded(printed) == _folded(plain):
        return True
    if name.endswith(".tin"):
        return "bare-tins" in key.habits and printed == plain.replace("-", "")
    if name.endswith(".zip"):
        is_longer = printed.startswith(plain) and _PLUS_FOUR.fullmatch(printed, len(plain))
        return "zip-plus-four" in key.habits and bool(is_longer)
    if name == "recipient.street":
        return "old-address" in key.habits
    is_person = name.endswith(("name", "holder")) and not name.startswith("issuer.")
    return is_person and could_be(printed, plain, "cut-name" in key.habits)


def misspellings(keys: Sequence[Key]) -> Iterator[tuple[Key, str]]:
    """Rules and questions go by the plain names, so each printed one must lead to just that."""
    people = {str(key.plain_value(name)) for key in keys for name in _HOLDERS if key.value(name)}
    for key in keys:
        for name, plain in key.plain.items():
            printed = key.value(name)
            if not (printed and _is_spelling(key, name, plain)):
                yield key, f"its {name}, {printed!r}, is no spelling of {plain!r}"
            elif name in _HOLDERS:
                is_cut = not could_be(str(printed), plain)
                for other in sorted(people - {plain}):
                    if could_be(str(printed), other, is_cut):
                        yield key, f"its {name}, {printed!r}, could be {other!r} as well"
