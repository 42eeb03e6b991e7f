"""Each thing that a family must keep, as a check that gives the problems which it finds."""

from collections import UserDict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property

from generator.checks.field_map import map_problems
from generator.core.errors import DrawError, GenCorpusError, TemplateError
from generator.core.fields import Boxes, split_row
from generator.core.keys import Key
from generator.core.values import Value
from generator.layout.blank_file import BlankFile
from generator.layout.fit import text_width
from generator.layout.kinds import Builtin, Layout, Lookalike, Official
from generator.layout.paper import Paper
from generator.layout.prepared import PreparedLayout
from generator.pdf.faces import SANS, Style
from generator.pdf.reader import open_pdf, page_text
from generator.planning.hard_cases import HARD_CASES, Offer
from generator.plugin.registry import Registry
from generator.scaffold import tax_id_check
from generator.scaffold.appearance_check import appearance_problems, read_blank
from generator.scaffold.sample_pages import fullness
from generator.scaffold.trials import Drawn, Trials, replayed
from generator.templates.pins import Pin
from generator.templates.source import TemplateSource

_TIED = 5  # times as many documents as in one layout, since few have both ends of a tie
_WIDE_TAGS = ("large-amounts", "long-names")
_LEAST_WIDE = 8  # documents: enough for both tags, with the originals that amendments need


class _RecordingValues(UserDict[str, Value]):
    """Values that record which names an identity reads."""

    def __init__(self, values: dict[str, Value], read: set[str]) -> None:
        self.data, self._read = values, read

    def __contains__(self, name: object) -> bool:
        self._read.add(str(name))
        return name in self.data

    def __getitem__(self, name: str) -> Value:
        self._read.add(name)
        return self.data[name]


