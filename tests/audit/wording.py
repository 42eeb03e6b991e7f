"""Holds a question's words to its `basis`: who, when, from whom, which form and which box."""

import re
import tomllib
from pathlib import Path

from tests.audit.files import QUOTED, holders, spelled
from tests.audit.lines import LINES
from tests.audit.rules import each_file

PHRASES = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))
FORM_NAMES = {
    "1099-consolidated": "Consolidated (Form )?1099",
    "pay-stub": "pay stub",
    "bank-statement": "(bank|checking)( account)? statement",
}
NUMBERED_FORM = r"\b(W-2G?|1040|SSA-1099|109[589]-[A-Z]+|1098|5498|K-1)(?![-\w]| section)"
DATE = r"[A-Z][a-z]+ \d\d?, 20\d\d"
INTRODUCTION = r"(I'm|I am|This is|My name is) NAME"
# Only one agency sends it, so a question need not say which.
ONE_ISSUER = "ssa-1099"


def forms_named(words):
    numbered = {name.lower() for name in re.findall(NUMBERED_FORM, words)}
    return numbered | {form for form, name in FORM_NAMES.items() if re.search(name, words, re.I)}


def sides(question):
    return [side for side in (question.basis, question.basis.other) if side]


def each_question(check):
    def cases(file):
        return ((check(file, question), [question]) for question in file.questions)

    cases.__name__ = check.__name__
    return each_file(cases)


@each_question
def a_question_names_its_person_and_nobody_else(file, question):
    basis = question.basis
    people = [basis.person, *([basis.spouse] if question.kind == "joint-total" else [])]
    rest = question.text
    for person in sorted(people, key=len, reverse=True):
        rest = rest.replace(person, "NAME")
    residents = {name for document in file.documents for name in holders(document)}
    after_introduction, introductions = re.subn(f"^{INTRODUCTION}", "", question.words)
    return (
        all(person in question.text for person in people)
        and not any(name in re.sub(QUOTED, "", rest) for name in residents)
        and bool(introductions) == bool(re.search(r"\b(I|me|my)\b", after_introduction))
    )


@each_question
def a_question_names_its_issuers_and_no_other(file, question):
    issuers = [name for side in sides(question) if side.form != ONE_ISSUER for name in side.issuers]
    others = {document.issuer for document in file.documents} - {None}
    return all(name in question.text for name in issuers) and not any(
        name in question.words for name in others
    )


@each_question
def a_question_names_its_years_and_its_date(file, question):
    words = question.words
    years = {int(year) for year in re.findall(r"\b20\d\d\b", words)}
    days = {spelled(side.period) for side in sides(question) if side.period}
    return years == {side.year for side in sides(question)} and set(re.findall(DATE, words)) == days


@each_question
def a_question_names_no_form_but_its_own(file, question):
    named = forms_named(question.words)
    if question.kind in ("sum", "joint-total") and named:
        return named == set(question.basis.fields)
    return named <= {form for side in sides(question) for form in side.fields}


def boxes_asked(question):
    """Each (form, field) that the words must describe. A return's line speaks for its sources."""
    on_return = [side for side in sides(question) if side.form == "1040"]
    for side in on_return or sides(question)[:1]:
        yield from ((form, name) for form, names in side.fields.items() for name in names)


def describes(words, form, name):
    if form == "1040" and name in LINES:
        return f"for {LINES[name].noun}" in words or f"the {LINES[name].noun}" in words
    name = re.sub(r"^(div|int|misc|oid|lots)\.|\b(\d+|\*)\.", "", name)
    if phrase := PHRASES["boxes"].get(name):
        return bool(re.search(phrase, words, re.IGNORECASE))
    plain = words.lower()
    return all(word.removesuffix("s") in plain for word in name.split(".")[-1].split("_"))


@each_question
def a_question_describes_its_box(file, question):
    return all(describes(question.words, *box) for box in boxes_asked(question))


@each_question
def a_box_or_line_number_is_the_one_printed(file, question):
    numbers = re.findall(r"\b(?:box|line) (\d+[a-z]?)", question.words)
    printed = {
        statement.key["fields"][name]["box"] or ""
        for side in sides(question)
        for form, names in side.fields.items()
        for statement in file.documents
        if statement.form == form and statement.year == side.year
        for name in names
        if name in statement.key["fields"]
    }
    if question.kind == "unanswerable" or not printed:
        return True
    return all(any(re.fullmatch(f"{number}[a-d]?", box) for box in printed) for number in numbers)


@each_question
def a_question_names_its_row(file, question):
    words = question.words
    return all(
        re.search(rf"(?<!\w){re.escape(label)}(?!\w)", question.text)
        or re.search(PHRASES["codes"].get(label, "$^"), words)
        for label in question.basis.row.values()
    )


@each_question
def a_question_asks_what_its_kind_answers(file, question):
    kinds = PHRASES["kinds"]
    phrase = kinds.get(f"{question.kind} {question.type}") or kinds[question.kind]
    is_rounded = any(side.rounded for side in sides(question))
    return (
        bool(re.search(phrase, question.words))
        and is_rounded == ("rounded to the dollar" in question.words)
        and (
            question.kind in PHRASES["about_versions"]
            or not re.search(PHRASES["earlier"], question.words)
        )
    )


@each_question
def a_question_has_no_doubled_word_or_stop(file, question):
    return not re.search(r"\b([a-z]+) \1\b|\.\.|  |[{}]", question.words + question.text[-2:])
