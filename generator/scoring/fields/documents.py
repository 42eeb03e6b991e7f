"""Scoring one file: a statement, or a packet of them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from generator.core.errors import InputError
from generator.core.fields import split_row
from generator.core.keys import Key
from generator.scoring.fields.causes import CauseFinder
from generator.scoring.fields.locations import is_located
from generator.scoring.fields.matching import as_written, is_empty, match
from generator.scoring.fields.names import Cells, Names
from generator.scoring.fields.page_text import Text
from generator.scoring.fields.pairing import best_pairs, contents, renumbered
from generator.scoring.inputs.files import bare_id
from generator.scoring.inputs.predictions import GivenDocument, Prediction, Predictions
from generator.scoring.outcomes import Outcome, ScoredDocument
from generator.scoring.spelling import words
from generator.store.folder import CorpusFolder

MAX_DOCUMENTS = 1000  # in one prediction
_FILLER = re.compile(r"\A\W*irs|form(?![a-z]{2})|\b20\d\d\b", re.IGNORECASE)
_TITLE = re.compile(r"(?:[,:(]| [-–—] ).*", re.DOTALL)  # as in "W-2: Wage and Tax Statement"


def _is_form(given: str | None, key: Key) -> bool | None:
    if given is None:
        return None
    return _form_spelling(_TITLE.sub("", given[:200])) == _form_spelling(key.form)


@lru_cache(maxsize=1024)
def _form_spelling(name: str) -> str:
    """A long word may stand on either side: "Consolidated Form 1099" is `1099-consolidated`."""
    return "".join(sorted(words(_FILLER.sub(" ", name)), key=lambda word: len(word) > 4))


class DocumentScorer:
    def __init__(
        self,
        corpus: CorpusFolder,
        predictions: Predictions,
        names: Names,
        sealed: str | None,
        zero_is_blank: bool = False,
    ) -> None:
        """`sealed` names the split that reports show in totals only."""
        self._corpus, self._predictions, self._names = corpus, predictions, names
        self._sealed, self._zero_is_blank = sealed, zero_is_blank
        self._page_text = lru_cache(maxsize=1024)(partial(Text.of_page, corpus))

    def score(self, file: Sequence[Key], household: Mapping[str, Key]) -> list[ScoredDocument]:
        """`file` is the keys that share one path."""
        given, extras = self._assign(file)
        scored = []
        for key in file:
            where, document = given.get(key.id, ("", None))
            causes = CauseFinder(key, file, household, self._page_text)
            cells = self._cells(key, document, where)
            outcomes, unreadable = self._outcomes(key, cells, causes)
            for where, extra in extras.get(key.id, ()):
                more = self._cells(key, extra, where)
                outcomes += self._invented(key, more.values, causes)
                cells.unknown.extend(more.unknown)
            if (chosen := self._names.of(key.form, key.year).chosen) is not None:
                outcomes = [outcome for outcome in outcomes if outcome.pattern in chosen]
            form = document.form if document else None
            scored.append(
                ScoredDocument(
                    key=key,
                    outcomes=outcomes,
                    predicted=document is not None,
                    sealed=key.split == self._sealed,
                    given_form=form,
                    form_correct=_is_form(form, key),
                    unknown=cells.unknown,
                    matched=cells.matched,
                    unreadable=unreadable,
                )
            )
        return scored

    def _assign(
        self, file: Sequence[Key]
    ) -> tuple[dict[str, tuple[str, GivenDocument]], dict[str, list[tuple[str, GivenDocument]]]]:
        """By key id: the predicted document paired with it, and any surplus ones most like it."""
        given: dict[str, tuple[str, GivenDocument]] = {}
        whole: Prediction | None = None
        for name in dict.fromkeys([*(key.id for key in file), bare_id(file[0].path)]):
            if (prediction := self._predictions.get(name)) is None:
                continue
            if prediction.answered:
                raise InputError(
                    f'{prediction.where}, gives an "answer" for a document. Give its "fields".'
                )
            if not prediction.is_list and any(key.id == name for key in file):
                given[name] = prediction.where, prediction.documents[0]
            elif whole is None:
                whole = prediction
            else:
                raise _twice(prediction.where, whole.where)
        if whole is None or not whole.documents:
            return given, {}
        if given:
            raise _twice(whole.where, next(iter(given.values()))[0])
        if len(whole.documents) > MAX_DOCUMENTS:
            raise InputError(f"{whole.where}, lists over {MAX_DOCUMENTS:,} documents. Mend it.")
        likeness = [self._likeness(key, whole) for key in file]
        pairs = {theirs: ours for ours, theirs in best_pairs(likeness)}
        extras: dict[str, list[tuple[str, GivenDocument]]] = {}
        for number, document in enumerate(whole.documents):
            if number in pairs:
                given[file[pairs[number]].id] = whole.where, document
            else:
                column = [row[number] for row in likeness]
                closest = file[column.index(max(column))]
                extras.setdefault(closest.id, []).append((whole.where, document))
        return given, extras

    def _likeness(self, key: Key, prediction: Prediction) -> list[float]:
        names = self._names.of(key.form, key.year)
        expected = contents({name: field.value for name, field in key.fields.items()}, names.types)
        scores = []
        for document in prediction.documents:
            cells = names.cells(document.fields, prediction.where, key)
            given = contents(cells.values, names.types)
            shared = (given & expected).total()
            # Shared values decide. A tie, as between an original and its correction, goes to the
            # one with fewer other values and the right form.
            closeness = shared / ((given | expected).total() + 1)
            scores.append(shared + (closeness + bool(_is_form(document.form, key))) / 4)
        return scores

    def _cells(self, key: Key, document: GivenDocument | None, where: str) -> Cells:
        """The prediction under the key's names, with its rows in the key's order."""
        names = self._names.of(key.form, key.year)
        cells = names.cells(document.fields if document else {}, where, key)
        moves = renumbered(key, cells.values, names.types, where)
        if not moves:
            return cells
        values = {name: value for name, value in cells.values.items() if name not in moves}
        places = {name: place for name, place in cells.places.items() if name not in moves}
        values |= {new: cells.values[old] for old, new in moves.items()}
        places |= {new: cells.places[old] for old, new in moves.items() if old in cells.places}
        return cells._replace(values=values, places=places)

    def _outcomes(self, key: Key, cells: Cells, causes: CauseFinder) -> tuple[list[Outcome], int]:
        outcomes, unreadable = [], 0
        unmatched, places = cells.values, cells.places
        for name, field in key.fields.items():
            given, expected = unmatched.pop(name, None), field.value
            if field.unreadable:
                unreadable += 1
                continue
            outcome = Outcome(name, split_row(name)[0], "missed" if expected else "blank", expected)
            outcomes.append(outcome)
            if given is None:
                continue
            if expected and (how := match(field, given)):
                outcome.status, outcome.match = "correct", how
            elif is_empty(field.type, given):
                continue
            else:
                outcome.status = "wrong" if expected else "invented"
                own = field if expected else None
                outcome.cause, outcome.source = causes.explain(name, field.type, own, given)
            outcome.given = given if type(given) is str else as_written(given)
            if expected and name in places:
                outcome.located = is_located(self._corpus, key, name, places[name])
        return outcomes + self._invented(key, unmatched, causes), unreadable

    def _invented(
        self, key: Key, values: Mapping[str, object], causes: CauseFinder
    ) -> list[Outcome]:
        outcomes = []
        for name, given in values.items():
            pattern = split_row(name)[0]
            kind = self._names.of(key.form, key.year).types[pattern]
            if not is_empty(kind, given):
                outcome = Outcome(name, pattern, "invented", None, as_written(given), extra=True)
                outcome.cause, outcome.source = causes.explain(name, kind, None, given)
                outcomes.append(outcome)
        return outcomes


def _twice(where: str, other: str) -> InputError:
    return InputError(f"{where}, predicts the same file as {other}. Remove one of them.")
