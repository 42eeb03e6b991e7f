"""Finding the amounts in a sentence, in digits or in words, but not its years and box numbers."""

import re
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import NamedTuple

from generator.scoring.answers.cues import cue, says
from generator.scoring.answers.number_words import amounts_in_words
from generator.scoring.answers.sentences import CLAUSE_END
from generator.scoring.answers.subject import Subject
from generator.scoring.spelling import FoundMoney, find_money, read_money

_CAPTION = re.compile(
    r"gains?\W{1,3}(?:or\W{1,3})?loss|loss disallowed|disallowed loss|sale loss", re.I
)
_LOSS_OF = re.compile(r"\b(?:a|net) loss of\W*$", re.IGNORECASE)
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALE = re.compile(rf" ({'|'.join(_SCALES)})\b", re.IGNORECASE)
_STATED = re.compile(
    r"(?:\b(?:is|was|were|it's|shows?|about|around|roughly|approximately|or|by)|[:=])\W*$", re.I
)
_LABEL = re.compile(
    r"\b(?:box(?:es)?|line|page|p|forms?|section|account|ending(?: in)?|no|number|code|id|year)"
    r"\W*$",
    re.IGNORECASE,
)
_NOT_DOLLARS = re.compile(r"\([a-z]\)| (?!dollars?|usd|or\b|and\b|in\b|on\b|for\b)[a-z]", re.I)
_FORM_NUMBERS = frozenset({1040, 1065, 1095, 1098, 1099, 5498, 8949})
_ZERO = re.compile(r"\b(?:zero|nil|zilch|nothing|none|not a (?:cent|penny|dime))\b", re.IGNORECASE)
_NO_AMOUNT = re.compile(
    r"\bno(?= \w)"
    r"|(?:\bnot|n't|\bnever)(?= (?:\w+ )?(?:withh|pa[iy]|charg|receiv|earn|owe|tak|any))",
    re.IGNORECASE,
)
_INVITES_ZERO = re.compile(r"\b0 if there (?:is|are) no")
_NO_SUCH = re.compile(r"\bno(?= (?:\w+ )?(?:such|deposits?)\b)|\b(?:found|see|find) none", re.I)
_NOT_ANY = re.compile(r"(?:n't|not) any\W{0,3}$")


class Found(NamedTuple):
    value: Hashable
    start: int
    end: int


def is_label(text: str, start: int) -> bool:
    """Whether what starts here is the number of a box, a form or the like."""
    return _LABEL.search(text[max(0, start - 14) : start]) is not None


def count_amounts(text: str) -> int:
    return len({found.cents for found in find_money(text) if not found.bare})


