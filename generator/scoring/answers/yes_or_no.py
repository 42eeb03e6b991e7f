"""Judging a reply to a yes-or-no question, by its yes or no and by what it states."""

import re
from collections.abc import Iterator

from generator.scoring.answers.bare_values import Verdict
from generator.scoring.answers.cues import cue, says
from generator.scoring.answers.relations import (
    Vote,
    asked_relation,
    meaning_of,
    opens_a_turn,
    statements,
)
from generator.scoring.answers.sentences import (
    after_retraction,
    any_says,
    clauses_of,
    declared,
    turns_in,
)
from generator.scoring.answers.subject import FORM, Subject

_LEAD_IN = re.compile(r"^(?:\W|\b(?:so|but|and|then|actually|well|therefore|probably)\b)*", re.I)
_SHORT_FORM = re.compile(
    r"(?:it|they|there|he|she|you|i)(?: sure| certainly)? (?:is|are|was|were|did|does|do|has|have)"
    r"(?P<no> not|n't)?(?: one)?|(?P<contracted>it's|they're) not",
    re.IGNORECASE,
)
_RUNS_ON = re.compile(r"(yes)\b|(no) (?:it|its|the|they|both|this|that|there)\b", re.IGNORECASE)


def yes_or_no_verdict(sentences: list[str], subject: Subject) -> Verdict:
    sentences = after_retraction(sentences) or sentences
    answer = (declared(sentences) or [""])[0]
    words = list(_plain_words(sentences, subject))
    said: bool | None
    if not says(answer, "undecided") and (word := next(_plain_words([answer], subject), None)):
        said = word.says_yes
    elif any_says(sentences, "undecided"):
        return "unsure" if words and not says(sentences[0], "undecided") else "refused"
    elif words:
        said = _by_its_word(words, sentences, subject)
    elif all(says(sentence, "whether") for sentence in sentences):
        return "no-answer"
    elif _refuses(sentences, subject):
        may_say_no = asked_relation(subject) == "ticked"  # as in "I found no mark"
        return "unsure" if may_say_no or any(statements(sentences, subject)) else "refused"
    else:
        said = _by_its_statements(sentences, subject)
    if said is None:
        return "unsure"
    return "correct" if said == subject.question.answer else "wrong-value"


def _by_its_word(words: list[Vote], sentences: list[str], subject: Subject) -> bool | None:
    """Its yes or no, unless the rest of the reply speaks against that."""
    said = words[-1].says_yes
    if any(word.says_yes != said for word in words) and not words[-1].is_turn:
        return None
    stated = list(statements(sentences, subject))
    against = [vote for vote in stated if vote.says_yes != said]
    if any(vote.is_on_topic and vote.is_turn for vote in against):
        return None
    opens_with_it = _yes_or_no(next(clauses_of(sentences)), is_opening=True) is not None
    is_contradicted = any(vote.is_on_topic or vote.is_turn or not opens_with_it for vote in against)
    is_withheld = not said and _refuses(sentences, subject)  # "No, I cannot find the form."
    is_backed = len(against) < len(stated)
    denials = (clause for clause in clauses_of(sentences[:1]) if said and says(clause, "negation"))
    is_denied = any(subject.topic(each).asked and _is_unread(each, subject) for each in denials)
    is_loose = is_denied or (not words[-1].is_turn and _has_a_loose_turn(sentences[:2], subject))
    return None if (is_contradicted or is_withheld or is_loose) and not is_backed else said


def _by_its_statements(sentences: list[str], subject: Subject) -> bool | None:
    """None unless they point one way."""
    stated = list(statements(sentences, subject))
    weighty = [vote for vote in stated if vote.is_on_topic or vote.is_turn] or stated
    sides = {vote.says_yes for vote in weighty}
    # Without a yes or no, a "not" that gave no vote may be the answer.
    negated = (each for each in sentences if says(each, "negation"))
    is_loose = any(_is_unread(each, subject) for each in negated)
    is_loose = is_loose or _has_a_loose_turn(sentences, subject)
    return sides.pop() if len(sides) == 1 and not is_loose else None


def _has_a_loose_turn(sentences: list[str], subject: Subject) -> bool:
    """Whether a "but" leads to words that the rules cannot read, and that may be the answer."""
    turns = (turn for turn in turns_in(sentences) if says(turn[:9], "contrast"))
    return any(_is_unread(turn, subject) for turn in turns)


def _is_unread(text: str, subject: Subject) -> bool:
    topic = subject.topic(text)
    return not any(statements([text], subject)) and bool(topic.asked or not topic.is_other)


def _refuses(sentences: list[str], subject: Subject) -> bool:
    """But "I see no difference" and "I cannot find its source" are answers."""
    is_an_answer = says(sentences[0], "different") or asked_relation(subject) == "unexplained"
    return says(sentences[0], "refuses") and not is_an_answer


def _plain_words(sentences: list[str], subject: Subject) -> Iterator[Vote]:
    """Each yes or no that stands alone, or after a label that fits the question."""
    relation = asked_relation(subject)
    for place, clause in enumerate(clauses_of(sentences)):
        label, _, value = clause.partition(":")
        if (said := _yes_or_no(label, is_opening=not place)) is not None:
            yield Vote(said, True, opens_a_turn(clause))
        elif (said := _yes_or_no(value, is_opening=False)) is not None:
            topic, meaning = subject.topic(label), meaning_of(label, relation)
            is_fitting = meaning is not None or topic.is_asked or says(label, "gives_result")
            is_fitting = is_fitting or FORM.search(label) is not None
            if is_fitting and not topic.is_other:
                yield Vote(said if meaning is None else said == meaning, True, opens_a_turn(clause))


def _yes_or_no(clause: str, *, is_opening: bool) -> bool | None:
    text = _LEAD_IN.sub("", clause).rstrip("*.!✅❌ ")
    if cue("yes", "no").fullmatch(text):
        return not cue("no").fullmatch(text)
    if short := _SHORT_FORM.fullmatch(text):
        return not (short["no"] or short["contracted"])
    runs_on = _RUNS_ON.match(text) if is_opening else None
    return bool(runs_on[1]) if runs_on else None
