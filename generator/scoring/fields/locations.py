"""Whether a predicted location is where the value is printed."""

from collections.abc import Iterator, Mapping
from typing import Any

from generator.core.geometry import Rect
from generator.core.keys import Key, Page
from generator.store.answer_keys import AnswerKeys

MIN_OVERLAP = 0.5  # intersection over union


def is_located(corpus: AnswerKeys, key: Key, name: str, given: Mapping[str, Any]) -> bool | None:
    """None if `given` holds no location. A location that cannot be read is a wrong one."""
    if given.get("block"):  # it is that of a whole address, and says nothing of one part
        return None
    marks = given.get("marks")
    place = marks[0] if isinstance(marks, list) and marks and isinstance(marks[0], dict) else given
    shape = place.get("quad") or place.get("bbox")
    if not shape:
        return None
    try:
        number = int(place.get("page", key.pages[0].number))
        page = {page.number: page for page in key.pages}[number]
        rects = _readings(shape, page)
    except (TypeError, ValueError, LookupError, OverflowError):
        return False
    return any(
        _overlap(rect, target) >= MIN_OVERLAP
        for target in _targets(corpus, key, name, page)
        for rect in rects
    )


def _readings(shape: Any, page: Page) -> list[Rect]:
    """Numbers up to 1 are fractions of the page. Others are points, or an image file's pixels."""
    numbers = [float(n) for item in shape for n in (item if isinstance(item, list) else [item])]
    rect = Rect.around(zip(numbers[::2], numbers[1::2], strict=True))
    if max(numbers) <= 1:
        return [_in_points(rect, page, (1, 1))]
    return [rect, _in_points(rect, page, page.pixels)] if page.pixels else [rect]


def _in_points(rect: Rect, page: Page, whole: tuple[int, int]) -> Rect:
    """`whole` is the page's size in the rectangle's unit."""
    across, down = page.width / whole[0], page.height / whole[1]
    return Rect(rect.left * across, rect.top * down, rect.right * across, rect.bottom * down)


def _targets(corpus: AnswerKeys, key: Key, name: str, page: Page) -> Iterator[Rect]:
    """The ink of each copy, by line or with its wrapped lines together; then the field's box."""
    field = key.fields[name]
    marks = [mark for mark in field.marks if mark.page == page.number]
    for first in range(len(marks)):
        for last in range(first, len(marks)):
            run = marks[first : last + 1]
            if last > first and sum(len(mark.text) for mark in run) > len(field.printed or ""):
                break
            yield Rect.around(point for mark in run for point in mark.quad)
    for box in corpus.geometry(page).boxes:
        if name in box.fields:
            yield Rect.around(page.quad(box.rect))


def _overlap(a: Rect, b: Rect) -> float:
    if not a.overlaps(b):
        return 0.0
    width = min(a.right, b.right) - max(a.left, b.left)
    shared = width * (min(a.bottom, b.bottom) - max(a.top, b.top))
    return shared / (a.width * a.height + b.width * b.height - shared or 1)
