"""Rows that are given under their code or label: `{"D": 100}`, `{"OH": {...}}`, `box12_D`."""

import re
from typing import NamedTuple

from generator.scoring.fields.abbreviations import state_code
from generator.scoring.fields.naming.lookup import Lookup
from generator.scoring.fields.naming.sorts import Sort
from generator.scoring.fields.naming.targets import Target
from generator.scoring.fields.naming.wording import no_rows_under, word_list

STATE = "states.*.state"

_TOTALS = frozenset({"summary", "subtotal", "total", "grand"})
_AFTER_BOX = re.compile(r"(box[_ ]?\d+)[_ :-]+(.+)", re.IGNORECASE)
_AROUND_CODE = re.compile(r"^code[_ -]*(?=\w)|[_ -]+amount$", re.IGNORECASE)
_CODE_AS_KEY = re.compile(r"code[_ -]*[a-z]{1,2}", re.IGNORECASE)
_STATE_IN_NAME = re.compile(
    r"^([A-Z]{2})[_ -]+(?=.*[a-z])|(?:(?<=[a-z])|(?<=ID))[_ (-]+([A-Z]{2})\)?$"
)


class Keyed(NamedTuple):
    steps: tuple[str, ...]  # what is left of the key as a name
    column: str  # the pattern that the key is a value of
    label: str
    is_row: bool = True  # false where the name itself gives the row, as `box_12_d` does


def table_at(lookup: Lookup, path: tuple[str, ...]) -> Target | None:
    """The pair that an object or a list at this path holds rows or columns of."""
    targets = lookup.find(path, "group", False).targets
    if len(targets) == 1 and targets[0].kind == "pair":
        return targets[0]
    tables = {target.table for target in targets}
    return lookup.targets.get(f"{tables.pop()}.*") if len(tables) == 1 else None


def may_hold_labels(lookup: Lookup, path: tuple[str, ...], column: str = "label") -> bool:
    """Whether a list's name has a table's among its words, as `other_deductions` has."""
    target = lookup.find((*path, column), "words", True).target
    return target is not None and target.table is not None


def is_column(lookup: Lookup, path: tuple[str, ...], key: str) -> bool:
    targets = lookup.find((*path, key), "group", True).targets
    return bool(lookup.wording.bag(key)) and any(
        target.kind in ("field", "part") and target.table for target in targets
    )


def keyed(
    lookup: Lookup, path: tuple[str, ...], key: str, sort: Sort, among_columns: bool
) -> Keyed | None:
    """None if the key is a name. Beside a row's columns, an unknown key is one more column."""
    if sort in ("tick", "mark"):
        return None
    pair, found = table_at(lookup, path), lookup.find((*path, key), sort, False)
    if pair and not pair.members:
        return None
    is_by_state = pair is None or pair.members[0].endswith(STATE)
    if is_by_state and _is_state(key) and (sort == "group" or not found.targets):
        return Keyed(("state",), STATE, key) if _has_states(lookup, path, sort) else None
    if pair is None:
        return _in_flat_name(lookup, path, key, sort) if sort != "group" else None
    is_code = sort == "amount" and pair.members[0].endswith(".code") and _CODE_AS_KEY.fullmatch(key)
    if not is_code and (
        is_by_state or among_columns or not _is_label(lookup, path, key, sort, pair)
    ):
        return None
    return Keyed((), pair.members[0], _AROUND_CODE.sub("", key))


def _is_state(key: str) -> bool:
    return (key.isupper() or key.lower() != "id") and state_code(key[:50]) is not None


def _has_states(lookup: Lookup, path: tuple[str, ...], sort: Sort) -> bool:
    targets = lookup.find((*path, "state"), sort, True).targets
    return any((target.table or "").endswith("states") for target in targets)


def _is_label(lookup: Lookup, path: tuple[str, ...], key: str, sort: Sort, pair: Target) -> bool:
    if sort != "group" and not all(pair.members):
        return (
            pair.members[0].endswith(".name") and sort == "amount" and not _is_whole(lookup, path)
        )
    if pair.members[0].endswith(".code") and len(key) <= 2 and key.isalpha():
        return True
    *groups, phrase = lookup.phrases((*path, key))
    words = frozenset(phrase.words)
    if phrase.box or words <= word_list("holders") or words <= word_list("remarks"):
        return False
    if words & no_rows_under(pair.table or "") and words <= pair.vocabulary | _TOTALS:
        return False
    if pair.table is None:
        return sort == "amount" and not words <= pair.vocabulary | word_list("holders")
    if lookup.is_section(words) or any(words in section.names for section in pair.sections):
        return False
    targets = lookup.find((*path, key), sort, True).targets
    if any(target.table == pair.table for target in targets if target.kind != "pair"):
        return False
    is_in_a_box = any(group.box for group in groups)
    # A total may stand among the rows. It needs no word of the table's name to be known.
    alone = lookup.find((key,), sort, False)
    is_elsewhere = any(target.table != pair.table for target in alone.targets) and not alone.doubt
    return (is_in_a_box or not is_elsewhere) and (sort != "words" or is_in_a_box)


def _is_whole(lookup: Lookup, path: tuple[str, ...]) -> bool:
    """Whether the path names a whole table, and not one column as `local_wages` does."""
    return any(target.kind == "pair" for target in lookup.find(path, "group", False).targets)


def _in_flat_name(lookup: Lookup, path: tuple[str, ...], key: str, sort: Sort) -> Keyed | None:
    if (boxed := _AFTER_BOX.fullmatch(key)) and sort == "amount":
        pair, label = table_at(lookup, (*path, boxed[1])), _AROUND_CODE.sub("", boxed[2])
        if pair and pair.boxes and _is_free_text(lookup, label, pair):
            is_slot = any(box.endswith(label.lower()) for box in pair.boxes) and len(label) == 1
            return Keyed((key if is_slot else boxed[1],), pair.members[0], label, not is_slot)
    named = _STATE_IN_NAME.search(key)
    if named and _is_state(state := named[1] or named[2]):
        steps = ("state", key[: named.start()] + key[named.end() :])
        target = lookup.find((*path, *steps), sort, True).target
        is_column = target and (target.table or "").endswith("states")
        if target and is_column and (state != "ID" or _is_idaho(key, target)):
            return Keyed(steps, STATE, state)
    return None


def _is_idaho(key: str, column: Target) -> bool:
    """It is in "State tax (ID)" and `ID_state_tax`, but "State tax ID" is a number."""
    if key.endswith("(ID)"):
        return not column.pattern.endswith(STATE)
    return key.startswith("ID") and column.type == "money"


def _is_free_text(lookup: Lookup, text: str, pair: Target) -> bool:
    """Whether it says more than "amount" or a row's number."""
    if len(text) <= 2:
        return text.isalpha()
    usual = word_list("holders") | word_list("remarks") | pair.vocabulary
    columns = [lookup.targets[member].vocabulary for member in pair.members if member]
    return not frozenset(lookup.phrases([text])[0].words) <= usual.union(*columns)
