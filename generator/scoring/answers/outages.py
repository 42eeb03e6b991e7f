"""Replies that come from a pipeline's failure, or from a model that would not look."""

from generator.scoring.answers.amounts import count_amounts
from generator.scoring.answers.cues import says
from generator.scoring.answers.sentences import any_says
from generator.scoring.answers.subject import YEAR, Subject


def reports_an_outage(sentences: list[str], subject: Subject) -> bool:
    if any_says(sentences, "outage"):
        return True
    has_substance = any(
        any(map(str.isdigit, sentence)) or subject.topic(sentence).asked for sentence in sentences
    )
    is_a_yes = says(sentences[0][:5], "yes")
    return any_says(sentences, "hints_at_outage") and not (has_substance or is_a_yes)


def may_answer_too(sentences: list[str], subject: Subject) -> bool:
    """Whether a reply that reports an outage also speaks of the thing asked."""
    rest = (sentence for sentence in sentences if not says(sentence, "outage"))
    is_on_topic = any(subject.topic(sentence).asked for sentence in rest)
    text = " ".join(sentences)
    return is_on_topic or count_amounts(text) > (0 if YEAR.search(text) else 1)
