"""The names of a couple, which no other couple of the seed shares.

A household's index is shuffled onto one cell of the grid (given name, surname). The partner
takes a cell of a second grid, whose given names are all different, by a one-to-one rule.
Anything added later goes after the cell's own words, so two cells never spell the same name.
Once the grid is used up it is dealt again, with the next middle initial.
"""

from functools import cache
from typing import NamedTuple

from generator.core.letters import unaccented
from generator.core.stream import Stream, digest
from generator.world.permutation import permuted_cell
from generator.world.tables import words

_INITIALS = "ABCDEFGHJKLMNPRSTVW"
_SUFFIXES = ("Jr.", "Jr.", "Jr.", "Sr.", "II", "III", "III", "IV")
# Least and most characters of a very long name: 38 or more in all, with room for an initial.
_LONG_FIRST = (15, 24)
_LONG_LAST = (22, 30)
# Of the families whose names have accents, most live without them.
_KEEPS_ACCENTS_PERCENT = 15


class Name(NamedTuple):
    first: str
    initial: str
    last: str
    suffix: str


def _own_cell(seed: int, index: int) -> tuple[int, int, int, int]:
    """The shuffle's key, which deal of the grid this is, and the household's row and column."""
    rows, columns = len(words("names", "feminine")), len(words("names", "surnames"))
    key = int(digest(seed, "names"), 16)
    return key, index // (rows * columns), *permuted_cell(key, index, rows, columns)


def child(seed: int, index: int, number: int, *, long: bool) -> Name:
    """With a whole middle name, which no adult has and which differs between siblings.

    The given name is a fixed step from the household's row, so no two children share a name.
    """
    key, deal, row, column = _own_cell(seed, index)
    stream = Stream.of(key, row, column, "child", number)
    side = stream.pick(("feminine", "masculine"))
    given, middles = words("names", side), words("names", f"middle_{side}")
    middle = middles[(stream.below(len(middles) // 4) + deal) % (len(middles) // 4) * 4 + number]
    first = f"{given[(row + 37 * (number + 1)) % len(given)]} {middle}"
    if long:
        first = _lengthened(stream, first, " ", words("names", f"long_{side}"), *_LONG_FIRST)
    family = Stream.of(key, row, column, "family", column)
    last = _family_name(family, words("names", "surnames")[column], long, long)
    return _as_used(Name(first, "", last, ""), key, row, column, long)


def couple(seed: int, index: int, count: int, *, long: bool) -> list[Name]:
    """The first `count` of a household's two names."""
    given = words("names", "feminine"), words("names", "masculine")
    surnames = words("names", "surnames")
    rows, columns = len(given[0]), len(surnames)
    key, deal, row, column = _own_cell(seed, index)
    partner_row = (row + Stream(key ^ (column + 1) << 32).next()) % rows
    # Decided by the row alone, a move to another surname keeps partners' cells distinct.
    by_row = Stream(key ^ (partner_row + 1) << 48)
    partner_column = (column + by_row.below(columns)) % columns if by_row.chance(28) else column
    cells = (row, column), (partner_row, partner_column)

    # Keyed by the cell, not the index, so that every deal steps from the same initial.
    stream = Stream.of(key, row, column)
    lead, own_streams = stream.below(2), (stream.next(), stream.next())
    is_hard_case, long = long, stream.chance(2.5) or long
    names = []
    for side in (lead, 1 - lead)[:count]:
        own = Stream(own_streams[side])
        first_at, last_at = cells[side]
        initial = _INITIALS[(own.below(len(_INITIALS)) + deal) % len(_INITIALS)]
        if own.chance(35) and deal == 0:
            initial = ""
        suffix = own.pick(_SUFFIXES) if side == 1 and own.chance(7) else ""
        first = given[side][first_at]
        if long:
            extras = words("names", ("long_feminine", "long_masculine")[side])
            first = _lengthened(own, first, " ", extras, *_LONG_FIRST)
        family = Stream.of(key, row, column, "family", last_at)
        last = _family_name(family, surnames[last_at], long, is_hard_case)
        names.append(_as_used(Name(first, initial, last, suffix), key, row, column, is_hard_case))
    return names


def needs_initial(index: int) -> bool:
    """Whether this household's names were dealt before, with another middle initial."""
    return index >= len(words("names", "feminine")) * len(words("names", "surnames"))


def middle_name(first: str, initial: str, last: str) -> str:
    """What an adult's initial stands for. No child has one of these."""
    is_feminine = _folded(first.split()[0]) in _folded_table("feminine")
    middles = words("names", "spelled_feminine" if is_feminine else "spelled_masculine")
    own = [name for name in middles if name[0] == initial]
    return Stream.of(first, last).pick([name for name in own if name not in (first, last)] or own)


def is_telling(start: str, *tables: str) -> bool:
    """Whether just one name of these tables could begin so."""
    start = _folded(start)
    whole = {start[:at] for at, letter in enumerate(start) if letter in " -"}  # and more follows
    could_be = [n for t in tables for n in _folded_table(t) if n.startswith(start) or n in whole]
    return len(could_be) == 1 and len(start) >= min(4, len(could_be[0]))


def _folded(name: str) -> str:
    return unaccented(name).lower()


@cache
def _folded_table(table: str) -> frozenset[str]:
    return frozenset(map(_folded, words("names", table)))


def _as_used(name: Name, key: int, row: int, column: int, is_hard_case: bool) -> Name:
    if is_hard_case or (name.first + name.last).isascii():
        return name
    if Stream.of(key, row, column, "accents").chance(_KEEPS_ACCENTS_PERCENT):
        return name
    return name._replace(first=unaccented(name.first), last=unaccented(name.last))


def _family_name(stream: Stream, surname: str, long: bool, is_hard_case: bool) -> str:
    if is_hard_case:
        accented = [name for name in words("names", "long_surnames") if not name.isascii()]
        surname += "-" + stream.pick([name for name in accented if name != surname])
    if long:
        joint = " " if is_hard_case else "-"
        return _lengthened(stream, surname, joint, words("names", "long_surnames"), *_LONG_LAST)
    if stream.chance(6):
        second = stream.pick(words("names", "surnames"))
        if second != surname and " " not in surname + second:
            return f"{surname}-{second}"
    return surname


def _lengthened(
    stream: Stream, name: str, joint: str, extras: tuple[str, ...], least: int, most: int
) -> str:
    while len(name) < least:
        room = most - len(name) - 1
        name += joint + stream.pick([x for x in extras if len(x) <= room and x not in name])
        joint = " "
    return name
