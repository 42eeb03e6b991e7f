import pytest

from generator.forms.w2 import FAMILY
from generator.forms.w2.summary import _CAPTIONS, _steps
from generator.plugin import Boxes
from tests.households import (
    assert_each_identity_can_fail,
    broken_rules,
    fill_rates,
    listed,
    population,
)

MANY = 4000
# Paid 60,000, of which 3,000 was deferred.
GOOD = {
    "issuer.tin": "00-1234567",
    "wages": 57_000_00,
    "federal_tax_withheld": 4_700_00,
    "social_security_wages": 60_000_00,
    "social_security_tax": 3_720_00,
    "medicare_wages": 60_000_00,
    "medicare_tax": 870_00,
    "box12.0.code": "D",
    "box12.0.amount": 3_000_00,
    "retirement_plan": True,
    "states.0.state": "IL",
    "states.0.issuer_id": "1234",
    "states.0.wages": 57_000_00,
    "states.0.tax": 2_700_00,
}


def second_code(code, cents):
    return {"box12.1.code": code, "box12.1.amount": cents}


def second_state(state, cents):
    return {"states.1.state": state, "states.1.wages": cents}


def coded(boxes):
    return {row.text("code"): row.cents("amount") for row in boxes.rows("box12")}


def other(boxes):
    return {row.text("label"): row.cents("amount") for row in boxes.rows("box14")}


def forms():
    return population("w-2", 2026, MANY)


def only_in(state):
    found = [each.boxes for each in forms() if each.boxes.text("states.0.state") == state]
    return [boxes for boxes in found if len(boxes.rows("states")) == 1]


def test_each_identity_can_fail():
    faults = [
        {"wages": 57_000_01, "states.0.wages": 57_000_01},
        {"box14.0.label": "414(h)", "box14.0.amount": 100_00},
        {"social_security_tips": 1_00},
        {"social_security_wages": None, "social_security_tax": None},
        {"social_security_tax": 3_720_02},
        {"medicare_tax": 869_98},
        {"dependent_care_benefits": 5_000_01},
        second_code("A", 50_00),
        second_code("AA", 32_000_00),
        second_code("W", 9_550_01),
        second_code("TA", 2_500_01),
        second_code("D", 0),
        second_code("C", None),
        second_code("V", 60_000_01),
        second_code("TP", 500_00),
        {"occupations.0.code": "101"},
        {"retirement_plan": False},
        {"statutory_employee": True},
        {"states.0.wages": 60_000_00},
        {"states.0.state": "TX"},
        {"states.0.state": "PA", "states.0.wages": 60_000_00},
        {"states.0.state": "PA", "states.0.tax": 1_749_90},
        {"states.0.state": "CA"} | second_code("W", 1_000_00),
        {"states.0.state": "NJ", "states.0.wages": 56_000_00},
        {"states.0.state": "NY", "states.0.wages": 30_000_00},
        {"states.0.wages": 30_000_00} | second_state("MO", 20_000_00),
        {"states.0.wages": 30_000_00} | second_state("NY", 27_000_00),
        second_state("MO", 20_000_00),
    ]
    assert_each_identity_can_fail(FAMILY, GOOD, faults)


@pytest.mark.parametrize(
    ("tie", "mine", "theirs"),
    [
        (0, {}, {"box12.0.amount": 32_000_00}),
        (1, second_code("W", 5_000_00), second_code("W", 5_000_00)),
        (1, {"dependent_care_benefits": 3_000_00}, {"dependent_care_benefits": 3_000_00}),
        (2, {}, {"states.0.issuer_id": "4321"}),
    ],
)
def test_each_tie_can_fail(tie, mine, theirs):
    holds, boxes = FAMILY.ties[tie].holds, Boxes(GOOD | mine, 2025)
    assert holds(boxes, [Boxes(GOOD, 2025)])
    assert not holds(boxes, [Boxes(GOOD | theirs, 2025)])


@pytest.mark.parametrize("year", FAMILY.years)
def test_the_form_is_the_sum_of_the_paychecks(year):
    for case, boxes, _ in population("w-2", year, 300):
        checks, codes = case.fact.paychecks(year), coded(boxes)
        paid = sum(
            sum((c.regular, c.overtime, c.tips, c.sick_pay, c.bonus, c.nonqualified, c.options))
            + sum((c.life_cover, c.vehicle, -c.health, -c.hsa, -c.dependent_care))
            for c in (check.pay for check in checks)
        )
        assert boxes.cents("medicare_wages") == paid
        assert boxes.cents("wages") == paid - sum(c.pay.deferral + c.pay.pension for c in checks)
        taxes = [check.taxes for check in checks]
        assert boxes.cents("federal_tax_withheld") == sum(each.federal for each in taxes)
        assert boxes.cents("social_security_tax") == sum(each.social_security for each in taxes)
        assert boxes.cents("medicare_tax") == sum(each.medicare for each in taxes)
        for row in boxes.rows("states"):
            assert row.cents("tax") == sum(each.states[row.text("state")] for each in taxes)
        for row in boxes.rows("localities"):
            assert row.cents("tax") == sum(each.localities[row.text("name")] for each in taxes)
        assert codes.get("TT", 0) == sum(c.pay.overtime for c in checks) // 3 * (year == 2026)
        assert year == 2026 or not codes.keys() & {"TA", "TP"}


