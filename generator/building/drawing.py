"""Drawing one document: its values in its layout, as its issuer prints them and as it arrives."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import msgspec

from generator.building.given_records import hold_given, refuse_changes
from generator.building.printing import house_stream, record_habits, run_off_boxes, set_up_printer
from generator.building.versions import installation
from generator.capture.condition_names import has_modifier
from generator.capture.conditions import Captured, capture
from generator.core.errors import DrawError
from generator.core.keys import (
    Ink,
)
from generator.core.stream import DRAW_VERSION, Stream, digest
from generator.layout.blank_file import BlankFile
from generator.layout.kinds import Builtin, Issue, Layout, Lookalike, Official
from generator.layout.legends import manner_of, mark_version
from generator.layout.mailing.stationery import Stationery
from generator.layout.paper import Paper
from generator.layout.prepared import PreparedLayout
from generator.planning.hard_cases import COPIES
from generator.planning.menu import Menu
from generator.planning.plan import ORIGINAL, Document, HouseholdPlan
from generator.planning.statements import Contents, last_year
from generator.plugin.registry import Registry
from generator.templates.cache import ParsedPages
from generator.templates.pins import Pin
from generator.templates.source import Blank


class Drawn(NamedTuple):
    id: str
    document: Document
    contents: Contents
    paper: Paper
    captured: Captured


def undrawable(document: str, form: str, year: int, layout: str, error: DrawError) -> DrawError:
    return DrawError(f"Document {document} ({form}, {year}, {layout}) cannot be drawn: {error}.")


class Drawer:
    def __init__(self, menu: Menu, registry: Registry, blanks: Sequence[Blank]) -> None:
        self._menu, self._recipe = menu, menu.recipe
        self._blanks = {blank.pin.sha256: blank for blank in blanks}  # for each of its copies
        self._versions = registry.versions(menu.families)
        self._settings = msgspec.json.encode(menu.recipe.capture).decode()
        self._installation = cache(installation)
        self._prepared = cache(self._prepare)
        self._stationery = cache(partial(Stationery, blank_of=self._blank_of))

    def draw(self, plan: HouseholdPlan, document: Document, contents: Contents) -> Drawn:
        """As it is printed. It has no captured page until `captured` is called."""
        family, delivery = contents.family, document.delivery
        year, issue = delivery.year, _issue(plan, document, contents)
        layout = family.layouts_in(year)[document.layout]
        ink = self._ink(layout, document.condition)
        manner = manner_of(issue.house, self._recipe.stamped_corrections)
        document_id = self._id(plan, document, contents, issue, ink, manner)
        paper = Paper(family.heading, family.table(year), contents.values, year, ink)
        hold_given(paper, plan, delivery)
        set_up_printer(paper, family, contents.case)
        try:
            self._lay_out(paper, family.id, layout, issue)
            if delivery.given:
                refuse_changes(paper, contents.values, delivery.given)
            run_off_boxes(paper, layout, document.condition)
            mark_version(paper, manner, contents.revision, issue.stream)
            if "cover-page" in issue.tags:
                from generator.layout.lookalike.cover import add_cover

                add_cover(paper, issue)
        except DrawError as error:
            raise undrawable(document_id, family.id, year, layout.name, error) from None
        return Drawn(document_id, document, contents, paper, Captured([], {}))

    def captured(self, plan: HouseholdPlan, drawn: Drawn) -> Drawn:
        """As it arrives."""
        document_id, document, contents, paper, _ = drawn
        try:
            captured = self._capture(paper, plan, document)
        except DrawError as error:
            form = contents.family.id
            raise undrawable(document_id, form, paper.year, document.layout, error) from None
        record_habits(paper)
        return Drawn(document_id, document, contents, paper, captured)

    def _ink(self, layout: Layout, condition: str) -> Ink:
        """How amounts are drawn."""
        if has_modifier(condition, "live-fields"):
            return "text"  # a form field holds characters
        if self._recipe.money != "auto":
            return self._recipe.money
        return "text" if isinstance(layout, Lookalike) else "outline"

    def _id(
        self, plan: HouseholdPlan, document: Document, contents: Contents, issue: Issue, *how: str
    ) -> str:
        """A hash of all that decides the document's content."""
        delivery, family = document.delivery, contents.family
        layout = family.layouts_in(delivery.year)[document.layout]
        pins = layout.pins if isinstance(layout, Official) else ()
        return digest(
            *(DRAW_VERSION, delivery.origin.own, delivery.year),
            *(*sorted(delivery.drawn_tags), document.kind, layout.name, document.condition),
            *(issue.held_out, plan.is_specimen),
            *(self._versions.get(family.id, ""), self._recipe.identifiers),
            *how,
            "" if document.condition == "clean" else self._settings,
            "".join([self._blanks[pin.sha256].sha256 for pin in pins]),
            repr(contents.values),
            repr(issue.last_year),
        )

    def _lay_out(self, paper: Paper, form: str, layout: Layout, issue: Issue) -> None:
        if isinstance(layout, Lookalike):
            layout.draw(paper, issue)
            return
        stationery = self._stationery(layout, paper.heading)
        self._prepared(form, paper.year, stationery.copy_for(issue)).draw(paper)
        stationery.complete(paper, issue)

    def _capture(self, paper: Paper, plan: HouseholdPlan, document: Document) -> Captured:
        # A duplicate is the same file again, so it meets the same scanner.
        arrival = 0 if document.kind == "duplicate" else document.version
        stream = Stream(document.delivery.origin.own).child("capture", paper.year, arrival)
        in_packet = "packet" in plan.tags and "packet" in plan.tags_of(document, plan.documents())
        return capture(paper, document.condition, self._recipe.capture, stream, in_packet)

    def _prepare(self, form: str, year: int, layout: Official | Builtin) -> PreparedLayout:
        family = self._menu.families[form]
        return PreparedLayout(layout, family.heading, family.table(year), year, self._blank_of)

    def _blank_of(self, pin: Pin) -> BlankFile:
        blank = self._blanks[pin.sha256]
        if not blank.cached_at:
            return BlankFile(blank.data)
        origin = f"{blank.sha256} {self._installation()}"
        return BlankFile(blank.data, ParsedPages(blank.cached_at, origin))


def _issue(plan: HouseholdPlan, document: Document, contents: Contents) -> Issue:
    delivery, family, tags = document.delivery, contents.family, document.delivery.drawn_tags
    return Issue(
        details=contents.details,
        house=house_stream(contents.case),
        held_out=plan.split == "test",
        stream=Stream(delivery.origin.own).child("layout", delivery.year),
        tags=tags.union([document.kind]).difference([ORIGINAL, *COPIES]),
        revision=contents.revision,
        truncates_tin=family.truncates_tin,
        corrected_details=contents.replaces and contents.replaces.details,
        last_year=last_year(family, contents.case, delivery) if "prior-year" in tags else {},
    )
