"""Whether the right value is the one that a reply puts forward, where the wording shows that."""

from collections.abc import Iterable

from generator.scoring.answers import hedges
from generator.scoring.answers.bare_values import Verdict
from generator.scoring.answers.cues import says
from generator.scoring.answers.doubts import is_in_doubt
from generator.scoring.answers.figures import Finder, figures_in
from generator.scoring.answers.mentions import Expected, Mention, Reading, Standing, reading_of
from generator.scoring.answers.sentences import (
    after_retraction,
    declared,
)
from generator.scoring.answers.subject import Subject


def value_verdict(
    sentences: list[str], find: Finder, expected: Expected, subject: Subject
) -> Verdict:
    """For an amount, a date, a code or a document: whatever `find` finds."""

    def read(part: list[str]) -> Reading:
        return reading_of(part, figures_in(part, find, subject), expected, subject)

    reply = read(sentences)
    if not reply.holds_right:
        return _fault(reply, reply.mentions)
    if (rest := after_retraction(sentences)) is not None:
        reply = read(rest)
        if not reply.holds_right:
            is_replaced = any(rival.is_asserted for rival in reply.rivals)
            return _fault(reply, reply.rivals) if is_replaced else "unsure"
    if (rest := declared(reply.sentences)) and (verdict := _as_declared(read(rest), find)):
        return verdict
    return _verdict(reply, find)


def _fault(reply: Reading, asserted: Iterable[Mention]) -> Verdict:
    is_old = any(mention.figure.value in reply.expected.versions for mention in asserted)
    return "superseded" if is_old else "wrong-value"


def _as_declared(reply: Reading, find: Finder) -> Verdict | None:
    """By what follows "Answer:". None if that gives no value."""
    if not reply.mentions or reply.mentions[0].figure.sentence:
        return "refused" if says(reply.sentences[0], "refuses", "undecided") else None
    first = reply.mentions[0]
    if not reply.holds_right:
        return _fault(reply, [first]) if first.is_live and first.is_asserted else None
    if not first.figure.is_bare or first.figure.is_term or first.figure.is_denied:
        return _verdict(reply, find)
    if hedges.is_hedged(reply):
        return "several-values"
    if first.is_right:
        return "unsure" if any(claim.figure.is_a_turn for claim in reply.claims) else "correct"
    is_beside = any(m.is_right and not m.figure.sentence for m in reply.mentions)
    return _verdict(reply, find) if is_beside or not first.is_live else _fault(reply, [first])


def _verdict(reply: Reading, find: Finder) -> Verdict:
    if hedges.is_hedged(reply):
        return "several-values"
    if not reply.rights:
        return _when_set_aside(reply)
    if verdict := hedges.as_a_dump(reply):
        return verdict
    if rival := _overruling(reply):
        return _fault(reply, [rival])
    return "unsure" if is_in_doubt(reply, find) else "correct"


def _when_set_aside(reply: Reading) -> Verdict:
    """The right value is there, but is denied or is said of something else."""
    rights = [mention for mention in reply.mentions if mention.is_right]
    standings = {mention.standing for mention in rights}
    if standings == {Standing.DENIED}:
        return _fault(reply, reply.rivals)
    # "$176,100 (the yearly maximum)" may open with its answer, whatever it then calls it.
    first, is_right, standing = reply.mentions[0]
    opens_with_it = is_right and standing is Standing.ASIDE and first.is_bare and not first.is_term
    if (opens_with_it and not reply.bold) or any(m.figure.is_supposed for m in rights):
        return "unsure"
    is_replaced = (
        (reply.opening in reply.rivals and reply.mentions[0].is_asserted)
        or (reply.rivals and standings == {Standing.OUTDATED})
        or any(claim.figure.topic.is_asked or claim.figure.is_result for claim in reply.claims)
    )
    return _fault(reply, reply.rivals) if is_replaced else "unsure"


def _overruling(reply: Reading) -> Mention | None:
    """Another value that is plainly the answer, while nothing says that the right one is."""
    if reply.is_claimed or reply.expected.right in reply.bold or reply.opening in reply.rights:
        return None
    rights = [mention.figure for mention in reply.rights]
    if any(right.follows_contrast or right.version or right.topic.asked for right in rights):
        return None
    for end in (reply.mentions[0], reply.mentions[-1]):
        is_named = end in reply.claims and (end.figure.topic.is_asked or end.figure.is_result)
        if is_named and end.figure.sentence != rights[0].sentence:
            return end
    return None
