"""Putting drawn documents into files: one each, or a household's in a packet."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import asdict

from generator.building.drawing import Drawn
from generator.building.other_pages import StrayPage, stray_pages
from generator.capture.conditions import CapturedPage
from generator.capture.files import file_suffix
from generator.capture.settings import CaptureSettings
from generator.core.keys import OtherPage, Page
from generator.core.stream import digest
from generator.layout.geometry_file import GeometryFile
from generator.layout.sheet import Sheet
from generator.planning.plan import HouseholdPlan


class FilePages(NamedTuple):
    captured: list[CapturedPage]  # all of them, in order
    by_document: list[list[Page]]
    others: list[OtherPage]


def subfolder_digits(documents: int) -> int:
    return 0 if documents <= 10_000 else 2 if documents <= 2_000_000 else 3


def files_of(plan: HouseholdPlan, drawn: list[Drawn]) -> list[list[Drawn]]:
    if "packet" not in plan.tags:
        return [[each] for each in drawn]
    packets: dict[str, list[Drawn]] = {}
    for each in drawn:
        packets.setdefault(each.document.packet, []).append(each)
    # Twin packets are shuffled alike.
    return [plan.household.stream.child("shuffle").shuffled(packet) for packet in packets.values()]


def file_path(file: Sequence[Drawn], digits: int) -> str:
    stem = file[0].id if len(file) == 1 else digest(*(each.id for each in file))
    name = stem + file_suffix(file[0].captured.condition)
    return "/".join(filter(None, ("documents", stem[:digits], name)))


def collated(
    plan: HouseholdPlan,
    file: Sequence[Drawn],
    settings: CaptureSettings,
    geometry: dict[str, GeometryFile],
) -> FilePages:
    """Numbers a file's pages, with a packet's stray ones, and adds each to `geometry`."""
    gaps: Sequence[Sequence[StrayPage]] = ()
    if len(file) > 1:
        papers, condition = [each.paper for each in file], file[0].captured.condition
        gaps = stray_pages(papers, condition, settings, plan.household.stream.child("stray"))
    pages = FilePages([], [], [])

    def add(sheet: Sheet, captured: CapturedPage) -> Page:
        pages.captured.append(captured)
        filed = sheet.geometry_file()
        geometry[filed.id] = filed
        number, size = len(pages.captured), (captured.width, captured.height)
        page = Page(number, *size, filed.id, captured.warp, offset=sheet.offset)
        if image := captured.image:
            page.pixels, page.orientation = image.displayed_pixels, image.orientation
        return page

    for gap, each in zip_longest(gaps, file):
        for kind, sheet, captured, parameters in gap or ():
            page = asdict(add(sheet, captured))
            pages.others.append(OtherPage(**page, kind=kind, capture=parameters))
        if each:
            pages.by_document.append(list(map(add, each.paper.sheets, each.captured.pages)))
    return pages
