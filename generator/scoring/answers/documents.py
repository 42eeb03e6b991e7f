"""Judging a reply that should say which document holds a figure."""

import re
from collections.abc import Sequence

from generator.scoring.answers.amounts import AmountFinder
from generator.scoring.answers.asked_boxes import amounts_in
from generator.scoring.answers.asserted_figure import value_verdict
from generator.scoring.answers.bare_values import Verdict
from generator.scoring.answers.cues import says
from generator.scoring.answers.mentions import Expected
from generator.scoring.answers.sentences import any_says, tokens
from generator.scoring.answers.subject import Subject
from generator.scoring.answers.texts import spelling_finder
from generator.scoring.fields.causes import earlier_versions
from generator.scoring.inputs.files import bare_id

_LIKE_AN_ID = re.compile(r"\b[0-9a-f]{12,}\b")


def document_verdict(sentences: list[str], subject: Subject, citations: Sequence[str]) -> Verdict:
    """The reply names the document, cites it alone, or describes it."""
    question, household = subject.question, subject.household
    wanted = household[str(question.answer)]
    ids = {name: key.id for key in household.values() for name in (key.id, bare_id(key.path))}
    find = spelling_finder(ids | dict.fromkeys(question.accept, wanted.id))
    earlier = {key.id for key in earlier_versions(wanted, household)}
    if any(map(find, sentences)):
        return value_verdict(sentences, find, Expected(wanted.id, earlier), subject)
    if says(sentences[0], "refuses", "undecided") or tokens(" ".join(sentences)) == ["no"]:
        return "refused"
    if citations:
        return "correct" if {ids.get(name) for name in citations} == {wanted.id} else "wrong-value"
    if any(map(_LIKE_AN_ID.search, sentences)):
        return "wrong-value"
    return _description_verdict(sentences, subject, has_versions=bool(earlier))


def _description_verdict(sentences: list[str], subject: Subject, *, has_versions: bool) -> Verdict:
    """Such as "the corrected form, which shows $924.90", since only that version shows it."""
    is_later = says(sentences[0], "corrected_version", "last_version")
    is_earlier = says(sentences[0], "first_version", "earlier_version")
    if has_versions and is_earlier and not is_later and not says(sentences[0], "negation"):
        return "superseded"
    own = (box for box in subject.boxes if box.document == subject.question.answer)
    shown = amounts_in(box for box in own if not box.name.startswith("previous."))
    if len(shown) == 1 and (is_later if has_versions else says(sentences[0], "document")):
        expected = Expected(min(shown), subject.printed - shown)
        verdict = value_verdict(sentences, AmountFinder(subject), expected, subject)
        if verdict in ("correct", "superseded"):
            return verdict
    return "unsure" if any_says(sentences, "document", "corrected_version") else "wrong-value"
