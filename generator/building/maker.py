"""Making households in memory: their files, keys and questions, all checked."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from generator.building.drawing import Drawer, Drawn, undrawable
from generator.building.filing import collated, file_path, files_of, subfolder_digits
from generator.building.given_records import record_given
from generator.building.keying import keyed
from generator.building.tie_records import record_ties
from generator.building.versions import installation
from generator.capture.files import file_bytes
from generator.checks import Evidence, enforce
from generator.checks.blanks import KnownBlanks
from generator.core.errors import DrawError
from generator.core.keys import (
    Key,
    Page,
    Question,
    Relation,
    amended_fields,
    changed_fields,
)
from generator.core.stream import DRAW_VERSION, digest
from generator.layout.geometry_file import GeometryFile
from generator.layout.sheet import Art
from generator.pdf.font_cache import keep_fonts_in
from generator.planning.hard_cases import COPIES
from generator.planning.menu import Menu
from generator.planning.plan import Delivery, Document, HouseholdPlan
from generator.planning.statements import Contents, contents_of
from generator.plugin.registry import Registry
from generator.questions.asking import ask
from generator.questions.history import History, Said
from generator.recipe.model import Recipe
from generator.runtime.collector import collector_paused
from generator.templates.parsed_files import ParsedFiles
from generator.templates.source import Blank

# A batch ends once it has this many values, so that long statements do not pile up in memory.
_BATCH_VALUES = 2_000


class _Planned(NamedTuple):
    plan: HouseholdPlan
    contents: dict[Delivery, list[Contents]]


class Made(NamedTuple):
    keys: list[Key]
    questions: list[Question]
    files: dict[str, bytes]
    geometry: dict[str, GeometryFile]


class Maker:
    def __init__(
        self,
        recipe: Recipe,
        registry: Registry,
        blanks: Sequence[Blank],
        documents: int,
        cache: Path | None = None,
    ) -> None:
        keep_fonts_in(ParsedFiles(cache, repr(installation())) if cache else None)
        self.recipe, self.menu = recipe, Menu(recipe, registry)
        self._drawer = Drawer(self.menu, registry, blanks)
        self._digits = subfolder_digits(documents)
        self._known_blanks = KnownBlanks()

    @collector_paused()
    def household(self, plan: HouseholdPlan) -> Made:
        [made] = self.households([plan])
        return made

    def households(self, plans: Iterable[HouseholdPlan]) -> Iterator[Made]:
        """Each step is done for a batch before the next begins.

        That is much quicker than one household at a time, since the processor's caches then
        hold the step's code and tables.
        """
        for batch in self._batches(plans):
            yield from self._make(batch)

    def _batches(self, plans: Iterable[HouseholdPlan]) -> Iterator[list[_Planned]]:
        batch: list[_Planned] = []
        values = 0
        for plan in plans:
            contents = {each: contents_of(self.menu, plan, each) for each in plan.deliveries}
            batch.append(_Planned(plan, contents))
            values += sum(len(each.values) for versions in contents.values() for each in versions)
            if values >= _BATCH_VALUES:
                yield batch
                batch, values = [], 0
        if batch:
            yield batch

    def _make(self, batch: list[_Planned]) -> list[Made]:
        printed = list(map(self._draw, batch))
        drawn = list(map(self._capture, batch, printed))
        made = list(map(self._file, batch, drawn))
        for (plan, _), documents, household in zip(batch, drawn, made, strict=True):
            stream = plan.household.stream.child("questions")
            household.questions.extend(
                ask(_statements(documents, household.keys), self.menu, stream)
            )
        for documents in drawn:
            for art in _bare_arts(documents):
                self._known_blanks.meet(art)
        enforce(*map(self._evidence, made))
        return made

    def _draw(self, planned: _Planned) -> list[Drawn]:
        plan, contents = planned
        return [
            self._drawer.draw(plan, each, contents[each.delivery][each.version])
            for each in plan.documents()
        ]

    def _capture(self, planned: _Planned, printed: list[Drawn]) -> list[Drawn]:
        return [self._drawer.captured(planned.plan, each) for each in printed]

    def _file(self, planned: _Planned, drawn: list[Drawn]) -> Made:
        """The files, and a key for each of `drawn` in its order. No question is asked yet."""
        plan, contents = planned
        documents = [each.document for each in drawn]
        name = digest(DRAW_VERSION, plan.household.stream.origin, *plan.tags)
        made = Made([], [], {}, {})
        keys: dict[Document, Key] = {}
        for file in files_of(plan, drawn):
            path = file_path(file, self._digits)
            pages = collated(plan, file, self.recipe.capture, made.geometry)
            made.files[path] = file_bytes(pages.captured, file[0].captured.condition)
            # The file has the pages now, and a hundred photos are too large to hold twice.
            for captured in (pages.captured, *(each.captured.pages for each in file)):
                captured.clear()
            for each, its_pages in zip(file, pages.by_document, strict=True):
                key = keys[each.document] = _key(each, its_pages, path, name, plan, documents)
                key.other_pages = pages.others
        _link(keys)
        record_ties(self.menu, plan, keys, contents)
        record_given(self.menu, plan, keys)
        made.keys.extend(keys[each] for each in documents)
        return made

    def _evidence(self, made: Made) -> Evidence:
        return Evidence(
            made.keys,
            made.questions,
            made.files.__getitem__,
            lambda page: made.geometry[page.geometry].read(),
            self.menu.families,
            self.recipe.money,
            self._known_blanks,
        )

    def try_drawing(self, plan: HouseholdPlan, delivery: Delivery) -> None:
        """Raises `DrawError` unless every version of this statement can be drawn and keyed."""
        contents = contents_of(self.menu, plan, delivery)
        for document in plan._replace(deliveries=(delivery,)).documents():
            printed = self._drawer.draw(plan, document, contents[document.version])
            drawn = self._drawer.captured(plan, printed)
            [pages] = collated(plan, [drawn], self.recipe.capture, {}).by_document
            keyed(drawn.paper, pages, (), document.layout)


def _bare_arts(drawn: list[Drawn]) -> list[Art]:
    """Of the clean pages that add nothing to their art but marks."""
    return [
        sheet.art
        for each in drawn
        if each.document.condition == "clean"
        for sheet in each.paper.sheets
        if sheet.art and not (sheet.words or sheet.boxes)
    ]


def _key(
    drawn: Drawn,
    pages: list[Page],
    path: str,
    household: str,
    plan: HouseholdPlan,
    documents: list[Document],
) -> Key:
    document, form = drawn.document, drawn.contents.family.id
    year, layout = document.delivery.year, document.layout
    try:
        fields, distractors = keyed(drawn.paper, pages, drawn.captured.unreadable, layout)
    except DrawError as error:
        raise undrawable(drawn.id, form, year, layout, error) from None
    return Key(
        id=drawn.id,
        path=path,
        household=household,
        split=plan.split,
        form=form,
        year=year,
        layout=layout,
        condition=drawn.captured.condition,
        capture=drawn.captured.parameters,
        stratum=plan.stratum,
        tags=plan.tags_of(document, documents),
        relation=None,
        counts=not document.twin and document.kind not in COPIES,
        twin_of=None,
        pages=pages,
        fields=fields,
        distractors=distractors,
        habits=sorted(drawn.paper.habits),
    )


def _link(keys: Mapping[Document, Key]) -> None:
    """Relations are made after the cut, between the documents that are really there."""
    primary = {
        (document.delivery, document.version): key
        for document, key in keys.items()
        if not document.twin
    }
    for document, key in keys.items():
        if document.twin:
            key.twin_of = primary[document.delivery, document.version].id
        if not document.version:
            continue
        before = primary[document.delivery, document.version - 1]
        if document.kind in COPIES:
            key.relation = Relation("duplicates", before.id, [])
        elif key.form != before.form:
            key.relation = Relation("amends", before.id, amended_fields(key.fields))
        else:
            key.relation = Relation(
                "corrects", before.id, changed_fields(before.fields, key.fields)
            )
            before.counts = False


def _statements(drawn: list[Drawn], keys: list[Key]) -> list[History]:
    """For the questions: what each statement was given to say, version by version."""
    histories: dict[Delivery, History] = {}
    for (_, document, contents, paper, _), key in zip(drawn, keys, strict=True):
        history = histories.setdefault(document.delivery, History(contents.family, contents.case))
        if document.twin or document.kind in COPIES:
            history.copies.append(key)
        elif key.form != document.delivery.form:
            history.versions.append(Said(key, contents.statement.values, amends=True))
        else:
            history.versions.append(Said(key, paper.values))
    return list(histories.values())
