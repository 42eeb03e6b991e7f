"""Reading the widgets of a fillable PDF: their names, positions and captions."""

from __future__ import annotations

import hashlib
import io
import json
import logging
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from generator.core.errors import GenCorpusError, InputError
from generator.core.geometry import Rect
from generator.templates.field_actions import Format, Sum, format_of, sum_of

if TYPE_CHECKING:  # a build whose blanks are already parsed needs `Widget` and no pypdf
    from pypdf import PageObject, PdfReader

Kind: TypeAlias = Literal["text", "checkbox", "radio", "choice", "other"]
Align: TypeAlias = Literal["left", "center", "right"]

MAX_FIELD_DEPTH = 64
_ALIGNS: dict[int, Align] = {0: "left", 1: "center", 2: "right"}
_READ_ONLY, _MULTILINE, _RADIO, _PUSHBUTTON, _COMB = 1, 1 << 12, 1 << 15, 1 << 16, 1 << 24
_TURNS = (0, 90, 180, 270)
_HIDDEN, _NO_VIEW = 1 << 1, 1 << 5

# Without a handler, pypdf's warnings about what it repairs would be printed among our messages.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Widget:
    name: str  # fully qualified
    short: str  # the shortest ending of `name` that is unique on the page
    kind: Kind
    rect: Rect  # on the page as displayed
    align: Align
    multiline: bool
    comb: int | None  # the number of cells, when each character has its own
    max_length: int | None
    options: tuple[str, ...] = ()  # what a list offers, or the state that a button stands for
    hidden: bool = False
    framed: bool = False  # it draws its own border
    locked: bool = False  # read-only, unless that is only because the form calculates it
    sideways: bool = False  # what is typed into it runs up or down the displayed page
    format: Format | None = None
    calculation: Sum | None = None

    @property
    def is_tick(self) -> bool:
        return self.kind in ("checkbox", "radio")


@dataclass(frozen=True)
class _Field:
    """A widget's dictionary, then those of its ancestors, from which it inherits."""

    lineage: list[Any]

    def get(self, key: str, default: Any = None) -> Any:
        return next((node[key] for node in self.lineage if key in node), default)

    @property
    def name(self) -> str:
        return ".".join(str(node["/T"]) for node in reversed(self.lineage) if "/T" in node)


@contextmanager
def reading() -> Iterator[None]:
    """Wrap every use of a reader: pypdf parses lazily, and a damaged file can raise anything."""
    try:
        yield
    except GenCorpusError:
        raise
    except Exception as error:
        raise InputError(f"The PDF is damaged ({error}). Get a fresh copy of it.") from error


def open_blank(data: bytes) -> PdfReader:
    from pypdf import PdfReader

    if b"%PDF-" not in data[:1024]:
        raise InputError("The file is not a PDF. Use the fillable PDF itself.")
    with reading():
        reader = PdfReader(io.BytesIO(data))
        # Many agencies encrypt a blank only to state permissions, and its password is empty.
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError("The PDF is encrypted with a password. Use a copy saved without one.")
        if not reader.pages:
            raise ValueError("it has no pages")
    return reader


def _page(reader: PdfReader, page: int) -> PageObject:
    if not 0 <= page < len(reader.pages):
        raise InputError(f"The PDF has no page {page}: it has 0 to {len(reader.pages) - 1}.")
    return reader.pages[page]


def _fields(page: Any) -> list[_Field]:
    fields = []
    annotations = page["/Annots"] if "/Annots" in page else None  # noqa: SIM401 (`get` follows no link)
    for reference in annotations if isinstance(annotations, list) else ():
        node: Any = reference.get_object()
        if not isinstance(node, dict) or node.get("/Subtype") != "/Widget":
            continue
        lineage: list[Any] = [node]
        while "/Parent" in node and isinstance(node := node["/Parent"], dict):
            lineage.append(node)
            if len(lineage) > MAX_FIELD_DEPTH:
                raise ValueError(f"its fields nest more than {MAX_FIELD_DEPTH} deep")
        fields.append(_Field(lineage))
    return fields


def _short_names(names: list[str]) -> list[str]:
    """`form[0].Page1[0].f1_01[0]` becomes `f1_01`, or as much more as makes it unique."""

    def tails(name: str) -> list[str]:
        parts = name.split(".")
        return [".".join(parts[start:]) for start in reversed(range(len(parts)))]

    def without_indexes(tail: str) -> str:
        return ".".join(part.partition("[")[0] for part in tail.split("."))

    all_tails = [tail for name in dict.fromkeys(names) for tail in tails(name)]
    tail_uses, unindexed_uses = Counter(all_tails), Counter(map(without_indexes, all_tails))
    name_uses, seen = Counter(names), Counter[str]()
    shorts = []
    for name in names:
        short = next((tail for tail in tails(name) if tail_uses[tail] == 1), name)
        if unindexed_uses[without_indexes(short)] == 1:
            short = short.replace("[0]", "")
        seen[name] += 1
        # The buttons of a radio group share one name, so they are numbered.
        shorts.append(f"{short}#{seen[name]}" if name_uses[name] > 1 else short)
    return shorts


def _rect(corners: Any) -> Rect:
    x0, y0, x1, y1 = (float(number.get_object()) for number in corners)
    return Rect.around([(x0, y0), (x1, y1)])


