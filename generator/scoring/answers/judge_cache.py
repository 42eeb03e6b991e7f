"""A judge's results, kept as JSON Lines so that scoring again is free and the same.

Lines are only ever appended, each in one write, and the first for a reply stands. So two scorers
can share a file without a lock, and agree.
"""

import hashlib
import inspect
import os
from collections import deque
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

import msgspec

from generator.core.errors import InputError
from generator.core.keys import AnswerType
from generator.runtime.user_command import SCRIPT_SUFFIXES, files_named
from generator.scoring.answers.judge_format import INSTRUCTIONS, Asserts, Judgement, Request

Keep: TypeAlias = Callable[[Request, Judgement], None]

_OPENING = b'{"judge":'
_MAX_LINE_BYTES = 16 << 20


class _Line(msgspec.Struct):
    judge: str
    question: str
    kind: AnswerType
    reply: str
    asserts: Asserts
    value: str


class FileCache:
    def __init__(self, file: Path, judge: str) -> None:
        self._file, self._judge = file, judge

    def read(self, wanted: Container[Request]) -> dict[Request, Judgement]:
        found: dict[Request, Judgement] = {}
        for line in self._lines():
            request = Request(line.question, line.kind, line.reply)
            if line.judge == self._judge and request in wanted:
                found.setdefault(request, Judgement(line.asserts, line.value))
        return found

    def _lines(self) -> Iterator[_Line]:
        if not self._file.exists():
            return
        if not self._file.is_file():
            raise InputError(f"{self._file} is not a plain file. Name one with --judge-cache.")
        with self._opened("rb") as file:
            is_ours = False
            for raw in iter(lambda: file.readline(_MAX_LINE_BYTES), b""):
                if not (text := raw.removeprefix(b"\xef\xbb\xbf").strip()):
                    continue
                try:
                    yield msgspec.json.decode(text, type=_Line)
                except (msgspec.DecodeError, UnicodeError, RecursionError):
                    # A line that an interruption cut short is passed over, and judged again.
                    if not is_ours and not _OPENING.startswith(text[: len(_OPENING)]):
                        raise InputError(
                            f"{self._file} does not hold a judge's results as JSON Lines in "
                            "UTF-8. Name a new file with --judge-cache."
                        ) from None
                is_ours = True

    def _opened(self, mode: str) -> IO[bytes]:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            return self._file.open(mode, buffering=-1 if mode == "rb" else 0)
        except OSError as error:
            raise InputError(
                f"The judge's results cannot be kept in {self._file}: {error.strerror}. "
                "Name another file with --judge-cache."
            ) from None

    @contextmanager
    def keeping(self) -> Iterator[Keep]:
        with self._opened("a+b") as file:

            def keep(request: Request, judgement: Judgement) -> None:
                file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
                gap = b"" if file.read(1) in (b"", b"\n") else b"\n"
                line = _Line(self._judge, *request, *judgement)
                file.write(gap + msgspec.json.encode(line) + b"\n")

            yield keep


class MemoryCache:
    def __init__(self) -> None:
        self._found: dict[Request, Judgement] = {}

    def read(self, wanted: Container[Request]) -> dict[Request, Judgement]:
        return {request: each for request, each in self._found.copy().items() if request in wanted}

    @contextmanager
    def keeping(self) -> Iterator[Callable[[Request, Judgement], object]]:
        yield self._found.setdefault


_in_memory: deque[tuple[object, MemoryCache]] = deque(maxlen=8)


def cache_for(
    judge: str | Callable[..., Any], named: str | os.PathLike[str] | None, corpus: Path | None
) -> FileCache | MemoryCache:
    if named is None and not isinstance(judge, str) and not _is_plain_function(judge):
        # Two lambdas or objects of one name may ask different models, so no file is shared unasked.
        for known, cache in list(_in_memory):
            if known == judge:
                return cache
        _in_memory.append((judge, cache := MemoryCache()))
        return cache
    name = _fingerprint(judge)
    file = _default_folder() / f"{name}.jsonl" if named is None else Path(named)
    if corpus and Path(os.path.realpath(file)).is_relative_to(os.path.realpath(str(corpus))):
        raise InputError(f"{file} lies inside the corpus. Name another file with --judge-cache.")
    return FileCache(file, name)


def _default_folder() -> Path:
    import platformdirs

    ours = platformdirs.user_cache_path("gen-corpus", appauthor=False)
    return Path(os.environ.get("GEN_CORPUS_CACHE") or ours).expanduser() / "judgements"


def _is_plain_function(judge: Callable[..., Any]) -> bool:
    """Whether it is defined at the top of a file, so that its name and that file tell it apart."""
    function = inspect.unwrap(judge)
    if inspect.ismethod(judge) or not inspect.isfunction(function):
        return False
    return "<" not in function.__qualname__ and Path(function.__code__.co_filename).is_file()


def _fingerprint(judge: str | Callable[..., Any]) -> str:
    """Of its name and its code, so that an edited judge is asked again."""
    if isinstance(judge, str):
        name, files = judge, files_named(judge)
    elif code := getattr(inspect.unwrap(judge), "__code__", None):
        name, files = f"{code.co_qualname}:{code.co_firstlineno}", [Path(code.co_filename)]
    else:
        name, files = type(judge).__qualname__, []
    scripts = {file.read_bytes().replace(b"\r\n", b"\n") for file in files if _is_script(file)}
    parts = [name.encode(errors="replace"), INSTRUCTIONS.encode(), *sorted(scripts)]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def _is_script(file: Path) -> bool:
    """Other files that a command names, such as its log, change without changing the judge."""
    if not os.path.isfile(file) or not os.access(file, os.R_OK):  # noqa: PTH113 (false on a bad name)
        return False
    with file.open("rb") as opened:
        return file.suffix in SCRIPT_SUFFIXES or opened.read(2) == b"#!"
