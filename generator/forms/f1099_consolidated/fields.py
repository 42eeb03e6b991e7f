"""The single forms' boxes under a prefix for each section, and the totals of the sales."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from generator import plugin as p
from generator.forms import account_boxes as shared
from generator.forms import f1099_b, f1099_div, f1099_int
from generator.forms.f1099_consolidated.rare_sections import MISC_BOXES, OID_BOXES


class Section(NamedTuple):
    """The lots of one Form 8949 code."""

    name: str
    title: str


SECTIONS = {
    "A": Section("short_covered", "Short-term, basis reported to the IRS"),
    "B": Section("short_noncovered", "Short-term, basis not reported to the IRS"),
    "D": Section("long_covered", "Long-term, basis reported to the IRS"),
    "E": Section("long_noncovered", "Long-term, basis not reported to the IRS"),
    "X": Section("unknown_term", "Term unknown, basis not reported to the IRS"),
}
ALL_SALES = Section("total", "Total of all sales")
# The columns that are totalled.
AMOUNTS = ("proceeds", "cost_basis", "market_discount", "wash_sale_disallowed", "gain_or_loss")

_NEVER = "Never blank."
_ZERO = "Never blank: a line that does not apply prints zero."
_ABSENT = "Blank when the statement has no such section. Within one, an unused line prints zero."


def _under(prefix: str, field: p.Field) -> p.Field:
    """The box as this statement has it, without what only the single form uses."""
    whole = field.part_of and prefix + field.part_of
    return replace(field, name=prefix + field.name, part_of=whole, widget=None, near=None, ask=None)


def _summary(prefix: str, boxes: Iterable[p.Field], blank: str = _ZERO) -> list[p.Field]:
    return [
        _under(prefix, box.at(blank=blank) if box.type == "money" and not box.rows else box)
        for box in boxes
        if box.name != "fatca"
    ]


def _lot_fields() -> dict[str, p.Field]:
    sale = {field.name: field for field in f1099_b.FIELDS}
    # fmt: off
    columns = [
        replace(sale["description"], definition="The security's name, without the quantity."),
        replace(sale["cusip"], blank=_NEVER),
        p.Field("symbol", "identifier", None, "Symbol", "The security's ticker.",
                "Blank for a bond, and where the broker prints none."),
        p.Field("quantity", "number", "1a", "Quantity",
                "Shares sold, or a bond's face value in dollars, as printed.", _NEVER),
        replace(sale["form_8949_code"], blank=_NEVER),
        replace(sale["date_acquired"], blank="Blank when it is unknown."),
        replace(sale["date_sold"], blank=_NEVER),
        replace(sale["proceeds"], blank=_NEVER),
        sale["cost_basis"], sale["market_discount"], sale["wash_sale_disallowed"],
        p.Field("gain_or_loss", "money", None, "Gain or loss",
                "Proceeds, less basis, plus any wash sale loss disallowed. A loss is negative.",
                "Blank when the basis is unknown."),
    ]
    # fmt: on
    return {field.name: _under("lots.*.", field) for field in columns}


LOT_FIELDS = _lot_fields()
# fmt: off
FIELDS = [
    *shared.PARTIES.fields, p.CALENDAR_YEAR, p.CORRECTED,
    p.ACCOUNT_NUMBER.at(label="Account number", blank=_NEVER), p.FATCA,
    *_summary("div.", f1099_div.BOXES), *_summary("int.", f1099_int.BOXES),
    *_summary("misc.", MISC_BOXES, _ABSENT), *_summary("oid.", OID_BOXES, _ABSENT),
    *(p.Field(f"sales.{section.name}.{amount}", "money", None,
              f"{section.title}: {LOT_FIELDS[amount].label}",
              "This line of the summary of sales: the sum of the column over its lots.", _ZERO)
      for section in (*SECTIONS.values(), ALL_SALES) for amount in AMOUNTS),
    *LOT_FIELDS.values(),
]
