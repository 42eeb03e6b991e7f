"""Choosing a household's questions among the drafts."""

from collections import deque
from collections.abc import Iterator, Sequence

from generator.core.keys import Basis, Key, Question
from generator.core.stream import Stream, digest
from generator.planning.menu import Menu
from generator.questions import one_statement, several_statements, whole_file
from generator.questions.answers import PAY_FREQUENCY, solve
from generator.questions.history import History
from generator.questions.one_statement import File
from generator.questions.wording import Draft, worded

_NEEDED_TO_FIND = (
    *("recipient.name", "issuer.name", "calendar_year", "corrected", "reissued"),
    *("pay_date", "period_end", PAY_FREQUENCY),
)
_TAKING_TURNS = (
    one_statement.more_lookups,
    one_statement.which_document,
    one_statement.unanswerable,
    several_statements.sums,
    several_statements.reported,
    several_statements.joint_totals,
    several_statements.comparisons,
    several_statements.year_changes,
    several_statements.monthly_income,
    whole_file.traces,
    whole_file.agreements,
)


def _drafts(file: File, menu: Menu, stream: Stream) -> Iterator[Draft]:
    """Any discrepancy, then a box of each statement, then the other kinds in turn."""
    # Questions on the whole file take its ties as true, which given values may not keep.
    is_tied = not any(each.key.inconsistent for each in file.statements)
    yield from whole_file.discrepancies(file, menu, stream) if is_tied else ()
    yield from one_statement.first_lookups(file, stream)
    kinds = [one_statement.revisions, *stream.shuffled(_TAKING_TURNS)]
    if not is_tied:
        kinds = [kind for kind in kinds if kind not in (whole_file.traces, whole_file.agreements)]
    # Only as each is wanted, since a household's questions usually end within the first round.
    waiting = deque(kind(file, stream) for kind in kinds)
    while waiting:
        drafts = waiting.popleft()
        if draft := next(drafts, None):
            yield draft
            waiting.append(drafts)


def _is_hidden(basis: Basis, keys: Sequence[Key]) -> bool:
    """Whether a form that the question reads has an unreadable value that the answer needs."""
    read = (*basis.row, *(name for names in basis.fields.values() for name in names))
    ends = (*_NEEDED_TO_FIND, *(name.rpartition("*")[2] for name in read))
    return any(
        field.unreadable and (basis.discrepancy or name.endswith(ends))
        for key in keys
        if key.form in basis.fields or (key.relation and key.relation.kind == "amends")
        for name, field in key.fields.items()
    )


def ask(statements: Sequence[History], menu: Menu, stream: Stream) -> list[Question]:
    keys = [key for statement in statements for key in statement.documents()]
    named = [each for each in statements if each.person and (each.issuer or each.family.totals)]
    hundredths = round(100 * menu.recipe.questions_per_document)
    hundredths *= sum(not key.twin_of for key in keys)
    budget = (hundredths + stream.below(100)) // 100
    questions: dict[str, Question] = {}
    by_id, first = {key.id: key for key in keys}, keys[0]
    captured = [key for key in keys if key.condition != "clean"]
    hiding = [key for key in captured if any(field.unreadable for field in key.fields.values())]
    for draft in _drafts(File(named, menu.recipe.years), menu, stream) if named and budget else ():
        basis = draft.basis
        subject = repr((draft.kind, draft.whether, basis))
        if subject in questions or any(_is_hidden(side, hiding) for side in basis.sides()):
            continue
        if (answer := solve(draft.kind, basis, statements, draft.whether)) is None:
            continue
        text = worded(draft, stream)
        questions[subject] = Question(
            id=digest(first.household, text, str(answer.value), *answer.documents),
            household=first.household,
            split=first.split,
            stratum=first.stratum,
            kind=draft.kind,
            question=text,
            answer=answer.value,
            type=answer.type,
            accept=answer.accept,
            documents=answer.documents,
            superseded=answer.superseded,
            must_not_contain=list(draft.trap),
            tags=sorted({tag for cited in answer.documents for tag in by_id[cited].tags}),
            basis=basis,
        )
        if len(questions) == budget:
            break
    return list(questions.values())
