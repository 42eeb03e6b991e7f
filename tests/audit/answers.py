"""Works out each question's answer from the keys' values, by what its words ask."""

import re
from decimal import Decimal

from tests.audit import banking, stubs
from tests.audit.files import holds, same_person
from tests.audit.lines import LINES, divided, gap, sources
from tests.audit.rules import each_file
from tests.audit.wording import forms_named

DERIVATIONS = {}
SECTION_FORMS = {"div": "1099-div", "int": "1099-int", "misc": "1099-misc", "lots": "1099-b"}
SECTION_WORDS = {"div": "on dividends|1099-DIV section", "int": "on interest|1099-INT section"}
# Lines of a joint return that add up a schedule which is in one spouse's name.
PERSONAL_PARTS = {
    "schedule_1.business_income": "schedule_c",
    "schedule_2.self_employment_tax": "schedule_se",
}


class Unfair(Exception):
    """The question has no one right answer in this file."""


def derives(*kinds):
    def declare(derive):
        DERIVATIONS.update(dict.fromkeys(kinds, derive))
        return derive

    return declare


def only(candidates, what):
    if len(candidates) != 1:
        raise Unfair(f"{len(candidates)} {what} fit its words")
    return candidates[0]


def the_history(file, basis, issuers=None):
    return only(file.find(basis, issuers), "statements")


def value(statement, basis):
    """The box, or the cell of the row that has the question's label. Money is in cents."""
    name = basis.box
    for cell, label in basis.row.items():
        table, column = cell.split(".")[0], cell.split(".")[-1]
        rows = [row for row in statement.rows(table) if statement[f"{row}.{column}"] == label]
        name = f"{only(rows, 'rows')}.{name.split('.')[-1]}"
    if name not in statement.values:
        raise Unfair(f"{name} is not on the form")
    return statement[name]


def cents(text):
    return int(Decimal(text or 0) * 100)


def figure(file, basis, issuers=None):
    printed = value(the_history(file, basis, issuers).latest, basis)
    if printed is None:
        raise Unfair("the box is blank")
    return printed


def amounts_named(statement, box):
    """Each amount of this name on a statement, with the section that it is in."""
    for name in statement.values:
        if found := re.fullmatch(
            rf"(?:(div|int|misc|oid|lots)\.(?:\d+\.)?)?{re.escape(box)}", name
        ):
            yield found[1], statement.cents(name)


def bare_box(basis):
    return re.sub(r"^(div|int|misc|oid|lots\.\*|sales\.total)\.", "", basis.box)


def other_readings(file, question, statement):
    """Whether, and why, the words of a look-up also fit another amount."""
    basis = question.basis
    if not forms_named(question.words):
        for rival in (history.latest for history in file.histories):
            is_theirs = rival.issuer == statement.issuer and holds(basis.person, rival)
            if rival is not statement and rival.year == basis.year and is_theirs:
                has_one = any(amount for _, amount in amounts_named(rival, bare_box(basis)))
                yield has_one, f"it names no form, and the issuer's {rival.form} has one too"
    if basis.box in PERSONAL_PARTS and re.search(r"for (NAME|me) on", question.words):
        owners = filter(None, statement.column(PERSONAL_PARTS[basis.box], "name"))
        is_shared = not all(same_person(basis.person, name) for name in owners)
        yield is_shared, "it asks for one spouse's figure, and the line holds the other's"
    if statement.form == "1099-consolidated" and not basis.box.startswith("sales."):
        is_wider = covered(statement, question) != statement.cents(basis.box)
        yield is_wider, "its words cover another section too"


@derives("lookup")
def look_up(file, question):
    printed = figure(file, question.basis)
    if question.type != "money":
        return printed
    for fits, why in other_readings(file, question, the_history(file, question.basis).latest):
        if fits:
            raise Unfair(why)
    return cents(printed)


def covered(statement, question):
    """What a total's words take from a statement. A section is a form of its own too."""
    words, named = question.words, forms_named(question.words)
    sections = [part for part, pattern in SECTION_WORDS.items() if re.search(pattern, words)]
    return sum(
        amount
        for section, amount in amounts_named(statement, bare_box(question.basis))
        if (not named or named & {statement.form, SECTION_FORMS.get(section)})
        and (not section or not sections or section in sections)
    )


def total(file, question, people, years):
    standing = [
        history.latest
        for history in file.histories
        if history.latest.year in years and history.latest.form != "1040"
    ]
    first_held = [each for each in standing if any(same_person(p, each.person) for p in people)]
    held = [each for each in standing if any(holds(person, each) for person in people)]
    narrow, wide = (sum(covered(each, question) for each in some) for some in (first_held, held))
    if narrow != wide:
        raise Unfair("it turns on whether a joint statement counts for its second holder")
    if not held:
        raise Unfair("there is nothing to add up")
    return narrow


