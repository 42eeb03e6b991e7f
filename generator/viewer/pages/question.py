"""A question, with its answer, its arithmetic and a crop of each figure."""

from generator.core.keys import Key, Question
from generator.viewer import highlights, pictures
from generator.viewer.figures import Figure
from generator.viewer.household import Household
from generator.viewer.pages.panels import Marking, Panel, picture
from generator.viewer.workings import sums_read, working


def _evidence(home: Household, key: Key, marking: Marking) -> Panel:
    links = marking.links[key.id]
    crops = [
        picture(key, each.page, each.view, each.shapes, pictures.turn_of(each.page))
        for each in highlights.evidence(home.corpus, key, links, marking.kinds[key.id])
    ]
    return Panel(key, links, crops)


def question(home: Household, asked: Question) -> dict[str, object]:
    sums = sums_read(asked, home.statements)
    marking = Marking()
    marking.add_terms([term for each in sums for term in each.terms])
    cited = {name: home.keys[name] for name in asked.documents if name in home.keys}
    for key in cited.values():
        for name in highlights.evidence_names(asked, key):
            marking.add(Figure(key, name), "value")
    return {
        "question": asked,
        "working": working(asked, sums),
        "marking": marking,
        "panels": [_evidence(home, key, marking) for key in (cited | marking.keys).values()],
        "home": home,
    }
