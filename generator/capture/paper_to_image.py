"""Turning each sheet into an image page: render it, add wear, run it through a device, encode."""

from collections.abc import Callable, Collection
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from generator.capture import wear
from generator.capture.captured import Captured
from generator.capture.condition_names import Condition
from generator.capture.crop import crop_window, cropped
from generator.capture.cut_off import EDGES, cut_off, page_to_cut
from generator.capture.fax import DPI_ACROSS, PACKET_HEADER, fax, header_lines, print_header
from generator.capture.free_space import amounts
from generator.capture.image_page import captured_page
from generator.capture.legibility import destroyed
from generator.capture.losses import Scene
from generator.capture.ocr_layer import with_text_layer
from generator.capture.photo import photo
from generator.capture.photocopy import photocopy
from generator.capture.raster import Picture, paint, render, turned_picture
from generator.capture.scan import scan
from generator.capture.screenshot import draw_viewer, screenshot
from generator.capture.settings import Levels
from generator.capture.skew import content_of
from generator.core.geometry import Rect
from generator.core.stream import Stream
from generator.layout.paper import Paper
from generator.layout.sheet import Sheet
from generator.layout.watermark import watermark
from generator.pdf.writer import PdfPage


def _some_amounts(paper: Paper, count: int, stream: Stream) -> list[str]:
    marks = (mark for sheet in paper.sheets for mark in sheet.marks)
    return sorted(stream.shuffled(amounts(paper, marks))[:count])


def _fields_to_hide(paper: Paper, patterns: Collection[str], stream: Stream) -> list[str]:
    if not patterns:
        return _some_amounts(paper, 1, stream)
    fields = {m.name for sheet in paper.sheets for m in sheet.marks if paper.table.get(m.name)}
    return sorted(name for name in fields if any(fnmatchcase(name, p) for p in patterns))


def _rendered(sheet: Sheet, base: str, level: Levels) -> Picture:
    if base == "fax":
        return render(sheet, DPI_ACROSS, dpi_down=level["fax_dpi"])
    if base == "screenshot":
        return render(sheet, level["dpi"], colour=True, keeps_art=False)
    return render(sheet, level["dpi"], colour=base == "photo" or bool(level.get("colour")))


def _cropped(
    paper: Paper, whole: Sheet, base: str, level: Levels, stream: Stream
) -> tuple[Picture, Sheet]:
    """A watermark is laid on the part that is kept, so that the smallest has the whole word."""
    grey, whole.watermark = whole.watermark, None
    flat, sheet = cropped(_rendered(whole, base, level), whole, crop_window(paper, whole, stream))
    if grey is not None:
        size, marks = (sheet.width, sheet.height), [mark.rect for mark in sheet.marks]
        lines = watermark(*size, grey, [box.rect for box in sheet.boxes], marks)
        paint(PdfPage(*size, lines, ()), flat.pixels)
    return flat, sheet


def _add_wear(
    flat: Picture,
    sheet: Sheet,
    first: bool,
    modifiers: Collection[str],
    record: dict[str, Any],
    stream: Stream,
) -> None:
    if "highlight" in modifiers:
        wear.highlight(flat, sheet, record["highlighted"], stream.child("highlight"))
    if "stamp" in modifiers and first:
        record["stamp"] = wear.stamp(flat, sheet, stream.child("stamp"))
    if "stain" in modifiers and first:
        wear.stain(flat, sheet, stream.child("stain"))
    if "holes" in modifiers:
        wear.punch(flat, sheet, stream.child("holes"))
    if "hide" in modifiers:
        wear.blot(flat, sheet, record["hidden"], stream.child("hide"))


def _through_device(
    flat: Picture, sheet: Sheet, condition: Condition, level: Levels, stream: Stream
) -> Picture:
    if condition.base == "screenshot":
        return flat
    if condition.base == "photo":
        return photo(flat, level, stream, fills="crop" in condition.modifiers)
    device = {"fax": fax, "photocopy": photocopy}.get(condition.base, scan)
    return device(flat, sheet, level, stream)


