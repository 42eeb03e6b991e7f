"""Calling a judge: a command or a named function in workers, or a callable on threads."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any, TypeAlias

from generator.core.errors import InputError
from generator.runtime.guarded import GuardedPool, Reply
from generator.runtime.threads import awaited_on_thread, map_on_threads
from generator.runtime.user_code import awaited, load_function, names_a_function, wanted_keywords
from generator.runtime.user_command import SCRIPT_SUFFIXES, command_words, placeholders, run_command
from generator.scoring.answers.judge_format import SCHEMA, Judgement, Request, read_judgement

Handler: TypeAlias = Callable[[Request], Judgement]
Ask: TypeAlias = Callable[[Iterable[Request]], Iterator[tuple[Request, Reply]]]

_PLACEHOLDERS = ("question", "kind", "reply", "prompt")
_ONLY_IN_RUN = ("", "answer", "schema", "schema_folder")


@contextmanager
def started(judge: str | Callable[..., Any], jobs: int, timeout: float) -> Iterator[Ask]:
    """Raises if the judge cannot be loaded or found."""
    if isinstance(judge, str):
        with GuardedPool(f"{__name__}:handler", judge, jobs, timeout, "the judge") as pool:
            yield lambda requests: pool.map(requests, lambda request: request)
    else:
        handle = _function(judge, awaited_on_thread)
        yield lambda requests: map_on_threads(handle, requests, jobs, timeout)


def handler(judge: str) -> Handler:
    """This runs inside a worker."""
    return _function(load_function(judge), awaited) if names_a_function(judge) else _command(judge)


def _told(request: Request) -> dict[str, Any]:
    return {**request._asdict(), "prompt": request.prompt, "schema": deepcopy(SCHEMA)}


def _function(function: Callable[..., Any], finish: Callable[[Any], Any]) -> Handler:
    offered = ["kind", "prompt", "schema"]
    wanted = wanted_keywords(function, "A judge", ["question", "reply"], offered)

    def handle(request: Request) -> Judgement:
        extras = {name: value for name, value in _told(request).items() if name in wanted}
        return read_judgement(finish(function(request.question, request.reply, **extras)), request)

    return handle


def _command(command: str) -> Handler:
    used = placeholders(command, (*_PLACEHOLDERS, *_ONLY_IN_RUN), example="{prompt}")
    if used.intersection(_ONLY_IN_RUN) or (used and used.isdisjoint(("reply", "prompt"))):
        raise InputError(
            "A judge's command takes {prompt}, or {reply} with {question} and {kind}. "
            "With no placeholder, it gets them as JSON on standard input."
        )
    words = command_words(command)
    script = next((word for word in words[1:] if not word.startswith("-")), "")
    if script.endswith(SCRIPT_SUFFIXES) and not Path(script).exists():
        raise InputError(f"There is no file {script}.")

    def handle(request: Request) -> Judgement:
        told = _told(request)
        given = None if used else json.dumps(told).encode() + b"\n"
        printed = run_command(words, {name: [told[name]] for name in used}, given)
        return read_judgement(printed, request)

    return handle
