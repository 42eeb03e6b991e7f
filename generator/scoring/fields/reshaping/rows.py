"""Numbers for the rows of each table, however many lists and objects they came in.

Two lists may hold columns of the same rows (`box16` and `box17`), or different rows (`deposits`
and `withdrawals`). Rows at the same key or position are one row unless they disagree in a cell.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeAlias

from msgspec.structs import replace

from generator.scoring.fields.reshaping.entries import Entry, Held
from generator.scoring.fields.reshaping.splitting import UNREAD

Meaning: TypeAlias = Callable[[Entry], Hashable]
_Row: TypeAlias = list[Entry]
_MAX_TRIES = 8  # earlier rows that one row is compared with


def by_cell(entries: Iterable[Entry], meaning: Meaning) -> dict[str, list[Entry]]:
    """Under each cell's name, such as `states.1.tax`."""
    cells: dict[str, list[Entry]] = defaultdict(list)
    tables: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        group, star, _ = entry.pattern.partition(".*")
        (tables[group] if star else cells[entry.pattern]).append(entry)
    for table in tables.values():
        if any(map(_held, table)):
            # Among rows that name their place, one that names none is nowhere.
            for entry in table:
                if held := _held(entry):
                    cells[entry.pattern.replace("*", str(held.number))].append(entry)
                else:
                    cells[UNREAD].append(
                        replace(entry, names=entry.names or ((entry.pattern, ""),))
                    )
            continue
        for number, row in enumerate(_rows(table, meaning)):
            for entry in row:
                cells[entry.pattern.replace("*", str(number))].append(entry)
    return cells


def _held(entry: Entry) -> Held | None:
    return entry.row[0] if entry.row and isinstance(entry.row[0], Held) else None


def _rows(table: list[Entry], meaning: Meaning) -> list[_Row]:
    sources: dict[str, dict[Hashable, _Row]] = defaultdict(lambda: defaultdict(list))
    loose = [entry for entry in table if not entry.row]
    for entry in table:
        if entry.row:
            sources[entry.source][entry.row].append(entry)
    rows: list[_Row] = []
    standing_at: dict[Hashable, list[_Row]] = defaultdict(list)
    for given in sources.values():
        added = []
        for position, (key, row) in enumerate(given.items()):
            # In a list, a row that is all blank leaves a gap in the positions but not in the keys.
            earlier = [*standing_at[key][:_MAX_TRIES], *standing_at[position][:_MAX_TRIES]]
            same = next((other for other in earlier if _agree(row, other, meaning)), None)
            if same is None:
                added.append((key, position, row))
            else:
                same += row
        for key, position, row in added:
            rows.append(row)
            standing_at[key].append(row)
            standing_at[position].append(row)
    if not loose:
        return rows
    # Cells with no row of their own are the first row, unless it is `state` beside `state_2`.
    is_second_first = list(sources) == [""] and min(map(str, sources[""])) == "(2,)"
    if rows and not is_second_first:
        rows[0] += loose
        return rows
    return [loose, *rows]


def _agree(row: _Row, other: _Row, meaning: Meaning) -> bool:
    said = {entry.pattern: entry for entry in other}
    shared = (entry for entry in row if entry.pattern in said)
    return all(meaning(entry) == meaning(said[entry.pattern]) for entry in shared)
