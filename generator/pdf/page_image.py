"""One page's compressed pixels, which go unchanged into a PDF or into an image file."""

from typing import Literal, NamedTuple, TypeAlias, cast

from generator.pdf.writer import PdfObject, PdfPage, Resource, serialised

# `png` is `deflate` with a filter byte before each row.
Compression: TypeAlias = Literal["jpeg", "group4", "deflate", "png"]

# For each EXIF orientation, the degrees clockwise by which a viewer turns the stored pixels.
EXIF_TURNS = {1: 0, 6: 90, 3: 180, 8: 270}
_FILTERS = {
    "jpeg": "/BitsPerComponent 8/Filter/DCTDecode",
    "group4": "/BitsPerComponent 1/Filter/CCITTFaxDecode"
    "/DecodeParms<</K -1/Columns {columns}/Rows {rows}>>",
    "deflate": "/BitsPerComponent 8/Filter/FlateDecode",
    "png": "/BitsPerComponent 8/Filter/FlateDecode"
    "/DecodeParms<</Predictor 15/Colors {channels}/Columns {columns}>>",
}


class _Picture(Resource):
    """Its bytes are held once. A second copy of a long statement's photos would take 60 MB."""

    objects: list[PdfObject]

    def numbered_from(self, first: int) -> list[bytes]:
        head, data = self.objects[0].head, self.objects[0].stream or b""
        written = serialised(first, head.encode(), data)
        start = written.index(data)
        self.objects[0] = PdfObject(head, cast(bytes, memoryview(written)[start:][: len(data)]))
        return [written]


class PageImage(NamedTuple):
    """Its sizes are as stored, before a viewer applies `orientation`."""

    compression: Compression
    data: bytes
    columns: int
    rows: int
    channels: int  # 1 for grey or black and white, 3 for colour
    width: float  # in points
    height: float
    orientation: int = 1

    @property
    def displayed_pixels(self) -> tuple[int, int]:
        is_sideways = EXIF_TURNS[self.orientation] in (90, 270)
        return (self.rows, self.columns) if is_sideways else (self.columns, self.rows)

    def pdf_page(self) -> PdfPage:
        head = (
            f"<</Type/XObject/Subtype/Image/Width {self.columns}/Height {self.rows}"
            f"/ColorSpace/{'DeviceGray' if self.channels == 1 else 'DeviceRGB'}"
            f"{_FILTERS[self.compression].format_map(self._asdict())}/Length {len(self.data)}>>"
        )
        image = _Picture("XObject", "Im", [PdfObject(head, self.data)])
        content = f"q {self.width:g} 0 0 {self.height:g} 0 0 cm/Im Do Q\n"
        return PdfPage(self.width, self.height, content, [image], EXIF_TURNS[self.orientation])