def test_identities_hold_and_no_amount_is_zero():
    for _, boxes, _ in forms():
        assert not broken_rules(FAMILY, boxes.values, 2026)
        assert all(value > 0 for value in boxes.values.values() if type(value) is int), boxes
        assert len(boxes.rows("box12")) <= 4


def test_fill_rates():
    rates = fill_rates("w-2", 2026, MANY)
    assert {name for name, rate in rates.items() if rate < 0.2} == {"corrected", "reissued"}
    for name, (low, high) in {
        "federal_tax_withheld": (90, 100),
        "social_security_wages": (95, 99.9),
        "states.0.tax": (70, 88),
        "retirement_plan": (45, 62),
        "box14.0.amount": (30, 50),
        "localities.0.tax": (7, 18),
        "social_security_tips": (2.5, 7),
        "dependent_care_benefits": (0.6, 2),
    }.items():
        assert low < rates[name] < high, name
    codes = [code for each in forms() for code in coded(each.boxes)]
    assert set(codes) >= {"A", "B", "E", "G", "S", "V", "BB", "EE", "TA", "TP", "TT"}
    for code, expected in {"D": 33, "DD": 45, "C": 25, "W": 13, "AA": 10}.items():
        assert 100 * codes.count(code) / MANY == pytest.approx(expected, abs=5)


def test_pennsylvania_leaves_out_life_cover():
    insured = [boxes for boxes in only_in("PA") if "C" in coded(boxes)]
    assert insured
    for boxes in insured:
        assert boxes.cents("states.0.wages") == boxes.cents("medicare_wages") - coded(boxes)["C"]


def test_kentucky_cities_tax_deferrals():
    savers = [b for b in only_in("KY") if "D" in coded(b) and b.rows("localities")]
    assert savers
    for boxes in savers:
        local = boxes.cents("localities.0.wages", "localities.1.wages")
        assert local == boxes.cents("medicare_wages") > boxes.cents("wages")


def test_massachusetts_taxes_pension_money():
    public = [boxes for boxes in only_in("MA") if "414(h)" in other(boxes)]
    assert public
    for boxes in public:
        assert boxes.cents("states.0.wages") == boxes.cents("wages") + other(boxes)["414(h)"]


@pytest.mark.parametrize("state", ["WA", "MA", "OR", "CO", "CT", "RI", "HI", "CA", "NY"])
def test_a_states_levy_is_in_box_14(state):
    workers = [each.boxes for each in forms() if each.case.fact.terms.places.state == state]
    assert workers
    for boxes in workers:
        has_levy = any(label.startswith(state) for label in other(boxes))
        assert has_levy != boxes.filled("statutory_employee")


def test_a_graduated_state_withholds_little_on_low_pay():
    low = [boxes for boxes in only_in("CA") if 15_000_00 < boxes.cents("wages") < 22_000_00]
    rates = sorted(boxes.cents("states.0.tax") / boxes.cents("wages") for boxes in low)
    assert rates[len(rates) // 2] < 0.025


def test_health_cover_is_rarely_over_half_of_wages():
    costly = [2 * coded(each.boxes).get("DD", 0) > each.boxes.cents("wages") for each in forms()]
    assert sum(costly) < MANY / 200


def test_tips_and_their_occupations_fit_the_employer():
    groups = {"restaurant": "1", "casino": "2", "hotel": "3", "salon": "6"}
    for case, boxes, _ in forms():
        if boxes.filled("social_security_tips"):
            codes = {row.text("code")[0] for row in boxes.rows("occupations")}
            assert codes == {groups[case.issuer.kind]}
        assert not boxes.filled("allocated_tips") or case.issuer.kind == "restaurant"


def test_confusable_parts_boxes_1_3_5_and_16():
    def is_near(boxes, one, another):
        return 0 < 10 * abs(boxes.cents(one) - boxes.cents(another)) <= boxes.cents(one)

    drawn = [home[0][0].boxes for home in listed([{"form": "w-2", "tags": ["confusable"]}], 200)]
    assert all(is_near(boxes, "medicare_wages", "wages") for boxes in drawn)
    assert sum(is_near(b, "medicare_wages", "social_security_wages") for b in drawn) > 180
    assert sum(is_near(boxes, "wages", "states.0.wages") for boxes in drawn) > 130


def test_the_earnings_summary_leads_to_each_box_of_every_version():
    corrected = listed([{"form": "w-2", "tags": ["corrected", "several-states"]}], 200)
    for _, boxes, details in [*forms()[:1500], *(home[0][0] for home in corrected)]:
        for box, steps in _steps(*details, boxes.year).items():
            signed = [-n if _CAPTIONS[item].startswith("Less") else n for item, n in steps.items()]
            assert sum(signed) == boxes.cents(box), (box, steps)


def test_several_states_has_two_states_and_two_localities():
    for [[drawn]] in listed([{"form": "w-2", "tags": ["several-states"]}], 150):
        assert len({row.text("state") for row in drawn.boxes.rows("states")}) == 2
        assert len(drawn.boxes.rows("localities")) == 2