def _choices(
    paper: Paper, condition: Condition, hide: Collection[str], stream: Stream
) -> dict[str, Any]:
    """What is drawn once for all of the pages."""
    record: dict[str, Any] = {}
    if "highlight" in condition.modifiers:
        choice = stream.child("highlighted")
        record["highlighted"] = _some_amounts(paper, choice.between(1, 3), choice)
    if "hide" in condition.modifiers:
        record["hidden"] = _fields_to_hide(paper, hide, stream.child("hidden"))
    if condition.base == "fax":
        record["headers"] = header_lines(paper.year, len(paper.sheets), stream.child("header"))
    return record


def _forget_stamp_unless(shows: Callable[[Rect], bool], record: dict[str, Any]) -> None:
    if (stamp := record.get("stamp")) and not shows(stamp["rect"]):
        record["stamp"] = None


def capture_as_images(
    paper: Paper,
    condition: Condition,
    level: Levels,
    hide: Collection[str],
    stream: Stream,
    in_packet: bool,
) -> Captured:
    """Where a picture shows less or more than its sheet, `paper` gets a sheet that fits it."""
    base, modifiers = condition
    record, sheets, viewer = _choices(paper, condition, hide, stream), paper.sheets, None
    if base == "fax" and in_packet:
        record["headers"] = [PACKET_HEADER] * len(sheets)
    # A screenshot that was cropped to the form has lost the viewer's bars.
    if base == "screenshot" and "crop" not in modifiers:
        viewer = draw_viewer(sheets, level["dpi"], stream.child("viewer"))
        level = {**level, "dpi": viewer.dpi}
        record |= {"dpi": viewer.dpi, "screen": viewer.record()}
    to_cut = page_to_cut(paper, stream.child("cut page")) if "cut-off" in modifiers else None
    hidden, lost, pages = set(record.get("hidden", ())), set[str](), []
    for index, whole in enumerate(sheets):
        if "crop" in modifiers:
            flat, sheet = _cropped(paper, whole, base, level, stream.child("crop", index))
        else:
            flat, sheet = _rendered(whole, base, level), whole
        _add_wear(flat, sheet, index == 0, modifiers, record, stream)
        page_stream = stream.child("page", index)
        seen, sheets[index] = _through_device(flat, sheet, condition, level, page_stream), sheet
        del flat  # a picture may take 100 MB, so none is kept longer than it is needed
        if viewer:
            counter = f"Page {index + 1} of {len(sheets)}"
            seen, sheets[index] = screenshot(seen, sheet, viewer, counter)
            if index == 0:
                _forget_stamp_unless(partial(viewer.shows, seen), record)
        if index == to_cut:
            shown = sheets[index]
            scene = Scene(
                paper, shown, shown.whole_geometry(), content_of(sheet), hidden, seen.warp
            )
            # A fax machine prints its header above whatever it was fed.
            edges = [edge for edge in EDGES if (base, edge) != ("fax", "top")]
            cut = cut_off(scene, seen, edges, level["cut"], stream.child("cut"))
            seen, (lost, sheets[index]) = cut.picture, cut.losses
            record["cut_off"] = {"page": index + 1, "edge": cut.edge}
            del cut
            if index == 0:
                _forget_stamp_unless(seen.shows, record)
        if base == "fax":
            print_header(seen, record["headers"][index])
        seen = turned_picture(seen, condition.degrees("turn"))
        page = captured_page(seen, condition, level, page_stream)
        if base == "ocr-layer":
            errors, text_stream = level["ocr_errors"], stream.child("text", index)
            pdf, wrong = with_text_layer(page.pdf, sheets[index], seen, errors, hidden, text_stream)
            record.setdefault("misread", []).extend(each | {"page": index + 1} for each in wrong)
            page = page._replace(pdf=pdf)
        pages.append(page)
        del seen
    unreadable = destroyed(paper, base, level) | hidden
    if to_cut is not None:  # what is unreadable anyway is not the cut's doing
        record["cut_off"]["lost"] = sorted(lost - unreadable)
    return Captured(pages, record, unreadable | lost)
