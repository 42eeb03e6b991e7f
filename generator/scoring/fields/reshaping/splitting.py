"""The entries that one given value makes, once its target is known."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from generator.scoring.fields.naming.lookup import Lookup
from generator.scoring.fields.naming.sorts import sort_of
from generator.scoring.fields.naming.targets import Target
from generator.scoring.fields.reshaping import texts
from generator.scoring.fields.reshaping.entries import At, Entry, block
from generator.scoring.fields.tables import listed, table
from generator.scoring.spelling import is_blank, read_checkbox

UNREAD = ""  # the pattern of an entry that found no field
BY_KEY = 9  # the doubt of what a row's key or list says, so that any cell of the row overrules it

_LINES = re.compile(r" *[\n;|]\s*")
_CODES = re.compile(r"[\s,;/]+")


def entries(lookup: Lookup, target: Target, at: At, whole: Entry) -> Iterator[Entry]:
    """`whole` has the value as it was given, which may be a list of values."""
    for entry in _split(lookup, target, at, whole):
        yield entry
        if at.label and (column := _key_column(at.label[0], target)):
            label = texts.bare_code(at.label[1]) if column.endswith(".code") else at.label[1]
            place = block(entry.place)
            yield replace(entry, pattern=column, value=label, doubt=BY_KEY, place=place)
        if entry.pattern.endswith("#signed") and (way := _direction_of_list(lookup, at)):
            column = entry.pattern.replace("#signed", "#direction")
            yield replace(entry, pattern=column, value=way, doubt=BY_KEY, names=())


def _key_column(column: str, target: Target) -> str | None:
    """A state's key serves the table of states in whichever group the row turns out to be."""
    if target.table is None or not column:
        return column if ".*." not in column else None
    own = f"{target.table}.*.{column.rpartition('.')[2]}"
    return own if own.endswith(column) else None


def direction(text: str) -> str | None:
    """`deposit` or `withdrawal`, if the text is a word for one."""
    word = text.strip().lower().replace("_", " ").removesuffix("s")
    ways = table("words")["directions"].items()
    return next((way for way, others in ways if word in (way, *listed(others))), None)


def _direction_of_list(lookup: Lookup, at: At) -> str | None:
    words = [word for step in at.path[:-1] for word in lookup.wording.words(step)]
    ways = {direction(word) for word in words} - {None}
    return ways.pop() if len(ways) == 1 else None


def _split(lookup: Lookup, target: Target, at: At, whole: Entry) -> Iterator[Entry]:
    if isinstance(whole.value, list):
        yield from _of_list(lookup, target, at, whole, whole.value)
    elif target.kind == "ticks":
        yield from _ticks(lookup, at, whole, str(whole.value))
    elif target.kind == "yes-no":
        yes, no = target.members
        yield replace(whole, pattern=no if read_checkbox(whole.value) is False else yes, value=True)
    elif target.kind == "pair":
        yield from _pairs(target, at, whole)
    elif at.label and at.label[0] == target.pattern and sort_of(whole.value) == "amount":
        # `{"box12_codes": {"D": 100}}`: the key is the code, so the value is its amount.
        yield from _pairs(lookup.targets.get(f"{target.table}.*", target), at, whole)
    elif isinstance(whole.value, str) and len(whole.value) > texts.MAX_LENGTH:
        yield whole
    elif target.table and not whole.row and _LINES.search(str(whole.value).strip()):
        # Both lines of a box, one for each state.
        yield from _of_list(lookup, target, at, whole, [*_LINES.split(str(whole.value).strip())])
    elif target.table and isinstance(whole.value, str):
        yield from _cell(lookup, target, at, whole, whole.value)
    else:
        yield whole


def _of_list(
    lookup: Lookup, target: Target, at: At, whole: Entry, items: list[object]
) -> Iterator[Entry]:
    filled = [item for item in items if not is_blank(item)]
    pair = lookup.targets.get(f"{target.table}.*")
    if pair and whole.row and target.pattern in pair.members and _is_pair(pair, filled):
        for column, item in zip(pair.members, filled, strict=True):
            yield from _split(
                lookup, lookup.targets[column], at, replace(whole, pattern=column, value=item)
            )
        return
    is_codes = pair and pair.members[1:] == ("",) and target.pattern.endswith(".code")
    if target.table and target.kind == "field" and (is_codes or not whole.row):
        is_state_line = list(map(sort_of, filled)) in (["words", "amount"], ["words", "digits"])
        if not (is_state_line and target.pattern.endswith(".state")):
            for number, item in enumerate(items):
                if not is_blank(item):
                    row = replace(whole, value=item, row=(*whole.row, number), source=at.shown)
                    yield from _split(lookup, target, at, row)
            return
        target = lookup.targets.get(f"{target.table}.*.issuer_id", target)
    if len(filled) > 1 and target.type != "checkbox":
        # Box 7 of a 1099-R holds codes and a checkbox.
        ticks = {item: _tick(lookup, at, item) for item in filled if isinstance(item, str)}
        for item, tick in ticks.items():
            if tick and set(tick.boxes) & set(target.boxes):
                yield replace(whole, pattern=tick.pattern, value=True)
                filled.remove(item)
    is_block = target.kind != "field" or (target.pattern.endswith("street") and whole.names)
    between = "\n" if is_block else " "
    if filled:
        value = between.join(map(str, filled)) if len(filled) > 1 else filled[0]
        yield from _split(lookup, target, at, replace(whole, pattern=target.pattern, value=value))