class AmountFinder:
    def __init__(self, subject: Subject) -> None:
        self._subject, question = subject, subject.question
        self._right = read_money(question.answer)
        self._versions = {self._right, *map(read_money, question.superseded)}
        self._labels = {found.cents for found in find_money(subject.text) if found.bare}
        self._labels.discard(0)  # as in "Give 0 if there is none"
        self._labels |= {100 * number for number in _FORM_NUMBERS}

    def __call__(self, sentence: str) -> list[Found]:
        found = [
            self._as_worded(sentence, each)
            for each in find_money(sentence)
            if not each.bare or self._is_money(sentence, each)
        ]
        found += [Found(*each) for each in amounts_in_words(sentence)]
        found = [each for each in found if not self._is_rounding(sentence, each)]
        if self._right is not None:
            found += self._zeros(sentence)
        return sorted(found, key=lambda each: each.start)

    def _is_money(self, sentence: str, found: FoundMoney) -> bool:
        """Bare digits may as well be a year, a count, a ZIP code or the number of a form."""
        cents, start, end = abs(found.cents), found.start, found.end
        if sentence[end : end + 8].lower().startswith((" dollar", " usd", " thousan", " million")):
            return True
        if cents in self._labels or is_label(sentence, start):
            return False
        is_alone = not any(map(str.isalpha, sentence[:200]))
        is_stated = is_alone or _STATED.search(sentence[max(0, start - 20) : start]) is not None
        is_count = _NOT_DOLLARS.match(sentence, end) is not None
        if cents == abs(self._right or 0):
            return cents >= 1000_00 or is_stated or not is_count
        if cents == 0:
            return is_stated and not is_count
        if cents < 100_00 or abs(cents // 100 - self._subject.question.basis.year) <= 10:
            return False
        return not is_count and (is_stated or cents // 100 in self._dollars)

    @cached_property
    def _dollars(self) -> set[int]:
        """Each printed amount, cut and rounded to whole dollars."""
        fields = (
            field for key in self._subject.household.values() for field in key.fields.values()
        )
        amounts = (abs(read_money(field.value) or 0) for field in fields if field.type == "money")
        return {(cents + half) // 100 for cents in amounts for half in (0, 50)}

    def _as_worded(self, sentence: str, found: FoundMoney) -> Found:
        """With the sign and scale of the words around it: "a loss of $12" is -1200."""
        cents, start, end, bracketed, _ = found
        span = start + (sentence[start] == "("), end - (sentence[end - 1] == ")")
        if scale := _SCALE.match(sentence, end):
            return Found(cents * _SCALES[scale[1].lower()], span[0], scale.end())
        if self._subject.wants_gap and (self._right or 0) >= 0:
            return Found(abs(cents), *span)
        before = _CAPTION.sub("", sentence[max(0, start - 70) : start])
        is_loss = says(f"{before[-40:]} {sentence[end : end + 20]}", "loss")
        is_aside = bracketed and "$" in sentence[start:end]
        if -cents in self._versions and (is_loss if cents > 0 else is_aside and not is_loss):
            return Found(-cents, *span)
        return Found(-abs(cents) if _LOSS_OF.search(before) else cents, *span)

    def _is_rounding(self, sentence: str, found: Found) -> bool:
        """Whether it is the right amount, rounded. That is neither the answer nor a rival to it."""
        cents, right = found.value, self._right
        if not right or not isinstance(cents, int) or cents % 100 or cents in self._versions:
            return False
        is_rough = says(sentence[max(0, found.start - 20) : found.start], "approximates")
        is_rough = is_rough or sentence[found.end - 1].isalpha()
        return abs(cents - right) <= (max(50, abs(right) // 20) if is_rough else 50)

    def _zeros(self, sentence: str) -> Iterator[Found]:
        """Words for zero. Beside another answer they are nearly always about something else."""
        if self._right:
            if word := _ZERO.fullmatch(CLAUSE_END.split(sentence)[0].strip("*.! ")):
                yield Found(0, sentence.index(word[0]), sentence.index(word[0]) + word.end())
            return
        start = 0
        for clause in CLAUSE_END.split(sentence.replace(": ", "; ")):
            start = sentence.find(clause, start)
            if word := self._zero_in(clause):
                yield Found(0, start + word.start(), start + word.end())
            start += len(clause)

    def _zero_in(self, clause: str) -> re.Match[str] | None:
        if _INVITES_ZERO.search(self._subject.text) and (word := _NO_SUCH.search(clause)):
            return word
        is_refusal = says(clause, "refuses") and not says(clause, "different")
        if is_refusal or says(clause, "undecided", "supposes"):
            return None
        if word := _ZERO.search(clause):
            return word
        if self._subject.wants_gap:
            negation = cue("negation").search(clause)
            if says(clause, "different", "rose", "fell"):
                return negation
            return None if negation else cue("same").search(clause)
        word = (
            None
            if count_amounts(clause) > count_amounts(self._subject.text)
            else _NO_AMOUNT.search(clause)
        )
        is_named = word and self._subject.topic(clause[word.start() :]).asked
        return word if is_named or _NOT_ANY.search(clause) else None
