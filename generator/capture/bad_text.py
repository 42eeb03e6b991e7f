"""A page that looks right, while its fonts tell a reader the wrong characters."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from generator.core.stream import Stream
from generator.pdf.fonts import Subset
from generator.pdf.subset import to_unicode
from generator.pdf.writer import CONTENTS, PdfObject, PdfPage, Resource

_PRINTABLE = "".join(map(chr, range(0x21, 0x7F)))
_DIGITS = "123456789"  # zero stays, or a never-issued TIN would be read as one that is someone's
_ONLY_DIGITS_PERCENT = 40
_WHOLE_FONT = re.compile(r"/Subtype /(Type0|Type1|TrueType|Type3)\b")


class Garbling(NamedTuple):
    """Each of `glyphs` is read as the character that comes `shift` places after it."""

    glyphs: Literal["all", "digits"]
    shift: int

    def of(self, text: str) -> str:
        alphabet = _PRINTABLE if self.glyphs == "all" else _DIGITS
        shifted = alphabet[self.shift :] + alphabet[: self.shift]
        return text.translate(str.maketrans(alphabet, shifted))


def draw_garbling(stream: Stream) -> Garbling:
    if stream.chance(_ONLY_DIGITS_PERCENT):
        return Garbling("digits", stream.between(1, 8))
    # A shift of 32 either way would only change the letters' case.
    return Garbling("all", stream.between(40, 54))


def _character_map(letters: str, garbling: Garbling, code_bytes: int) -> PdfObject:
    ranges = [(ord(letter), ord(letter), garbling.of(letter)) for letter in letters]
    return to_unicode(ranges, code_bytes)


def _garbled_blank(blank: Resource, garbling: Garbling) -> Resource:
    """Its fonts' codes need not be ASCII. Those that are not come out as garbage all the same."""
    objects, one_byte_map = [], len(blank.objects)
    for each in blank.objects:
        if font := _WHOLE_FONT.search(each.head):
            number = one_byte_map + 1 if font[1] == "Type0" else one_byte_map
            head = re.sub(r"/ToUnicode (\{\d+\} 0 R|/[\w-]+)", "", each.head)
            objects.append(PdfObject(f"<</ToUnicode {{{number}}} 0 R{head[2:]}"))
        else:
            objects.append(each)
    maps = [_character_map(" " + _PRINTABLE, garbling, code_bytes) for code_bytes in (1, 2)]
    return Resource(blank.category, blank.name, [*objects, *maps], blank.needs)


@lru_cache(maxsize=256)
def _garbled_resource(resource: Resource, garbling: Garbling) -> Resource:
    if isinstance(resource, Subset):
        return resource.misread(garbling.of)
    if resource.category == CONTENTS and garbling.glyphs == "all":
        return _garbled_blank(resource, garbling)
    return resource


def garbled(pages: list[PdfPage], garbling: Garbling) -> list[PdfPage]:
    # The cache is shared, so it alone could not promise one copy of a font to all these pages.
    used = dict.fromkeys(resource for page in pages for resource in page.resources)
    swapped = {resource: _garbled_resource(resource, garbling) for resource in used}
    return [replace(page, resources=[swapped[each] for each in page.resources]) for page in pages]
