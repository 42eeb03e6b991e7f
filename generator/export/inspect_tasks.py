"""Inspect AI tasks for fields and for questions, scored by this project's scorer."""

import base64
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath
from typing import TypeAlias

import msgspec
from inspect_ai import Task, task, task_with
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import (
    Content,
    ContentDocument,
    ContentImage,
    ContentText,
    Model,
    ResponseSchema,
)
from inspect_ai.scorer import Scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import JSONSchema

from generator.core.errors import InputError
from generator.export.format import File, files_of
from generator.export.hub import file_values
from generator.export.inspect_scorers import Household, Households, fields_scorer, questions_scorer
from generator.export.pictures import from_pictures, image_file
from generator.export.prompts import QUESTION
from generator.pdf.reader import as_pdf
from generator.pdf.render import DEFAULT_DPI
from generator.scoring.scorer import SEALED_SPLIT
from generator.store.files import Location, locate
from generator.store.folder import MEDIA_TYPES, CorpusFolder, schema_path
from generator.store.schemas import Schema, packet_schema, read_schema, strict_schema

Splits: TypeAlias = str | Sequence[str]

_FIELDS_PROMPT = (
    "Read the document above. Reply with one JSON object that follows this schema, and nothing "
    "else. Give only what is printed, and {blanks}.\n\n"
)


def _attachment(name: str, data: bytes) -> Content:
    stem, _, suffix = name.rpartition(".")
    if suffix == "tif":  # no model's API takes a TIFF
        name, suffix, data = f"{stem}.pdf", "pdf", as_pdf(data)
    url = f"data:{MEDIA_TYPES[suffix]};base64,{base64.b64encode(data).decode()}"
    return (
        ContentDocument(document=url, filename=name) if suffix == "pdf" else ContentImage(image=url)
    )


@solver
def attach_documents(corpus: str, dpi: float, pdf: bool) -> Solver:
    """Puts the sample's files in front of its prompt, so that the dataset itself holds no image."""
    households = Households(corpus)

    def shown(file: File) -> Iterator[Content]:
        name, data = PurePosixPath(file.path).name, households.corpus.file(file.path).read_bytes()
        yield ContentText(text=f"File {name}:")
        if pdf:
            yield _attachment(name, data)
            return
        yield from from_pictures(lambda page: [_attachment(*image_file(page))], file, data, dpi)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        documents = [content for file in households.files(state) for content in shown(file)]
        state.user_prompt.content = [*documents, ContentText(text=state.user_prompt.text)]
        return state

    return solve


def _opened(corpus: Location) -> CorpusFolder:
    """Inspect loads a task's file in that file's folder, and may run the task in another."""
    return CorpusFolder(locate(corpus).absolute())


def _chosen(corpus: CorpusFolder, splits: Splits) -> Iterator[Household]:
    """A log shows every target, so the sealed split runs only when it is named."""
    chosen = [name for name in corpus.chosen_splits(splits) if splits or name != SEALED_SPLIT]
    return (household for household in corpus.households() if household[0][0].split in chosen)


def _sample(name: str, prompt: str, target: object, files: list[File], **about: object) -> Sample:
    first = files[0].keys[0]
    about |= {"household": first.household, "split": first.split, "stratum": first.stratum}
    # By their opaque names, so that the order does not tell original from correction.
    about["files"] = sorted(file.path for file in files)
    return Sample(prompt, id=name, target=msgspec.json.encode(target).decode(), metadata=about)


def _task(
    corpus: CorpusFolder, samples: list[Sample], scorer: Scorer, dpi: float, pdf: bool
) -> Task:
    if not samples:
        splits = ", ".join(corpus.manifest.counts.splits)
        raise InputError(
            f"{corpus.root} has nothing to ask in the chosen splits. Its splits are: {splits}; "
            f"{SEALED_SPLIT} runs only when `splits` names it."
        )
    return Task(
        dataset=MemoryDataset(samples, name=f"gen-corpus {corpus.manifest.corpus_id}"),
        setup=attach_documents(str(corpus.root), dpi, pdf),
        scorer=scorer,
    )


def _schema(corpus: CorpusFolder, path: str | None, strict: bool) -> Schema:
    """A packet has no schema of its own."""
    if path is None:
        return packet_schema(corpus.root, strict)
    stored = read_schema(corpus.file(path))
    return strict_schema(stored) if strict else stored


def _fields_prompt(schema: Schema, strict: bool) -> str:
    blanks = '"" for a blank box' if strict else "leave out blank boxes"
    return _FIELDS_PROMPT.format(blanks=blanks) + msgspec.json.encode(schema).decode()


@solver
def generate_to_schema(corpus: str) -> Solver:
    """Has the model's API hold the reply to the strict schema of the sample's form."""
    folder = CorpusFolder(corpus)

    @cache
    def response_schema(path: str | None) -> ResponseSchema:
        schema = JSONSchema.model_validate(_schema(folder, path, strict=True))
        return ResponseSchema(name="fields", json_schema=schema, strict=True)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        return await generate(state, response_schema=response_schema(state.metadata["schema"]))

    return solve


@task
def fields(
    corpus: Location,
    splits: Splits = (),
    dpi: float = DEFAULT_DPI,
    pdf: bool = False,
    strict: bool = False,
) -> Task:
    """Extract each file's fields, given its pages and its form's schema."""
    folder, samples = _opened(corpus), []
    prompts: dict[str | None, str] = {}
    for keys, _ in _chosen(folder, splits):
        for file in files_of(keys):
            key, *others = file.keys
            if (schema := None if others else schema_path(key.form, key.year)) not in prompts:
                prompts[schema] = _fields_prompt(_schema(folder, schema, strict), strict)
            about = {"form": "packet" if others else key.form, "condition": key.condition}
            target = file_values(file)
            samples.append(
                _sample(file.stem, prompts[schema], target, [file], schema=schema, **about)
            )
    made = _task(folder, samples, fields_scorer(str(folder.root)), dpi, pdf)
    return task_with(made, solver=generate_to_schema(str(folder.root))) if strict else made


@task
def questions(
    corpus: Location,
    splits: Splits = (),
    dpi: float = DEFAULT_DPI,
    pdf: bool = False,
    require_citations: bool = False,
    grader: str | Model | None = None,
) -> Task:
    """Answer each question, given all of its household's files. `grader` reads unsure replies."""
    folder, samples = _opened(corpus), []
    for keys, asked in _chosen(folder, splits):
        files, names = files_of(keys), {key.id: PurePosixPath(key.path).name for key in keys}
        for each in asked:
            answer = names[str(each.answer)] if each.type == "document" else each.answer
            target = {"answer": answer, "citations": [names[name] for name in each.documents]}
            prompt = QUESTION + each.question
            samples.append(_sample(each.id, prompt, target, files, kind=each.kind))
    made = _task(folder, samples, questions_scorer(str(folder.root), require_citations), dpi, pdf)
    return task_with(made, model_roles={"grader": grader}) if grader else made


# Inspect names tasks after their package only where it is installed in full, not from a checkout.
for _each in (fields, questions):
    task(name=f"generator/{_each.__name__}")(_each.__wrapped__)  # type: ignore[union-attr]
