"""Drafting questions that set a return or a stub against the rest of the file."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from generator.core.keys import Basis
from generator.core.stream import Stream
from generator.planning.hard_cases import OF_RETURNS, hard_case
from generator.planning.menu import Menu
from generator.plugin.ties import Total
from generator.questions.history import History
from generator.questions.one_statement import File, about, basis_of
from generator.questions.wording import Draft, document_name, wordings

# So that no answer is the likely one, only some of the questions that have it are kept.
_ZERO_GAP_PERCENT = 5
_LIKELY_ANSWER_PERCENT = 35


class _Line(NamedTuple):
    """A line of a return, and the statements in the file that belong on it."""

    of: History
    total: Total
    sources: list[History]

    @property
    def basis(self) -> Basis:
        return basis_of(self.of, *self.total.fields)

    @property
    def is_tied(self) -> bool:
        return all(each.tie != self.total.rule for each in self.of.key.discrepancies)

    def of_sources(self, issuer: str | None = None, rounded: bool = False) -> Basis:
        added = {form: [n for n in names if n[0] != "-"] for form, names in self.total.of.items()}
        issuers = [issuer] if issuer else []
        return Basis(self.of.person, self.of.year, added, issuers, self.of.spouse, rounded=rounded)

    def draft(
        self, kind: str, basis: Basis, words: str, whether: bool = False, **slots: str
    ) -> Draft:
        family, table = self.of.family, self.of.family.table(self.of.year)
        boxes = [str(table.fields[name].box) for name in self.total.fields]
        line = f"line{'s' if len(boxes) > 1 else ''} {' and '.join(boxes)}"
        if part := self.total.fields[0].rpartition(".")[0]:
            line = f"{part.replace('_', ' ').title()}, {line},"
        slots |= {"line": line, "document": document_name(family, self.basis)}
        noun = f"figure for {self.total.noun}"
        return Draft(kind, basis, wordings(words, whether), noun, family, whether, slots)


def _is_simply_added(total: Total, source: History) -> bool:
    """Readers could differ on a premium that is taken off, or a box that counts only sometimes."""
    terms = total.of[source.form]
    if source.figures([term[1:] for term in terms if term.startswith("-")]):
        return False
    return all(
        total.part(source.form, version.values) == source.total(terms, at)
        for at, version in ((0, source.versions[0]), (-1, source.versions[-1]))
    )


def _lines(file: File, statement: History) -> Iterator[_Line]:
    """Those whose sources are all there, and are simply added."""
    for total in statement.family.totals:
        if total.at_least:
            continue
        if not total.of.keys().isdisjoint(statement.key.sources_left_out):
            continue
        sources = [s for s in file.statements if s.form in total.of and s.year == statement.year]
        if not all(_is_simply_added(total, each) for each in sources):
            continue
        sources = [each for each in sources if each.total(total.of[each.form])]
        if sources or statement.total(total.fields):
            yield _Line(statement, total, sources)


def _all_lines(file: File, stream: Stream) -> list[_Line]:
    return stream.shuffled(line for each in file.statements for line in _lines(file, each))


def traces(file: File, stream: Stream) -> Iterator[Draft]:
    for line in _all_lines(file, stream):
        if not (line.is_tied and line.sources):
            continue
        if stream.chance(40):
            yield line.draft("trace", replace(line.of_sources(), other=line.basis), "trace-all")
        else:
            issuer = stream.pick(line.sources).issuer
            basis = replace(line.of_sources(issuer), other=line.basis)
            yield line.draft("trace", basis, "trace", other=issuer)


def _is_kept(draft: Draft, is_equal: bool, is_usually_equal: bool, stream: Stream) -> bool:
    if not draft.whether:
        return not is_equal or stream.chance(_ZERO_GAP_PERCENT)
    return is_equal != is_usually_equal or stream.chance(_LIKELY_ANSWER_PERCENT)


def _lines_beside_one_source(file: File, stream: Stream) -> Iterator[Draft]:
    for line in _all_lines(file, stream):
        if len(line.total.fields) == 1 and line.sources and line.of.total(line.total.fields):
            issuer, whether = stream.pick(line.sources).issuer, stream.chance(60)
            basis = replace(line.basis, other=line.of_sources(issuer, rounded=True))
            other = f"what {issuer} alone reported, rounded to the dollar"
            draft = line.draft("agreement", basis, "agreement", whether, other=other)
            is_equal = all(each.issuer == issuer for each in line.sources)
            if _is_kept(draft, is_equal, is_usually_equal=True, stream=stream):
                yield draft._replace(noun=f"{draft.noun} ({draft.slots['line'].rstrip(',')})")


def _year_end_form(file: File, statement: History, form: str) -> History | None:
    """The same issuer's yearly form, if the statement is the last of its year."""
    found = [each for each in file.from_its_issuer(statement) if each.form == form]
    if len(found) != 1:
        return None
    case = statement.case
    last = statement.family.last_period(case.household, case.year, case.person, case.issuer)
    return found[0] if last == case.period else None


