"""What a statement such as "it did not change" or "they match" answers to a yes-or-no question."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.scoring.answers.amounts import count_amounts
from generator.scoring.answers.comparisons import Sides, said_to_have_more
from generator.scoring.answers.cues import cue, listed_stems, says, stems
from generator.scoring.answers.sentences import clauses_of, tokens
from generator.scoring.answers.subject import YEAR, Subject

_UP, _DOWN = ("rose", "more"), ("fell", "less")
_MOVED = ("different", *_UP, *_DOWN)
# By the first of these cues that the question has: the cues that mean yes, and those that mean no.
_MEANINGS = {
    "ticked": (("ticked",), ("unticked",)),
    "unexplained": (("unexplained",), ("explained",)),
    **dict.fromkeys(_UP, (_UP, (*_DOWN, "same"))),
    **dict.fromkeys(_DOWN, (_DOWN, (*_UP, "same"))),
    "different": (_MOVED, ("same",)),
    "same": (("same",), _MOVED),
    "explained": (("explained",), ("unexplained",)),
}
_BY_KIND = {"changed": "different", "comparison": "more"}  # where the wording has no cue
_ELLIPSIS = re.compile(r"^but not |\b(?:did|has|was|were)(?: not|n't)?\W{0,3}$")
_BEFORE_A_REASON = re.compile(r": (?=[\w']+ \w)")
_LABELS_A_WORD = re.compile(r": \W{0,3}(?:yes|no|true|false)\W*$", re.IGNORECASE)
_NOT_AT_ALL = re.compile(r"\W*(?:none|nothing)\b", re.IGNORECASE)


class Vote(NamedTuple):
    says_yes: bool
    is_on_topic: bool
    is_turn: bool  # after a "but" or a "so"


def asked_relation(subject: Subject) -> str | None:
    if says(subject.text, "asks_if_all_is_well"):
        return "explained"
    # "$2,000 or more" and "less the withdrawals" compare nothing.
    absent = () if " than " in subject.text else ("more", "less")
    fitting = (name for name in _MEANINGS if name not in absent and says(subject.text, name))
    return next(fitting, _BY_KIND.get(subject.question.kind))


def opens_a_turn(clause: str) -> bool:
    return says(clause[:12], "contrast", "concludes")


def meaning_of(clause: str, relation: str | None) -> bool | None:
    if relation is None:
        return None
    yes, no = (cue(*names).search(clause) for names in _MEANINGS[relation])
    word = yes or no
    if word is None or (yes and no):
        return None
    if not says(clause[: word.start()], "negation") and not _NOT_AT_ALL.match(clause, word.end()):
        return bool(yes)
    # What did not rise may have fallen, or stayed as it was.
    is_open = bool(no) if relation in _UP + _DOWN else says(word[0], *_UP, *_DOWN)
    return None if is_open else not yes


def statements(sentences: list[str], subject: Subject) -> Iterator[Vote]:
    """A vote for each clause that states the relation, or its opposite, of the thing asked."""
    relation, asked = asked_relation(subject), tokens(subject.text)
    sides = _sides(relation, subject)
    for sentence in sentences:
        if _is_made_of_the_question(sentence, asked):
            continue
        names_a_side = sides and any(side in sentence for side in sides)
        if sides and names_a_side and says(sentence, "more", "less"):
            for side in said_to_have_more(sentence, sides, subject):
                yield Vote(side == sides[0], is_on_topic=True, is_turn=False)
        elif not (sides and subject.has_nickname(sentence)):
            yield from _stated(sentence, relation, subject)


def _stated(sentence: str, relation: str | None, subject: Subject) -> Iterator[Vote]:
    is_other, verb = False, cue("different").search(sentence)
    for clause in clauses_of(_BEFORE_A_REASON.split(sentence)):
        topic, is_turn = subject.topic(clause), opens_a_turn(clause)
        is_other = topic.is_other or (is_other and topic.is_silent and not is_turn)
        is_idle = says(clause, "supposes", "whether", "doubts") or _LABELS_A_WORD.search(clause)
        if is_other or is_idle:
            continue
        # "The wages changed, but not the tax", or "but the tax did".
        is_elided = (is_turn or topic.is_asked) and _ELLIPSIS.search(clause)
        whole = f"{clause} {verb[0]}" if verb and is_elided else clause
        unknown = stems(cue(*_MEANINGS, "unticked", "negation", "refuses").sub("", clause))
        is_relevant = topic.is_asked or unknown <= listed_stems("refusal") or count_amounts(clause)
        if is_relevant and (meaning := meaning_of(whole, relation)) is not None:
            yield Vote(meaning, topic.is_asked, is_turn)


def _is_made_of_the_question(sentence: str, asked: list[str]) -> bool:
    """Its words in its order assert nothing, nor do keywords such as "wages change 2025"."""
    said, rest = tokens(sentence), iter(asked)
    if len(said) < 3:
        return False
    relation = cue(*_MEANINGS).search(sentence)
    has_its_word = relation is not None and relation[0].lower() in asked
    has_grammar = says(sentence, "grammar", "negation") or ":" in sentence
    is_keywords = has_its_word and not has_grammar and not count_amounts(sentence)
    return is_keywords or all(word in rest for word in said)


def _sides(relation: str | None, subject: Subject) -> Sides | None:
    """What is compared, if issuers or years are. Yes means that the first has more."""
    if relation not in _UP + _DOWN:
        return None
    signs = [subject.parties.sign(name) for name in subject.question.basis.issuers]
    years = list(dict.fromkeys(YEAR.findall(subject.text)))
    if len(signs) == 2 and all(signs):
        first, second = sorted(signs, key=subject.text.find)
    elif len(years) == 2:
        first, second = sorted(years, reverse=True) if relation in ("rose", "fell") else years
    else:
        return None
    return (first, second) if relation in _UP else (second, first)
