"""Pages that are no document: a notice, a cover sheet, a till receipt or an envelope."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from generator.core.geometry import Rect
from generator.core.stream import Stream
from generator.core.values import Formats, percent_of
from generator.layout.paper import Paper
from generator.layout.sheet import LETTER, Sheet
from generator.pdf.faces import MONO, SANS, SANS_BOLD, Style

_A4, _LEGAL, _HALF_LETTER = (595.0, 842.0), (612.0, 1008.0), (396.0, 612.0)
_TILL_ROLL, _ENVELOPE = (226.0, 420.0), (684.0, 297.0)
_MARGIN = 48.0
_BODY, _NAME, _TITLE = Style(SANS, 10.5), Style(SANS_BOLD, 11), Style(SANS_BOLD, 16)


class Sender(NamedTuple):
    name: str
    address: str  # its lines


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "unrelated.toml").read_text("utf-8"))


def _from(sheet: Sheet, top: float, margin: float = _MARGIN) -> Rect:
    return Rect(margin, top, sheet.width - margin, sheet.height - margin)


def _sender_block(sheet: Sheet, sender: Sender, margin: float = _MARGIN) -> float:
    bottom = sheet.paragraph(sender.name, _from(sheet, margin, margin), _NAME)
    return sheet.paragraph(sender.address, _from(sheet, bottom + 1, margin), _BODY)


def _notice(paper: Paper, sender: Sender, stream: Stream) -> None:
    sheet = paper.add_sheet(stream.pick((LETTER, _A4, _LEGAL, _HALF_LETTER)))
    notice = stream.pick(_wording()["notices"])
    bottom = _sender_block(sheet, sender)
    bottom = sheet.paragraph(notice["title"], _from(sheet, bottom + 36), _TITLE)
    for text in notice["paragraphs"]:
        bottom = sheet.paragraph(text, _from(sheet, bottom + 10), _BODY)


def _cover_sheet(paper: Paper, sender: Sender, stream: Stream) -> None:
    sheet, words = paper.add_sheet(stream.pick((LETTER, _A4))), _wording()["cover"]
    bottom = sheet.paragraph("COVER SHEET", _from(sheet, 80), Style(SANS_BOLD, 30))
    for line in (*words["lines"], f"Phone: 555-01{stream.digits(2)}"):
        bottom = sheet.paragraph(line, _from(sheet, bottom + 16), _BODY) + 3
        sheet.rule(Rect(_MARGIN, bottom, sheet.width - _MARGIN, bottom))
    sheet.paragraph(words["note"], _from(sheet, bottom + 30), _BODY)


def _receipt(paper: Paper, sender: Sender, stream: Stream) -> None:
    sheet, style = paper.add_sheet(_TILL_ROLL), Style(MONO, 9)
    day = f"{stream.between(1, 12):02}/{stream.between(1, 28):02}/{paper.year}"
    head = f"{sender.name}\n{sender.address}\n{day}".upper()
    y = sheet.paragraph(head, _from(sheet, 30, 14), style, "center") + 26
    items = stream.shuffled(_wording()["receipt"]["items"])[: stream.between(2, 7)]
    prices = {item: 25 * stream.between(8, 56) for item in items}
    subtotal = sum(prices.values())
    tax = percent_of(subtotal, 7)
    row = Rect(14, y - 10, sheet.width - 14, y + 4)
    sheet.start_table(row._replace(bottom=row.top), (row.left, sheet.width - 70))
    for label, cents in (
        prices | {"Subtotal": subtotal, "Sales tax": tax, "Total": subtotal + tax}
    ).items():
        sheet.add_row(row._replace(top=y - 10, bottom=y + 4))
        sheet.label(label.upper(), 18, y, style)
        sheet.label(Formats().money(cents), sheet.width - 18, y, style, "right")
        y += 14
    sheet.label("THANK YOU", sheet.width / 2, y + 20, style, "center")


def _envelope(paper: Paper, sender: Sender, stream: Stream) -> None:
    sheet = paper.add_sheet(_ENVELOPE)
    _sender_block(sheet, sender, 24)
    sheet.frame(stamp := Rect(sheet.width - 130, 24, sheet.width - 28, 76))
    postage = "PRESORTED\nFIRST-CLASS MAIL\nPOSTAGE PAID"
    sheet.paragraph(postage, stamp.inset(4), Style(SANS, 8), "center", "middle")
    sheet.frame(Rect(64, 160, 388, 248), 0.4)  # the window, with nothing behind it
    sheet.label("IMPORTANT DOCUMENT ENCLOSED", 420, 150, _NAME)


def draw_unrelated(paper: Paper, sender: Sender, stream: Stream) -> None:
    """Adds one sheet, whose words are all static."""
    stream.pick((_notice, _cover_sheet, _receipt, _envelope))(paper, sender, stream)
