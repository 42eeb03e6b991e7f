"""What every return keeps. It is written from the forms' own words, and shares no code with
`rules/`, so that each checks the other."""

import operator
from collections.abc import Callable, Iterator, Sequence

from generator import plugin as p
from generator.forms.f1040.line_tables import Line, line_table
from generator.forms.f1040.notation import formula, in_names, list_of, reader, row_count
from generator.forms.f1040.parts import FORM_1040, LOTS_PER_PAGE, PARTS, Part

_BOUNDS = {"<=": ("is at most", operator.le), ">=": ("is at least", operator.ge)}
_THRESHOLD = "(250000 if joint else 200000)"
_OF_THE_WHOLE = {
    "one filing status is ticked": (
        "[filing_status.single] + joint + [filing_status.head_of_household] == 1"
    ),
    "a spouse is named on a joint return, and on no other": (
        "[spouse.name] + [spouse.tin] == 2 * joint"
    ),
    "a head of household has a dependent": (
        "[dependents.*.name] >= [filing_status.head_of_household]"
    ),
    "a bank account is given only for a refund": "[35a] or not [account_number]",
    "Schedule 1 is attached if another part has an amount for it": (
        "[schedule_1] or not ([schedule_c 31] or [schedule_e 26] or [schedule_e 32]"
        " or [schedule_se 13] or [form_8889 13] or [form_8889 16])"
    ),
    "Schedule 2 is attached if another part has a tax for it": (
        "[schedule_2] or not ([schedule_se 12] or [form_8889 17b] or [form_8959 18]"
        " or [form_8960 17])"
    ),
    "Schedule A is attached only if it beats the standard deduction": (
        "not [schedule_a] or [schedule_a 17] > standard_deduction"
    ),
    "Schedule B is attached for interest or dividends over $1,500, with Part III answered": (
        "max([2b], [3b]) <= 1500"
        " or [schedule_b foreign_account_no] and [schedule_b foreign_trust_no]"
    ),
    "Schedule D is attached with any Form 8949": (
        "[schedule_d] or not [form_8949.box_a] + [form_8949.box_b] + [form_8949.box_d]"
        " + [form_8949.box_e]"
    ),
    "Form 8959 is attached for self-employment income over its threshold": (
        f"[form_8959] or [schedule_se 6] <= {_THRESHOLD}"
    ),
    "Form 8960 is attached for investment income with an AGI over its threshold": (
        f"[form_8960] or [11] <= {_THRESHOLD}"
        " or [2b] + [3b] + [7] + [schedule_e 26] + [schedule_e 29a_h] <= 0"
    ),
}


def _same_tick(shown: float, due: float) -> bool:
    return bool(shown) == bool(due)


def _of_a_line(part: Part, line: Line) -> p.Identity:
    field, rule = line.field, line.rule
    agrees: Callable[[float, float], bool]
    if rule[:2] in _BOUNDS:
        (verb, agrees), rule = _BOUNDS[rule[:2]], rule[2:].strip()
    elif field.type == "checkbox":
        verb, agrees = "is ticked just when", _same_tick
    else:
        verb, agrees = "is", operator.eq
    rows, head = list_of(field.name), f"{part.prefix}name"
    shown, due = reader(field, rows), formula(rule, part, rows)
    years = line.numbers.keys()

    def holds(boxes: p.Boxes) -> bool:
        if boxes.year not in years:
            return True
        if rows:
            every_row = range(row_count(boxes, rows))
            return all(agrees(shown(boxes, row), due(boxes, row)) for row in every_row)
        is_absent = part.attachment and head not in boxes.values
        return bool(is_absent) or agrees(shown(boxes, 0), due(boxes, 0))

    return p.Identity(f"{field.name} {verb} {in_names(rule, part)}", holds)


def _of_the_whole(sentence: str, rule: str) -> p.Identity:
    holds = formula(rule, FORM_1040)
    return p.Identity(sentence, lambda boxes: bool(holds(boxes, 0)))


def _rows(boxes: p.Boxes, group: str) -> list[p.Boxes]:
    return [boxes.within(f"{group}.{row}") for row in range(row_count(boxes, f"{group}.*."))]


def _page_totals(part: Part) -> p.Identity:
    def holds(boxes: p.Boxes) -> bool:
        lots, pages = _rows(boxes, f"{part.name}.lots"), _rows(boxes, f"{part.name}.page_totals")
        size = LOTS_PER_PAGE[boxes.year]
        return len(pages) == -(-len(lots) // size) and all(
            totals.cents(column) == sum([lot.cents(column) for lot in lots[at * size :][:size]])
            for at, totals in enumerate(pages)
            for column in ("proceeds", "basis", "adjustment", "gain")
        )

    return p.Identity(f"each page of {part.name} has the totals of its own lots", holds)


def _interest_adds_up(boxes: p.Boxes) -> bool:
    total = 0
    for row in _rows(boxes, "schedule_b.interest"):
        if row.text("payer") != "Subtotal":
            total += row.cents("amount")
        elif row.cents("amount") != total:
            return False
    return boxes.cents("schedule_b.total_interest") == total


def _are_named(head: p.Boxes, filers: Sequence[p.Boxes]) -> bool:
    """By the first one's SSN, and by names that may leave words out."""
    names = head.text("name").split(" & ")
    return (
        head.text("tin") == filers[0].text("tin")
        and len(names) == len(filers)
        and all(
            set(name.split()) <= set(filer.text("name").split())
            for name, filer in zip(names, filers, strict=True)
        )
    )


def _parts_name_the_filers(boxes: p.Boxes) -> bool:
    filers = [boxes.within("recipient"), *[boxes.within("spouse")] * boxes.filled("spouse.name")]
    for part in PARTS[1:]:
        if part.repeats:
            heads = _rows(boxes, part.name)
            owners = [one for one in filers if any(_are_named(head, [one]) for head in heads)]
            if len(owners) != len(heads):
                return False
        elif boxes.filled(f"{part.name}.name") and not _are_named(boxes.within(part.name), filers):
            return False
    return True


def _profits_reach_schedule_se(boxes: p.Boxes) -> bool:
    """A partner's earnings are on the K-1 alone, so with one the line can only be bounded."""
    profits = {each.text("tin"): each.cents("net_profit") for each in _rows(boxes, "schedule_c")}
    taxed = {se.text("tin"): se.cents("business_profit") for se in _rows(boxes, "schedule_se")}
    agrees = operator.ge if boxes.filled("schedule_e.partnerships.0.name") else operator.eq
    least = 433_00  # 92.35% of it rounds to $400
    return all(
        agrees(taxed[tin], profits.get(tin, 0)) if tin in taxed else profits[tin] < least
        for tin in profits | taxed
    )


def _is_in_whole_dollars(boxes: p.Boxes) -> bool:
    return not any(type(value) is int and value % 100 for value in boxes.values.values())


def identities() -> Iterator[p.Identity]:
    for part in PARTS:
        yield from (_of_a_line(part, line) for line in line_table(part).lines if line.rule)
        if part.checkbox:
            yield _page_totals(part)
    yield from (_of_the_whole(*each) for each in _OF_THE_WHOLE.items())
    yield p.Identity("Schedule B's subtotal and line 2 add the rows above", _interest_adds_up)
    yield p.Identity("every part bears its filers' names and SSN", _parts_name_the_filers)
    yield p.Identity("each proprietor's profit is on a Schedule SE", _profits_reach_schedule_se)
    yield p.Identity("every amount is in whole dollars", _is_in_whole_dollars)
