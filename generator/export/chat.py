"""`chat`: page images with a prompt and its right reply, as TRL's vision fine-tuning reads them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import msgspec

from generator.core.keys import Key, Question
from generator.export import prompts
from generator.export.chat_pages import (
    MAX_PAGES,
    MAX_VALUES,
    USUAL_PAGES,
    Excerpt,
    QuestionPages,
    count_pages,
    parts_of,
)
from generator.export.format import NO_FORM, File, Format, Output, subfolder
from generator.export.hub import HUB_SPLITS, card_head, joined, metadata_row, shown_values
from generator.export.pictures import Picture, from_pictures, image_file, image_name
from generator.store.folder import CARD
from generator.store.schemas import Schema

LEFT_OUT = "left-out.txt"
_CARD = """\
Each row has `images`, at {dpi:g} dpi, and `messages`: a user's prompt with a placeholder for each
image, then the right reply as JSON. No household is in two splits. Keep `test` for the last score.

| Split | `extraction` rows | `question` rows | Questions left out |
|---|---|---|---|
{sizes}

- An `extraction` row, as `task` says, shows one document and lists its form's fields. The reply has
  the values on those pages. A document of over {max_pages} pages or {max_values:,} values is cut
  into several rows: `part` numbers them, and `parts` counts them.
- A `question` row shows every version of each statement that the answer needs, and others of the
  household up to {usual_pages} pages. Of a longer statement it shows the pages that matter.
  A question that needs over {max_pages} pages is left out, and listed in `{left_out}`.

`id` is the document's or the question's, and `pages` counts the images. The other columns describe
the row: `kind` (the form, or the kind of question), `condition`, `stratum` and `household`.

With TRL, set `max_length=None` in `SFTConfig`, since truncation would cut off the reply.
"""


def join_parts(earlier: Any, later: Any) -> Any:
    """One document's values, from those of two of its parts. Lists are put end to end."""
    if isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | {name: join_parts(earlier.get(name), each) for name, each in later.items()}
    return earlier + later if isinstance(earlier, list) and isinstance(later, list) else later


def _text(text: str) -> dict[str, str]:
    return {"type": "text", "text": text}


def _row(shown: Sequence[Excerpt], prompt: str, reply: object, **about: object) -> Output:
    """All rows have the same columns, none null, since each split's types are inferred apart."""
    names, content = [], []
    for key, pages in shown:
        for page in pages:
            names.append(f"images/{subfolder(key.path)}{image_name(key, page)}")
            place = f"page {page.number - key.pages[0].number + 1} of {len(key.pages)}"
            name = f"File {key.id}, {place}" if about["task"] == "question" else place.capitalize()
            content += [_text(f"{name}:"), {"type": "image"}]
    first = shown[0].key
    row = {
        "file_names": names,
        "messages": [
            {"role": "user", "content": [*content, _text(prompt)]},
            {"role": "assistant", "content": [_text(msgspec.json.encode(reply).decode())]},
        ],
        **about,
        "pages": count_pages(shown),
        "condition": joined(key.condition for key, _ in shown),
        "stratum": first.stratum,
        "household": first.household,
    }
    return metadata_row(first.split, row)


def _question_row(question: Question, shown: Sequence[Excerpt]) -> Output:
    reply = {"answer": question.answer, "citations": sorted(question.documents)}
    about = {"id": question.id, "task": "question", "kind": question.kind, "part": 1, "parts": 1}
    return _row(shown, prompts.QUESTION + question.question, reply, **about)


class Chat(Format):
    has_images = True

    @cached_property
    def _prompt(self) -> Callable[[str, int], str]:
        @lru_cache(maxsize=256)
        def of(form: str, year: int) -> str:
            return prompts.fields_prompt(self.corpus.schema_as(form, year, Schema))

        return of

    def _extraction_rows(self, key: Key) -> Iterator[Output]:
        prompt, parts = self._prompt(key.form, key.year), parts_of(key)
        for number, part in enumerate(parts, 1):
            reply = shown_values(key, {page.number for page in part.pages}, tick=True)
            about = {"id": key.id, "task": "extraction", "kind": key.form}
            yield _row([part], prompt, reply, **about, part=number, parts=len(parts))

    def _page(self, file: File, picture: Picture) -> Iterator[Output]:
        if picture.key.form != NO_FORM:
            name, data = image_file(picture)
            yield Output(f"{file.split}/images/{file.subfolder}{name}", data)

    def convert(self, file: File) -> Iterator[Output]:
        yield from from_pictures(partial(self._page, file), file, self.read(file.path), self.dpi)
        for key in file.keys:
            yield from self._extraction_rows(key)

    def finish(self, folder: Path) -> Iterator[Output]:
        """Questions need no pixels, only the names of images that are already there."""
        extractions, questions, left_out = Counter[str](), Counter[str](), Counter[str]()
        for keys, asked in self.corpus.households():
            if (split := keys[0].split) not in self.splits:
                continue
            extractions[split] += sum(len(parts_of(key)) for key in keys)
            pages = QuestionPages(keys, self.corpus.geometry)
            for question in asked:
                if shown := pages.of(question):
                    questions[split] += 1
                    yield _question_row(question, shown)
                else:
                    left_out[split] += 1
                    yield Output(LEFT_OUT, f"{question.id}\n".encode(), is_row=True)
        self.questions_left_out = left_out.total()
        sizes = (
            f"| {HUB_SPLITS[s]} | {extractions[s]:,} | {questions[s]:,} | {left_out[s]:,} |"
            for s in self.splits
        )
        card = _CARD.format(
            dpi=self.dpi,
            sizes="\n".join(sizes),
            max_pages=MAX_PAGES,
            max_values=MAX_VALUES,
            usual_pages=USUAL_PAGES,
            left_out=LEFT_OUT,
        )
        yield Output(CARD, (card_head(self, "image-text-to-text", "trl") + card).encode())
