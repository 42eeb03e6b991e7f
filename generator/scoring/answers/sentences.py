"""Splitting a reply into sentences, without those that only repeat the question."""

import re
from collections.abc import Iterator

from generator.scoring.answers.cues import cue, says
from generator.scoring.answers.parties import SIGN
from generator.scoring.answers.subject import Subject

CLAUSE_END = re.compile(
    r"[,;](?=\**(?:\s|$))|[()–—]| - |\.\.\.|\b(?=(?:but|so|while|whereas|because|although)\b)", re.I
)
_SENTENCE_END = re.compile(
    r"(?:(?<=[.!?])|(?<=[.!?]\*\*)|(?<=[.!?]\))) (?=[^\d]|\d(?!\d?(?:st|nd|rd|th)?,? \d{4}))|\n"
)
_NUMBERING = re.compile(r"(?m)^ ?(?:\d{1,2}[.)]|[*•+]) ")
_TOKEN = re.compile(r"[^\W_]+")
_OPENS_A_QUESTION = re.compile(
    r"\W*(?:(?:did|does|do|is|are|was|were|has|have|can|could)(?! not\b|n't)|whether|whose"
    r"|(?:what|how much) (?:is|was|are|were|did|does)|which(?! means| is why))\b",
    re.IGNORECASE,
)
_ASKING = re.compile(
    r"(?:^|[.,] | (?=Is |Which ))((?i:did|do|does|is|are|was|were|whose|which) .*)"
)
_DISCLAIMS = re.compile(r"\b(?:if|unless|otherwise|think|thought|assuming)\b", re.IGNORECASE)
_BEFORE_AN_ANSWER = re.compile(r"[:;–—]| - |, (?=(?:and|but|it|yes|no)\b)")
_FIGURE = re.compile(r"\$ ?\d|\d\.\d\d")
_SOURCES = re.compile(r"\W*(?:sources|references|citations)\W{0,2}: ?\w", re.IGNORECASE)
_AFTER_A_LABEL = re.compile(r"^[*:= ]*")
_SHORTEST_ECHO = 3  # words


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def sentences_of(text: str, subject: Subject) -> list[str]:
    text = subject.parties.signed(_NUMBERING.sub("- ", text))
    asked = f" {' '.join(tokens(subject.text))} "
    if subject.question.type in ("boolean", "text") and (start := _ASKING.search(subject.text)):
        # Wherever its first words stand, the question is being asked again.
        opening = r"\W{1,3}".join(tokens(start[1])[:_SHORTEST_ECHO])
        text = re.sub(
            rf"(?i)\b{opening}(?:(?![,:] ?\**(?:yes|no)\b)[^?.\n]){{0,300}}\??", "\n", text
        )
    kept = (_without_echo(sentence.strip(), asked) for sentence in _SENTENCE_END.split(text))
    sentences = [sentence for sentence in kept if tokens(sentence)]
    return sentences[:1] + [each for each in sentences[1:] if not _SOURCES.match(each)]


def _without_echo(sentence: str, asked: str) -> str:
    """Empty if the sentence quotes the question, asks one, or only offers more help."""
    said = tokens(sentence)
    is_long = len(said) >= _SHORTEST_ECHO or len(set(SIGN.findall(sentence))) > 1
    is_a_question = sentence.rstrip("*").endswith("?")
    is_a_fragment = len(said) > 1 and sentence[0].islower()
    if (is_long or is_a_question or is_a_fragment) and f" {' '.join(said)} " in asked:
        return ""
    has_figure = _FIGURE.search(sentence) is not None
    restates = cue("restates", "offers_more").search(sentence[:40])
    if not restates and not _OPENS_A_QUESTION.match(sentence):
        return "" if is_a_question and is_long and not has_figure else sentence
    if is_a_question:
        return ""
    # An answer may follow in the same sentence.
    if answer := _BEFORE_AN_ANSWER.search(sentence, restates.end() + 3 if restates else 0):
        return sentence[answer.end() :].strip()
    return sentence if has_figure else ""


def after_retraction(sentences: list[str]) -> list[str] | None:
    """What follows the last "wait" or "my mistake". None if the reply takes nothing back."""
    for place in reversed(range(len(sentences))):
        sentence = sentences[place].lstrip("*( ")
        found = list(cue("retracts").finditer(sentence))
        if found and (place or found[-1].start()):
            return [sentence[found[-1].end() :], *sentences[place + 1 :]]
    return None


def declared(sentences: list[str]) -> list[str] | None:
    """What follows the last "Answer:". None if the reply has none."""
    for place in reversed(range(len(sentences))):
        found = list(cue("declares").finditer(sentences[place]))
        if found and not _DISCLAIMS.search(sentences[place], 0, found[-1].start()):
            value = _AFTER_A_LABEL.sub("", sentences[place][found[-1].end() :])
            rest = [value, *sentences[place + 1 :]]
            if rest := [sentence for sentence in rest if tokens(sentence)]:
                return rest
    return None


def clauses_of(sentences: list[str]) -> Iterator[str]:
    for sentence in sentences:
        yield from filter(tokens, CLAUSE_END.split(sentence))


def turns_in(sentences: list[str]) -> Iterator[str]:
    """Each sentence that has a "but" or a "so", from that word on."""
    for sentence in sentences:
        if found := cue("contrast", "concludes").search(sentence):
            yield sentence[found.start() :]


def any_says(sentences: list[str], *cues: str) -> bool:
    return any(says(sentence, *cues) for sentence in sentences)
