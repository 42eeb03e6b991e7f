"""`cut-off`: the picture of one page ends too soon, and what lay beyond is unreadable."""

from collections.abc import Iterator
from typing import NamedTuple

from generator.capture.identity import titles_in, version_names
from generator.capture.losses import Losses, Scene, losses
from generator.capture.noise import uniform
from generator.capture.raster import Picture
from generator.core.geometry import Rect
from generator.core.stream import Stream
from generator.layout.paper import Paper
from generator.layout.sheet import Sheet

EDGES = ("left", "top", "right", "bottom")  # in the order of a `Rect`
_TRIES = 4  # at each edge
_LEAST_DEPTH = 0.03  # of the printed part of the page
_MOST_LOST = 0.4  # of the page's values, so that it is still worth reading


class Cut(NamedTuple):
    edge: str
    picture: Picture
    losses: Losses


def page_to_cut(paper: Paper, stream: Stream) -> int:
    """Counted from 0. One with an amount, and so no cover letter or page of instructions."""

    def has_amount(sheet: Sheet) -> bool:
        return any(paper.lookup(mark.name)[0] == "money" for mark in sheet.marks)

    return stream.pick([at for at, sheet in enumerate(paper.sheets) if has_amount(sheet)] or [0])


def _without_edge(seen: Picture, content: Rect, edge: str, depth: float) -> tuple[Picture, Rect]:
    """Less all beyond a line that lies `depth` of the way into the content, and where that lay."""
    (rows, columns), (across, down) = seen.pixels.shape[:2], seen.scale
    side = EDGES.index(edge)
    line = getattr(content.inset(depth * content.width, depth * content.height), edge)
    bounds = [0, 0, columns, rows]
    bounds[side] = min(max(round(line * seen.scale[side % 2]), 1), bounds[2 + side % 2] - 1)
    left, top, right, bottom = bounds
    kept = Picture(
        seen.pixels[top:bottom, left:right],
        round((right - left) / across, 2),
        round((bottom - top) / down, 2),
        seen.warp.then((1, 0, -left / across, 0, 1, -top / down, 0, 0, 1)),
    )
    return kept, Rect(0, 0, kept.width, kept.height).moved(left / across, top / down)


def _tries(edges: list[str], most: float, stream: Stream) -> Iterator[tuple[str, float]]:
    """Edges and depths. The last take only a margin, for a page that can spare nothing else."""
    for _ in range(_TRIES):
        yield from ((edge, uniform(stream, _LEAST_DEPTH, most)) for edge in stream.shuffled(edges))
    yield from ((edge, -0.01) for edge in edges)


def cut_off(scene: Scene, seen: Picture, edges: list[str], most: float, stream: Stream) -> Cut:
    """A cut that takes some values, but not most, and nothing that identifies the document.

    `most` is the greatest share of the printed part that it may take.
    """
    paper, sheet = scene.paper, scene.sheet
    content, names = seen.displayed(scene.content), {mark.name for mark in sheet.marks}
    versions, titles = version_names(paper), titles_in(paper, scene.geometry.words)
    version_marks = [mark.rect for mark in sheet.marks if mark.name in versions]

    def faults(cut: Cut) -> tuple[bool, ...]:
        """The gravest first."""
        lost, shown = cut.losses
        return (
            not versions.isdisjoint(lost)
            or version_marks != [mark.rect for mark in shown.marks if mark.name in versions],
            titles_in(paper, shown.words) != titles,
            len(names & lost) > _MOST_LOST * len(names),
            names.isdisjoint(lost) and len(shown.marks) == len(sheet.marks),
        )

    cuts = []
    for edge, depth in _tries(edges, max(most, _LEAST_DEPTH), stream):
        picture, frame = _without_edge(seen, content, edge, depth)
        cuts.append(Cut(edge, picture, losses(scene, frame, edge)))
        if not any(faults(cuts[-1])):
            break
    best = min(cuts, key=faults)
    kept = best.picture
    return best._replace(picture=Picture(kept.pixels.copy(), kept.width, kept.height, kept.warp))
