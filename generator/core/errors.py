"""Errors that reach the user. Each class carries its exit code."""

import difflib
from collections.abc import Iterable

from generator.core import requirements


class GenCorpusError(Exception):
    """The message names the cause and the way out."""

    exit_code = 2


class InputError(GenCorpusError):
    """Bad usage or input."""


class CheckError(GenCorpusError):
    """A check or a gate failed."""

    exit_code = 1


class DrawError(CheckError):
    """A value cannot be drawn truthfully: it does not fit, or the font lacks a glyph."""


class TemplateError(GenCorpusError):
    """A blank form is missing or fails its pin."""

    exit_code = 3


def install_advice(extra: str) -> str:
    libraries = " ".join(f'"{each}"' for each in requirements.of_extra(extra))
    return f"In gen-corpus's environment, run: pip install {libraries}"


def is_storage_error(error: BaseException) -> bool:
    """s3fs turns a service's refusal into an OSError, but not a failure to reach the service."""
    library = type(error).__module__.partition(".")[0]
    return isinstance(error, OSError) or library in ("botocore", "aiobotocore", "aiohttp")


def nearest(word: str, known: Iterable[str]) -> str | None:
    matches = difflib.get_close_matches(word.lower(), sorted(known), n=1, cutoff=0.4)
    return matches[0] if matches else None


def unknown(what: str, word: str, known: Iterable[str]) -> InputError:
    choices = sorted(known)
    guess = nearest(word, choices)
    hint = f" Did you mean {guess!r}?" if guess else ""
    return InputError(f"Unknown {what} {word!r}.{hint} Choose from: {', '.join(choices)}.")


def squash(name: str) -> str:
    """A name without its case and separators, so that `W2` and `w-2` are equal."""
    return "".join(filter(str.isalnum, name.lower()))


def resolve(what: str, word: str, known: Iterable[str]) -> str:
    """The known name that `word` spells, however it is cased or separated."""
    by_spelling = {squash(name): name for name in known}
    if squash(word) not in by_spelling:
        raise unknown(what, word, by_spelling.values())
    return by_spelling[squash(word)]
