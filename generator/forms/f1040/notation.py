"""The rules beside the lines: Python's arithmetic and conditions, in dollars, on these terms.

    [9], [wages]      A line of the same part. A blank is 0, and a tick or any text is 1
    [1a..1h]          The sum of the amounts from one line to another
    [schedule_1 10]   A line of another part
    [schedule_b]      How many of that part are attached

A line that has rows is added over them all, unless the rule is about one of those rows.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from generator import plugin as p
from generator.forms.f1040.line_tables import line_table
from generator.forms.f1040.parts import FORM_1040, PARTS, YEARS, Part

# It is given a return's values, and the row that the rule is about.
Formula: TypeAlias = Callable[[p.Boxes, int], float]

_TERM = re.compile(r"\[([^]]+)\]")
_PARTS = {part.name: part for part in PARTS}
_WORDS = {
    "joint": "[filing_status.married_filing_jointly]",
    "standard_deduction": (
        "by_year(29200, 31500) + by_year(1550, 1600) * ([you_65] + [spouse_65]) if joint else "
        "(by_year(21900, 23625) if [filing_status.head_of_household] else by_year(14600, 15750))"
        " + by_year(1950, 2000) * [you_65]"
    ),
}


def _percent(rate: float, dollars: float) -> float:
    """Fifty cents goes up."""
    return (dollars * round(100 * rate) + 5000) // 10_000


_FUNCTIONS: Mapping[str, Callable[[Any, Any], float]] = {
    "min": min,
    "max": max,
    "percent": _percent,
}
_OPERATORS: Mapping[type, Callable[[Any, Any], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Eq: operator.eq,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def list_of(name: str) -> str:
    """`schedule_c.*.wages` gives `schedule_c.*.`, and a name with no rows gives ""."""
    return name[: name.find("*") + 2] if "*" in name else ""


@cache
def _first_of(rows: str) -> str:
    """A list's first field is never blank."""
    names = (line.field.name for part in PARTS for line in line_table(part).lines)
    return next(name for name in names if name.startswith(rows))


def row_count(boxes: p.Boxes, rows: str) -> int:
    first, count = _first_of(rows), 0
    while first.replace("*", str(count)) in boxes.values:
        count += 1
    return count


def _field(part: Part, line: str) -> p.Field:
    """By its name, or its number in either year. Ticks and words may share an amount's number."""
    found = [
        each.field
        for each in line_table(part).lines
        if line in each.numbers.values() or each.field.name == part.prefix + line
    ]
    return min(found, key=lambda field: field.type != "money")


@cache
def _fields(term: str, part: Part) -> Sequence[p.Field]:
    if term in _PARTS:
        return [line_table(_PARTS[term]).lines[0].field]
    other, _, lines = term.rpartition(" ")
    part = _PARTS[other] if other else part
    first, _, last = lines.partition("..")
    if not last:
        return [_field(part, first)]
    amounts = [line.field for line in line_table(part).lines if line.field.type == "money"]
    names = [field.name for field in amounts]
    return amounts[names.index(_field(part, first).name) : names.index(_field(part, last).name) + 1]


def in_names(rule: str, part: Part) -> str:
    """The rule with the fields' names, which are the same in every year."""

    def names(term: re.Match[str]) -> str:
        found = [field.name for field in _fields(term[1], part)]
        return f"({' + '.join(found)})" if len(found) > 1 else found[0]

    return _TERM.sub(names, rule)


def reader(field: p.Field, rows: str) -> Formula:
    """`rows` is the list that the rule is about, if it is about one."""
    name, kind = field.name, field.type

    def cell(boxes: p.Boxes, row: int) -> float:
        value: Any = boxes.values.get(name.replace("*", str(row)) if own_rows else name)
        if not value:
            return 0
        return value / 100 if kind == "money" else int(value) if kind == "number" else 1

    if (own_rows := list_of(name)) in ("", rows):
        return cell
    return lambda boxes, _: sum([cell(boxes, row) for row in range(row_count(boxes, own_rows))])


def formula(rule: str, part: Part, rows: str = "") -> Formula:
    def compiled(node: ast.expr) -> Formula:
        match node:
            case ast.Constant(str(term)):
                first, *others = terms = [reader(field, rows) for field in _fields(term, part)]
                return (lambda *at: sum([each(*at) for each in terms])) if others else first
            case ast.Constant(int(number) | float(number)):
                return lambda *_: number
            case ast.Name(word):
                return formula(_WORDS[word], FORM_1040)
            case ast.Call(ast.Name("by_year"), choices):
                by_year = dict(zip(YEARS, map(compiled, choices), strict=True))
                return lambda boxes, row: by_year[boxes.year](boxes, row)
            case ast.Call(ast.Name(function), [left, right]):
                return applied(_FUNCTIONS[function], left, right)
            case ast.BinOp(left, sign, right):
                return applied(_OPERATORS[type(sign)], left, right)
            case ast.Compare(left, [comparison], [right]):
                return applied(_OPERATORS[type(comparison)], left, right)
            case ast.UnaryOp(ast.USub(), right):
                return applied(operator.sub, ast.Constant(0), right)
            case ast.UnaryOp(ast.Not(), right):
                return applied(operator.eq, ast.Constant(0), right)
            case ast.BoolOp(joining, [left, *rest]):
                right = ast.BoolOp(joining, rest) if len(rest) > 1 else rest[0]
                one, other = compiled(left), compiled(right)
                if isinstance(joining, ast.And):
                    return lambda *at: one(*at) and other(*at)
                return lambda *at: one(*at) or other(*at)
            case ast.IfExp(test, body, otherwise):
                holds, one, other = compiled(test), compiled(body), compiled(otherwise)
                return lambda *at: one(*at) if holds(*at) else other(*at)
        raise ValueError(
            f"The rule {rule!r} has {ast.unparse(node)}, which is not in the notation."
        )

    def applied(function: Callable[[Any, Any], float], left: ast.expr, right: ast.expr) -> Formula:
        one, other = compiled(left), compiled(right)
        return lambda boxes, row: function(one(boxes, row), other(boxes, row))

    return compiled(ast.parse(_TERM.sub(r"'\1'", rule), mode="eval").body)
