"""What there is to run. Nothing here reads a key's fields or a question's answer."""

from collections.abc import Collection
from pathlib import PurePosixPath

from msgspec import Struct

from generator.core.errors import InputError
from generator.store.folder import KEYS, QUESTIONS, CorpusFolder, schema_path


class _Document(Struct, gc=False):
    id: str
    path: str
    household: str
    split: str
    form: str
    year: int


class _Asked(Struct, gc=False):
    id: str
    household: str
    split: str
    question: str


class Task(Struct, gc=False):
    id: str
    split: str
    paths: list[str]
    schema: str | None = None
    packet: bool = False
    question: str | None = None


def document_tasks(corpus: CorpusFolder) -> list[Task]:
    """One for each file. A packet's id is its file's stem."""
    tasks: dict[str, Task] = {}
    for key in corpus.lines(KEYS, _Document):
        if key.path in tasks:
            tasks[key.path] = Task(PurePosixPath(key.path).stem, key.split, [key.path], packet=True)
        else:
            tasks[key.path] = Task(key.id, key.split, [key.path], schema_path(key.form, key.year))
    return list(tasks.values())


def question_tasks(corpus: CorpusFolder) -> list[Task]:
    files: dict[str, set[str]] = {}
    for key in corpus.lines(KEYS, _Document):
        files.setdefault(key.household, set()).add(key.path)
    # Sorted by their opaque names, so that the order does not tell original from correction.
    return [
        Task(asked.id, asked.split, sorted(files.get(asked.household, ())), question=asked.question)
        for asked in corpus.lines(QUESTIONS, _Asked)
    ]


def chosen_tasks(
    corpus: CorpusFolder, questions: bool, splits: Collection[str], limit: int | None
) -> list[Task]:
    tasks = question_tasks(corpus) if questions else document_tasks(corpus)
    chosen = [task for task in tasks if not splits or task.split in splits]
    if not chosen:
        what = "questions" if questions else "documents"
        present = ", ".join(sorted({task.split for task in tasks}))
        where = f" in {' or '.join(splits)}. Its splits are: {present}" if tasks else ""
        raise InputError(f"{corpus.root} has no {what}{where}.")
    return chosen[:limit]
