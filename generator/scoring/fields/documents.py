"""Scoring one file: a statement, or a packet of them."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from operator import attrgetter

from generator.core.fields import split_row
from generator.core.keys import Key
from generator.scoring.fields import confidences, readings, zeros
from generator.scoring.fields.causes import CauseFinder
from generator.scoring.fields.form_types import FormTypes
from generator.scoring.fields.locations import is_located
from generator.scoring.fields.matching import as_written, is_empty, match, meaning
from generator.scoring.fields.names import Cells, Names
from generator.scoring.fields.packets import Share, shares
from generator.scoring.fields.page_text import Text
from generator.scoring.fields.readings import Reading
from generator.scoring.fields.splitting import splits_packets, splittings
from generator.scoring.inputs.predictions import Prediction, Predictions
from generator.scoring.outcomes import Outcome, ScoredDocument
from generator.scoring.vendors.tables import load_vendor
from generator.scoring.vendors.targets import not_offered
from generator.store.answer_keys import AnswerKeys

_IS_UNREADABLE = attrgetter("unreadable")
_NOTHING = Cells({}, {}, [], [])
# Of a field's outcomes in several copies, the highest stands.
_WEIGHT = {"missed": 0, "blank": 0, "correct": 1, "wrong": 2, "invented": 2}


class DocumentScorer:
    def __init__(
        self,
        corpus: AnswerKeys,
        predictions: Predictions,
        names: Names,
        sealed: str | None,
        zero_is_blank: bool = False,
    ) -> None:
        """`sealed` names the split that reports show in totals only."""
        self._corpus, self._predictions, self._names = corpus, predictions, names
        self._sealed, self._zero_is_blank = sealed, zero_is_blank
        self._form_types = FormTypes(corpus)
        self._page_text = lru_cache(maxsize=1024)(partial(Text.of_page, corpus))

    def score(self, file: Sequence[Key], household: Mapping[str, Key]) -> list[ScoredDocument]:
        """`file` is the keys that share one path."""
        given = shares(file, self._predictions, self._names, self._read, self._form_types)
        scored = [
            self._score(key, given.get(key.id), CauseFinder(key, file, household, self._page_text))
            for key in file
        ]
        whole = next((share.prediction for share in given.values()), None)
        is_split_already = whole is not None and not whole.is_list  # given by its keys' ids
        if len(file) > 1 and not is_split_already and splits_packets(self._predictions):
            for document, splitting in zip(scored, splittings(file, whole), strict=True):
                document.splitting = splitting
        return scored

    def _read(self, key: Key, prediction: Prediction, number: int) -> Reading:
        how = key, self._names.of(key.form, key.year), prediction.where, self._zero_is_blank
        if response := prediction.response:
            vendor = load_vendor(response.vendor)
            return readings.of_vendor(response.documents[number], vendor, *how)
        return readings.of_own(prediction.documents[number], *how)

    def _score(self, key: Key, share: Share | None, causes: CauseFinder) -> ScoredDocument:
        names = self._names.of(key.form, key.year)
        own, surplus = (share.readings, share.surplus) if share else ([], [])
        layers = [cells for reading in own for cells in reading.layers]
        outcomes = self._merged(key, layers, causes)
        for cells in (cells for reading in surplus for cells in reading.layers):
            outcomes += self._invented(key, cells, cells.values, causes)
        if names.chosen is not None:
            outcomes = [outcome for outcome in outcomes if outcome.pattern in names.chosen]
        main = max(own, key=_size) if own[1:] else own[0] if own else None
        form = main.form if main else None
        scored = ScoredDocument(
            key=key,
            outcomes=outcomes,
            predicted=main is not None,
            sealed=key.split == self._sealed,
            given_form=form,
            form_correct=self._form_types.is_right(form, key),
            unknown=[name for reading in (*own, *surplus) for name in reading.unknown],
            matched=list(dict.fromkeys(pair for reading in own for pair in reading.matched)),
            unreadable=sum(map(_IS_UNREADABLE, key.fields.values())),
        )
        if share and share.prediction.unread:
            scored.unknown += readings.unread(share.prediction.unread, names)
        if self._predictions.prebuilt:
            self._leave_out(scored, share)
        if self._zero_is_blank:
            scored.outcomes = zeros.forgiven(scored.outcomes)
        scored.has_places = any(cells.places for cells in layers)
        if main and (main.confidence is not None or scored.has_places):
            rated = confidences.settle(scored.outcomes, main.confidence)
            scored.confidence, scored.unread_confidences = rated
        return scored

    def _leave_out(self, scored: ScoredDocument, share: Share | None) -> None:
        """What a vendor's model does not offer is not missed. If it is given, it is scored."""
        response = share.prediction.response if share else None
        vendor = response.vendor if response else None if share else self._predictions.sole_vendor
        if vendor is None or vendor not in self._predictions.prebuilt:
            return
        scored.vendor = vendor
        if table := load_vendor(vendor).tables.get(scored.key.form):
            absent, outcomes = not_offered(table, scored.key), scored.outcomes
            scored.outcomes, scored.not_offered = [], []
            for each in outcomes:
                is_left_out = each.given is None and each.field in absent
                (scored.not_offered if is_left_out else scored.outcomes).append(each)

    def _merged(self, key: Key, layers: Sequence[Cells], causes: CauseFinder) -> list[Outcome]:
        """Copies and pages count once together. A field is wrong if any of them has it wrong."""
        if len(layers) <= 1:
            return self._outcomes(key, layers[0] if layers else _NOTHING, causes)
        types = self._names.of(key.form, key.year).types
        merged: dict[Hashable, Outcome] = {}
        for cells in _distinct(layers):
            for each in self._outcomes(key, cells, causes):
                place = each.field, each.extra and meaning(types[each.pattern], each.given)
                if place not in merged or _WEIGHT[each.status] > _WEIGHT[merged[place].status]:
                    merged[place] = each
        return list(merged.values())

    def _outcomes(self, key: Key, cells: Cells, causes: CauseFinder) -> list[Outcome]:
        outcomes = []
        unmatched, places = dict(cells.values), cells.places
        for name, field in key.fields.items():
            given, expected = unmatched.pop(name, None), field.value
            if field.unreadable:
                continue
            pattern = split_row(name)[0]
            if given is None:
                outcomes.append(Outcome(name, pattern, "missed" if expected else "blank", expected))
                continue
            if not places and type(given) is str and given == expected:  # first, for speed
                outcomes.append(Outcome(name, pattern, "correct", expected, given, "exact"))
                continue
            outcome = Outcome(name, pattern, "missed" if expected else "blank", expected)
            outcomes.append(outcome)
            if expected and (how := match(field, given, name)):
                outcome.status, outcome.match = "correct", how
            elif is_empty(field.type, given) or (self._zero_is_blank and zeros.is_zero(given)):
                continue
            else:
                outcome.status = "wrong" if expected else "invented"
                own = field if expected else None
                outcome.cause, outcome.source = causes.explain(name, field.type, own, given)
            outcome.given = given if type(given) is str else as_written(given)
            if name in places:
                outcome.confidence = confidences.read_confidence(places[name].get("confidence"))
                if expected:
                    outcome.located = is_located(self._corpus, key, name, places[name])
        return outcomes + self._invented(key, cells, unmatched, causes)

    def _invented(
        self, key: Key, cells: Cells, values: Mapping[str, object], causes: CauseFinder
    ) -> list[Outcome]:
        outcomes = []
        for name, given in values.items():
            pattern = split_row(name)[0]
            kind = self._names.of(key.form, key.year).types[pattern]
            if not is_empty(kind, given):
                outcome = Outcome(name, pattern, "invented", None, as_written(given), extra=True)
                outcome.cause, outcome.source = causes.explain(name, kind, None, given)
                written = cells.places.get(name, {}).get("confidence")
                outcome.confidence = confidences.read_confidence(written)
                outcomes.append(outcome)
        return outcomes


def _size(reading: Reading) -> int:
    return sum(len(cells.values) for cells in reading.layers)


def _distinct(layers: Iterable[Cells]) -> list[Cells]:
    """Copies mostly agree, and then only the first needs scoring."""
    first: dict[str, Cells] = {}
    for cells in layers:
        first.setdefault(repr(cells.values), cells)
    return list(first.values())
