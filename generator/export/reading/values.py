"""What one document shows in each box of a page."""

from typing import NamedTuple

from generator.core.geometry import Rect
from generator.core.keys import Geometry, Key, Page, Word
from generator.export.page_content import legible_marks, words_of

_STRUCK = "struck."


class Ink(NamedTuple):
    """One line of a value, on the flat page and in register with its box."""

    word: Word
    name: str = ""  # none for a static word

    @property
    def is_struck(self) -> bool:
        return self.name.startswith(_STRUCK)


class Values(NamedTuple):
    inks: dict[int | None, list[Ink]]  # by box, and under None any that have no box
    unreadable: set[int]  # the boxes in which a value is there to see, but not to read


def _distance(box: Rect, ink: Rect) -> float:
    x, y = (ink.left + ink.right) / 2, (ink.top + ink.bottom) / 2
    return max(box.left - x, x - box.right, 0) + max(box.top - y, y - box.bottom, 0)


def values_on(key: Key, page: Page, geometry: Geometry) -> Values:
    places: dict[str, list[int]] = {}
    for at, (names, _) in enumerate(geometry.boxes):
        for name in names:
            places.setdefault(name, []).append(at)

    def box_of(name: str, ink: Rect) -> int | None:
        own = places.get(name.removeprefix(_STRUCK), ())
        return min(own, key=lambda at: _distance(geometry.boxes[at].rect, ink), default=None)

    values, picture = Values({}, set()), Rect(0, 0, page.width, page.height)
    legible = {id(mark) for _, mark in legible_marks(key, page)}
    cut = key.capture.get("cut_off", {}).get("lost", ())
    for name, mark in key.named_marks():
        if mark.page != page.number:
            continue
        rect = page.in_register(page.flat(mark.quad))
        box, texts = box_of(name, rect), [mark.text + mark.suffix]
        if id(mark) not in legible:
            words = words_of(mark, page) if name in cut else []
            texts = [w.text for w in words if picture.contains(Rect.around(page.quad(w.rect)))]
            if box is not None and picture.overlaps(Rect.around(mark.quad)):
                values.unreadable.add(box)
        if texts:
            ink = Ink(Word(" ".join(texts), rect), name)
            values.inks.setdefault(box, []).append(ink)
    return values
