"""What a page holds and in what order, whatever values are then printed on it."""

from collections.abc import Mapping

from msgspec.structs import replace

from generator.core.fields import Field
from generator.core.keys import Geometry
from generator.export.reading import format_1
from generator.export.reading.amendments import amendment_grids
from generator.export.reading.captions import joined_lines, joined_to_captions
from generator.export.reading.found_tables import found_grids
from generator.export.reading.margin import with_margin_apart
from generator.export.reading.numbering import with_stacks_whole
from generator.export.reading.ordering import in_reading_order
from generator.export.reading.pieces import Piece
from generator.export.reading.splitting import pieces_of
from generator.export.reading.tables import drawn_grids, with_table
from generator.layout.caption_finder import with_captions


def _arranged(pieces: list[Piece]) -> list[Piece]:
    # The first pass joins numbers to what they number, and the second joins those to their lines.
    return joined_lines(joined_lines(in_reading_order(joined_to_captions(pieces))))


def outline(geometry: Geometry, fields: Mapping[str, Field], is_builtin: bool) -> list[Piece]:
    """`fields` are by pattern."""
    if geometry.words and not geometry.blocks:
        geometry = with_captions(geometry, fields)
        tables = () if is_builtin else format_1.tables(geometry)
        regions = [*format_1.headings(geometry), *tables]
        geometry = replace(geometry, captions=format_1.captions(geometry), regions=regions)
    checkboxes = {name for name, field in fields.items() if field.type == "checkbox"}
    pieces = pieces_of(geometry, checkboxes)
    for grid in drawn_grids(geometry.regions):
        pieces = with_table(pieces, grid)
    for finder in (amendment_grids, found_grids):
        for grid in list(finder(pieces)):
            pieces = with_table(pieces, grid)
    for cell in (cell for table in pieces for row in table.rows for cell in row):
        if len(cell) > 1:
            cell[:] = _arranged(cell)
    return with_margin_apart(with_stacks_whole(_arranged(pieces)))
