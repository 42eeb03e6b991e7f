"""A prediction in any shape, as cells under the key's names."""

import re
from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from generator.core.fields import split_row
from generator.core.keys import Key
from generator.scoring.fields.cells import Cells
from generator.scoring.fields.mapping import ExactNames
from generator.scoring.fields.matching import Hedge, meaning
from generator.scoring.fields.months import MONTHS
from generator.scoring.fields.naming.lookup import Found, Lookup
from generator.scoring.fields.naming.sorts import sort_of
from generator.scoring.fields.naming.wording import singular, tokens
from generator.scoring.fields.reshaping.entries import At, Entry, Held
from generator.scoring.fields.reshaping.month_rows import in_their_months
from generator.scoring.fields.reshaping.named_rows import NamedRows
from generator.scoring.fields.reshaping.parts import assembled
from generator.scoring.fields.reshaping.records import may_name_a_record
from generator.scoring.fields.reshaping.rows import by_cell
from generator.scoring.fields.reshaping.splitting import BY_KEY, UNREAD, entries
from generator.scoring.fields.reshaping.walk import Leaf, Walker
from generator.scoring.outcomes import NameMatch
from generator.scoring.spelling import is_blank

_MAX_SHOWN = 200
_RECIPIENT = re.compile("recipient", re.IGNORECASE)
_ADDRESS_PARTS = ("street", "city", "state", "zip")


