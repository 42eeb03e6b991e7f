"""Each page of a corpus as Markdown."""

from collections.abc import Callable
from functools import lru_cache

from generator.core.fields import Field
from generator.core.keys import Geometry, Key, Page
from generator.export.format import NO_FORM, damaged
from generator.export.page_content import fax_header, schema_fields, stamps
from generator.export.reading.outline import outline
from generator.export.reading.pieces import Piece
from generator.export.reading.values import values_on
from generator.export.reading.writing import PageWriter, escaped, paragraph
from generator.store.folder import CorpusFolder, geometry_path
from generator.store.schemas import Schema


def page_markdown(corpus: CorpusFolder) -> Callable[[Key, Page], str]:
    """Works out the order once for each layout."""

    @lru_cache(maxsize=128)
    def fields_of(form: str, year: int) -> dict[str, Field]:
        if form == NO_FORM:
            return {}
        return dict(schema_fields(corpus.schema_as(form, year, Schema)))

    @lru_cache(maxsize=128)
    def layout(name: str, form: str, year: int, is_builtin: bool) -> tuple[Geometry, list[Piece]]:
        geometry = corpus.geometry(Page(0, 0, 0, name))
        try:
            return geometry, outline(geometry, fields_of(form, year), is_builtin)
        except LookupError:
            raise damaged(f"{geometry_path(name)} names words or boxes that it lacks") from None

    def markdown(key: Key, page: Page) -> str:
        geometry, pieces = layout(page.geometry, key.form, key.year, key.layout == "builtin")
        writer = PageWriter(page, values_on(key, page, geometry))
        blocks = [
            paragraph(escaped(fax_header(key, page))),
            *writer.blocks(pieces),
            *(paragraph(escaped(stamp.text)) for stamp in stamps(key, page)),
        ]
        return "\n".join(f"{block}\n" for block in blocks if block)

    return markdown
