"""`compare`: two sets of predictions for the same documents, paired field by field."""

from collections import Counter, defaultdict
from typing import Literal, Unpack

from msgspec import Struct, field

from generator.core.values import KeyValue
from generator.scoring.inputs.predictions import Location, Source
from generator.scoring.ledger import Ledger
from generator.scoring.name_tally import NameTally
from generator.scoring.pairs import Pair, answer_pair, changes, field_pairs, unsure_pair
from generator.scoring.results import Detailed, Details
from generator.scoring.scorer import Scorer, Selection
from generator.scoring.statistics.intervals import Interval, outnumbers, paired, z_score
from generator.scoring.statistics.tallies import Trials, share
from generator.scoring.summary import MAX_LISTED
from generator.store.answer_keys import Unwritten
from generator.store.folder import CorpusFolder


class Difference(Struct):
    a: float | None
    b: float | None
    difference: float | None  # B's accuracy less A's
    interval: Interval
    fixed: int  # failed in A and not in B
    broken: int
    # Where either gives a value, how often both give the same one, be it right or wrong.
    # For questions, how often both are right or both are not.
    agreement: float | None
    better_households: int  # where B fixed more than it broke
    worse_households: int
    # Whether B is better or worse: by the interval, or else by a sign test on the households.
    verdict: Literal["better", "worse"] | None
    unsure: int = 0  # questions left out, because a reply of A or B is unsure


class StratumComparison(Struct):
    fields: Difference | None  # None if neither side gave any
    questions: Difference | None


class Change(Struct):
    id: str
    form: str  # or "question"
    field: str  # or the question's kind
    expected: KeyValue
    a: KeyValue
    b: KeyValue


class FieldChanges(Struct):
    form: str
    field: str
    fixed: int = 0
    broken: int = 0


class Comparison(Detailed, kw_only=True):
    corpus_id: str
    confidence: float
    worse: bool  # whether that is some stratum's verdict
    strata: dict[str, StratumComparison]
    sealed: int  # documents that are in `strata` and in nothing below
    by_field: list[FieldChanges]
    fixed: list[Change]
    broken: list[Change]
    not_offered: int = 0  # printed values left out, because a vendor's model does not return them
    notes: list[str] = field(default_factory=list)


class _Paired:
    def __init__(self) -> None:
        self.a, self.b = Trials(), Trials()
        self.fixed = self.broken = self.agreed = self.given = self.unsure = 0
        self._gain: Counter[int] = Counter()  # by household, the fixed less the broken

    def add(self, household: int, pairs: list[Pair]) -> None:
        for trials, sides in ((self.a, [p.a for p in pairs]), (self.b, [p.b for p in pairs])):
            right = sum(side.right for side in sides)
            trials.add(household, right, right + sum(side.failed for side in sides))
        for *_, a, b in pairs:
            if a.failed != b.failed:
                self.fixed += a.failed
                self.broken += b.failed
                self._gain[household] += 1 if a.failed else -1
            if a.says is not None or b.says is not None:
                self.given += 1
                self.agreed += a.says == b.says

    def difference(self, confidence: float) -> Difference:
        a, b = share(*self.a.sums()), share(*self.b.sums())
        interval = paired(self.a.clusters, self.b.clusters, confidence)
        change = None if a is None or b is None else b - a
        better = sum(gain > 0 for gain in self._gain.values())
        worse = sum(gain < 0 for gain in self._gain.values())
        # The interval must allow for households that the sample missed, so with few households it
        # cannot show a small loss, even one in every household. The sign test can.
        verdict: Literal["better", "worse"] | None = None
        if interval.low > 0 or (change and change > 0 and outnumbers(better, worse, confidence)):
            verdict = "better"
        elif interval.high < 0 or (change and change < 0 and outnumbers(worse, better, confidence)):
            verdict = "worse"
        return Difference(
            a=a,
            b=b,
            difference=change,
            interval=interval,
            fixed=self.fixed,
            broken=self.broken,
            agreement=share(self.agreed, self.given),
            better_households=better,
            worse_households=worse,
            verdict=verdict,
            unsure=self.unsure,
        )


