"""Judging a reply in prose, by the rules for its question's type."""

import re
from collections.abc import Mapping, Sequence

from generator.core.keys import Key, Question
from generator.core.values import MONTHS
from generator.scoring.answers.amounts import AmountFinder, Found, count_amounts
from generator.scoring.answers.asserted_figure import value_verdict
from generator.scoring.answers.bare_values import Verdict, bare_verdict
from generator.scoring.answers.cues import says
from generator.scoring.answers.documents import document_verdict
from generator.scoring.answers.figures import figures_in
from generator.scoring.answers.hedges import SURELY_A_DUMP
from generator.scoring.answers.markup import plain_text
from generator.scoring.answers.mentions import Expected
from generator.scoring.answers.outages import may_answer_too, reports_an_outage
from generator.scoring.answers.refusals import refusal_verdict
from generator.scoring.answers.sentences import any_says, declared, sentences_of, tokens
from generator.scoring.answers.subject import Subject
from generator.scoring.answers.texts import text_verdict
from generator.scoring.answers.yes_or_no import yes_or_no_verdict
from generator.scoring.spelling import find_dates, find_money, is_blank, read_date, read_money

_ANSWER_LABEL = re.compile(r"[* ]{0,4}(?:the |final ){0,2}answer(?: is\b|\W{0,2}:)", re.IGNORECASE)
_DETAILS = (".street", ".city", ".zip", ".tin", ".phone", "account_number")
_SMALL_NUMBER = re.compile(r"(?<!\d)\d\d?(?!\d)")


def prose_verdict(
    question: Question, reply: str, citations: Sequence[str], household: Mapping[str, Key]
) -> Verdict:
    text = plain_text(reply)
    *earlier, last = text.strip().rsplit("\n", 1)
    label = _ANSWER_LABEL.match(last)
    value = last[label.end() if label else 0 :].strip("*:= ").removesuffix(".").strip("*")
    # A blank after other lines may be what is left of an error.
    is_all_that_counts = not earlier or (label and not is_blank(value))
    if value and is_all_that_counts and (verdict := bare_verdict(question, value, household)):
        return verdict
    subject = Subject(question, household)
    sentences = sentences_of(text, subject)
    if not sentences:
        return "no-answer"
    if reports_an_outage(sentences, subject):
        return _despite_an_outage(sentences, subject)
    verdict = _by_type(sentences, subject, citations)
    if verdict == "wrong-value" and says(sentences[0], "refuses") and not count_amounts(text):
        return "refused"
    if verdict not in ("correct", "unsure"):
        return verdict
    # Where an amount is right, the rules for amounts have already weighed the others.
    is_weighed = verdict == "correct" and question.type == "money" and question.answer is not None
    details = _count_details(text, subject)
    quoted = details + (0 if is_weighed else count_amounts(text))
    if quoted < SURELY_A_DUMP or _has_a_headline(sentences, subject, in_words=details > 0):
        return verdict
    return "several-values" if quoted >= 2 * SURELY_A_DUMP else "unsure"


def _count_details(text: str, subject: Subject) -> int:
    """Streets, tax numbers and the like count twice, since no answer has a use for them."""
    details = {
        str(field.value)
        for key in subject.household.values()
        for name, field in key.fields.items()
        if name.endswith(_DETAILS) and field.value
    }
    return 2 * sum(detail in text for detail in details)


def _has_a_headline(sentences: list[str], subject: Subject, *, in_words: bool) -> bool:
    """Whether a reply full of values gives the answer by itself, first or last.

    Among a form's details a name or a figure alone is only one more, so there it takes a sentence.
    """
    ends = [sentences[0], *([] if ":" in sentences[-1] else sentences[-1:])]
    headlines = [end for end in ends if not in_words or says(end, "grammar")]
    headlines += (declared(sentences) or [])[:1]
    return any(
        _by_type([headline], subject, []) == "correct"
        for headline in headlines
        if count_amounts(headline) < SURELY_A_DUMP and not _count_details(headline, subject)
    )


def _despite_an_outage(sentences: list[str], subject: Subject) -> Verdict:
    """An error may hold a "no", a "not found" or a zero by chance, but not the right figure."""
    question, verdict = subject.question, _by_type(sentences, subject, [])
    if question.type in ("money", "date") and question.answer not in (None, "0.00"):
        return verdict if verdict in ("correct", "unsure") else "no-answer"
    is_open = verdict in ("correct", "unsure") and may_answer_too(sentences, subject)
    return "unsure" if is_open else "no-answer"


def _by_type(sentences: list[str], subject: Subject, citations: Sequence[str]) -> Verdict:
    question = subject.question
    if question.answer is None:
        return refusal_verdict(sentences, subject)
    if question.type == "boolean":
        return yes_or_no_verdict(sentences, subject)
    if question.type == "money":
        return _money_verdict(sentences, subject)
    if question.type == "date":
        return _date_verdict(sentences, subject)
    if question.type == "document":
        return document_verdict(sentences, subject, citations)
    return text_verdict(sentences, subject)


def _dates(sentence: str) -> list[Found]:
    return [Found(*found) for found in find_dates(sentence)]


def _date_verdict(sentences: list[str], subject: Subject) -> Verdict:
    right, text = read_date(subject.question.answer), " ".join(sentences)
    if right and not _dates(text):
        # It may give the day and the month, and leave the year to the question.
        numbers = set(map(int, _SMALL_NUMBER.findall(text)))
        has_month = MONTHS[right.month - 1][:3].lower() in text.lower() or right.month in numbers
        if has_month and right.day in numbers:
            return "unsure"
    earlier = set(map(read_date, subject.question.superseded))
    return value_verdict(sentences, _dates, Expected(right, earlier), subject)


def _money_verdict(sentences: list[str], subject: Subject) -> Verdict:
    right = read_money(subject.question.answer)
    versions = set(map(read_money, subject.question.superseded))
    terms = {found.cents for found in find_money(subject.text) if not found.bare}
    if subject.is_worked_out:
        terms |= {0, *subject.printed, *(-cents for cents in subject.printed)}
        if divisor := subject.divisor:  # the total, before it is divided
            terms |= {(right or 0) * divisor + rest for rest in range(-divisor, divisor + 1)}
    else:
        versions |= subject.printed
    find = AmountFinder(subject)
    verdict = value_verdict(
        sentences, find, Expected(right, versions - {right}, terms - {right}), subject
    )
    if right and verdict == "wrong-value" and not any(map(find, sentences)):
        # Its digits may be there, in a spelling that the rules cannot read.
        digits = str(abs(right)).removesuffix("00")
        is_spelled = len(digits) > 4 and digits in "".join(filter(str.isdigit, " ".join(sentences)))
        return "unsure" if is_spelled else verdict
    if right == 0 and verdict in ("wrong-value", "superseded"):
        # There are more ways to say "nothing" than the rules know.
        figures = figures_in(sentences, find, subject)
        is_asserted = any(f.topic.is_asked or f.is_bare or f.is_result for f in figures[:1])
        is_worded = not figures or any_says(sentences, "negation", "unticked", "same")
        is_refusal = says(sentences[0], "refuses") or len(tokens(" ".join(sentences))) < 2
        if is_worded and not is_asserted and not is_refusal:
            return "unsure"
    return verdict
