"""Applying an extractor to each document or question of a corpus."""

import statistics
import tempfile
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace

from generator.core.errors import InputError, resolve
from generator.core.keys import Split
from generator.running.extractors import BASELINES, Settings
from generator.running.given_schemas import GivenSchemas
from generator.running.predictions_file import Existing, PredictionsFile
from generator.running.tasks import (
    Task,
    chosen_tasks,
    document_tasks,
    question_tasks,
)
from generator.runtime.atomic import refuse_overwriting
from generator.runtime.guarded import GuardedPool
from generator.runtime.user_code import importable_name
from generator.runtime.user_command import files_named
from generator.store.files import is_url
from generator.store.folder import CorpusFolder

TIMEOUT_SECONDS = 300.0
_HANDLER = "generator.running.extractors:handler"


@dataclass(frozen=True, slots=True)
class RunSummary:
    corpus_id: str
    predictions: Path
    total: int
    kept: int  # results of an earlier run
    succeeded: int
    errors: dict[str, str]  # by id
    median_seconds: float | None
    longest_seconds: float | None


def run(
    corpus: Path | str,
    extractor: str | Callable[..., Any],
    out: Path | str = "predictions.jsonl",
    *,
    questions: bool = False,
    strict: bool = False,
    splits: Collection[str] | str = (),
    limit: int | None = None,
    jobs: int | None = None,
    timeout: float = TIMEOUT_SECONDS,
    existing: Existing = "refuse",
    progress: Callable[[int, int, dict[str, Any]], None] | None = None,
) -> RunSummary:
    """Write a prediction, or an error, for each file or question.

    `extractor` is a command with `{}`, `module:function`, an importable function or a baseline's
    name. An interrupted run resumes by itself; `existing` says what to do with any other `out`.
    With `strict`, it is given schemas in the form that models' structured output takes.
    `progress` is given the number done, the number to do and the latest line.
    """
    folder, file = CorpusFolder(corpus), Path(out)
    if is_url(folder.root):
        raise InputError(f"Extractors are given files, so copy {folder.root} to a folder first.")
    if file.resolve().is_relative_to(folder.root.resolve()):
        raise InputError(f"{file} lies inside the corpus. Name a file outside it with --out.")
    if limit is not None and limit < 1:
        raise InputError(f"--limit is {limit}. Give a number from 1 up.")
    existing = resolve("choice for an existing file", existing, get_args(Existing))  # type: ignore[assignment]
    names = splits.split(",") if isinstance(splits, str) else splits
    tasks = chosen_tasks(
        folder, questions, [resolve("split", name, get_args(Split)) for name in names], limit
    )
    spec = _extractor_text(extractor)
    if strict and spec in BASELINES:
        raise InputError("The baselines read the stored schemas. Drop --strict.")
    refuse_overwriting("--out", file, files_named(spec))
    corpus_id = folder.manifest.corpus_id
    identity = {"corpus": corpus_id, "extractor": spec} | ({"strict": "yes"} if strict else {})
    predictions = PredictionsFile(file.resolve(), identity)

    def all_ids() -> set[str]:
        return {task.id for task in (*document_tasks(folder), *question_tasks(folder))}

    seconds: list[float] = []
    errors: dict[str, str] = {}
    with predictions.locked(), tempfile.TemporaryDirectory() as scratch:
        resumes = predictions.resumes(existing)
        schemas = GivenSchemas(folder, Path(scratch), strict)
        settings = Settings(spec, questions, str(schemas.folder))

        def request(task: Task) -> Task:
            paths = [str(folder.file(path).absolute()) for path in task.paths]
            return replace(task, paths=paths, schema=schemas.of(task))

        with GuardedPool(_HANDLER, settings, jobs, timeout, "the extractor") as pool:
            kept = predictions.keep({task.id for task in tasks}, all_ids) if resumes else set()
            to_do = [task for task in tasks if task.id not in kept]
            with predictions.writing(append=resumes) as write:
                for task, reply in pool.map(to_do, request):
                    body = reply.value if reply.error is None else {"error": reply.error}
                    line = {"id": task.id, **body, "seconds": round(reply.seconds, 4)}
                    write(line)
                    seconds.append(line["seconds"])
                    if reply.error is not None:
                        errors[task.id] = reply.error
                    if progress:
                        progress(len(seconds), len(to_do), line)
    return RunSummary(
        corpus_id,
        file,
        total=len(tasks),
        kept=len(tasks) - len(to_do),
        succeeded=len(to_do) - len(errors),
        errors=errors,
        median_seconds=round(statistics.median(seconds), 4) if seconds else None,
        longest_seconds=max(seconds, default=None),
    )


def _extractor_text(extractor: str | Callable[..., Any]) -> str:
    if isinstance(extractor, str):
        return extractor.strip()
    if (name := importable_name(extractor)) is None:
        raise InputError(
            "The extractor runs in other processes, which must import it. Define it as a "
            "top-level function in a module other than the running script."
        )
    return name
