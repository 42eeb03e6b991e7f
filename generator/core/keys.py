"""The lines of `keys.jsonl` and `questions.jsonl`, and the files in `layouts/`."""

from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from generator.core.fields import Boxes
from generator.core.geometry import Point, Quad, Rect, rect_of
from generator.core.values import KeyValue, ValueType, from_key
from generator.core.warp import Warp

Ink: TypeAlias = Literal["outline", "text", "hand", "field"]
Gap: TypeAlias = tuple[float, float]
Split: TypeAlias = Literal["train", "dev", "test"]
Stratum: TypeAlias = Literal["random", "hard"]
OtherKind: TypeAlias = Literal["blank", "unrelated"]
RegionKind: TypeAlias = Literal["title", "heading", "head", "row", "paragraph", "checkbox", "entry"]
AnswerType: TypeAlias = Literal["money", "text", "date", "boolean", "document"]


class Mark(Struct, omit_defaults=True, gc=False):
    """One line of ink. A wrapped value has a mark per line, a repeated one a mark per copy."""

    page: int
    text: str
    ink: Ink
    quad: Quad
    suffix: str = ""  # punctuation printed right after it, such as the comma after a city
    # Where each space starts and ends, in points from the left of the ink, on the flat page.
    gaps: tuple[Gap, ...] = ()


class FieldKey(Struct, omit_defaults=True, kw_only=True, gc=False):
    box: str | None = None
    type: ValueType
    value: KeyValue
    printed: str | None = None
    accept: list[str] = []
    marks: list[Mark]
    unreadable: bool = False
    either_sign: bool = False  # the value has no sign, whatever the page puts around it


class Distractor(Struct, omit_defaults=True, gc=False):
    """A printed value that is no field, such as a subtotal or last year's figure."""

    name: str
    kind: str
    type: ValueType
    value: str
    printed: str
    marks: list[Mark]
    unreadable: bool = False


class Page(Struct, omit_defaults=True, gc=False):
    number: int
    width: float
    height: float
    geometry: str  # names the file in `layouts/` with this page's boxes and static words
    warp: Warp | None = None
    # In an image file: its pixels across and down as displayed, so a point (x, y) is the pixel
    # (x * pixels[0] / width, y * pixels[1] / height).
    pixels: tuple[int, int] | None = None
    orientation: int = 1  # the file's EXIF orientation, which is applied before all else here
    offset: Point = (0, 0)  # how far every mark sits off its box, right and down, before any warp

    def quad(self, rect: Rect) -> Quad:
        """Where a box or word of the layout is displayed on this page."""
        return self.warp.quad(rect) if self.warp else rect.quad

    def flat(self, quad: Quad) -> Rect:
        return self.warp.flat(quad) if self.warp else rect_of(quad[0] + quad[2])

    def in_register(self, ink: Rect) -> Rect:
        """Where flat ink would be if the print run sat squarely on its boxes."""
        return ink.moved(-self.offset[0], -self.offset[1])


class OtherPage(Page, kw_only=True):
    """A page of a packet that belongs to no document."""

    kind: OtherKind
    capture: dict[str, Any] = {}  # as in a key: a fax's header line and any stamp are here


class Relation(Struct, gc=False):
    kind: Literal["corrects", "amends", "duplicates"]
    of: str
    changed: list[str]


class Discrepancy(Struct, gc=False):
    """A tie that was broken on purpose."""

    tag: str
    tie: str
    documents: list[str]  # the one at fault, then any that it disagrees with
    amount: str  # what the first shows, less what it should


