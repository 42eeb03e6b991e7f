"""A household's file as someone who is asked about it sees it: its papers and the questions."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from tests.audit.statements import Household, keys_by_household, overlaid

QUOTED = r'"[^"]*"'
PERIOD_FIELDS = {"pay-stub": "pay_date", "bank-statement": "period_end"}


@dataclass
class History:
    """One statement: each state that it has been in, oldest first, and every document of it."""

    versions: list = field(default_factory=list)
    documents: list = field(default_factory=list)

    @property
    def latest(self):
        return self.versions[-1]

    @property
    def ids(self):
        return {document.key["id"] for document in self.documents}


@dataclass(frozen=True)
class Basis:
    person: str
    year: int
    fields: dict
    issuers: list = field(default_factory=list)
    spouse: str | None = None
    period: str | None = None
    row: dict = field(default_factory=dict)
    rounded: bool = False
    discrepancy: str | None = None
    other: "Basis | None" = None

    @classmethod
    def read(cls, members):
        other = members.get("other")
        return cls(**members | {"other": other and cls.read(other)})

    @property
    def form(self):
        return next(iter(self.fields))

    @property
    def box(self):
        """The first field, or None where it names only a form."""
        return next(iter(self.fields[self.form]), None)


class Question:
    def __init__(self, line):
        self.line, self.basis = line, Basis.read(line["basis"])
        self.kind, self.type = line["kind"], line["type"]
        self.text, self.answer = line["question"], line["answer"]

    def __str__(self):
        return f"{self.line['id']} {self.kind}: {self.text} [{self.answer}]"

    @property
    def words(self):
        """The text without names and labels, so that a firm called "Higher Ground" says nothing."""
        sides = [side for side in (self.basis, self.basis.other) if side]
        names = {name for side in sides for name in (side.person, side.spouse, *side.issuers)}
        words = re.sub(QUOTED, "LABEL", self.text)
        for name in sorted(names - {None}, key=len, reverse=True):
            words = words.replace(name, "NAME")
        return words


class File(Household):
    def __init__(self, keys, questions):
        super().__init__(is_random=keys[0]["stratum"] == "random")
        self.add(keys)
        self.questions = [Question(line) for line in questions]
        self.histories = histories(self.documents)

    def history_of(self, statement):
        return next(each for each in self.histories if statement.key["id"] in each.ids)

    def find(self, basis, issuers=None):
        """The statements that a question's person, form, year, issuer and date could mean."""
        issuers = issuers or basis.issuers
        return [
            history
            for history in self.histories
            if (latest := history.latest).form == basis.form
            and latest.year == basis.year
            and holds(basis.person, latest)
            and (not issuers or latest.issuer in issuers)
            and basis.period in (None, latest[PERIOD_FIELDS.get(latest.form, "")])
        ]


def histories(documents):
    by_id = {document.key["id"]: document for document in documents}

    def ancestors(document):
        earlier = by_id[document.key["relation"]["of"]] if document.link else None
        return [*ancestors(earlier), document] if earlier else [document]

    found = defaultdict(History)
    for line in sorted(map(ancestors, documents), key=len):
        history, document = found[line[0].key["id"]], line[-1]
        history.documents.append(document)
        if document.link != "duplicates":
            history.versions.append(overlaid(document) if document.link == "amends" else document)
    return list(found.values())


def same_person(first, second):
    """A very long name may lose its middle words."""
    first, second = (first or "?").casefold().split(), (second or "!").casefold().split()
    return (first[0], first[-1]) == (second[0], second[-1])


def holders(statement):
    names = ("recipient.name", "recipient.joint_holder", "spouse.name")
    return [statement.values[name] for name in names if statement.values.get(name)]


def holds(person, statement):
    return any(same_person(person, holder) for holder in holders(statement))


def spelled(day):
    day = date.fromisoformat(day)
    return f"{day:%B} {day.day}, {day.year}"


def read_files(folder):
    questions = defaultdict(list)
    with (folder / "questions.jsonl").open(encoding="utf-8") as lines:
        for line in map(json.loads, lines):
            questions[line["household"]].append(line)
    files = [
        File(keys, questions.pop(name, [])) for name, keys in keys_by_household(folder).items()
    ]
    assert not questions, f"Questions are asked of households without keys: {list(questions)}"
    return files
