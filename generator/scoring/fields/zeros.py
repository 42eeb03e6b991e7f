"""`--zero-is-blank`: a zero for a blank box, and a blank for a printed zero, are no fault."""

from collections.abc import Mapping

from msgspec.structs import replace

from generator.core.fields import split_row
from generator.core.keys import Key
from generator.scoring.fields.pairing import Types, renumbered
from generator.scoring.outcomes import Outcome
from generator.scoring.spelling import read_money


def is_zero(value: object) -> bool:
    return read_money(value) == 0


def moves_without_zeros(
    key: Key, given: Mapping[str, object], types: Types, where: str
) -> dict[str, str]:
    """As `renumbered`, but no zero helps to pair a row. A row of zeros alone moves to ""."""
    zeros = [name for name, value in given.items() if is_zero(value)]
    blanked = {n: replace(f, value=None) for n, f in key.fields.items() if is_zero(f.value)}
    rest = {name: value for name, value in given.items() if not is_zero(value)}
    moves = renumbered(replace(key, fields=key.fields | blanked), rest, types, where)
    targets = {_row_of(old): _row_of(new) for old, new in moves.items()}
    moved_groups = {row.rpartition(".")[0] for row in targets}
    for name in zeros:
        if (row := _row_of(name)) in targets:
            moves[name] = targets[row] + name.removeprefix(row)
        elif row and row.rpartition(".")[0] in moved_groups:
            moves[name] = ""
    return moves


def _row_of(name: str) -> str:
    """`lots.3.proceeds` is in `lots.3`."""
    pattern, number = split_row(name)
    return "" if number is None else f"{pattern.partition('.*.')[0]}.{number}"


def forgiven(outcomes: list[Outcome]) -> list[Outcome]:
    """A printed zero stays in the count, and is right only in a document that gives something."""
    gives_any = any(each.given is not None and not is_zero(each.given) for each in outcomes)
    kept = []
    for each in outcomes:
        if each.status == "invented" and is_zero(each.given):
            if not each.extra:
                kept.append(Outcome(each.field, each.pattern, "blank", each.expected))
            continue
        if each.status == "missed" and gives_any and is_zero(each.expected):
            each.status, each.match = "correct", "normalised"
        kept.append(each)
    return kept
