"""How a stub agrees with its job's W-2, and with the job's other stubs."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from typing import TypeAlias

from generator import plugin as p
from generator.forms.pay_stub.rows import GROUPS, HEALTH, LEVY, RETIREMENT, read_rows, to_date

# Pairs of a stub's figure for the year to date and the W-2's.
_Pairs: TypeAlias = Iterator[tuple[int, int]]

WAGES = "its federal taxable wages to date agree with box 1 of the W-2"
# fmt: off
_CODES = {"life_cover": "C", "401k": "D", "403b": "E", "457b": "G", "simple": "S", "options": "V",
          "roth_401k": "AA", "roth_403b": "BB", "roth_457b": "EE"}
_BOX_14 = {"AUTO": ("vehicle",), "414(h)": ("pension",), "UNION DUES": ("union_dues",),
           "HEALTH": HEALTH, "SEC 125": HEALTH, "MED INS": HEALTH}
_FEDERAL_TAXES = {"federal": "federal_tax_withheld", "social_security": "social_security_tax",
                  "medicare": "medicare_tax"}
# fmt: on
_FIRST_YEAR_OF_TP_AND_TT = 2026
_DAYS_APART = {"Weekly": 7, "Biweekly": 14, "Semi-monthly": 15, "Monthly": 31}


def _paid(stub: p.Boxes) -> date:
    return stub.day("pay_date") or date(stub.year, 1, 1)


def is_last_of_the_year(stub: p.Boxes) -> bool:
    """The job has ended, or the next payday is after New Year's Day, which is paid a day early."""
    following = _paid(stub) + timedelta(_DAYS_APART.get(stub.text("pay_frequency"), 0))
    return stub.filled("termination_date") or following > date(stub.year + 1, 1, 1)


def _listed(w2: p.Boxes, group: str, label: str, amount: str) -> dict[str, int]:
    return {row.text(label): row.cents(amount) for row in w2.rows(group)}


def _wages(stub: p.Boxes, w2: p.Boxes) -> _Pairs:
    yield stub.cents("taxable_wages_ytd"), w2.cents("wages")


def _other_wages(stub: p.Boxes, w2: p.Boxes) -> _Pairs:
    """With box 1 these settle box 5, and so box 3. One wrong wage then breaks one tie only."""
    rows = read_rows(stub, "earnings", "deductions")
    yield to_date(rows, *RETIREMENT), w2.cents("medicare_wages") - w2.cents("wages")
    yield to_date(rows, "tips", "cash_tips"), w2.cents("social_security_tips")


def _taxes(stub: p.Boxes, w2: p.Boxes) -> _Pairs:
    mine = {(row.kind, row.place): row.ytd for row in read_rows(stub, "taxes") if row.kind != LEVY}
    theirs = {(kind, ""): w2.cents(box) for kind, box in _FEDERAL_TAXES.items()}
    for kind, group, name in (("state", "states", "state"), ("local", "localities", "name")):
        lines = _listed(w2, group, name, "tax").items()
        theirs |= {(kind, place.upper()): cents for place, cents in lines}
    for tax in theirs | mine:
        yield mine.get(tax, 0), theirs.get(tax, 0)


def _benefits(stub: p.Boxes, w2: p.Boxes) -> _Pairs:
    rows, coded = read_rows(stub, *GROUPS), _listed(w2, "box12", "code", "amount")
    yield to_date(rows, "dependent_care"), w2.cents("dependent_care_benefits")
    yield to_date(rows, "nonqualified"), w2.cents("nonqualified_plans")
    for kind, code in _CODES.items():
        yield to_date(rows, kind), coded.get(code, 0)
    if stub.year >= _FIRST_YEAR_OF_TP_AND_TT:
        yield to_date(rows, "tips", "cash_tips"), coded.get("TP", 0)
        yield to_date(rows, "overtime") // 3, coded.get("TT", 0)
    # Codes W and DD have the employer's share too, so they can only be too small.
    hsa, health = to_date(rows, "hsa"), to_date(rows, *HEALTH)
    yield hsa, min(coded.get("W", 0), hsa)
    yield health, min(coded.get("DD", health), health)
    # Box 14 need not list everything.
    levies = {row.place: row.ytd for row in rows if row.kind == LEVY}
    for label, cents in _listed(w2, "box14", "label", "amount").items():
        yield to_date(rows, *_BOX_14[label]) if label in _BOX_14 else levies.get(label, 0), cents


def _with_the_w2(rule: str, pairs: Callable[[p.Boxes, p.Boxes], _Pairs]) -> p.Tie:
    """The year's last stub equals the W-2, and an earlier one never exceeds it."""

    def gap(stub: p.Boxes, w2s: Sequence[p.Boxes]) -> int:
        is_last = is_last_of_the_year(stub)
        gaps = (mine - theirs for w2 in w2s for mine, theirs in pairs(stub, w2))
        return next((cents for cents in gaps if cents > 0 or (cents and is_last)), 0)

    return p.Tie.by_amount(rule, "w-2", gap, same_issuer=True)


def _follows(stub: p.Boxes, others: Sequence[p.Boxes]) -> bool:
    """The totals are sums of the rows, so they follow if the rows do."""
    earlier = [other for other in others if _paid(other) < _paid(stub)]
    if not earlier:
        return True
    before = max(earlier, key=_paid)
    was = {row[:2]: row.ytd for row in read_rows(before, *GROUPS)}
    brought = {row[:2]: row.ytd - row.amount for row in read_rows(stub, *GROUPS)}
    between = [brought.get(kind, 0) - was.get(kind, 0) for kind in brought | was]
    start, end = stub.day("period_start"), before.day("period_end")
    is_next = start and end and (start - end).days == 1
    return not any(between) if is_next else any(between) and min(between) >= 0


def _same_employee(stub: p.Boxes, others: Sequence[p.Boxes]) -> bool:
    names = ("employee_id", "pay_frequency", "hire_date", "deposit_account")
    return all(
        other.values.get(name) == stub.values.get(name) for other in others for name in names
    )


# fmt: off
TIES = [
    _with_the_w2(WAGES, _wages),
    _with_the_w2("its retirement deductions and tips to date agree with boxes 3, 5 and 7 of the "
                 "W-2", _other_wages),
    _with_the_w2("its taxes to date agree with boxes 2, 4, 6, 17 and 19 of the W-2", _taxes),
    _with_the_w2("its benefits to date agree with boxes 10, 11, 12 and 14 of the W-2", _benefits),
    p.Tie("each year to date follows from the job's stub before", "pay-stub", _follows,
          same_issuer=True),
    *(p.Tie(f"a job keeps its employee ID, frequency, hire date and account {when}", "pay-stub",
            _same_employee, years_back, same_issuer=True)
      for years_back, when in enumerate(("through the year", "from year to year"))),
]
