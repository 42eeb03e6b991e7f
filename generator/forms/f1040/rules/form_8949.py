"""Form 8949: sales lot by lot, and the totals that they bring to Schedule D."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import cast

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import whole
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.tax_return import Lot, Part, Sums

_LINE_OF_LISTED = {"A": "1b", "B": "2", "D": "8b", "E": "9"}
_LINE_OF_UNLISTED = {"A": "1a", "D": "8a"}
_LISTS_EVERY_LOT_PERCENT = 60  # even those that may go straight to Schedule D
# How far the rounding of each lot may move a gain from the broker's.
_MOST_DRIFT_BY_CHOICE, _MOST_DRIFT = 1_00, 2_00
_WASHED = "wash_sale_disallowed"


def sales(draft: Draft) -> dict[str, Sums]:
    """By the line of Schedule D."""
    issued = [each for each in draft.statements.of("1099-b") if each.boxes.filled("proceeds")]
    sold = [boxes for _, boxes in issued]
    # A consolidated statement has no box for the kind of security, so the account is asked.
    accounts: dict[int, p.InvestmentAccount] = {id(s.fact): s.fact for s, _ in issued}
    deals = [sale for account in accounts.values() for sale in account.sales(draft.year)]
    _check(draft, deals)
    bonds = {sale.security.cusip for sale in deals if sale.security.matures}

    lists_all = draft.household.stream.child("lists every lot").chance(_LISTS_EVERY_LOT_PERCENT)
    lists_all = lists_all and _drift(sold, [*map(_rounded, sold)]) <= _MOST_DRIFT_BY_CHOICE
    by_line = {}
    for checkbox, line in _LINE_OF_LISTED.items():
        lots = [boxes for boxes in sold if boxes.text("form_8949_code") == checkbox]
        plain = [boxes for boxes in lots if not boxes.cents(_WASHED)]
        if plain and checkbox in _LINE_OF_UNLISTED and not lists_all:
            by_line[_LINE_OF_UNLISTED[checkbox]] = _rounded(*plain)
            lots = [boxes for boxes in lots if boxes.cents(_WASHED)]
        if rows := tuple(_lot(boxes, bonds) for boxes in lots):
            by_line[line] = _total(rows)
            sums = {"2": by_line[line]}
            draft.attach(Part("form_8949", {}, sums=sums, checkbox=checkbox, lots=rows))
    draft.refuse(_drift(sold, by_line.values()) > _MOST_DRIFT, Reason.ROUNDED_LOTS)
    return by_line


def _check(draft: Draft, deals: Sequence[p.Sale]) -> None:
    for sale in deals:
        draft.refuse(sale.security.kind == "gold trust", Reason.SPECIAL_GAINS)
        is_special = sale.security.kind in ("opportunity fund", "foreign bond")
        is_barred_loss = sale.is_takeover and (sale.gain or 0) < 0
        draft.refuse(sale.basis is None or is_special or is_barred_loss, Reason.UNSETTLED_SALE)


def _drift(lots: Sequence[p.Boxes], rounded: Collection[Sums]) -> int:
    gain = sum(boxes.cents("proceeds", _WASHED) - boxes.cents("cost_basis") for boxes in lots)
    return abs(sum(each.gain for each in rounded) - gain)


def _lot(boxes: p.Boxes, bonds: Collection[str]) -> Lot:
    description = boxes.text("description")
    if quantity := boxes.text("quantity"):  # a column of its own on a consolidated statement
        description = f"{quantity} {'par' if boxes.text('cusip') in bonds else 'sh.'} {description}"
    return Lot(
        description,
        acquired=boxes.day("date_acquired") or "Various",
        sold=cast(date, boxes.day("date_sold")),
        code="W" if boxes.cents(_WASHED) else "",
        sums=_rounded(boxes),
    )


def _sums(proceeds: int, basis: int, adjustment: int | None) -> Sums:
    return Sums(proceeds, basis, adjustment, proceeds - basis + (adjustment or 0))


def _rounded(*lots: p.Boxes) -> Sums:
    """One entry, for one lot or for several that are added in cents."""
    boxes = ("proceeds", "cost_basis", _WASHED)
    proceeds, basis, washed = (sum(lot.cents(box) for lot in lots) for box in boxes)
    return _sums(whole(proceeds), whole(basis), whole(washed) if washed else None)


def _total(lots: Sequence[Lot]) -> Sums:
    adjustments = [lot.sums.adjustment for lot in lots if lot.sums.adjustment is not None]
    return _sums(
        sum(lot.sums.proceeds for lot in lots),
        sum(lot.sums.basis for lot in lots),
        sum(adjustments) if adjustments else None,
    )
