"""Which statements and lots a return's lines were taken from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from generator.core.fields import Boxes
from generator.core.values import nearest_dollar
from generator.plugin.line_sources import LineBoxes, LineSources
from generator.viewer.figures import Figure, Sum, Term
from generator.viewer.returns.sections import Section, Statements

_MOST_COMBINED = 10  # every choice among this many statements is tried
_COLUMNS = {
    "proceeds": ["proceeds"],
    "basis": ["cost_basis"],
    "adjustment": ["wash_sale_disallowed"],
    "gain": ["proceeds", "-cost_basis", "wash_sale_disallowed"],
}


def _gap(line: Figure, terms: Sequence[Term]) -> int:
    return abs(line.cents - Sum(terms).exact)


def _that_add_up(line: Figure, found: Sequence[list[Term]]) -> list[Term]:
    sizes = range(1, len(found) + 1) if len(found) <= _MOST_COMBINED else [len(found)]
    choices = (each for size in sizes for each in combinations(found, size))
    joined = ([term for terms in each for term in terms] for each in choices)
    return next((each for each in joined if _gap(line, each) < 1_00), [])


def boxes_of(
    line: Figure, row: Boxes, wanted: LineBoxes, statements: Statements, taken: set[object]
) -> list[Term]:
    """`row` is the line's own row or schedule. `taken` keeps two rows from sharing a box."""
    found = statements.read(wanted.reads)
    if wanted.pick == "some":
        return _that_add_up(line, [terms for _, terms in found])
    if wanted.pick == "person":  # a statement may show only the last four digits
        found = [(s, t) for s, t in found if s.party("recipient.tin")[-4:] == row.text("tin")[-4:]]
    if wanted.pick != "row":
        return [term for _, terms in found for term in terms]
    payer = (row.text("payer") or row.text("name")).casefold()

    def may_differ(terms: Sequence[Term]) -> bool:
        """A preparer may have copied a figure that was corrected later."""
        return bool(wanted.note) or any(term.superseded for term in terms)

    free = {
        place: terms
        for section, terms in found
        if (place := (section.statement.key.id, terms[0].figure.name)) not in taken
        if section.party("issuer.name").casefold() == payer or not payer
        if _gap(line, terms) < 1_00 or (payer and may_differ(terms))
    }
    if not free:
        return []
    nearest = min(free, key=lambda place: _gap(line, free[place]))
    taken.add(nearest)
    return free[nearest]


def lot_boxes(
    filed: Boxes, sources: LineSources, statements: Statements
) -> Iterator[tuple[str, list[Term]]]:
    """Each amount of Form 8949, by name, with the boxes of its lot or of its page's lots."""
    unlisted: dict[object, list[Section]] = defaultdict(list)
    for sale in statements.by_form["1099-b"]:
        amounts = (nearest_dollar(sale.boxes.cents(box)) for box in ("proceeds", "cost_basis"))
        unlisted[sale.boxes.day("date_sold"), *amounts].append(sale)
    for part in sources.lists_of_lots:
        for number, lot in enumerate(filed.rows(f"{part}.lots")):
            alike = unlisted[lot.day("date_sold"), lot.cents("proceeds"), lot.cents("basis")]
            for at, sale in enumerate(alike):
                if lot.text("description").endswith(sale.boxes.text("description")):
                    page = f"{part}.page_totals.{number // sources.lots_per_page[filed.year]}."
                    for column, boxes in _COLUMNS.items():
                        terms = sale.terms(boxes)
                        yield from ((lot.prefix + column, terms), (page + column, terms))
                    del alike[at]
                    break
