"""Joining pages into a PDF file.

Fonts and IRS blanks are the same in every document, so each is serialised once, as a `Resource`.
A document adds only its page objects and the cross-reference table.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from zlib_ng import zlib_ng

_HEADER = b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"
_INFO = b"<</Producer(gen-corpus)/Subject(Synthetic: made for testing, and no real record)>>"
_FIRST_RESOURCE = 4  # after the catalog, the page tree and the metadata
_MULTILINE = 1 << 12
# For whoever edits a form field in a viewer.
_TYPING_FONT = "/DA(/H 8 Tf 0 g)/DR<</Font<</H<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"

# The category of an imported page. Its root is a content stream, drawn under the page's own.
CONTENTS = "Contents"
IMPORTED = "Imported"  # the marked-content tag around all that such a page draws


@dataclass(frozen=True, slots=True)
class PdfObject:
    """`head` is a format string: `{2}` is the number of the resource's third object."""

    head: str
    stream: bytes | None = None


def _packed_object(entries: str, packed: bytes) -> PdfObject:
    return PdfObject(f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>", packed)


def stream_object(entries: str, data: bytes) -> PdfObject:
    """Packed tightly, for what many documents share."""
    return _packed_object(entries, zlib.compress(data, 9))


def _drawing_object(entries: str, operators: str) -> PdfObject:
    """Packed lightly, which is quicker both to write and to read back."""
    return _packed_object(entries, zlib_ng.compress(operators.encode("ascii"), 1))


@dataclass(frozen=True, eq=False)
class Resource:
    """A font, a picture or an imported page: its root object first, then those it refers to."""

    category: str  # "Font", "XObject", or `CONTENTS`
    name: str
    objects: Sequence[PdfObject]
    # What an imported page adds to /Resources, by category. Each is a format string, like a head.
    needs: Mapping[str, str] = field(default_factory=dict)
    _serialised: dict[int, list[bytes]] = field(default_factory=dict, repr=False)

    def numbered_from(self, first: int) -> list[bytes]:
        # Read once, since another thread may clear the cache.
        if (objects := self._serialised.get(first)) is None:
            if len(self._serialised) >= 8:
                self._serialised.clear()
            numbers = range(first, first + len(self.objects))
            objects = self._serialised[first] = [
                serialised(number, each.head.format(*numbers).encode("latin-1"), each.stream)
                for number, each in zip(numbers, self.objects, strict=True)
            ]
        return objects

    def entries(self, first: int) -> Mapping[str, str]:
        """What a page that uses it must list in /Resources, by category."""
        if self.category != CONTENTS:
            return {self.category: f"/{self.name} {first} 0 R"}
        numbers = range(first, first + len(self.objects))
        return {category: text.format(*numbers) for category, text in self.needs.items()}


@dataclass(frozen=True, slots=True)
class Widget:
    """A form field: a checkbox if its value is true or false, and otherwise text."""

    rect: tuple[float, float, float, float]  # left, bottom, right and top, from the bottom left
    value: str | bool
    appearance: str
    fonts: Sequence[Resource]


@dataclass(frozen=True, slots=True)
class PdfPage:
    width: float
    height: float
    content: str
    resources: Sequence[Resource]
    rotate: int = 0
    widgets: Sequence[Widget] = ()


def serialised(number: int, head: bytes, stream: bytes | None = None) -> bytes:
    if stream is None:
        return b"%d 0 obj\n%b\nendobj\n" % (number, head)
    return b"%d 0 obj\n%b\nstream\n%b\nendstream\nendobj\n" % (number, head, stream)


def _resource_dictionary(resources: Iterable[Resource], numbers: dict[Resource, int]) -> str:
    by_category: dict[str, str] = {}
    for each in resources:
        for category, entries in each.entries(numbers[each]).items():
            by_category[category] = by_category.get(category, "") + entries
    return "".join(f"/{category}<<{entries}>>" for category, entries in by_category.items())


def _widget_objects(
    widget: Widget, name: str, number: int, numbers: dict[Resource, int]
) -> list[bytes]:
    """The field, then its appearance. The appearance is drawn in the page's own coordinates."""
    edges = " ".join(f"{edge:g}" for edge in widget.rect)
    if isinstance(widget.value, bool):
        state = "/1" if widget.value else "/Off"
        entries = f"/FT/Btn/V{state}/AS{state}/AP<</N<</1 {number + 1} 0 R>>>>"
    else:
        flags = _MULTILINE if "\r" in widget.value else 0
        value = widget.value.encode("utf-16-be").hex()
        entries = f"/FT/Tx/Ff {flags}/V<feff{value}>/AP<</N {number + 1} 0 R>>"
    head = f"<</Type/Annot/Subtype/Widget/F 4/T({name})/Rect[{edges}]{entries}>>"
    fonts = _resource_dictionary(widget.fonts, numbers)
    form = f"/Type/XObject/Subtype/Form/BBox[{edges}]/Resources<<{fonts}>>"
    appearance = _drawing_object(form, widget.appearance)
    return [
        serialised(number, head.encode()),
        serialised(number + 1, appearance.head.encode(), appearance.stream),
    ]


def objects_of(pages: Sequence[PdfPage]) -> list[bytes]:
    """Every object of the file, numbered from 1."""
    objects: list[bytes] = []
    numbers: dict[Resource, int] = {}
    kids: list[str] = []
    fields = ""
    for page in pages:
        in_widgets = [font for widget in page.widgets for font in widget.fonts]
        for resource in (*page.resources, *in_widgets):
            if resource not in numbers:
                numbers[resource] = _FIRST_RESOURCE + len(objects)
                objects += resource.numbered_from(numbers[resource])
        widgets = ""
        for place, widget in enumerate(page.widgets, 1):
            name = f"f{len(kids) + 1}_{place:02}[0]"  # like the IRS's, it says nothing
            widgets += f"{_FIRST_RESOURCE + len(objects)} 0 R "
            objects += _widget_objects(widget, name, _FIRST_RESOURCE + len(objects), numbers)
        fields += widgets
        number = _FIRST_RESOURCE + len(objects)
        kids.append(f"{number} 0 R")
        under = "".join([f"{numbers[r]} 0 R " for r in page.resources if r.category == CONTENTS])
        head = (
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {page.width:g} {page.height:g}]"
            f"/Rotate {page.rotate}/Contents[{under}{number + 1} 0 R]"
            f"{f'/Annots[{widgets}]' if widgets else ''}"
            f"/Resources<<{_resource_dictionary(page.resources, numbers)}>>>>"
        )
        content = _drawing_object("", page.content)
        objects.append(serialised(number, head.encode("latin-1")))
        objects.append(serialised(number + 1, content.head.encode(), content.stream))
    form = f"/AcroForm<</Fields[{fields}]{_TYPING_FONT}>>" if fields else ""
    tree = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>".encode()
    return [
        serialised(1, f"<</Type/Catalog/Pages 2 0 R{form}>>".encode()),
        serialised(2, tree),
        serialised(3, _INFO),
        *objects,
    ]


def file_of(objects: Sequence[bytes], trailer_entries: str = "") -> bytes:
    size = len(objects) + 1
    *starts, offset = accumulate(map(len, objects), initial=len(_HEADER))
    rows = b"%010d 00000 n \n" * len(objects) % tuple(starts)
    table = b"xref\n0 %d\n0000000000 65535 f \n%b" % (size, rows)
    trailer = f"<</Size {size}/Root 1 0 R/Info 3 0 R{trailer_entries}>>"
    end = f"trailer\n{trailer}\nstartxref\n{offset}\n%%EOF\n"
    return b"".join([_HEADER, *objects, table, end.encode()])


def assemble(pages: Sequence[PdfPage]) -> bytes:
    return file_of(objects_of(pages))
