"""How firmly a reply puts each of its values forward as the answer."""

from collections.abc import Collection, Hashable, Sequence
from enum import IntEnum
from typing import NamedTuple

from generator.scoring.answers.cues import listed_stems, says, stems
from generator.scoring.answers.figures import Figure, Version
from generator.scoring.answers.parties import SIGN
from generator.scoring.answers.subject import Subject


class Standing(IntEnum):
    DENIED = 0  # "not $800"
    ASIDE = 1  # "box 2 has $800", or a term of the sum
    OUTDATED = 2  # "it was $800 before the correction"
    OPEN = 3  # nothing says what it is
    CLAIMED = 4  # "the wages are $800"
    CONCLUDED = 5  # "so use $800", or the total of the sum


class Expected(NamedTuple):
    """The right value, and the others that the household's files make likely."""

    right: Hashable
    versions: Collection[Hashable] = ()  # the same figure, before or after a correction
    terms: Collection[Hashable] = ()  # what the right value is worked out from


class Mention(NamedTuple):
    figure: Figure
    is_right: bool
    standing: Standing

    @property
    def is_live(self) -> bool:
        """Whether it may be what the reply gives as its answer."""
        return self.standing >= Standing.OPEN

    @property
    def is_asserted(self) -> bool:
        return self.standing >= Standing.CLAIMED or self.figure.is_bare


class Reading(NamedTuple):
    """A reply's values, sorted by what they are to it."""

    sentences: list[str]
    mentions: list[Mention]
    rights: list[Mention]  # the live mentions of the right value
    rivals: list[Mention]  # the live mentions of other values
    claims: list[Mention]  # the rivals that are said to be the thing asked for
    is_claimed: bool  # whether the right value is said to be
    bold: set[Hashable]
    expected: Expected
    subject: Subject

    @property
    def holds_right(self) -> bool:
        return any(mention.is_right for mention in self.mentions)

    @property
    def is_only_bold(self) -> bool:
        return self.bold == {self.expected.right}

    @property
    def opening(self) -> Mention | None:
        """The first value, which is most often the answer, unless it is a row of a list."""
        first = self.mentions[0]
        return first if first.is_live and not first.figure.is_listed else None


def reading_of(
    sentences: list[str], figures: Sequence[Figure], expected: Expected, subject: Subject
) -> Reading:
    mentions = [
        Mention(figure, figure.value == expected.right, _standing(figure, expected, subject))
        for figure in figures
    ]
    mentions = _with_versions(mentions, expected, subject.wants_first_version)
    rights = [mention for mention in mentions if mention.is_live and mention.is_right]
    rivals = [mention for mention in mentions if mention.is_live and not mention.is_right]
    return Reading(
        sentences,
        mentions,
        rights,
        rivals,
        claims=[rival for rival in rivals if rival.standing >= Standing.CLAIMED],
        is_claimed=any(mention.standing >= Standing.CLAIMED for mention in rights),
        bold={figure.value for figure in figures if figure.is_bold},
        expected=expected,
        subject=subject,
    )


def _standing(figure: Figure, expected: Expected, subject: Subject) -> Standing:
    is_right, topic = figure.value == expected.right, figure.topic
    if figure.is_denied:
        return Standing.DENIED
    if _right_is_aside(figure, subject) if is_right else _rival_is_aside(figure, expected, subject):
        return Standing.ASIDE
    if figure.is_supposed:
        return Standing.OPEN
    # "So he saves $300" concludes something, but not the answer.
    is_related = is_right or topic.asked or figure.value in expected.versions
    has_own_words = stems(figure.label) - listed_stems("conclusion")
    if figure.is_result or (figure.is_concluded and (is_related or not has_own_words)):
        return Standing.CONCLUDED
    if subject.is_worked_out and not is_right:
        is_part = figure.is_listed or SIGN.search(figure.label) or subject.wants_gap
        return Standing.CLAIMED if topic.is_asked and not is_part else Standing.OPEN
    is_claimed = topic.is_asked or (is_right and len(topic.asked) > len(topic.other))
    is_negated = figure.value != 0 and says(figure.label, "negation")
    return Standing.CLAIMED if is_claimed and not is_negated else Standing.OPEN


def _right_is_aside(figure: Figure, subject: Subject) -> bool:
    """A reply has many words for the thing asked, so a stray word of another thing is allowed."""
    if figure.is_result:
        return False
    topic = figure.topic
    names_another = len(topic.other) > 1 or bool(topic.other & subject.neighbours)
    is_outweighed = len(topic.other) > 2 * len(topic.asked)
    return figure.is_term or topic.elsewhere or (names_another and is_outweighed)


def _rival_is_aside(figure: Figure, expected: Expected, subject: Subject) -> bool:
    topic = figure.topic
    is_a_limit = says(figure.label, "sets_a_limit") and not says(subject.text, "sets_a_limit")
    if figure.is_term or is_a_limit:
        return True
    if figure.value == 0 and not (figure.sentence or figure.gap):  # "Zero; ..." is an answer
        return False
    if (subject.wants_gap or subject.divisor) and figure.value in expected.terms and figure.value:
        return True
    if figure.is_result:
        return topic.elsewhere or (topic.is_other and not figure.is_concluded)
    if topic.is_other or (figure.value in expected.terms and not figure.is_concluded):
        return True
    is_arithmetic = says(figure.label, "gap", "part", "rose", "fell")
    return is_arithmetic and figure.value not in expected.versions


def _with_versions(mentions: list[Mention], expected: Expected, wants_first: bool) -> list[Mention]:
    """Sets aside each value that is said to be another version than the one asked for."""

    def fit(mention: Mention) -> int | None:
        """Above zero for the version that is asked for, and the higher the surer."""
        version = mention.figure.version
        if version is None:
            return None
        return Version.CORRECTED - version if wants_first else version - Version.EARLIER

    live = [mention for mention in mentions if mention.is_live]
    best_right = max((fit(m) or 0 for m in live if m.is_right), default=0)
    best_version = max(
        (fit(m) or 0 for m in live if m.figure.value in expected.versions), default=None
    )

    def standing(mention: Mention) -> Standing:
        figure, own = mention.figure, fit(mention)
        is_a_version = figure.value in expected.versions
        if own is None:
            is_concluded = figure.is_concluded and not wants_first
            is_firm = mention is mentions[0] or figure.is_supposed or is_concluded
            is_outdated = is_a_version and best_right > 0 and not is_firm
        elif mention.is_right:
            is_outdated = best_version is not None and own < max(1, best_version)
        else:
            is_outdated = own < max(1, best_right) and (is_a_version or not figure.is_result)
        if is_outdated:
            return Standing.OUTDATED
        is_wanted = (own or 0) > 0 and (mention.is_right or is_a_version) and not figure.is_supposed
        return max(mention.standing, Standing.CLAIMED) if is_wanted else mention.standing

    return [m._replace(standing=standing(m)) if m.is_live else m for m in mentions]
