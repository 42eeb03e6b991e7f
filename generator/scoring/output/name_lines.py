"""Which names were matched, which were not, and which fields a vendor does not offer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import wrap
from typing import TypeVar

from generator.scoring.output.text import listing, shown, table
from generator.scoring.results import MatchedName, NotOffered, Report, UnknownName
from generator.scoring.vendors.tables import load_vendor

N = TypeVar("N", MatchedName, UnknownName)

_FEWEST_UNKNOWN = 10
_FORMS_SHOWN = 3
_LINE_WIDTH = 100


def name_lines(report: Report, show: int) -> Iterator[str]:
    yield from _matched(report.matched_names, show)
    rows = [(shown(u.name, 60), u.form, u.count, u.nearest or "-") for u in report.unknown_fields]
    header = ["UNKNOWN NAME (see --mapping)", "FORM", "TIMES", "NEAREST"]
    yield from listing(header, rows, len(rows), max(show, _FEWEST_UNKNOWN))
    yield from _not_offered(report.not_offered)


def by_name(names: Sequence[N]) -> list[list[N]]:
    """A name that fares the same on several forms is shown once."""
    alike = defaultdict(list)
    for each in names:
        alike[each.name, isinstance(each, MatchedName) and (each.field, each.by)].append(each)
    return list(alike.values())


def _matched(matched: Sequence[MatchedName], show: int) -> Iterator[str]:
    rows = [
        (shown(alike[0].name, 50), alike[0].field, alike[0].by, _few([e.form for e in alike]))
        for alike in by_name(matched)
    ]
    yield from table(["MATCHED NAME", "FIELD", "BY", "FORMS"], rows[:show], 4)
    if 0 < show < len(rows):
        yield f"... and {len(rows) - show:,} more: --show {len(rows)} or --json lists them all."


def _few(forms: Sequence[str]) -> str:
    more = len(forms) - _FORMS_SHOWN
    return ", ".join(forms[:_FORMS_SHOWN]) + (f" and {more} more" if more > 0 else "")


def _not_offered(fields: Sequence[NotOffered]) -> Iterator[str]:
    for vendor, group in groupby(fields, lambda each: each.vendor):
        its_fields = list(group)
        yield (
            f"\nNot offered by {load_vendor(vendor).title}, and so left out "
            f"({sum(each.printed for each in its_fields):,} printed values):"
        )
        for form, of_form in groupby(its_fields, lambda each: each.form):
            line = f"{form}: {', '.join(each.field for each in of_form)}"
            yield from wrap(line, _LINE_WIDTH, initial_indent="  ", subsequent_indent="    ")
