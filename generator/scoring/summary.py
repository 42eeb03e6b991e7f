"""`score`: one pass over the outcomes, into a report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Unpack

from generator.core.errors import InputError
from generator.scoring.findings import Findings, run_of
from generator.scoring.gates import Floors, floor_gates, invention_gate, read_floors
from generator.scoring.inputs.predictions import Location, Source
from generator.scoring.ledger import Ledger
from generator.scoring.results import (
    Details,
    Estimate,
    Headline,
    HouseholdsNeeded,
    Report,
    StratumScore,
)
from generator.scoring.scorer import Scorer, Selection
from generator.scoring.statistics.calibration import DEFAULT_ERROR_RATE
from generator.scoring.statistics.households import DEFAULT_MARGIN, households_needed
from generator.scoring.statistics.intervals import Method, clustered, read_method, unpaired, z_score
from generator.scoring.statistics.tallies import StratumTally, share, total
from generator.store.answer_keys import Unwritten
from generator.store.folder import CorpusFolder

MAX_LISTED = 1000
_WORTH_SPREADING = 1.5  # documents a household; with fewer, --per-household 1 gains little


def _households_note(found: HouseholdsNeeded | None, documents: int) -> Iterator[str]:
    if found is None:
        return
    have = f"{found.households:,} here"
    if round(found.effective) < found.households:
        have += f", which count as {found.effective:,.0f} since their sizes differ"
    aim = f"prove {found.target:.1%}, {DEFAULT_MARGIN * 100:g} points below it"
    if found.is_floor:
        aim = f"prove the floor of {found.target * 100:g}%"
    spread = "build with --per-household 1 (per_household in a recipe)"
    if documents < _WORTH_SPREADING * found.households:
        advice = "Raise --count"
    elif documents < found.needed:
        advice = f"Raise --count, and {spread}"
    else:
        advice = f"For as many documents from more households, {spread}"
    yield (
        f"The number of households is what widens the interval: {have}. At this accuracy, about "
        f"{found.needed:,} like them would {aim}. {advice}."
    )


def _sealed_review_note(strata: Mapping[str, StratumScore]) -> Iterator[str]:
    if any(each.calibration and not each.calibration.bins for each in strata.values()):
        yield "No threshold for review is chosen on the test split. Score another split with it."


def _gap(strata: Mapping[str, StratumScore]) -> Estimate | None:
    if len(strata) < 2:
        return None
    usual, hard = strata["random"].fields, strata["hard"].fields
    if usual.accuracy is None or hard.accuracy is None:
        return None
    interval = unpaired(usual.accuracy, usual.interval, hard.accuracy, hard.interval)
    return Estimate(usual.accuracy - hard.accuracy, interval)


def summarise(
    scorer: Scorer,
    *,
    fail_under: Floors = None,
    max_invented: int = 0,
    mix: Mapping[str, float] | None = None,
    confidence: float = 0.95,
    interval: Method = "wilson",
    max_failures: int = MAX_LISTED,
    error_rate: float = DEFAULT_ERROR_RATE,
    details: bool = True,
) -> Report:
    """`interval` is the method for single fields. The report lists up to `max_failures`.

    `error_rate` is the share of the documents that skip review which may be wrong.
    `details` keeps every failure for `html_report`.
    """
    z_score(confidence)
    interval = read_method(interval)
    if min(max_invented, max_failures) < 0:
        raise InputError("--max-invented and --max-failures must be 0 or more.")
    if not 0 <= error_rate < 1:
        raise InputError("--error-rate must be from 0 to below 100%, such as 0.02 or 2%.")
    kept = Details(Ledger(), Ledger(), []) if details else None
    floors, found = read_floors(fail_under), Findings(max_failures, scorer.predictions.errors, kept)
    tallies: dict[str, StratumTally] = defaultdict(lambda: StratumTally(confidence, interval))
    for number, household in enumerate(scorer.households()):
        for document in household.documents:
            counts = tallies[document.key.stratum].add_document(number, document)
            found.add_document(document, counts.correct == counts.scored)
        for name, tally in tallies.items():
            tally.add_fields(each for each in household.documents if each.key.stratum == name)
        for answer in household.answers:
            tallies[answer.question.stratum].add_answer(number, answer)
            found.add_answer(answer)
    strata = {name: tallies[name].score(error_rate) for name in sorted(tallies, reverse=True)}
    main, first = next(iter(strata.items()))
    trials, shares = tallies[main].weighted(mix) if mix else (tallies[main].field_trials(), None)
    accuracy = share(*trials.sums())
    headline = Headline(main, accuracy, clustered(trials.clusters, confidence), shares)
    tried = first.fields.scored
    if found.attempted == {"questions"}:
        trials, tried = tallies[main].question_trials(), first.questions.total
    floor = floors.get(main, floors.get(""))
    needed = households_needed(trials.clusters, tried, floor, confidence)
    gates = [invention_gate(found.nowhere, max_invented)]
    gates += floor_gates(floors, strata, headline, found.attempted)
    failures = [each for rank in found.fields for each in rank][:max_failures]
    answers = [each for rank in found.answers for each in rank][:max_failures]
    names = found.names.seen(scorer.names, with_sealed=True)
    report = Report(
        corpus_id=scorer.corpus.corpus_id,
        passed=all(gate.passed for gate in gates),
        headline=headline,
        households_needed=needed,
        gates=gates,
        confidence=confidence,
        selection={"splits": scorer.splits, "forms": scorer.forms, "fields": scorer.fields},
        coverage=found.coverage,
        fields=total(stratum.fields for stratum in strata.values()),
        questions=found.question_counts(),
        strata=strata,
        gap=_gap(strata),
        nowhere=found.nowhere,
        causes=dict(found.causes.most_common()),
        reasons=dict(found.reasons.most_common()),
        unknown_fields=names.unknown,
        matched_names=names.matched,
        not_offered=found.fields_not_offered(),
        run=run_of(scorer.predictions, found.sealed_ids),
        notes=[
            *found.notes(names),
            *scorer.notes(),
            *_sealed_review_note(strata),
            *_households_note(needed, first.fields.documents),
        ],
        failures=failures,
        failures_left_out=found.failed_fields - len(failures),
        split_failures=found.splits,
        split_failures_left_out=found.failed_splits - len(found.splits),
        answer_failures=answers,
        answer_failures_left_out=found.failed_answers - len(answers),
        unsure_answers=found.unsure,
        unsure_answers_left_out=found.unsealed_unsure - len(found.unsure),
    )
    if kept:
        kept.names.append(found.names.seen(scorer.names, with_sealed=False))
    report.details = kept
    return report


def score(
    corpus: CorpusFolder | Unwritten | Location,
    predictions: Source,
    *,
    fail_under: Floors = None,
    max_invented: int = 0,
    mix: Mapping[str, float] | None = None,
    confidence: float = 0.95,
    interval: Method = "wilson",
    max_failures: int = MAX_LISTED,
    error_rate: float = DEFAULT_ERROR_RATE,
    details: bool = True,
    **selection: Unpack[Selection],
) -> Report:
    """Score files or records against a corpus. A failed gate is `passed=False`, not an error."""
    return summarise(
        Scorer(corpus, predictions, **selection),
        fail_under=fail_under,
        max_invented=max_invented,
        mix=mix,
        confidence=confidence,
        interval=interval,
        max_failures=max_failures,
        error_rate=error_rate,
        details=details,
    )
