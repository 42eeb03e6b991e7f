"""The IRS's page, and a built-in one with the same items and boxes.

A substitute must copy the schedule, so no issuer has a design of its own.
"""

from generator import plugin as p
from generator.forms.k1.fields import FIELDS

_FORMATS = p.Formats(whole_dollars=True)
_FISCAL_YEAR = ("f1_1", "f1_2", "f1_3", "f1_4", "f1_5")  # every partnership keeps the calendar's
_DISREGARDED_ENTITY = ("f1_11", "f1_12")
_WIDGETS: dict[str, str | p.Slot] = {
    "f1_6": p.Slot("issuer.tin", "left"),
    "f1_7": p.ISSUER_ADDRESS,
    "f1_9": p.Slot("recipient.tin", "left"),
    "f1_10": p.RECIPIENT_BLOCK,
}


def _coded_cells() -> dict[str, p.Cell]:
    """For a box of several lines, such as 14: the areas `c14` of codes and `14` of amounts."""
    cells = {}
    for field in (field for field in FIELDS if field.rows):
        box, lines = str(field.box), [field.name.replace("*", str(n)) for n in range(field.rows)]
        if field.type == "money":
            cells[box] = p.Cell(field.label.removesuffix(": Amount"), lines)
        else:
            cells[f"c{box}"] = p.Cell("", lines, box, align="center")
    return cells


# fmt: off
_SHORT_NAMES = {
    "general": "general_partner", "limited": "limited_partner", "us": "domestic_partner",
    "foreign": "foreign_partner", "sale": "decrease_by_sale", "swap": "decrease_by_exchange",
    "open": "capital.beginning", "in": "capital.contributed", "net": "capital.net_income",
    "other": "capital.other", "out": "capital.withdrawals", "close": "capital.ending",
    "yes": "built_in_gain", "no": "no_built_in_gain",
    **{f"{area}{number}": f"{group}.{end}"
       for area, group in {"gain": "profit_share", "loss": "loss_share", "cap": "capital_share",
                           "non": "nonrecourse", "qual": "qualified_nonrecourse", "rec": "recourse",
                           "N": "section_704c"}.items()
       for number, end in enumerate(("beginning", "ending"))},
}
_CELLS = {
    **{area: p.Cell(field.label, name, str(field.box))
       for area, name in _SHORT_NAMES.items() for field in FIELDS if field.name == name},
    **_coded_cells(),
    "I": p.Cell("Information About the Partnership", box="Part I", shaded=True),
    "II": p.Cell("Information About the Partner", box="Part II", shaded=True),
    "III": p.Cell("Partner's Share of Current Year Income, Deductions, Credits, and Other Items",
                  box="Part III", shaded=True),
    "A": p.Cell("Partnership's employer identification number", "issuer.tin", "A"),
    "B": p.Cell("Partnership's name, address, city, state, and ZIP code", p.ISSUER_ADDRESS, "B"),
    "E": p.Cell("Partner's SSN or TIN", "recipient.tin", "E"),
    "F": p.Cell("Name, address, city, state, and ZIP code for partner entered in E",
                p.RECIPIENT_BLOCK, "F"),
}
_GRID = """
    26 form    title   title title final final
    26 form    title   title title corrected corrected
    12 I       I       III III III III
    24 A       A       1   1   c14 14
    24 B       B       2   2   c14 14
    24 B       B       3   3   c15 15
    24 C       D       4a  4a  c15 15
    12 II      II      4b  4b  16  16
    12 E       E       4b  4b  16  16
    12 E       E       4c  4c  c17 17
    12 F       F       4c  4c  c17 17
    24 F       F       5   5   c17 17
    12 F       F       6a  6a  c18 18
    12 general limited 6a  6a  c18 18
    12 general limited 6b  6b  c18 18
    12 us      foreign 6b  6b  c18 18
    10 us      foreign 6c  6c  c18 18
    14 H2      I2      6c  6c  c19 19
    10 H2      I2      7   7   c19 19
    14 I1      I1      7   7   c19 19
    10 I1      I1      8   8   c20 20
    14 gain0   gain1   8   8   c20 20
    10 gain0   gain1   9a  9a  c20 20
    14 loss0   loss1   9a  9a  c20 20
    10 loss0   loss1   9b  9b  c20 20
    14 cap0    cap1    9b  9b  21  21
    10 cap0    cap1    9c  9c  21  21
    14 sale    swap    9c  9c  22  22
    10 sale    swap    10  10  22  22
    14 non0    non1    10  10  22  22
    10 non0    non1    c11 11  23  23
    28 qual0   qual1   c11 11  23  23
    24 rec0    rec1    12  12  -   -
    28 K2      K3      c13 13  -   -
    24 open    in      c13 13  -   -
    24 net     other   .   .   .   .
    24 out     close   .   .   .   .
    24 yes     no      .   .   .   .
    30 N0      N1      .   .   .   .
    """
LAYOUTS: list[p.Layout] = [
    *(p.Official(p.irs_pin(f"f1065sk1--{year}.pdf"), _WIDGETS,
                 (*_FISCAL_YEAR, *_DISREGARDED_ENTITY), years=[year], formats=_FORMATS)
      for year in (2024, 2025)),
    p.Builtin((140, 140, 22, 112, 22, 112), _GRID, _CELLS, dollar_signs=False, formats=_FORMATS),
]
