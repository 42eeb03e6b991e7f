"""Whether a predicted form type is the key's form."""

import re
from functools import lru_cache

from generator.scoring.spelling import words

_FILLER = re.compile(r"\A\W*irs|form(?![a-z]{2})|\b20\d\d\b", re.IGNORECASE)
_TITLE = re.compile(r"(?:[,:(]| [-–—] ).*", re.DOTALL)  # as in "W-2: Wage and Tax Statement"


def is_form(given: str | None, form: str) -> bool | None:
    if given is None:
        return None
    return _spelling(_TITLE.sub("", given[:200])) == _spelling(form)


@lru_cache(maxsize=1024)
def _spelling(name: str) -> str:
    """A long word may stand on either side: "Consolidated Form 1099" is `1099-consolidated`."""
    return "".join(sorted(words(_FILLER.sub(" ", name)), key=lambda word: len(word) > 4))
