"""Preparing an official layout: the blank's pages as art, and their widgets as places."""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise
from typing import TYPE_CHECKING, NamedTuple

from generator.core.errors import DrawError, nearest
from generator.core.fields import FieldTable
from generator.core.geometry import Rect
from generator.core.keys import Geometry, Region, Word, text_region
from generator.layout.box_text import sole_token
from generator.layout.caption_finder import with_captions
from generator.layout.form import VALUE_SIZE, FormPage, Place, form_page
from generator.layout.kinds import Official, Slot
from generator.layout.sheet import Sheet
from generator.pdf.marked_text import marked_text
from generator.pdf.reader import open_pdf, page_words
from generator.pdf.writer import PdfPage, assemble
from generator.templates.acroform import Widget, turn_upright, widget_key, widgets

if TYPE_CHECKING:
    from pypdf import PdfReader

_CLEARANCE = 0.5
_RULE_ALLOWANCE = 1.0  # widgets reach the middle of the rules above and below them
_LEAST_HEIGHT = 8.0  # holds the smallest legible type, so a lower widget is overrun a little
_WATERMARK_SIZE = 48.0  # a word this large across the boxes is meant to be written over
_PLACEHOLDER_LETTERS = "MDYXmdyx#/-–"
_PLACEHOLDER_OVERHANG = 2.0
_WRITING_LINE = "_"  # a run of these is a line to write on, and no word


class BlankPage(NamedTuple):
    """A page of a fillable PDF as documents show it: cropped, and upright."""

    number: int  # in the PDF, from 0
    art: PdfPage
    words: list[Word]
    widgets: dict[str, Widget]  # by their names in a field map
    regions: list[Region]


def _cells(rect: Rect, number: int) -> list[Rect]:
    edges = [rect.left + rect.width * cell / number for cell in range(number + 1)]
    return [rect._replace(left=left, right=right) for left, right in pairwise(edges)]


def _with_frames(art: PdfPage, shown: Iterable[Widget]) -> PdfPage:
    """Some forms leave it to the widgets to draw the boxes, and the widgets are dropped."""
    sheet = Sheet(art.width, art.height)
    for widget in shown:
        for cell in _cells(widget.rect, widget.comb or 1) if widget.framed else ():
            sheet.frame(cell)
    return PdfPage(art.width, art.height, art.content + sheet.pdf_page().content, art.resources)


def blank_page(reader: "PdfReader", number: int, first: int) -> BlankPage:
    """`first` is the form's first page. Widgets on other pages have the page in their names."""
    from generator.pdf.imported import page_as_art

    turn_upright(reader, number)
    found = {widget_key(each.short, number, first): each for each in widgets(reader, number)}
    shown = [each for each in found.values() if not each.hidden]
    art = _with_frames(page_as_art(reader.pages[number]), shown)
    with open_pdf(assemble([art])) as document:
        page = document[0]
        words = page_words(page, _WRITING_LINE)
        regions = [text_region(*each) for each in marked_text(page)]
    regions += [Region("checkbox" if w.is_tick else "entry", w.rect.rounded()) for w in shown]
    paper, ticks = Rect(0, 0, art.width, art.height), [each.rect for each in shown if each.is_tick]

    def is_square(word: Word) -> bool:
        """A checkbox that is printed as a character, such as ☐."""
        return len(word.text) == 1 and any(word.rect.overlaps(tick.inset(2)) for tick in ticks)

    def is_watermark(word: Word) -> bool:
        is_huge = min(word.rect.width, word.rect.height) > _WATERMARK_SIZE
        return is_huge and any(word.rect.overlaps(each.rect) for each in shown)

    words = [word for word in words if word.rect.overlaps(paper)]
    words = [word for word in words if not (is_square(word) or is_watermark(word))]
    return BlankPage(number, art, words, found, regions)


