"""What became of a pipeline's field names: which were matched to ours, and which are unknown."""

from collections import Counter

from generator.scoring.fields.names import Names
from generator.scoring.outcomes import NameMatch, ScoredDocument
from generator.scoring.results import MatchedName, NamesSeen, UnknownName

MAX_UNKNOWN_NAMES = 1000
_MAX_MATCHED_NAMES = 5000


class NameTally:
    def __init__(self) -> None:
        # Each is counted by form, and by whether its document is sealed.
        self._unknown: Counter[tuple[str, str, bool]] = Counter()
        self._matched: Counter[tuple[str, NameMatch, bool]] = Counter()

    def add(self, document: ScoredDocument) -> None:
        form, sealed = document.key.form, document.sealed
        for name in document.unknown:
            self._unknown[form, name, sealed] += 1
        for pair in document.matched:
            self._matched[form, pair, sealed] += 1

    def seen(self, names: Names, *, with_sealed: bool) -> NamesSeen:
        """A pipeline may use a page's text as a name, so a file to share leaves out the sealed."""
        unknown: Counter[tuple[str, str]] = Counter()
        matched: Counter[tuple[str, NameMatch]] = Counter()
        for (form, name, sealed), count in self._unknown.items():
            unknown[form, name] += count if with_sealed or not sealed else 0
        for (form, pair, sealed), count in self._matched.items():
            matched[form, pair] += count if with_sealed or not sealed else 0
        shown_unknown, shown_matched = +unknown, +matched  # without the counts of zero
        return NamesSeen(
            matched=[
                MatchedName(form, *pair, count)
                for (form, pair), count in sorted(shown_matched.most_common(_MAX_MATCHED_NAMES))
            ],
            unknown=[
                UnknownName(form, name, count, names.nearest(form, name))
                for (form, name), count in shown_unknown.most_common(MAX_UNKNOWN_NAMES)
            ],
            more_unknown=max(0, len(shown_unknown) - MAX_UNKNOWN_NAMES),
            sealed_matched=len({m.name for _, m in matched} - {m.name for _, m in shown_matched}),
            sealed_unknown=len({n for _, n in unknown} - {n for _, n in shown_unknown}),
        )
