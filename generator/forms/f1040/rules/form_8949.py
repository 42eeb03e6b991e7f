"""Form 8949: sales lot by lot, and the totals that they bring to Schedule D."""

from collections.abc import Sequence
from datetime import date
from typing import cast

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import whole, whole_rows
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.tax_return import Lot, Part, Sums

_LINE_OF_LISTED = {"A": "1b", "B": "2", "D": "8b", "E": "9"}
_LINE_OF_UNLISTED = {"A": "1a", "D": "8a"}
# Some list even the lots that may go straight to Schedule D, unless there are very many.
_LISTS_EVERY_LOT_PERCENT, _MOST_LISTED = 40, 40
_COLUMNS = ("proceeds", "cost_basis", "wash_sale_disallowed")


def sales(draft: Draft) -> dict[str, Sums]:
    """By the line of Schedule D."""
    sold = [each for each in draft.statements.of("1099-b") if each.boxes.filled("proceeds")]
    _check(draft, sold)
    lists_all = draft.household.stream.child("lists every lot").chance(_LISTS_EVERY_LOT_PERCENT)
    by_line = {}
    for checkbox, line in _LINE_OF_LISTED.items():
        lots = [boxes for _, boxes in sold if boxes.text("form_8949_code") == checkbox]
        plain = [boxes for boxes in lots if not boxes.cents("wash_sale_disallowed")]
        if checkbox in _LINE_OF_UNLISTED and len(plain) > (_MOST_LISTED if lists_all else 0):
            by_line[_LINE_OF_UNLISTED[checkbox]] = _unlisted(plain)
            lots = [boxes for boxes in lots if boxes.cents("wash_sale_disallowed")]
        if rows := _rows(lots):
            by_line[line] = _total(rows)
            sums = {"2": by_line[line]}
            draft.attach(Part("form_8949", {}, sums=sums, checkbox=checkbox, lots=rows))
    return by_line


def _check(draft: Draft, sold: Sequence[p.Issued]) -> None:
    """A consolidated statement has no box for the kind of sale, so the account is asked."""
    accounts: list[p.InvestmentAccount] = [*{id(s.fact): s.fact for s, _ in sold}.values()]
    for sale in (sale for account in accounts for sale in account.sales(draft.year)):
        draft.refuse(sale.security.kind == "gold trust", Reason.SPECIAL_GAINS)
        is_special = sale.security.kind in ("opportunity fund", "foreign bond")
        is_barred_loss = sale.is_takeover and (sale.gain or 0) < 0
        draft.refuse(
            sale.basis is None or is_special or is_barred_loss,
            Reason.UNSETTLED_SALE,
        )


def _gain(boxes: p.Boxes) -> int:
    return boxes.cents("proceeds", "wash_sale_disallowed") - boxes.cents("cost_basis")


def _rows(lots: Sequence[p.Boxes]) -> tuple[Lot, ...]:
    """Rounded so that the gain stays the broker's. Lots with no gain are rounded apart."""
    rows = {}
    for has_gain in (True, False):
        places = [place for place, boxes in enumerate(lots) if bool(_gain(boxes)) == has_gain]
        columns = (whole_rows([lots[place].cents(box) for place in places]) for box in _COLUMNS)
        for place, *figures in zip(places, *columns, strict=True):
            rows[place] = _lot(lots[place], *figures)
    return tuple(rows[place] for place in sorted(rows))


def _lot(boxes: p.Boxes, proceeds: int, basis: int, disallowed: int) -> Lot:
    washed, loss = boxes.cents("wash_sale_disallowed"), max(basis - proceeds, 0)
    # Rounding must not turn a loss that is all disallowed into a dollar's gain or loss.
    adjustment = min(disallowed, loss) if _gain(boxes) else loss
    description = boxes.text("description")
    if quantity := boxes.text("quantity"):  # a column of its own on a consolidated statement
        description = f"{quantity} {description}"
    return Lot(
        description,
        acquired=boxes.day("date_acquired") or "Various",
        sold=cast(date, boxes.day("date_sold")),
        code="W" if washed else "",
        sums=_sums(proceeds, basis, adjustment if washed else None),
    )


def _sums(proceeds: int, basis: int, adjustment: int | None) -> Sums:
    return Sums(proceeds, basis, adjustment, proceeds - basis + (adjustment or 0))


def _unlisted(lots: Sequence[p.Boxes]) -> Sums:
    proceeds, basis = (sum(lot.cents(box) for lot in lots) for box in ("proceeds", "cost_basis"))
    return _sums(whole(proceeds), whole(basis), None)


def _total(lots: Sequence[Lot]) -> Sums:
    adjustments = [lot.sums.adjustment for lot in lots if lot.sums.adjustment is not None]
    return _sums(
        sum(lot.sums.proceeds for lot in lots),
        sum(lot.sums.basis for lot in lots),
        sum(adjustments) if adjustments else None,
    )