class Reader:
    def __init__(self, lookup: Lookup, exact: ExactNames) -> None:
        self._lookup, self._exact, self._walker = lookup, exact, Walker(lookup, exact)
        self._fields = {name for name, each in lookup.targets.items() if each.kind == "field"}
        self._named_rows = NamedRows(lookup)
        self.is_foreign = lru_cache(maxsize=65_536)(self._is_foreign)

    def knows(self, name: str) -> bool:
        path = tuple(step for step in name.split(".") if step != "*")
        return self._lookup.find(path, "group", "*" in name).target is not None

    def _is_foreign(self, name: str) -> bool:
        """Whether a dotted name is no field, whatever its value and its neighbours."""
        if may_name_a_record(name.rpartition(".")[2]) and "." in name:
            return False
        samples = ("1.00", "text", "1 text", True)
        leaves = [leaf for value in samples for leaf in self._leaves({name: value}, "")]
        return not any(
            at.is_in_table or self._find(at, value).targets or self._named_rows.row_of(at)
            for at, value in leaves
        )

    def _leaves(self, fields: Mapping[str, Any], where: str) -> list[Leaf]:
        leaves = self._walker.leaves(fields, where)
        if f"{MONTHS}.*" in self._lookup.targets:
            return in_their_months(leaves, self._lookup, self._exact)
        return leaves

    def _in_named_row(self, at: At, value: object, key: Key) -> At:
        if not self._named_rows.row_of(at) or at.is_mapped or isinstance(value, bool | list):
            return at
        target = self._find(at, value).target
        is_a_field = self._exact.find(at.name) or (target and not target.table)
        if is_a_field or not (at.label or sort_of(value) == "amount"):
            return at
        return self._named_rows.placed(at, value, key)

    def cells(self, fields: Mapping[str, Any], where: str, key: Key) -> Cells:
        leaves = [(self._in_named_row(at, v, key), v) for at, v in self._leaves(fields, where)]
        if self._lookup.wording.calls_issuer_recipient:
            leaves = self._with_printed_roles(leaves)
        given = assembled(by_cell(self._entries(leaves), self._meaning), key, self._fields)
        is_held = any(at.row and isinstance(at.row[0], Held) for at, _ in leaves)
        cells = Cells({}, {}, [], [], frozenset({MONTHS} if is_held else ()))
        unknown = [shown for entry in given.pop(UNREAD, ()) for shown, _ in entry.names]
        matched: dict[NameMatch, None] = {}
        for name, rivals in given.items():
            taken = self._settle(name, rivals, cells)
            for entry in rivals:
                if len(rivals) == 1 or self._meaning(entry, name) in taken:
                    pattern = split_row(name)[0]
                    matched |= {
                        NameMatch(n[:_MAX_SHOWN], pattern, by): None for n, by in entry.names
                    }
                elif entry.doubt < BY_KEY:
                    unknown += [shown for shown, _ in entry.names]
        cells.unknown.extend(shown[:_MAX_SHOWN] for shown in unknown)
        cells.matched.extend(matched)
        return cells

    def _meaning(self, entry: Entry, name: str = "") -> Hashable:
        target = self._lookup.targets[split_row(name)[0] or entry.pattern]
        return meaning(target.type, entry.value)

    def _settle(self, name: str, rivals: list[Entry], cells: Cells) -> Mapping[Hashable, Entry]:
        """Fills a cell from its surest names. If those differ, it holds all their values."""
        taken: dict[Hashable, Entry] = {}
        surest = min(entry.doubt for entry in rivals)
        kept = [entry for entry in rivals if entry.doubt == surest]
        for entry in kept:
            taken.setdefault(self._meaning(entry, name) if len(rivals) > 1 else None, entry)
        # A space in a house number changes no meaning, so a street keeps each spelling.
        distinct = kept if name.endswith(("street", "address")) else taken.values()
        values = list({str(entry.value): entry.value for entry in distinct}.values())
        cells.values[name] = values[0] if len(values) == 1 else Hedge.of(*values)
        if place := next((entry.place for entry in kept if entry.place), None):
            cells.places[name] = place
        return taken

    def _find(self, at: At, value: object) -> Found:
        if exact := self._exact.find(at.name):
            by = "mapping" if exact.is_mapped else ""
            row = None if at.row and not exact.is_mapped else exact.row
            return Found((self._lookup.targets[exact.pattern],), by, -exact.is_mapped, row)
        if isinstance(value, list):
            value = next((item for item in value if not is_blank(item)), None)
        sort = "group" if is_blank(value) else sort_of(value)
        found = self._lookup.find(at.path, sort, bool(at.row))
        return found._replace(by="mapping") if at.is_mapped else found

    def _entries(self, leaves: list[Leaf]) -> Iterator[Entry]:
        claimed: set[str] | None = None
        for at, value in leaves:
            if is_blank(value):
                continue
            found = self._find(at, value)
            if len(found.targets) > 1:
                # `address` beside `employer_address` can only be the employee's.
                claimed = self._claimed(leaves) if claimed is None else claimed
                free = tuple(each for each in found.targets if each.pattern not in claimed)
                found = found._replace(targets=free, doubt=found.doubt + 1)
            target = found.target
            if target is None or (value is False and target.type != "checkbox"):
                yield from [] if value is False else [Entry(UNREAD, value, ((at.shown, ""),))]
                continue
            whole = Entry(
                pattern=target.pattern,
                value=value,
                names=((at.shown, found.by),) if found.by else (),
                doubt=found.doubt,
                row=_row(at, found),
                source=at.source,
                place=at.place,
            )
            yield from entries(self._lookup, target, at, whole)

    def _claimed(self, leaves: list[Leaf]) -> set[str]:
        """The targets that the prediction has a name for, even if it left them blank."""
        found = (self._find(at, value).target for at, value in leaves)
        claimed = {target.pattern for target in found if target}
        for pattern in list(claimed):
            party, _, part = pattern.partition("#")[0].partition(".")
            if part in ("address", "street") or pattern == party:
                claimed |= {f"{party}.{each}" for each in ("address", *_ADDRESS_PARTS)}
            claimed.add(pattern.partition("#")[0])
        return claimed

    def _with_printed_roles(self, leaves: list[Leaf]) -> list[Leaf]:
        """On a 1098, `recipient` beside `payer` or `borrower` is the lender, as printed."""
        ours, is_printed = set(), False
        for number, (at, value) in enumerate(leaves):
            found, said = self._find(at, value), set(map(singular, tokens(" ".join(at.path))))
            if found.by == "mapping":
                continue
            if "issuer" in said:
                return leaves
            is_borrower = not self._lookup.wording.recipient_roles.isdisjoint(said)
            if "recipient" in said and not is_borrower:
                ours.add(number)
            elif found.target and found.target.pattern.startswith("recipient"):
                is_printed |= is_borrower
        return [
            (_as_issuer(at), value) if is_printed and number in ours else (at, value)
            for number, (at, value) in enumerate(leaves)
        ]


def _row(at: At, found: Found) -> tuple[Hashable, ...]:
    """In a table's own list, the item is the row, whatever box its members name."""
    own = found.row if found.slot is None else None if at.is_in_table else found.slot
    return at.row if own is None else (*at.row, own)


def _as_issuer(at: At) -> At:
    return replace(at, name="", path=tuple(_RECIPIENT.sub("issuer", step) for step in at.path))