@derives("sum", "joint-total")
def add_up(file, question):
    basis = question.basis
    people = [basis.person, basis.spouse] if question.kind == "joint-total" else [basis.person]
    return total(file, question, people, [basis.year])


@derives("comparison")
def compare_issuers(file, question):
    issuers = sorted(question.basis.issuers, key=lambda name: position(question, name))
    first, second = (cents(figure(file, question.basis, [name])) for name in issuers)
    if question.type == "boolean":
        return first > second
    if first == second:
        raise Unfair("neither is higher")
    return issuers[0] if first > second else issuers[1]


def position(question, issuer):
    """Where the text names an issuer, whose name may be the start of the other's."""
    text = question.text
    for other in question.basis.issuers:
        if len(other) > len(issuer):
            text = text.replace(other, "#" * len(other))
    return text.find(issuer)


@derives("year-change")
def compare_years(file, question):
    sides = [question.basis, question.basis.other]
    sides.sort(key=lambda side: question.words.find(str(side.year)))
    first, second = (cents(figure(file, side)) for side in sides)
    return first > second if question.type == "boolean" else abs(first - second)


@derives("original", "changed", "difference")
def follow_corrections(file, question):
    versions = the_history(file, question.basis).versions
    amounts = [cents(value(version, question.basis)) for version in versions]
    if question.kind == "original":
        return amounts[0]
    if question.kind == "difference":
        return abs(amounts[-1] - amounts[0])
    if "any correction" in question.words:
        return len(set(amounts)) > 1
    return amounts[-1] != amounts[0]


@derives("which-document")
def find_document(file, question):
    """The ids of the last version that prints the figure, and of its copies."""
    history, box = the_history(file, question.basis), question.basis.box
    printing = [
        document
        for document in history.documents
        if document.link != "duplicates"
        and (document.link != "amends" or document[f"correct.{box}"])
    ]
    ids = {printing[-1].key["id"]}
    for document in history.documents:
        if document.link == "duplicates" and document.key["relation"]["of"] in ids:
            ids.add(document.key["id"])
    return ids


def behind(file, line, issuers):
    """A return, and those of its statements that come from these issuers, if any are named."""
    tax_return = the_history(file, line).latest
    if not LINES[line.box].is_tied(tax_return):
        raise Unfair("the file lacks a form that the line reads")
    statements = sources(file, tax_return)
    return tax_return, [each for each in statements if not issuers or each.issuer in issuers]


@derives("trace")
def trace(file, question):
    line = question.basis.other
    tax_return, statements = behind(file, line, question.basis.issuers)
    if gap(tax_return, line.box, sources(file, tax_return)):
        raise Unfair("the line is not the total of the file's statements")
    return LINES[line.box].total(statements)


@derives("monthly-income")
def monthly_income(file, question):
    basis, months = question.basis, int(re.search(r"divide by (\d+)", question.words)[1])
    if basis.form == "pay-stub":
        stub = the_history(file, basis).latest
        return divided(stub.cents(basis.box) * stubs.PAYDAYS_A_YEAR[stub["pay_frequency"]], months)
    years = {int(year) for year in re.findall(r"\b20\d\d\b", question.words)}
    if months != 12 * len(years):
        raise Unfair("it divides by the wrong number of months")
    return divided(total(file, question, [basis.person], years), months)


@derives("agreement", "discrepancy")
def reconcile(file, question):
    basis = question.basis
    if basis.form == "1040":
        tax_return, statements = behind(file, basis, basis.other.issuers)
        off = gap(tax_return, basis.box, statements)
    elif basis.form == "bank-statement":
        is_of_balance = "closing balance" in question.words
        measure = banking.unexplained_balance if is_of_balance else banking.unsourced_deposits
        off = measure(the_history(file, basis).latest)
    else:
        stub = the_history(file, basis).latest
        mine = stub.cents(basis.box) if basis.box else stubs.taxable_to_date(stub)
        off = mine - only(stubs.w2s_of(file, stub), "W-2s").cents("wages")
    return off == 0 if question.type == "boolean" else abs(off)


def is_right(question, derived):
    if question.type == "document":
        return question.answer in derived and set(question.line["accept"]) == derived
    if question.type == "money":
        return question.answer is not None and cents(question.answer) == derived
    return question.answer == derived


@each_file
def an_answer_follows_from_the_keys(file):
    for question in file.questions:
        if question.kind != "unanswerable":
            try:
                derived = DERIVATIONS[question.kind](file, question)
            except Unfair as reason:
                yield False, [question, reason]
            else:
                yield is_right(question, derived), [question, f"the keys give {derived}"]


@each_file
def a_question_cites_its_own_file_and_sets_no_trap_on_its_answer(file):
    ids = {document.key["id"] for document in file.documents}
    for question in file.questions:
        line = question.line
        cited, wrong = set(line["documents"]), [*line["superseded"], *line["must_not_contain"]]
        is_cited = cited <= ids and (bool(cited) or question.kind == "unanswerable")
        yield is_cited and question.answer not in wrong, [question]
