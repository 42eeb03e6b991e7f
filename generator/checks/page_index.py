"""Finding what lies at a place on a page, without looking at all that is on it."""

import threading
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from cachetools import LRUCache, cached

from generator.checks.evidence import OpenPage
from generator.core.geometry import Rect
from generator.core.keys import Geometry
from generator.core.values import MONEY_LIKE

_KEPT_LAYOUTS = 128


class Places:
    """Named rectangles, from the top of the page down."""

    def __init__(self, places: Iterable[tuple[str, Rect]]) -> None:
        self._places = sorted(places, key=lambda place: place[1][1])
        self._tops = [rect[1] for _, rect in self._places]
        self._tallest = max([rect[3] - rect[1] for _, rect in self._places], default=0)

    def overlapping(self, rect: Rect) -> list[tuple[str, Rect]]:
        left, top, right, bottom = rect
        first = bisect_left(self._tops, top - self._tallest - 0.01)  # a little more, for rounding
        return [
            place
            for place in self._places[first : bisect_left(self._tops, bottom)]
            if top < (other := place[1])[3] and other[0] < right and left < other[2]
        ]


class PageIndex:
    """A page's boxes by field, and its static words by place."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self.boxes: dict[str, list[Rect]] = {}
        for names, rect in geometry.boxes:
            for name in names:
                self.boxes.setdefault(name, []).append(rect)
        self.words = Places(geometry.words)
        self._clear: dict[Rect, bool] = {}

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset([text for text, _ in self._geometry.words])

    @cached_property
    def amounts(self) -> Counter[str]:
        with_points = [text for text, _ in self._geometry.words if "." in text]
        return Counter(MONEY_LIKE.findall(" ".join(with_points)))

    def is_clear(self, box: Rect) -> bool:
        """Whether no static word reaches into a box, as on a form few do."""
        if box not in self._clear:
            self._clear[box] = not self.words.overlapping(box)
        return self._clear[box]


# Keyed by identity, which is safe because an index keeps its geometry alive.
_index_of_form = cached(LRUCache(_KEPT_LAYOUTS), key=id, lock=threading.Lock())(PageIndex)
_index_of_lookalike = cached(LRUCache(1), key=id, lock=threading.Lock())(PageIndex)


def index_of(opened: OpenPage) -> PageIndex:
    # A lookalike's page does not recur, so it should not push a form's out of the cache.
    is_form = opened.key.layout in ("official", "builtin")
    return (_index_of_form if is_form else _index_of_lookalike)(opened.geometry)
