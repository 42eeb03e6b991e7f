"""The mail habits on official and built-in pages."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from generator.core.geometry import Rect, around
from generator.core.keys import Box
from generator.layout.box_text import names_in
from generator.layout.kinds import Builtin, Issue, Official
from generator.layout.lookalike.mail import party_block
from generator.layout.mailing import machine_marks as machine
from generator.layout.mailing.backs import add_back, add_own_back
from generator.layout.mailing.copies import copy_habit, other_copies
from generator.layout.mailing.habits import mail_habits
from generator.layout.paper import Heading, Paper
from generator.layout.sheet import Art
from generator.pdf.faces import ARIMO
from generator.templates.pins import Pin

if TYPE_CHECKING:
    from generator.layout.blank_file import BlankFile

# The forms that payers and agencies mail, by how their numbers begin. Nobody is mailed a 1040.
_MAILED = ("W-2", "1095", "1098", "1099", "5498", "SSA-")
_CLEARANCE = 10.0
_STUB_WIDTH = 16.0
# The foot of the sheet is folded to the outside, and has the addresses.
_FOLD = 596.0
_SENDER, _KEYLINE = Rect(54, 612, 330, 656), Rect(250, 659, 540, 671)
_BARCODE_TOP, _ADDRESSEE = 676.0, Rect(250, 693, 540, 752)

_Panel = tuple[tuple[str, Rect], ...]  # box texts and their places


class _Front(NamedTuple):
    """What is free around a form's art."""

    ink: Rect  # all that the form covers, with the place for a stamp
    has_margin: bool  # for a 2D barcode


def _front(art: Art) -> _Front:
    rects = [rect for _, rect in (*art.geometry.words, *art.geometry.boxes)]
    rects += [art.banner] if art.banner else []
    return _Front(around(rects), not any(map(machine.MATRIX_PLACE.inset(-4).overlaps, rects)))


def _with_panel(art: Art, panel: _Panel) -> Art:
    """The boxes belong to the art, so that documents go on sharing one geometry."""
    boxes = [*art.geometry.boxes, *(Box(names_in(text), rect) for text, rect in panel)]
    return replace(art, geometry=msgspec.structs.replace(art.geometry, boxes=boxes))


class Stationery:
    """One layout's copies and backs. Each is prepared when a document first needs it."""

    def __init__(
        self, layout: Official | Builtin, heading: Heading, blank_of: "Callable[[Pin], BlankFile]"
    ) -> None:
        self._layout, self._blank_of = layout, blank_of
        self._is_mailed = heading.number.startswith(_MAILED)
        self._copies = other_copies(layout, heading.number)
        self._front, self._with_panel = cache(_front), cache(_with_panel)
        self._back = cache(self._read_back)

    def copy_for(self, issue: Issue) -> Official | Builtin:
        """The layout of the copy that this issuer's mail shows."""
        return self._copies.get(mail_habits(issue.house).copy, self._layout)

    def complete(self, paper: Paper, issue: Issue) -> None:
        """Add the rest, once that copy is drawn."""
        habits = mail_habits(issue.house)
        layout = self._copies.get(habits.copy, self._layout)
        if layout is not self._layout:
            paper.habits.add(copy_habit(habits.copy))
        sheet = paper.sheets[0]
        if not (self._is_mailed and sheet.art):
            return
        ink, has_margin = self._front(sheet.art)
        if habits.matrix_code and has_margin:
            machine.matrix_code(paper, sheet, issue.stream)
        if habits.perforations:
            if ink.right + _CLEARANCE < sheet.width - _STUB_WIDTH:
                machine.perforation(paper, sheet, x=sheet.width - _STUB_WIDTH)
            if ink.bottom + _CLEARANCE < _FOLD:
                machine.perforation(paper, sheet, y=ink.bottom + _CLEARANCE)
                if habits.postal_barcode:
                    self._address_panel(paper, issue, sheet.art)
        if habits.instructions and isinstance(layout, Builtin):
            add_own_back(paper, ARIMO)
        elif habits.instructions and isinstance(layout, Official) and layout.pin.back is not None:
            add_back(paper, self._back(layout.pin, layout.pin.back))

    def _address_panel(self, paper: Paper, issue: Issue, art: Art) -> None:
        """Of a form that is sealed and mailed with no envelope."""
        sheet, keyline = paper.sheets[0], self._layout.keyline
        sender = party_block(paper, "issuer").removesuffix("\n{issuer.phone}")
        parts = (
            (sender, _SENDER),
            (keyline(paper, issue) if keyline else "", _KEYLINE),
            (party_block(paper, "recipient"), _ADDRESSEE),
        )
        panel = tuple(part for part in parts if part[0])
        sheet.art = self._with_panel(art, panel)
        style = sheet.marks[0].style._replace(size=9)  # the same printer as the form's
        for text, rect in panel:
            paper.write(text, rect, style, "left", "top", sheet)
        machine.postal_barcode(paper, sheet, _ADDRESSEE.left + 1.5, _BARCODE_TOP, issue.stream)

    def _read_back(self, pin: Pin, page: int) -> Art:
        return self._blank_of(pin).static_page(page)
