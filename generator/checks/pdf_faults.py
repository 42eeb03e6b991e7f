"""Rules for the PDFs that are hard on purpose: each file has the fault that its key names."""

import ctypes
from collections.abc import Iterator, Sequence

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from generator.capture.bad_text import Garbling
from generator.capture.condition_names import has_modifier
from generator.checks.evidence import OpenPage
from generator.core.geometry import Rect
from generator.core.keys import Key
from generator.pdf.reader import layer_text, text_within

_MAY_COPY_TEXT = 1 << 4
_SLACK = 0.5


def _letters(text: str) -> str:
    return "".join(text.split())


def _from_top(opened: OpenPage, left: float, bottom: float, right: float, top: float) -> Rect:
    height = opened.geometry.height
    return Rect(left, height - top, right, height - bottom)


def _entry(widget: raw.FPDF_ANNOTATION, name: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(widget, name, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    raw.FPDFAnnot_GetStringValue(widget, name, buffer, size)
    return bytes(buffer).decode("utf-16-le").rstrip("\0")


def _field_values(opened: OpenPage) -> Iterator[tuple[Rect, str]]:
    """Of the filled fields. A ticked box reads X."""
    for number in range(raw.FPDFPage_GetAnnotCount(opened.pdf.raw)):
        widget, edges = raw.FPDFPage_GetAnnot(opened.pdf.raw, number), raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(widget, edges)
        value = _entry(widget, b"V")
        if _entry(widget, b"FT") == "Btn":
            value = "" if value == "Off" else "X"
        raw.FPDFPage_CloseAnnot(widget)
        if value:
            yield _from_top(opened, edges.left, edges.bottom, edges.right, edges.top), value


def _text_objects(opened: OpenPage) -> list[Rect]:
    drawn = opened.pdf.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=1)
    return [_from_top(opened, *each.get_bounds()) for each in drawn]


def live_fields(opened: OpenPage) -> Iterator[str]:
    values = {rect: _letters(value) for rect, value in _field_values(opened)}
    marked = dict.fromkeys(values, "")  # the text of the marks in each field
    for name, mark in opened.marks:
        ink, text = opened.page.flat(mark.quad), _letters(mark.text + mark.suffix)
        holders = [r for r, value in values.items() if text in value and r.contains(ink, _SLACK)]
        if holders:
            marked[min(holders, key=lambda rect: rect.width * rect.height)] += text
        else:
            yield f"{name} ({mark.text!r}) is in no form field"
        on_page = text_within(opened.layer, ink, opened.geometry.height)
        if mark.ink != "field" or _letters(mark.text) in _letters(on_page):
            yield f"{name} is on the page itself, and not only in a form field"
    for rect, value in values.items():
        if sorted(value) != sorted(marked[rect]):
            yield f"a form field holds {value!r}, which is not what its marks say"


def bad_text(opened: OpenPage) -> Iterator[str]:
    garbling = Garbling(opened.key.capture["garbled"], opened.key.capture["shift"])
    letters = _letters(layer_text(opened.layer))
    for name, mark in opened.marks:
        if mark.ink == "text" and garbling.of(_letters(mark.text)) not in letters:
            yield f"{name} ({mark.text!r}) is not garbled in the text layer as its key says"


def overprint(opened: OpenPage) -> Iterator[str]:
    printed = _text_objects(opened)
    for name, mark in opened.marks:
        if mark.ink == "text":
            ink = opened.page.flat(mark.quad)
            if sum(each.contains(ink, _SLACK) for each in printed) < 2:
                yield f"{name} is not printed twice"


def locked(document: pdfium.PdfDocument, keys: Sequence[Key]) -> Iterator[str]:
    """The file has opened, so it needs no password."""
    should_be = has_modifier(keys[0].condition, "locked")
    is_encrypted = raw.FPDF_GetSecurityHandlerRevision(document.raw) != -1
    if is_encrypted and not should_be:
        yield "it is encrypted"
    elif should_be and raw.FPDF_GetDocUserPermissions(document.raw) & _MAY_COPY_TEXT:
        yield "it does not forbid the copying of text"
