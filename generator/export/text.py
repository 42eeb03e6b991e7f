"""`text`: what each page says, line by line, for scoring OCR by itself."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise

from generator.core.keys import Key, Page, Word
from generator.export.format import File, Format, Output
from generator.export.page_content import (
    fax_header,
    legible_marks,
    pages_with_own_values,
    stamps,
    static_phrases,
    touch,
)
from generator.pdf.phrases import Phrase, lines, phrases


def _line_text(line: list[Phrase]) -> str:
    words = sorted((word for phrase in line for word in phrase.words), key=lambda w: w.rect.left)
    pieces = [words[0].text]
    for before, word in pairwise(words):
        pieces.append(word.text if touch(before, word) else f" {word.text}")
    return "".join(pieces)


def page_lines(key: Key, page: Page, static: list[Phrase]) -> Iterator[str]:
    if header := fax_header(key, page):
        yield header
    marks = [Word(m.text + m.suffix, page.flat(m.quad)) for _, m in legible_marks(key, page)]
    found = [*static, *phrases(marks), *stamps(key, page)]
    yield from map(_line_text, lines(found))


class Text(Format):
    documents_per_worker = 200
    files_per_batch = 32

    @cached_property
    def _static(self) -> Callable[[Page], list[Phrase]]:
        return static_phrases(self.corpus)

    def convert(self, file: File) -> Iterator[Output]:
        for key, page in pages_with_own_values(file):
            text = "".join(f"{line}\n" for line in page_lines(key, page, self._static(page)))
            yield Output(
                f"{file.split}/{file.subfolder}{file.stem}-{page.number}.txt", text.encode()
            )
