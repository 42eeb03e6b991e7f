"""Replies that hold the right value without choosing it: hedges, and dumps of every value."""

import re
from collections import Counter
from itertools import pairwise

from generator.scoring.answers.bare_values import Verdict
from generator.scoring.answers.cues import says, stems
from generator.scoring.answers.figures import Figure
from generator.scoring.answers.mentions import Reading, Standing
from generator.scoring.answers.sentences import any_says

# With this many other values, and none singled out, a reply may be a dump, or surely is one.
MAYBE_A_DUMP, SURELY_A_DUMP = 3, 8

_EITHER = re.compile(r"(?:[^,;]{0,40}\W)?or\b[^,;]{0,25}|[–-]", re.IGNORECASE)
_SEPARATOR = re.compile(r"[\s*,;/]*(?:and [\s*]*)?")


def is_hedged(reply: Reading) -> bool:
    """Whether it offers another value as an equal of the right one."""
    for one, other in pairwise(reply.mentions):
        rival = other if one.is_right else one
        is_a_pair = one.is_right != other.is_right and one.figure.sentence == other.figure.sentence
        is_offered = rival.is_live or one.figure.gap.endswith("either ")
        if is_a_pair and is_offered and _are_equals(one.figure, other.figure):
            return True
    has_rival = any(not m.is_right and m.standing > Standing.ASIDE for m in reply.mentions)
    return has_rival and any_says(reply.sentences, "undecided")


def _are_equals(one: Figure, other: Figure) -> bool:
    """As in "X or Y", "between X and Y", "X-Y" and "X, Y"."""
    if _EITHER.fullmatch(other.gap) or one.gap.endswith("between "):
        return True
    has_label = stems(other.label) or other.version is not None
    return _SEPARATOR.fullmatch(other.gap) is not None and not has_label


def as_a_dump(reply: Reading) -> Verdict | None:
    """None if there are few other values, or the right one is singled out from them."""
    known = {reply.expected.right, *reply.expected.versions, *reply.expected.terms}
    others = [mention.figure for mention in reply.mentions if mention.figure.value not in known]
    count = len({figure.value for figure in others})
    if count < MAYBE_A_DUMP or reply.is_only_bold or _is_a_headline(reply, others[0]):
        return None
    in_sentence = Counter(figure.sentence for figure in others)
    for figure, _, standing in reply.rights:
        is_a_row = figure.is_listed or figure.gap.rstrip("*$ ").endswith((":", "="))
        is_a_statement = not is_a_row and says(reply.sentences[figure.sentence], "verb")
        is_uncrowded = in_sentence[figure.sentence] < MAYBE_A_DUMP
        if standing is Standing.CONCLUDED or (is_a_statement and is_uncrowded):
            return None
    is_labelled = any(mention.figure.topic.asked for mention in reply.rights)
    return "unsure" if is_labelled and count < SURELY_A_DUMP else "several-values"


def _is_a_headline(reply: Reading, first_other: Figure) -> bool:
    """Whether the right value comes first, and is set apart from those that follow."""
    if reply.mentions[0] not in reply.rights:
        return False
    figure = reply.mentions[0].figure
    distance = first_other.sentence - figure.sentence
    stands_alone = figure.is_bare and not figure.is_listed and not first_other.is_bare
    return distance > 1 or (distance == 1 and stands_alone)
