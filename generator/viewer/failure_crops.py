"""The crops of a report. Those of one page share one image, which holds only what they show."""

import base64
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from PIL import Image

from generator.core.errors import InputError
from generator.core.geometry import Rect, around
from generator.store.folder import CorpusFolder
from generator.viewer import pictures
from generator.viewer.failure_list import Candidate
from generator.viewer.failure_places import Place, Places
from generator.viewer.pictures import Picture

_CROPS_PER_ANSWER = 3
# An error's own message would put this machine's paths into a file to share.
_PROBLEM = "Its page is missing or damaged. Run gen-corpus verify on the corpus."


class Crop(Struct):
    sheet: int
    view: Rect  # after the turn
    turn: int
    label: str
    shapes: list[tuple[str, str]]  # each one's class and points


class Card(Struct, omit_defaults=True):
    row: int
    crops: list[Crop] = []
    more: int = 0  # pages of evidence that are left out
    runs: list[tuple[str, bool]] = []  # of a misread value
    problem: str | None = None


class Sheet(Struct):
    source: str
    frame: Rect  # the part of the page that it holds


def chosen(candidates: Iterable[Candidate], crops: int, subjects: int) -> list[Candidate]:
    """The first `crops` that lie in no more than so many documents, since each must be drawn."""
    taken: list[Candidate] = []
    drawn: set[str] = set()
    for each in candidates:
        if len(taken) < crops and (each.id in drawn or len(drawn) < subjects):
            taken.append(each)
            drawn.add(each.id)
    return taken


def _pixels(view: Rect) -> tuple[int, int, int, int]:
    left, top, right, bottom = (round(edge * pictures.PAGE_DPI / 72) for edge in view)
    return left, top, right, bottom


class Cropper:
    def __init__(self, corpus: CorpusFolder, places: Places) -> None:
        self._corpus, self._places = corpus, places
        self._numbers: dict[tuple[str, int], int] = {}  # of sheets, by file and page
        self._views: dict[int, set[Rect]] = defaultdict(set)
        self._cards: list[Card] = []

    def fields(self, failures: Sequence[Candidate]) -> list[Card]:
        def card(each: Candidate) -> Card:
            crops = list(map(self._crop, self._places.of_field(each.id, each.finding)))
            return Card(each.row, crops, runs=self._places.misread_runs(each.id, each.finding))

        return self._each(card, failures)

    def answers(self, failures: Sequence[Candidate]) -> list[Card]:
        def card(each: Candidate) -> Card:
            places = self._places.of_answer(each.id)
            crops = list(map(self._crop, places[:_CROPS_PER_ANSWER]))
            return Card(each.row, crops, more=len(places[_CROPS_PER_ANSWER:]))

        return self._each(card, failures)

    def _each(self, card: Callable[[Candidate], Card], failures: Sequence[Candidate]) -> list[Card]:
        cards = {}
        for each in sorted(failures, key=lambda each: each.row):  # so that a key is read once
            try:
                cards[each.row] = card(each)
            except InputError:
                cards[each.row] = Card(each.row, problem=_PROBLEM)
        self._cards += cards.values()
        return [cards[each.row] for each in failures]

    def _crop(self, place: Place) -> Crop:
        page, view = place.highlight.page, place.highlight.view
        sheet = self._numbers.setdefault((place.path, page.number), len(self._numbers))
        self._views[sheet].add(view)
        turn = pictures.turn_of(page)
        label = f"Page {page.number}, {place.what}" + (" (turned upright)" if turn else "")
        shown = Picture("", view, view, (), label, turn).shown
        return Crop(sheet, shown, turn, label, [(s.kind, s.points) for s in place.highlight.shapes])

    def sheets(self) -> list[Sheet | None]:
        """Call it last. A card whose page cannot be drawn loses that crop, and says so."""
        sheets = [self._sheet(*page, self._views[n]) for page, n in self._numbers.items()]
        for card in self._cards:
            if not all(sheets[crop.sheet] for crop in card.crops):
                card.crops = [crop for crop in card.crops if sheets[crop.sheet]]
                card.problem = _PROBLEM
        return sheets

    def _sheet(self, path: str, number: int, views: set[Rect]) -> Sheet | None:
        try:
            page = pictures.draw(self._corpus, path, number)
        except InputError:
            return None
        frame, kept = around(views), Image.new("RGB", page.size, "white")
        for box in map(_pixels, views):
            kept.paste(page.crop(box), box)
        image = base64.b64encode(pictures.encode(kept.crop(_pixels(frame))))
        return Sheet("data:image/webp;base64," + image.decode(), frame)
