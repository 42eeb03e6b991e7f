"""Returns of drawn households: how many there are, and that they follow their statements."""

from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest

from generator import plugin as p
from generator.forms import f1099_int, f1099_nec, w2
from generator.forms.f1040.rules import YEARS, PartName, prepare, why_no_return
from generator.forms.f1040.rules.lines import whole
from generator.household.household import Misreading
from tests.households import households


def filed(year):
    return [(home, each) for home in households() if (each := prepare(home, year))]


@pytest.mark.parametrize("year", YEARS)
def test_most_households_get_a_return_and_so_do_many_of_each_status(year):
    assert len(filed(year)) >= 0.6 * len(households())
    with_one = Counter(each.filing_status for _, each in filed(year))
    for status, count in Counter(home.filing_status for home in households()).items():
        assert with_one[status] > (0.2 if status == "head-of-household" else 0.48) * count
    assert all(bool(prepare(h, year)) != bool(why_no_return(h, year)) for h in households())


@pytest.mark.parametrize("year", YEARS)
def test_every_part_occurs_and_parts_are_in_attachment_order(year):
    order = [name for name in get_args(PartName) if (name, year) != ("schedule_1a", 2024)]
    counts = Counter()
    for _, each in filed(year):
        names = [part.name for part in each.parts]
        assert names == sorted(names, key=order.index)
        assert all(cents % 100 == 0 for part in each.parts for cents in part.amounts.values())
        counts.update(set(names))
    assert min(counts[name] for name in order) > 0.01 * len(filed(year))


@pytest.mark.parametrize("year", YEARS)
def test_schedule_c_counts_each_receipt_once_with_or_without_a_form(year):
    checked = 0
    for home, each in filed(year):
        for business, part in zip(home.all(p.Business), each.all("schedule_c"), strict=True):
            accounts = [one for one in home.all(p.BarterAccount) if one.holder is business.person]
            bartered = sum(account.received(year) for account in accounts)
            assert part.amounts["1"] == whole(business.receipts(year) + bartered)
            spent = part.amounts["28"] + part.amounts.get("4", 0)
            assert spent == whole(business.expenses(year))
            owes_a_1099 = max(part.amounts.get(line, 0) for line in ("17", "20b")) >= 600_00
            assert part.answers["I"] == part.answers.get("J", False) == owes_a_1099
            checked += 1
    assert checked > 100


def test_some_forms_8949_run_to_several_pages():
    lengths = [len(part.lots) for _, each in filed(2025) for part in each.all("form_8949")]
    assert sum(length > 14 for length in lengths) >= 3


def test_stock_opens_where_it_closed():
    carried = [
        (earlier.amount("schedule_c", "41"), later.amount("schedule_c", "35"))
        for home, earlier in filed(2024)
        if (later := prepare(home, 2025)) and later.amount("schedule_c", "35")
    ]
    assert len(carried) > 10 and all(closed == opened for closed, opened in carried)


@pytest.mark.parametrize(
    ("family", "box", "part", "line", "typed"),
    [
        (w2.FAMILY, "wages", "form_1040", "1a", 1_000_00),
        (w2.FAMILY, "federal_tax_withheld", "form_1040", "25a", 90_00),
        (f1099_int.FAMILY, "interest_income", "form_1040", "2b", None),
        (f1099_nec.FAMILY, "nonemployee_compensation", "schedule_c", "1", None),
    ],
)
def test_a_misread_statement_changes_the_return_by_just_that_much(family, box, part, line, typed):
    checked = 0
    for home, true in filed(2024)[:250]:
        issued = p.issued(home, family, 2024)
        if not issued or issued[0].boxes.cents(
            "treasury_interest", "bond_premium", "market_discount"
        ):
            continue
        cents = issued[0].boxes.cents(box)
        slip = Misreading(family.id, 2024, 0, ((box, cents + typed),) if typed else ())
        if wrong := prepare(replace(home, misreading=slip), 2024):
            change = wrong.amount(part, line) - true.amount(part, line)
            assert abs(change - (typed or -cents)) <= 1_00
            checked += 1
    assert checked > 5
