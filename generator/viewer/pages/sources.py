"""A line of a return, with the boxes that it adds up."""

from generator.core.keys import Key
from generator.viewer.catalogue import NotFoundError
from generator.viewer.household import Household
from generator.viewer.pages.panels import Marking, panel


def sources(home: Household, key: Key, number: int) -> dict[str, object]:
    line = next((each for each in home.lines_of(key) if each.number == number), None)
    if line is None:
        raise NotFoundError(f"The document {key.id} has no such line.")
    marking = Marking()
    marking.add_terms([term for end in line.others for term in end.terms])
    for term in line.mine.terms:
        marking.add(term.figure, "value")
    panels = [
        panel(home.corpus, each, marking.links[name], marking.kinds[name])
        for name, each in marking.keys.items()
    ]
    return {"key": key, "line": line, "marking": marking, "panels": panels}
