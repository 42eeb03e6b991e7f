"""What the checks look at: finished bytes, read by a program that did not write them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pypdfium2 as pdfium

from generator.checks.blanks import KnownBlanks
from generator.core.keys import Geometry, Key, Mark, Page, Question
from generator.pdf.reader import upright_layer
from generator.plugin.family import Family


class Evidence(NamedTuple):
    """One household, whether it is about to be published or read from a folder."""

    keys: Sequence[Key]
    questions: Sequence[Question]
    read: Callable[[str], bytes]
    geometry: Callable[[Page], Geometry]
    families: Mapping[str, Family]  # those that are at hand
    money: str  # the recipe's setting
    known_blanks: KnownBlanks | None = None


@dataclass
class OpenPage:
    """One page of one document."""

    key: Key
    page: Page
    geometry: Geometry
    pdf: pdfium.PdfPage
    marks: list[tuple[str, Mark]]
    blank_is_known: bool  # and so was emptied before the file was opened

    @cached_property
    def unreadable(self) -> set[str]:
        """Of the whole document, so it is worked out only for a page that needs it."""
        return self.key.unreadable()

    @cached_property
    def layer(self) -> pdfium.PdfTextPage:
        """Its text, which the rules share. It is closed with the page."""
        return upright_layer(self.pdf)
