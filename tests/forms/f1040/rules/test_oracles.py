from functools import cache
from importlib.util import find_spec

import pytest
from msgspec.structs import replace

from generator.forms.f1040.rules import draft, schedule_se, worksheets
from generator.forms.f1040.rules.law import law_for
from tests.forms.f1040.rules import oracles

pytestmark = pytest.mark.skipif(
    not (find_spec("taxcalc") and find_spec("tenforty")), reason="needs the `dev` extra"
)
SEED, HOW_MANY = 14, 500


@cache
def sample():
    returns = oracles.filed_returns(SEED, HOW_MANY)
    return returns, oracles.second_opinions(returns)


def test_returns_agree_with_taxcalc():
    gaps = list(oracles.taxcalc_gaps(*sample()))
    assert [gap[:3] for gap in oracles.too_wide(gaps)] == []
    assert {gap.figure for gap in gaps if gap.ours} >= oracles.FIGURES.keys() - {
        *("minimum tax", "additional child credit")
    }


def test_line_16_agrees_with_tenforty():
    gaps = list(oracles.tenforty_gaps(sample()[0][:200]))
    assert len(gaps) > 190
    assert [gap[:3] for gap in oracles.too_wide(gaps)] == []


def prepared_again(how_many):
    """The first of the same returns, under whatever rules are patched, with taxcalc's opinions."""
    pairs = []
    for (home, tax_return), opinion in list(zip(*sample(), strict=True))[:how_many]:
        home = oracles.household(SEED, home.people[0].lineage.household)
        if again := oracles.prepare(home, tax_return.year):
            pairs.append((oracles.Filed(home, again), opinion))
    return zip(*pairs, strict=True)


def test_broken_rules_are_caught_by_taxcalc(monkeypatch):
    def last_years_credit(year, status):
        return replace(law_for(year, status), child_credit=2_000_00)

    sample()
    monkeypatch.setattr(draft, "law_for", last_years_credit)
    monkeypatch.setattr(worksheets, "taxable_social_security", lambda paid, *_: paid // 200 * 100)
    monkeypatch.setattr(schedule_se, "_LEAST_TAXED", 20_000_00)
    caught = {gap.figure for gap in oracles.too_wide(oracles.taxcalc_gaps(*prepared_again(200)))}
    assert caught >= {"child credit", "taxable Social Security", "self-employment tax", "tax"}


def test_brackets_in_place_of_the_tax_table_are_caught_by_tenforty(monkeypatch):
    sample()
    monkeypatch.setattr(worksheets, "_TAX_TABLE_ENDS", 0)
    returns, _ = prepared_again(30)
    assert oracles.too_wide(oracles.tenforty_gaps(returns))
