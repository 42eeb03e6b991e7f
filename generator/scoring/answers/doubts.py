"""Grounds for not calling a reply right, although it puts the right value forward.

Each goes by the reply's shape, so that wording which the rules do not know leads to "unsure".
"""

import re

from generator.scoring.answers.cues import cue, listed_stems, says, stems
from generator.scoring.answers.figures import Figure, Finder, Version
from generator.scoring.answers.mentions import Mention, Reading, Standing
from generator.scoring.answers.sentences import CLAUSE_END, clauses_of

_PREDICATE = re.compile(r"(?:\b(?:is|was|were|are|belongs|came|comes)\b|'s)(.*)")
_OR = re.compile(r"\bor\b")
_FACTORS = (2, 3, 4, 12, 24, 26, 52)  # copies of a form, and periods in a year


def is_in_doubt(reply: Reading, find: Finder) -> bool:
    if reply.is_only_bold:
        is_weak = any(claim.figure.is_a_turn for claim in reply.claims)
    else:
        doubts = (_is_contested, _is_worked_on, _is_called_something_else, _is_only_mentioned)
        is_weak = any(doubt(reply) for doubt in doubts)
    is_supposed = all(mention.figure.is_supposed for mention in reply.rights)
    return is_weak or is_supposed or _has_a_loose_turn(reply, find)


def _after_the_right(reply: Reading) -> list[Mention]:
    last = reply.mentions.index(reply.rights[-1])
    return [mention for mention in reply.mentions[last + 1 :] if not mention.is_right]


def _is_contested(reply: Reading) -> bool:
    """Whether another value is emphasised, or is left unexplained."""
    if any(rival.figure.is_bold for rival in reply.rivals):
        return True
    if reply.rights[-1].standing is Standing.CONCLUDED or _ends_the_working(reply):
        # A reply that opens with one answer and ends on another may mean either.
        first = reply.mentions[0]
        is_firm = first in reply.claims or not reply.rights[-1].figure.is_concluded
        has_two = first == reply.opening and first.is_asserted and not first.is_right and is_firm
        return has_two or any(mention.is_live for mention in _after_the_right(reply))
    left = (rival for rival in reply.rivals if not _is_mended(rival, reply))
    return any(rival in reply.claims or not rival.figure.is_listed for rival in left)


def _is_mended(rival: Mention, reply: Reading) -> bool:
    """As in "$800.00, but that was corrected to $924.90", where the reply ends."""
    last, is_right, standing = reply.mentions[-1]
    is_joined = last.follows_contrast or last.sentence == rival.figure.sentence
    is_wanted = is_right and last.version is not None and standing >= Standing.CLAIMED
    is_old = rival.figure.value in reply.expected.versions and not reply.subject.wants_first_version
    return is_joined and is_wanted and is_old


def _ends_the_working(reply: Reading) -> bool:
    """Whether the reply ends on the right amount, which no document prints."""
    subject, last = reply.subject, reply.mentions[-1]
    is_new = subject.is_worked_out and reply.expected.right not in subject.printed
    return is_new and last in reply.rights and len(stems(last.figure.tail)) < 2


def _is_worked_on(reply: Reading) -> bool:
    """Whether the reply goes on from the right value, by a sum or a turn, to another."""
    sentence = reply.rights[-1].figure.sentence
    for figure, _, standing in _after_the_right(reply):
        if standing is not Standing.ASIDE:
            continue
        is_named = figure.topic.is_other or figure.is_term or says(figure.label, "sets_a_limit")
        is_beside = figure.sentence == sentence
        is_a_second_result = figure.is_result and figure.value not in reply.expected.terms
        if is_beside and (is_a_second_result or _OR.search(figure.gap)):
            return True
        if figure.topic.elsewhere and not is_beside:
            continue
        if figure.is_a_turn and (figure.is_concluded or figure.topic.asked or not is_named):
            return True
        if figure.value in reply.expected.terms or figure.value in reply.subject.printed:
            continue
        if _is_made_from_the_right(figure, reply) or (is_beside and not is_named):
            return True
    return False