def _visible(page: PageObject) -> tuple[float, float, float, float]:
    crop, media = _rect(page.cropbox), _rect(page.mediabox)
    left, low = max(crop[0], media[0]), max(crop[1], media[1])
    return left, low, min(crop[2], media[2]), min(crop[3], media[3])


def _displayed(corners: Any, page: PageObject) -> Rect:
    """From PDF space, where y rises, to the cropped and rotated page that a viewer shows."""
    left, low, right, high = _visible(page)
    width, height = right - left, high - low
    points = [(x - left, high - y) for x, y in _rect(corners).quad]
    for _ in range(int(page.rotation) // 90 % 4):
        points = [(height - y, x) for x, y in points]
        width, height = height, width
    return Rect(*(round(edge, 3) for edge in Rect.around(points)))


def _kind(field_type: str, flags: int) -> Kind:
    if field_type == "/Btn" and not flags & _PUSHBUTTON:
        return "radio" if flags & _RADIO else "checkbox"
    return "text" if field_type == "/Tx" else "choice" if field_type == "/Ch" else "other"


def _options(field: _Field, kind: Kind) -> tuple[str, ...]:
    if kind == "choice":  # each is a text, or a pair of an export value and a text
        entries = (entry.get_object() for entry in field.get("/Opt", ()))
        return tuple(str(e[-1].get_object() if isinstance(e, list) else e) for e in entries)
    appearances = field.get("/AP", {})
    states = appearances["/N"] if kind in ("checkbox", "radio") and "/N" in appearances else ()
    return tuple(str(state)[1:] for state in states if state != "/Off")


def _turn(field: _Field) -> int:
    return int(field.get("/MK", {}).get("/R", 0)) % 360


def _widget(field: _Field, short: str, page: PageObject) -> Widget:
    flags = int(field.get("/Ff", 0))
    kind = _kind(field.get("/FT"), flags)
    max_length = int(field.get("/MaxLen", 0)) or None
    rect = _displayed(field.get("/Rect"), page)
    return Widget(
        name=field.name,
        short=short,
        kind=kind,
        rect=rect,
        align=_ALIGNS.get(field.get("/Q", 0), "left"),
        multiline=kind == "text" and bool(flags & _MULTILINE),
        comb=max_length if flags & _COMB else None,
        max_length=max_length,
        options=_options(field, kind),
        hidden=bool(int(field.get("/F", 0)) & (_HIDDEN | _NO_VIEW)),
        framed=kind != "other" and bool(field.get("/MK", {}).get("/BC")),
        locked=bool(flags & _READ_ONLY) and "/C" not in field.get("/AA", {}),
        sideways=(_turn(field) - page.rotation) % 180 != 0 and rect.height > rect.width,
        format=format_of(field.get("/AA")),
        calculation=sum_of(field.get("/AA")),
    )


def _named_fields(page: PageObject) -> Iterator[tuple[_Field, str]]:
    fields = _fields(page)
    return zip(fields, _short_names([field.name for field in fields]), strict=True)


def widgets(reader: PdfReader, page: int) -> list[Widget]:
    """The widgets of a page, counted from 0, in the order that the PDF lists them."""
    with reading():
        sheet = _page(reader, page)
        return [_widget(field, short, sheet) for field, short in _named_fields(sheet)]


def widget_key(short: str, page: int, first: int) -> str:
    """A widget's name in a field map. Past the form's first page it is like `p2:f2_01`."""
    return short if page == first else f"p{page + 1}:{short}"


def turn_upright(reader: PdfReader, page: int) -> None:
    """Set a page's rotation so that it reads from left to right."""
    from pypdf.generic import RectangleObject

    with reading():
        sheet = _page(reader, page)
        sheet.cropbox = RectangleObject(_visible(sheet))
        turns = {_turn(field) for field in _fields(sheet) if field.get("/FT") in ("/Tx", "/Ch")}
        if turns <= {sheet.rotation % 360}:
            return
        # The page and its widgets disagree, so the printed words decide. Reading them is slow.
        printed = {turn: len(_letters(sheet.extract_text(orientations=turn))) for turn in _TURNS}
        if any(printed.values()):
            sheet.rotation = max(printed, key=printed.__getitem__)


def captions(reader: PdfReader, page: int) -> dict[str, str]:
    """What each widget is for, in its author's words, by short name; "" if they gave none."""
    from generator.templates.xfa import spoken_captions, xfa_name

    with reading():
        spoken = spoken_captions(reader)
        return {
            short: " ".join(str(spoken.get(xfa_name(field.name)) or field.get("/TU", "")).split())
            for field, short in _named_fields(_page(reader, page))
        }


def _letters(text: str) -> str:
    """Without spaces or ligatures, which each version of pypdf extracts differently."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def fingerprint(data: bytes, *pages: int) -> str:
    """A hash of the pages' widgets, captions and text, which survives a re-save of the PDF."""
    reader = open_blank(data)
    contents = [part for page in pages for part in _contents(reader, page)]
    return hashlib.sha256(json.dumps(contents).encode()).hexdigest()


def _contents(reader: PdfReader, page: int) -> list[object]:
    caption_of = captions(reader, page)
    boxes = sorted(
        (
            widget.short,
            widget.kind,
            [round(edge * 100) for edge in widget.rect],
            widget.align,
            widget.multiline,
            widget.comb or 0,
            widget.max_length or 0,
            _letters(caption_of[widget.short]),
        )
        for widget in widgets(reader, page)
    )
    with reading():
        text = _letters(reader.pages[page].extract_text())
    return [boxes, text]