def _stubs_beside_their_year(file: File, stream: Stream) -> Iterator[Draft]:
    for statement in stream.shuffled(each for each in file.statements if each.period):
        for ask in statement.family.all_asks:
            if not (ask.beside and (yearly := _year_end_form(file, statement, ask.beside[0]))):
                continue
            _, field, noun = ask.beside
            draft = about("agreement", statement, ask, whether=stream.chance(60))
            draft.basis.other = basis_of(yearly, field)
            is_equal = statement.total([ask.field]) == yearly.total([field])
            if _is_kept(draft, is_equal, is_usually_equal=False, stream=stream):
                yield draft._replace(slots={"other": noun})


def agreements(file: File, stream: Stream) -> Iterator[Draft]:
    """Of figures that differ in honest files too."""
    drafts = [*_lines_beside_one_source(file, stream), *_stubs_beside_their_year(file, stream)]
    yield from stream.shuffled(drafts)


def _balancing(percent: float) -> tuple[float, float]:
    """How often a clean household is asked, and a faulty one about a clean line too.

    With these, as many answers say that all is well as say that it is not.
    """
    clean = 100 - percent
    return (100 * percent / clean, 0) if percent < clean else (100, 100 - 100 * clean / percent)


def _of_returns(file: File, percent: float, stream: Stream) -> Iterator[Draft]:
    if_clean, if_faulty = _balancing(percent)
    lines = _all_lines(file, stream)
    asked = [line for line in lines if not line.is_tied][:1]
    if stream.chance(if_faulty if asked else if_clean):
        asked += [line for line in lines if line.is_tied][:1]
    for line in asked:
        basis = replace(line.basis, other=line.of_sources(rounded=True))
        for whether in (True, False):
            yield line.draft("discrepancy", basis, "discrepancy", whether)


def _of_series(file: File, tag: str, percent: float, stream: Stream) -> Iterator[Draft]:
    # Only the last statement of a series can be at fault, so only that is asked about.
    planting = (each for each in file.statements if tag in each.family.plants)
    lasts = {(s.person, s.issuer): s for s in sorted(planting, key=lambda each: str(each.period))}
    asked = [each for each in lasts.values() if tag in each.key.tags]
    if not asked and stream.chance(_balancing(percent)[0]):
        asked = stream.shuffled(lasts.values())[:1]
    for statement in asked:
        basis = replace(basis_of(statement), discrepancy=tag)
        if form := hard_case(tag).against:
            if not (yearly := _year_end_form(file, statement, form)):
                continue
            basis.other = basis_of(yearly, yearly.family.all_asks[0].field)
        for whether in (True, False):
            yield Draft("discrepancy", basis, wordings(tag, whether), "", statement.family, whether)


def discrepancies(file: File, menu: Menu, stream: Stream) -> Iterator[Draft]:
    """Clean households are asked too. Where the recipe plants none, the answer would be known."""
    recipe, tags = menu.recipe, menu.discrepancies
    if not tags:
        return
    # Of households, those that get each tag. Every listed household is asked.
    percent = (recipe.hard or 0) / len(recipe.tags) if recipe.tags else 50
    if of_returns := [tag for tag in tags if tag in OF_RETURNS]:
        yield from _of_returns(file, min(100, percent * len(of_returns)), stream)
    for tag in tags:
        yield from _of_series(file, tag, percent, stream)
