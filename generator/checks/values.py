"""Rules about one key's values: they are what its marks say, and they obey the tax rules."""

from collections.abc import Iterator, Mapping, Sequence

from generator.checks.evidence import Evidence
from generator.checks.ties import broken_ties
from generator.core.fields import Boxes
from generator.core.keys import Distractor, FieldKey, Key, Mark
from generator.core.readings import is_year_given, other_readings, without_page_sign
from generator.core.values import accepted, from_key, says
from generator.planning.hard_cases import VOIDED, Exhibit, hard_case
from generator.plugin.family import Family

_AMENDED = "once amended, "


def _spell(marks: Sequence[Mark], printed: str) -> bool:
    """Whether the marks are whole copies of the printed text, however wrapped or split."""
    if len(marks) == 1 and marks[0].text == printed:
        return True
    letters = "".join([mark.text for mark in marks]).replace(" ", "")
    copy = printed.replace(" ", "")
    copies = len(letters) // max(len(copy), 1)
    # A form may put the last name first.
    in_parts = " " in printed and sorted(letters) == sorted(copy * copies)
    return copies > 0 and (letters == copy * copies or in_parts)


def _mismatch(entry: FieldKey | Distractor, readings: Sequence[str], has_year: bool) -> str | None:
    value, printed = entry.value, entry.printed
    if value is None or value is False:
        return "is blank but has marks" if entry.marks or printed else None
    if not entry.marks or not printed:
        return "has a value but no mark"
    if entry.type == "checkbox":
        return None
    try:
        figure = without_page_sign(entry, printed)
        if not isinstance(value, str) or not says(entry.type, figure, value, has_year):
            return f"is {value!r} but is printed as {printed!r}"
        shapes = accepted(entry.type, from_key(entry.type, value), printed)
    except ValueError:
        return f"is {value!r}, which is no {entry.type}"
    if not _spell(entry.marks, printed):
        return f"has marks that do not spell {printed!r}"
    if isinstance(entry, FieldKey) and entry.accept != [*shapes, *readings]:
        return f"accepts {entry.accept}, not the shapes of {value!r}"
    return None


def key_matches_marks(key: Key, evidence: Evidence) -> Iterator[str]:
    numbers = {page.number for page in key.pages}
    entries: dict[str, FieldKey | Distractor] = {other.name: other for other in key.distractors}
    readings = other_readings(key.fields, key.layout)
    for name, entry in (*key.fields.items(), *entries.items()):
        if entry.value is None and not (entry.marks or entry.printed):
            continue  # most boxes are blank
        if problem := _mismatch(entry, readings.get(name, ()), is_year_given(key, name, entry)):
            yield f"{name} {problem}"
        for mark in entry.marks:
            if mark.page not in numbers:
                yield f"{name} has a mark on page {mark.page}, which is not this document's"


def money_ink(key: Key, evidence: Evidence) -> Iterator[str]:
    wanted = evidence.money
    if wanted == "auto":
        wanted = "outline" if key.layout in ("official", "builtin") else "text"
    inks = (wanted, "hand", "field")
    for name, field in key.fields.items():
        if field.marks and field.type == "money" and any(m.ink not in inks for m in field.marks):
            yield f"{name} is not drawn as {wanted}"


def broken_identities(
    key: Key, household: Sequence[Key], families: Mapping[str, Family]
) -> dict[str, str]:
    """By rule, the words that say when it is broken."""
    # A form corrected to zero reports nothing, which its tag's proof checks.
    if VOIDED in key.tags:
        return {}
    boxes = key.plain_boxes()
    subjects = [(key.form, boxes, "")]
    if key.relation and key.relation.kind == "amends":
        overlay = {name: boxes.values.get(f"correct.{name}") for name in key.relation.changed}
        subjects += [
            (other.form, Boxes({**other.plain_boxes().values, **overlay}, key.year), _AMENDED)
            for other in household
            if other.id == key.relation.of
        ]
    return {
        rule: when
        for form, values, when in subjects
        for rule, holds in (families[form].all_identities if form in families else ())
        if not holds(values)
    }


def identities(key: Key, evidence: Evidence) -> Iterator[str]:
    """The rules that are broken must be exactly those that the key records."""
    broken = broken_identities(key, evidence.keys, evidence.families)
    for rule, when in broken.items():
        if rule not in key.inconsistent:
            yield f"{when}it is not true that {rule}"
    if key.inconsistent and key.form in evidence.families:
        ties = broken_ties(evidence.families, evidence.keys)
        untied = [rule for mine, rule, _ in ties if mine.id in (key.id, key.twin_of)]
        for rule in key.inconsistent:
            if rule not in broken and rule not in untied:
                yield f"it is recorded as inconsistent, and yet {rule}"


def tags_are_shown(key: Key, evidence: Evidence) -> Iterator[str]:
    for tag in key.tags:
        if not hard_case(tag).proof(Exhibit(key, evidence.keys, evidence.families.get(key.form))):
            yield f"it is tagged {tag}, and does not show that"
