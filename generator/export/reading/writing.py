"""A page's outline and values as Markdown: CommonMark, with GitHub's tables and strikethrough."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from generator.core.geometry import Rect
from generator.core.keys import Page, Word
from generator.export.page_content import touch
from generator.export.reading.pieces import Piece, Slot
from generator.export.reading.values import Ink, Values
from generator.layout.nearness import are_level
from generator.pdf.phrases import Phrase, lines

TICKED, UNTICKED, UNREADABLE = "☒", "☐", "▒"
_BREAK = "  \n"
_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)")
# What would start a list, or make a heading of the line before.
_BLOCK_START = re.compile(
    r"^(?:\d{1,9}(?=[.)](?: |$))|(?=[-+](?: |$)|[-=:][-=: ]*$))", re.MULTILINE
)


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def paragraph(markdown: str) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", markdown)


def _is_one_word(before: Ink, after: Ink) -> bool:
    """Such as a sign and its amount, or the characters in a comb's cells."""
    is_comb = before.name == after.name != "" and len(before.word.text + after.word.text) == 2
    return is_comb or (touch(before.word, after.word) and not after.is_struck)


def _line(inks: Sequence[Ink]) -> str:
    parts = []
    for at, ink in enumerate(inks):
        if at and not _is_one_word(inks[at - 1], ink):
            parts.append(" ")
        text = escaped(ink.word.text)
        parts.append(f"~~{text}~~" if ink.is_struck else text)
    return "".join(parts)


class PageWriter:
    def __init__(self, page: Page, values: Values) -> None:
        self._page, self._values = page, values

    def _shows(self, rect: Rect) -> bool:
        picture = Rect(0, 0, self._page.width, self._page.height)
        return picture.contains(Rect.around(self._page.quad(rect)))

    def _slot(self, slot: Slot) -> list[str]:
        """Its lines."""
        inks = [ink for box in slot.boxes for ink in self._values.inks.get(box, ())]
        note = [] if self._values.unreadable.isdisjoint(slot.boxes) else [UNREADABLE]
        if slot.is_tick:
            return note or ([TICKED] if inks else [UNTICKED] if self._shows(slot.rect) else [])
        inks += map(Ink, slot.words)
        by_word = {ink.word: ink for ink in inks}
        found = lines(Phrase([word], word.rect) for word in by_word) if len(inks) > 1 else []
        rows = [[by_word[p.words[0]] for p in sorted(row, key=lambda p: p.rect)] for row in found]
        texts = [_line(row) for row in rows or [inks] if row]
        return [*texts[:-1], " ".join(texts[-1:] + note)] if note else texts

    def _lines(self, piece: Piece, is_bold: bool = False) -> list[str]:
        """`is_bold` sets the words before its first slot in bold."""
        found: list[list[str]] = [[]]
        for is_word, group in groupby(piece.parts, lambda part: isinstance(part, Word)):
            parts = list(group)
            if is_word:
                text = escaped(" ".join([part.text for part in parts if isinstance(part, Word)]))
                found[-1].append(f"**{text}**" if is_bold else text)
            for part in () if is_word else parts:
                if isinstance(part, Slot):
                    own = self._slot(part)
                    found[-1] += own[:1]
                    found += [[line] for line in own[1:]]
                else:
                    found.append([])
            is_bold = False
        return [" ".join(line) for line in found if line]

    def _cell(self, pieces: Sequence[Piece]) -> str:
        """Wrapped lines run on, but a box or caption under another starts a line."""
        text = ""
        for at, piece in enumerate(pieces):
            if own := " ".join(self._lines(piece)):
                is_below = at and not are_level(pieces[at - 1].rect, piece.rect)
                text += own if not text else f" <br>{own}" if is_below else f" {own}"
        return text

    def _table(self, table: Piece) -> str:
        head, *body = ([self._cell(cell) for cell in row] for row in table.rows)
        body = [row for row in body if any(row)]
        if not (body or any(head)):
            return ""
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))

    def blocks(self, outline: Sequence[Piece]) -> Iterator[str]:
        for piece in outline:
            if piece.rows:
                yield from self.blocks(piece.lead)
                yield self._table(piece)
            elif piece.level and (text := " ".join(self._lines(piece))) and not text.isdecimal():
                yield f"{'#' * piece.level} {text}"
            else:
                yield paragraph(_BREAK.join(self._lines(piece, piece.has_caption)))
        for ink in self._values.inks.get(None, ()):
            yield paragraph(_line([ink]))