def _is_made_from_the_right(figure: Figure, reply: Reading) -> bool:
    """Whether it is the right amount times a round number, or plus or minus one before it."""
    right, value = reply.expected.right, figure.value
    if not isinstance(right, int) or not isinstance(value, int) or not right:
        return False
    earlier = [mention.figure for mention in reply.mentions]
    del earlier[earlier.index(figure) :]
    is_a_sum = any(each.value == abs(value - right) for each in earlier)
    return is_a_sum or any(value == factor * right for factor in _FACTORS)


def _is_called_something_else(reply: Reading) -> bool:
    """As in "$924.90 is a draft" and "it used to be $924.90"."""
    subject, last = reply.subject, reply.rights[-1].figure
    if last.version is Version.EARLIER and not subject.wants_first_version:
        return True
    if last.is_result or last.value == 0:
        return False
    if any(mention.figure.is_result and not mention.is_live for mention in reply.mentions):
        return True
    said = _PREDICATE.search(last.tail)
    is_introduced = subject.topic(CLAUSE_END.split(last.gap)[-1]).asked or len(reply.rights) > 1
    return bool(said and stems(said[1]) and not (subject.topic(said[1]).asked or is_introduced))


def _is_only_mentioned(reply: Reading) -> bool:
    """Whether nothing says that the right value is the thing asked, and something suggests not."""
    if reply.is_claimed or _ends_the_working(reply):
        return False
    subject, figures = reply.subject, [mention.figure for mention in reply.rights]
    # Dates and words for zero are told in freer words than amounts are.
    is_an_amount = subject.question.type == "money" and reply.expected.right != 0
    for figure in figures:
        foreign = figure.topic.other if is_an_amount else figure.topic.other & subject.neighbours
        # "The bank charged him $5" may be about anything.
        verbs = cue("verb").findall(CLAUSE_END.split(figure.gap)[-1])
        is_unknown = is_an_amount and not figure.topic.asked and any(map(stems, verbs))
        if foreign or is_unknown or says(figure.tail, "only"):
            return True
    if subject.words & listed_stems("opposites") and stems(figures[-1].label) - subject.words:
        return True  # an amount owed may be given as a refund
    others = (mention.figure for mention in reply.mentions if not mention.is_right)
    is_unopposed = all(
        other.topic.elsewhere or other.is_term or other.is_denied or other.version is not None
        for other in others
    )
    has_own_words = all(stems(figure.label) - subject.words for figure in figures)
    is_first = reply.mentions[0].is_right and (figures[0].is_bare or not has_own_words)
    return not (is_unopposed or is_first)


def _has_a_loose_turn(reply: Reading, find: Finder) -> bool:
    """Whether a "but" or a "not" may be about the right value, since it is about nothing else."""
    right, subject = reply.expected.right, reply.subject
    if right == 0:  # to which a "not" is an answer
        return False
    start, is_after = reply.rights[-1].figure.sentence, False
    for place, sentence in enumerate(reply.sentences):
        for clause in clauses_of([sentence]):
            values = {found.value for found in find(clause)}
            is_after = is_after or place > start or (place == start and right in values)
            if not says(clause, "negation", "contrast", "is_absent"):
                continue
            topic = subject.topic(clause)
            if values:
                is_loose = values == {right} and says(clause, "negation") and not reply.is_only_bold
            elif subject.wants_gap and says(clause, "different"):
                is_loose = says(clause, "negation")
            elif topic.is_other or says(clause, "corrected_version", "different"):
                is_loose = False
            elif topic.asked and says(clause, "refuses", "is_absent"):
                is_loose = is_after or says(clause, "is_absent") or not reply.is_claimed
            else:
                has_own_words = not topic.asked and stems(clause) and not says(clause, "contrast")
                is_near = is_after and place - start < 2 and not reply.is_only_bold
                is_loose = is_near and not (has_own_words and reply.is_claimed)
            if is_loose:
                return True
    return False
