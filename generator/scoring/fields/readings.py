"""What one predicted document says, under a key's names and with its rows in the key's order."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from generator.core.keys import Key
from generator.scoring.fields.names import Cells, FormNames
from generator.scoring.fields.pairing import renumbered
from generator.scoring.fields.zeros import moves_without_zeros
from generator.scoring.inputs.predictions import GivenDocument
from generator.scoring.outcomes import NameMatch
from generator.scoring.vendors.envelope import VendorDocument
from generator.scoring.vendors.tables import Vendor
from generator.scoring.vendors.translation import translate


class Reading(NamedTuple):
    layers: list[Cells]  # several, where a vendor gives a field more than one value
    form: str | None
    matched: list[NameMatch]
    unknown: list[str]
    confidence: object = None  # of the whole document


def unread(members: Sequence[str], names: FormNames) -> list[str]:
    return [f"{name} (beside the prediction)" for name in members if not names.is_mapped(name)]


def of_own(
    document: GivenDocument, key: Key, names: FormNames, where: str, zero_is_blank: bool
) -> Reading:
    cells, confidence = names.cells(document.fields, where, key), document.confidence
    if isinstance(confidence, Mapping):  # shaped like the fields
        for name, rating in names.cells(confidence, where, key).values.items():
            cells.places.setdefault(name, {}).setdefault("confidence", rating)
        confidence = None
    layer = _in_order(cells, key, names, where, zero_is_blank)
    return Reading([layer], document.form, cells.matched, cells.unknown, confidence)


def of_vendor(
    document: VendorDocument,
    vendor: Vendor,
    key: Key,
    names: FormNames,
    where: str,
    zero_is_blank: bool,
) -> Reading:
    found = translate(document, vendor, key, names)

    def read(layers: Sequence[Mapping[str, Any]]) -> list[Cells]:
        return [names.cells(fields, where, key) for fields in layers]

    listed, unlisted = read(found.layers), read(found.unlisted)
    layers = [_in_order(cells, key, names, where, zero_is_blank) for cells in listed + unlisted]
    return Reading(
        layers + read(found.placed),
        vendor.form_of(document.kind),
        found.matched + [pair for cells in unlisted for pair in cells.matched],
        found.unknown + [name for cells in listed + unlisted for name in cells.unknown],
    )


def _in_order(cells: Cells, key: Key, names: FormNames, where: str, zero_is_blank: bool) -> Cells:
    pair = moves_without_zeros if zero_is_blank else renumbered
    free = cells.values
    if cells.held:
        free = {n: value for n, value in free.items() if n.partition(".")[0] not in cells.held}
    moves = pair(key, free, names.types, where)
    if not moves:
        return cells
    values = {name: value for name, value in cells.values.items() if name not in moves}
    places = {name: place for name, place in cells.places.items() if name not in moves}
    values |= {new: cells.values[old] for old, new in moves.items() if new}
    places |= {new: cells.places[old] for old, new in moves.items() if new and old in cells.places}
    return cells._replace(values=values, places=places)
