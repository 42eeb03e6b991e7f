"""What a reader can no longer know, once a picture has lost an edge."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from generator.capture.bare_sheet import add_block, bare_sheet, blocks_of
from generator.capture.free_space import boxes_of
from generator.core.fields import Field, split_row
from generator.core.geometry import Rect
from generator.core.keys import Geometry, Word
from generator.core.warp import Warp
from generator.layout.paper import Paper
from generator.layout.sheet import PlacedMark, Sheet

# Points of paper that must show beside and above a value. With less, it might go on past the edge.
_CLEARANCE = (5.0, 1.0)
_REACH = 3.0  # points by which ink may leave its box


@dataclass(frozen=True)
class Scene:
    """A sheet that is about to lose an edge. The paper's other sheets stay whole."""

    paper: Paper
    sheet: Sheet
    geometry: Geometry
    content: Rect  # the printed part, without any viewer's bars
    hidden: Collection[str]  # the fields that were blacked out
    warp: Warp  # into the whole picture

    @cached_property
    def displayed(self) -> Callable[[Rect], Rect]:
        """The bounds of a rectangle's quad. Each is worked out once for all the cuts."""
        quad = self.warp.quad
        return cache(lambda rect: Rect.around(quad(rect)))

    @cached_property
    def filled(self) -> set[str]:
        return {mark.name for sheet in self.paper.sheets for mark in sheet.marks}

    @cached_property
    def blanks(self) -> dict[str, Field]:
        """The fields that the key will list as blank."""
        listed = self.paper.table.listed(self.filled & self.paper.values.keys())
        return {name: field for name, field in listed.items() if name not in self.filled}

    @cached_property
    def boxed_elsewhere(self) -> set[str]:
        others = (sheet for sheet in self.paper.sheets if sheet is not self.sheet)
        return {name for sheet in others for box in boxes_of(sheet) for name in box.fields}


class Losses(NamedTuple):
    names: set[str]  # of fields, filled or blank, and of distractors
    sheet: Sheet  # as it is keyed


def _copies(paper: Paper, sheet: Sheet) -> Iterator[list[PlacedMark]]:
    """The marks, grouped so that each group spells its value once."""
    begun: dict[str, list[PlacedMark]] = {}
    for mark in sheet.marks:
        copy = begun.setdefault(mark.name, [])
        copy.append(mark)
        letters = "".join(each.text for each in copy).replace(" ", "")
        is_tick = paper.lookup(mark.name)[0] == "checkbox"
        if is_tick or len(letters) >= len(paper.printed[mark.name].replace(" ", "")):
            yield begun.pop(mark.name)
    yield from begun.values()


def _boxes_by_name(
    geometry: Geometry, shows: Callable[[Rect], bool]
) -> dict[str, list[tuple[Rect, bool]]]:
    """Each of a name's boxes, and whether all of its captions are in the picture."""
    is_whole = [all(shows(word.rect) for word in block) for block in blocks_of(geometry)]
    cut = {(each.box, each.field) for each in geometry.captions if not is_whole[each.block]}
    found: dict[str, list[tuple[Rect, bool]]] = {}
    for number, (names, rect) in enumerate(geometry.boxes):
        for name in names:
            is_captioned = cut.isdisjoint([(number, None), (number, name)])
            found.setdefault(name, []).append((rect, is_captioned))
    return found


def _row_of(name: str) -> str | None:
    return None if split_row(name)[1] is None else name.rpartition(".")[0]


def _blanks_without_a_box(scene: Scene, lost: set[str], has_top: bool) -> Iterator[str]:
    """Where a layout leaves blank fields out, the lost edge might have held them."""
    boxed = scene.boxed_elsewhere.union(*(box.fields for box in scene.geometry.boxes))
    whole_rows = set(map(_row_of, scene.filled)) - set(map(_row_of, lost)) - {None}
    for name, field in scene.blanks.items():
        is_known = has_top if field.banner else _row_of(name) in whole_rows  # legends head a page
        if not (is_known or name in boxed):
            yield name


def _words(mark: PlacedMark) -> Iterator[Word]:
    line = mark.rect
    starts = [0, *(end for _, end in mark.gaps)]
    ends = [*(start for start, _ in mark.gaps), line.width]
    texts = (mark.text + mark.suffix).split() if mark.gaps else [mark.text + mark.suffix]
    for text, start, end in zip(texts, starts, ends, strict=False):
        yield Word(text, line._replace(left=line.left + start, right=line.left + end).rounded())


def losses(scene: Scene, frame: Rect, edge: str) -> Losses:
    """`frame` is the part of the whole picture that is kept."""
    paper, sheet, geometry, hidden = scene.paper, scene.sheet, scene.geometry, scene.hidden

    def shows(rect: Rect) -> bool:
        return frame.contains(scene.displayed(rect))

    def is_whole(mark: PlacedMark) -> bool:
        across, down = _CLEARANCE
        ink = scene.displayed(mark.rect).inset(-across, -down)
        beyond = getattr(ink, edge) - getattr(frame, edge)
        return bool(beyond >= 0 if edge in ("left", "top") else beyond <= 0)

    boxes = _boxes_by_name(geometry, shows)

    def is_captioned(mark: PlacedMark) -> bool:
        return all(ok for box, ok in boxes.get(mark.name, ()) if box.contains(mark.rect, _REACH))

    whole = [copy for copy in _copies(paper, sheet) if all(map(is_whole, copy))]
    read = {copy[0].name for copy in whole if all(map(is_captioned, copy))}
    read |= {mark.name for other in paper.sheets if other is not sheet for mark in other.marks}
    lost = {mark.name for mark in sheet.marks} - read

    # A box is known to be blank only if all of it shows, with its captions.
    known = {name for name, own in boxes.items() if any(ok and shows(box) for box, ok in own)}
    lost |= (scene.blanks.keys() & boxes.keys()) - known - scene.boxed_elsewhere
    has_top = edge != "top" or sheet is not paper.sheets[0]
    lost |= set(_blanks_without_a_box(scene, lost, has_top))

    # A lost value keeps all of its marks. Any other keeps its whole copies, and what still shows
    # of a cut copy is only print.
    in_whole_copy = {id(mark) for copy in whole for mark in copy}
    shown = bare_sheet(sheet, geometry, (), shows)
    for mark in sheet.marks:
        if mark.name in lost or id(mark) in in_whole_copy:
            shown.marks.append(mark)
        elif mark.name not in hidden and (remains := [w for w in _words(mark) if shows(w.rect)]):
            add_block(shown, remains)
    return Losses(lost, shown)
