"""Writing a document's key from its marks, and from nothing else."""

from collections.abc import Collection, Sequence

from generator.core.errors import DrawError
from generator.core.keys import Distractor, FieldKey, Mark, Page
from generator.core.readings import add_other_readings
from generator.core.values import accepted, to_key
from generator.layout.paper import Paper


def keyed(
    paper: Paper, pages: Sequence[Page], unreadable: Collection[str], layout: str
) -> tuple[dict[str, FieldKey], list[Distractor]]:
    marks: dict[str, list[Mark]] = {}
    for sheet, page in zip(paper.sheets, pages, strict=True):
        for mark in sheet.marks:
            quad = page.quad(mark.rect)
            placed = Mark(page.number, mark.text, mark.ink, quad, mark.suffix, mark.gaps)
            marks.setdefault(mark.name, []).append(placed)
    for name, value in paper.values.items():
        if name not in marks and value is not None and value is not False:
            raise DrawError(
                f"{name} has a value but the layout did not draw it; give it a place, "
                "or list it in the layout's `omits`"
            )
    fields = {}
    for name, field in paper.table.listed(marks.keys() & paper.values.keys()).items():
        kind, box = field.type, field.box_of(name)
        if name not in marks:
            blank = False if kind == "checkbox" else None
            fields[name] = FieldKey(box=box, type=kind, value=blank, marks=[])
            continue
        value, printed = paper.values[name], paper.printed[name]
        fields[name] = FieldKey(
            box=box,
            type=kind,
            value=to_key(kind, value),
            printed=printed,
            accept=[] if kind == "checkbox" else accepted(kind, value, printed),
            marks=marks[name],
            either_sign=field.either_sign,
        )
    for name in fields.keys() & unreadable:  # a blank one too, if its box is out of the picture
        fields[name].unreadable = True
    add_other_readings(fields, layout)
    distractors = [
        Distractor(
            name,
            kind,
            type_,
            str(to_key(type_, value)),
            paper.printed[name],
            marks[name],
            unreadable=name in unreadable,
        )
        for name, (kind, type_, value) in paper.asides.items()
        if name in marks
    ]
    return fields, distractors
