"""Pages with their Markdown."""

from generator.core.keys import Page
from generator.export.reading.outline import outline
from generator.export.reading.pages import page_markdown
from generator.export.reading.values import Values
from generator.export.reading.writing import PageWriter
from generator.layout.blank_file import BlankFile
from generator.store.folder import CorpusFolder


def pages_of(folder):
    """Each page with its Markdown, its geometry and the function that wrote it."""
    corpus = CorpusFolder(folder)
    write = page_markdown(corpus)
    return [
        (key, page, write(key, page), corpus.geometry(page), write)
        for key in corpus.keys()  # noqa: SIM118
        for page in key.pages
    ]


def listed(build, statements, **recipe):
    households = [{"statements": [each]} for each in statements]
    return build("starter", seed=11, households=households, questions_per_document=0, **recipe)


def first(pages, form, layout, words=""):
    return next(p for p in pages if (p[0].form, p[0].layout) == (form, layout) and words in p[2])


def blank_markdown(mirror, blank, number):
    art = BlankFile((mirror / f"{blank}.pdf").read_bytes()).static_page(number).geometry
    writer = PageWriter(Page(1, 612, 792, ""), Values({}, set()))
    return "\n\n".join(writer.blocks(outline(art, {}, False)))
