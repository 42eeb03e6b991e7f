"""Calling a user's extractor. This runs inside a worker."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from generator.core.errors import InputError
from generator.pdf import ocr
from generator.running.extractor_output import answer_from, fields_from
from generator.running.tasks import Task
from generator.runtime.user_code import awaited, load_function, names_a_function, wanted_keywords
from generator.runtime.user_command import command_words, placeholders, run_command
from generator.store.schemas import read_schema

Call: TypeAlias = Callable[[Task], Any]

BASELINES = {
    "text-layer": "generator.running.baseline.extract:text_layer",
    "ocr": "generator.running.baseline.extract:with_ocr",
    "guesser": "generator.running.baseline.guesser:guess",
}


class Settings(msgspec.Struct):
    extractor: str
    questions: bool
    schema_folder: str


def handler(settings: Settings) -> Callable[[Task], dict[str, Any]]:
    if settings.extractor == "guesser" and not settings.questions:
        raise InputError("The guesser answers questions and extracts nothing. Add --questions.")
    if settings.extractor in ("text-layer", "ocr") and settings.questions:
        raise InputError("That baseline answers no questions. Drop --questions, or run `guesser`.")
    if settings.extractor == "ocr":
        ocr.require()
    spec = BASELINES.get(settings.extractor, settings.extractor)
    call = (
        _function(load_function(spec), settings) if names_a_function(spec) else _command(settings)
    )

    def handle(task: Task) -> dict[str, Any]:
        result = call(task)
        return answer_from(result) if settings.questions else fields_from(result, task.packet)

    return handle


def _function(function: Callable[..., Any], settings: Settings) -> Call:
    offered = ["schema_folder"] if settings.questions else ["schema", "schema_folder"]
    given = ["question", "paths"] if settings.questions else ["path"]
    wanted = wanted_keywords(function, settings.extractor, given, offered)

    def call(task: Task) -> Any:
        paths = [Path(path) for path in task.paths]
        extras: dict[str, Any] = {}
        if "schema" in wanted:
            extras["schema"] = read_schema(Path(task.schema or ""))
        if "schema_folder" in wanted:
            extras["schema_folder"] = Path(settings.schema_folder)
        arguments = (task.question, paths) if settings.questions else paths
        return awaited(function(*arguments, **extras))

    return call


def _command(settings: Settings) -> Call:
    names = placeholders(settings.extractor, ("", "question", "schema", "schema_folder"))
    if "" not in names:
        raise InputError(
            f"{settings.extractor!r} is no extractor. Give a command with {{}} for the document, "
            f"file.py:function, module:function, or a baseline: {', '.join(BASELINES)}."
        )
    if settings.questions != ("question" in names):
        raise InputError("--questions and {question} in the command go together. Give both.")
    if settings.questions and "schema" in names:
        raise InputError("A question has no {schema}. Use {schema_folder}.")
    words = command_words(settings.extractor)

    def call(task: Task) -> str:
        values = {
            "": task.paths,
            "question": [task.question or ""],
            "schema": [task.schema or ""],
            "schema_folder": [settings.schema_folder],
        }
        return run_command(words, values)

    return call
