"""Whether the right value is the one that a reply puts forward, where the wording shows that."""

from collections.abc import Iterable

from generator.scoring.answers import hedges
from generator.scoring.answers.bare_values import Verdict
from generator.scoring.answers.cues import says, stems
from generator.scoring.answers.figures import Finder, figures_in
from generator.scoring.answers.mentions import Expected, Mention, Reading, Standing, reading_of
from generator.scoring.answers.sentences import (
    after_retraction,
    any_says,
    clauses_of,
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
    if (rest := declared(reply.sentences)) and (verdict := _as_declared(read(rest))):
        return verdict
    return _verdict(reply)


def _fault(reply: Reading, asserted: Iterable[Mention]) -> Verdict:
    is_old = any(mention.figure.value in reply.expected.versions for mention in asserted)
    return "superseded" if is_old else "wrong-value"


def _as_declared(reply: Reading) -> Verdict | None:
    """By what follows "Answer:". None if that gives no value."""
    if not reply.mentions or reply.mentions[0].figure.sentence:
        return "refused" if says(reply.sentences[0], "refuses", "undecided") else None
    first = reply.mentions[0]
    if not reply.holds_right:
        return _fault(reply, [first]) if first.is_live and first.is_asserted else None
    if not first.figure.is_bare or first.figure.is_term or first.figure.is_denied:
        return _verdict(reply)
    if hedges.is_hedged(reply):
        return "several-values"
    if first.is_right:
        return "unsure" if any(claim.figure.is_a_turn for claim in reply.claims) else "correct"
    is_beside = any(m.is_right and not m.figure.sentence for m in reply.mentions)
    return _verdict(reply) if is_beside or not first.is_live else _fault(reply, [first])


def _verdict(reply: Reading) -> Verdict:
    if hedges.is_hedged(reply):
        return "several-values"
    if not reply.rights:
        return _when_set_aside(reply)
    if verdict := hedges.as_a_dump(reply):
        return verdict
    if reply.rivals and (verdict := _against_rivals(reply)) != "correct":
        return verdict
    return "unsure" if _is_disclaimed(reply) or _may_not_be_meant(reply) else "correct"


def _when_set_aside(reply: Reading) -> Verdict:
    """The right value is there, but is denied or is said of something else."""
    first, rights = reply.mentions[0], [m for m in reply.mentions if m.is_right]
    standings = {mention.standing for mention in rights}
    if standings == {Standing.DENIED}:
        return _fault(reply, reply.rivals)
    if any(mention.figure.is_supposed for mention in rights):
        return "unsure"
    is_replaced = (
        first in reply.rivals
        or (reply.rivals and standings == {Standing.OUTDATED})
        or any(claim.figure.topic.is_asked or claim.figure.is_result for claim in reply.claims)
    )
    if is_replaced:
        return _fault(reply, reply.rivals)
    if says(reply.sentences[0], "refuses"):
        return "refused"
    # "$176,100 (the yearly maximum)" opens with its answer, whatever it then calls it.
    figure = first.figure
    opens_with_it = first.is_right and figure.is_bare and not (figure.sentence or figure.is_term)
    is_unopposed = not reply.rivals and not any_says(
        reply.sentences, "refuses", "lacks", "unticked"
    )
    is_short = len(reply.mentions) <= hedges.MAYBE_A_DUMP
    return "correct" if opens_with_it and is_unopposed and is_short else "unsure"


def _against_rivals(reply: Reading) -> Verdict:
    """Both the right value and another may be meant. A conclusion counts most, then the opening."""
    if all(mention.figure.is_supposed for mention in reply.rights):
        return "unsure"
    if verdict := _by_conclusion(reply) or _by_opening_rival(reply):
        return verdict
    if reply.claims:
        is_headline = reply.is_only_bold and reply.opening in reply.rights
        is_overruled = any(claim.figure.is_a_turn for claim in reply.claims)
        return "correct" if is_headline and not is_overruled else "unsure"
    if reply.is_only_bold:
        return "correct"
    is_put_forward = reply.is_claimed or reply.opening in reply.rights
    is_contested = any(_is_a_candidate(rival, reply) for rival in reply.rivals)
    return "correct" if is_put_forward and not is_contested else "unsure"


def _by_conclusion(reply: Reading) -> Verdict | None:
    claimed = [mention for mention in reply.mentions if mention.standing >= Standing.CLAIMED]
    if not claimed or (last := claimed[-1]).standing is not Standing.CONCLUDED:
        return None
    # A reply that opens with one total and ends on another may mean either.
    opening, figure = reply.opening, last.figure
    is_a_second_total = (
        opening is not None
        and opening.figure.is_result
        and opening.is_right != last.is_right
        and opening.figure.value not in reply.expected.terms
        and opening.figure.sentence < figure.sentence
    )
    if last.is_right:
        is_contested = is_a_second_total or any(claim.figure.is_bold for claim in reply.claims)
        return "unsure" if is_contested and not reply.is_only_bold else "correct"
    if reply.expected.right in reply.bold or (is_a_second_total and not figure.topic.asked):
        return None
    is_the_thing = figure.topic.is_asked and not says(figure.label, "total")
    is_the_result = figure.is_result and last is reply.mentions[-1]
    if is_the_result or is_the_thing or figure.value in reply.expected.versions:
        return _fault(reply, [last])
    return None


def _by_opening_rival(reply: Reading) -> Verdict | None:
    opening = reply.opening
    if opening is None or opening.is_right or not opening.is_asserted:
        return None
    is_mended = any(m.figure.follows_contrast or m.figure.version for m in reply.rights)
    is_stressed = reply.bold == {opening.figure.value}
    is_answered = reply.is_claimed or reply.expected.right in reply.bold
    if not is_mended and (is_stressed or not is_answered):
        return _fault(reply, [opening])
    # "It is $800." has given its answer, unless a "but" follows.
    lead = opening.figure.gap.strip("* ")
    is_final = (not lead or lead.endswith(" is")) and not any(
        m.figure.follows_contrast or m.figure.sentence == opening.figure.sentence
        for m in reply.rights
    )
    is_outranked = is_answered and (is_mended or reply.is_only_bold) and not is_final
    return None if is_outranked and opening not in reply.claims else "unsure"


def _is_a_candidate(rival: Mention, reply: Reading) -> bool:
    """Whether a value that nothing explains may be offered as the answer too."""
    figure = rival.figure
    if figure.follows_contrast or says(figure.label, "doubts", "alternative"):
        return True
    if figure.value in reply.expected.versions or figure.is_listed:
        return False
    has_own_words = bool(stems(figure.label))
    if reply.is_claimed:
        return figure.is_bare and not has_own_words
    return not has_own_words or figure.sentence == reply.rights[0].figure.sentence


def _is_disclaimed(reply: Reading) -> bool:
    """Whether the reply also says that it cannot give the thing asked."""
    if reply.expected.right == 0 or any(m.standing is Standing.CONCLUDED for m in reply.rights):
        return False
    if not reply.is_claimed and all(mention.figure.is_qualified for mention in reply.rights):
        return True
    doubts = [
        clause
        for clause in clauses_of(reply.sentences)
        if says(clause, "refuses", "is_absent")
        if not says(clause, "corrected_version", "different", "supposes")
    ]
    if not reply.is_claimed and any_says(doubts, "refuses"):
        return True
    is_of_the_thing = any(reply.subject.topic(clause).is_asked for clause in doubts)
    return (is_of_the_thing or any_says(doubts, "gives_up")) and not reply.is_only_bold


def _may_not_be_meant(reply: Reading) -> bool:
    """Whether the answer may be another value, in words that only seem to set it aside."""
    first = reply.mentions[0]
    if reply.is_claimed or reply.is_only_bold:
        return False
    others = (mention.figure for mention in reply.mentions if not mention.is_right)
    if any(figure.topic.asked and not figure.topic.elsewhere for figure in others) and all(
        stems(mention.figure.label) - reply.subject.words for mention in reply.rights
    ):
        return True
    if first.is_right:
        return False
    if any(says(mention.figure.label, "negation") for mention in reply.rights):
        return True
    figure = first.figure
    is_explained = (
        first.standing is not Standing.ASIDE
        or figure.topic.elsewhere
        or figure.is_term
        or figure.value in reply.expected.terms
        or says(figure.label, "sets_a_limit")
    )
    return not is_explained and not any(m.figure.follows_contrast for m in reply.rights)
