"""The boxes that a question's answer is read from, in every version of their statements."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from generator.core.fields import split_row
from generator.core.keys import FieldKey, Key, Question
from generator.scoring.answers.citations import first_version
from generator.scoring.spelling import read_money


class AskedBox(NamedTuple):
    document: str
    name: str
    field: FieldKey


def asked_fields(question: Question) -> set[str]:
    sides = question.basis.sides()
    return {name for side in sides for names in side.fields.values() for name in names}


def asked_boxes(question: Question, household: Mapping[str, Key]) -> list[AskedBox]:
    asked = asked_fields(question)
    statements = {first_version(household[name], household) for name in question.documents}

    def is_asked(name: str) -> bool:
        box = name.removeprefix("correct.").removeprefix("previous.")  # a W-2c's two columns
        return box in asked or split_row(box)[0] in asked

    return [
        AskedBox(key.id, name, field)
        for key in household.values()
        if first_version(key, household) in statements
        for name, field in key.fields.items()
        if is_asked(name)
    ]


def amounts_in(boxes: Iterable[AskedBox]) -> set[int]:
    found = (read_money(box.field.value) for box in boxes if box.field.type == "money")
    return {cents for cents in found if cents is not None}
