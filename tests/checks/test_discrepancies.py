"""The rule on ties proves that the recorded discrepancies, and no others, are in the keys."""

from decimal import Decimal

import pytest

from generator.core.errors import InputError
from generator.planning.hard_cases import HARD_CASES
from generator.plugin import issued
from tests.households import listed, planner
from tests.support.tampering import Tampering

TAGS = [tag for tag, case in HARD_CASES.items() if case.changes == "ties"]


@pytest.fixture(scope="module")
def planted(build):
    return build("returns", count=130, conditions=["clean"], tags=TAGS)


def at_fault(folder, tag):
    found = Tampering(folder, lambda key: tag in key.tags)
    assert not found.broken()
    return found


@pytest.mark.parametrize("tag", TAGS)
def test_a_broken_tie_that_is_not_recorded_is_a_breach(tag, planted):
    found = at_fault(planted, tag)
    found.key.discrepancies.pop()
    assert "ties" in found.broken()


@pytest.mark.parametrize("tag", TAGS)
def test_a_wrong_amount_is_a_breach(tag, planted):
    found = at_fault(planted, tag)
    first = found.key.discrepancies[0]
    first.amount = str(Decimal(first.amount) + Decimal("0.01"))
    assert "ties" in found.broken()


def test_a_wrong_document_is_a_breach(planted):
    found = at_fault(planted, "mistyped-w-2")
    unrelated = next(key for key in found.keys if key.form == "bank-statement")
    found.key.discrepancies[0].documents[1] = unrelated.id
    assert "ties" in found.broken()


def test_a_discrepancy_that_is_not_there_is_a_breach(planted):
    faulty = at_fault(planted, "mistyped-w-2").key.discrepancies[0]
    clean = Tampering(planted, lambda key: key.form == "1040" and key.stratum == "random")
    faulty.documents = [clean.key.id]
    clean.key.discrepancies = [faulty]
    assert "ties" in clean.broken()


def test_a_return_that_loses_a_source_is_a_breach(planted):
    clean = Tampering(planted, lambda k: k.stratum == "random" and k.form == "w-2" and k.counts)
    clean.keys.remove(clean.key)
    assert "ties" in clean.broken()


@pytest.mark.parametrize("preset", ["returns", "lending"])
def test_none_is_planted_unasked(preset):
    sampler = planner(preset, hard=100)
    assert not any(each.planted for plan in sampler.counted(300) for each in plan.deliveries)


@pytest.mark.parametrize("count", range(3, 12))
def test_a_cut_leaves_no_half_of_a_discrepancy(count, build, lines):
    keys = lines(build(forms=["1040", "w-2"], count=count + 4, tags=["mistyped-w-2"]))
    ids = {key["id"] for key in keys}
    recorded = [each for key in keys for each in key["discrepancies"]]
    assert recorded and all(len(ids.intersection(each["documents"])) == 2 for each in recorded)


def test_a_listed_household_can_have_one(build, lines):
    statements = [{"form": "1040", "tags": ["omitted-1099"]}, {"form": "1099-int"}]
    keys = lines(build("starter", households=[{"statements": statements}] * 4))
    assert sum(bool(key["discrepancies"]) for key in keys) == 4


def test_a_discrepancy_needs_both_of_its_ends():
    with pytest.raises(InputError, match="can show the tag omitted-1099"):
        planner("lending", tags=["omitted-1099"])
    with pytest.raises(InputError, match="list the statement that it disagrees with"):
        listed([{"form": "pay-stub", "tags": ["stub-contradicts-w-2"]}])


def test_a_listed_discrepancy_is_never_moved_to_another_month():
    march = {"form": "bank-statement", "period": "2025-03", "tags": ["broken-balance"]}
    with pytest.raises(InputError, match="last period that you list"):
        listed([march, {"form": "bank-statement", "period": "2025-04"}])
    assert listed([march, {"form": "bank-statement", "period": "2025-02"}])


def test_what_is_omitted_is_all_on_record():
    forms = ["1040", "1099-nec", "1099-k", "1099-b", "1099-div", "1099-int", "1099-consolidated"]
    sampler, omitted = planner(forms=forms, tags=["omitted-1099"], count=200), set()
    for plan in sampler.counted(200):
        for planted in filter(None, (each.planted for each in plan.deliveries)):
            form, year, position, _ = planted.misreading
            boxes = issued(plan.household, sampler.menu.families[form], year)[position].boxes
            assert not boxes.cents("proceeds", "capital_gain_distributions", "foreign_tax_paid")
            omitted.add(form)
    assert omitted >= {"1099-nec", "1099-int"}