def placeholders_in(widget: Widget, words: Iterable[Word]) -> list[Word]:
    inside = widget.rect.inset(-_PLACEHOLDER_OVERHANG)
    return [x for x in words if inside.contains(x.rect) and not x.text.strip(_PLACEHOLDER_LETTERS)]


def _clear_of(rect: Rect, words: list[Word]) -> Rect:
    """The widget, trimmed as little as possible so that it covers no caption or "$"."""
    _, top, _, bottom = rect.inset(-_CLEARANCE)
    for near in [ink.inset(-_CLEARANCE) for _, ink in words if top < ink[3] and ink[1] < bottom]:
        if near.overlaps(rect):
            rect = max(
                rect._replace(left=near.right),
                rect._replace(top=near.bottom),
                rect._replace(right=near.left),
                rect._replace(bottom=near.top),
                key=lambda cut: max(cut.width, 0) * max(cut.height, 0),
            )
    return rect


def _comb(place: Place, widget: Widget) -> Sequence[Place]:
    """A place for each character, so that every cell is a box of its own."""
    token = sole_token(place.box_text)
    if not (widget.comb and token) or token.part is not None or token.shape == ":short":
        return [place]
    start, end = token.span or (0, None)
    whole = place.rect._replace(left=widget.rect.left, right=widget.rect.right)
    cells = _cells(whole, widget.comb)[: None if end is None else end - start]
    texts = (f"{{{token.name}[{at}:{at + 1}]{token.shape}}}" for at in count(start))
    return [
        Place(text, cell.inset(0.5, 0), "center", size=place.size)
        for text, cell in zip(texts, cells, strict=False)
    ]


def _cut(place: Place, widget: Widget, cuts: Sequence[float]) -> list[Place]:
    edges = [widget.rect.left + widget.rect.width * share for share in (0, *cuts, 1)]
    parts = (place.rect._replace(left=left, right=right) for left, right in pairwise(edges))
    return [
        Place(word, part.inset(1, 0), "center", size=place.size)
        for word, part in zip(place.box_text.split(), parts, strict=True)
    ]


def places_in(widget: Widget, slot: Slot, words: list[Word]) -> Sequence[Place]:
    if widget.is_tick:
        rect = widget.rect.inset(0.75)
        return [Place(slot.template, rect, "center", size=max(min(rect.height * 1.2, 10), 6))]
    allowance = min(_RULE_ALLOWANCE, (widget.rect.height - _LEAST_HEIGHT) / 2)
    place = Place(
        slot.template,
        _clear_of(widget.rect.inset(0.5, allowance), words),
        slot.align or widget.align,
        slot.anchor or ("top" if "\n" in slot.template else "middle"),
        slot.size or VALUE_SIZE,
    )
    return _cut(place, widget, slot.cuts) if slot.cuts else _comb(place, widget)


def prepare_official(
    layout: Official, pages: Sequence[BlankPage], table: FieldTable
) -> list[FormPage]:
    slots, pin = layout.slots(table), layout.pin
    known = {name for page in pages for name in page.widgets}
    for name in slots:
        if name not in known:
            raise DrawError(
                f"{pin.file} has no widget {name}; the nearest is {nearest(name, known)}"
            )
    prepared = []
    over = [name for name, slot in slots.items() if isinstance(slot, Slot) and slot.writes_over]
    for page in pages:
        covering = (page.widgets[name] for name in over if name in page.widgets)
        covered = {word for widget in covering for word in placeholders_in(widget, page.words)}
        words = [word for word in page.words if word not in covered] if covered else page.words
        places = [
            place
            for name, slot in slots.items()
            if name in page.widgets
            for place in places_in(
                page.widgets[name], Slot(slot) if isinstance(slot, str) else slot, words
            )
        ]
        if layout.attachment and not places:
            continue  # it is never filed
        boxes = [each.box for each in places]
        bare = Geometry(page.art.width, page.art.height, boxes, words, regions=page.regions)
        prepared.append(form_page(page.art, with_captions(bare, table.fields), places, table))
    return prepared
