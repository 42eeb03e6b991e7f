"""The single forms' rules, applied to each part, and the sums that tie the parts together."""

from collections.abc import Iterator
from datetime import timedelta

from generator import plugin as p
from generator.forms import f1099_div, f1099_int
from generator.forms.f1099_b.rules import LOT_IDENTITIES
from generator.forms.f1099_consolidated.fields import ALL_SALES, AMOUNTS, SECTIONS
from generator.forms.f1099_consolidated.rare_sections import MISC_IDENTITIES, OID_IDENTITIES


def _lots(boxes: p.Boxes) -> Iterator[p.Boxes]:
    """Quicker than `Boxes.rows`, which reads every name of a long statement."""
    number = 0
    while (lot := boxes.within(f"lots.{number}")).filled("proceeds"):
        yield lot
        number += 1


def _of_part(part: str, identity: p.Identity) -> p.Identity:
    return p.Identity(f"{part}: {identity.rule}", lambda boxes: identity.holds(boxes.within(part)))


def _of_each_lot(identity: p.Identity) -> p.Identity:
    return p.Identity(
        f"lots: {identity.rule}", lambda boxes: all(map(identity.holds, _lots(boxes)))
    )


def _gain_follows(lot: p.Boxes) -> bool:
    if not lot.filled("cost_basis"):
        return not lot.filled("gain_or_loss")
    gain = lot.cents("proceeds", "wash_sale_disallowed") - lot.cents("cost_basis")
    return lot.cents("gain_or_loss") == gain


def _washes_are_replaced(boxes: p.Boxes) -> bool:
    washed = [lot for lot in _lots(boxes) if lot.cents("wash_sale_disallowed")]
    bought = {(lot.text("cusip"), lot.day("date_acquired")) for lot in _lots(boxes) if washed}
    return all(
        any((lot.text("cusip"), sold + timedelta(days)) in bought for days in range(1, 31))
        for lot in washed
        if lot.text("form_8949_code") == "A" and (sold := lot.day("date_sold"))
    )


def _lots_add_up(boxes: p.Boxes) -> bool:
    by_code: dict[str, list[p.Boxes]] = {code: [] for code in SECTIONS}
    for lot in _lots(boxes):
        by_code.setdefault(lot.text("form_8949_code"), []).append(lot)
    return len(by_code) == len(SECTIONS) and all(
        sum(lot.cents(amount) for lot in by_code[code]) == boxes.cents(f"sales.{name}.{amount}")
        for code, (name, _) in SECTIONS.items()
        for amount in AMOUNTS
    )


def _sections_add_up(boxes: p.Boxes) -> bool:
    sales = boxes.within("sales")
    return all(
        sales.cents(*(f"{section.name}.{amount}" for section in SECTIONS.values()))
        == sales.cents(f"{ALL_SALES.name}.{amount}")
        for amount in AMOUNTS
    )


IDENTITIES = [
    *(_of_part("div", identity) for identity in f1099_div.FAMILY.identities),
    *(_of_part("int", identity) for identity in f1099_int.TAX_RULES),
    *(_of_part("misc", identity) for identity in MISC_IDENTITIES),
    *(_of_part("oid", identity) for identity in OID_IDENTITIES),
    *map(_of_each_lot, LOT_IDENTITIES),
    _of_each_lot(p.Identity("gain is proceeds, less basis, plus any wash sale", _gain_follows)),
    p.Identity("a short-term wash sale's replacement is among the lots", _washes_are_replaced),
    p.Identity("the lots add up to their sections", _lots_add_up),
    p.Identity("the sections add up to the total", _sections_add_up),
]
