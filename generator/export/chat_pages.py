"""Which pages go into one row of the `chat` export, so that a model can hold it and answer it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from generator.core.fields import split_row
from generator.core.keys import Geometry, Key, Page, Question
from generator.core.stream import digest
from generator.export.format import damaged, is_shown

MAX_PAGES = 12
MAX_VALUES = 1000
USUAL_PAGES = 4  # other documents fill a question up to this, and a longer one is shown in part
_ITEM = re.compile(r".*?\.\d+\.")
_WHOSE = ("recipient.name", "issuer.name", "calendar_year", "corrected")


class Excerpt(NamedTuple):
    key: Key
    pages: Sequence[Page]


# A statement's original, corrections, amendments and copies.
_Versions: TypeAlias = list[Key]


def _runs(key: Key) -> list[list[Page]]:
    """Its pages, with those together that share an item of a list, such as a Schedule C."""
    items: dict[str, set[int]] = {}
    for name, field in key.fields.items():
        if item := _ITEM.match(name):
            items.setdefault(item[0], set()).update(mark.page for mark in field.marks)
    spans = {(min(pages), max(pages)) for pages in items.values() if len(pages) > 1}
    runs: list[list[Page]] = []
    for page in key.pages:
        if not any(first < page.number <= last for first, last in spans):
            runs.append([])
        runs[-1].append(page)
    return runs


def parts_of(key: Key) -> list[Excerpt]:
    """The whole document, or else as few parts as keep within both limits."""
    on_page = Counter(field.marks[0].page for field in key.fields.values() if is_shown(field))

    def fits(pages: Sequence[Page]) -> bool:
        return len(pages) <= MAX_PAGES and sum(on_page[page.number] for page in pages) <= MAX_VALUES

    if fits(key.pages):
        return [Excerpt(key, key.pages)]
    parts: list[list[Page]] = []
    for run in _runs(key):
        if parts and fits(parts[-1] + run):
            parts[-1] += run
        else:
            parts.append(run)
    return [Excerpt(key, pages) for pages in parts]


def _statements(keys: Sequence[Key]) -> list[_Versions]:
    """Each has its original first. Twins are left out, since nobody is sent one."""
    sent = [key for key in keys if not key.twin_of]
    ids = {key.id for key in sent}
    statements = [[key] for key in sent if not (key.relation and key.relation.of in ids)]
    for versions in statements:
        for earlier in versions:  # which grows
            versions += [key for key in sent if key.relation and key.relation.of == earlier.id]
    return statements


def _needed(question: Question, statements: Sequence[_Versions]) -> list[_Versions]:
    """Those that the answer cites, and any that the question only names, as a trace does a 1040."""
    cited = set(question.documents)
    if not cited <= {key.id for each in statements for key in each}:
        raise damaged(f"the question {question.id} cites a document that its household lacks")
    needed = [each for each in statements if any(key.id in cited for key in each)]
    for side in question.basis.sides() if cited else ():
        named = [s for s in statements if s[0].form in side.fields and s[0].year == side.year]
        if not any(each in needed for each in named):
            needed += named
    return needed


def _likeness(question: Question, versions: _Versions) -> tuple[bool, bool, str]:
    """The likeliest to mislead sorts last: one with a tempting figure, then one of that form."""
    values = (field.value for key in versions for field in key.fields.values())
    return (
        bool(question.must_not_contain) and not set(question.must_not_contain).isdisjoint(values),
        any(versions[0].form in side.fields for side in question.basis.sides()),
        digest(question.id, versions[0].id),
    )


def _pages_with(
    key: Key, patterns: Collection[str], geometry: Callable[[Page], Geometry]
) -> Iterator[Page]:
    """The opening pages, which say whose it is, then each with a box or a value that is read."""

    def is_read(name: str) -> bool:
        return name in patterns or split_row(name)[0] in patterns

    first_pages = {name: field.marks[0].page for name, field in key.fields.items() if field.marks}
    amounts = (page for name, page in first_pages.items() if key.fields[name].type == "money")
    first_amount = min(amounts, default=key.pages[0].number)
    opening = max(first_amount, *(first_pages.get(name, 0) for name in _WHOSE))
    marked = {mark.page for name, mark in key.named_marks() if is_read(name)}
    for page in key.pages:
        boxed = (name for box in geometry(page).boxes for name in box.fields)
        if page.number <= opening or page.number in marked or any(map(is_read, boxed)):
            yield page


class QuestionPages:
    """Chooses among the pages of one household."""

    def __init__(self, keys: Sequence[Key], geometry: Callable[[Page], Geometry]) -> None:
        self._statements, self._geometry = _statements(keys), geometry

    def _excerpts(self, question: Question, versions: _Versions) -> Iterator[Excerpt]:
        basis, form = question.basis, versions[0].form
        read = {name for side in basis.sides() for name in side.fields.get(form, ())}
        is_short = sum(len(key.pages) for key in versions) <= USUAL_PAGES
        # A fault such as a broken balance has no field to go by, and may be anywhere.
        is_cited = any(key.id in question.documents for key in versions)
        is_whole = is_short or (is_cited and (basis.discrepancy or not read))
        for key in versions:
            if is_whole or key.form != form:  # an amendment has other names for its fields
                yield Excerpt(key, key.pages)
            else:
                yield Excerpt(key, list(_pages_with(key, read, self._geometry)))

    def of(self, question: Question) -> list[Excerpt] | None:
        """None if it needs too many. A statement comes with all of its versions, or not at all."""
        needed = _needed(question, self._statements)
        chosen = [excerpt for each in needed for excerpt in self._excerpts(question, each)]
        if count_pages(chosen) > MAX_PAGES:
            return None
        others = [each for each in self._statements if each not in needed]
        for each in sorted(others, key=lambda each: _likeness(question, each), reverse=True):
            if count_pages(chosen) >= USUAL_PAGES:
                break
            more = list(self._excerpts(question, each))
            if count_pages(chosen + more) <= (USUAL_PAGES if chosen else MAX_PAGES):
                chosen += more
        # By their opaque names, so that the order does not tell original from correction.
        return sorted(chosen, key=lambda excerpt: excerpt.key.id) or None


def count_pages(excerpts: Sequence[Excerpt]) -> int:
    return sum(len(excerpt.pages) for excerpt in excerpts)
