"""Every return keeps the forms' own arithmetic, and each rule is seen to fail."""

from functools import cache

import pytest

from generator.forms.f1040 import FAMILY
from generator.forms.f1040.line_tables import line_table
from generator.forms.f1040.notation import formula
from generator.forms.f1040.parts import FORM_1040, PARTS
from generator.forms.f1040.rules import prepare
from generator.plugin import Boxes, issued, row_values
from generator.plugin.registry import Registry
from tests.forms.f1040.returns import prepared_returns, values_of, with_lots
from tests.households import broken_rules, households

HUGE = 10**9


@cache
def returns():
    return [Boxes(values_of(each), each.year) for each in prepared_returns()]


def having(*names, without=()):
    return next(
        each
        for each in returns()
        if all(each.filled(name) for name in names) and not any(map(each.filled, without))
    )


def broken_by(boxes, change, dropped=()):
    kept = {n: v for n, v in boxes.values.items() if not n.startswith(dropped)}
    return " | ".join(broken_rules(FAMILY, kept | change, boxes.year))


def test_what_the_rules_work_out_keeps_every_identity():
    assert len(returns()) > 400
    assert not {rule for each in returns() for rule in broken_rules(FAMILY, each.values, each.year)}


def test_the_tied_lines_are_the_totals_of_the_statements():
    forms, filled = [Registry().family(form) for form in FAMILY.summed_forms], set()
    for home in households()[:300]:
        if prepared := prepare(home, 2025):
            boxes = Boxes(values_of(prepared), 2025)
            sent = [(f.id, each.boxes.values) for f in forms for each in issued(home, f, 2025)]
            for total in FAMILY.totals:
                assert total.gap(boxes.values, total.over(sent)) == 0, total.rule
                filled |= {total.rule} if total.over(sent) else set()
    assert len(filled) >= len(FAMILY.totals) - 2


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_a_wrong_figure_on_any_line_with_a_rule_breaks_that_rule(part):
    if part.checkbox:
        good = Boxes(values_of(with_lots(2025, part.checkbox, 3)), 2025)
    else:
        head = f"{part.prefix}name".replace("*", "0") if part.attachment else "recipient.name"
        good = next(each for each in returns() if each.year == 2025 and each.filled(head))
    # Where a part is not attached, some lines of Form 1040 may hold anything.
    attached = {"schedule_b.name": "A", "schedule_d.name": "A"} if part is FORM_1040 else {}
    if part.name == "schedule_e":
        attached = {"schedule_e.properties.0.kind": "1"}
    if part.name == "schedule_1a":
        attached = {"schedule_1a.w2_tips": 100}
    for field, _, rule in (line for line in line_table(part).lines if line.rule):
        name = field.name.replace("*", "0")
        faults = {"money": (HUGE, -HUGE), "number": ("99",), "checkbox": (True, False)}[field.type]
        if name.startswith(("taxable_ira", "taxable_pensions")):
            attached |= {"ira_distributions": 100, "pensions": 100}
        [holds] = [each.holds for each in FAMILY.identities if each.rule.split()[0] == field.name]
        changed = (Boxes({**good.values, **attached, name: fault}, 2025) for fault in faults)
        assert not all(map(holds, changed)), (name, rule)


JOINT = "filing_status.married_filing_jointly"
RICH = {"adjusted_gross_income": HUGE, "taxable_interest": 100}


@pytest.mark.parametrize(
    ("needs", "change", "dropped", "complaint"),
    [
        (JOINT, {"filing_status.single": True}, (), "one filing status"),
        (JOINT, {}, "spouse.", "a spouse is named"),
        ("filing_status.head_of_household", {}, "dependents.", "has a dependent"),
        ("amount_owed", {"account_number": "1"}, (), "only for a refund"),
        ("schedule_c.0.name", {}, "schedule_1.", "Schedule 1 is attached"),
        ("schedule_se.0.name", {}, "schedule_2.", "Schedule 2 is attached"),
        ("schedule_a.name", {"schedule_a.itemized_deductions": 100}, (), "only if it beats"),
        ("schedule_b.foreign_trust_no", {}, "schedule_b.", "Schedule B is attached"),
        ("form_8949.box_d.name", {}, "schedule_d.", "Schedule D is attached"),
        ("schedule_se.0.name", {"schedule_se.0.net_earnings": HUGE}, "form_8959", "Form 8959 is"),
        ("wages", RICH, "form_8960", "Form 8960 is attached"),
        ("schedule_1.name", {"schedule_1.name": "Another Person"}, (), "filers' names"),
        ("schedule_1.name", {"schedule_1.tin": "000-00-0000"}, (), "filers' names"),
        ("form_8889.0.name", {"form_8889.0.tin": "000-00-0000"}, (), "filers' names"),
        ("schedule_se.0.name", {"schedule_se.0.business_profit": 100}, (), "on a Schedule SE"),
        ("schedule_c.0.name", {"schedule_c.0.net_profit": HUGE}, "schedule_se", "on a Schedule SE"),
        ("wages", {"tax_exempt_interest": 150}, (), "whole dollars"),
    ],
)
def test_a_return_that_does_not_hang_together_is_named(needs, change, dropped, complaint):
    assert complaint in broken_by(having(needs), change, dropped)


def test_schedule_b_adds_its_payers_and_adjustments_but_not_its_subtotal():
    def complains(subtotal, total):
        rows = [("A", 30_00), ("B", 20_00), ("Subtotal", subtotal), ("ABP Adjustment", -5_00)]
        listed = ({"payer": payer, "amount": cents} for payer, cents in rows)
        values = row_values("schedule_b.interest", listed) | {"schedule_b.total_interest": total}
        return "add the rows above" in broken_by(Boxes(values, 2025), {})

    assert not complains(50_00, 45_00)
    assert complains(49_00, 45_00) and complains(50_00, 95_00)


@pytest.mark.parametrize("checkbox", "ABDE")
def test_each_page_of_sales_must_total_its_own_lots(checkbox):
    boxes = Boxes(values_of(with_lots(2024, checkbox, 19)), 2024)
    first, second = (f"form_8949.box_{checkbox.lower()}.page_totals.{n}." for n in (0, 1))
    swapped = {
        f"{one}basis": boxes.values[f"{other}basis"]
        for one, other in ((first, second), (second, first))
    }
    assert "its own lots" not in broken_by(boxes, {})
    assert "its own lots" in broken_by(boxes, swapped)
    assert "its own lots" in broken_by(boxes, {}, second)


@pytest.mark.parametrize(
    ("rule", "dollars"),
    [
        ("[1a..1h] - [2b]", 27),
        ("percent(7.5, [wages])", 2),  # 1.50 goes up
        ("by_year(1, 2) if joint else -[7a]", -4),
        ("[schedule_c 31] * [schedule_c]", 22),
        ("not [schedule_d] and max(0, [9]) <= 0", 1),
    ],
)
def test_the_notation_means_what_it_says(rule, dollars):
    values = {"wages": 20_00, "other_earned_income": 10_00, "taxable_interest": 3_00}
    values |= {"capital_gain": 4_00, "schedule_c.0.name": "A", "schedule_c.1.name": "B"}
    values |= {"schedule_c.0.net_profit": 5_00, "schedule_c.1.net_profit": 6_00}
    assert formula(rule, FORM_1040)(Boxes(values, 2025), 0) == dollars
