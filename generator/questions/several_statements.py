"""Drafting questions that add up or compare statements of one kind."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from generator.core.fields import Ask
from generator.core.keys import Basis
from generator.core.stream import Stream
from generator.questions.history import History
from generator.questions.one_statement import File, about, basis_of
from generator.questions.wording import Draft, form_name, wordings

_MONTHLY_PERCENT = 30  # where no stub suggests a lender


def _yearly(statements: Sequence[History]) -> list[History]:
    return [each for each in statements if each.is_yearly_statement]


def _same_amount(statement: History, ask: Ask, among: list[History]) -> dict[str, list[str]]:
    """The same amount on each form. A composite statement has it in a section."""
    fields = {statement.form: [ask.field]}
    if statement.family.sections:
        return fields
    for peer in among:
        if sections := peer.family.sections:
            prefixes = [
                p for form, p in sections.items() if ask.across_forms or form == statement.form
            ]
            fields[peer.form] = [prefix + ask.field for prefix in prefixes]
        elif ask.across_forms:
            fields[peer.form] = [ask.field]
    return fields


def _totals(
    file: File, statement: History, among: list[History], kind: str, stream: Stream
) -> Iterator[tuple[Draft, list[History]]]:
    """For each of its amounts: a total over `among`, and those that have a part in it."""
    asks = [ask for ask in file.amount_asks(statement) if ask.adds_up]
    for ask in stream.shuffled(asks):
        fields = _same_amount(statement, ask, among)
        counted = [each for each in among if each.figures(fields.get(each.form, ()))]
        if counted:
            families = {each.form: each.family for each in counted}
            *others, last = map(form_name, families.values())
            names = " and ".join(filter(None, (", ".join(others), last)))
            basis = Basis(statement.person, statement.year, {f: fields[f] for f in families})
            draft = Draft(kind, basis, wordings(kind), ask.noun, statement.family)
            yield draft._replace(slots={"form": names}), counted


def sums(file: File, stream: Stream) -> Iterator[Draft]:
    for statement in stream.shuffled(_yearly(file.statements)):
        peers = _yearly(file.peers(statement))
        has_copy = any(not key.twin_of for key in statement.copies)
        if len(peers) > 1 or has_copy:
            totals = _totals(file, statement, peers, "sum", stream)
            yield from (draft for draft, counted in totals if len(counted) > 1 or has_copy)


def reported(file: File, stream: Stream) -> Iterator[Draft]:
    """The answerable twins of the questions about a form that the household lacks."""
    for statement in _yearly(file.statements):
        for ask in statement.family.all_asks:
            if ask.unlike and statement.figures([ask.field]):
                basis = Basis(statement.person, statement.year, {statement.form: [ask.field]})
                yield Draft("sum", basis, wordings("reported"), ask.noun, statement.family)


def joint_totals(file: File, stream: Stream) -> Iterator[Draft]:
    statements = _yearly(file.statements)
    for statement in stream.shuffled(each for each in statements if each.spouse):
        couple = {statement.person, statement.spouse}
        both = [s for s in statements if s.year == statement.year and s.person in couple]
        for draft, counted in _totals(file, statement, both, "joint-total", stream):
            if {each.person for each in counted} == couple:
                yield draft._replace(basis=replace(draft.basis, spouse=statement.spouse))


def comparisons(file: File, stream: Stream) -> Iterator[Draft]:
    # Shuffled, since a household's first job or account tends to be its largest.
    statements = stream.shuffled(_yearly(file.statements))
    for place, statement in enumerate(statements):
        for other in statements[place + 1 :]:
            alike = (other.form, other.year, other.person)
            if alike == (statement.form, statement.year, statement.person):
                for ask in stream.shuffled(file.amount_asks(statement))[:1]:
                    draft = about("comparison", statement, ask, whether=stream.chance(50))
                    draft.basis.issuers.append(other.issuer)
                    yield draft


def _is_alone(file: File, statement: History) -> bool:
    return sum(each.form == statement.form for each in file.from_its_issuer(statement)) == 1


def year_changes(file: File, stream: Stream) -> Iterator[Draft]:
    if len({each.year for each in file.statements}) < 2:
        return
    # Shuffled, so that the later year is named first as often as not.
    statements = stream.shuffled(each for each in file.statements if not each.period)
    for place, statement in enumerate(statements):
        for other in statements[place + 1 :]:
            alike = (other.form, other.person, other.issuer)
            if alike != (statement.form, statement.person, statement.issuer):
                continue
            asks = [
                ask
                for ask in file.amount_asks(statement)
                if ask in file.amount_asks(other)
                if statement.total([ask.field]) != other.total([ask.field])
            ]
            if asks and _is_alone(file, statement) and _is_alone(file, other):
                ask = stream.pick(asks)
                draft = about("year-change", statement, ask, whether=stream.chance(40))
                draft.basis.other = basis_of(other, ask.field)
                yield draft._replace(slots={"other": str(other.year)})


def monthly_income(file: File, stream: Stream) -> Iterator[Draft]:
    if not (any(each.period for each in file.statements) or stream.chance(_MONTHLY_PERCENT)):
        return
    for statement in stream.shuffled(file.statements):
        for ask in (ask for ask in statement.family.all_asks if ask.is_income):
            draft = about("monthly-income", statement, ask)
            if statement.period:
                yield draft._replace(wordings=wordings("monthly-income-periodic"))
                continue
            draft.basis.issuers, before = [], statement.year - 1
            own = (
                s
                for s in file.statements
                if (s.form, s.person) == (statement.form, statement.person)
            )
            if any(each.year == before for each in own):
                draft.basis.other = replace(draft.basis, year=before)
                words = wordings("monthly-income-two-years")
                draft = draft._replace(wordings=words, slots={"other": str(before)})
            yield draft