def compare(
    corpus: CorpusFolder | Unwritten | Location,
    a: Source,
    b: Source,
    *,
    confidence: float = 0.95,
    max_changes: int = MAX_LISTED,
    details: bool = True,
    **selection: Unpack[Selection],
) -> Comparison:
    """How B differs from A. Each of `fixed` and `broken` lists up to `max_changes`.

    `details` keeps every change for `html_report`.
    """
    z_score(confidence)
    first = Scorer(corpus, a, **selection)
    second = Scorer(corpus, b, **selection)
    tallies: dict[tuple[str, str], _Paired] = defaultdict(_Paired)
    by_field: dict[tuple[str, str], FieldChanges] = {}
    fixed: list[Change] = []
    broken: list[Change] = []
    sealed, not_offered, attempted = 0, 0, set()
    kept, names = Details(Ledger(), Ledger(), []), (NameTally(), NameTally())

    def note_changes(name: str, form: str, pairs: list[Pair]) -> None:
        for pattern, label, expected, x, y in pairs:
            if x.failed != y.failed:
                counts = by_field.setdefault((form, pattern), FieldChanges(form, pattern))
                counts.fixed += x.failed
                counts.broken += y.failed
                if len(listed := fixed if x.failed else broken) < max_changes:
                    listed.append(Change(name, form, label, expected, x.given, y.given))

    for number, (ours, theirs) in enumerate(
        zip(first.households(), second.households(), strict=True)
    ):
        for x, y in zip(ours.documents, theirs.documents, strict=True):
            pairs = field_pairs(first.names, x, y)
            # Two vendors are compared on the fields that both offer.
            if left_out := {o.field: o.expected for o in (*x.not_offered, *y.not_offered)}:
                pairs = [pair for pair in pairs if pair.name not in left_out]
                not_offered += sum(map(bool, left_out.values()))
            tallies[x.key.stratum, "fields"].add(number, pairs)
            if x.predicted or y.predicted:
                attempted.add("fields")
            sealed += x.sealed
            note_changes(x.key.id, x.key.form, [] if x.sealed else pairs)
            if details:
                kept.fields.add(x.key.id, [] if x.sealed else changes(pairs), x.key.path)
                names[0].add(x)
                names[1].add(y)
        for p, q in zip(ours.answers, theirs.answers, strict=True):
            # That a reply could not be settled says nothing of whether it got better or worse.
            is_unsure = "unsure" in (p.status, q.status)
            pairs = [] if is_unsure else [answer_pair(p, q)]
            tallies[p.question.stratum, "questions"].unsure += is_unsure
            tallies[p.question.stratum, "questions"].add(number, pairs)
            if p.status != "missed" or q.status != "missed":
                attempted.add("questions")
            note_changes(p.question.id, "question", [] if p.sealed else pairs)
            if details and not p.sealed:
                kept.answers.add(
                    p.question.id, [unsure_pair(p, q)] if is_unsure else changes(pairs)
                )
    found = {
        view: tally.difference(confidence)
        for view, tally in tallies.items()
        if view[1] in (attempted or ["fields"])
    }
    comparison = Comparison(
        corpus_id=first.corpus.corpus_id,
        confidence=confidence,
        worse=any(each.verdict == "worse" for each in found.values()),
        strata={
            name: StratumComparison(found.get((name, "fields")), found.get((name, "questions")))
            for name in sorted({name for name, _ in tallies}, reverse=True)
        },
        sealed=sealed,
        by_field=sorted(by_field.values(), key=lambda each: (-each.broken, -each.fixed)),
        fixed=fixed,
        broken=broken,
        not_offered=not_offered,
        notes=_notes(first.notes(), second.notes()),
    )
    if details:
        kept.names = [tally.seen(first.names, with_sealed=False) for tally in names]
        comparison.details = kept
    return comparison


def _notes(of_a: list[str], of_b: list[str]) -> list[str]:
    shared = [note for note in of_a if note in of_b]
    sides = (("A", of_a), ("B", of_b))
    return shared + [f"{side}: {n}" for side, notes in sides for n in notes if n not in shared]
