"""Adding what was drawn once to a sheet several times, as with the copies of a W-2."""

from generator.core.geometry import Rect, in_hundredths
from generator.core.keys import Box, Caption, Region
from generator.layout.sheet import PlacedMark, Sheet, Sign
from generator.layout.strokes import Stroke, move


def add_copy(sheet: Sheet, part: Sheet, across: float, down: float) -> None:
    """Add all that `part` holds, moved by so many points. The two sheets are of one size."""
    across, down = round(across, 2), round(down, 2)

    def moved(rect: Rect) -> Rect:
        if not (across or down):
            return rect
        left, top, right, bottom = rect
        return in_hundredths(left + across, top + down, right + across, bottom + down)

    # A page draws all of its shapes before any text, so one move takes in the part's shapes.
    sheet.strokes.append(Stroke(f"q {move(across, down)}\n"))
    strokes, words = len(sheet.strokes), len(sheet.static_words)
    blocks, boxes = len(sheet.blocks), len(sheet.boxes)
    sheet.strokes += [each.moved(across, down) if each.resource else each for each in part.strokes]
    sheet.strokes.append(Stroke("Q\n"))
    for name, text, ink, rect, suffix, style, own, after, gaps in part.marks:
        own = tuple([stroke.moved(across, down) for stroke in own])
        mark = PlacedMark(name, text, ink, moved(rect), suffix, style, own, strokes + after, gaps)
        sheet.marks.append(mark)
    sheet.static_words.add_copy(part.static_words, across, down)
    sheet.blocks += [words + start for start in part.blocks]
    sheet.boxes += [Box(names, moved(rect)) for names, rect in part.boxes]
    sheet.captions += [Caption(blocks + c.block, boxes + c.box, c.field) for c in part.captions]
    sheet.regions += [Region(each.kind, moved(each.rect), each.columns) for each in part.regions]
    sheet.signs += [Sign(habit, moved(rect)) for habit, rect in part.signs]
