"""A stub's rows: the label that a payroll system gives each kind, and the way back from it."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import count
from typing import NamedTuple

from generator import plugin as p

_LABELS: dict[str, dict[str, list[str]]] = tomllib.loads(
    (files(__package__) / "labels.toml").read_text("utf-8")
)
GROUPS = tuple(_LABELS)
SYSTEMS = len(_LABELS["taxes"]["federal"])
_PLACES = {"state": "([A-Z]{2})", "local": "(.+)"}
# A state's own insurance or leave tax goes by one name everywhere, such as "CA SDI".
LEVY = "levy"
_LEVY_LABEL = re.compile(r"[A-Z]{2} [A-Z]+|UI/WF/SWF")

HEALTH = ("medical", "dental", "vision")
CAFETERIA = (*HEALTH, "hsa", "dependent_care")  # taken before every federal tax
RETIREMENT = ("401k", "403b", "457b", "simple", "pension")  # taken before income tax
PRE_TAX = (*CAFETERIA, *RETIREMENT)


class Row(NamedTuple):
    kind: str  # a key of labels.toml, or "" if the label is not known
    place: str  # for a state or local tax: the state, the locality in capitals, or the levy
    amount: int
    ytd: int


def label_of(group: str, kind: str, place: str, system: int) -> str:
    if kind == LEVY:
        return place
    label = _LABELS[group][kind][system]
    return label.format(place.upper() if label.isupper() else place)


@cache
def meaning(group: str, label: str) -> tuple[str, str]:
    """The kind and the place."""
    for kind, labels in _LABELS[group].items():
        if label in labels:
            return kind, ""
    if group == "taxes":
        for kind, place in _PLACES.items():
            for pattern in _LABELS[group][kind]:
                if found := re.fullmatch(pattern.format(place), label):
                    return kind, found[1].upper()
        if _LEVY_LABEL.fullmatch(label):
            return LEVY, label
    return "", ""


def read_rows(stub: p.Boxes, *groups: str) -> list[Row]:
    rows = []
    for group in groups:
        for number in count():
            if not (label := stub.text(f"{group}.{number}.label")):
                break
            amount, ytd = (stub.cents(f"{group}.{number}.{part}") for part in ("amount", "ytd"))
            rows.append(Row(*meaning(group, label), amount, ytd))
    return rows


def to_date(rows: Iterable[Row], *kinds: str) -> int:
    return sum([row.ytd for row in rows if row.kind in kinds])
