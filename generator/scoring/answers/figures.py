"""Each value in a reply, with what the words beside it say of it."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from generator.scoring.answers.amounts import Found
from generator.scoring.answers.cues import cue, says, stems
from generator.scoring.answers.parties import SIGN
from generator.scoring.answers.sentences import CLAUSE_END
from generator.scoring.answers.subject import YEAR, Subject, Topic

Finder: TypeAlias = Callable[[str], Sequence[Found]]

_REACH = 200  # characters that are read on each side of a value
# Between two values, the words before this belong to the first and the rest to the second.
_JOINT = re.compile(
    r"[,;](?=\**\s)|(?:(?<=higher)|(?<=lower)|(?<=more)|(?<=less)|(?<=apart)|(?<=total)):"
    r"|[–—+=]| - |\((?![^()]*\))|\b(?:and|but|or|so|while|whereas|plus|minus|to"
    r"|vs|versus|with|against|than|which|because|since|not|instead|rather|out of|compared"
    r"|from(?=\W*$))\b",
    re.IGNORECASE,
)
_TAIL_END = re.compile(r"[,;](?=\**\s)|[–—]| - |\b(?:and|but|so|while|because|since)\b", re.I)
_RELATIVE = re.compile(r"\W*(?:which|(?:but|and)? ?(?:that|this|it))\b", re.IGNORECASE)
_IDENTIFIES = re.compile(
    r".{0,12}?(?:is|was|'s|appears to be|seems to be|belongs to) (?:actually |really |just )?"
    r"(?:the|for|from|his|her|real|in box|box|\d)"
)
_QUALIFIES = re.compile(r"\W*(?:that|originally|previously|first)\b")
_FILLER = re.compile(r"(?:\W|\b(?:the|an?|be|it|is|use|say|code)\b)*", re.IGNORECASE)
_OPERATOR = re.compile(
    r"(?:\*\*|\))? ?(?:(?:[+×÷−*x-]|/(?= \d\d?\b(?![.,]\d))) \W{0,3}\d"
    r"|\+|plus\b|minus\b|divided|times\b)",
    re.IGNORECASE,
)
_AFTER_OPERATOR = re.compile(r"(?:[+×÷−]|^[*) ]{1,3}-|\bplus|\bminus) \W{0,3}$")
_BECAME = re.compile(r"(?<!come)(?<!came)(?<!comes)(?<!out)(?<!up)(?<!amounts)(?<!amount) to\W*$")


class Version(IntEnum):
    """Each has a cue of its name, such as `first_version`."""

    FIRST = 0
    EARLIER = 1
    CORRECTED = 2
    LAST = 3


class Figure(NamedTuple):
    value: Hashable
    sentence: int
    gap: str  # since the value before it in the sentence, or else since the sentence began
    label: str  # the words that are said of it
    tail: str  # those of them that follow it, with any remark such as "which is ..."
    topic: Topic
    version: Version | None
    is_bold: bool
    is_listed: bool  # on a line of a list or a table
    is_bare: bool  # nothing of substance stands before it in its sentence
    is_denied: bool
    is_supposed: bool
    is_concluded: bool
    is_result: bool  # of the kind of arithmetic that the question asks for
    is_term: bool
    follows_contrast: bool

    @property
    def is_a_turn(self) -> bool:
        """Whether it follows a "but" or a "so"."""
        return self.follows_contrast or self.is_concluded


def figures_in(sentences: Sequence[str], find: Finder, subject: Subject) -> list[Figure]:
    figures: list[Figure] = []
    heading = ""
    for number, sentence in enumerate(sentences):
        found = find(sentence)
        figures += _described(sentence, number, found, heading, subject)
        if not found and sentence.rstrip("* ").endswith(":"):
            heading = sentence[-_REACH:]
        elif not sentence.startswith("- "):
            heading = ""
    return figures


def _described(
    sentence: str, number: int, found: Sequence[Found], heading: str, subject: Subject
) -> Iterator[Figure]:
    edges = [0, *(edge for each in found for edge in (each.start, each.end)), len(sentence)]
    gaps = [sentence[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    stars, taken = 0, 0
    topic = subject.topic(heading)
    for place, each in enumerate(found):
        gap, rest = gaps[place], gaps[place + 1][:_REACH]
        stars += gap.count("**")
        lead = gap[taken:][-_REACH:]
        is_last = place + 1 == len(found)
        joint = (_TAIL_END if is_last else _JOINT).search(rest)
        after = rest[: joint.start()] if joint else rest if is_last else ""
        taken = len(after)
        before = _last_clause(lead)
        label = f"{before} {sentence[each.start : each.end] * (each.value == 0)} {after}"
        remark = rest[taken:] if is_last and _RELATIVE.match(rest, taken) else ""
        topic = _topic(subject, label, lead, remark, topic)
        # "The $800 that was first reported" says more than the words before it.
        near = (after, before) if _QUALIFIES.match(after) else (before, after)
        has_became = place > 0 and _BECAME.search(f" {before}") is not None
        version = _version(near, Version.CORRECTED if has_became else None)
        has_lead = stems(lead) or SIGN.search(lead) or subject.topic(lead).elsewhere
        yield Figure(
            value=each.value,
            sentence=number,
            gap=gap[-_REACH:],
            label=label,
            tail=after + remark,
            topic=topic,
            version=_version([lead, remark, heading], None) if version is None else version,
            is_bold=stars % 2 == 1,
            is_listed=sentence.startswith("- "),
            is_bare=place == 0 and not has_lead,
            is_denied=_is_denied(before) or says(after + remark, "disowned"),
            is_supposed=says(f"{lead} {after}", "supposes"),
            is_concluded=says(before, "concludes") or says(lead[:12], "concludes"),
            is_result=_is_result(before, after, subject),
            is_term=isinstance(each.value, int)
            and bool(_OPERATOR.match(rest) or _AFTER_OPERATOR.search(gap[-12:])),
            follows_contrast=says(lead, "contrast"),
        )


def _last_clause(lead: str) -> str:
    """With any remark in brackets, and the clause before it if it has no words of its own."""
    clauses = CLAUSE_END.split(re.sub(r"\(([^()]*)\)", r" \1 ", lead))
    last = clauses.pop()
    return last if re.search(r"\w", last) or not clauses else f"{clauses[-1]} {last}"


def _topic(subject: Subject, label: str, lead: str, remark: str, inherited: Topic) -> Topic:
    """That of the nearest words that have one. Only "something else" is handed down."""
    for text in (label, lead, remark if _IDENTIFIES.match(remark) else ""):
        if text and not (topic := subject.topic(text)).is_silent:
            return topic
    is_a_new_start = says(lead, "contrast") or YEAR.search(label) or SIGN.search(label)
    return inherited if inherited.is_other and not is_a_new_start else topic


def _is_denied(before: str) -> bool:
    denials = list(cue("denies").finditer(before))
    return bool(denials) and _FILLER.fullmatch(before, denials[-1].end()) is not None


def _is_result(before: str, after: str, subject: Subject) -> bool:
    if not subject.is_worked_out:
        return False
    if before.rstrip("*$ ").endswith(("=", "≈")):
        return True
    near = f"{before[-70:]} {after[:25]}"
    return says(near, "gap" if subject.wants_gap else "total") and not says(before, "part")


def _version(texts: Sequence[str], otherwise: Version | None) -> Version | None:
    """By the nearest words that name one. Of two that end together, the longer phrase counts."""
    for text in texts:
        said = [
            (match.end(), -match.start(), version)
            for version in Version
            for match in cue(f"{version.name.lower()}_version").finditer(text)
        ]
        if said:
            version = max(said)[2]
            # In "the latest corrected form", the first word is what tells.
            is_last = version is Version.CORRECTED and any(Version.LAST is v for *_, v in said)
            return Version.LAST if is_last else version
    return otherwise