class Key(Struct, kw_only=True, gc=False):
    """One statement, in one layout and condition."""

    id: str
    path: str
    household: str
    split: Split
    form: str
    year: int
    layout: str
    condition: str
    capture: dict[str, Any]  # the parameters that the condition used
    stratum: Stratum
    tags: list[str]
    relation: Relation | None
    counts: bool
    twin_of: str | None
    pages: list[Page]
    fields: dict[str, FieldKey]
    distractors: list[Distractor]
    discrepancies: list[Discrepancy] = []
    # For a return: the forms of which it reads a statement that the corpus does not print.
    sources_left_out: list[str] = []
    other_pages: list[OtherPage] = []  # of its file; the same in each key of a packet
    habits: list[str] = []  # the issuer's ways of printing that these pages show
    # By field: a name, address or TIN that a habit changed, as it would be without the habit.
    plain: dict[str, str] = {}
    given: list[str] = []  # the fields that the recipe gave
    inconsistent: list[str] = []  # the identities and ties that given values break, as allowed
    specimen: bool = False  # whether every page of its household has the SPECIMEN watermark

    def boxes(self) -> Boxes:
        values = {
            name: from_key(field.type, field.value)
            for name, field in self.fields.items()
            if field.value is not None
        }
        return Boxes(values, self.year)

    def value(self, name: str) -> KeyValue:
        field = self.fields.get(name)
        return field.value if field else None

    def plain_value(self, name: str) -> KeyValue:
        """The same for one person, firm or home on every document, however each spells it."""
        return self.plain.get(name) or self.value(name)

    def plain_boxes(self) -> Boxes:
        return Boxes({**self.boxes().values, **self.plain}, self.year)

    def named_marks(self) -> list[tuple[str, Mark]]:
        """Every mark, under its field's name or its distractor's."""
        marks = [(name, mark) for name, field in self.fields.items() for mark in field.marks]
        return marks + [(other.name, mark) for other in self.distractors for mark in other.marks]

    def unreadable(self) -> set[str]:
        """The names of the fields and distractors that capture hid or destroyed."""
        names = {name for name, field in self.fields.items() if field.unreadable}
        return names | {other.name for other in self.distractors if other.unreadable}


def changed_fields(before: dict[str, FieldKey], after: dict[str, FieldKey]) -> list[str]:
    def value(fields: dict[str, FieldKey], name: str) -> object:
        return (fields[name].value or None) if name in fields else None

    return [
        name
        for name in before | after
        if name != "corrected" and value(before, name) != value(after, name)
    ]


def amended_fields(fields: dict[str, FieldKey]) -> list[str]:
    """The amended form's names for the boxes whose two columns differ."""
    return [
        name.removeprefix("correct.")
        for name, field in fields.items()
        if name.startswith("correct.")
        and field.value != fields[name.replace("correct.", "previous.", 1)].value
    ]


class Basis(Struct, omit_defaults=True, gc=False):
    """What a question asks, in a form that a program can answer from the keys."""

    person: str
    year: int
    fields: dict[str, list[str]]  # by form, the fields that are read; `*` is every row
    issuers: list[str] = []
    spouse: str | None = None  # whose statements count too
    period: str | None = None  # a stub's pay date, or a statement's last day
    row: dict[str, str] = {}  # the field by which the question names a row, and its value
    rounded: bool = False  # to whole dollars
    other: "Basis | None" = None  # a second figure, to compare or to add
    discrepancy: str | None = None  # the tag of the one that it looks for, there or not

    def sides(self) -> "list[Basis]":
        return [self, self.other] if self.other else [self]


class Question(Struct, kw_only=True, gc=False):
    id: str
    household: str
    split: Split
    stratum: Stratum
    kind: str
    question: str
    answer: str | bool | None
    type: AnswerType
    accept: list[str]
    documents: list[str]
    superseded: list[str]  # earlier figures: wrong as the answer, fine beside it
    must_not_contain: list[str]
    tags: list[str]
    basis: Basis


class Word(NamedTuple):
    text: str
    rect: Rect


class Box(NamedTuple):
    """The region that the named fields are printed in."""

    fields: tuple[str, ...]
    rect: Rect


class Caption(Struct, array_like=True, gc=False):
    """Says that a block of static words labels a box. Both count from 0 in the `Geometry`."""

    block: int
    box: int
    field: str | None = None  # set if it labels only one of the box's fields


class Region(Struct, array_like=True, omit_defaults=True, gc=False):
    """What a part of the page is, where the layout knows it.

    A table is a `head`, which may have no height, and the `row`s that follow it in the list.
    On a fillable PDF, a `paragraph` is text that belongs together, and a `checkbox` or an `entry`
    is a widget, whether or not a field is printed there.
    """

    kind: RegionKind
    rect: Rect
    columns: tuple[float, ...] = ()  # of a `head`: where each starts, from the left of `rect`


SMALLEST_HEADING, _SMALLEST_TITLE = 9.5, 12.0  # in points of bold type


def text_region(rect: Rect, bold_size: float) -> Region:
    """Large bold type is a heading, whoever set it."""
    if bold_size < SMALLEST_HEADING:
        return Region("paragraph", rect)
    return Region("heading" if bold_size < _SMALLEST_TITLE else "title", rect)


class Geometry(Struct, gc=False):
    """What a page holds besides its marks, before any warp."""

    width: float
    height: float
    boxes: list[Box]
    words: list[Word]
    # Where in `words` each caption, heading or paragraph starts. Corpus format 1 has none.
    blocks: list[int] = []
    captions: list[Caption] = []
    regions: list[Region] = []