def _is_pair(pair: Target, items: list[object]) -> bool:
    """A row as a list, such as `["SDI", 5]`."""
    is_labelled = all(pair.members) and pair.members[0].endswith((".code", ".label"))
    return is_labelled and [sort_of(item) == "amount" for item in items] == [False, True]


def _tick(lookup: Lookup, at: At, words: str) -> Target | None:
    if not lookup.wording.bag(words):
        return None
    found = lookup.find((*at.path, words), "tick", bool(at.row))
    is_tick = found.target and found.target.type == "checkbox"
    # A box's only checkbox must not be ticked by just any word.
    return found.target if is_tick and lookup.knows_words(words) else None


def _ticks(lookup: Lookup, at: At, whole: Entry, text: str) -> Iterator[Entry]:
    pieces = texts.tick_words(text)
    for piece in [text] if len(pieces) > 1 and lookup.is_caption(text) else pieces:
        words, is_ticked = texts.marked(piece)
        if tick := _tick(lookup, at, words):
            yield replace(whole, pattern=tick.pattern, value=is_ticked, place=block(whole.place))
        elif not is_blank(piece):
            # Under a box, the word is what is unknown. `form_type` may hold no tick at all.
            is_in_box = any(by == "box" for _, by in whole.names) or len(pieces) > 1
            shown = f"{at.shown}: {piece}" if is_in_box else at.shown
            yield replace(whole, pattern=UNREAD, names=((shown, ""),))


def _pairs(pair: Target, at: At, whole: Entry) -> Iterator[Entry]:
    label_column, amount_column = pair.members or (UNREAD, UNREAD)
    found = texts.pairs(str(whole.value))
    # Under a table's name alone, half a row is something else, such as the table's total.
    is_loose = not at.is_in_table and any(by == "name" for _, by in whole.names)
    if is_loose and not at.label and not all(map(all, found)):
        yield replace(whole, pattern=UNREAD)
        return
    if sort_of(whole.value) == "amount":
        yield replace(whole, pattern=amount_column)
        return
    if not amount_column or not label_column:
        yield replace(whole, pattern=UNREAD if at.label else label_column)
        return
    if at.label and len(found) == 1 and not found[0][1]:
        found = [("", str(whole.value))]  # under its key, a text that is no amount is a wrong one
    for number, (label, amount) in enumerate(found):
        row = whole
        if len(found) > 1:
            row = replace(whole, row=(*whole.row, number), source=whole.source or at.shown)
        if len(found) > 1 or (label and amount):
            row = replace(row, place=block(row.place))
        label = texts.bare_code(label) if label_column.endswith(".code") else label
        for column, text in ((label_column, label), (amount_column, amount)):
            yield from [replace(row, pattern=column, value=text)] if text else ()


def _cell(lookup: Lookup, target: Target, at: At, whole: Entry, text: str) -> Iterator[Entry]:
    """A cell of a row, which may hold its neighbour too."""
    pair, column = lookup.targets.get(f"{target.table}.*"), target.pattern.partition("*.")[2]
    if pair is None or not pair.members:
        yield whole
        return
    if column in ("issuer_id", "state") and (both := texts.state_and_number(text)):
        for name, piece in zip(("state", "issuer_id"), both, strict=True):
            pattern = f"{target.table}.*.{name}"
            pattern = pattern if pattern in lookup.targets else UNREAD
            yield replace(whole, pattern=pattern, value=piece, place=block(whole.place))
    elif column == "code" and pair.members[1] and sort_of(text) == "mixed":
        code = texts.bare_code(text)
        yield from _pairs(pair, at, whole) if code == text else [replace(whole, value=code)]
    elif column == "code" and not pair.members[1] and _CODES.search(text.strip()):
        yield from _of_list(lookup, target, at, whole, [*_CODES.split(text)])
    else:
        yield replace(whole, value=texts.bare_code(text)) if column == "code" else whole
