"""Which of two issuers or years a reply says has more."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

from generator.scoring.answers.bare_values import Verdict
from generator.scoring.answers.cues import cue, says, stems
from generator.scoring.answers.parties import SIGNS
from generator.scoring.answers.sentences import (
    CLAUSE_END,
    after_retraction,
    any_says,
    declared,
    tokens,
    turns_in,
)
from generator.scoring.answers.subject import FORM, Subject

Sides: TypeAlias = tuple[str, str]  # each is a party's sign or a year

_REACH = 200  # characters that are read on each side of a word such as "higher"
_ECHOED_PAIRS = 4  # of words that stand side by side in the question
_BEFORE_A_FOIL = re.compile(
    r"\b(?:not|vs|versus|against|than|over|above|below|compared|ahead of|behind|instead|beats|tops"
    rf"|exceeds|trails|unlike)\b(?:[^,;:{SIGNS}]|,\d){{0,45}}$",
    re.IGNORECASE,
)
_POINTS_AT = re.compile(r"(?:\bis|\bwas|:|\bfrom|\bin|\bat) \W{0,3}$")
_OF_A_CORRECTION = re.compile(r" (?:correction|change|increase|than (?:the |its )?(?:orig|before))")
_BEFORE_A_LAST_WORD = re.compile(r"(?:\bso|\bbut|[;,] it's|[;,] it is) (?=\S{1,9}$)")
_ENDS_THE_ANSWER = re.compile(r"(?:'s)?(?: does| did| is| has)?[*. ]*(?:$|[,(–—]|- )")
_GIVES_THE_FIGURES = re.compile(r"[*, ]*(?:by|with|at) ")


def said_to_have_more(sentence: str, sides: Sides, subject: Subject) -> Iterator[str]:
    """A side for each comparison that is about the thing asked."""
    for word in cue("more", "less").finditer(sentence):
        before = sentence[max(0, word.start() - _REACH) : word.start()]
        after = sentence[word.end() : word.end() + _REACH]
        clause, rest = CLAUSE_END.split(before)[-1], CLAUSE_END.split(after)[0]
        about = subject.topic(clause + word[0] + rest)
        is_other = about.is_other and (about.elsewhere or not about.asked or len(about.other) > 1)
        if is_other or _OF_A_CORRECTION.match(after) or says(clause, "supposes", "whether"):
            continue
        if side := _compared(before, word[0], after, sides):
            has_more = says(word[0], "more") != says(clause, "negation")
            yield side if has_more else _other(side, sides)


def _compared(before: str, word: str, after: str, sides: Sides) -> str | None:
    """The side that the comparison is said of. A foil is what it is compared with."""
    if says(before[-30:], "ordinal"):
        return None
    text, at = before + word + after, len(before)
    named = list(re.finditer("|".join(sides), text))
    foils = [name for name in named if _is_a_foil(text[: name.start()])]
    earlier = [name[0] for name in named if name.start() < at and name not in foils]
    later = [name for name in named if name.start() > at and name not in foils]
    for name in later:  # as in "the larger of A and B is A", or "higher in 2025"
        lead = text[at : name.start()]
        if _POINTS_AT.search(lead) and not CLAUSE_END.search(lead):
            return name[0]
    if earlier or later:
        return earlier[-1] if earlier else later[0][0]
    return _other(foils[0][0], sides) if foils else None


def _is_a_foil(before: str) -> bool:
    return _BEFORE_A_FOIL.search(before[-70:]) is not None


def _other(side: str, sides: Sides) -> str:
    return sides[1] if side == sides[0] else sides[0]


def choice_verdict(sentences: list[str], sides: Sides, subject: Subject) -> Verdict:
    """For a question of which. The first of `sides` is the right one."""
    text = " ".join(sentences)
    has_nickname = subject.has_nickname(text)
    if not any(side in text for side in sides):
        return "unsure" if has_nickname or says(text, "ordinal") else "wrong-value"
    sentences = after_retraction(sentences) or sentences
    answer = declared(sentences) or []
    named = _named_alone(answer[0], sides) if answer else None
    chosen = {named} if named else _chosen(answer, sides, subject)
    if not chosen and any_says(sentences, "undecided"):
        return "refused"
    chosen = chosen or _chosen(sentences, sides, subject)
    if has_nickname and not named and not all(side in text for side in sides):
        return "unsure"
    if len(chosen) == 1 and not named and _turns_to_the_other(sentences, sides, chosen, subject):
        return "unsure"
    if len(chosen) == 1:
        return "correct" if sides[0] in chosen else "wrong-value"
    if not chosen and says(sentences[0], "refuses"):
        return "refused"
    only_names_them = not (stems(text) - subject.words or "$" in text or says(text, "negation"))
    return "several-values" if only_names_them and not chosen else "unsure"


def _turns_to_the_other(
    sentences: list[str], sides: Sides, chosen: set[str], subject: Subject
) -> bool:
    """Whether a "but" leads to the side that lost, in words that do not say that it lost."""
    [lost] = set(sides) - chosen
    return any(
        lost in turn and not any(said_to_have_more(turn, sides, subject))
        for turn in turns_in(sentences)
    )


def _chosen(sentences: list[str], sides: Sides, subject: Subject) -> set[str]:
    """Each side that some sentence gives as the answer."""
    wants_less = says(subject.text, "less") and not says(subject.text, "more")
    greater = {side for each in sentences for side in said_to_have_more(each, sides, subject)}
    chosen = {_other(side, sides) if wants_less else side for side in greater}
    ends = (_BEFORE_A_LAST_WORD.split(sentence)[-1] for sentence in sentences)
    chosen |= set(filter(None, (_named_alone(end, sides) for end in ends)))
    named = [side for side in sides if any(side in sentence for sentence in sentences)]
    if chosen or len(named) != 1 or named[0] not in sentences[0]:
        return chosen
    # An echo that starts in the middle of one name holds only the other.
    asked = set(pairwise(tokens(subject.text)))
    is_echo = len(asked.intersection(pairwise(tokens(sentences[0])))) >= _ECHOED_PAIRS
    # Any word but the question's may say that it lost.
    is_plain = not stems(FORM.sub("", sentences[0])) - subject.words
    is_loose = is_echo or says(sentences[0], "negation", "refuses", "only", "contrast")
    return set(named) if is_plain and not is_loose else set()


def _named_alone(sentence: str, sides: Sides) -> str | None:
    """The side that a sentence such as "It is A, with $5 against B's $4" gives as the answer."""
    name = re.search("|".join(sides), sentence)
    if name is None or sentence.startswith("- "):
        return None
    before, after = sentence[: name.start()], sentence[name.end() :]
    if stems(before) or says(before, "negation", "between", "less") or says(after, "less"):
        return None
    if _GIVES_THE_FIGURES.match(after):
        return name[0]
    lead, other, _ = after.partition(_other(name[0], sides))
    return name[0] if _ENDS_THE_ANSWER.match(after) and (not other or _is_a_foil(lead)) else None