class FamilyChecks:
    def __init__(
        self,
        name: str,
        registry: Registry,
        source: TemplateSource,
        with_official: bool,
        statements: int,
        documents: int,
    ) -> None:
        self.family, self.registry, self.source = registry.family(name), registry, source
        self.statements, self.documents = statements, documents
        self.trials = Trials(self.family.id, registry.plugin_files, with_official)
        self.layouts: list[tuple[int, Layout]] = [
            (year, layout)
            for year in self.family.years
            for layouts in [self.family.layouts_in(year)]
            for layout in layouts.values()
            if with_official or layout.name != "official" or "builtin" not in layouts
        ]
        self.fullest: dict[str, tuple[Key, bytes]] = {}  # a document of each layout
        self.years_of: dict[str, list[int]] = {}
        for year, layout in self.layouts:
            self.years_of.setdefault(layout.name, []).append(year)

    @cached_property
    def drawn(self) -> list[Drawn]:
        return self.trials.statements(self.statements)

    def definitions(self) -> Iterator[str]:
        for field in self.family.fields:
            if not (field.label and field.definition and field.blank):
                yield f"{field.name} needs a label, a definition and a blank rule"
        for tag in sorted(set(self.family.hard_cases).difference(HARD_CASES)):
            yield f"`hard_cases` has {tag!r}, which is none of: {', '.join(HARD_CASES)}"
        for form in (*self.family.sections, *self.family.tied_forms):
            if not self.registry.knows(form):
                yield f"`sections` or `ties` has {form!r}, which is no family"

    def widgets(self) -> Iterator[str]:
        latest = {layout: year for year, layout in self.layouts if isinstance(layout, Official)}
        for layout, year in latest.items():
            yield from map_problems(layout, self._blank, self.family.table(year))

    def appearance(self) -> Iterator[str]:
        latest = {layout: year for year, layout in self.layouts if isinstance(layout, Official)}
        blank = cache(lambda pin: read_blank(pin, self._blank(pin)))
        for form, year in latest.items():
            values = [each.values for each in self.drawn if each.year == year]
            table = self.family.table(year)
            filled = table.attachments_with({name for each in values for name in each})
            for layout in (form, *(x for x in form.attachments if x.attachment in filled)):
                layout = replace(layout, formats=form.formats)
                yield from appearance_problems(layout, blank, table, values)

    def _blank(self, pin: Pin) -> bytes:
        return self.source.fetch(pin).data

    def identities(self) -> Iterator[str]:
        reporting = [each for each in self.drawn if each.kind != "corrected-to-zero"]
        names = {field.name for field in self.family.fields}
        for rule, holds in self.family.all_identities:
            read: set[str] = set()
            if broken := [
                d for d in reporting if not holds(Boxes(_RecordingValues(d.values, read), d.year))
            ]:
                kinds = ", ".join(dict.fromkeys(each.kind for each in broken))
                yield f"{len(broken)} of {len(reporting)} statements ({kinds}) break: {rule}"
            # An unknown name reads as blank, so a misspelt rule may never fail.
            for name in sorted({split_row(name)[0] for name in read} - names):
                yield f"{name} is no field, but is read by: {rule}"

    def _widest(self, year: int, layout: Official | Builtin) -> dict[str, Value]:
        table, style, formats = self.family.table(year), Style(SANS, 1), layout.formats
        widest: dict[str, tuple[float, Value]] = {}
        for each in self.drawn:
            for name, value in each.values.items() if each.year == year else ():
                if field := table.get(name):
                    width = text_width(formats.printed(field.type, value), style)
                    if width > widest.get(name, (0,))[0]:
                        widest[name] = width, value
        return {name: value for name, (_, value) in widest.items() if layout.has_place_for(name)}

    def _fill(self, year: int, layout: Official | Builtin) -> None:
        """One page with the widest value of every field at once."""
        heading, table = self.family.heading, self.family.table(year)
        paper = Paper(heading, table, self._widest(year, layout), year, "outline")
        prepared = PreparedLayout(layout, heading, table, year, lambda p: BlankFile(self._blank(p)))
        prepared.draw(paper)
        stamped = {name for name, field in table.fields.items() if field.banner}
        if lost := sorted(paper.values.keys() - paper.printed.keys() - stamped):
            raise DrawError(f"it has no place for {lost[0]}; map it, or list it in `omits`")

    def longest_values(self) -> Iterator[str]:
        for year, layout in self.layouts:
            try:
                if not isinstance(layout, Lookalike):
                    self._fill(year, layout)
            except DrawError as error:
                yield f"{layout.name}, {year}: {error}"
        # A lookalike's layout depends on its values, so it is tested with whole documents.
        alike = {x.name: (x, year) for year, x in self.layouts if isinstance(x, Lookalike)}
        for name, drawn_as in alike.items():
            if tags := [
                tag for tag in _WIDE_TAGS if HARD_CASES[tag].can_show(Offer(self.family, *drawn_as))
            ]:
                count = max(self.documents, _LEAST_WIDE)
                yield from self._built(name, count, tags=tags, hard=100)

    def _built(self, layout: str, count: int, **settings: object) -> Iterator[str]:
        years = self.years_of[layout]
        recipe = self.trials.recipe(count=count, layouts=[layout], years=years, **settings)

        def build() -> list[str]:
            for made in self.trials.households(recipe, self.source):
                for key in (key for key in made.keys if key.form == self.family.id):
                    best = self.fullest.get(key.layout)
                    if not settings and (best is None or fullness(key) > fullness(best[0])):
                        self.fullest[key.layout] = key, made.files[key.path]
            return []

        return problems_of(build)

    def invariants(self) -> Iterator[str]:
        for name in self.years_of:
            yield from self._built(name, self.documents)

    def _issuable_numbers(self) -> Iterator[tax_id_check.Issuable]:
        for year in self.family.years:
            official = self.family.layouts_in(year).get("official")
            split_as = (
                tax_id_check.kinds_by_split(official) if isinstance(official, Official) else {}
            )
            for each in (each for each in self.drawn if each.year == year):
                yield from tax_id_check.in_values(each.values, self.family.table(year), split_as)
        # A family's own layouts may also print numbers that are no field's value.
        for name in [name for name in self.years_of if name != "official"]:
            years = self.years_of[name]
            recipe = self.trials.recipe(count=self.documents, layouts=[name], years=years, hard=0)
            with suppress(GenCorpusError):  # `invariants` reports a document that cannot be made
                for made in self.trials.households(recipe, self.source):
                    for data in made.files.values():
                        with open_pdf(data) as pdf:
                            text = "\n".join(map(page_text, pdf))
                        yield from tax_id_check.in_text(f"the {name} layout", text)

    def identifiers(self) -> Iterator[str]:
        for where, kind, number in {each.where: each for each in self._issuable_numbers()}.values():
            yield (
                f"{where} prints the {kind} {number}, which could be somebody's. Use group 00 for "
                "an SSN and prefix 00 for an EIN, as `case.person.tin` and `case.issuer.tin` do"
            )

    def facts(self) -> Iterator[str]:
        if self.family.each:
            self.trials.demand(self.family.years, self.documents)
        if others := self.family.tied_forms:
            forms = sorted({self.family.id, *others})
            recipe = self.trials.recipe(
                count=_TIED * self.documents, forms=forms, templates="builtin"
            )
            deque(self.trials.households(recipe, self.source), maxlen=0)
        return iter(())

    def determinism(self, second_process: bool) -> Iterator[str]:
        arguments = self.years_of, self.source
        first = self.trials.digests(*arguments)
        again = replayed(self.trials, *arguments) if second_process else None
        again = again or self.trials.digests(*arguments)
        for what in [what for what in first if first[what] != again[what]][:1]:
            yield (
                f"two runs gave other {what}. Draw only from the case's streams: "
                "no `random`, clock, `hash()`, set order or state kept between calls"
            )


def problems_of(check: Callable[[], Iterable[str]]) -> Iterator[str]:
    """A check's problems. An error that it raises counts as one, unless a blank is missing."""
    try:
        yield from check()
    except TemplateError as error:
        advice = "`--templates builtin` leaves out official layouts that have a built-in one."
        raise TemplateError(f"{error}\n{advice}") from error
    except GenCorpusError as error:
        yield str(error).splitlines()[0].rstrip(".")
