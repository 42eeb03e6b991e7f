"""Reading each IRS blank's own page once, since its fonts take most of a read-back's time.

After one document on a blank has passed every check of its file, a later one must hold the same
bytes for it. Those are swapped for a small square, which PDFium must find unmoved in the file.
"""

import ctypes
from bisect import bisect_left
from collections import Counter
from functools import partial

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from generator.layout.sheet import Art
from generator.pdf.writer import CONTENTS, IMPORTED, Resource

_SQUARE = b"%d 0 obj\n<</Length 13>>\nstream\n1 2 3 3 re f\n\nendstream\nendobj\n"
_SQUARE_BOUNDS = [1, 2, 4, 5]


def _located(blank: Resource, data: bytes, start: int) -> tuple[int, int] | None:
    """Where its objects start and the number of the first, if they are all there unchanged."""
    head = data.find(f" 0 obj\n{blank.objects[0].head}".encode("latin-1"), start)
    start = data.rfind(b"\n", 0, head) + 1
    if head < 0 or not data[start:head].isdigit():
        return None
    at, first = start, int(data[start:head])
    for each in blank.numbered_from(first):
        if not data.startswith(each, at):
            return None
        at += len(each)
    return start, first


class KnownBlanks:
    def __init__(self) -> None:
        self._by_geometry: dict[str, Resource] = {}
        self._passed: set[Resource] = set()

    def meet(self, art: Art) -> None:
        """Record the blank of a page that adds only marks. A continued page's copies share one."""
        resources = art.page.resources
        if len(resources) == 1 and resources[0].category == CONTENTS:
            self._by_geometry.setdefault(art.geometry_id, resources[0])

    def learn(self, *geometries: str) -> None:
        """Call this only for clean pages that have passed."""
        self._passed.update(filter(None, map(self._by_geometry.get, geometries)))

    def knows(self, geometry: str) -> bool:
        return self._by_geometry.get(geometry) in self._passed

    def emptied(self, data: bytes, *geometries: str) -> bytes | None:
        """The file with a square for each known blank, or None if it does not hold each exactly."""
        if not all(geometry in self._by_geometry for geometry in geometries):
            return None
        pieces, copied, end = [], 0, 0
        for blank, uses in Counter(self._by_geometry[each] for each in geometries).items():
            if not (found := _located(blank, data, end)):
                return None
            start, first = found
            drawing, *rest = blank.numbered_from(first)
            end = start + len(drawing) + sum(map(len, rest))
            if not _is_listed(blank, first, uses, data, end):
                return None
            if blank in self._passed:
                # The padding keeps every later object at its offset.
                pieces += [data[copied:start], (_SQUARE % first).ljust(len(drawing))]
                copied = start + len(drawing)
        return b"".join([*pieces, data[copied:]]) if pieces else None


def _is_listed(blank: Resource, first: int, pages: int, data: bytes, start: int) -> bool:
    """Whether so many pages give its fonts and pictures their own names."""
    for category, text in blank.entries(first).items():
        at, listing = start, f"/{category}<<{text}".encode("latin-1")
        for _ in range(pages):
            if not (at := data.find(listing, at) + 1):
                return False
    return True


def draws_emptied_blank(page: pdfium.PdfPage) -> bool:
    bounds = [ctypes.c_float() for _ in _SQUARE_BOUNDS]
    raw.FPDFPageObj_GetBounds(raw.FPDFPage_GetObject(page.raw, 0), *bounds)
    return [edge.value for edge in bounds] == _SQUARE_BOUNDS


def _tag(drawn: raw.FPDF_PAGEOBJECT) -> str:
    """The outermost marked-content tag around an object, or ""."""
    name, size = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
    raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(drawn, 0), name, 32, size)
    return bytes(name).decode("utf-16-le").rstrip("\0")


def hide_blank(page: pdfium.PdfPage) -> None:
    """Leave an IRS blank's own ink out of the page's rendering."""
    count, drawn = raw.FPDFPage_CountObjects(page.raw), partial(raw.FPDFPage_GetObject, page.raw)
    # A blank is drawn first, and may be thousands of objects.
    end = bisect_left(range(count), True, key=lambda number: _tag(drawn(number)) != IMPORTED)
    # In corpus format 1, it is a form XObject.
    while end < count and raw.FPDFPageObj_GetType(drawn(end)) == raw.FPDF_PAGEOBJ_FORM:
        end += 1
    for number in range(end):
        raw.FPDFPageObj_SetIsActive(drawn(number), False)
