"""A line of a return, with the boxes that it comes from."""

from generator.core.keys import Key
from generator.viewer.catalogue import NotFoundError
from generator.viewer.household import Household
from generator.viewer.pages.panels import Marking, panel


def sources(home: Household, key: Key, line: str) -> dict[str, object]:
    origin = home.origins(key).get(line)
    if origin is None:
        raise NotFoundError(f"The document {key.id} has no such line.")
    marking = Marking()
    marking.add_terms(origin.terms)
    for figure in (origin.line, *(part.line for part in origin.parts)):
        marking.add(figure, "value")
    panels = [
        panel(home.corpus, each, marking.links[name], marking.kinds[name])
        for name, each in marking.keys.items()
    ]
    return {"key": key, "origin": origin, "marking": marking, "panels": panels}
