"""How two rectangles on a page stand to each other."""

from generator.core.geometry import Rect


def middle(rect: Rect) -> float:
    return (rect[1] + rect[3]) / 2


def holds(outer: Rect, inner: Rect) -> bool:
    """Whether the centre of `inner` is in `outer`."""
    x, y = (inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2
    return outer[1] <= y <= outer[3] and outer[0] <= x <= outer[2]


def shared_width(a: Rect, b: Rect) -> float:
    """Less than 0 by the gap, if they are apart."""
    return min(a[2], b[2]) - max(a[0], b[0])


def are_level(a: Rect, b: Rect) -> bool:
    return min(a[3], b[3]) - max(a[1], b[1]) > 0.4 * min(a[3] - a[1], b[3] - b[1])
