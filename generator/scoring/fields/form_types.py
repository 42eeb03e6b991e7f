"""Whether a predicted form type is the key's form."""

import re
from functools import cache, lru_cache

import msgspec

from generator.core.keys import Key
from generator.scoring.spelling import words
from generator.store.answer_keys import AnswerKeys

_FILLER = re.compile(r"\A\W*irs|form(?![a-z]{2})|\b20\d\d\b", re.IGNORECASE)
_TITLE = re.compile(r"(?:[,:(]| [-–—] ).*", re.DOTALL)  # as in "W-2: Wage and Tax Statement"
# What comes before a heading's own title: "1065 Schedule K-1", or else one word.
_NUMBER = re.compile(r"\A(?:(?:\S+ ){0,2}\S*\d\S*|\S+) ")
_OTHER_NAMES = {
    "k-1": ("Schedule K-1", "1065 K-1", "K-1 1065", "1065 Schedule K-1", "Schedule K-1 1065"),
    "pay-stub": ("pay slip", "payslip", "pay statement", "earnings statement", "paycheck stub"),
    "bank-statement": ("checking statement", "checking account statement"),
    "ssa-1099": ("1099-SSA",),
}
_FORM_NUMBER = re.compile(r"(?<![a-z\d])(?!20\d\d)\d{4}(?!\d)|\b[wk]-?\d", re.IGNORECASE)
_NO_FORM = re.compile(r"instruction|(?<![a-z])(?:cover|back|blank|envelope)(?![a-z])", re.I)
_OTHER_K1 = re.compile(r"1120|1041")


class _Titled(msgspec.Struct):
    title: str = ""


def is_form(given: str | None, form: str) -> bool | None:
    if given is None:
        return None
    if form == "k-1" and _OTHER_K1.search(given):
        return False
    spelled = _spelling(_TITLE.sub("", given[:200]))
    return any(spelled == _spelling(name) for name in (form, *_OTHER_NAMES.get(form, ())))


class FormTypes:
    """Also knows each form by its title, which is in its schema."""

    def __init__(self, corpus: AnswerKeys) -> None:
        self._corpus = corpus
        self._titles = lru_cache(maxsize=1024)(self._read_titles)
        self._forms_and_years = cache(corpus.forms_and_years)

    def is_right(self, given: str | None, key: Key) -> bool | None:
        if (by_name := is_form(given, key.form)) is not False or given is None:
            return by_name
        return _spelling(given[:300]) in self._titles(key.form, key.year)

    def is_a_form(self, given: str) -> bool:
        """Whether it names any of the corpus's forms, or has a form's number, as "1099" does.

        "W-2 instructions" names a page that comes with a form.
        """
        if _NO_FORM.search(given):
            return False
        return bool(_FORM_NUMBER.search(given)) or any(
            is_form(given, form) or _spelling(given[:300]) in self._titles(form, year)
            for form, year in self._forms_and_years()
        )

    def _read_titles(self, form: str, year: int) -> frozenset[str]:
        heading = self._corpus.schema_as(form, year, _Titled).title
        return frozenset(map(_spelling, (heading, _NUMBER.sub("", heading)))) - {""}


@lru_cache(maxsize=1024)
def _spelling(name: str) -> str:
    """A long word may stand on either side: "Consolidated Form 1099" is `1099-consolidated`."""
    return "".join(sorted(words(_FILLER.sub(" ", name)), key=lambda word: len(word) > 4))
