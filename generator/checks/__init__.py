"""The invariants. No corpus is published until every document keeps them all."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any, Generic, NamedTuple, TypeVar

import pypdfium2 as pdfium

from generator.capture.condition_names import parse_condition
from generator.checks import answers, framing, pages, pdf_faults, relations, ties, values
from generator.checks.evidence import Evidence, OpenPage
from generator.checks.image_files import image_file
from generator.checks.other_pages import other_pages
from generator.checks.specimen import specimen
from generator.checks.standing import standing
from generator.core.errors import CheckError
from generator.core.keys import Key, Mark
from generator.pdf.reader import open_document

__all__ = [
    "PAGE_RULES",
    "RULES",
    "RULES_OF_FAMILIES",
    "Breach",
    "Evidence",
    "Rule",
    "breaches",
    "breaches_of_each",
    "enforce",
]

Check = TypeVar("Check")
_ALL = "every layout and condition"
_IN_IT = "documents in that condition"


class Rule(NamedTuple, Generic[Check]):
    name: str
    covers: str
    check: Check
    condition: str | None = None  # the one base or modifier that it covers

    def applies_to(self, key: Key) -> bool:
        if self.condition is None:
            return True
        base, modifiers = parse_condition(key.condition)
        return self.condition == base or self.condition in modifiers


class Breach(NamedTuple):
    subject: str  # a document's id, a question's, or a file's name
    rule: str
    detail: str

    def __str__(self) -> str:
        return f"{self.subject} breaks the rule {self.rule}: {self.detail}"


PageRule = Rule[Callable[[OpenPage], Iterator[str]]]
PAGE_RULES: Sequence[PageRule] = (
    Rule("text-layer", f"{_ALL} but bad-text; in ocr-layer it only has to exist", pages.text_layer),
    Rule("marks-in-place", _ALL, pages.marks_in_place),
    Rule("live-fields", _IN_IT, pdf_faults.live_fields, condition="live-fields"),
    Rule("bad-text", _IN_IT, pdf_faults.bad_text, condition="bad-text"),
    Rule("overprint", _IN_IT, pdf_faults.overprint, condition="overprint"),
    Rule("screenshot", _IN_IT, framing.screenshot, condition="screenshot"),
    Rule("crop", _IN_IT, framing.crop, condition="crop"),
    Rule("cut-off-text", "documents that are cut off", framing.cut_off_text, condition="cut-off"),
)
_KEY_RULES: Sequence[Rule[Callable[[Key, Evidence], Iterator[str]]]] = (
    Rule("key-matches-marks", _ALL, values.key_matches_marks),
    Rule("cut-off", _IN_IT, framing.cut_off, condition="cut-off"),
    Rule("money-ink", _ALL, values.money_ink),
    Rule("identities", f"{_ALL}, for families that are at hand", values.identities),
    Rule("relations", _ALL, relations.relations),
    Rule("tags", _ALL, values.tags_are_shown),
    Rule("specimen", "households whose names a recipe gives", specimen),
)
_FLAT = Rule("flat-pdf", _ALL, pages.flat)
_FILE_RULES = (
    _FLAT,
    Rule("locked", "every file", pdf_faults.locked),
    Rule("other-pages", "packets", other_pages),
)
_IMAGE_FILE = Rule("image-file", "every file", image_file)
_TIES = Rule("ties", "families that are at hand, where both ends are printed", ties.ties)
_QUESTIONS = Rule("questions", "every question", answers.questions_agree)
_ALL_RULES: Sequence[Rule[Any]] = (
    *_FILE_RULES,
    _IMAGE_FILE,
    *PAGE_RULES,
    *_KEY_RULES,
    _TIES,
    _QUESTIONS,
)
RULES = {rule.name: rule.covers for rule in _ALL_RULES}
# These run the families' code, which may have changed since an older draw version.
RULES_OF_FAMILIES = ("identities", _TIES.name)


def _subject(key: Key) -> str:
    return f"Document {key.id} ({key.form}, {key.layout}, {key.condition})"


def _page_breaches(
    document: pdfium.PdfDocument,
    key: Key,
    evidence: Evidence,
    page_rules: Sequence[PageRule],
    is_emptied: bool,
) -> Iterator[Breach]:
    rules, known = [rule for rule in page_rules if rule.applies_to(key)], evidence.known_blanks
    marks: dict[int, list[tuple[str, Mark]]] = {}
    for named in key.named_marks():
        marks.setdefault(named[1].page, []).append(named)
    for page in key.pages:
        pdf, own = document[page.number - 1], marks.get(page.number, [])
        is_known = bool(is_emptied and known and known.knows(page.geometry))
        opened = OpenPage(key, page, evidence.geometry(page), pdf, own, is_known)
        for rule in rules:
            for detail in rule.check(opened):
                yield Breach(_subject(key), rule.name, f"page {page.number}: {detail}")
        pdf.close()


def _file_breaches(
    keys: Sequence[Key], evidence: Evidence, page_rules: Sequence[PageRule]
) -> list[Breach]:
    """A list, since a paused generator would keep other threads out of PDFium."""
    data, emptied, known = evidence.read(keys[0].path), None, evidence.known_blanks
    subject = _subject(keys[0])
    found = [Breach(subject, _IMAGE_FILE.name, detail) for detail in _IMAGE_FILE.check(data, keys)]
    if known and len(keys) == 1:
        emptied = known.emptied(data, *[page.geometry for page in keys[0].pages])
    try:
        with open_document(emptied or data) as document:
            problems = [
                Breach(subject, rule.name, detail)
                for rule in _FILE_RULES
                for detail in rule.check(document, keys)
            ]
            found += problems
            for key in () if problems else keys:
                found += _page_breaches(document, key, evidence, page_rules, bool(emptied))
    except pdfium.PdfiumError as error:
        found.append(Breach(subject, _FLAT.name, f"the file cannot be read ({error})"))
    if known and not found:
        known.learn(*[p.geometry for key in keys if key.condition == "clean" for p in key.pages])
    return found


def _steps(evidence: Evidence, page_rules: Sequence[PageRule]) -> Iterator[list[Breach]]:
    """What each step finds in a household: its files, each rule for keys, ties, then questions."""
    files: dict[str, list[Key]] = {}
    for key in evidence.keys:
        files.setdefault(key.path, []).append(key)
    yield [each for keys in files.values() for each in _file_breaches(keys, evidence, page_rules)]
    for rule in _KEY_RULES:
        found = [
            Breach(_subject(key), rule.name, detail)
            for key in evidence.keys
            if rule.applies_to(key)
            for detail in rule.check(key, evidence)
        ]
        yield found
        if found and rule.check is values.key_matches_marks:
            return  # the later rules compute with these values
    statements = standing(evidence.keys)
    yield [
        Breach(_subject(key), _TIES.name, detail)
        for key, detail in _TIES.check(evidence, statements)
    ]
    yield [
        Breach(f"Question {question.id}", _QUESTIONS.name, detail)
        for question, detail in _QUESTIONS.check(evidence, statements)
    ]


def breaches_of_each(
    households: Sequence[Evidence], page_rules: Sequence[PageRule] = PAGE_RULES
) -> Iterator[Breach]:
    """In the households' order.

    Each step is taken for all of them before the next, which is quicker: the processor's caches
    then hold its code.
    """
    by_step = zip_longest(*[_steps(each, page_rules) for each in households], fillvalue=())
    for steps in zip(*by_step, strict=True):
        yield from chain.from_iterable(steps)


def breaches(evidence: Evidence, page_rules: Sequence[PageRule] = PAGE_RULES) -> Iterator[Breach]:
    return breaches_of_each([evidence], page_rules)


def enforce(*households: Evidence) -> None:
    for breach in breaches_of_each(households):
        raise CheckError(
            f"{breach}.\nNo corpus was written. This is a fault in the form's family or in "
            "gen-corpus; report it with the command that you ran."
        )
